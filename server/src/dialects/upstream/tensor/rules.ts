import { bitWidth } from "../../../core/literals";
import type { Finding } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { counted } from "../../../text/wording";
import { all, each, type Refinements } from "../../assemble";
import { inferConversion, like, unchanged } from "../../families/elementwise";
import { concatenated } from "../../families/joining";
import { inferRank, shaped } from "../../families/making";
import { axisAttribute, moves } from "../../families/moving";
import { fault, firstFinding, shown } from "../../findings";
import { free } from "../../kit/costs";
import {
  badAttribute,
  badType,
  described,
  integerOr,
  needElementsOf,
  needOperands,
  needSameCount,
  needSameRank,
  needShape,
  unfit,
} from "../../kit/needs";
import { contextRule, costs, enforced, typeRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";
import { needArguments, needYield, type RegionContract } from "../../region-checks";
import { INDEX } from "../common-syntax";
import { inferDim, inferEntry } from "../integers";

const BODY: RegionContract = { index: 0, role: "body", terminator: "tensor.yield" };

/** The region takes a position in the result, and yields the element there. */
export function needElementRegion({ op, shape, element }: Value): Finding | undefined {
  const position = shape!.map(() => INDEX);
  return (
    needArguments(op, BODY, position, "a position in the result has") ??
    needYield(op, BODY, [element], "an element of the result is")
  );
}

function needDynamicSizes(sizes: readonly Value[], { op, type, shape }: Value): Finding | undefined {
  const dynamic = shape?.filter((size) => size === DYNAMIC).length ?? sizes.length;
  if (sizes.length === dynamic) return undefined;
  return fault(
    "operand-count",
    `${shown(type)} has ${counted(dynamic, "dynamic dimension")}, but ${op.name} gives sizes for ${sizes.length}.`,
  );
}

function needPosition([{ op, type, rank }, ...indices]: readonly Value[]): Finding | undefined {
  if (rank === undefined || indices.length === rank) return undefined;
  return fault(
    "operand-count",
    `${shown(type)} has ${counted(rank, "dimension")}, but ${op.name} gives indices for ${indices.length}.`,
  );
}

function needShapeOf(result: Value, source: Value): Finding | undefined {
  return needShape(result, source.shape, () => described(source));
}

const needBitcast: Check = ([source], [result]) => {
  const [from, to] = [bitWidth(source.element), bitWidth(result.element)];
  if (from === undefined || to === undefined || from === to) return needShapeOf(result, source);
  return badType(result, `have elements of ${from} bits`, described(source));
};

const needReshape: Check = ([source, sizes], [result]) =>
  needSameCount(result, source) ??
  (result.rank === undefined || sizes.shape?.[0] === result.rank
    ? needElementsOf(result, source)
    : unfit(sizes, `have ${counted(result.rank, "element")}`, described(result)));

const needConcat: Check = (inputs, [result], op) => {
  const axis = integerOr(op, "dim", 0);
  return (
    needOperands(op, 1) ??
    firstFinding(inputs, (input) => needSameRank(input, result) ?? needElementsOf(input, result)) ??
    (axis < 0 ? badAttribute(op, "dim", axis, "not be negative") : undefined)
  );
};

export const TENSOR_RULES: Refinements = {
  ...each(["yield", "pack", "unpack"], costs(free)),
  empty: all(
    costs(free),
    typeRule((sizes, [result]) => needDynamicSizes(sizes, result)),
  ),
  splat: all(
    costs(free),
    typeRule(([, ...sizes], [result]) => needDynamicSizes(sizes, result)),
  ),
  generate: contextRule((sizes, [result]) => needDynamicSizes(sizes, result) ?? needElementRegion(result)),
  from_elements: moves((scalars) => ({
    sizes: undefined,
    element: scalars[0]?.type,
    elements: () => scalars.map((scalar) => scalar.entry()),
  })),
  dim: moves(inferDim),
  rank: moves(inferRank),
  extract: all(moves(inferEntry), typeRule(needPosition)),
  insert: all(
    moves(([, target]) => like(target)),
    typeRule((operands) => needPosition(operands.slice(1))),
  ),
  cast: all(
    moves(([source]) => unchanged(source)),
    typeRule(([source], [result]) => needElementsOf(result, source) ?? needShapeOf(result, source)),
  ),
  bitcast: all(moves(inferConversion), typeRule(needBitcast)),
  reshape: all(
    moves(([source, sizes]) => shaped(sizes, source.element)),
    typeRule(needReshape),
  ),
  concat: all(
    moves((inputs, _, op) => concatenated(inputs, axisAttribute(op, "dim"))),
    typeRule(needConcat),
    enforced,
  ),
};
