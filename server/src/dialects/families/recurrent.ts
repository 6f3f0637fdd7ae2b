// Recurrent cells and layers. What they cost is their matrix products.
import type { Inferred, Size } from "../../core/inference";
import { times } from "../kit/costs";
import type { Cost } from "../kit/rules";
import { productOf, sumOf } from "../kit/sizes";
import type { Value } from "../kit/value";
import { countOf } from "./moving";

/** A row of this width for each row of the input. */
export function rowForEach(input: Value, width: Size): Inferred {
  return { sizes: input.rank ? input.sizes!.with(-1, width) : undefined, element: input.element };
}

/** `passes` multiply-adds for each row of the input and each of the weights, given by their places among the operands. */
export function weighing(input: number, weights: readonly number[], passes: number = 1): Cost {
  return (operands) => {
    const { sizes } = operands[input];
    const present = weights.map((index) => operands[index]).filter(({ type }) => type.kind !== "none");
    return times(2 * passes, sizes && productOf(sizes.slice(0, -1)).value, sumOf(present.map(countOf)).value);
  };
}
