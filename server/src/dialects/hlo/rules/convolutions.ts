import type { Fields } from "../../../core/fields";
import type { Inferred } from "../../../core/inference";
import type { Finding, OpView } from "../../../core/op";
import { counted } from "../../../text/wording";
import { all, each, type Refinements } from "../../assemble";
import { convolutionCost, convolved, type Layout } from "../../families/convolution";
import type { Slide } from "../../families/windows";
import { firstFinding } from "../../findings";
import { badAttribute, described, needRank, needRankAtLeast, needSameRank, needShape, unfit } from "../../kit/needs";
import { computes, needOutcome, type Check, type Cost, type Infer } from "../../kit/rules";
import { UNKNOWN } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { needPrecisionCount } from "./dots";
import { needQuantizedConvolution } from "./quantization";
import { fieldsOf, integerOf, integersField, numberField } from "./support/attributes";
import { needUnquantizedElementsOf } from "./support/elements";
import { constantList, listOf, namedList, needAxesBelow, needSameLength, type List } from "./support/lists";
import { isStablehlo, onceRanked } from "./support/results";
import { needOnePerWindowAxis, needPairs, needWindow, slideOf, windowOf, type Window } from "./support/windows";

interface Convolution {
  readonly input: Layout;
  readonly filter: Layout;
  readonly output: Layout;
  readonly featureGroups: number;
  readonly batchGroups: number;
  /** Absent when the padding is unknown. */
  readonly window: Window | undefined;
}

const STEPS = ["window_strides", "lhs_dilation", "rhs_dilation"];
const MOST_TAPS_TRIED = 1e5;

function layoutOf(fields: Fields, tensor: string, batch: string, feature: string): Layout {
  return {
    batch: numberField(fields, `${tensor}_${batch}_dimension`),
    feature: numberField(fields, `${tensor}_${feature}_dimension`),
    spatial: integersField(fields, `${tensor}_spatial_dimensions`),
  };
}

/** dynamic_conv has its padding in a third operand, whose meaning MHLO never settled. */
function convolutionOf(op: OpView, padding: Value | undefined): Convolution | undefined {
  const fields = fieldsOf(op.attribute("dimension_numbers"));
  const [featureGroups, batchGroups] = [integerOf(op, "feature_group_count"), integerOf(op, "batch_group_count")];
  if (!fields || !featureGroups || !batchGroups) return undefined;
  const amounts = padding ? (isStablehlo(op) ? constantList(padding) : undefined) : listOf(op, "padding");
  return {
    input: layoutOf(fields, "input", "batch", "feature"),
    filter: layoutOf(fields, "kernel", "output_feature", "input_feature"),
    output: layoutOf(fields, "output", "batch", "feature"),
    featureGroups,
    batchGroups,
    window: windowOf(op, STEPS, amounts),
  };
}

function needLayouts({ input, filter, output }: Convolution, lhs: Value): Finding | undefined {
  const rank = lhs.rank ?? input.spatial.length + 2;
  const spatial = (name: string, layout: Layout): List =>
    namedList(lhs.op, `${name}_spatial_dimensions`, layout.spatial);
  return firstFinding(Object.entries({ input, kernel: filter, output }), ([name, layout]) => {
    const axes = namedList(lhs.op, `${name} layout`, [layout.batch, layout.feature, ...layout.spatial]);
    return (
      needSameLength(spatial(name, layout), spatial("input", input)) ??
      needAxesBelow([axes], rank, () => described(lhs))
    );
  });
}

function needMultiple(value: Value, axis: number, role: string, name: string, groups: number): Finding | undefined {
  if ((value.size(axis).value ?? 0) % groups === 0) return undefined;
  return unfit(value, `have a multiple of ${name}, ${groups}, in its ${role} dimension`);
}

function needGroups(
  { input, filter, featureGroups, batchGroups }: Convolution,
  lhs: Value,
  rhs: Value,
): Finding | undefined {
  if (featureGroups > 1 && batchGroups > 1)
    return badAttribute(
      lhs.op,
      "batch_group_count",
      batchGroups,
      `be 1, because feature_group_count is ${featureGroups}`,
    );
  const misfit =
    needMultiple(lhs, input.batch, "batch", "batch_group_count", batchGroups) ??
    needMultiple(lhs, input.feature, "feature", "feature_group_count", featureGroups) ??
    needMultiple(rhs, filter.batch, "output feature", "batch_group_count", batchGroups) ??
    needMultiple(rhs, filter.batch, "output feature", "feature_group_count", featureGroups);
  const [given, taken] = [lhs.size(input.feature).value, rhs.size(filter.feature).value];
  if (misfit || given === undefined || taken === undefined || given === taken * featureGroups) return misfit;
  const perGroup = featureGroups > 1 ? ` in each of ${featureGroups} groups` : "";
  return unfit(rhs, `take ${counted(given / featureGroups, "input feature")}${perGroup}, not ${taken}`, described(lhs));
}

function needKernel({ filter, window }: Convolution, rhs: Value): Finding | undefined {
  if (!window) return undefined;
  const empty = filter.spatial.find((axis) => rhs.size(axis).value === 0);
  if (empty !== undefined) return unfit(rhs, `not have the size 0 in dimension ${empty}, which is spatial`);
  const reversal = listOf(rhs.op, "window_reversal");
  return (
    (reversal && needOnePerWindowAxis(reversal, filter.spatial.length)) ?? needWindow(window, filter.spatial.length)
  );
}

function needOperandsFit(convolution: Convolution, lhs: Value, rhs: Value): Finding | undefined {
  return (
    needRankAtLeast(lhs, 2) ??
    needSameRank(rhs, lhs) ??
    needLayouts(convolution, lhs) ??
    needGroups(convolution, lhs, rhs)
  );
}

function outputOf(convolution: Convolution, lhs: Value, rhs: Value): Inferred {
  const { window, output } = convolution;
  const slides = output.spatial.map((_, index): Slide =>
    window ? slideOf(window, index) : { stride: 1, padding: "same" },
  );
  const { sizes } = convolved(lhs, rhs, { ...convolution, slides });
  return { sizes: window ? sizes : sizes?.map((size, axis) => (output.spatial.includes(axis) ? UNKNOWN : size)) };
}

const infer: Infer = ([lhs, rhs, padding], _, op) => {
  const convolution = convolutionOf(op, padding);
  return (
    convolution &&
    (needOperandsFit(convolution, lhs, rhs) ?? needKernel(convolution, rhs) ?? outputOf(convolution, lhs, rhs))
  );
};

/** How often a weight meets an element of the input, and not padding or a hole, along one dimension. */
function tapsOnInput(size: number, width: number, places: number, slide: Slide): number {
  const { stride, padding, dilation = 1, inputDilation = 1 } = slide;
  if (padding === "same" || Math.max(width, 1) * places > MOST_TAPS_TRIED) return (width * places) / inputDilation;
  let taps = 0;
  for (let place = 0; place < places; place++) {
    for (let weight = 0; weight < width; weight++) {
      const index = (place * stride + weight * dilation - padding[0]) / inputDilation;
      if (Number.isInteger(index) && index >= 0 && index < size) taps++;
    }
  }
  return taps;
}

/** A gradient dilates its input, so most of what its window covers is holes, which XLA doesn't count. */
const cost: Cost = ([lhs, rhs, padding], [result], op) => {
  const convolution = convolutionOf(op, padding);
  let total = convolution && convolutionCost(rhs, result, convolution.output.feature);
  if (!total || !convolution?.window) return total;
  const { input, filter, output, window } = convolution;
  for (const [index, axis] of input.spatial.entries()) {
    const [size, width, places] = [
      lhs.size(axis),
      rhs.size(filter.spatial[index]),
      result.size(output.spatial[index]),
    ].map(({ value }) => value);
    if (size === undefined || !width || !places) return undefined;
    total = (total / (width * places)) * tapsOnInput(size, width, places, slideOf(window, index));
  }
  return Number.isFinite(total) ? Math.round(total) : undefined;
};

/** MHLO lets a layout leave dimensions out, and the elements be of any types. */
function needStableOperands(
  { input, filter, output }: Convolution,
  [lhs, rhs]: Value[],
  result: Value,
): Finding | undefined {
  return (
    needRank(lhs, input.spatial.length + 2, "its layout names that many dimensions") ??
    needUnquantizedElementsOf(rhs, lhs) ??
    needQuantizedConvolution([lhs, rhs], result, filter.batch, output.feature)
  );
}

/** Of dynamic_conv, StableHLO doesn't check the result, and MHLO checks nothing. */
const needConvolution: Check = (operands, [result], op) => {
  const [lhs, rhs, padding] = operands;
  const convolution = convolutionOf(op, padding);
  if (!convolution || (padding && !isStablehlo(op))) return undefined;
  return (
    needPrecisionCount(op) ??
    needOperandsFit(convolution, lhs, rhs) ??
    (isStablehlo(op) ? needStableOperands(convolution, operands, result) : undefined) ??
    (padding ? needShape(padding, [convolution.input.spatial.length, 2]) : needPairs(op, "padding")) ??
    needKernel(convolution, rhs) ??
    (padding ? undefined : needOutcome(op, outputOf(convolution, lhs, rhs)))
  );
};

export const CONVOLUTION_RULES: Refinements = each(
  ["convolution", "dynamic_conv"],
  all(computes(infer, cost), onceRanked(needConvolution)),
);
