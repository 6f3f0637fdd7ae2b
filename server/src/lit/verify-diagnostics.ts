// What `-verify-diagnostics` does: each diagnostic must be expected, and each expectation met.
import type { Expectation } from "../analysis/expectations";
import type { ToolDiagnostic } from "../engines/engine";
import { condensed } from "../engines/external/errors";
import type { Work } from "../text/work";
import type { TextBuffer } from "../text/buffer";
import { groupBy } from "../text/group-by";
import { shortened } from "../text/wording";
import { Budget } from "./filecheck/automaton";
import { blocksOf } from "./filecheck/blocks";
import { BadPattern, literal, readRegex } from "./filecheck/regex";
import { search } from "./filecheck/search";
import type { Failure } from "./results";

function* describes({ text, hasRegexes }: Expectation, message: string): Work<boolean> {
  if (!hasRegexes || !text) return message.includes(text!);
  const parts = blocksOf(text, false).map(({ kind, content }) => {
    if (kind === "unclosed") throw new BadPattern("A '{{' in an expected diagnostic is not closed.");
    return kind === "regex" ? readRegex(content).regex : literal(content);
  });
  // Here a `.` takes a line break too.
  const subject = { text: message.replaceAll("\n", " "), ignoresCase: false, budget: new Budget() };
  return (yield* search(parts, subject, false)) !== undefined;
}

export interface Verification {
  readonly unexpected: readonly ToolDiagnostic[];
  readonly unmet: readonly Failure[];
}

/** The diagnostics' offsets count in `buffer`. */
export function* verifyDiagnostics(
  diagnostics: readonly ToolDiagnostic[],
  expected: readonly Expectation[],
  buffer: TextBuffer,
): Work<Verification> {
  const met = new Set<Expectation>();
  const faults = new Map<Expectation, string>();
  function* firstFit(
    candidates: readonly Expectation[],
    { severity, message }: ToolDiagnostic,
  ): Work<Expectation | undefined> {
    for (const expectation of candidates) {
      try {
        if (expectation.severity === severity && (yield* describes(expectation, message))) return expectation;
      } catch (error) {
        if (!(error instanceof BadPattern)) throw error;
        faults.set(expectation, error.message);
      }
    }
    return undefined;
  }
  const byLine = groupBy(expected, ({ line }) => line);
  const unexpected: ToolDiagnostic[] = [];
  for (const diagnostic of diagnostics) {
    const line = diagnostic.offset === undefined ? undefined : buffer.positionAt(diagnostic.offset).line;
    // An implied module has its place before the first line.
    const before = line === undefined ? (byLine.get(-1) ?? []) : [];
    const match = yield* firstFit([...(byLine.get(line) ?? []), ...before], diagnostic);
    if (match) met.add(match);
    else unexpected.push(diagnostic);
    yield;
  }
  const unmet = expected
    .filter((expectation) => !met.has(expectation))
    .map((expectation) => ({
      span: expectation.span,
      message:
        faults.get(expectation) ?? `The expected ${expectation.severity} did not come: ${shortened(expectation.text!)}`,
    }));
  return { unexpected, unmet };
}

/** With a span if the diagnostic counts in the test's own `buffer`. */
export function asFailure({ severity, message, offset }: ToolDiagnostic, buffer: TextBuffer | undefined): Failure {
  const span =
    buffer && offset !== undefined
      ? { start: offset, end: buffer.linesAround({ start: offset, end: offset }).end }
      : undefined;
  return { message: `Unexpected ${severity}: ${condensed(message)}`, span };
}
