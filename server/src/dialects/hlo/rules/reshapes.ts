// Ops that keep every element, and change how they are arranged or counted.
import type { Inferred } from "../../../core/inference";
import type { Finding } from "../../../core/op";
import { I32 } from "../../../core/types";
import { counted } from "../../../text/wording";
import { all, type Refinements } from "../../assemble";
import { shaped } from "../../families/making";
import { moves } from "../../families/moving";
import { inferBitcast, transposed } from "../../families/reshaping";
import { firstFinding } from "../../findings";
import { needSameSize } from "../../kit/agreement";
import { free } from "../../kit/costs";
import { badType, described, needOnePerDimension, needRank, needSameCount, unfit } from "../../kit/needs";
import { computes, type Check, type Reader } from "../../kit/rules";
import { dependingOn, differ, fixed, productOf } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { limitsOf } from "../bounds";
import { needQuantizedReshape, needQuantizedTranspose } from "./quantization";
import { integerOf } from "./support/attributes";
import { needUnquantizedElementsOf, storedBits } from "./support/elements";
import { constantList, listOf, needAxes, needAxis, needNoneBelow, needPermutation } from "./support/lists";
import { isStablehlo, needResults, onceRanked, verified, type BoundedOutcome } from "./support/results";
import { withBounds } from "./support/tensors";

/** For an op whose shape only its result's type says. */
export function rearranged(operand: Value, result: Value): Inferred {
  const elements: Inferred["elements"] = () => (operand.count === result.count ? operand.elements() : undefined);
  return { sizes: undefined, element: operand.element, elements };
}

/** An operand that is a constant must agree with the result's type. */
export function needShapeOperand(sizes: Value, result: Value): Finding | undefined {
  const shape = constantList(sizes);
  return shape && (needNoneBelow(shape, 0) ?? needResults(result.op, [result], { sizes: shape.values.map(fixed) }));
}

function needCountIn(sizes: Value, operand: Value): Finding | undefined {
  const shape = constantList(sizes);
  if (!shape || !operand.sizes || !differ(productOf(shape.values.map(fixed)), productOf(operand.sizes)))
    return undefined;
  return shape.unfit(`make ${counted(operand.count!, "element")}, because ${described(operand)}`);
}

const needDynamicReshape: Check = ([operand, sizes], [result]) =>
  sizes.staticShape &&
  (needUnquantizedElementsOf(result, operand) ??
    needSameCount(result, operand) ??
    needOnePerDimension(sizes, result) ??
    needShapeOperand(sizes, result) ??
    needCountIn(sizes, operand) ??
    needQuantizedReshape(operand, result));

const transpose = verified(
  ([operand], _, op) => {
    const order = listOf(op, "permutation");
    if (!order) return undefined;
    return (
      needPermutation(order, operand) ?? withBounds(operand, (value) => transposed(value, order.values.map(fixed)))
    );
  },
  free,
  ([operand], [result], op) => {
    const order = isStablehlo(op) ? listOf(op, "permutation") : undefined;
    return order && needQuantizedTranspose(operand, result, order.values);
  },
);

/** The tensor of narrower elements has one more dimension, for the parts of each wider element. */
const needBitcast: Check = ([operand], [result]) => {
  const isComplex = operand.element.kind === "complex";
  if (isComplex !== (result.element.kind === "complex"))
    return badType(result, isComplex ? "be complex" : "not be complex", described(operand));
  const [from, to] = [storedBits(operand.element), storedBits(result.element)];
  if (!from || !to) return undefined;
  const [narrow, wide] = from < to ? [operand, result] : [result, operand];
  const parts = Math.max(from, to) / Math.min(from, to);
  if (from !== to && (narrow.rank !== wide.rank! + 1 || differ(narrow.size(-1), fixed(parts))))
    return unfit(
      narrow,
      `have rank ${wide.rank! + 1}, and in its last dimension the ${Math.max(from, to)} bits of one wider element`,
      described(wide),
    );
  return firstFinding(wide.shape, (_, axis) => needSameSize(operand, axis, result, axis));
};

/** The old size becomes a bound, unless the new size is known to be the same. */
const setDimensionSize: Reader<BoundedOutcome> = ([operand, size], _, op) => {
  const [axis, limits, given] = [integerOf(op, "dimension"), limitsOf(operand.type), size.entry()];
  if (axis === undefined) return undefined;
  const resized = given.value === limits?.[axis] ? given : dependingOn([given]);
  return (
    needRank(size, 0) ??
    needAxis("dimension", axis, operand) ?? {
      sizes: operand.sizes?.map((old, index) => (index === axis ? resized : old)),
      limits,
      element: operand.element,
    }
  );
};

export const RESHAPE_RULES: Refinements = {
  bitcast_convert: all(moves(inferBitcast), onceRanked(needBitcast)),
  dynamic_reshape: all(
    computes(([operand, sizes]) => shaped(sizes, operand.element), free),
    onceRanked(needDynamicReshape),
  ),
  get_dimension_size: verified(([operand], _, op) => {
    const axis = integerOf(op, "dimension") ?? 0;
    return needAxis("dimension", axis, operand) ?? { sizes: [], element: I32, elements: () => [operand.size(axis)] };
  }, free),
  reshape: all(
    computes(([operand], [result]) => rearranged(operand, result), free),
    onceRanked(
      ([operand], [result]) =>
        operand.staticShape && (needSameCount(result, operand) ?? needQuantizedReshape(operand, result)),
    ),
  ),
  reverse: verified(([operand], _, op) => {
    const axes = listOf(op, "dimensions");
    return (axes && needAxes([axes], operand)) ?? withBounds(operand);
  }, free),
  set_dimension_size: verified(setDimensionSize, free),
  transpose,
};
