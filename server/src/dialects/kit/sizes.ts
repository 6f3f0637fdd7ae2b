// Arithmetic on sizes that may be unknown, and that remember where they come from.
import type { Size } from "../../core/inference";
import { DYNAMIC } from "../../core/types";

export type Sizes = readonly Size[];

/** No runtime takes more dimensions, and a list of sizes is never made longer than this. */
export const MOST_DIMENSIONS = 254;

/** Only running the op would tell. */
export const UNKNOWN: Size = { value: undefined, from: [] };

/** A size that the op itself, or an attribute, settles. */
export function fixed(value: number): Size {
  return { value, from: [] };
}

export const ONE = fixed(1);

/** A size that is computed from others. It is unknown if one of them is, or if `compute` gives no exact integer. */
export function derived(sizes: Sizes, compute: (...values: number[]) => number): Size {
  const values = valuesOf(sizes);
  const value = values && compute(...values);
  return { value: Number.isSafeInteger(value) ? value : undefined, from: sizes.flatMap(({ from }) => from) };
}

/** A size that is unknown for want of one of these. */
export function dependingOn(sizes: Sizes): Size {
  return { value: undefined, from: sizes.flatMap(({ from }) => from) };
}

function folded(sizes: Sizes, start: number, combine: (left: number, right: number) => number): Size {
  const value = valuesOf(sizes)?.reduce(combine, start);
  return { value: Number.isSafeInteger(value) ? value : undefined, from: dependingOn(sizes).from };
}

export function productOf(sizes: Sizes): Size {
  return sizes.find(({ value }) => value === 0) ?? folded(sizes, 1, (left, right) => left * right);
}

export function sumOf(sizes: Sizes): Size {
  return folded(sizes, 0, (left, right) => left + right);
}

export function shapeFrom(sizes: Sizes): number[] {
  return sizes.map(({ value }) => value ?? DYNAMIC);
}

/** Absent unless all are known. */
export function valuesOf(sizes: Sizes | undefined): number[] | undefined {
  const values = sizes?.map(({ value }) => value);
  return values?.every((value) => value !== undefined) ? values : undefined;
}

export function differ(left: Size, right: Size): boolean {
  return left.value !== undefined && right.value !== undefined && left.value !== right.value;
}

/** Of two sizes that must be equal, whichever is known. */
export function either(left: Size, right: Size): Size {
  if (left.value !== undefined) return left;
  return right.value === undefined ? { value: undefined, from: [...left.from, ...right.from] } : right;
}

/** All that is known of one shape, from several descriptions of it. */
export function merged(shapes: readonly (Sizes | undefined)[]): Sizes | undefined {
  return shapes.reduce(
    (left, right) => (left && right ? left.map((size, axis) => either(size, right[axis] ?? size)) : (left ?? right)),
    undefined,
  );
}

/** By NumPy's rule, for shapes that follow it. */
export function broadcast(left: Sizes, right: Sizes): Sizes {
  const rank = Math.max(left.length, right.length);
  return Array.from({ length: rank }, (_, axis) => {
    const [first, second] = [left.at(axis - rank), right.at(axis - rank)];
    if (!first || first.value === 1) return second ?? first!;
    return !second || second.value === 1 ? first : either(first, second);
  });
}

/** A negative axis counts from the end. */
export function normalAxis(axis: number, rank: number): number {
  return axis < 0 ? axis + rank : axis;
}

/** The sizes of all but the given dimensions. */
export function without<T>(sizes: readonly T[], axes: readonly number[]): T[] {
  const dropped = new Set(axes.map((axis) => normalAxis(axis, sizes.length)));
  return sizes.filter((_, axis) => !dropped.has(axis));
}
