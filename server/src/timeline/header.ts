// What a dump says of itself, in its header or in its file's name.
import { symbolText } from "../core/strings";
import { isFunctionOp } from "../dialects/texts/dumps";

export interface Header {
  /** A snapshot is taken between pipelines, and belongs to no pass. */
  readonly moment: "before" | "after" | "snapshot";
  /** The pass's own name, such as `Canonicalizer`, or a snapshot's. */
  readonly pass: string;
  /** Its name in a pipeline, such as `canonicalize`. */
  readonly argument?: string;
  /** Named when the dump shows more than the function that the pass ran on. */
  readonly function?: string;
  readonly hasFailed?: boolean;
  /** It tells the state of the IR, but is no step. */
  readonly isWrapper?: boolean;
  /** The compiler writes a dump after this one only if the pass changes something. */
  readonly isFollowedOnChange?: boolean;
}

const LONGEST_HEADER = 20_000;
const OPENING = /IR Dump (Before|After) /;
const CLOSING = / ?\/\/ ?-{5} ?\/\/$| \*{3}(?= \('|$)/;
const SCOPE = / \('([^' ]+)' operation(?:: @(.*))?\)$/;
const FAILED = / Failed(?=$|: | \()/;
const ARGUMENT = / \(([^\s(){}]*)(?:\{.*\})?\)$|: ([\w.-]+)(?:\{.*\})?$/;
const ADAPTOR = /OpToOpPassAdaptor|^Pipeline Collection|^'[\w.]+' Pipeline$/;

/** An adaptor only runs the passes of a nested pipeline, which have dumps of their own. */
export function isAdaptor(pass: string): boolean {
  return ADAPTOR.test(pass);
}

/** The line has no decoration. A header that was cut off says nothing. */
export function readHeader(line: string): Header | undefined {
  const opening = OPENING.exec(line);
  if (!opening || line.length > LONGEST_HEADER) return undefined;
  const rest = line.slice(opening.index + opening[0].length).trimEnd();
  if (!CLOSING.test(rest)) return undefined;
  const scoped = rest.replace(CLOSING, "");
  const [, op, symbol] = SCOPE.exec(scoped) ?? [];
  const described = scoped.replace(SCOPE, "");
  const named = described.replace(FAILED, "");
  const [, inBrackets, afterColon] = ARGUMENT.exec(named) ?? [];
  return {
    moment: opening[1] === "Before" ? "before" : "after",
    pass: named.replace(ARGUMENT, ""),
    argument: inBrackets || afterColon,
    function: symbol !== undefined && isFunctionOp(op) ? symbolText([symbol]) : undefined,
    hasFailed: named !== described,
    isWrapper: isAdaptor(named),
  };
}
