// Pass names in a RUN line: as flags, and inside a `-pass-pipeline`.
import { PIPELINE_ANCHORS } from "../../../dialects/texts/editor";
import type { TextBuffer } from "../../../text/buffer";
import { markedProposal, type Completions, type Proposal } from "./proposal";

export interface PassName {
  readonly name: string;
  readonly summary?: string;
}

const LONGEST_LINE = 10_000;
const RUN_LINE = /^[ \t]*\/\/+[ \t]*RUN:(.*)$/;
const OTHER_PROGRAM = /^\s*(?:not\s+)?(?:\S*FileCheck|grep|diff|sed|cat|echo|rm|mkdir)\b/;
const OPEN_PIPELINE = /(?:^|\s)--?(?:pass-pipeline|p)[= ]("[^"]*|'[^']*|[^\s"']*)$/;
const DRIVER_FLAGS = [
  "split-input-file",
  "verify-diagnostics",
  "allow-unregistered-dialect",
  "mlir-print-debuginfo",
  "mlir-print-op-generic",
];
const ANCHORS = PIPELINE_ANCHORS.map((anchor) => `${anchor}(«»)`);

/** Absent outside a RUN line. `passes` is called only if they are needed. */
export function completePasses(
  buffer: TextBuffer,
  offset: number,
  passes: () => readonly PassName[],
): Completions | undefined {
  const line = buffer.linesAround({ start: offset, end: offset });
  const commands =
    offset - line.start > LONGEST_LINE ? undefined : RUN_LINE.exec(buffer.slice(line.start, offset))?.[1];
  if (commands === undefined) return undefined;
  const command = commands.split(/\||&&|;/).at(-1)!;
  if (OTHER_PROGRAM.test(command)) return undefined;

  const typed = command.split(/[^\w.-]/).at(-1)!;
  const head = command.slice(0, command.length - typed.length);
  const [untyped] = /^[\w.-]*/.exec(buffer.slice(offset, Math.min(line.end, offset + LONGEST_LINE)))!;
  const span = { start: offset - typed.length, end: offset + (typed ? untyped.length : 0) };
  const named = (dashes: string): Proposal[] =>
    passes().map(({ name, summary }) => ({ label: dashes + name, kind: "pass", detail: summary }));

  const pipeline = OPEN_PIPELINE.exec(head)?.[1];
  if (pipeline !== undefined) {
    const isInOptions = pipeline.lastIndexOf("{") > pipeline.lastIndexOf("}");
    return isInOptions
      ? undefined
      : { span, proposals: [...ANCHORS.map((anchor) => markedProposal(anchor, "flag")), ...named("")] };
  }
  // The first word is the program, unless the line continues another.
  const isFlag = /(?:^|\s)$/.test(head) && (typed[0] === "-" || (typed === "" && head.trim() !== ""));
  if (!isFlag) return undefined;
  const dashes = typed.startsWith("--") ? "--" : "-";
  const flags = [...DRIVER_FLAGS, `pass-pipeline='${ANCHORS[0]}'`].map((flag) => markedProposal(dashes + flag, "flag"));
  // A second dash changes every proposal.
  return { span, proposals: [...named(dashes), ...flags], isIncomplete: typed.length < 2 };
}
