import type { AttributeMap } from "./attributes";
import type { Type } from "./types";

/** One operand or result, or a run of them. */
export interface ValueGroup {
  readonly name: string;
  /** One, unless given. */
  readonly count?: "optional" | "many";
  /** The type that custom syntax implies when it doesn't write one. */
  readonly impliedType?: Type;
}

/**
 * Splits values among groups. Those that vary share the spare values equally, unless `sizes` gives each group's own.
 * Absent when the count can't fit.
 */
export function splitIntoGroups<T>(
  groups: readonly ValueGroup[],
  values: readonly T[],
  givenSizes?: readonly number[],
): T[][] | undefined {
  // Most ops have one value in each group.
  if (!givenSizes && values.length === groups.length) return values.map((value) => [value]);
  const sizes = givenSizes ?? equalSizes(groups, values.length);
  const fits = ({ count }: ValueGroup, index: number): boolean =>
    sizes[index] === 1 || (count !== undefined && sizes[index] === 0) || (count === "many" && sizes[index] > 1);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length !== groups.length || total !== values.length || !groups.every(fits)) return undefined;
  let next = 0;
  return sizes.map((size) => values.slice(next, (next += size)));
}

/** What doesn't divide equally goes to the first group that varies. */
function equalSizes(groups: readonly ValueGroup[], total: number): number[] {
  const varying = groups.filter((group) => group.count);
  const spare = total - groups.length + varying.length;
  const share = Math.floor(spare / varying.length);
  const rest = spare - share * varying.length;
  return groups.map((group) => (group === varying[0] ? share + rest : group.count ? share : 1));
}

/** The size of each group, for an op that lists them in `operandSegmentSizes` or `resultSegmentSizes`. */
export function segmentSizes(attributes: AttributeMap, noun: "operand" | "result"): number[] | undefined {
  const sizes = attributes.get(`${noun}SegmentSizes`) ?? attributes.get(`${noun}_segment_sizes`);
  return sizes?.kind === "denseArray" ? sizes.literals.map(Number) : undefined;
}
