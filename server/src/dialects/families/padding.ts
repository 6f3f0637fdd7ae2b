// Ops that put elements around a tensor's own, or between them.
import type { Inferred, Size } from "../../core/inference";
import { DYNAMIC } from "../../core/types";
import { described, needAtLeast, needShape } from "../kit/needs";
import type { Infer } from "../kit/rules";
import { derived, MOST_DIMENSIONS, sumOf } from "../kit/sizes";
import type { Value } from "../kit/value";

/** What is added to one dimension. A negative edge is cut off. */
export interface Padding {
  readonly low: Size;
  readonly high: Size;
  /** Between each two elements. */
  readonly interior?: Size;
}

export function paddedSize(size: Size, { low, high, interior }: Padding): Size {
  const between = interior ? [derived([size, interior], (length, gap) => Math.max(length - 1, 0) * gap)] : [];
  return sumOf([size, low, high, ...between]);
}

export function padded(input: Value, paddings: readonly Padding[]): Inferred {
  return { sizes: paddings.map((padding, axis) => paddedSize(input.size(axis), padding)), element: input.element };
}

/** An operand that has a row of two for each of `count` dimensions. */
export function edgesIn(rows: Value, count: number): Padding[] {
  const entries = rows.entries(2 * count);
  return Array.from({ length: count }, (_, row) => ({ low: entries[2 * row], high: entries[2 * row + 1] }));
}

/** An op that changes each dimension of its first operand by a row of its second. */
export function byRows(change: (size: Size, padding: Padding) => Size): Infer {
  return ([input, rows]) => {
    const rank = input.rank ?? rows.size(0).value ?? Infinity;
    const edges = rank > MOST_DIMENSIONS ? undefined : edgesIn(rows, rank);
    return (
      needShape(rows, [input.rank ?? DYNAMIC, 2], () => described(input)) ??
      needAtLeast(rows, rows.integers(), 0) ?? {
        sizes: edges?.map((padding, axis) => change(input.size(axis), padding)),
        element: input.element,
      }
    );
  };
}

export const inferPad: Infer = byRows(paddedSize);
