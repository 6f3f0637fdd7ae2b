// Ops that cut one tensor into several.
import type { Finding } from "../../../core/op-view";
import { DYNAMIC } from "../../../core/types";
import { counted } from "../../../text/wording";
import type { Refinements } from "../../assemble";
import { fault } from "../../findings";
import { sum } from "../../shapes";
import {
  badConstant,
  briefList,
  described,
  integerOr,
  needAxesAttribute,
  needConstantAxes,
  needCount,
  needRank,
  needRankAtLeast,
  needShape,
} from "../../kit/needs";
import { contextRule, typeRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

/** Checks the axis, and then the size along it if that is known. */
function checkAlong(input: Value, axis: Value, checkSize: (size: number) => Finding | undefined): Finding | undefined {
  const axes = axis.integers()?.slice(0, 1);
  const finding = needRank(axis, 0) ?? needRankAtLeast(input, 1) ?? needConstantAxes(axis, axes, input);
  const size = axes?.length ? input.shape?.at(axes[0]) : undefined;
  return finding ?? (size === undefined || size === DYNAMIC ? undefined : checkSize(size));
}

const checkSplit: Check = ([axis, input], results, op) =>
  checkAlong(input, axis, (size) => {
    if (size % results.length === 0) return undefined;
    const parts = counted(results.length, "equal part");
    return fault("shape-mismatch", `${op.name} can't cut a dimension of ${size} into ${parts}; ${described(input)}.`);
  });

function checkSplitSizes(sizes: Value, whole: number): Finding | undefined {
  const parts = sizes.integers();
  if (!parts) return undefined;
  const given = parts.filter((part) => part !== -1);
  if (given.length < parts.length - 1) return badConstant(sizes, briefList(parts), "hold at most one -1");
  const hasRest = given.length < parts.length;
  if (hasRest ? sum(given) <= whole : sum(given) === whole) return undefined;
  const demand = `add up to ${hasRest ? "at most " : ""}${whole}, the size of the dimension that is split`;
  return badConstant(sizes, briefList(parts), demand);
}

const checkSplitV: Check = ([input, sizes, axis], results) =>
  sizes.shape &&
  (needShape(sizes, [results.length], () => `the op has ${counted(results.length, "result")}`) ??
    checkAlong(input, axis, (size) => checkSplitSizes(sizes, size)));

const checkUnpack: Check = ([input], _, op) => {
  const axis = integerOr(op, "axis", 0);
  const size = input.shape?.at(axis) ?? DYNAMIC;
  if (size === DYNAMIC) return needAxesAttribute("axis", axis, input);
  return needCount(op, "result", size, `it unpacks axis ${axis} and ${described(input)}`);
};

export const SPLITTING: Refinements = {
  Split: contextRule(checkSplit),
  SplitV: contextRule(checkSplitV),
  Unpack: typeRule(checkUnpack),
};
