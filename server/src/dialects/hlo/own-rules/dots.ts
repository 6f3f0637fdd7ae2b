// Variants of dot_general: on groups of unequal size, and on operands that are stored without their zeros.
import type { Fields } from "../../../core/fields";
import type { Origin } from "../../../core/inference";
import type { Finding, OpView } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { counted } from "../../../text/wording";
import { firstFinding } from "../../findings";
import { needSameSize } from "../../kit/agreement";
import { times } from "../../kit/costs";
import { badAttribute, briefShape, needRankAtLeast, unfit } from "../../kit/needs";
import { amended } from "../../kit/outcomes";
import type { Check, Cost, Reader } from "../../kit/rules";
import { productOf, without } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { shapesAgree, type Shape } from "../../shapes";
import {
  contractionAsVerified,
  dotGeneralCost,
  dotNumbersIn,
  dotNumbersOf,
  needPrecisionCount,
  type DotNumbers,
} from "../rules/dots";
import { fieldsOf, numberField } from "../rules/support/attributes";
import { listField, needAxes, needAxis, type List } from "../rules/support/lists";
import { verified, type BoundedOutcome } from "../rules/support/results";
import { withShape } from "../rules/support/tensors";

interface RaggedNumbers extends DotNumbers {
  readonly ragged: List;
  readonly groups: List;
}

function raggedNumbersOf(op: OpView): RaggedNumbers | undefined {
  const fields = fieldsOf(op.attribute("ragged_dot_dimension_numbers"));
  if (!fields?.lhs_contracting_dimensions) return undefined;
  const [ragged, groups] = ["lhs_ragged_dimensions", "rhs_group_dimensions"].map((name) => listField(op, fields, name));
  return { ...dotNumbersIn(op, fields), ragged, groups };
}

function roleOf({ ragged, batch, contracted }: RaggedNumbers): "contracting" | "batching" | "free" {
  const [axis] = ragged.values;
  return contracted[0].values.includes(axis) ? "contracting" : batch[0].values.includes(axis) ? "batching" : "free";
}

/** The sizes of lhs over which the groups may differ: of the batch, and of the ragged dimension's kind before it. */
function sizesOutside(shape: Shape, { ragged, batch, contracted }: RaggedNumbers): Shape {
  const [[axis], paired] = [ragged.values, [...batch[0].values, ...contracted[0].values]];
  if (paired.includes(axis)) return paired.slice(0, paired.indexOf(axis)).map((outer) => shape[outer]);
  return [...batch[0].values.map((outer) => shape[outer]), ...without(shape.slice(0, axis), paired)];
}

function needGroupSizes(groupSizes: Value, lhs: Value, numbers: RaggedNumbers): Finding | undefined {
  if (!lhs.shape || (groupSizes.rank ?? 0) <= 1) return needRankAtLeast(groupSizes, 1);
  const [outer, count] = [sizesOutside(lhs.shape, numbers), groupSizes.shape!.at(-1)!];
  if (shapesAgree(groupSizes.shape, [...outer, count])) return undefined;
  return unfit(
    groupSizes,
    `have the shape ${briefShape([count])}${outer.length > 0 ? ` or ${briefShape([...outer, count])}` : ""}`,
  );
}

function needRagged([lhs, rhs, groupSizes]: Value[], numbers: RaggedNumbers): Finding | undefined {
  const { ragged, groups, batch, contracted } = numbers;
  if (ragged.values.length !== 1) return ragged.unfit("name 1 dimension");
  const role = roleOf(numbers);
  const expected = role === "free" ? 1 : 0;
  return (
    needAxes([batch[1], contracted[1], groups], rhs) ??
    needAxes([ragged], lhs) ??
    needGroupSizes(groupSizes, lhs, numbers) ??
    (groups.values.length === expected
      ? firstFinding(groups.values, (axis) => needSameSize(rhs, axis, groupSizes, -1))
      : groups.unfit(`name ${counted(expected, "dimension")}, because the ragged dimension is a ${role} one`))
  );
}

const ragged: Reader<BoundedOutcome> = (operands, _, op) => {
  const [[lhs, rhs, groupSizes], numbers] = [operands, raggedNumbersOf(op)];
  if (!numbers) return undefined;
  const isGroup = ({ operand, index }: Origin): boolean =>
    operand === rhs.index && numbers.groups.values.includes(index);
  const groups = roleOf(numbers) === "contracting" ? [groupSizes.size(-1)] : [];
  return amended(
    contractionAsVerified(lhs, rhs, numbers),
    ({ sizes }) =>
      needRagged(operands, numbers) ?? {
        sizes: sizes && [...groups, ...sizes.filter(({ from }) => !from.some(isGroup))],
      },
  );
};

/** Each element of lhs meets the columns of one group. */
const raggedCost: Cost = ([lhs, { sizes }], _, op) => {
  const numbers = raggedNumbersOf(op);
  if (!numbers || !sizes) return undefined;
  const taken = [numbers.batch[1], numbers.contracted[1], numbers.groups].flatMap(({ values }) => values);
  return times(2, lhs.count, productOf(without(sizes, taken)).value);
};

function sparsityOf({ op, index }: Value): [name: string, fields: Fields | undefined] {
  const name = index === 0 ? "lhs_sparsity" : "rhs_sparsity";
  return [name, fieldsOf(op.attribute(name))];
}

function needSparsity(operand: Value): Finding | undefined {
  const [name, sparsity] = sparsityOf(operand);
  if (!sparsity) return undefined;
  const pattern = `${numberField(sparsity, "n")}:${numberField(sparsity, "m")}`;
  return (
    needAxis(`${name}.dimension`, numberField(sparsity, "dimension"), operand) ??
    (pattern === "2:4" ? undefined : badAttribute(operand.op, name, pattern, "be 2:4"))
  );
}

function withZeros(operand: Value): Value {
  const [, sparsity] = sparsityOf(operand);
  const axis = sparsity && numberField(sparsity, "dimension");
  return withShape(
    operand,
    operand.shape?.map((size, at) => (at === axis && size !== DYNAMIC ? 2 * size : size)),
  );
}

const sparse: Reader<BoundedOutcome> = ([lhs, rhs], _, op) => {
  const numbers = dotNumbersOf(op);
  return (
    needSparsity(lhs) ??
    needSparsity(rhs) ??
    (numbers && contractionAsVerified(withZeros(lhs), withZeros(rhs), numbers))
  );
};

const needPrecisions: Check = (_, __, op) => needPrecisionCount(op);

export const raggedDot = verified(ragged, raggedCost, needPrecisions);
export const sparseDot = verified(sparse, dotGeneralCost, needPrecisions);
