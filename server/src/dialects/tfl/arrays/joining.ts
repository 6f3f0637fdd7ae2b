// Ops that join tensors along an axis, and that take them apart.
import type { Finding, OpView } from "../../../core/op";
import { all, type Refinements } from "../../assemble";
import { concatenated, inferPack, inferSplit, inferSplitV, inferUnpack } from "../../families/joining";
import { axisAttribute, moves, needAxis } from "../../families/moving";
import { firstFinding } from "../../findings";
import { needSameShapes } from "../../kit/agreement";
import { integerOr, needAxesAttribute, needCount, unfit } from "../../kit/needs";
import { contextRule, needInferred, typeRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

/** An attribute repeats how many operands or results the op has. */
function needStatedCount(op: OpView, noun: "operand" | "result", attribute: string): Finding | undefined {
  const stated = integerOr(op, attribute, 0);
  const finding = needCount(op, noun, stated, `its ${attribute} is ${stated}`);
  return finding && { ...finding, attribute };
}

const checkConcatenation: Check = (_, [output], op) =>
  output.shape && (needAxis(axisAttribute(op), output) ?? needInferred(op));

/** The verifier compares each operand with the first alone. */
const checkPack: Check = (values, _, op) =>
  needStatedCount(op, "operand", "values_count") ??
  firstFinding(values, (value) => needSameShapes([values[0], value])) ??
  (values[0] && needAxesAttribute("axis", integerOr(op, "axis", 0), values[0], 1));

const checkUnpack: Check = ([input], _, op) =>
  needStatedCount(op, "result", "num") ?? (input.count === 0 ? unfit(input, "have elements") : needInferred(op));

/** The verifier infers only where the size that is split, the axis and the sizes of the parts are all known. */
function checkSplit(input: Value, axis: Value, sizes?: Value): Finding | undefined {
  const axes = axis.integers();
  const miscount = needStatedCount(input.op, "result", "num_splits");
  if (miscount || axes?.length !== 1) return miscount;
  const isKnown = input.size(axes[0]).value !== undefined && (!sizes || sizes.integers());
  return isKnown ? needInferred(input.op) : needAxis(axis, input);
}

export const JOINING: Refinements = {
  concatenation: all(
    typeRule(checkConcatenation),
    moves((values, _, op) => concatenated(values, axisAttribute(op))),
  ),
  pack: all(typeRule(checkPack), moves(inferPack)),
  unpack: all(typeRule(checkUnpack), moves(inferUnpack)),
  split: all(
    contextRule(([axis, input]) => checkSplit(input, axis)),
    moves(inferSplit),
  ),
  split_v: all(
    contextRule(([input, sizes, axis]) => checkSplit(input, axis, sizes)),
    moves(inferSplitV),
  ),
};
