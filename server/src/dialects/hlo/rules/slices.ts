import type { Finding } from "../../../core/op";
import { all, type Refinements } from "../../assemble";
import { gathered } from "../../families/indexing";
import { axisAttribute, moves } from "../../families/moving";
import { firstFinding } from "../../findings";
import { free } from "../../kit/costs";
import { described, needCount, needElementsOf, needOnePerDimension, needSameRank, unfit } from "../../kit/needs";
import { computes, type Infer, type Reader } from "../../kit/rules";
import { derived, fixed, type Sizes } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { fitsWithin, limitsOf } from "../bounds";
import { listOf, needNoneBelow, needOnePerAxis, needSameLength, needWithin } from "./support/lists";
import { onceRanked, verified, type BoundedOutcome } from "./support/results";
import { withBounds } from "./support/tensors";

function steps(start: number, end: number, stride: number): number {
  return Math.ceil((end - start) / stride);
}

const slice: Reader<BoundedOutcome> = ([operand], _, op) => {
  const [starts, ends, strides] = ["start_indices", "limit_indices", "strides"].map((name) => listOf(op, name));
  if (!starts || !ends || !strides) return undefined;
  const elements = (): Sizes | undefined =>
    operand.rank === 1 && strides.values[0] === 1
      ? operand.elements()?.slice(starts.values[0], ends.values[0])
      : undefined;
  return (
    needOnePerAxis(starts, operand) ??
    needSameLength(ends, starts) ??
    needSameLength(strides, starts) ??
    needNoneBelow(starts, 0) ??
    needNoneBelow(strides, 1) ??
    needWithin(ends, operand, limitsOf(operand.type)) ??
    firstFinding(ends.values, (end, axis) =>
      starts.values[axis] > end ? starts.unfit(`not be past the limit of ${end} in dimension ${axis}`) : undefined,
    ) ?? {
      sizes: starts.values.map((start, axis) => fixed(steps(start, ends.values[axis], strides.values[axis]))),
      element: operand.element,
      elements,
    }
  );
};

/** The indices are the op's last operands. */
function needStartIndices(operand: Value, indices: readonly Value[]): Finding | undefined {
  const { op, rank = indices.length } = operand;
  if (rank === indices.length) return firstFinding(indices, (index) => needElementsOf(index, indices[0]));
  const expected = op.operandTypes.length - indices.length + rank;
  return needCount(op, "operand", expected, `${described(operand)} and each dimension needs a start index`);
}

const dynamicSlice: Reader<BoundedOutcome> = ([operand, ...indices], _, op) => {
  const sizes = listOf(op, "slice_sizes");
  return (
    needStartIndices(operand, indices) ??
    (sizes && (needWithin(sizes, operand) ?? { sizes: sizes.values.map(fixed), element: operand.element }))
  );
};

const dynamicUpdateSlice: Reader<BoundedOutcome> = ([operand, update, ...indices]) =>
  needSameRank(update, operand) ??
  needStartIndices(operand, indices) ??
  firstFinding(update.shape && operand.shape, (room, axis) =>
    fitsWithin(update.shape![axis], room)
      ? undefined
      : unfit(update, `have a size of at most ${room} in dimension ${axis}`, described(operand)),
  ) ??
  withBounds(operand);

const realDynamicSlice: Infer = ([operand, ...range]) => {
  const sizes = (operand.sizes ?? range[0].elements())?.map((_, axis) =>
    derived(
      range.map((part) => part.entry(axis)),
      steps,
    ),
  );
  return { sizes, element: operand.element };
};

export const SLICE_RULES: Refinements = {
  dynamic_slice: verified(dynamicSlice, free),
  dynamic_update_slice: verified(dynamicUpdateSlice, free),
  real_dynamic_slice: all(
    computes(realDynamicSlice, free),
    onceRanked(([operand, ...range]) => firstFinding(range, (part) => needOnePerDimension(part, operand))),
  ),
  slice: verified(slice, free),
  torch_index_select: moves(([operand, index], _, op) => gathered(operand, index, axisAttribute(op, "dim"))),
};
