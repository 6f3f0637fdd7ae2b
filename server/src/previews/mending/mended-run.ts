// Leads the way from the user's text to a mended one, and a result back.
import { editsBetween, type Edit } from "../../text/diff";
import { lastAtOrBefore, type Span } from "../../text/span";
import type { Comparison } from "../../matching/comparison";
import { failure, type EngineError, type Outcome } from "../../engines/engine";
import type { PreviewJob } from "../preview";
import type { Mended } from "./mend";

/** Where an edit is, before and after it is made. */
type Move = { readonly from: Span; readonly to: Span };

function movesOf(edits: readonly Edit[]): Move[] {
  let shift = 0;
  return edits.map(({ span, text }) => {
    const start = span.start + shift;
    shift += text.length - (span.end - span.start);
    return { from: span, to: { start, end: start + text.length } };
  });
}

/** An offset inside an edit goes to the edit's start. */
function moved(offset: number, moves: readonly Move[], source: keyof Move, target: keyof Move): number {
  const move = moves[lastAtOrBefore(moves.length, (index) => moves[index][source].start, offset)] as Move | undefined;
  if (!move) return offset;
  return offset < move[source].end ? move[target].start : move[target].end + offset - move[source].end;
}

export class MendedRun {
  private readonly rounds: Move[][];
  private readonly before: string;
  private readonly after: string;

  constructor(
    private readonly original: PreviewJob,
    private readonly mended: Mended,
  ) {
    this.rounds = mended.rounds.map(movesOf);
    this.before = mended.module?.before ?? "";
    this.after = mended.module?.after ?? "";
  }

  /** In a stand-in module, the subject is always the function, so that the rest is never shown. */
  get job(): PreviewJob {
    const { offset: asked, pipeline } = this.original;
    const forth = (at: number): number => this.rounds.reduce((next, moves) => moved(next, moves, "from", "to"), at);
    const offset = this.mended.module?.offset ?? (asked === undefined ? undefined : forth(asked));
    return {
      text: this.before + this.mended.text + this.after,
      offset: offset === undefined ? undefined : this.before.length + offset,
      pipeline,
    };
  }

  /** The diff is of the mended text. Its places and its edits are in the user's. */
  ledBack(outcome: Outcome<Comparison>): Outcome<Comparison> {
    if ("errors" in outcome) return this.errorsLedBack(outcome.errors);
    const { before, after } = this;
    const { lines, origins, edits, subjectOffset, result: whole } = outcome.value;
    if (!whole.startsWith(before) || !whole.endsWith(after)) {
      return failure("This dump shows a function without its module, and the result reaches beyond the function.");
    }
    const result = whole.slice(before.length, whole.length - after.length);
    const linesBefore = before.split("\n").length - 1;
    return {
      value: {
        ...outcome.value,
        note: this.mended.note,
        result,
        subjectOffset: subjectOffset === undefined ? undefined : subjectOffset - before.length,
        lines: lines.map((line) => ({
          ...line,
          origin: this.back(line.origin),
          resultLine: line.resultLine === undefined ? undefined : line.resultLine - linesBefore,
        })),
        origins: origins.slice(linesBefore).map((span) => this.back(span)),
        edits: edits.length > 0 ? editsBetween(this.original.text, result) : [],
      },
    };
  }

  errorsLedBack(errors: readonly EngineError[]): Outcome<never> {
    return { errors: errors.map(({ message, span }) => ({ message, span: this.back(span) })) };
  }

  /** Nothing for a place in the stand-in module. */
  back(span: Span | undefined): Span | undefined {
    if (!span) return undefined;
    const inMended = [span.start, span.end].map((offset) => offset - this.before.length);
    if (inMended[0] < 0 || inMended[1] > this.mended.text.length) return undefined;
    const [start, end] = inMended.map((offset) =>
      this.rounds.reduceRight((at, moves) => moved(at, moves, "to", "from"), offset),
    );
    return { start, end };
  }
}
