// Ops that take a window of a tensor, or pad it.
import type { Finding } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { inferLike } from "../../families/elementwise";
import { shaped } from "../../families/making";
import { moves } from "../../families/moving";
import { byRows, inferPad } from "../../families/padding";
import { inferSlice, inferStridedSlice, MASK_BITS, needInside, TO_THE_END } from "../../families/slicing";
import { firstFinding } from "../../findings";
import { free, perOperandElement } from "../../kit/costs";
import {
  badAttribute,
  badConstant,
  briefList,
  described,
  integerOr,
  needAtLeast,
  needOnePerDimension,
  needRank,
  needSameRank,
  needShape,
  unfit,
} from "../../kit/needs";
import { computes, contextRule, costs, type Check } from "../../kit/rules";
import { derived } from "../../kit/sizes";
import type { Value } from "../../kit/value";

function needSlicedShape(output: Value, input: Value, begins: number[], sizes: number[]): Finding | undefined {
  return firstFinding(output.shape ?? [], (found, axis) => {
    if (found === DYNAMIC || axis >= Math.min(begins.length, sizes.length)) return undefined;
    const whole = input.shape?.[axis] ?? DYNAMIC;
    if (sizes[axis] === TO_THE_END && whole === DYNAMIC)
      return unfit(output, `have '?' in dimension ${axis}`, "the slice runs to the end of a dimension of unknown size");
    const expected = sizes[axis] === TO_THE_END ? whole - begins[axis] : sizes[axis];
    if (found === expected) return undefined;
    const reason = `the slice begins at ${briefList(begins)} and has the size ${briefList(sizes)}`;
    return unfit(output, `have ${expected} in dimension ${axis}`, reason);
  });
}

const checkSlice: Check = ([input, ...bounds], [output]) => {
  const [begin, size] = bounds.map((bound) => bound.refined());
  const inRanks = needRank(begin, 1) ?? needRank(size, 1);
  if (inRanks || !begin.staticShape || !size.staticShape) return inRanks;
  const [begins, sizes] = [begin.integers(), size.integers()];
  return (
    needOnePerDimension(begin, input) ??
    needShape(size, begin.shape, () => described(begin)) ??
    needSameRank(output, input) ??
    needAtLeast(begin, begins, 0) ??
    needInside(input, !!(begins && sizes), (axis) =>
      sizes?.[axis] === TO_THE_END ? 0 : (begins?.[axis] ?? 0) + (sizes?.[axis] ?? 0),
    ) ??
    (begins && sizes && needSlicedShape(output, input, begins, sizes))
  );
};

function needFewerThanMaskBits(bound: Value): Finding | undefined {
  if (bound.shape![0] < MASK_BITS) return undefined;
  return unfit(bound, `have fewer than ${MASK_BITS} elements`, "each takes a bit of the masks");
}

const checkStridedSlice: Check = ([, begin, end, strides], _, op) => {
  const known = [begin, end, strides].flatMap((bound) => (bound.staticShape ? bound : (bound.asConstant() ?? [])));
  const inBounds = firstFinding(
    known,
    (bound) =>
      needRank(bound, 1) ?? needFewerThanMaskBits(bound) ?? needShape(bound, known[0].shape, () => described(known[0])),
  );
  if (inBounds) return inBounds;
  const steps = strides.integers();
  if (steps?.includes(0)) return badConstant(strides, briefList(steps), "hold no 0");
  const ellipses = integerOr(op, "ellipsis_mask", 0);
  if ((ellipses & (ellipses - 1)) === 0) return undefined;
  return badAttribute(op, "ellipsis_mask", ellipses, "have at most one bit set, because a slice has one ellipsis");
};

export const SLICING: Refinements = {
  Slice: all(contextRule(checkSlice), moves(inferSlice)),
  StridedSlice: all(contextRule(checkStridedSlice), moves(inferStridedSlice)),
  StridedSliceGrad: all(
    contextRule((operands, results, op) => needRank(operands[0], 1) ?? checkStridedSlice(operands, results, op)),
    moves(([shape, , , , gradient]) => shaped(shape, gradient.element)),
  ),
  ...each(["TensorStridedSliceUpdate", "StridedSliceAssign"], moves(inferLike)),
  ResourceStridedSliceAssign: costs(free),
  ...each(["Pad", "PadV2", "MirrorPad"], moves(inferPad)),
  MirrorPadGrad: computes(
    byRows((size, { low, high }) => derived([size, low, high], (padded, before, after) => padded - before - after)),
    perOperandElement(),
  ),
};
