// Leads the places in a chain of results back to the text that the chain began with.
import { TextBuffer } from "../text/buffer";
import { editsBetween } from "../text/diff";
import type { Span } from "../text/span";
import type { Comparison } from "../matching/comparison";
import type { Engine, Outcome } from "../engines/engine";
import type { Preview, PreviewJob } from "./preview";

/**
 * Its comparison is with the step before, so no `lines` means an unchanged step. Its errors, origins and edits are in
 * the user's text, and the edits give the result of all steps so far.
 */
export interface PreviewStep extends Preview {
  readonly pipeline: string;
  /** Absent when no engine has the pass. */
  readonly engine: Engine | undefined;
}

export class Trail {
  private last: Comparison | undefined;

  constructor(private readonly first: PreviewJob) {}

  /** What the next step runs on. */
  get next(): Omit<PreviewJob, "pipeline"> {
    return this.last ? { ...this.first, text: this.last.result, offset: this.last.subjectOffset } : this.first;
  }

  follow(outcome: Outcome<Comparison>): Outcome<Comparison> {
    const moved = this.last ? this.ledBack(outcome, this.last) : outcome;
    if ("value" in moved) this.last = moved.value;
    return moved;
  }

  private ledBack(outcome: Outcome<Comparison>, previous: Comparison): Outcome<Comparison> {
    const buffer = new TextBuffer(previous.result);
    const back = (span: Span | undefined): Span | undefined =>
      span && previous.origins[buffer.positionAt(span.start).line];
    if ("errors" in outcome)
      return { errors: outcome.errors.map(({ message, span }) => ({ message, span: back(span) })) };
    const { lines, origins, result } = outcome.value;
    return {
      value: {
        ...outcome.value,
        lines: lines.map((line) => ({ ...line, origin: back(line.origin) })),
        origins: origins.map(back),
        edits: editsBetween(this.first.text, result),
      },
    };
  }
}
