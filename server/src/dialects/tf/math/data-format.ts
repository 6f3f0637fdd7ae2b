// The attributes that say where a tensor keeps its channels, and how windows move over it.
import { stringValue } from "../../../core/attributes";
import type { OpView } from "../../../core/op";
import { integersOf } from "../../constants";
import { featuresFirst, featuresLast, type Layout } from "../../families/convolution";
import type { Slide } from "../../families/windows";

export const PADDINGS = "explicit_paddings";

function formatOf(op: OpView): string {
  return stringValue(op.attribute("data_format")) ?? "";
}

/** True for NCHW and NCDHW. The default puts channels last. */
export function hasChannelsFirst(op: OpView): boolean {
  return formatOf(op).startsWith("NC") || formatOf(op) === "CHANNELS_FIRST";
}

export function channelAxis(op: OpView, rank: number): number {
  return hasChannelsFirst(op) ? 1 : rank - 1;
}

export function layoutOf(op: OpView, rank: number): Layout {
  return hasChannelsFirst(op) ? featuresFirst(rank) : featuresLast(rank);
}

export function paddingOf(op: OpView): string | undefined {
  return stringValue(op.attribute("padding"));
}

export function isPerDimension(list: number[] | undefined, rank: number): list is number[] {
  return list?.length === rank && list.every((entry) => entry >= 1);
}

/** One for each dimension. Absent if the attributes don't make sense, or the channels are split into vectors. */
export function slidesOf(
  op: OpView,
  rank: number,
  strides: number[] | undefined = integersOf(op.attribute("strides")),
): Slide[] | undefined {
  const given = op.attribute("dilations") ?? op.attribute("rates");
  const listed = given ? integersOf(given) : [];
  const dilations = listed?.length === 0 ? Array<number>(rank).fill(1) : listed;
  const padding = paddingOf(op);
  const edges = padding === "EXPLICIT" ? integersOf(op.attribute(PADDINGS)) : Array<number>(2 * rank).fill(0);
  if (!isPerDimension(strides, rank) || !isPerDimension(dilations, rank) || edges?.length !== 2 * rank)
    return undefined;
  if (!["SAME", "VALID", "EXPLICIT"].includes(padding!) || formatOf(op).includes("VECT")) return undefined;
  return strides.map((stride, axis) => ({
    stride,
    dilation: dilations[axis],
    padding: padding === "SAME" ? "same" : [edges[2 * axis], edges[2 * axis + 1]],
  }));
}
