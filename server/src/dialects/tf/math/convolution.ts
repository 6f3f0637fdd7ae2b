// Convolutions: their strides, dilations and padding, and the shape that these give.
import { stringValue } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op-view";
import { DYNAMIC } from "../../../core/types";
import type { Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import { fault, firstFinding, shown } from "../../findings";
import { channelAxis, hasChannelsFirst } from "./data-format";
import { badAttribute, briefList, described, needElementsOf, needRank, needShape, unfit } from "../../kit/needs";
import { refinedRule, typeRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

const PADDINGS = "explicit_paddings";

function needList(op: OpView, name: string, length: number, least: number): Finding | undefined {
  const list = integersOf(op.attribute(name));
  if (!list || (list.length === length && list.every((entry) => entry >= least))) return undefined;
  return badAttribute(op, name, briefList(list), `hold ${length} integers, each ${least} or more`);
}

function checkSteps(op: OpView, rank: number): Finding | undefined {
  return needList(op, "strides", rank, 1) ?? needList(op, "dilations", rank, 1);
}

function paddingOf(op: OpView): string | undefined {
  return stringValue(op.attribute("padding"));
}

function checkExplicitPadding(op: OpView, rank: number): Finding | undefined {
  if (paddingOf(op) !== "EXPLICIT") return undefined;
  if (op.attribute(PADDINGS)) return needList(op, PADDINGS, 2 * rank, 0);
  const message = `${op.name} has EXPLICIT padding, so it needs the attribute '${PADDINGS}', with ${2 * rank} integers.`;
  return fault("invalid-attribute", message);
}

function checkChannels(input: Value, filter: Value, rank: number): Finding | undefined {
  const channels = input.shape?.[channelAxis(input.op, rank)] ?? DYNAMIC;
  const perGroup = filter.shape?.at(-2) ?? DYNAMIC;
  if (channels === DYNAMIC || perGroup <= 0 || channels % perGroup === 0) return undefined;
  return unfit(input, `have a multiple of ${perGroup} channels, not ${channels}`, described(filter));
}

/** The number of places that the filter takes along an axis. It is negative if the filter is far too large. */
function windowCount(op: OpView, axis: number, size: number, filterSize: number): number {
  const entry = (name: string, index: number): number | undefined => integersOf(op.attribute(name))?.[index];
  const stride = entry("strides", axis) ?? 1;
  if (paddingOf(op) === "SAME") return Math.ceil(size / stride);
  const padding = paddingOf(op) === "EXPLICIT" ? entry(PADDINGS, 2 * axis)! + entry(PADDINGS, 2 * axis + 1)! : 0;
  const reach = (filterSize - 1) * (entry("dilations", axis) ?? 1) + 1;
  return Math.trunc((size + padding - reach + stride) / stride);
}

function checkOutput(input: Value, filter: Value, output: Value, rank: number): Finding | undefined {
  const { op } = input;
  const expected = Array<number>(rank).fill(DYNAMIC);
  expected[0] = input.shape?.[0] ?? DYNAMIC;
  expected[channelAxis(op, rank)] = filter.shape?.at(-1) ?? DYNAMIC;
  for (const [spatial, filterSize] of (filter.shape ?? []).slice(0, -2).entries()) {
    const axis = spatial + (hasChannelsFirst(op) ? 2 : 1);
    const size = input.shape?.[axis] ?? DYNAMIC;
    if (size === DYNAMIC || filterSize === DYNAMIC) continue;
    expected[axis] = windowCount(op, axis, size, filterSize);
    if (expected[axis] < 0) return unfit(filter, `fit in dimension ${axis} of the input`, described(input));
  }
  const convolves = (): string => `it convolves ${shown(input.type)} with ${shown(filter.type)}`;
  const strides = (): string => briefList(integersOf(op.attribute("strides")) ?? []);
  return needShape(output, expected, () => `${convolves()}, with strides ${strides()} and ${paddingOf(op)} padding`);
}

function convolution(rank: number): Check {
  return ([input, filter], [output], op) =>
    needRank(input, rank) ??
    needRank(filter, rank) ??
    checkExplicitPadding(op, rank) ??
    checkSteps(op, rank) ??
    checkChannels(input, filter, rank) ??
    needElementsOf(output, input) ??
    checkOutput(input, filter, output, rank);
}

export const CONVOLUTION: Refinements = {
  Conv2D: typeRule(convolution(4)),
  Conv3D: typeRule(convolution(5)),
  Conv2DBackpropInput: refinedRule(
    ([, filter, gradient], [output], op) =>
      firstFinding([filter, gradient, output], (value) => needRank(value, 4)) ?? checkSteps(op, 4),
  ),
};
