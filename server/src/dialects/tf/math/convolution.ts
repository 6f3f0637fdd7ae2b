// Convolutions and their gradients.
import { stringValue } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import {
  convolutionCost,
  featuresFirst,
  inferConvolution,
  needConvolved,
  needWholeGroups,
  spaceFirst,
  type Convolution,
} from "../../families/convolution";
import { like } from "../../families/elementwise";
import { fault, firstFinding } from "../../findings";
import { needRanks, needSameSize } from "../../kit/agreement";
import { badAttribute, briefList, integerOr, needElementsOf, needRank } from "../../kit/needs";
import { retyped } from "../../kit/outcomes";
import { computes, costs, refinedRule, typeRule, type Cost, type Infer } from "../../kit/rules";
import { either, productOf } from "../../kit/sizes";
import { channelAxis, layoutOf, paddingOf, PADDINGS, slidesOf } from "./data-format";
import { withRange } from "./quantization";

function needList(op: OpView, name: string, length: number, least: number): Finding | undefined {
  const list = integersOf(op.attribute(name));
  if (!list || (list.length === length && list.every((entry) => entry >= least))) return undefined;
  return badAttribute(op, name, briefList(list), `hold ${length} integers, each ${least} or more`);
}

function checkSteps(op: OpView, rank: number): Finding | undefined {
  return needList(op, "strides", rank, 1) ?? needList(op, "dilations", rank, 1);
}

function checkExplicitPadding(op: OpView, rank: number): Finding | undefined {
  if (paddingOf(op) !== "EXPLICIT") return undefined;
  if (op.attribute(PADDINGS)) return needList(op, PADDINGS, 2 * rank, 0);
  const message = `${op.name} has EXPLICIT padding, so it needs the attribute '${PADDINGS}', with ${2 * rank} integers.`;
  return fault("invalid-attribute", message);
}

function convolutionOf(op: OpView, rank: number): Convolution | undefined {
  const [layout, slides] = [layoutOf(op, rank), slidesOf(op, rank)];
  const filterFormat = stringValue(op.attribute("filter_format")) ?? "HWIO";
  const filter = filterFormat === "HWIO" ? spaceFirst(rank) : filterFormat === "OIHW" && featuresFirst(rank);
  if (!slides || !filter) return undefined;
  return { input: layout, output: layout, filter, slides: layout.spatial.map((axis) => slides[axis]) };
}

function verified(rank: number): Refinement {
  return typeRule(([input, filter], [output], op) => {
    const malformed = needRanks([input, filter], rank, rank) ?? checkExplicitPadding(op, rank) ?? checkSteps(op, rank);
    const convolution = malformed ? undefined : convolutionOf(op, rank);
    if (!convolution) return malformed;
    return (
      needWholeGroups(input, filter, convolution) ??
      needElementsOf(output, input) ??
      needConvolved(input, filter, output, convolution)
    );
  });
}

function forward(rank: number): Infer {
  return inferConvolution((_, __, op) => convolutionOf(op, rank));
}

/** Its strides tell its rank. */
const inferAnyRank: Infer = (operands, results, op) => {
  const rank = integersOf(op.attribute("strides"))?.length ?? 0;
  return rank >= 3 && rank <= 5 && integerOr(op, "batch_dims", 1) === 1
    ? forward(rank)(operands, results, op)
    : undefined;
};

/** Each channel of the input gives as many as the filter has in its last dimension. */
const inferMultiplied = inferConvolution(([input, filter], _, op) => {
  const convolution = convolutionOf(op, 4);
  const channels = either(input.size(channelAxis(op, 4)), filter.size(2));
  return convolution && { ...convolution, features: productOf([channels, filter.size(3)]) };
});

const inferDepthwise: Infer = ([input, filter], results, op) =>
  needRanks([input, filter], 4, 4) ??
  needSameSize(input, channelAxis(op, 4), filter, 2) ??
  inferMultiplied([input, filter], results, op);

const forwardCost: Cost = ([, filter], [output], op) => convolutionCost(filter, output, channelAxis(op, 0));
const inputGradientCost: Cost = ([, filter, gradient], _, op) => convolutionCost(filter, gradient, channelAxis(op, 0));
const filterGradientCost: Cost = ([, , gradient], [filter], op) =>
  convolutionCost(filter, gradient, channelAxis(op, 0));

/** The gradient of the input or of the filter, whose sizes the operand in that place lists. */
function listedIn(operand: number, rank: number): Infer {
  return (operands) => {
    const [sizes, { element }] = [operands[operand], operands[2]];
    return needRank(sizes, 1) ?? ((sizes.count ?? rank) === rank ? { sizes: sizes.entries(rank), element } : undefined);
  };
}

/** The gradient of the operand in that place. */
function givenIn(operand: number, rank: number): Infer {
  return (operands) => needRank(operands[operand], rank) ?? like(operands[operand].atRank(rank));
}

/** The input's sizes may be its height and width alone. */
const inferInputGradient: Infer = ([listed, filter, gradient], _, op) => {
  const { feature, spatial } = layoutOf(op, 4);
  const sizes = [...listed.entries(4)];
  if (listed.count === 2) {
    listed.entries(2).forEach((size, index) => (sizes[spatial[index]] = size));
    [sizes[0], sizes[feature]] = [gradient.size(0), filter.size(2)];
  }
  sizes[0] = either(sizes[0], gradient.size(0));
  return needRank(listed, 1) ?? ([2, 4].includes(listed.count ?? 4) ? { sizes, element: filter.element } : undefined);
};

export const CONVOLUTION: Refinements = {
  Conv: computes(inferAnyRank, (operands, results, op) =>
    integerOr(op, "batch_dims", 1) === 1 ? forwardCost(operands, results, op) : undefined,
  ),
  Conv2D: all(verified(4), computes(forward(4), forwardCost)),
  Conv3D: all(verified(5), computes(forward(5), forwardCost)),
  _FusedConv2D: computes(forward(4), forwardCost),
  _FusedConv3D: computes(forward(5), forwardCost),
  ...each(["DepthwiseConv2dNative", "_FusedDepthwiseConv2dNative"], computes(inferDepthwise, forwardCost)),
  QuantizedConv2D: computes(withRange(retyped(forward(4))), forwardCost),
  FusedPadConv2D: costs(([, , filter], [output]) => convolutionCost(filter, output, -1)),
  FusedResizeAndPadConv2D: costs(([, , , filter], [output]) => convolutionCost(filter, output, -1)),
  Conv2DBackpropInput: all(
    refinedRule(
      ([, filter, gradient], [output], op) =>
        firstFinding([filter, gradient, output], (value) => needRank(value, 4)) ?? checkSteps(op, 4),
    ),
    computes(inferInputGradient, inputGradientCost),
  ),
  Conv2DBackpropInputV2: computes(givenIn(0, 4), inputGradientCost),
  Conv3DBackpropInput: computes(givenIn(0, 5), inputGradientCost),
  Conv3DBackpropInputV2: computes(listedIn(0, 5), inputGradientCost),
  DepthwiseConv2dNativeBackpropInput: computes(listedIn(0, 4), inputGradientCost),
  ...each(
    ["Conv2DBackpropFilter", "DepthwiseConv2dNativeBackpropFilter"],
    computes(listedIn(1, 4), filterGradientCost),
  ),
  Conv2DBackpropFilterV2: computes(givenIn(1, 4), filterGradientCost),
  Conv3DBackpropFilter: computes(givenIn(1, 5), filterGradientCost),
  Conv3DBackpropFilterV2: computes(listedIn(1, 5), filterGradientCost),
};
