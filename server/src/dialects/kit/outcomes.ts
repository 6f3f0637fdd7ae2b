// Ways to build one inference on another.
import type { Inferred } from "../../core/inference";
import type { Infer, Outcome } from "./rules";

export const SCALAR: Inferred = { sizes: [] };

/** Goes on from one inferred result. Any other outcome stands. */
export function amended(outcome: Outcome, amend: (inferred: Inferred) => Outcome): Outcome {
  return outcome && "sizes" in outcome ? amend(outcome) : outcome;
}

/** For an op whose elements are not its operand's. The op chooses them. */
export function retyped(infer: Infer): Infer {
  return (...reading) => amended(infer(...reading), ({ sizes }) => ({ sizes }));
}
