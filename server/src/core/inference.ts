import type { Attribute } from "./attributes";
import type { OpView } from "./op-view";

/** What an op computes. */
export interface Computation {
  /** The attribute that holds its elements, if it is a constant. */
  constantValue?(op: OpView): Attribute | undefined;
}
