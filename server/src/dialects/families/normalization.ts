// Ops that scale their input by statistics of it. Each costs the elementwise ops and reductions that it stands for.
import type { Refinement } from "../assemble";
import { perOperandElement, times } from "../kit/costs";
import { integerOr, needRank } from "../kit/needs";
import { computes } from "../kit/rules";
import { inferLike, like } from "./elementwise";

/** A maximum, a difference, an exponential, a sum and a quotient. */
export const SOFTMAX_STEPS = 5;

export const softmax: Refinement = computes(inferLike, perOperandElement(SOFTMAX_STEPS));

/** A square, a product, a sum, a power and a quotient, besides the sum over the neighbours. */
const RESPONSE_STEPS = 5;

/** Local response normalization, of the first operand. */
export function localResponse(radiusAttribute: string, defaultRadius: number): Refinement {
  return computes(
    ([input]) => needRank(input, 4) ?? like(input.atRank(4)),
    ([input], _, op) =>
      times(input.count, 2 * Math.max(integerOr(op, radiusAttribute, defaultRadius), 0) + 1 + RESPONSE_STEPS),
  );
}
