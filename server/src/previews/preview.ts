// The worker's side of a preview. What it has read of the last text is kept, as the next request is mostly for the same
// text, or for one that differs by a keystroke.
import { AnalyzedDocument } from "../analysis/analyzed-document";
import type { Dialects } from "../core/lints";
import { functionAt, functionName } from "../ide/functions";
import type { Operation, Unit } from "../ir/ir";
import { printUnit } from "../ir/printer";
import { editsBetween } from "../text/diff";
import { transformDocument } from "../engines/builtin";
import { compare, noChange } from "../matching/compare";
import type { Comparison } from "../matching/comparison";
import { Input, Matcher } from "../matching/matcher";
import type { Outcome } from "../engines/engine";

// Past this, parsing afresh is as quick.
const LONGEST_EDIT = 10_000;
/** It ends a line too. It is read as a line feed, which moves no offset. */
const LONE_RETURN = /\r(?!\n)/g;

export interface PreviewJob {
  /** One section. */
  readonly text: string;
  /** Picks the function to show. Without it, or outside any function, the whole text is shown. */
  readonly offset?: number;
  readonly pipeline: string;
  /** The name of its file says that the text is a dump. */
  readonly isHeaderlessDump?: boolean;
}

export interface Outputs {
  readonly text: string;
  readonly offset?: number;
  /** What the engine prints of the text when it runs no pass. */
  readonly baseline: string;
  readonly output: string;
}

export interface Preview {
  readonly subject: string;
  readonly outcome: Outcome<Comparison>;
}

let lastInput: Input | undefined;
let lastMatcher: Matcher | undefined;

function inputOf(given: string, dialects: Dialects): Input {
  // An empty text has no section, but is an empty module all the same.
  const text = given.replace(LONE_RETURN, "\n") || "\n";
  const last = lastInput?.document.dialects === dialects ? lastInput : undefined;
  if (last?.text === text) return last;
  lastInput = lastMatcher = undefined;
  const [edit] = last ? editsBetween(last.text, text) : [];
  const isSmall = last && edit.text.length + edit.span.end - edit.span.start <= Math.min(LONGEST_EDIT, text.length / 2);
  if (isSmall) last.document.edit(edit.span, edit.text);
  return (lastInput = new Input(
    text,
    isSmall ? last.document : new AnalyzedDocument(text, dialects, { splitsSections: false }),
  ));
}

function matcherOf(input: Input, baseline: string, keepsSource: boolean): Matcher {
  if (lastMatcher?.baselineText !== baseline || lastMatcher.keepsSource !== keepsSource)
    lastMatcher = new Matcher(input, baseline, keepsSource);
  return lastMatcher;
}

function comparisonOf(input: Input, { text, offset, baseline, output }: Outputs, keepsSource: boolean): Comparison {
  const comparison =
    output === baseline ? noChange(input, offset) : compare(matcherOf(input, baseline, keepsSource), output, offset);
  if (text.search(LONE_RETURN) < 0) return comparison;
  const edits = comparison.edits.map((edit) =>
    text.includes("\n") ? edit : { ...edit, text: edit.text.replaceAll("\n", "\r") },
  );
  const result = edits.reduceRight(
    (rest, edit) => rest.slice(0, edit.span.start) + edit.text + rest.slice(edit.span.end),
    text,
  );
  return { ...comparison, edits, result };
}

function subjectName({ document }: Input, offset: number | undefined): string {
  const func = offset === undefined ? undefined : functionAt(document, offset);
  return func ? functionName(func) : "module";
}

/** Like other engines, the built-in one says by a location where each op came from. */
function printLocated(unit: Unit): string {
  const unlocated = unit.module
    .postorder()
    .filter((op) => op.location === "" && op.origin && !op.isImplicit && !wraps(op));
  for (const op of unlocated) op.location = ` loc("-":${op.origin!.start}:0)`;
  const text = printUnit(unit);
  for (const op of unlocated) op.location = "";
  return text;
}

/** The short form has room for only the inner op's location. */
function wraps({ regions }: Operation): boolean {
  const { first, last } = regions[0]?.blocks[0] ?? {};
  return last?.isImplicit === true && first?.next === last && first.origin === last.origin;
}

/** On the built-in engine. */
export function preview({ text, offset, pipeline }: PreviewJob, dialects: Dialects): Preview {
  const input = inputOf(text, dialects);
  const outcome = transformDocument(input.document, pipeline, ({ unit }, run) => {
    const baseline = lastMatcher?.keepsSource ? lastMatcher.baselineText : printLocated(unit);
    run();
    return comparisonOf(input, { text, offset, baseline, output: printLocated(unit) }, true);
  });
  return { subject: subjectName(input, offset), outcome };
}

/** Reads ahead while an engine runs. Returns the subject's name. */
export function prepare(
  { text, offset, baseline }: Pick<Outputs, "text" | "offset"> & { baseline?: string },
  dialects: Dialects,
): string {
  const input = inputOf(text, dialects);
  if (baseline !== undefined) matcherOf(input, baseline, false);
  return subjectName(input, offset);
}

export function compareOutputs(outputs: Outputs, dialects: Dialects): Comparison {
  return comparisonOf(inputOf(outputs.text, dialects), outputs, false);
}
