// Writes the CHECK lines of one function from what its RUN line prints.
import type { Dialects } from "../core/lints";
import type { Engines } from "../engines/engines";
import { inSlices } from "../text/work";
import { MlirDocument } from "../ide/mlir-document";
import type { OutlineEntry } from "../ide/outline";
import { TextBuffer } from "../text/buffer";
import type { Edit } from "../text/diff";
import type { Span } from "../text/span";
import { shortened } from "../text/wording";
import { CannotRun } from "./cannot-run";
import { checkLinesFor, type Loans } from "./check-lines";
import { borrowedVariables } from "./check-variables";
import { checkedOutput, checkedRuns, type CheckedRun } from "./checked-output";
import { fileCheck, type CheckFailure } from "./filecheck";
import { capturesOf } from "./filecheck/captures";
import { directivesIn, type Directive } from "./filecheck/directives";
import { readCheckOptions, type CheckOptions } from "./filecheck/options";
import { Sandbox, type TestFile } from "./sandbox";

const MOST_OFFERS = 4;
const MOST_LINES = 5000;
const LONGEST_HEADER = 200;

export interface CheckOffer {
  readonly run: CheckedRun;
  readonly func: OutlineEntry;
  readonly prefix: string;
  /** What takes away the function's lines of that prefix. */
  readonly removals: readonly Edit[];
}

/** A comment that stands alone goes with its line. */
function removalOf(directive: Span, buffer: TextBuffer): Edit {
  const line = buffer.linesAround(directive);
  const code = buffer
    .slice(line.start, directive.start)
    .replace(/\/\/+[ \t]*$/, "")
    .trimEnd();
  const nextLine = buffer.lineSpan(buffer.positionAt(line.start).line + 1).start;
  return {
    span: code
      ? { start: line.start + code.length, end: line.end }
      : { start: line.start, end: Math.max(nextLine, line.end) },
    text: "",
  };
}

/**
 * A function's lines start at the one that names it, which may stand before it, in it or after it. They end where
 * another function is named. If none names it, they are those inside it.
 */
function oldLines(document: MlirDocument, func: OutlineEntry, prefix: string, run: CheckedRun): Span[] {
  const { buffer } = document;
  const section = document.sectionAround(func.span.start);
  const spans = document.functions().map(({ span }) => span);
  const start = Math.max(section.start, spans.findLast((span) => span.end <= func.span.start)?.end ?? 0);
  const end = Math.min(section.end, spans.find((span) => span.start >= func.span.end)?.start ?? Infinity);
  const directives = directivesIn(buffer.slice(start, end), run.options.prefixes)
    .filter((directive) => directive.prefix === prefix)
    .map((directive) => ({
      ...directive,
      span: { start: start + directive.span.start, end: start + directive.span.end },
    }));
  const isHeading = ({ kind, pattern }: Directive): boolean => kind === "LABEL" || /\bfunc\b[\w ]*@/.test(pattern);
  const name = func.name.replace(/^@/, "");
  const own = directives.findIndex((each) => isHeading(each) && each.pattern.split(/[^\w$.]+/).includes(name));
  const next = directives.findIndex((each, at) => at > own && isHeading(each) && each.span.start >= func.span.end);
  const isInside = ({ span }: Directive): boolean => func.span.start <= span.start && span.start < func.span.end;
  return directives
    .filter((each, at) => isInside(each) || (own >= 0 && at >= own && (next < 0 || at < next)))
    .map(({ span }) => span);
}

/** For the function whose first line is at `offset`: one offer for each prefix that a RUN line checks. */
export function checkOffersAt(document: MlirDocument, offset: number): CheckOffer[] {
  const { buffer } = document;
  const line = buffer.linesAround({ start: offset, end: offset });
  if (!/^[^/]*func\b/.test(buffer.slice(line.start, Math.min(line.end, line.start + LONGEST_HEADER)))) return [];
  const runs = checkedRuns(buffer);
  const func =
    runs.length > 0 &&
    document.functions().find(({ nameSpan }) => line.start <= nameSpan.start && nameSpan.start < line.end);
  if (!func) return [];
  const byPrefix = new Map<string, CheckedRun>();
  for (const run of runs) {
    const { checks } = run.options.prefixes;
    const isOwn = (prefix: string): boolean =>
      runs.every((other) => other === run || !other.options.prefixes.checks.includes(prefix));
    const prefix = checks.find(isOwn) ?? checks[0];
    if (byPrefix.size < MOST_OFFERS && !byPrefix.has(prefix)) byPrefix.set(prefix, run);
  }
  return Array.from(byPrefix, ([prefix, run]) => {
    const removals = oldLines(document, func, prefix, run).map((span) => removalOf(span, buffer));
    return { run, func, prefix, removals };
  });
}

/** Later checks may use a variable that the old lines define, as the name of a function that the pass made. */
async function loansOf(
  { run, func, removals }: CheckOffer,
  sandbox: Sandbox,
  printed: Span,
  output: string,
): Promise<Loans> {
  const directives = directivesIn(sandbox.source.text, run.options.prefixes);
  const isOld = ({ span }: Directive): boolean =>
    removals.some((removal) => removal.span.start <= span.start && span.start < removal.span.end);
  const names = borrowedVariables(directives.filter((each) => each.span.start > func.span.start && !isOld(each)));
  const input = { ...printed, text: output.slice(printed.start, printed.end) };
  const captures = await inSlices(capturesOf(directives.filter(isOld), input), sandbox.cancellation);
  return { names, captures: [...names].flatMap((name) => captures.get(name) ?? []) };
}

/** Throws if the `written` stretch of `checks` doesn't hold for the output. Returns the failures outside it. */
async function otherFailures(
  checks: string,
  written: Span,
  output: string,
  options: CheckOptions,
  cancellation: AbortSignal,
): Promise<CheckFailure[]> {
  const failures = await fileCheck(checks, output, options, cancellation);
  const own = failures.find(({ span }) => span && written.start <= span.start && span.start < written.end);
  if (!own) return failures;
  throw new CannotRun(`The lines would not pass here, as when an earlier function has this name: ${own.message}`);
}

/** The lines go above the function, with its indentation and its line ends. */
function insertionOf(lines: readonly string[], func: OutlineEntry, buffer: TextBuffer): Edit {
  const { start, end } = buffer.linesAround({ start: func.span.start, end: func.span.start });
  const indent = /^[ \t]*/.exec(buffer.slice(start, func.span.start))![0];
  const lineEnd = buffer.slice(end, end + 1) === "\r" ? "\r\n" : "\n";
  return { span: { start, end: start }, text: lines.map((line) => `${indent}// ${line}${lineEnd}`).join("") };
}

/** The other functions can get in the way of the new lines, and their checks may have relied on the old ones. */
async function remarkOnWhole(
  { run, removals }: CheckOffer,
  insertion: Edit,
  options: CheckOptions,
  sandbox: Sandbox,
): Promise<string> {
  const whole = await checkedOutput(run, sandbox).catch((error: unknown) => {
    if (!(error instanceof CannotRun)) throw error;
  });
  if (!whole || whole.failures.length > 0) return "";
  const edited = new TextBuffer(sandbox.source.text);
  let { start } = insertion.span;
  for (const { span } of removals.toReversed()) {
    edited.replace(span, "");
    if (span.start < start) start -= span.end - span.start;
  }
  edited.replace({ start, end: start }, insertion.text);
  const written = { start, end: start + insertion.text.length };
  const { cancellation, source } = sandbox;
  const [other] = await otherFailures(edited.toString(), written, whole.stdout.text, options, cancellation);
  if (!other) return "";
  if ((await fileCheck(source.text, whole.stdout.text, options, cancellation)).length === 0)
    throw new CannotRun(`The test passes now, and would fail with the new lines: ${other.message}`);
  return other.span ? `The check on line ${edited.positionAt(other.span.start).line + 1} fails.` : "";
}

/** The test's text must not change meanwhile. Throws a `CannotRun`. */
export async function writeChecks(
  offer: CheckOffer,
  test: TestFile,
  engines: Pick<Engines, "choose">,
  dialects: Dialects,
  cancellation: AbortSignal,
): Promise<{ edits: Edit[]; note: string }> {
  const { run, func, prefix, removals } = offer;
  const sandbox = new Sandbox(test, engines, cancellation, func.nameSpan.start);
  const { failures, stdout } = await checkedOutput(run, sandbox);
  if (failures.length > 0) throw new CannotRun(`The RUN line fails. ${failures[0].message}`);
  const output = new MlirDocument(stdout.text, dialects);
  const printed = output.functions().find(({ name }) => name === func.name);
  if (!printed) throw new CannotRun(`The result has no function ${shortened(func.name)}.`);
  const lines = checkLinesFor(output, printed, prefix, await loansOf(offer, sandbox, printed.span, stdout.text));
  if (lines.length > MOST_LINES) throw new CannotRun(`The result is past the limit of ${MOST_LINES} lines.`);

  const insertion = insertionOf(lines, func, test.buffer);
  const options = readCheckOptions(await sandbox.wordsOf(run.check));
  const switches = new Set([...options.switches, "allow-unused-prefixes" as const]);
  const alone = { ...options, switches, implicitNots: [] };
  await otherFailures(insertion.text, { start: 0, end: insertion.text.length }, stdout.text, alone, cancellation);
  const notes = [
    `Wrote ${lines.length} ${prefix} lines (engine: ${[...sandbox.usedEngines].join(", ")}).`,
    stdout.doubts.find(({ lacksDiagnostics }) => !lacksDiagnostics)?.reason,
    await remarkOnWhole(offer, insertion, options, new Sandbox(test, engines, cancellation)),
  ];
  const edits = [insertion, ...removals].sort((left, right) => left.span.start - right.span.start);
  return { edits, note: notes.filter(Boolean).join(" ") };
}
