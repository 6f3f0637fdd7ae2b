// Demands that sizes of operands agree. A message gives both shapes, and the sizes that don't.
import type { Finding } from "../../core/op";
import { DYNAMIC } from "../../core/types";
import { fault, firstFinding, shown } from "../findings";
import { needRank, needSameRank } from "./needs";
import { differ, normalAxis } from "./sizes";
import type { Value } from "./value";

function dimension(value: Value, axis: number): string {
  return `dimension ${normalAxis(axis, value.rank!)} of its ${value.label}, ${shown(value.type)}`;
}

/** `verb` says what the op does with the two, such as "contracts". A negative axis counts from the end. */
export function needSameSize(
  left: Value,
  leftAxis: number,
  right: Value,
  rightAxis: number,
  verb: string = "pairs",
): Finding | undefined {
  const [first, second] = [left.size(leftAxis), right.size(rightAxis)];
  if (!differ(first, second)) return undefined;
  const pairing = `${left.op.name} ${verb} ${dimension(left, leftAxis)}, with ${dimension(right, rightAxis)}`;
  return fault("shape-mismatch", `${pairing}, but ${first.value} and ${second.value} don't agree.`);
}

/** The first values have these ranks. */
export function needRanks(values: readonly Value[], ...ranks: number[]): Finding | undefined {
  return firstFinding(values.slice(0, ranks.length), (value, index) => needRank(value, ranks[index]));
}

/** Compares each size with the first that is known in its place. `placeOf` gives none for a size that is free. */
function needAgreement(
  values: readonly Value[],
  verb: string,
  placeOf: (axis: number, size: number, rank: number) => number | undefined,
): Finding | undefined {
  // Most ops have operands of one type, or scalars.
  const model = values.find(({ rank }) => rank);
  if (values.every(({ type, rank }) => !rank || type === model!.type)) return undefined;
  const firsts = new Map<number, [Value, number]>();
  return firstFinding(values, (value) =>
    firstFinding(value.shape, (size, axis) => {
      const place = size === DYNAMIC ? undefined : placeOf(axis, size, value.rank!);
      if (place === undefined) return undefined;
      const first = firsts.get(place);
      if (!first) firsts.set(place, [value, axis]);
      return first && needSameSize(...first, value, axis, verb);
    }),
  );
}

/** The values have one shape, but for the dimension `freeAxis`, counted from the start. */
export function needSameShapes(values: readonly Value[], freeAxis?: number): Finding | undefined {
  const ranked = values.find((value) => value.shape);
  return (
    (ranked && firstFinding(values, (value) => needSameRank(value, ranked))) ??
    needAgreement(values, "pairs", (axis) => (axis === freeAxis ? undefined : axis))
  );
}

/** By NumPy's rule, leaving out the last `freeAxes` dimensions of each. */
export function needBroadcastable(values: readonly Value[], freeAxes: number = 0): Finding | undefined {
  return needAgreement(values, "broadcasts", (axis, size, rank) =>
    size === 1 || rank - axis <= freeAxes ? undefined : rank - axis,
  );
}
