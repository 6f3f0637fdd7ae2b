import type { Finding } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { all, type Refinements } from "../../assemble";
import { shaped } from "../../families/making";
import { fault, firstFinding } from "../../findings";
import { free } from "../../kit/costs";
import { computes, type Check } from "../../kit/rules";
import { fixed } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { sizesAgree, type Shape } from "../../shapes";
import { needQuantizedBroadcast } from "./quantization";
import { needShapeOperand, rearranged } from "./reshapes";
import { needUnquantizedElementsOf, quantizationOf } from "./support/elements";
import { listOf, needAxes, needNoneBelow, needOnePerAxis, type List } from "./support/lists";
import { onceRanked, verified } from "./support/results";

const HINTS = ["known_expanding_dimensions", "known_nonexpanding_dimensions"];

/** Each dimension of the operand goes to one of `shape`, where it keeps its size or grows from 1. */
function needTargetSizes(
  operand: Value,
  targets: List,
  shape: Shape | undefined,
  agree = sizesAgree,
): Finding | undefined {
  return firstFinding(operand.shape, (size, axis) => {
    const target = targets.values[axis];
    const grown = shape?.[target];
    if (grown === undefined || size === 1 || size === DYNAMIC || agree(size, grown)) return undefined;
    const source = `Dimension ${axis} of the operand of ${operand.op.name} has size ${size}`;
    return fault(
      "shape-mismatch",
      `${source}, so it can't become dimension ${target} of the result, of size ${grown === DYNAMIC ? "?" : grown}.`,
    );
  });
}

const needBroadcast: Check = ([operand], [result], op) => {
  const targets = listOf(op, "broadcast_dimensions");
  if (!targets) return undefined;
  return (
    needOnePerAxis(targets, operand) ??
    needAxes([targets], result) ??
    needTargetSizes(operand, targets, result.shape, Object.is) ??
    needQuantizedBroadcast(operand, result, targets.values)
  );
};

const needDynamicBroadcast: Check = ([operand, sizes], [result], op) => {
  const targets = listOf(op, "broadcast_dimensions");
  if (!targets) return undefined;
  const isPerAxis = quantizationOf(result.element)?.axis !== undefined;
  return (
    needUnquantizedElementsOf(result, operand) ??
    needOnePerAxis(targets, operand) ??
    needAxes([targets], result) ??
    needTargetSizes(operand, targets, result.shape) ??
    needShapeOperand(sizes, result) ??
    needTargetSizes(operand, targets, operand.staticShape && sizes.integers()) ??
    needAxes(
      HINTS.flatMap((name) => listOf(op, name) ?? []),
      operand,
    ) ??
    (isPerAxis ? needQuantizedBroadcast(operand, result, targets.values) : undefined)
  );
};

export const BROADCAST_RULES: Refinements = {
  broadcast: verified(([{ sizes, element }], _, op) => {
    const added = listOf(op, "broadcast_sizes");
    return added && (needNoneBelow(added, 0) ?? { sizes: sizes && [...added.values.map(fixed), ...sizes], element });
  }, free),
  broadcast_in_dim: all(
    computes(([operand], [result]) => rearranged(operand, result), free),
    onceRanked(needBroadcast),
  ),
  dynamic_broadcast_in_dim: all(
    computes(([operand, sizes]) => shaped(sizes, operand.element), free),
    onceRanked(needDynamicBroadcast),
  ),
};
