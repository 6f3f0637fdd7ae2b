// Ops on the main diagonal of the matrices in a tensor's last two dimensions.
import { described, needRankAtLeast, needShape } from "../kit/needs";
import type { Infer } from "../kit/rules";
import { derived, merged, shapeFrom, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";

function diagonalOf(input: Value): Sizes | undefined {
  const sides = [input.size(-2), input.size(-1)];
  return input.sizes?.toSpliced(-2, 2, sides.find(({ value }) => value === 0) ?? derived(sides, Math.min));
}

export const inferMatrixDiag: Infer = ([diagonal]) =>
  needRankAtLeast(diagonal, 1) ?? { sizes: diagonal.sizes?.concat(diagonal.size(-1)), element: diagonal.element };

export const inferMatrixDiagPart: Infer = ([input]) =>
  needRankAtLeast(input, 2) ?? { sizes: diagonalOf(input), element: input.element };

export const inferMatrixSetDiag: Infer = ([matrices, diagonal]) => {
  const input = diagonal.rank ? matrices.atRank(diagonal.rank + 1) : matrices;
  const expected = diagonalOf(input);
  return (
    needRankAtLeast(input, 2) ??
    (expected && needShape(diagonal, shapeFrom(expected), () => described(matrices))) ?? {
      sizes: input.sizes && merged([input.sizes, diagonal.sizes?.slice(0, -1)]),
      element: input.element,
    }
  );
};
