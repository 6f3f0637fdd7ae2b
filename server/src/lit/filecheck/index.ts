// FileCheck: whether a text has what the CHECK lines of a file say.
import { inSlices } from "../../text/work";
import { TextBuffer } from "../../text/buffer";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";
import { BadCheckFile, normalized, readCheckFile } from "./check-file";
import { Matcher, type Mismatch } from "./matcher";
import type { CheckOptions } from "./options";
import { Variables } from "./variables";

const MOST_FAILURES = 50;
const MOST_LINES_COMPARED = 5000;
const MOST_WORDS_COMPARED = 50;

export interface CheckFailure {
  readonly message: string;
  /** In the check file. Absent when the command line or the input as a whole is at fault. */
  readonly span?: Span;
  /** Lines of the input, from 0. Absent when the check file is wrong whatever the input. */
  readonly lines?: {
    /** The stretch between two labels on which the check depends. */
    readonly first: number;
    readonly last: number;
    /** The one that matched wrongly, or that came nearest to matching. */
    readonly nearest: number;
  };
}

/** The line that has most of the pattern's words, and of those the first. */
function nearestLine({ check, searched, found }: Mismatch, input: TextBuffer): number {
  const { line: first, character } = input.positionAt(searched.start);
  if (check.kind === "SAME") return first;
  if (check.kind === "NEXT" || check.kind === "EMPTY") return first + 1;
  if (found !== undefined) return input.positionAt(found).line;
  const words = [...new Set(check.pattern.knownTexts.join(" ").match(/[\w.%@]+/g))].slice(0, MOST_WORDS_COMPARED);
  const scores = input
    .slice(searched.start, searched.end)
    .split("\n", MOST_LINES_COMPARED)
    .map((line) => words.reduce((score, word) => score + (line.includes(word) ? word.length : 0), 0));
  const best = Math.max(...scores);
  return first + (best > 0 ? scores.indexOf(best) : Number(character > 0));
}

function messageOf({ check, message }: Mismatch, variables: Variables): string {
  const values = [...check.pattern.uses].flatMap((name) => {
    const value = variables.textOf(name);
    return value === undefined ? [] : `${name} is '${shortened(value)}'`;
  });
  return `${check.name} ${message}${values.length > 0 ? ` Here ${values.join(", ")}.` : ""}`;
}

/** Nothing if the input passes. Rejects with a `CannotRun` past a limit, and when cancelled. */
export async function fileCheck(
  checkText: string,
  input: string,
  options: CheckOptions,
  cancellation?: AbortSignal,
): Promise<CheckFailure[]> {
  const variables = new Variables();
  const failures: CheckFailure[] = [];
  try {
    const steps = readCheckFile(checkText, options, variables);
    if (!input && !options.switches.has("allow-empty")) {
      return [{ message: "FileCheck's input is empty.", lines: { first: 0, last: 0, nearest: 0 } }];
    }
    const text = normalized(input, options);
    let buffer: TextBuffer | undefined;
    const matching = new Matcher(text, options.switches, variables).run(steps, (mismatch, stretch) => {
      if (failures.length === MOST_FAILURES) return;
      buffer ??= new TextBuffer(text);
      const [first, last] = [stretch.start, stretch.end].map((offset) => buffer!.positionAt(offset).line);
      const lines = { first, last, nearest: Math.min(last, nearestLine(mismatch, buffer)) };
      failures.push({ message: messageOf(mismatch, variables), span: mismatch.check.span, lines });
    });
    await inSlices(matching, cancellation);
    return failures;
  } catch (error) {
    if (error instanceof BadCheckFile) return [{ message: error.message, span: error.span }];
    throw error;
  }
}
