// What a preview says of a result. All spans are in the input text.
import type { DiffLine, Edit } from "../text/diff";
import type { Span } from "../text/span";

export type { Edit };

export interface OpCount {
  readonly name: string;
  readonly count: number;
}

export interface ComparedLine extends DiffLine {
  /** The name of the input op that the line is, or came from. */
  readonly origin?: Span;
  /** Its line in `result`, from 0. Absent when it is removed, or a gap. */
  readonly resultLine?: number;
}

export interface Comparison {
  /** The subject in full. `after` goes on with the new functions that it leads to, and both with what changed outside functions. */
  readonly before: string;
  readonly after: string;
  /** The changes from `before` to `after`, with large constants summarised. Empty when there are none. */
  readonly lines: ComparedLine[];
  /** In the subject, the most frequent first. */
  readonly added: OpCount[];
  readonly removed: OpCount[];
  /** The whole text after the passes: valid MLIR, with the author's names and comments, and all of its data. */
  readonly result: string;
  /** Where the subject is in `result`. Absent when it is the whole text, or has gone. */
  readonly subjectOffset?: number;
  /** For each line of `result`, the name of the input op that it came from. */
  readonly origins: (Span | undefined)[];
  /** They turn the input into `result`. In order and apart; empty when nothing changed in any function. */
  readonly edits: Edit[];
  /** Why a pass did less than expected, or how the input was rewritten for the engine, as `before` and `result` show it. */
  readonly note?: string;
}
