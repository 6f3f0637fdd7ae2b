// Ops that apply a region to elements: reductions, pooling, map and sort.
import type { Inferred } from "../../../core/inference";
import type { Finding, OpView } from "../../../core/op";
import type { Type } from "../../../core/types";
import { all, type Refinements } from "../../assemble";
import { reduced } from "../../families/reduction";
import { places } from "../../families/windows";
import { shown } from "../../findings";
import { times } from "../../kit/costs";
import { badType, described, needAxesAttribute, needOperands, needShape } from "../../kit/needs";
import { fixed, productOf, shapeFrom, without } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { forEachElement } from "../../region-flows";
import { integerOf } from "./support/attributes";
import { differBeyondPrecision } from "./support/elements";
import {
  listOf,
  needAscending,
  needAxes,
  needNoneBelow,
  needOnePerAxis,
  needPermutation,
  type List,
} from "./support/lists";
import {
  badSignature,
  bodyOf,
  needPredicate,
  needReducer,
  needScalarFunction,
  regionCost,
  returnedElement,
  type Fold,
} from "./support/regions";
import { verified } from "./support/results";
import { isRanked, needShapesOfFirst, withBounds } from "./support/tensors";
import { needPairs, needWindow, slideOf, windowOf, type Window } from "./support/windows";

const DILATED_STEPS = ["window_strides", "base_dilations", "window_dilations"];

/** The inputs come first, then an initial value for each. MLIR ignores an odd operand at the end. */
function inputsAmong(operands: readonly Value[]): Value[] {
  return operands.slice(0, Math.floor(operands.length / 2));
}

function needInputs(op: OpView, operands: readonly Value[]): Finding | undefined {
  return needOperands(op, 2) ?? needShapesOfFirst(inputsAmong(operands));
}

function foldsOf(operands: readonly Value[]): Fold[] {
  return inputsAmong(operands).map(({ element }, index, { length }) => ({
    element,
    initial: operands[length + index],
  }));
}

/** Folding n elements into one takes n - 1 runs of the region. */
function runsToFold(count: number | undefined): number | undefined {
  return count && Math.max(count - 1, 0);
}

const reduce = verified(
  (operands, _, op) => {
    const axes = listOf(op, "dimensions");
    const misfit = needInputs(op, operands) ?? (axes && needAxes([axes], operands[0]));
    if (misfit || !axes) return misfit;
    const kept = withBounds(operands[0], (input) => reduced(input, axes.values, false));
    return inputsAmong(operands).map((_, index) => ({ ...kept, element: returnedElement(op, index) }));
  },
  ([input], [result], op) => {
    const [before, after] = [input?.count, result?.count];
    return before === undefined || after === undefined ? undefined : times(Math.max(before - after, 0), regionCost(op));
  },
  (operands, _, op) => {
    const axes = listOf(op, "dimensions");
    return axes && needReducer(bodyOf(op, 0), foldsOf(operands), without(operands[0].shape!, axes.values));
  },
);

interface Pooling extends Window {
  readonly sizes: List;
}

function poolingOf(op: OpView, stepNames: readonly string[]): Pooling | undefined {
  const [sizes, window] = [listOf(op, "window_dimensions"), windowOf(op, stepNames, listOf(op, "padding"))];
  return sizes && window && { ...window, sizes };
}

function needPooling(pooling: Pooling, input: Value): Finding | undefined {
  const { sizes } = pooling;
  return (
    needPairs(input.op, "padding") ??
    needOnePerAxis(sizes, input) ??
    needNoneBelow(sizes, 1) ??
    needWindow(pooling, sizes.values.length)
  );
}

function pooled(input: Value, pooling: Pooling, element?: Type): Inferred {
  return {
    sizes: pooling.sizes.values.map((width, axis) => places(input.size(axis), fixed(width), slideOf(pooling, axis))),
    element,
  };
}

function runsPerWindow(op: OpView): number | undefined {
  const sizes = listOf(op, "window_dimensions");
  return sizes && runsToFold(productOf(sizes.values.map(fixed)).value);
}

const reduceWindow = verified(
  (operands, _, op) => {
    const pooling = poolingOf(op, DILATED_STEPS);
    const misfit = needInputs(op, operands) ?? (pooling && needPooling(pooling, operands[0]));
    if (misfit || !pooling) return misfit;
    return inputsAmong(operands).map((input, index) =>
      withBounds(input, (value) => pooled(value, pooling, returnedElement(op, index))),
    );
  },
  (_, [result], op) => times(result?.count, runsPerWindow(op), regionCost(op)),
  (operands, _, op) => {
    const sizes = listOf(op, "window_dimensions");
    return sizes && needReducer(bodyOf(op, 0), foldsOf(operands), sizes.values);
  },
);

function needSource(source: Value, operand: Value, pooling: Pooling): Finding | undefined {
  if (differBeyondPrecision(operand.element, source.element))
    return badType(source, `have ${shown(operand.element)} elements`, described(operand));
  return needShape(source, shapeFrom(pooled(operand, pooling).sizes!), () => "it has a value for each window");
}

const selectAndScatter = verified(
  ([operand, source], _, op) => {
    const pooling = poolingOf(op, ["window_strides"]);
    const misfit = pooling && (needPooling(pooling, operand) ?? needSource(source, operand, pooling));
    return misfit ?? { ...withBounds(operand), element: returnedElement(op, 0, 1) };
  },
  ([, source], _, op) => {
    const [selecting, scattering] = [times(runsPerWindow(op), regionCost(op, 0)), regionCost(op, 1)];
    return selecting === undefined || scattering === undefined
      ? undefined
      : times(source.count, selecting + scattering);
  },
  ([{ element }, source, initial], _, op) => {
    const select = bodyOf(op, 0, "the select region");
    return (
      (select && (needScalarFunction(select, [element, element], differBeyondPrecision) ?? needPredicate(select))) ??
      needReducer(bodyOf(op, 1, "the scatter region"), [{ element: source.element, initial }])
    );
  },
);

const map = verified(
  (operands, _, op) => {
    const [axes, input] = [listOf(op, "dimensions"), operands.at(-1)];
    if (!input) return undefined;
    return (
      (axes && (needPermutation(axes, input) ?? needAscending(axes))) ?? {
        sizes: input.sizes,
        element: returnedElement(op),
      }
    );
  },
  (_, [result], op) => times(result.count, regionCost(op)),
  (operands, _, op) => {
    const body = operands.length > 0 ? bodyOf(op, 0, "the computation") : undefined;
    if (!body) return undefined;
    const misfit = needScalarFunction(
      body,
      operands.map(({ element }) => element),
    );
    const [returned] = body.returns;
    if (misfit || (isRanked(returned) && returned.shape.length === 0)) return misfit;
    return badSignature(`${body.name} must return a tensor of rank 0, but returns ${shown(returned)}`);
  },
);

const sort = verified(
  (operands, _, op) =>
    needOperands(op, 1) ??
    needAxesAttribute("dimension", integerOf(op, "dimension") ?? -1, operands[0]) ??
    operands.map((operand) => withBounds(operand)),
  ([input], _, op) => input?.count && times(input.count, Math.ceil(Math.log2(input.count)), regionCost(op)),
  (operands, _, op) => {
    const comparator = bodyOf(op, 0, "the comparator");
    const elements = operands.flatMap(({ element }) => [element, element]);
    return comparator && (needScalarFunction(comparator, elements) ?? needPredicate(comparator));
  },
);

export const REDUCTION_RULES: Refinements = {
  map: all(map, forEachElement),
  reduce: all(reduce, forEachElement),
  reduce_window: all(reduceWindow, forEachElement),
  select_and_scatter: all(selectAndScatter, forEachElement),
  sort: all(sort, forEachElement),
};
