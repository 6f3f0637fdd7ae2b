// A network's layers other than convolutions: bias, pooling, normalization and softmax.
import type { Finding } from "../../../core/op-view";
import { DYNAMIC } from "../../../core/types";
import type { Refinements } from "../../assemble";
import { firstFinding } from "../../findings";
import { channelAxis, hasChannelsFirst } from "./data-format";
import { described, needRank, needRankAtLeast, needShape } from "../../kit/needs";
import { contextRule, refinedRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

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

export const LAYERS: Refinements = {
  BiasAdd: contextRule(checkBiasAdd),
  BiasAddGrad: refinedRule(([gradient]) => needChannels(gradient)),
  MaxPoolGrad: refinedRule((operands) => firstFinding(operands, (operand) => needRank(operand, 4))),
  FusedBatchNorm: refinedRule((operands) =>
    firstFinding(operands, (operand, index) => needRank(operand, index === 0 ? 4 : 1)),
  ),
  Softmax: refinedRule(([logits]) => needRankAtLeast(logits, 1)),
  SparseSoftmaxCrossEntropyWithLogits: contextRule(
    ([features, labels]) =>
      needRank(features.refined(), 2) ??
      needRank(labels.refined(), 1) ??
      needLength(labels, features.shape?.[0], () => described(features)),
  ),
};
