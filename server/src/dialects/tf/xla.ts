// The ops that stand for XLA's own.
import { elementCount } from "../../core/literals";
import { segmentSizes } from "../../core/op-definition";
import type { Finding, OpView } from "../../core/op-view";
import { DYNAMIC } from "../../core/types";
import { counted } from "../../text/wording";
import { all, type Refinements } from "../assemble";
import { integersOf } from "../constants";
import { fault, firstFinding, shown } from "../findings";
import { elementOf, type Shape } from "../shapes";
import { calleeFault, calling, needArguments, type CalleeCheck } from "./callees";
import {
  badAttribute,
  badConstant,
  briefList,
  described,
  needElementsOf,
  needOnePerDimension,
  needRank,
  needShape,
  unfit,
} from "../kit/needs";
import { contextRule, typeRule, type Check } from "../kit/rules";
import type { Value } from "../kit/value";

const PADDING_SHAPE = [DYNAMIC, 2];

/** TensorFlow looks at most operands of these ops only when they are constants. */
function ifConstant(value: Value, check: (constant: Value) => Finding | undefined): Finding | undefined {
  const constant = value.asConstant();
  return constant && check(constant);
}

function needPadding(padding: Value): Finding | undefined {
  return ifConstant(padding, (constant) => needShape(constant, PADDING_SHAPE));
}

const checkConvolution: Check = (operands) => {
  const constants = operands.slice(2).map((operand) => operand.asConstant());
  if (!constants.every((constant) => constant !== undefined)) return undefined;
  const [strides, padding, lhsDilation, rhsDilation, groups] = constants;
  return (
    firstFinding([strides, lhsDilation, rhsDilation], (vector) => needRank(vector, 1)) ??
    needPadding(padding) ??
    needRank(groups, 0)
  );
};

const checkReduceWindow: CalleeCheck = ([reducer], [input, , ...window], op) =>
  firstFinding(window.slice(0, -1), (vector) =>
    ifConstant(vector, (constant) => needOnePerDimension(constant, input)),
  ) ??
  needPadding(window.at(-1)!) ??
  needArguments(reducer, 2, op);

const checkSelectAndScatter: CalleeCheck = ([select, scatter], [input, dimensions, strides, padding], op) => {
  const needEnough = (constant: Value): Finding | undefined =>
    input.rank === undefined || elementCount(constant.shape ?? []) === input.rank
      ? undefined
      : unfit(constant, `have ${counted(input.rank, "element")}`, described(input));
  const finding =
    firstFinding([dimensions, strides], (vector) => ifConstant(vector, needEnough)) ??
    needPadding(padding) ??
    needArguments(select, 2, op) ??
    needArguments(scatter, 2, op);
  if (finding || !select) return finding;
  const { results } = select.type;
  const element = results.length === 1 ? elementOf(results[0]) : undefined;
  if (element?.kind === "integer" && element.width === 1) return undefined;
  const found = results.length === 1 ? shown(results[0]) : counted(results.length, "value");
  return calleeFault(
    select,
    `The select function of ${op.name} must return one i1, but ${select.name} returns ${found}.`,
  );
};

function noInputs(op: OpView): Finding {
  return fault("operand-count", `${op.name} needs at least one input, with its initial value.`);
}

function needOneStaticShape([first, ...rest]: readonly Value[]): Finding | undefined {
  return firstFinding(
    rest,
    (input) => input.staticShape && needShape(input, first.staticShape, () => described(first)),
  );
}

const checkVariadicReduce: Check = (operands, _, op) => {
  if (operands.length < 2) return noInputs(op);
  const [first, ...rest] = operands.slice(0, Math.floor(operands.length / 2));
  return firstFinding(rest, (input) => needElementsOf(input, first));
};

const checkVariadicReduceV2: Check = (operands, _, op) => {
  const count = segmentSizes(op.attributes, "operand")?.[0];
  if (count === undefined) return undefined;
  if (count === 0) return noInputs(op);
  const [inputs, initial] = [operands.slice(0, count), operands.slice(count)];
  if (initial.length !== count) {
    const found = `${counted(count, "input")} and ${counted(initial.length, "initial value")}`;
    return fault("operand-count", `${op.name} needs an initial value for each input, but has ${found}.`);
  }
  const axes = integersOf(op.attribute("dimensions_to_reduce")) ?? [];
  const rank = inputs[0].staticShape?.length ?? Infinity;
  if (axes.length > rank) {
    const demand = `list at most ${counted(rank, "dimension")}, because ${described(inputs[0])}`;
    return badAttribute(op, "dimensions_to_reduce", briefList(axes), demand);
  }
  return needOneStaticShape(inputs) ?? firstFinding(initial, (value) => needRank(value, 0));
};

const checkVariadicSort: Check = (operands) =>
  needOneStaticShape(operands.slice(0, -1)) ?? ifConstant(operands.at(-1)!, (axis) => needRank(axis, 0));

function needInferred(result: Value, source: Value, shape: Shape | undefined): Finding | undefined {
  return needElementsOf(result, source) ?? needShape(result, shape, () => described(source));
}

/** The operand of the lower rank is given the higher, with its dimensions at `axes` and 1 elsewhere. */
const checkBroadcastHelper: Check = ([lhs, rhs, dimensions], results) => {
  const needBoth = (shapeFor: (source: Value) => Shape | undefined): Finding | undefined =>
    firstFinding([lhs, rhs], (source, index) => needInferred(results[index], source, shapeFor(source)));
  const axes = dimensions.integers();
  if (!axes || !lhs.shape || !rhs.shape) return needBoth(() => undefined);
  const [lower, higher] = lhs.shape.length < rhs.shape.length ? [lhs, rhs] : [rhs, lhs];
  const [placed, rank] = [lower.shape!, higher.rank!];
  if (axes.length === 0 && [0, rank].includes(placed.length)) return needBoth((source) => source.shape);
  const places = new Map(axes.map((axis, index) => [axis, placed[index]]));
  if (axes.length !== placed.length || places.size < axes.length || axes.some((axis) => axis < 0 || axis > rank)) {
    const demand = `place each dimension of ${shown(lower.type)} at an axis of its own in ${shown(higher.type)}`;
    return badConstant(dimensions, briefList(axes), demand);
  }
  const raised = higher.shape!.map((_, axis) => places.get(axis) ?? 1);
  return needBoth((source) => (source === lower ? raised : source.shape));
};

const checkDynamicDimension: Check = ([input, dimension], [output]) => {
  const axis = dimension.integers()?.[0];
  if (input.rank !== undefined && axis !== undefined && (axis < 0 || axis >= input.rank))
    return badConstant(dimension, axis, `be a dimension of ${shown(input.type)}, counted from 0`);
  const shape = input.shape?.map((size, index) => (index === (axis ?? index) ? DYNAMIC : size));
  return needInferred(output, input, shape);
};

export const XLA: Refinements = {
  XlaConvV2: contextRule(checkConvolution),
  XlaReduceWindow: calling(["computation"], checkReduceWindow),
  XlaSelectAndScatter: calling(["select", "scatter"], checkSelectAndScatter),
  XlaVariadicReduce: typeRule(checkVariadicReduce),
  XlaVariadicReduceV2: all(typeRule(checkVariadicReduceV2), calling(["reducer"])),
  XlaVariadicSort: all(contextRule(checkVariadicSort), calling(["comparator"])),
  XlaBroadcastHelper: contextRule(checkBroadcastHelper),
  XlaSetDynamicDimensionSize: contextRule(checkDynamicDimension),
};
