// Convolutions and pooling. Their inputs have the channels last.
import { stringValue } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import {
  convolutionCost,
  featuresLast,
  inferConvolution,
  needConvolved,
  spaceFirst,
  type Convolution,
  type Layout,
} from "../../families/convolution";
import { pooling, type Slide } from "../../families/windows";
import { firstFinding } from "../../findings";
import { needRanks } from "../../kit/agreement";
import { badAttribute, described, integerOr, needRank, needShape } from "../../kit/needs";
import { computes, contextRule, typeRule, type Check, type Infer } from "../../kit/rules";
import { fixed } from "../../kit/sizes";
import { needBias } from "./layers";

const [PLANE, SPACE] = [
  ["h", "w"],
  ["d", "h", "w"],
];
const DEPTHWISE_FILTER: Layout = { batch: 3, feature: 0, spatial: [1, 2] };

function stepNames(direction: string): string[] {
  return [`stride_${direction}`, `dilation_${direction}_factor`];
}

/** Absent if a step is below 1. */
function slidesOf(op: OpView, directions: readonly string[]): Slide[] | undefined {
  const padding = stringValue(op.attribute("padding")) === "SAME" ? "same" : ([0, 0] as const);
  const steps = directions.map((direction) => stepNames(direction).map((name) => integerOr(op, name, 1)));
  return steps.flat().every((step) => step >= 1)
    ? steps.map(([stride, dilation]) => ({ stride, dilation, padding }))
    : undefined;
}

function convolutionOf(op: OpView, filter: Layout): Convolution | undefined {
  const layout = featuresLast(filter.spatial.length + 2);
  const slides = slidesOf(op, filter.spatial.length === 2 ? PLANE : SPACE);
  return slides && { input: layout, output: layout, filter, slides };
}

function needSteps(op: OpView, direction: string): Finding | undefined {
  return firstFinding(stepNames(direction), (name) =>
    integerOr(op, name, 1) < 1 ? badAttribute(op, name, integerOr(op, name, 1), "be at least 1") : undefined,
  );
}

const checkConv2D: Check = ([input, filter], [output], op) => {
  const misranked = needRanks([input, filter], 4, 4);
  if (misranked || !input.shape || !filter.shape) return misranked;
  const convolution = convolutionOf(op, featuresLast(4));
  if (convolution) return needConvolved(input, filter, output, convolution);
  const isKnown = (axis: number): boolean => [input, filter].every((value) => value.size(axis).value !== undefined);
  return firstFinding(PLANE, (direction, index) => (isKnown(index + 1) ? needSteps(op, direction) : undefined));
};

function convolution(layout: Layout): Refinement {
  const infer = inferConvolution((_, __, op) => convolutionOf(op, layout));
  return computes(
    (operands, results, op) => needBias(operands[2], operands[1], layout.batch) ?? infer(operands, results, op),
    ([, filter], [output]) => convolutionCost(filter, output, -1),
  );
}

const checkTransposed: Check = ([sizes], [output]) => {
  const rank = sizes.staticShape?.[0];
  return (
    (rank === undefined ? undefined : needRank(output, rank, described(sizes))) ?? needShape(output, sizes.integers())
  );
};

/** It is the gradient of a convolution's input, and costs the same. */
function transposed(rank: number): Refinement {
  const infer: Infer = ([sizes, , { element }]) =>
    (sizes.count ?? rank) === rank ? { sizes: sizes.entries(rank), element } : undefined;
  return computes(infer, ([, filter, input]) => convolutionCost(filter, input, -1));
}

const pool = pooling((_, __, op) => {
  const sizes = ["filter_height", "filter_width"].map((name) => integerOr(op, name, 0));
  const windows = slidesOf(op, PLANE)?.map((slide, axis) => ({ ...slide, size: fixed(sizes[axis]) }));
  return windows && sizes.every((size) => size >= 1) ? [undefined, ...windows, undefined] : undefined;
});

export const WINDOWS: Refinements = {
  conv_2d: all(typeRule(checkConv2D), convolution(featuresLast(4))),
  depthwise_conv_2d: convolution(DEPTHWISE_FILTER),
  conv_3d: convolution(spaceFirst(5)),
  transpose_conv: all(contextRule(checkTransposed), transposed(4)),
  conv_3d_transpose: transposed(5),
  ...each(["average_pool_2d", "max_pool_2d"], pool),
};
