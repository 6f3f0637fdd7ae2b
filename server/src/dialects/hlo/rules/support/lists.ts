// Lists of dimensions and of sizes, and what most ops ask of them. Unlike TensorFlow's, no axis counts from the end.
import type { Fields } from "../../../../core/fields";
import type { Finding, OpView } from "../../../../core/op";
import { counted } from "../../../../text/wording";
import { integersOf } from "../../../constants";
import { firstFinding } from "../../../findings";
import { needSameSize } from "../../../kit/agreement";
import { badAttribute, badConstant, briefList, described } from "../../../kit/needs";
import type { Value } from "../../../kit/value";
import { fitsWithin } from "../../bounds";
import { integersField } from "./attributes";

/** The integers of an attribute, of a field of one, or of a constant operand. */
export interface List {
  readonly name: string;
  readonly values: readonly number[];
  /** `demand` follows "must". */
  unfit(demand: string): Finding;
}

export function namedList(op: OpView, name: string, values: readonly number[]): List {
  return { name, values, unfit: (demand) => badAttribute(op, name, briefList(values), demand) };
}

/** Empty if the op has no such attribute, and absent if it can't be read exactly. Any rank is flattened. */
export function listOf(op: OpView, name: string): List | undefined {
  const attribute = op.attribute(name);
  const values = attribute ? integersOf(attribute) : [];
  return values?.every(Number.isSafeInteger) ? namedList(op, name, values) : undefined;
}

export function listField(op: OpView, fields: Fields, name: string): List {
  return namedList(op, name, integersField(fields, name));
}

/** Absent unless the operand's elements are known. */
export function constantList(operand: Value): List | undefined {
  const values = operand.integers();
  return values && { name: operand.label, values, unfit: (demand) => badConstant(operand, briefList(values), demand) };
}

export function needOnePerAxis(list: List, within: Value): Finding | undefined {
  const { rank = list.values.length } = within;
  return list.values.length === rank
    ? undefined
    : list.unfit(`have ${counted(rank, "value")}, because ${described(within)}`);
}

function axisRange(rank: number | undefined, reason: () => string): string {
  if (rank === undefined) return "not be negative";
  return `${rank === 0 ? "name no axis" : `be in the range 0 to ${rank - 1}`}, because ${reason()}`;
}

export function needAxis(name: string, axis: number, within: Value): Finding | undefined {
  if (axis >= 0 && axis < (within.rank ?? Infinity)) return undefined;
  return badAttribute(
    within.op,
    name,
    axis,
    axisRange(within.rank, () => described(within)),
  );
}

/** The lists name dimensions below `rank`, and between them name none twice. */
export function needAxesBelow(
  lists: readonly List[],
  rank: number | undefined,
  reason: () => string,
): Finding | undefined {
  const namedBy = new Map<number, List>();
  for (const list of lists) {
    for (const axis of list.values) {
      if (axis < 0 || axis >= (rank ?? Infinity)) return list.unfit(axisRange(rank, reason));
      const earlier = namedBy.get(axis);
      if (earlier)
        return list.unfit(`not name dimension ${axis}${earlier === list ? " twice" : `, as '${earlier.name}' does`}`);
      namedBy.set(axis, list);
    }
  }
  return undefined;
}

export function needAxes(lists: readonly List[], within: Value): Finding | undefined {
  return needAxesBelow(lists, within.rank, () => described(within));
}

export function needPermutation(list: List, within: Value): Finding | undefined {
  return needOnePerAxis(list, within) ?? needAxes([list], within);
}

export function needAscending(list: List): Finding | undefined {
  const isAscending = list.values.every((value, index) => index === 0 || value >= list.values[index - 1]);
  return isAscending ? undefined : list.unfit("be in ascending order");
}

export function needNoneBelow(list: List, least: 0 | 1): Finding | undefined {
  return list.values.some((value) => value < least) ? list.unfit(`hold nothing below ${least}`) : undefined;
}

/** A size, or an end, for each dimension of the operand. */
export function needWithin(list: List, operand: Value, limits = operand.shape): Finding | undefined {
  return (
    needOnePerAxis(list, operand) ??
    needNoneBelow(list, 0) ??
    firstFinding(limits, (limit, axis) =>
      fitsWithin(list.values[axis], limit)
        ? undefined
        : list.unfit(`be at most ${limit} in dimension ${axis}, because ${described(operand)}`),
    )
  );
}

export function needSameLength(list: List, model: List): Finding | undefined {
  const { length } = model.values;
  return list.values.length === length
    ? undefined
    : list.unfit(`have ${counted(length, "value")}, as '${model.name}' does`);
}

/** The lists pair dimensions of two tensors, which must have the same sizes. */
export function needPairedSizes(left: Value, leftAxes: List, right: Value, rightAxes: List): Finding | undefined {
  return (
    needSameLength(rightAxes, leftAxes) ??
    firstFinding(leftAxes.values, (axis, index) => needSameSize(left, axis, right, rightAxes.values[index]))
  );
}
