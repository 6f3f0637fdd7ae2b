// Ops that join tensors into one.
import type { Finding } from "../../../core/op-view";
import { counted } from "../../../text/wording";
import type { Refinements } from "../../assemble";
import { fault, firstFinding } from "../../findings";
import { shapesAgree, sizesAgree, type Shape } from "../../shapes";
import { mergedShape } from "../../tf-type/compatibility";
import {
  briefShape,
  described,
  integerOr,
  needAtLeast,
  needAxesAttribute,
  needCount,
  needPrefix,
  needRank,
  needRankAtLeast,
  needScalarOrVector,
  needShape,
  unfit,
} from "../../kit/needs";
import { contextRule, typeRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

/** The values have one shape, but for up to `freeAxes` dimensions. */
function needAlike(values: readonly Value[], freeAxes: 0 | 1): Finding | undefined {
  const differing = new Set<number>();
  let common: Shape | undefined;
  return firstFinding(values, (value) => {
    const { shape } = value;
    if (!shape) return undefined;
    const known = common ?? shape;
    const reason = "the operands before it do";
    if (shape.length !== known.length) return needRank(value, known.length, reason);
    for (const [axis, size] of shape.entries()) if (!sizesAgree(size, known[axis])) differing.add(axis);
    common = mergedShape(known, shape);
    if (differing.size <= freeAxes) return undefined;
    if (freeAxes === 0) return needShape(value, known, () => reason);
    const [first, second] = differing;
    return unfit(
      value,
      `match the shape ${briefShape(known)} of the operands before it in all but the joined dimension`,
      `dimensions ${first} and ${second} can't both differ`,
    );
  });
}

function checkConcat(values: readonly Value[], axis: Value): Finding | undefined {
  return needScalarOrVector(axis.refined()) ?? needAlike(values, 1);
}

const checkPack: Check = (values, _, op) => {
  const ranked = values.find((value) => value.shape);
  return needAlike(values, 0) ?? (ranked && needAxesAttribute("axis", integerOr(op, "axis", 0), ranked, 1));
};

const checkConcatOffset: Check = ([axis, ...shapes], offsets, op) => {
  if (shapes.length < 2) return fault("operand-count", `${op.name} needs at least 2 shapes, but has ${shapes.length}.`);
  return (
    needCount(op, "result", shapes.length, "it gives an offset for each shape") ??
    needRank(axis, 0) ??
    firstFinding(
      shapes,
      (shape, index) => needRank(shape, 1) ?? needShape(offsets[index], shape.shape, () => described(shape)),
    ) ??
    needAlike(shapes, 0)
  );
};

/** What one index stands for in its data. Absent when a rank is unknown. */
function itemShape(indices: Value, data: Value): Shape | undefined {
  return indices.shape && data.shape?.slice(indices.shape.length);
}

function checkStitchedRows(
  indexLists: readonly number[][],
  item: Shape | undefined,
  merged: Value,
): Finding | undefined {
  const rows = new Set(indexLists.flat());
  for (let row = 0; row < rows.size; row++) {
    if (rows.has(row)) continue;
    return fault("invalid-op", `The constant indices of ${merged.op.name} must leave no gap, but none is ${row}.`);
  }
  return needShape(merged, item && [rows.size, ...item], () => `the indices fill ${counted(rows.size, "row")}`);
}

const checkDynamicStitch: Check = (operands, [merged], op) => {
  const pairs = Math.floor(operands.length / 2);
  if (pairs === 0) {
    const found = counted(operands.length, "operand");
    return fault("operand-count", `${op.name} needs one or more indices and as many data, but has ${found}.`);
  }
  const indexLists = operands.slice(0, pairs).map((indices) => indices.integers());
  let item: Shape | undefined;
  const inPair = firstFinding(indexLists, (list, pair) => {
    const [indices, data] = [operands[pair], operands[pairs + pair]];
    const finding = needAtLeast(indices, list, 0) ?? needPrefix(data, indices);
    if (finding) return finding;
    if (!shapesAgree(item, itemShape(indices, data)))
      return unfit(data, `have items of the shape ${briefShape(item!)}`, "the data before it do");
    item = mergedShape(item, itemShape(indices, data));
    return undefined;
  });
  const areConstant = indexLists.every((list) => list !== undefined);
  return (
    inPair ?? needRankAtLeast(merged, 1) ?? (areConstant ? checkStitchedRows(indexLists, item, merged) : undefined)
  );
};

export const JOINING: Refinements = {
  Concat: contextRule(([axis, ...values]) => checkConcat(values, axis)),
  ConcatV2: contextRule((operands) => checkConcat(operands.slice(0, -1), operands.at(-1)!)),
  ConcatOffset: typeRule(checkConcatOffset),
  Pack: typeRule(checkPack),
  DynamicStitch: contextRule(checkDynamicStitch),
};
