// The ops that stand for XLA's own.
import type { Inferred } from "../../core/inference";
import { elementCount } from "../../core/literals";
import type { Finding, OpView } from "../../core/op";
import { DYNAMIC } from "../../core/types";
import { segmentSizes } from "../../core/value-groups";
import { counted } from "../../text/wording";
import { all, each, type Refinements } from "../assemble";
import { integersOf } from "../constants";
import { inferLike, like } from "../families/elementwise";
import { moves } from "../families/moving";
import { reduced } from "../families/reduction";
import { pooling, type Pooling } from "../families/windows";
import { fault, firstFinding, shown } from "../findings";
import { elementOf, type Shape } from "../shapes";
import { calleeFault, calling, needArguments, type CalleeCheck } from "./callees";
import {
  badAttribute,
  badConstant,
  briefList,
  described,
  needAxesAttribute,
  needElementsOf,
  needOnePerDimension,
  needRank,
  needShape,
  unfit,
} from "../kit/needs";
import { free, times } from "../kit/costs";
import { computes, contextRule, costs, typeRule, type Check, type Reader } from "../kit/rules";
import { fixed, ONE, shapeFrom } from "../kit/sizes";
import type { Value } from "../kit/value";
import { generalConvolution, generalSlides } from "./math/general-products";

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

function needLike(result: Value, source: Value, shape: Shape | undefined): Finding | undefined {
  return needElementsOf(result, source) ?? needShape(result, shape, () => described(source));
}

/** The operand of the lower rank is given the higher, with its dimensions at `axes` and 1 elsewhere. */
function raised([lhs, rhs, dimensions]: Value[]): Finding | Inferred[] | undefined {
  const axes = dimensions.integers();
  if (!axes || !lhs.shape || !rhs.shape) return undefined;
  const [lower, higher] = lhs.shape.length < rhs.shape.length ? [lhs, rhs] : [rhs, lhs];
  const rank = higher.rank!;
  if (axes.length === 0 && [0, rank].includes(lower.rank!)) return [like(lhs), like(rhs)];
  const places = new Map(axes.map((axis, index) => [axis, lower.size(index)]));
  if (axes.length !== lower.rank || places.size < axes.length || axes.some((axis) => axis < 0 || axis > rank)) {
    const demand = `place each dimension of ${shown(lower.type)} at an axis of its own in ${shown(higher.type)}`;
    return badConstant(dimensions, briefList(axes), demand);
  }
  const sizes = higher.shape!.map((_, axis) => places.get(axis) ?? ONE);
  return [lhs, rhs].map((source) => (source === lower ? { sizes, element: source.element } : like(source)));
}

const checkBroadcastHelper: Check = (operands, results) => {
  const outcome = raised(operands);
  if (outcome && "message" in outcome) return outcome;
  return firstFinding(results, (result, index) =>
    needLike(result, operands[index], outcome && shapeFrom(outcome[index].sizes!)),
  );
};

const checkDynamicDimension: Check = ([input, dimension], [output]) => {
  const axis = dimension.integers()?.[0];
  if (input.rank !== undefined && axis !== undefined && (axis < 0 || axis >= input.rank))
    return badConstant(dimension, axis, `be a dimension of ${shown(input.type)}, counted from 0`);
  const shape = input.shape?.map((size, index) => (index === (axis ?? index) ? DYNAMIC : size));
  return needLike(output, input, shape);
};

const windowsInOperands: Reader<Pooling | undefined> = (operands) => {
  const [sizes, ...steps] = operands.slice(2).map((operand) => operand.integers());
  const slides = sizes && generalSlides(sizes.length, steps, steps.at(-1));
  return slides?.map((slide, axis) => ({ ...slide, size: fixed(sizes![axis]) }));
};

/** The operands are the inputs, and as many initial values. */
const reduce = computes(
  ([first, ...others], results, op) => {
    const axes = integersOf(op.attribute("dimensions_to_reduce"));
    if (!first || !axes || axes.some((axis) => axis < 0)) return undefined;
    const inputs = [first, ...others].slice(0, results.length);
    return needAxesAttribute("dimensions_to_reduce", axes, first) ?? inputs.map((input) => reduced(input, axes, false));
  },
  ([first], { length }) => times(length, first?.count),
);

/** Each result is an operand, sorted. XLA counts log n comparisons for each of n elements. */
const sort = computes(
  (operands, { length }) => operands.slice(0, length).map((operand) => like(operand)),
  ([keys]) => keys?.count && keys.count * Math.ceil(Math.log2(keys.count)),
);

export const XLA: Refinements = {
  XlaConvV2: all(contextRule(checkConvolution), generalConvolution),
  XlaReduceWindow: all(calling(["computation"], checkReduceWindow), pooling(windowsInOperands)),
  XlaSelectAndScatter: all(
    calling(["select", "scatter"], checkSelectAndScatter),
    computes(inferLike, ([, window, , , source]) =>
      times(source.count, ...(window.integers()?.map((size) => Math.max(size, 0)) ?? [undefined])),
    ),
  ),
  XlaReduce: reduce,
  XlaVariadicReduce: all(typeRule(checkVariadicReduce), reduce),
  XlaVariadicReduceV2: all(typeRule(checkVariadicReduceV2), calling(["reducer"]), reduce),
  ...each(["XlaSort", "XlaKeyValueSort"], sort),
  XlaVariadicSort: all(contextRule(checkVariadicSort), calling(["comparator"]), sort),
  XlaBroadcastHelper: all(contextRule(checkBroadcastHelper), moves(raised)),
  XlaSetDynamicDimensionSize: all(contextRule(checkDynamicDimension), costs(free)),
};
