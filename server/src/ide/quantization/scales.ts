// The range that scales give a tensor, and the scales that deserve a look.
import type { Uniform } from "../../dialects/quant/quantized";
import { ZERO_SCALE } from "../../dialects/tfl/import/types";
import { realText } from "../constants/numbers";
import type { SuspectScale, TensorRange } from "./report";

/** At this ratio, 8 bits that suit one tensor leave 2 for the other. Sound layers reach 40. */
const FAR_FROM_INPUTS = 64;
/** Each channel has its own scale, so only a much larger gap says that something is wrong. */
const FAR_FROM_CHANNELS = 100;
/** A bias has wider integers, and scales that only follow from those of the weights. */
const WIDEST_WEIGHTS = 16;
const MOST_CHANNELS_NAMED = 5;

type Doubt = Pick<SuspectScale, "kind" | "message">;
type Range = Pick<TensorRange, "storage" | "min" | "max" | "scales" | "channels" | "zeroPoint">;

function isZero(scale: number): boolean {
  return scale <= ZERO_SCALE;
}

export function rangeOf({ scales, zeroPoints, storageMin, storageMax, storageWidth, isSigned }: Uniform): Range {
  let [min, max, least, greatest] = [Infinity, -Infinity, Infinity, 0];
  for (const [channel, written] of scales.entries()) {
    const scale = isZero(written) ? 0 : written;
    min = Math.min(min, (storageMin - zeroPoints[channel]) * scale);
    max = Math.max(max, (storageMax - zeroPoints[channel]) * scale);
    [least, greatest] = [Math.min(least, scale), Math.max(greatest, scale)];
  }
  const zeroPoint = zeroPoints.every((each) => each === zeroPoints[0]) ? zeroPoints[0] : undefined;
  const storage = `${isSigned ? "i" : "u"}${storageWidth}`;
  // Adding 0 takes the sign off a zero.
  return { storage, min: min + 0, max: max + 0, scales: [least, greatest], channels: scales.length, zeroPoint };
}

function times(ratio: number): string {
  return `${realText(Number(ratio.toPrecision(2)))} times`;
}

function channelsWhere(scales: readonly number[], holds: (scale: number) => boolean): string | undefined {
  const found = scales.flatMap((scale, channel) => (holds(scale) ? [channel] : []));
  if (found.length === 0) return undefined;
  const more = found.length > MOST_CHANNELS_NAMED ? ` and ${found.length - MOST_CHANNELS_NAMED} more` : "";
  return `channel${found.length > 1 ? "s" : ""} ${found.slice(0, MOST_CHANNELS_NAMED).join(", ")}${more}`;
}

export function doubtsOf({ scales, storageWidth }: Uniform): Doubt[] {
  const doubts: Doubt[] = [];
  const zeros = channelsWhere(scales, isZero);
  if (zeros) doubts.push({ kind: "zero", message: `The scale is zero${scales.length > 1 ? ` in ${zeros}` : ""}.` });
  const sorted = Float64Array.from(scales.filter((scale) => !isZero(scale))).sort();
  if (sorted.length < 2 || storageWidth > WIDEST_WEIGHTS) return doubts;
  const median = sorted[(sorted.length - 1) >> 1];
  const above = channelsWhere(scales, (scale) => scale >= median * FAR_FROM_CHANNELS);
  const below = channelsWhere(scales, (scale) => !isZero(scale) && scale <= median / FAR_FROM_CHANNELS);
  const far = (channels: string, ratio: number, side: string): Doubt => ({
    kind: "far-from-channels",
    message: `In ${channels}, the scale is up to ${times(ratio)} ${side} than the median, ${realText(median)}.`,
  });
  if (above) doubts.push(far(above, sorted.at(-1)! / median, "larger"));
  if (below) doubts.push(far(below, median / sorted[0], "smaller"));
  return doubts;
}

/** Ranges are compared, and not scales, which differ by 256 between 8 and 16 bits. */
export function doubtBeside(result: TensorRange, inputs: readonly TensorRange[]): Doubt | undefined {
  const widthOf = ({ min, max }: TensorRange): number => max - min;
  const isComparable = (range: TensorRange): boolean => widthOf(range) > 0 && !range.storage.endsWith("32");
  const sorted = inputs.filter(isComparable).sort((left, right) => widthOf(left) - widthOf(right));
  if (sorted.length === 0 || !isComparable(result)) return undefined;
  const isWider = widthOf(result) > widthOf(sorted.at(-1)!);
  const input = isWider ? sorted.at(-1)! : sorted[0];
  const ratio = isWider ? widthOf(result) / widthOf(input) : widthOf(input) / widthOf(result);
  if (ratio < FAR_FROM_INPUTS) return undefined;
  const gap = `${times(ratio)} ${isWider ? "wider" : "narrower"} than that of its input ${input.value}`;
  return { kind: "far-from-inputs", message: `Its range, ${rangeText(result)}, is ${gap}, ${rangeText(input)}.` };
}

export function rangeText({ min, max }: TensorRange): string {
  return `${realText(min)} to ${realText(max)}`;
}
