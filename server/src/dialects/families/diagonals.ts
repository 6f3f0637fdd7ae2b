// Ops on the main diagonal of the matrices in a tensor's last two dimensions.
import { needRankAtLeast, needShape, described } from "../kit/needs";
import type { Infer } from "../kit/rules";
import { derived, shapeFrom, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";
import { like } from "./elementwise";

function diagonalOf(input: Value): Sizes | undefined {
  return input.sizes?.toSpliced(-2, 2, derived([input.size(-2), input.size(-1)], Math.min));
}

export const inferMatrixDiag: Infer = ([diagonal]) =>
  needRankAtLeast(diagonal, 1) ?? { sizes: diagonal.sizes?.concat(diagonal.size(-1)), element: diagonal.element };

export const inferMatrixDiagPart: Infer = ([input]) =>
  needRankAtLeast(input, 2) ?? { sizes: diagonalOf(input), element: input.element };

export const inferMatrixSetDiag: Infer = ([input, diagonal]) => {
  const expected = diagonalOf(input);
  return (
    needRankAtLeast(input, 2) ??
    (expected && needShape(diagonal, shapeFrom(expected), () => described(input))) ??
    like(input)
  );
};
