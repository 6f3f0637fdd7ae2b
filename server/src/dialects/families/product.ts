// Matrix products.
import type { Finding } from "../../core/op";
import type { Refinement } from "../assemble";
import { firstFinding, shown } from "../findings";
import { needBroadcastable, needRanks, needSameSize } from "../kit/agreement";
import { times } from "../kit/costs";
import { isSet, needRankAtLeast, needShape } from "../kit/needs";
import { computes, type Cost, type Infer, type Outcome, type Reader } from "../kit/rules";
import { broadcast, either, productOf, shapeFrom, without, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";

/** A dimension of the first operand, and the one of the second that goes with it. */
export type AxisPair = readonly [left: number, right: number];

/** The result has the batch dimensions, then the other free ones of the first operand, then those of the second. */
export interface Product {
  readonly contracted: readonly AxisPair[];
  /** With "broadcast", all but the last two dimensions are, by NumPy's rule. */
  readonly batch: readonly AxisPair[] | "broadcast";
}

/** The product of the matrices in the last two dimensions. */
export function matrices(transposesLeft: boolean, transposesRight: boolean): Product {
  return { contracted: [[transposesLeft ? -2 : -1, transposesRight ? -1 : -2]], batch: "broadcast" };
}

function productSizes(left: Sizes, right: Sizes, { contracted, batch }: Product): Sizes {
  const pairs = batch === "broadcast" ? contracted : [...batch, ...contracted];
  const [rows, columns] = [left, right].map((sizes, side) =>
    without(
      sizes,
      pairs.map((pair) => pair[side]),
    ),
  );
  if (batch === "broadcast")
    return [...broadcast(rows.slice(0, -1), columns.slice(0, -1)), rows.at(-1)!, columns.at(-1)!];
  return [...batch.map(([first, second]) => either(left[first], right[second])), ...rows, ...columns];
}

/** The axes of `product` must be in range. */
export function multiplied(left: Value, right: Value, product: Product): Outcome {
  const { contracted, batch } = product;
  return (
    (batch === "broadcast"
      ? (needRankAtLeast(left, 2) ?? needRankAtLeast(right, 2) ?? needBroadcastable([left, right], 2))
      : firstFinding(batch, ([first, second]) => needSameSize(left, first, right, second))) ??
    firstFinding(contracted, ([first, second]) => needSameSize(left, first, right, second, "contracts")) ?? {
      sizes: left.sizes && right.sizes && productSizes(left.sizes, right.sizes, product),
      element: left.element,
    }
  );
}

export function productCost(left: Value, right: Value, result: Value, { contracted }: Product): number | undefined {
  const depth = productOf(contracted.map(([first, second]) => either(left.size(first), right.size(second))));
  return times(2, result.count, depth.value);
}

/** For an op that multiplies its first two operands. */
export function inferProduct(describe: Reader<Product | undefined>): Infer {
  return (operands, results, op) => {
    const described = describe(operands, results, op);
    return described && multiplied(operands[0], operands[1], described);
  };
}

export function costOfProduct(describe: Reader<Product | undefined>): Cost {
  return (operands, results, op) => {
    const described = describe(operands, results, op);
    return described && productCost(operands[0], operands[1], results[0], described);
  };
}

export function product(describe: Reader<Product | undefined>): Refinement {
  return computes(inferProduct(describe), costOfProduct(describe));
}

/** Two attributes say which of the operands are transposed. */
export function transposedBy(left: string, right: string): Reader<Product> {
  return (_, __, op) => matrices(isSet(op, left), isSet(op, right));
}

/** For operands that must have one rank, so that either tells the other's. */
export function atOneRank(infer: Infer): Infer {
  return ([left, right], results, op) => {
    const rank = left.rank ?? right.rank;
    return infer(rank ? [left.atRank(rank), right.atRank(rank)] : [left, right], results, op);
  };
}

/** For operands that are matrices, with no batch. */
export function inferMatrixProduct(describe: Reader<Product>): Infer {
  return ([left, right], results, op) =>
    needRanks([left, right], 2, 2) ?? inferProduct(describe)([left.atRank(2), right.atRank(2)], results, op);
}

/** What the verifiers of tf and tfl check of batches of matrices. They don't compare what is contracted. */
export function needBatchProduct(left: Value, right: Value, result: Value, product: Product): Finding | undefined {
  if ((left.rank ?? 0) < 2 || (right.rank ?? 0) < 2) return undefined;
  const [[leftAxis, rightAxis]] = product.contracted;
  const factor = (value: Value, isAdjoint: boolean): string => (isAdjoint ? "the adjoint of " : "") + shown(value.type);
  const reason = (): string => `it multiplies ${factor(left, leftAxis === -2)} by ${factor(right, rightAxis === -1)}`;
  return (
    needBroadcastable([left, right], 2) ??
    needShape(result, shapeFrom(productSizes(left.sizes!, right.sizes!, product)), reason)
  );
}
