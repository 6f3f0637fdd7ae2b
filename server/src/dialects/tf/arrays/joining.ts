// Ops that join tensors into one.
import type { Finding } from "../../../core/op";
import { counted } from "../../../text/wording";
import { all, type Refinement, type Refinements } from "../../assemble";
import { like } from "../../families/elementwise";
import { concatenated, inferPack } from "../../families/joining";
import { moves, objection } from "../../families/moving";
import { fault, firstFinding } from "../../findings";
import { needSameShapes } from "../../kit/agreement";
import {
  briefShape,
  described,
  needAtLeast,
  needCount,
  needPrefix,
  needRank,
  needRankAtLeast,
  needScalarOrVector,
  needShape,
  unfit,
} from "../../kit/needs";
import { contextRule, typeRule, type Check, type Infer } from "../../kit/rules";
import { dependingOn, fixed, merged, without } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { shapesAgree, sizesAgree, type Shape } from "../../shapes";
import { mergedShape } from "../../tf-type/compatibility";

/** The values have one shape, but for one dimension. TensorFlow doesn't look which the axis names. */
function needJoinable(values: readonly Value[]): Finding | undefined {
  const differing = new Set<number>();
  let common: Shape | undefined;
  return firstFinding(values, (value) => {
    const { shape } = value;
    if (!shape) return undefined;
    const known = common ?? shape;
    if (shape.length !== known.length) return needRank(value, known.length, "the operands before it do");
    for (const [axis, size] of shape.entries()) if (!sizesAgree(size, known[axis])) differing.add(axis);
    common = mergedShape(known, shape);
    if (differing.size <= 1) return undefined;
    const [first, second] = differing;
    return unfit(
      value,
      `match the shape ${briefShape(known)} of the operands before it in all but the joined dimension`,
      `dimensions ${first} and ${second} can't both differ`,
    );
  });
}

/** `axis` is the place of the operand that names the dimension. */
function concatenation(axis: 0 | -1): Refinement {
  return all(
    contextRule(
      (operands) => needScalarOrVector(operands.at(axis)!.refined()) ?? needJoinable(without(operands, [axis])),
    ),
    moves((operands) => concatenated(without(operands, [axis]), operands.at(axis)!)),
  );
}

const checkConcatOffset: Check = ([axis, ...shapes], offsets, op) => {
  if (shapes.length < 2) return fault("operand-count", `${op.name} needs at least 2 shapes, but has ${shapes.length}.`);
  return (
    needCount(op, "result", shapes.length, "it gives an offset for each shape") ??
    needRank(axis, 0) ??
    firstFinding(
      shapes,
      (shape, index) => needRank(shape, 1) ?? needShape(offsets[index], shape.shape, () => described(shape)),
    ) ??
    needSameShapes(shapes)
  );
};

/** What one index stands for in its data. Absent when a rank is unknown. */
function itemShape(indices: Value, data: Value): Shape | undefined {
  return indices.shape && data.shape?.slice(indices.shape.length);
}

function checkStitchedRows(
  indexLists: readonly number[][],
  item: Shape | undefined,
  output: Value,
): Finding | undefined {
  const rows = new Set(indexLists.flat());
  for (let row = 0; row < rows.size; row++) {
    if (rows.has(row)) continue;
    return fault("invalid-op", `The constant indices of ${output.op.name} must leave no gap, but none is ${row}.`);
  }
  return needShape(output, item && [rows.size, ...item], () => `the indices fill ${counted(rows.size, "row")}`);
}

const checkDynamicStitch: Check = (operands, [output], op) => {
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
    inPair ?? needRankAtLeast(output, 1) ?? (areConstant ? checkStitchedRows(indexLists, item, output) : undefined)
  );
};

/** The result has a row for each index up to the greatest. */
const inferStitch: Infer = (operands) => {
  const pairs = operands.length / 2;
  if (pairs === 0 || !Number.isInteger(pairs)) return undefined;
  const [indices, data] = [operands.slice(0, pairs), operands.slice(pairs)];
  const lists = indices.map((list) => list.integers());
  const greatest = lists.every((list) => list !== undefined)
    ? lists.flat().reduce((a, b) => Math.max(a, b), -1)
    : undefined;
  const rows = greatest === undefined ? dependingOn(indices.map((list) => list.entry())) : fixed(greatest + 1);
  const item = merged(data.map(({ sizes }, pair) => indices[pair].shape && sizes?.slice(indices[pair].rank)));
  return (
    firstFinding(data, (items, pair) => needPrefix(items, indices[pair])) ?? {
      sizes: item && [rows, ...item],
      element: data[0].element,
    }
  );
};

export const JOINING: Refinements = {
  Concat: concatenation(0),
  ConcatV2: concatenation(-1),
  ConcatOffset: all(
    typeRule(checkConcatOffset),
    moves(([, ...shapes]) => shapes.map((shape) => like(shape))),
  ),
  ParallelConcat: moves((values) => concatenated(values, { attribute: "shape", value: 0 })),
  Pack: all(
    typeRule((...values) => objection(inferPack(...values))),
    moves(inferPack),
  ),
  DynamicStitch: all(contextRule(checkDynamicStitch), moves(inferStitch)),
  ParallelDynamicStitch: moves(inferStitch),
};
