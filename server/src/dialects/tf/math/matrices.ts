// Matrix products and decompositions.
import type { Finding } from "../../../core/op-view";
import { DYNAMIC } from "../../../core/types";
import type { Refinements } from "../../assemble";
import { matrices, product } from "../../families/product";
import { booleanValue } from "../../constants";
import { fault, shown } from "../../findings";
import { broadcastShape, sizesAgree, type Shape } from "../../shapes";
import { briefShape, described, isSet, needRank, needRankAtLeast, needShape, unfit } from "../../kit/needs";
import { contextRule, refinedRule, typeRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

/** The result's batch dimensions, from those of the operands. Absent when they don't go together. */
type Batching = (left: Shape, right: Shape) => Shape | undefined;

/** The first version pairs batch dimensions from the front, and says nothing of the result's. */
const pairedBatches: Batching = (left, right) =>
  left.every((size, axis) => sizesAgree(size, right[axis] ?? DYNAMIC))
    ? Array<number>(Math.max(left.length, right.length)).fill(DYNAMIC)
    : undefined;

// TensorFlow doesn't compare the dimensions that are contracted.
function checkProduct(x: Value, y: Value, output: Value, batching: Batching, verb: string): Finding | undefined {
  if (!x.shape || !y.shape) return undefined;
  const leading = x.shape.slice(0, -2);
  const batches = batching(leading, y.shape.slice(0, -2));
  if (!batches) return unfit(y, `have batch dimensions that ${verb} ${briefShape(leading)}`, described(x));
  const isAdjoint = (name: string): boolean => booleanValue(x.op.attribute(name)) ?? false;
  const expected = [...batches, x.shape.at(isAdjoint("adj_x") ? -1 : -2)!, y.shape.at(isAdjoint("adj_y") ? -2 : -1)!];
  const factor = (value: Value, name: string): string => (isAdjoint(name) ? "the adjoint of " : "") + shown(value.type);
  return needShape(output, expected, () => `it multiplies ${factor(x, "adj_x")} by ${factor(y, "adj_y")}`);
}

function batchProduct(batching: Batching, verb: string): Check {
  return ([x, y], [output]) =>
    needRankAtLeast(x, 2) ?? needRankAtLeast(y, 2) ?? checkProduct(x, y, output, batching, verb);
}

export const MATRICES: Refinements = {
  BatchMatMul: refinedRule(batchProduct(pairedBatches, "equal")),
  BatchMatMulV2: refinedRule(batchProduct(broadcastShape, "broadcast with")),
  Einsum: typeRule(({ length }, _, op) =>
    length === 1 || length === 2
      ? undefined
      : fault("operand-count", `${op.name} takes 1 or 2 operands, but has ${length}.`),
  ),
  MatMul: product((_, __, op) => matrices(isSet(op, "transpose_a"), isSet(op, "transpose_b"))),
  MatrixBandPart: refinedRule(
    ([input, lower, upper]) => needRankAtLeast(input, 2) ?? needRank(lower, 0) ?? needRank(upper, 0),
  ),
  Qr: contextRule(([input]) => input.shape && needRankAtLeast(input.refined(), 2)),
};
