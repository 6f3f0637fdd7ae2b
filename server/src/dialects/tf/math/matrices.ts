// Matrix products.
import { DYNAMIC } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { einsum } from "../../families/einsum";
import {
  atOneRank,
  costOfProduct,
  inferMatrixProduct,
  inferProduct,
  matrices,
  needBatchProduct,
  product,
  transposedBy,
  type Product,
} from "../../families/product";
import { fault } from "../../findings";
import { times } from "../../kit/costs";
import { briefShape, described, isSet, needRank, needRankAtLeast, needShape, unfit } from "../../kit/needs";
import { retyped } from "../../kit/outcomes";
import { computes, refinedRule, typeRule, type Check, type Infer, type Reader } from "../../kit/rules";
import { sizesAgree } from "../../shapes";
import { uniform, withRange } from "./quantization";

const TRANSPOSED = transposedBy("transpose_a", "transpose_b");
const ADJOINT = transposedBy("adj_x", "adj_y");
const [inferMatMul, matMulCost] = [inferMatrixProduct(TRANSPOSED), costOfProduct(TRANSPOSED)];
const quantizedDot = computes(retyped(inferMatrixProduct(() => matrices(false, false))), matMulCost);

/** The first version doesn't broadcast. */
const pairedBatches: Reader<Product> = ([x, y], results, op) => {
  const broadcasting = ADJOINT([x, y], results, op);
  if (!x.shape || x.shape.length < 2 || x.rank !== y.rank) return broadcasting;
  return { ...broadcasting, batch: x.shape.slice(2).map((_, axis) => [axis, axis]) };
};

/** It pairs batch dimensions from the front, and says nothing of the result's. */
const checkPairedBatches: Check = ([x, y], [output], op) => {
  if (!x.shape || !y.shape) return undefined;
  const [leading, others] = [x.shape.slice(0, -2), y.shape.slice(0, -2)];
  if (!leading.every((size, axis) => sizesAgree(size, others[axis] ?? DYNAMIC)))
    return unfit(y, `have batch dimensions that equal ${briefShape(leading)}`, described(x));
  const batches = Array<number>(Math.max(leading.length, others.length)).fill(DYNAMIC);
  const expected = [...batches, x.shape.at(isSet(op, "adj_x") ? -1 : -2)!, y.shape.at(isSet(op, "adj_y") ? -2 : -1)!];
  return needShape(output, expected, () => `${described(x)} and ${described(y)}`);
};

const hasMatrices = refinedRule(([x, y]) => needRankAtLeast(x, 2) ?? needRankAtLeast(y, 2));

const inferSparseProduct: Infer = ([, , shape, dense], _, op) =>
  needRank(dense, 2) ?? {
    sizes: [shape.entry(isSet(op, "adjoint_a") ? 1 : 0), dense.size(isSet(op, "adjoint_b") ? 0 : 1)],
    element: dense.element,
  };

export const MATRICES: Refinements = {
  ...each(["MatMul", "_FusedMatMul", "RiscDot"], computes(inferMatMul, matMulCost)),
  SparseMatMul: computes(retyped(inferMatMul), matMulCost),
  QuantizedMatMul: computes(withRange(retyped(inferMatMul)), matMulCost),
  UniformQuantizedDot: all(uniform("lhs_", "rhs_", "output_"), quantizedDot),
  UniformQuantizedDotHybrid: all(uniform("rhs_"), quantizedDot),
  BatchMatMul: all(
    hasMatrices,
    refinedRule(checkPairedBatches),
    computes(atOneRank(inferProduct(pairedBatches)), costOfProduct(ADJOINT)),
  ),
  BatchMatMulV2: all(
    hasMatrices,
    refinedRule(([x, y], [output], op) => needBatchProduct(x, y, output, ADJOINT([x, y], [output], op))),
    product(ADJOINT),
  ),
  BatchMatMulV3: computes(retyped(inferProduct(ADJOINT)), costOfProduct(ADJOINT)),
  SparseTensorDenseMatMul: computes(inferSparseProduct, ([, values], [result]) =>
    times(2, values.count, result.size(1).value),
  ),
  Einsum: all(
    typeRule(({ length }, _, op) =>
      length === 1 || length === 2
        ? undefined
        : fault("operand-count", `${op.name} takes 1 or 2 operands, but has ${length}.`),
    ),
    einsum("equation"),
  ),
  XlaEinsum: einsum("equation"),
};
