// Ops that make a tensor larger: concatenation and padding.
import type { Finding } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { all, type Refinements } from "../../assemble";
import { concatenated } from "../../families/joining";
import { axisAttribute, moves } from "../../families/moving";
import { padded, type Padding } from "../../families/padding";
import { fault, firstFinding } from "../../findings";
import { free } from "../../kit/costs";
import { integerOr, needOnePerDimension, needOperands } from "../../kit/needs";
import { amended } from "../../kit/outcomes";
import { type Check, type Infer, type Reader } from "../../kit/rules";
import { fixed, type Sizes } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { sum, type Shape } from "../../shapes";
import { boundsOf, limitsOf } from "../bounds";
import { constantList, listOf, namedList, needAxis, needNoneBelow, needOnePerAxis, type List } from "./support/lists";
import { isStablehlo, needResults, onceRanked, verified, type BoundedOutcome } from "./support/results";
import { tightestLimits, withBounds, withShape, type Bounded } from "./support/tensors";

const PADDINGS = ["edge_padding_low", "edge_padding_high", "interior_padding"];

/** The limits add up along the axis. Elsewhere, the least holds. */
function joinedLimits(operands: readonly Value[], axis: number): Shape | undefined {
  if (!operands.some(({ type }) => boundsOf(type))) return undefined;
  const lengths = operands.map(({ type }) => limitsOf(type)?.[axis] ?? DYNAMIC);
  const most = lengths.includes(DYNAMIC) ? DYNAMIC : sum(lengths);
  return tightestLimits(operands)?.map((limit, at) => (at === axis ? most : limit));
}

const concatenate: Reader<BoundedOutcome> = (operands, _, op) => {
  const axis = integerOr(op, "dimension", 0);
  const outcome =
    needOperands(op, 1) ??
    needAxis("dimension", axis, operands[0]) ??
    concatenated(operands, axisAttribute(op, "dimension"));
  return amended(outcome, (joined): Bounded => ({ ...joined, limits: joinedLimits(operands, axis) }));
};

function paddingsFrom([low, high, interior]: readonly Sizes[]): Padding[] {
  return low.map((_, axis) => ({ low: low[axis], high: high[axis], interior: interior[axis] }));
}

const dynamicPad: Infer = ([operand, , ...amounts]) => {
  const rank = operand.rank ?? amounts[0].elements()?.length;
  return rank === undefined ? undefined : padded(operand, paddingsFrom(amounts.map((list) => list.entries(rank))));
};

function paddedBy(operand: Value, lists: readonly List[]): Finding | Bounded {
  const paddings = paddingsFrom(lists.map(({ values }) => values.map(fixed)));
  return (
    firstFinding(padded(withShape(operand, limitsOf(operand.type)), paddings).sizes, ({ value = 0 }, axis) =>
      value < 0
        ? fault("shape-mismatch", `The padding of ${operand.op.name} leaves dimension ${axis} with a size of ${value}.`)
        : undefined,
    ) ?? withBounds(operand, (value) => padded(value, paddings))
  );
}

const pad: Reader<BoundedOutcome> = ([operand], _, op) => {
  const lists = PADDINGS.map((name) => listOf(op, name));
  if (!lists.every((list) => list !== undefined)) return undefined;
  // MHLO measures only the first list against the rank.
  const misfit = firstFinding(isStablehlo(op) ? lists : [lists[0]], (list) => needOnePerAxis(list, operand));
  const rank = lists[0].values.length;
  if (misfit || lists.some(({ values }) => values.length < rank)) return misfit;
  return needNoneBelow(namedList(op, PADDINGS[2], lists[2].values.slice(0, rank)), 0) ?? paddedBy(operand, lists);
};

const needDynamicPad: Check = ([operand, , ...paddings], results, op) => {
  const lists = paddings.map(constantList).map((list) => (list?.values.length === operand.rank ? list : undefined));
  const isKnown = operand.staticShape && results[0].staticShape && lists.every((list) => list !== undefined);
  return (
    needOnePerDimension(paddings[0], operand) ??
    (lists[2] && needNoneBelow(lists[2], 0)) ??
    (isKnown ? needResults(op, results, paddedBy(operand, lists)) : undefined)
  );
};

export const JOIN_RULES: Refinements = {
  concatenate: verified(concatenate, free),
  dynamic_pad: all(moves(dynamicPad), onceRanked(needDynamicPad)),
  pad: verified(pad, free),
};
