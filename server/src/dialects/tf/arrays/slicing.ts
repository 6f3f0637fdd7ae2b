// Ops that take a window of a tensor.
import type { Finding } from "../../../core/op-view";
import { DYNAMIC } from "../../../core/types";
import type { Refinements } from "../../assemble";
import { fault, firstFinding } from "../../findings";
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
import { contextRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

const TO_THE_END = -1;
const MASK_BITS = 32;

function needInside(input: Value, begins: number[] | undefined, sizes: number[] | undefined): Finding | undefined {
  return firstFinding(input.shape ?? [], (whole, axis) => {
    const size = sizes?.[axis] ?? 0;
    const end = (begins?.[axis] ?? 0) + size;
    if (whole === DYNAMIC || size === TO_THE_END || end <= whole) return undefined;
    const reach = `${input.op.name} reaches ${begins && sizes ? "" : "at least "}${end} in dimension ${axis}`;
    return fault("shape-mismatch", `${reach}, but ${described(input)}.`);
  });
}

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
    needInside(input, begins, sizes) ??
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
  Slice: contextRule(checkSlice),
  StridedSlice: contextRule(checkStridedSlice),
  StridedSliceGrad: contextRule(
    (operands, results, op) => needRank(operands[0], 1) ?? checkStridedSlice(operands, results, op),
  ),
};
