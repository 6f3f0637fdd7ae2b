// Ops that read one size, which these dialects keep in a scalar.
import type { Inferred, Size } from "../../core/inference";
import type { Infer } from "../kit/rules";
import { UNKNOWN } from "../kit/sizes";

export function scalar(element: () => Size): Inferred {
  return { sizes: [], elements: () => [element()] };
}

/** The size of the dimension that an operand names. */
export const inferDim: Infer = ([source, index]) =>
  scalar(() => {
    const axis = index.entry();
    return axis.value === undefined ? axis : source.size(axis.value);
  });

/** The element of a vector that an operand names. */
export const inferEntry: Infer = ([vector, index]) =>
  scalar(() => {
    if (vector.rank === 0) return vector.entry();
    const at = index && vector.rank === 1 ? index.entry() : UNKNOWN;
    return at.value === undefined ? at : vector.entry(at.value);
  });
