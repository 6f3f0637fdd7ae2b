// Ops that keep a tensor's elements, or repeat them, and change how they are laid out.
import type { Inferred, Size } from "../../core/inference";
import { bitWidth } from "../../core/literals";
import type { Finding } from "../../core/op";
import { DYNAMIC, type Type } from "../../core/types";
import { counted } from "../../text/wording";
import { integersOf } from "../constants";
import { firstFinding } from "../findings";
import {
  badConstant,
  briefList,
  briefShape,
  described,
  needAtLeast,
  needAxesAttribute,
  needConstantAxes,
  needElementsOf,
  needOnePerDimension,
  needRank,
  needSameCount,
  needShape,
  unfit,
} from "../kit/needs";
import type { Infer } from "../kit/rules";
import { derived, differ, fixed, normalAxis, ONE, productOf, shapeFrom, without, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";
import { listedSizes, needSizeList } from "./making";
import { axisIn, countOf, listed } from "./moving";

/** In a requested shape, the size that the others leave. */
const REST = -1;

/** The same elements in the same order. */
function relaid(input: Value, sizes: Sizes | undefined): Inferred {
  return { sizes, element: input.element, elements: () => input.elements() };
}

function needRequest(shape: Value): Finding | undefined {
  const sizes = shape.integers() ?? [];
  const hasTwoRests = sizes.indexOf(REST) !== sizes.lastIndexOf(REST);
  return (
    needAtLeast(shape, sizes, REST) ??
    (hasTwoRests ? badConstant(shape, briefList(sizes), "hold at most one -1") : undefined)
  );
}

/** Works out the size that is left open. Zeros on both sides cancel. */
function completed(input: Value, shape: Value, requested: Sizes): Sizes | Finding {
  const isOpen = requested.some(({ value }) => value === REST);
  const open = requested.findIndex(({ value }) => value === (isOpen ? REST : undefined));
  const others = without(requested, [open]);
  const hasZero = others.some(({ value }) => value === 0);
  if (open < 0 || (hasZero && !isOpen)) return requested;
  const nonZero = (sizes: Sizes): Sizes => sizes.filter(({ value }) => value !== 0);
  const total = hasZero && input.sizes ? productOf(nonZero(input.sizes)) : countOf(input);
  const given = productOf(nonZero(others));
  if (total.value && given.value && total.value % given.value !== 0 && !(hasZero && input.count === 0)) {
    const demand = `have sizes whose product divides ${total.value}, because ${described(input)}`;
    return badConstant(shape, briefShape(shapeFrom(requested)).replace("?", isOpen ? "-1" : "?"), demand);
  }
  const rest = derived([total, given], (whole, part) => Math.floor(whole / part));
  return requested.with(open, isOpen || rest.value !== undefined ? rest : requested[open]);
}

/** Sizes that are unknown can only multiply the count of those that are known. */
function needRoomFor(input: Value, shape: Value, sizes: Sizes): Finding | undefined {
  const wanted = productOf(sizes).value;
  const known = input.sizes && productOf(input.sizes.filter(({ value }) => value !== undefined)).value;
  if (wanted === undefined || known === undefined || wanted === known) return undefined;
  if (!input.staticShape && wanted % known === 0) return undefined;
  const elements = `${input.staticShape ? "" : "a multiple of "}${counted(known, "element")}`;
  const demand = `make room for ${elements}, not ${wanted}, because ${described(input)}`;
  return badConstant(shape, briefList(shape.integers() ?? shapeFrom(sizes)), demand);
}

export const inferReshape: Infer = ([input, shape]) => {
  const requested = listedSizes(shape);
  const sizes = requested && (needRequest(shape) ?? completed(input, shape, requested));
  if (sizes && "message" in sizes) return sizes;
  return (sizes && needRoomFor(input, shape, sizes)) ?? relaid(input, sizes);
};

/** The verifiers count elements only between static types. */
export function checkReshape(
  [input, shape]: Value[],
  output: Value,
  keepsElements: boolean = true,
): Finding | undefined {
  const finding =
    needRank(shape, 1) ??
    needSameCount(output, input) ??
    (keepsElements && output.shape ? needElementsOf(output, input) : undefined);
  if (finding || !shape.shape) return finding;
  const requested = shape.integers();
  if (!requested) return shape.staticShape && needRank(output, shape.staticShape[0], described(shape));
  const sizes =
    needRequest(shape) ?? (input.staticShape ? completed(input, shape, requested.map(fixed)) : requested.map(fixed));
  if ("message" in sizes) return sizes;
  return needShape(output, shapeFrom(sizes), () => `its ${shape.label} is ${briefList(requested)}`);
}

export const inferSqueeze: Infer = ([input], _, op) => {
  const axes = integersOf(op.attribute("squeeze_dims")) ?? [];
  // With no axes named, an unknown size may be a 1 that goes.
  if (axes.length === 0) return relaid(input, input.staticShape && input.sizes!.filter(({ value }) => value !== 1));
  return (
    needAxesAttribute("squeeze_dims", axes, input) ??
    firstFinding(axes, (axis) =>
      differ(input.size(axis), ONE) ? unfit(input, `have 1 in dimension ${axis}`, "that is squeezed") : undefined,
    ) ??
    relaid(input, input.sizes && without(input.sizes, axes))
  );
};

export const inferExpandDims: Infer = ([input, dimension]) => {
  const { sizes } = input;
  if (!sizes) return relaid(input, undefined);
  const axis = axisIn(dimension, sizes.length + 1);
  if (axis.value === undefined)
    return relaid(
      input,
      [...sizes, ONE].map(() => axis),
    );
  if (axis.value >= 0 && axis.value <= sizes.length) return relaid(input, sizes.toSpliced(axis.value, 0, ONE));
  const demand = `be in the range ${-sizes.length - 1} to ${sizes.length}, because ${described(input)}`;
  return badConstant(dimension, dimension.entry().value!, demand);
};

/** The axes are in range. */
export function transposed(input: Value, axes: Sizes): Inferred {
  return {
    sizes: axes.map((axis) => (axis.value === undefined ? axis : input.size(axis.value))),
    element: input.element,
  };
}

export function needPermutation(permutation: Value, input: Value): Finding | undefined {
  const axes = permutation.integers() ?? [];
  const isDistinct = new Set(axes.map((axis) => normalAxis(axis, input.rank ?? 0))).size === axes.length;
  return (
    needConstantAxes(permutation, axes, input) ??
    (isDistinct ? undefined : badConstant(permutation, briefList(axes), "name no dimension twice"))
  );
}

/** The elements of an operand that has one for each dimension of the input. Either may settle how many there are. */
export function perDimension(list: Value, input: Value): Sizes | undefined {
  return input.rank === undefined ? list.elements() : list.entries(input.rank);
}

export const inferTranspose: Infer = ([input, permutation]) => {
  const axes = perDimension(permutation, input);
  return (
    needOnePerDimension(permutation, input) ??
    needPermutation(permutation, input) ??
    (axes ? transposed(input, axes) : { sizes: undefined, element: input.element })
  );
};

/** The elements of a result that repeats a scalar or a vector along its last dimension. */
function repeated(input: Value, sizes: Sizes | undefined): Inferred {
  const elements = (): Sizes | undefined => {
    const once = input.rank !== undefined && input.rank <= 1 ? input.elements() : undefined;
    return once?.length ? listed(sizes, (index) => once[index % once.length]) : undefined;
  };
  return { sizes, element: input.element, elements };
}

/** A list with an element for each dimension of the input. TensorFlow Lite takes one of any shape. */
export function needCountOfRank(list: Value, input: Value): Finding | undefined {
  if (input.rank === undefined || (list.count ?? input.rank) === input.rank) return undefined;
  return unfit(list, `have ${counted(input.rank, "element")}`, described(input));
}

export const inferTile: Infer = ([input, multiples]) =>
  needCountOfRank(multiples, input) ??
  needAtLeast(multiples, multiples.integers(), 0) ??
  repeated(
    input,
    perDimension(multiples, input)?.map((factor, axis) => productOf([input.size(axis), factor])),
  );

export const inferBroadcastTo: Infer = ([input, shape]) => {
  const target = listedSizes(shape);
  const finding = needSizeList(shape);
  if (finding || !target || !input.shape) return finding ?? repeated(input, target);
  const added = target.length - input.shape.length;
  const own = (axis: number): Size | undefined =>
    axis < added || [1, DYNAMIC].includes(input.shape![axis - added]) ? undefined : input.size(axis - added);
  if (added < 0 || target.some((size, axis) => differ(size, own(axis) ?? size)))
    return unfit(input, `broadcast to the shape ${briefShape(shapeFrom(target))}`);
  return repeated(
    input,
    target.map((size, axis) => (size.value === undefined ? (own(axis) ?? size) : size)),
  );
};

export function numberWidth(type: Type): number | undefined {
  return type.kind === "integer" || type.kind === "float" ? bitWidth(type) : undefined;
}

/** The side with the narrower elements has one more dimension, which holds the pieces of a wide element. */
export const inferBitcast: Infer = ([input], [output]) => {
  const [from, to] = [input, output].map(({ element }) =>
    element.kind === "complex" ? 2 * (numberWidth(element.element) ?? 0) : numberWidth(element),
  );
  const { sizes } = input;
  // How elements of less than a byte are stored varies.
  if (!sizes || !from || !to || Math.min(from, to) < 8 || Math.max(from, to) % Math.min(from, to)) return undefined;
  if (from >= to) return { sizes: from === to ? sizes : [...sizes, fixed(from / to)] };
  if (sizes.length > 0 && !differ(input.size(-1), fixed(to / from))) return { sizes: sizes.slice(0, -1) };
  return unfit(input, `end in a dimension of ${to / from}`, `so many elements make one of ${to} bits`);
};
