// Ops that take a window of a tensor.
import type { Size } from "../../core/inference";
import type { Finding } from "../../core/op";
import { DYNAMIC } from "../../core/types";
import { counted } from "../../text/wording";
import { fault, firstFinding } from "../findings";
import { needSameShapes } from "../kit/agreement";
import {
  described,
  integerOr,
  isSet,
  needAtLeast,
  needOnePerDimension,
  needRank,
  needSameRank,
  unfit,
} from "../kit/needs";
import type { Infer } from "../kit/rules";
import { dependingOn, derived, fixed, ONE, valuesOf, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";
import { like } from "./elementwise";
import { listed } from "./moving";
import { perDimension } from "./reshaping";

export const TO_THE_END = -1;
export const MASK_BITS = 32;

/** `reach` says how far the op reads in a dimension: exactly, or at the least. */
export function needInside(input: Value, isExact: boolean, reach: (axis: number) => number): Finding | undefined {
  return firstFinding(input.shape, (whole, axis) => {
    if (whole === DYNAMIC || !(reach(axis) > whole)) return undefined;
    const end = `${isExact ? "" : "at least "}${reach(axis)}`;
    return fault("shape-mismatch", `${input.op.name} reaches ${end} in dimension ${axis}, but ${described(input)}.`);
  });
}

export const inferSlice: Infer = ([input, begin, size]) => {
  const finding =
    firstFinding([begin, size], (list) => needOnePerDimension(list, input)) ??
    needSameShapes([begin, size]) ??
    needAtLeast(begin, begin.integers(), 0) ??
    needAtLeast(size, size.integers(), TO_THE_END);
  const rank = (perDimension(size, input) ?? begin.elements())?.length;
  if (finding || rank === undefined) return finding ?? { sizes: undefined, element: input.element };
  const [begins, lengths] = [begin.entries(rank), size.entries(rank)];
  const sizes = lengths.map((length, axis) =>
    length.value === TO_THE_END ? derived([input.size(axis), begins[axis]], (whole, start) => whole - start) : length,
  );
  const start = rank === 1 ? begins[0].value : undefined;
  return (
    needInside(
      input,
      !!valuesOf([...begins, ...lengths]),
      (axis) => (begins[axis].value ?? 0) + Math.max(lengths[axis].value ?? 0, 0),
    ) ?? {
      sizes,
      element: input.element,
      elements: () => (start === undefined ? undefined : listed(sizes, (index) => input.entry(start + index))),
    }
  );
};

/** Python's `begin:end:stride`, in which either bound may be left out. */
interface Span {
  readonly begin?: Size;
  readonly end?: Size;
  readonly stride: Size;
}

/** Where a bound falls in a dimension. One that is left out is as far as can be towards `side`. */
function boundIn(whole: Size, bound: Size | undefined, stride: Size, side: -1 | 1): Size {
  return derived([whole, stride, ...(bound ? [bound] : [])], (size, step, index = side * step * Infinity) => {
    const lowest = step > 0 ? 0 : -1;
    return Math.min(Math.max(index < 0 ? index + size : index, lowest), size + lowest);
  });
}

function spanned(whole: Size, { begin, end, stride }: Span): Size {
  if (whole.value === 0) return whole;
  const bounds = [boundIn(whole, begin, stride, -1), boundIn(whole, end, stride, 1)];
  const { value } = derived([...bounds, stride], (first, last, step) => Math.max(Math.ceil((last - first) / step), 0));
  return { value, from: [whole, begin, end, stride].flatMap((size) => size?.from ?? []) };
}

function needIndex(input: Value, axis: number, { value: index }: Size): Finding | undefined {
  const size = input.size(axis).value;
  if (index === undefined || size === undefined || (index >= -size && index < size)) return undefined;
  return fault(
    "shape-mismatch",
    `${input.op.name} takes index ${index} of dimension ${axis}, but ${described(input)}.`,
  );
}

/** Each place in `bounds` is an ellipsis, a new axis, one index or a span, as the op's masks say. */
export const inferStridedSlice: Infer = ([input, ...bounds]) => {
  const { op, sizes: whole, element } = input;
  const finding = firstFinding(bounds, (bound) => needRank(bound, 1)) ?? needSameShapes(bounds);
  const length = bounds.map((bound) => bound.elements()?.length).find((count) => count !== undefined);
  if (finding || !whole || length === undefined || length >= MASK_BITS) return finding ?? { sizes: undefined, element };
  const [begins, ends, strides] = bounds.map((bound) => bound.entries(length));
  const [isEllipsis, isNew, isIndex, hasNoBegin, hasNoEnd] = ["ellipsis", "new_axis", "shrink_axis", "begin", "end"]
    .map((name) => integerOr(op, `${name}_mask`, 0))
    .map((mask) => (place: number) => ((mask >> place) & 1) === 1);
  const named = begins.filter((_, place) => !isEllipsis(place) && !isNew(place)).length;
  if (named > whole.length)
    return unfit(input, `have rank ${named} or more`, `it is sliced in ${counted(named, "dimension")}`);
  if (begins.filter((_, place) => isEllipsis(place)).length > 1) return undefined;

  const sizes: Size[] = [];
  let axis = 0;
  // The first index and the stride in a vector.
  let walk: Sizes = [fixed(0), ONE];
  for (const [place, stride] of strides.entries()) {
    const begin = hasNoBegin(place) ? undefined : begins[place];
    if (isEllipsis(place)) for (let left = whole.length - named; left > 0; left--) sizes.push(whole[axis++]);
    else if (isNew(place)) sizes.push(ONE);
    else if (isIndex(place)) {
      const outside = begin && needIndex(input, axis, begin);
      if (outside) return outside;
      walk = [begin ?? dependingOn([begins[place]]), ONE];
      axis++;
    } else {
      // With `offset`, which only tfl has, the end counts from the beginning.
      const end = hasNoEnd(place) ? undefined : isSet(op, "offset") ? dependingOn([ends[place]]) : ends[place];
      walk = [boundIn(whole[axis], begin, stride, -1), stride];
      sizes.push(spanned(whole[axis++], { begin, end, stride }));
    }
  }
  const sliced = sizes.concat(whole.slice(axis));
  const elementAt = (index: number): Size => {
    const position = derived(walk, (first, step) => first + index * step);
    return position.value === undefined ? position : input.entry(position.value);
  };
  return { sizes: sliced, element, elements: () => (whole.length === 1 ? listed(sliced, elementAt) : undefined) };
};

/** The update is written somewhere inside the input. */
export const inferUpdateSlice: Infer = ([input, update]) =>
  needSameRank(update, input) ?? needInside(input, false, (axis) => update.size(axis).value ?? 0) ?? like(input);
