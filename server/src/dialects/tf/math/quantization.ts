// Fake quantization, and the ops on uniformly quantized tensors.
import { numberValue } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { alike, broadcasted, elementwise, inferConversion, inferLike } from "../../families/elementwise";
import { firstFinding } from "../../findings";
import { perOperandElement } from "../../kit/costs";
import { badAttribute, described, integerOr, needRank, needRankAtLeast, needShape, unfit } from "../../kit/needs";
import { amended, retyped, SCALAR } from "../../kit/outcomes";
import { computes, contextRule, refinedRule, typeRule, type Check, type Infer } from "../../kit/rules";
import { either, merged, type Sizes } from "../../kit/sizes";
import type { Value } from "../../kit/value";

const PER_TENSOR = -1;
const DEFAULT_BOUND = 6;
const F32_DIGITS = 7;

function checkBits(op: OpView): Finding | undefined {
  const bits = integerOr(op, "num_bits", 8);
  return bits >= 2 && bits <= 16 ? undefined : badAttribute(op, "num_bits", bits, "be in the range 2 to 16");
}

const checkFixedRange: Check = (_operands, _results, op) => {
  const [min = -DEFAULT_BOUND, max = DEFAULT_BOUND] = ["min", "max"].map((name) => numberValue(op.attribute(name)));
  const [low, high] = [min, max].map((bound) => Number(bound.toPrecision(F32_DIGITS)));
  return min >= max ? badAttribute(op, "min", low, `be less than 'max', which is ${high}`) : checkBits(op);
};

function needOnePerChannel(bound: Value, input: Value): Finding | undefined {
  if (!bound.shape || !input.shape) return undefined;
  const channels = input.shape.at(-1)!;
  if (bound.shape[0] === Math.max(channels, 0)) return undefined;
  // TensorFlow takes no unknown size as a match here.
  return channels === DYNAMIC
    ? unfit(input, "have a static last dimension", described(bound))
    : unfit(bound, `have the shape [${channels}]`, described(input));
}

const checkChannelRanges: Check = ([input, ...bounds], _, op) =>
  needRankAtLeast(input.refined(), 1) ??
  firstFinding(
    bounds.map((bound) => bound.refined()),
    (bound) => needRank(bound, 1) ?? needOnePerChannel(bound, input),
  ) ??
  checkBits(op);

function checkParameters(scales: Value, zeroPoints: Value, axisName: string): Finding | undefined {
  const axis = integerOr(scales.op, axisName, PER_TENSOR);
  const rank = axis === PER_TENSOR ? 0 : 1;
  const reason = `${axisName} is ${axis}`;
  return (
    needRank(scales, rank, reason) ??
    needRank(zeroPoints, rank, reason) ??
    needShape(zeroPoints, scales.shape, () => described(scales))
  );
}

/** The op's last operands are scales and zero points, a pair for each prefix of an attribute that gives an axis. */
export function uniform(...prefixes: string[]): Refinement {
  return typeRule((operands) => {
    const pairs = operands.slice(-2 * prefixes.length);
    return firstFinding(prefixes, (prefix, index) =>
      checkParameters(pairs[2 * index], pairs[2 * index + 1], `${prefix}quantization_axis`),
    );
  });
}

/** The result is followed by the least and the greatest float that it can stand for. */
export function withRange(infer: Infer): Infer {
  return (...reading) => amended(infer(...reading), (result) => [result, SCALAR, SCALAR]);
}

/** The operands are a gradient, the input and its range. The range's gradients have its shape. */
function rangeGradient(rangeOf: (input: Value, min: Value, max: Value) => Sizes | undefined): Refinement {
  return elementwise(([gradient, input, min, max]) => {
    const range = { sizes: rangeOf(input, min, max), element: input.element };
    return amended(alike([gradient, input]), (whole) => [whole, range, range]);
  });
}

const inferQuantize: Infer = ([input, min, max], _, op) => {
  const axis = integerOr(op, "axis", PER_TENSOR);
  const range =
    axis === PER_TENSOR
      ? SCALAR
      : { sizes: [[min, max].map((bound) => bound.size(0)).reduce(either, input.size(axis))] };
  return [{ sizes: input.sizes }, range, range];
};

const inferPair: Infer = ([left, right]) => broadcasted([left, right]);

const [keeps, converts] = [elementwise(inferLike), elementwise(inferConversion)];

export const QUANTIZATION: Refinements = {
  FakeQuantWithMinMaxArgs: typeRule(checkFixedRange),
  FakeQuantWithMinMaxVars: all(
    refinedRule(([, min, max], _, op) => needRank(min, 0) ?? needRank(max, 0) ?? checkBits(op)),
    keeps,
  ),
  FakeQuantWithMinMaxVarsPerChannel: all(contextRule(checkChannelRanges), keeps),
  FakeQuantWithMinMaxVarsGradient: rangeGradient(() => []),
  FakeQuantWithMinMaxVarsPerChannelGradient: rangeGradient((input, min, max) => [
    [min.size(0), max.size(0)].reduce(either, input.size(-1)),
  ]),
  QuantizeAndDequantizeV4Grad: rangeGradient((_, min, max) => merged([min.sizes, max.sizes])),
  ...each(["QuantizeAndDequantizeV2", "QuantizeAndDequantizeV3", "QuantizeAndDequantizeV4"], keeps),
  QuantizeV2: elementwise(inferQuantize),
  Dequantize: converts,
  ...each(
    ["Requantize", "QuantizeDownAndShrinkRange", "QuantizedRelu", "QuantizedRelu6", "QuantizedReluX"],
    elementwise(withRange(inferConversion)),
  ),
  ...each(["QuantizedAdd", "QuantizedMul"], elementwise(withRange(retyped(inferPair)))),
  RequantizationRange: computes(() => [SCALAR, SCALAR], perOperandElement(2)),
  ...each(["UniformQuantize", "UniformDequantize"], all(uniform(""), converts)),
  UniformQuantizedClipByValue: all(uniform(""), keeps),
  UniformRequantize: all(uniform("input_", "output_"), converts),
  UniformQuantizedAdd: all(uniform("lhs_", "rhs_", "output_"), elementwise(inferPair)),
};
