import type { DialectRegistry } from "./dialect";
import type { Finding, OpView } from "./op";

/** What the dialects know of text that TensorFlow accepts and later trips on. */
export interface Lints {
  /** Warnings. They may read what a verifier may. */
  check(op: OpView): Finding[];
  /** For an op in which nothing else was found: its shapes contradict what it computes. */
  checkShapes(op: OpView): Finding | undefined;
  /** The ops on which the verdict of any op inside them may depend. */
  readonly watchedFromInside: readonly string[];
  /** Attributes whose `@name` is not a symbol of the module. */
  readonly nonCalleeAttributes: readonly string[];
}

export interface Dialects extends DialectRegistry {
  readonly lints: Lints;
}
