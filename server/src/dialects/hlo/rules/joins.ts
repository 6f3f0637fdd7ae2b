// Ops that make a tensor larger: concatenation and padding.
import type { Inferred } from "../../../core/inference";
import type { Finding } from "../../../core/op-view";
import { DYNAMIC } from "../../../core/types";
import { all, type Refinements } from "../../assemble";
import { fault, firstFinding } from "../../findings";
import { needSameShapes } from "../../kit/agreement";
import { free } from "../../kit/costs";
import { needOnePerDimension, needOperands } from "../../kit/needs";
import { computes, type Check, type Reader } from "../../kit/rules";
import { derived, fixed, merged, sumOf, UNKNOWN, type Sizes } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { sum } from "../../shapes";
import { boundsOf, limitsOf } from "../bounds";
import { integerOf } from "./support/attributes";
import { constantList, listOf, namedList, needAxis, needNoneBelow, needOnePerAxis, type List } from "./support/lists";
import { isStablehlo, needResults, onceRanked, verified, type BoundedOutcome } from "./support/results";
import { tightestLimits, withBounds, withShape, type Bounded } from "./support/tensors";

const PADDINGS = ["edge_padding_low", "edge_padding_high", "interior_padding"];

function joined(operands: readonly Value[], axis: number): Bounded {
  const total = sumOf(operands.map((operand) => operand.size(axis)));
  const sizes = merged(operands.map((operand) => operand.sizes))?.map((size, at) => (at === axis ? total : size));
  const elements = (): Sizes | undefined => {
    const parts = axis === 0 ? operands.map((operand) => operand.elements()) : undefined;
    return parts?.every((part) => part !== undefined) ? parts.flat() : undefined;
  };
  const inferred = { sizes, element: operands[0].element, elements };
  if (!operands.some(({ type }) => boundsOf(type))) return inferred;
  const lengths = operands.map(({ type }) => limitsOf(type)?.[axis] ?? DYNAMIC);
  const most = lengths.includes(DYNAMIC) ? DYNAMIC : sum(lengths);
  return { ...inferred, limits: tightestLimits(operands)?.map((limit, at) => (at === axis ? most : limit)) };
}

const concatenate: Reader<BoundedOutcome> = (operands, _, op) => {
  const axis = integerOf(op, "dimension");
  if (axis === undefined) return undefined;
  return (
    needOperands(op, 1) ??
    needAxis("dimension", axis, operands[0]) ??
    needSameShapes(operands, axis) ??
    joined(operands, axis)
  );
};

/** `paddings` has the low, the high and the interior amounts. */
function padded(operand: Value, paddings: readonly (Sizes | undefined)[]): Inferred {
  const sizes = (operand.sizes ?? paddings[0])?.map((_, axis) =>
    derived(
      [operand.size(axis), ...paddings.map((amounts) => amounts?.[axis] ?? UNKNOWN)],
      (size, low, high, interior) => low + size + Math.max(size - 1, 0) * interior + high,
    ),
  );
  return { sizes, element: operand.element };
}

function paddedBy(operand: Value, lists: readonly List[]): Finding | Bounded {
  const paddings = lists.map(({ values }) => values.map(fixed));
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
  dynamic_pad: all(
    computes(
      ([operand, , ...paddings]) =>
        padded(
          operand,
          paddings.map((amounts) => amounts.elements()),
        ),
      free,
    ),
    onceRanked(needDynamicPad),
  ),
  pad: verified(pad, free),
};
