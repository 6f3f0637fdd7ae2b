// The figures of python/differences.py, and what they mean.
import { counted } from "../text/wording";
import type { Row } from "./report";

export interface Difference {
  /** The counts are over all samples. */
  readonly elements: number;
  readonly unequal: number;
  /** NaN in both, or the same infinity. */
  readonly notFiniteAlike: number;
  readonly notFiniteApart: number;
  /** L2 norms, over the elements that are finite in both: of A's tensor, and of the difference. */
  readonly norm: number;
  readonly distance: number;
  readonly largest: number;
  readonly channelError: number | null;
  /** Both shapes, if they differ. */
  readonly shapes: readonly (readonly number[])[] | null;
}

type Figures = Pick<Row, "relativeError" | "channelError" | "largestDifference" | "remark">;

export function shapeText(shape: readonly number[]): string {
  return `[${shape.map((size) => (size < 0 ? "?" : size)).join(", ")}]`;
}

/** No rounding explains it. */
export function isBroken({ shapes, notFiniteApart }: Difference): boolean {
  return shapes !== null || notFiniteApart > 0;
}

function remarkOn({
  shapes,
  elements,
  notFiniteAlike,
  notFiniteApart,
  norm,
  distance,
}: Difference): string | undefined {
  const share = (count: number): string => `${count} of ${counted(elements, "element")}`;
  if (shapes) return `the shapes differ: ${shapes.map(shapeText).join(" and ")}`;
  if (notFiniteApart > 0) return `NaN or infinite in only one: ${share(notFiniteApart)}`;
  if (notFiniteAlike > 0) return `NaN or infinite in both: ${share(notFiniteAlike)}`;
  if (elements === 0) return "empty";
  if (norm > 0) return undefined;
  return distance > 0 ? "all zeros in only the first" : "all zeros in both";
}

export function figuresOf(difference: Difference): Figures {
  const { norm, distance, largest, channelError } = difference;
  const error = distance === 0 ? 0 : distance / norm;
  return {
    relativeError: isBroken(difference) || !Number.isFinite(error) ? null : error,
    channelError: channelError ?? undefined,
    largestDifference: largest,
    remark: remarkOn(difference),
  };
}

export function worstError(rows: readonly Row[]): number | null {
  return rows.reduce<number | null>(
    (worst, { relativeError }) => (worst === null || relativeError === null ? null : Math.max(worst, relativeError)),
    0,
  );
}
