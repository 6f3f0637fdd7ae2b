// Ops that take, place or surround a part of a tensor.
import type { Finding, OpView } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { DYNAMIC_INDEX } from "../../../format/operand-lists";
import { all, each, type Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import { fault, firstFinding } from "../../findings";
import { free } from "../../kit/costs";
import { badAttribute, briefList, briefShape, described, needElementsOf, unfit } from "../../kit/needs";
import { contextRule, costs } from "../../kit/rules";
import { needIndexList, segmentedRule, type SegmentedCheck } from "../../kit/segments";
import { without } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import type { Shape } from "../../shapes";
import { needElementRegion } from "./rules";

const SLICE_LISTS = ["static_offsets", "static_sizes", "static_strides"];
const PAD_LISTS = ["static_low", "static_high"];

/** Absent where an operand gives the value. */
function staticValues(op: OpView, name: string): (number | undefined)[] {
  return integersOf(op.attribute(name))!.map((value) => (value === Number(DYNAMIC_INDEX) ? undefined : value));
}

/** The lists describe the op's last groups of operands. */
function needLists(operands: Value[][], names: readonly string[], whole: Value): Finding | undefined {
  const groups = operands.slice(-names.length);
  return firstFinding(names, (name, index) => needIndexList(whole.op, name, whole.rank!, groups[index].length));
}

/** Whether leaving out some sizes of 1 can turn `full` into `reduced`. */
function reducesTo(full: Shape, reduced: Shape): boolean {
  let next = 0;
  return full.every((size) => (size === reduced[next] ? ++next : size === 1)) && next === reduced.length;
}

function needNotNegative(op: OpView, name: string): Finding | undefined {
  const negative = staticValues(op, name).find((value = 0) => value < 0);
  return negative === undefined ? undefined : badAttribute(op, name, `a list with ${negative}`, "hold nothing below 0");
}

function needSlice(operands: Value[][], whole: Value, part: Value): Finding | undefined {
  const { op } = whole;
  const inLists =
    needLists(operands, SLICE_LISTS, whole) ??
    firstFinding(SLICE_LISTS.slice(0, 2), (name) => needNotNegative(op, name));
  if (inLists) return inLists;
  const sizes = staticValues(op, "static_sizes").map((size) => size ?? DYNAMIC);
  return reducesTo(sizes, part.shape!)
    ? needElementsOf(part, whole)
    : unfit(part, `have the shape ${briefShape(sizes)}, less any sizes of 1`);
}

const needPad: SegmentedCheck = (operands, [result], op) => {
  const [[source]] = operands;
  const inLists = needLists(operands, PAD_LISTS, source);
  if (inLists) return inLists;
  const [low, high] = PAD_LISTS.map((name) => staticValues(op, name));
  const padded = source.shape!.map((size, at) =>
    size === DYNAMIC || low[at] === undefined || high[at] === undefined ? DYNAMIC : size + low[at] + high[at],
  );
  // The result may know a size that the padding leaves open, but may not forget one.
  const fits =
    padded.length === result.rank && padded.every((size, at) => size === DYNAMIC || size === result.shape![at]);
  return fits ? needElementRegion(result) : unfit(result, `have the shape ${briefShape(padded)}`, described(source));
};

/** `parts` holds a slice of `whole` for each position that `indices` lists. */
function needPicking(name: string, whole: Value, indices: Value, parts: Value): Finding | undefined {
  const picked = integersOf(whole.op.attribute(name))!;
  const [shape, positions] = [whole.shape!, indices.shape!];
  const isOrdered = picked.every((dimension, at) => dimension > (picked[at - 1] ?? -1) && dimension < shape.length);
  if (picked.length === 0 || !isOrdered)
    return badAttribute(
      whole.op,
      name,
      briefList(picked),
      `list one or more dimensions of its ${whole.label}, in rising order`,
    );
  if (positions.at(-1) !== picked.length)
    return unfit(indices, `end in a dimension of size ${picked.length}, as long as '${name}'`);
  const isPicked = new Set(picked);
  const kept = [...positions.slice(0, -1), ...shape.map((size, at) => (isPicked.has(at) ? 1 : size))];
  const dropped = [...positions.slice(0, -1), ...without(shape, picked)];
  if ([kept, dropped].some((expected) => expected.join() === parts.shape!.join())) return needElementsOf(parts, whole);
  return unfit(parts, `have the shape ${briefShape(kept)} or ${briefShape(dropped)}`);
}

export const SLICE_RULES: Refinements = {
  extract_slice: all(
    costs(free),
    segmentedRule((operands, [part]) => needSlice(operands, operands[0][0], part)),
  ),
  ...each(
    ["insert_slice", "parallel_insert_slice"],
    all(
      costs(free),
      segmentedRule((operands) => needSlice(operands, operands[1][0], operands[0][0])),
    ),
  ),
  pad: all(costs(free), segmentedRule(needPad)),
  gather: all(
    costs(free),
    contextRule(([source, indices], [parts]) => needPicking("gather_dims", source, indices, parts)),
  ),
  scatter: all(
    costs(free),
    contextRule(([parts, target, indices], _, op) =>
      op.attribute("unique")
        ? needPicking("scatter_dims", target, indices, parts)
        : fault("invalid-attribute", "tensor.scatter needs 'unique', which says that no index repeats."),
    ),
  ),
};
