// A network's layers other than convolutions and pooling: bias, normalization, softmax and losses.
import type { Inferred, Size } from "../../../core/inference";
import { DYNAMIC, I1 } from "../../../core/types";
import { stringValue } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op";
import { all, each, type Refinements } from "../../assemble";
import { elementwise } from "../../families/elementwise";
import { localResponse, softmax, SOFTMAX_STEPS } from "../../families/normalization";
import { firstFinding } from "../../findings";
import { needRanks, needSameSize } from "../../kit/agreement";
import { perOperandElement, times } from "../../kit/costs";
import { described, isSet, needRank, needRankAtLeast, needShape } from "../../kit/needs";
import { retyped } from "../../kit/outcomes";
import { computes, contextRule, refinedRule, type Check, type Infer, type Outcome } from "../../kit/rules";
import { either, fixed } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { channelAxis, hasChannelsFirst } from "./data-format";
import { withRange } from "./quantization";

// Operations for each element: to shift and scale it twice, and to take its part in a mean and a variance.
const [NORMALIZING_STEPS, MEASURING_STEPS] = [4, 4];

function needChannels(value: Value): Finding | undefined {
  return hasChannelsFirst(value.op) ? needRankAtLeast(value, 3, "the data format is NCHW") : needRankAtLeast(value, 2);
}

function needLength(vector: Value, length: number | undefined, reason: () => string): Finding | undefined {
  return vector.rank === 1 ? needShape(vector, [length ?? DYNAMIC], reason) : undefined;
}

const checkBiasAdd: Check = ([value, bias], _, op) => {
  const axis = channelAxis(op, value.rank ?? 0);
  const reason = (): string => `${described(value)}, with its channels in dimension ${axis}`;
  return needChannels(value.refined()) ?? needRank(bias.refined(), 1) ?? needLength(bias, value.shape?.[axis], reason);
};

/** Each of the vectors has an element for each channel. `conclude` is given the input's shape, and such a vector's. */
function perChannel(input: Value, vectors: Value[], conclude: (whole: Inferred, vector: Inferred) => Outcome): Outcome {
  const axis = channelAxis(input.op, 0);
  const channels = vectors.reduce((size: Size, vector) => either(size, vector.size(0)), input.size(axis));
  return (
    needRankAtLeast(input, 2) ??
    firstFinding(vectors, (vector) => needRank(vector, 1) ?? needSameSize(input, axis, vector, 0)) ??
    firstFinding(vectors, (vector) => needSameSize(vectors[0], 0, vector, 0)) ??
    conclude(
      { sizes: input.sizes?.with(axis, channels), element: input.element },
      { sizes: [channels], element: (vectors[0] ?? input).element },
    )
  );
}

const inferBiasAdd: Infer = ([value, bias]) => perChannel(value, [bias], (sum) => sum);

function isTraining(op: OpView): boolean {
  return isSet(op, "is_training", true);
}

/** With as many dimensions as its op's data format has letters. */
function formatted(input: Value): Value {
  return input.atRank(stringValue(input.op.attribute("data_format"))?.includes("D") ? 5 : 4);
}

/** In training, the mean and the variance that it is given may be empty. */
const batchNorm = computes(
  ([x, ...vectors], _, op) =>
    perChannel(formatted(x), vectors.slice(0, isTraining(op) ? 2 : 4), (y, vector) => [
      y,
      ...Array<Inferred>(4).fill(vector),
    ]),
  ([x], _, op) => times(x.count, NORMALIZING_STEPS + (isTraining(op) ? MEASURING_STEPS : 0)),
);

const batchNormGradient = computes(
  ([gradient, x, ...vectors]) => {
    const empty = { sizes: [fixed(0)] };
    return perChannel(formatted(gradient.shape ? gradient : x), vectors.slice(0, 3), (whole, vector) => [
      whole,
      vector,
      vector,
      empty,
      empty,
    ]);
  },
  perOperandElement(NORMALIZING_STEPS + MEASURING_STEPS),
);

/** A row of the first operand, and an element of the second, for each example. */
function perExample([rows, labels]: Value[], conclude: (batch: Size) => Outcome): Outcome {
  return (
    needRanks([rows, labels], 2, 1) ??
    needSameSize(rows, 0, labels, 0) ??
    conclude(either(rows.size(0), labels.size(0)))
  );
}

const inferSparseLoss: Infer = (operands) =>
  perExample(operands, (batch) =>
    [[batch], [batch, operands[0].size(1)]].map((sizes) => ({ sizes, element: operands[0].element })),
  );

/** The logits are time by batch by class. */
const inferSequenceLoss: Infer = ([logits, , , lengths]) => {
  const [batch, { element }] = [either(logits.size(1), lengths.size(0)), logits];
  return (
    needRanks([logits, lengths], 3, 1) ?? [
      { sizes: [batch], element },
      { sizes: logits.atRank(3).sizes!.with(1, batch), element },
    ]
  );
};

/** Besides the softmax: a logarithm, a product, a sum, and a difference for the gradient. */
export const crossEntropyCost = perOperandElement(SOFTMAX_STEPS + 4);

export const LAYERS: Refinements = {
  BiasAdd: all(contextRule(checkBiasAdd), elementwise(inferBiasAdd)),
  BiasAddV1: elementwise(inferBiasAdd),
  QuantizedBiasAdd: elementwise(withRange(retyped(inferBiasAdd))),
  BiasAddGrad: all(
    refinedRule(([gradient]) => needChannels(gradient)),
    computes(([gradient]) => perChannel(gradient, [], (_, vector) => vector), perOperandElement()),
  ),
  FusedBatchNorm: all(
    refinedRule((operands) => needRanks(operands, 4, 1, 1, 1, 1)),
    batchNorm,
  ),
  ...each(["FusedBatchNormV2", "FusedBatchNormV3", "_FusedBatchNormEx"], batchNorm),
  ...each(
    ["FusedBatchNormGrad", "FusedBatchNormGradV2", "FusedBatchNormGradV3", "_FusedBatchNormGradEx"],
    batchNormGradient,
  ),
  BatchNormWithGlobalNormalization: computes(
    ([x, ...vectors]) => perChannel(x.atRank(4), vectors, (y) => y),
    perOperandElement(NORMALIZING_STEPS),
  ),
  BatchNormWithGlobalNormalizationGrad: computes(
    ([x, ...others]) =>
      perChannel(x.atRank(4), others.slice(0, 3), (dx, vector) => [dx, ...Array<Inferred>(4).fill(vector)]),
    perOperandElement(NORMALIZING_STEPS + MEASURING_STEPS),
  ),
  ...each(["LRN", "LRNGrad"], localResponse("depth_radius", 5)),
  Softmax: all(
    refinedRule(([logits]) => needRankAtLeast(logits, 1)),
    softmax,
  ),
  LogSoftmax: softmax,
  SparseSoftmaxCrossEntropyWithLogits: all(
    contextRule(
      ([features, labels]) =>
        needRank(features.refined(), 2) ??
        needRank(labels.refined(), 1) ??
        needLength(labels, features.shape?.[0], () => described(features)),
    ),
    computes(inferSparseLoss, crossEntropyCost),
  ),
  ...each(["CTCLoss", "CTCLossV2"], computes(inferSequenceLoss)),
  L2Loss: computes(([{ element }]) => ({ sizes: [], element }), perOperandElement(2)),
  ...each(
    ["InTopK", "InTopKV2"],
    computes((operands) => perExample(operands, (batch) => ({ sizes: [batch], element: I1 })), perOperandElement()),
  ),
};
