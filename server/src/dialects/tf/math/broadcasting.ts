// Ops whose operands are broadcast against each other, or selected from.
import type { Finding } from "../../../core/op";
import { DYNAMIC, I1 } from "../../../core/types";
import { all, type Refinements } from "../../assemble";
import { ARITHMETIC } from "../../families/arithmetic";
import {
  broadcasted,
  elementwise,
  inferBroadcastSelect,
  inferComparison,
  inferSelect,
} from "../../families/elementwise";
import { moves } from "../../families/moving";
import { fault, firstFinding, shown } from "../../findings";
import { dependingOn } from "../../kit/sizes";
import { broadcastShape, shapesAgree, sizesAgree, type Shape } from "../../shapes";
import { areCastCompatible, mergedShape } from "../../tf-type/compatibility";
import { badConstant, briefList, briefShape, isSet, needElementsOf, needShape, unfit } from "../../kit/needs";
import { amended } from "../../kit/outcomes";
import { computes, contextRule, typeRule, type Check, type Infer } from "../../kit/rules";
import type { Value } from "../../kit/value";
import { crossEntropyCost } from "./layers";

function notBroadcastable(left: Value, right: Value): Finding {
  return unfit(right, `be broadcastable with the ${left.label}, which is ${shown(left.type)}`);
}

const checkComparison: Check = ([x, y], [result], op) => {
  if (!isSet(op, "incompatible_shape_error", true)) return undefined;
  const shape = broadcastShape(x.shape ?? [], y.shape ?? []);
  if (!shape) return notBroadcastable(x, y);
  // MLIR lets the result have more dimensions in front.
  const ending = result.shape?.slice(Math.max(result.shape.length - shape.length, 0));
  if (shapesAgree(ending, shape)) return undefined;
  return unfit(result, `have the shape ${briefShape(shape)}`, "the operands broadcast to that");
};

/** If it is told not to fail on shapes that don't broadcast, it answers with one scalar. */
const inferEquality: Infer = ([x, y], results, op) => {
  if (isSet(op, "incompatible_shape_error", true)) return inferComparison([x, y], results, op);
  if (x.shape && y.shape && !broadcastShape(x.shape, y.shape)) return { sizes: [], element: I1 };
  const surelyFits = (size: number, axis: number, { length }: Shape): boolean => {
    const other = y.shape!.at(axis - length) ?? 1;
    return size === 1 || other === 1 || (size !== DYNAMIC && other !== DYNAMIC);
  };
  const broadcasts = y.shape && x.shape?.every(surelyFits);
  return broadcasts ? inferComparison([x, y], results, op) : { sizes: undefined, element: I1 };
};

const checkSelect: Check = ([condition, onTrue, onFalse]) => {
  if (!areCastCompatible(onTrue.type, onFalse.type))
    return unfit(onFalse, `be compatible with the ${onTrue.label}, which is ${shown(onTrue.type)}`);
  const data = mergedShape(onTrue.shape, onFalse.shape);
  if (!data || !condition.shape || [0, data.length].includes(condition.shape.length)) return undefined;
  if (condition.rank === 1 && data.length > 0 && sizesAgree(condition.shape[0], data[0])) return undefined;
  const rows = data[0] === DYNAMIC ? "a vector" : `a vector of ${data[0]}`;
  const demand = data.length === 0 ? "be a scalar" : `be a scalar or ${rows}, or have rank ${data.length}`;
  return unfit(condition, demand, `it selects from values of the shape ${briefShape(data)}`);
};

const checkCrossEntropy: Check = ([features, labels], _, op) => {
  const inElements = needElementsOf(labels, features);
  if (inElements || !features.shape || !labels.shape) return inElements;
  const shape = broadcastShape(features.shape, labels.shape);
  if (!shape) return notBroadcastable(features, labels);
  if (shape.length === 2) return undefined;
  const message = `The operands of ${op.name} must broadcast to rank 2, but they broadcast to ${briefShape(shape)}.`;
  return fault("shape-mismatch", message);
};

const inferCrossEntropy: Infer = (operands) =>
  amended(broadcasted(operands.map((operand) => operand.atRank(2))), (gradient) =>
    gradient.sizes!.length === 2 ? [{ ...gradient, sizes: gradient.sizes!.slice(0, 1) }, gradient] : undefined,
  );

/** How many axes a gradient is summed over: each in which the shape, padded to the rank, is 1. */
function reducedAxisCount(shape: Shape, rank: number): number {
  return rank - shape.filter((size) => size !== 1).length;
}

const checkGradientArgs: Check = (operands, results) => {
  const [left, right] = operands.map((operand) => operand.integers());
  if (!left || !right || [...left, ...right].some((size) => size < 0)) return undefined;
  const rank = broadcastShape(left, right)?.length;
  if (rank === undefined)
    return badConstant(operands[1], briefList(right), `be a shape that broadcasts with ${briefList(left)}`);
  const areEqual = shapesAgree(left, right);
  return firstFinding([left, right], (shape, index) =>
    needShape(
      results[index],
      [areEqual ? 0 : reducedAxisCount(shape, rank)],
      () => `it lists the axes that are reduced when ${briefList(left)} meets ${briefList(right)}`,
    ),
  );
};

const inferGradientArgs: Infer = (shapes) =>
  shapes.map(({ element }) => ({ sizes: [dependingOn(shapes.map((shape) => shape.entry()))], element }));

export const BROADCASTING: Refinements = {
  Equal: all(typeRule(checkComparison), elementwise(inferEquality, ARITHMETIC.equal)),
  NotEqual: all(typeRule(checkComparison), elementwise(inferEquality, ARITHMETIC.notEqual)),
  Select: all(typeRule(checkSelect), elementwise(inferSelect, ARITHMETIC.select)),
  SelectV2: elementwise(inferBroadcastSelect, ARITHMETIC.select),
  SoftmaxCrossEntropyWithLogits: all(typeRule(checkCrossEntropy), computes(inferCrossEntropy, crossEntropyCost)),
  BroadcastGradientArgs: all(contextRule(checkGradientArgs), moves(inferGradientArgs)),
};
