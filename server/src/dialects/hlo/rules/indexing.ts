// Gather and scatter. Each relates an operand, its indices, and a tensor of slices: gather's result, scatter's updates.
import type { Finding, OpView } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { counted } from "../../../text/wording";
import { all, type Refinements } from "../../assemble";
import { firstFinding } from "../../findings";
import { free, times } from "../../kit/costs";
import { badAttribute, described, needOnePerDimension, needOperands, needRank, unfit } from "../../kit/needs";
import { fixed, UNKNOWN, without, type Sizes } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { forEachElement } from "../../region-flows";
import { sizesAgree } from "../../shapes";
import { fitsWithin } from "../bounds";
import { fieldsOf, numberField } from "./support/attributes";
import {
  constantList,
  listField,
  listOf,
  needAscending,
  needAxes,
  needAxesBelow,
  needPairedSizes,
  needWithin,
  type List,
} from "./support/lists";
import { bodyOf, needReducer, regionCost, returnedElement, scalarFold } from "./support/regions";
import { verified, type BoundedOutcome } from "./support/results";
import { needShapesOfFirst, withBounds } from "./support/tensors";

interface Indexing {
  /** The dimensions of the slices that run within one slice. */
  readonly window: List;
  /** The dimensions of the operand that a slice is flat in. */
  readonly collapsed: List;
  readonly operandBatch: List;
  readonly indicesBatch: List;
  /** The dimension of the operand that each part of an index is for. */
  readonly indexed: List;
  /** The dimension of the indices that runs within one index. One past the last, if each index is a scalar. */
  readonly vectorAxis: number;
}

// The names of the lists, in that order.
const GATHER = [
  "offset_dims",
  "collapsed_slice_dims",
  "operand_batching_dims",
  "start_indices_batching_dims",
  "start_index_map",
];
const SCATTER = [
  "update_window_dims",
  "inserted_window_dims",
  "input_batching_dims",
  "scatter_indices_batching_dims",
  "scatter_dims_to_operand_dims",
];

function indexingOf(op: OpView, attribute: string, names: readonly string[]): Indexing | undefined {
  const fields = fieldsOf(op.attribute(attribute));
  if (!fields) return undefined;
  const [window, collapsed, operandBatch, indicesBatch, indexed] = names.map((name) => listField(op, fields, name));
  return {
    window,
    collapsed,
    operandBatch,
    indicesBatch,
    indexed,
    vectorAxis: numberField(fields, "index_vector_dim"),
  };
}

function slicesRank({ window, vectorAxis }: Indexing, { shape }: Value): number | undefined {
  return shape && window.values.length + without(shape, [vectorAxis]).length;
}

/** `whole` has a size for each dimension of the operand. The slices have those in their window, and the indices' elsewhere. */
function slicesSizes(indexing: Indexing, whole: Sizes | undefined, indices: Value): Sizes | undefined {
  const { window, collapsed, operandBatch, vectorAxis } = indexing;
  if (!indices.sizes) return undefined;
  const slice = without(whole ?? [], [...collapsed.values, ...operandBatch.values]);
  const batch = without(indices.sizes, [vectorAxis]);
  let windowsSeen = 0;
  return Array.from({ length: window.values.length + batch.length }, (_, axis) =>
    window.values[windowsSeen] === axis ? (slice[windowsSeen++] ?? UNKNOWN) : batch[axis - windowsSeen],
  );
}

function needIndexVector({ indexed, indicesBatch, vectorAxis }: Indexing, indices: Value): Finding | undefined {
  const { op, shape } = indices;
  if (!shape) return undefined;
  if (vectorAxis < 0 || vectorAxis > shape.length)
    return badAttribute(
      op,
      "index_vector_dim",
      vectorAxis,
      `be in the range 0 to ${shape.length}, because ${described(indices)}`,
    );
  const length = shape[vectorAxis] ?? 1;
  if (!sizesAgree(length, indexed.values.length))
    return indexed.unfit(`have ${counted(length, "value")}, as each index has along index_vector_dim`);
  return indicesBatch.values.includes(vectorAxis)
    ? indicesBatch.unfit(`not name dimension ${vectorAxis}, which is index_vector_dim`)
    : undefined;
}

function needIndexing(indexing: Indexing, operand: Value, indices: Value): Finding | undefined {
  const { window, collapsed, operandBatch, indicesBatch, indexed } = indexing;
  const [rank, count] = [
    slicesRank(indexing, indices),
    window.values.length + collapsed.values.length + operandBatch.values.length,
  ];
  return (
    needIndexVector(indexing, indices) ??
    firstFinding([window, collapsed, operandBatch], needAscending) ??
    needAxesBelow([window], rank, () => `the slices have rank ${rank}`) ??
    needAxes([collapsed, operandBatch], operand) ??
    needAxes([indexed, operandBatch], operand) ??
    needAxes([indicesBatch], indices) ??
    needPairedSizes(operand, operandBatch, indices, indicesBatch) ??
    needRank(operand, count, `${window.name}, ${collapsed.name} and ${operandBatch.name} have that many values in all`)
  );
}

function needSliceSizes({ collapsed, operandBatch }: Indexing, sizes: List, operand: Value): Finding | undefined {
  return (
    needWithin(sizes, operand) ??
    firstFinding([collapsed, operandBatch], ({ name, values }) => {
      const axis = values.find((flat) => sizes.values[flat] > 1);
      return axis === undefined
        ? undefined
        : sizes.unfit(`be at most 1 in dimension ${axis}, because ${name} names it`);
    })
  );
}

/** `written` has the sizes of a slice when all of them are known. */
function gathered([operand, indices]: Value[], sizes: Sizes | undefined, written: List | undefined): BoundedOutcome {
  const indexing = indexingOf(operand.op, "dimension_numbers", GATHER);
  if (!indexing) return undefined;
  return (
    needIndexing(indexing, operand, indices) ??
    (written && needSliceSizes(indexing, written, operand)) ??
    withBounds(indices, (value) => ({ sizes: slicesSizes(indexing, sizes, value), element: operand.element }))
  );
}

function needUpdate(indexing: Indexing, input: Value, indices: Value, update: Value): Finding | undefined {
  const misfit = needIndexing(indexing, input, indices);
  const sizes = misfit ? undefined : slicesSizes(indexing, input.sizes, indices);
  if (!sizes) return misfit;
  const windowAxes = new Set(indexing.window.values);
  return (
    needRank(update, sizes.length, "it has update_window_dims and the dimensions of the indices") ??
    firstFinding(update.shape, (size, axis) => {
      const [room, isWindow] = [sizes[axis].value ?? DYNAMIC, windowAxes.has(axis)];
      if (isWindow ? fitsWithin(size, room) : sizesAgree(size, room)) return undefined;
      return unfit(
        update,
        `have a size of ${isWindow ? "at most " : ""}${room} in dimension ${axis}`,
        described(isWindow ? input : indices),
      );
    })
  );
}

/** MLIR ignores an odd operand at the end. */
function scatterOperands(operands: readonly Value[]): { inputs: Value[]; indices: Value; updates: Value[] } {
  const count = Math.floor((operands.length - 1) / 2);
  return {
    inputs: operands.slice(0, count),
    indices: operands[count],
    updates: operands.slice(count + 1, 2 * count + 1),
  };
}

const scatter = verified(
  (operands, _, op) => {
    const { inputs, indices, updates } = scatterOperands(operands);
    const indexing = indexingOf(op, "scatter_dimension_numbers", SCATTER);
    return (
      needOperands(op, 3) ??
      needShapesOfFirst(inputs) ??
      needShapesOfFirst(updates) ??
      firstFinding(inputs, (input, index) => indexing && needUpdate(indexing, input, indices, updates[index])) ??
      inputs.map((input, index) => ({ ...withBounds(input), element: returnedElement(op, index) }))
    );
  },
  (operands, _, op) => times(scatterOperands(operands).updates[0]?.count, regionCost(op)),
  (operands, _, op) => {
    const { inputs, updates } = scatterOperands(operands);
    const folds = inputs.map((input, index) => scalarFold(input.element, updates[index].element));
    return needReducer(bodyOf(op, 0, "the update computation"), folds);
  },
);

export const INDEXING_RULES: Refinements = {
  dynamic_gather: verified((operands) => {
    const [operand, , sizes] = operands;
    return needOnePerDimension(sizes, operand) ?? gathered(operands, sizes.elements(), constantList(sizes));
  }, free),
  gather: verified((operands, _, op) => {
    const sizes = listOf(op, "slice_sizes");
    return gathered(operands, sizes?.values.map(fixed), sizes);
  }, free),
  scatter: all(scatter, forEachElement),
};
