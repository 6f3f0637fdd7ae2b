// Ops on diagonals, and on bands of them.
import type { Size } from "../../../core/inference";
import { all, each, type Refinements } from "../../assemble";
import { inferMatrixDiag, inferMatrixDiagPart, inferMatrixSetDiag } from "../../families/diagonals";
import { like } from "../../families/elementwise";
import { moves } from "../../families/moving";
import { firstFinding } from "../../findings";
import { needSameSize } from "../../kit/agreement";
import { needRank, needRankAtLeast, unfit } from "../../kit/needs";
import { refinedRule, type Infer } from "../../kit/rules";
import { derived, fixed, merged } from "../../kit/sizes";
import type { Value } from "../../kit/value";

/** The lowest and the highest diagonal of a band, where the main one is 0. */
function bandOf(k: Value): [low: number, high: number] | undefined {
  const ends = k.integers();
  return ends?.length && ends.length <= 2 && ends[0] <= ends.at(-1)! ? [ends[0], ends.at(-1)!] : undefined;
}

/** A number of rows or columns that is left to the op. */
const FITTED = -1;

/** Matrices that hold the band, as small as can be unless their size is given. */
const inferBandMatrices: Infer = ([diagonals, k, rows, columns]) => {
  const band = bandOf(k);
  if (!band) return { sizes: undefined, element: diagonals.element };
  const [low, high] = band;
  const held = low === high ? 1 : 2;
  const given = [rows.entry(), columns.entry()];
  const side = (index: number): Size =>
    given[index].value !== FITTED
      ? given[index]
      : derived([diagonals.size(-1), given[1 - index]], (length, other) => {
          const least = [length - Math.min(high, 0), length + Math.max(low, 0)];
          return other === FITTED ? Math.max(...least) : least[index];
        });
  return (
    needRankAtLeast(diagonals, held) ?? {
      sizes: diagonals.sizes?.toSpliced(-held, held, side(0), side(1)),
      element: diagonals.element,
    }
  );
};

const inferBandPart: Infer = ([input, k]) => {
  const band = bandOf(k);
  if (!band) return { sizes: undefined, element: input.element };
  const [low, high] = band;
  const longest = derived([input.size(-2), input.size(-1)], (rows, columns) =>
    Math.min(rows + Math.min(high, 0), columns - Math.max(low, 0)),
  );
  const held = low === high ? [longest] : [fixed(high - low + 1), longest];
  return needRankAtLeast(input, 2) ?? { sizes: input.sizes?.toSpliced(-2, 2, ...held), element: input.element };
};

/** The first half of the dimensions is paired with the second. */
const inferDiagPart: Infer = ([input]) => {
  const { sizes, element } = input;
  if (!sizes) return { sizes, element };
  const half = sizes.length / 2;
  if (!Number.isInteger(half)) return unfit(input, "have an even rank");
  const first = sizes.slice(0, half);
  return (
    firstFinding(first, (_, axis) => needSameSize(input, axis, input, half + axis)) ?? {
      sizes: merged([first, sizes.slice(half)]),
      element,
    }
  );
};

const keepsMatrices = moves(([input]) => needRankAtLeast(input, 2) ?? like(input));

export const DIAGONALS: Refinements = {
  Diag: moves(([{ sizes, element }]) => ({ sizes: sizes?.concat(sizes), element })),
  DiagPart: moves(inferDiagPart),
  MatrixDiag: moves(inferMatrixDiag),
  MatrixDiagPart: moves(inferMatrixDiagPart),
  MatrixSetDiag: moves(inferMatrixSetDiag),
  ...each(["MatrixDiagV2", "MatrixDiagV3"], moves(inferBandMatrices)),
  ...each(["MatrixDiagPartV2", "MatrixDiagPartV3"], moves(inferBandPart)),
  ...each(["MatrixSetDiagV2", "MatrixSetDiagV3"], keepsMatrices),
  MatrixBandPart: all(
    refinedRule(([input, lower, upper]) => needRankAtLeast(input, 2) ?? needRank(lower, 0) ?? needRank(upper, 0)),
    keepsMatrices,
  ),
};
