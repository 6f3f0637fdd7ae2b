// These dialects compute sizes on scalars as well as on tensors.
import { integerValue } from "../../core/attributes";
import type { Inferred, Size } from "../../core/inference";
import { constantOperand } from "../constants";
import type { Infer } from "../kit/rules";
import { UNKNOWN, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";

export function integerIn(scalar: Value): Size {
  const { value, from } = scalar.entry();
  return { value: value ?? integerValue(constantOperand(scalar.op, scalar.index)), from };
}

export function integersIn(value: Value): Sizes | undefined {
  return value.type.kind === "integer" || value.type.kind === "index" ? [integerIn(value)] : value.elements();
}

export function scalar(element: () => Size | undefined): Inferred {
  return { sizes: [], elements: () => [element() ?? UNKNOWN] };
}

/** The size of the dimension that an operand names. */
export const inferDim: Infer = ([source, index]) =>
  scalar(() => {
    const axis = integerIn(index);
    return axis.value === undefined ? axis : source.size(axis.value);
  });

/** The element of a vector that an operand names. */
export const inferEntry: Infer = ([vector, index]) =>
  scalar(() => {
    if (vector.rank === 0) return vector.entry();
    const at = index && vector.rank === 1 ? integerIn(index) : UNKNOWN;
    return at.value === undefined ? at : vector.entry(at.value);
  });
