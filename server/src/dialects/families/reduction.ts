// Ops that fold dimensions away.
import type { Inferred } from "../../core/inference";
import type { Type } from "../../core/types";
import { normalAxis, ONE, UNKNOWN, without } from "../kit/sizes";
import type { Value } from "../kit/value";

/** `axes` are absent when they are unknown. They are in range, and may count from the end or be named twice. */
export function reduced(
  input: Value,
  axes: readonly number[] | undefined,
  keepsDimensions: boolean,
  element: Type = input.element,
): Inferred {
  const { sizes } = input;
  if (!sizes || !axes) return { sizes: keepsDimensions ? sizes?.map(() => UNKNOWN) : undefined, element };
  if (!keepsDimensions) return { sizes: without(sizes, axes), element };
  const folded = new Set(axes.map((axis) => normalAxis(axis, sizes.length)));
  return { sizes: sizes.map((size, axis) => (folded.has(axis) ? ONE : size)), element };
}
