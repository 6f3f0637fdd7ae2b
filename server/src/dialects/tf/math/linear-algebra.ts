// Decompositions of batches of matrices, and linear systems. A cost is the leading term of the usual algorithm's.
import type { Size } from "../../../core/inference";
import type { Finding, OpView } from "../../../core/op";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { like } from "../../families/elementwise";
import { atOneRank } from "../../families/product";
import { needBroadcastable, needSameSize } from "../../kit/agreement";
import { perResultElement, times } from "../../kit/costs";
import { isSet, needRankAtLeast } from "../../kit/needs";
import { computes, contextRule, type Cost, type Infer } from "../../kit/rules";
import { broadcast, derived, either, merged, type Sizes } from "../../kit/sizes";
import type { Value } from "../../kit/value";

/** The last dimensions of each result, which follow the batch. They are absent for a result that is not computed. */
type Factors = (rows: Size, columns: Size, op: OpView) => readonly (Sizes | undefined)[];

function needSquare(matrix: Value): Finding | undefined {
  return needRankAtLeast(matrix, 2) ?? needSameSize(matrix, -2, matrix, -1);
}

function least(rows: Size, columns: Size): Size {
  return derived([rows, columns], Math.min);
}

/** For an n by n matrix, `factor` times the cube of n. */
function cubic(factor: number): Cost {
  return ([matrix]) => {
    const cube = times(matrix.count, least(matrix.size(-2), matrix.size(-1)).value);
    return cube && Math.round(factor * cube);
  };
}

function factored(factors: Factors): Infer {
  return ([matrix], _, op) =>
    needRankAtLeast(matrix, 2) ??
    factors(matrix.size(-2), matrix.size(-1), op).map(
      (last) => last && { sizes: matrix.sizes?.toSpliced(-2, 2, ...last) },
    );
}

function ofSquare(factor: number, factors: (side: Size, op: OpView) => ReturnType<Factors>): Refinement {
  const infer = factored((rows, columns, op) => factors(either(rows, columns), op));
  return computes((operands, results, op) => needSquare(operands[0]) ?? infer(operands, results, op), cubic(factor));
}

const sameSquare = (side: Size): Sizes[] => [[side, side]];

const qrFactors: Factors = (rows, columns, op) => {
  const inner = isSet(op, "full_matrices") ? rows : least(rows, columns);
  return [
    [rows, inner],
    [inner, columns],
  ];
};

function svdFactors(isAlwaysFull: boolean): Factors {
  return (rows, columns, op) => {
    const values = least(rows, columns);
    const vectors = [rows, columns].map((side) => [side, isAlwaysFull || isSet(op, "full_matrices") ? side : values]);
    return isSet(op, "compute_uv", true) ? [[values], ...vectors] : [[values]];
  };
}

/** The operands are the matrices and the right-hand sides. `join` makes one batch of their two. */
function solved(isSquare: boolean, join: (left: Sizes, right: Sizes) => Sizes | undefined): Infer {
  return ([matrix, sides]) => {
    const rows = isSquare ? [matrix.size(-2), sides.size(-2)].reduce(either, matrix.size(-1)) : matrix.size(-1);
    const batch = matrix.sizes && sides.sizes && join(matrix.sizes.slice(0, -2), sides.sizes.slice(0, -2));
    return (
      (isSquare ? needSquare(matrix) : needRankAtLeast(matrix, 2)) ??
      needRankAtLeast(sides, 2) ??
      needBroadcastable([matrix, sides], 2) ??
      needSameSize(matrix, -2, sides, -2) ?? {
        sizes: batch && [...batch, rows, sides.size(-1)],
        element: sides.element,
      }
    );
  };
}

function solvedInPairs(isSquare: boolean): Infer {
  return atOneRank(
    solved(isSquare, (left, right) => (left.length === right.length ? merged([left, right]) : undefined)),
  );
}

/** A decomposition, and substitutions for each right-hand side. */
function solvingCost(factor: number, substitutions: number): Cost {
  return (operands, results, op) => {
    const decomposition = cubic(factor)(operands, results, op);
    const substitution = times(substitutions, results[0].count, operands[0].size(-2).value);
    return decomposition === undefined || substitution === undefined ? undefined : decomposition + substitution;
  };
}

const likeLast: Infer = (operands) => like(operands.at(-1)!);

export const LINEAR_ALGEBRA: Refinements = {
  ...each(["Cholesky", "CholeskyGrad"], ofSquare(1 / 3, sameSquare)),
  MatrixInverse: ofSquare(2, sameSquare),
  ...each(["MatrixExponential", "MatrixLogarithm", "MatrixSquareRoot"], ofSquare(28, sameSquare)),
  MatrixDeterminant: ofSquare(2 / 3, () => [[]]),
  LogMatrixDeterminant: ofSquare(2 / 3, () => [[], []]),
  Lu: ofSquare(2 / 3, (side) => [[side, side], [side]]),
  ...each(
    ["SelfAdjointEigV2", "XlaSelfAdjointEig"],
    ofSquare(9, (side, op) => [[side], isSet(op, "compute_v", true) ? [side, side] : undefined]),
  ),
  Eig: ofSquare(25, (side, op) => [[side], isSet(op, "compute_v", true) ? [side, side] : undefined]),
  Qr: all(
    contextRule(([input]) => input.shape && needRankAtLeast(input.refined(), 2)),
    computes(factored(qrFactors), cubic(4)),
  ),
  Svd: computes(factored(svdFactors(false)), cubic(21)),
  XlaSvd: computes(factored(svdFactors(true)), cubic(21)),
  MatrixSolve: computes(solvedInPairs(true), solvingCost(2 / 3, 2)),
  MatrixTriangularSolve: computes(solved(true, broadcast), solvingCost(0, 1)),
  MatrixSolveLs: computes(solvedInPairs(false), solvingCost(2, 4)),
  TridiagonalMatMul: computes(likeLast, perResultElement(5)),
  TridiagonalSolve: computes(likeLast, perResultElement(8)),
};
