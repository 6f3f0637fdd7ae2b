// Ops that join tensors along an axis, and that take them apart.
import type { Inferred, Size } from "../../core/inference";
import type { Finding } from "../../core/op";
import { counted } from "../../text/wording";
import { fault, firstFinding } from "../findings";
import { needSameShapes } from "../kit/agreement";
import {
  badConstant,
  briefList,
  described,
  integerOr,
  needAtLeast,
  needAxesAttribute,
  needCount,
  needSameRank,
  needShape,
} from "../kit/needs";
import type { Infer, Outcome } from "../kit/rules";
import { derived, fixed, merged, normalAxis, sumOf, without, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";
import { sum } from "../shapes";
import { axisAttribute, axisIn, listed, needAxis, type Axis } from "./moving";

/** Along the first dimension, the elements of one value follow those of another. */
function joined(values: readonly Value[], sizes: Sizes | undefined, axis: number | undefined): Inferred {
  const elements = (): Sizes | undefined => {
    const parts = axis === 0 ? values.map((value) => value.elements()) : undefined;
    return parts?.every((part) => part !== undefined) ? parts.flat() : undefined;
  };
  return { sizes, element: values[0]?.element, elements };
}

export function concatenated(values: readonly Value[], along: Axis): Outcome {
  const ranked = values.find(({ shape }) => shape);
  if (!ranked) return joined(values, undefined, undefined);
  const axis = axisIn(along, ranked.rank);
  const { value: at } = axis;
  if (at === undefined)
    return (
      firstFinding(values, (value) => needSameRank(value, ranked)) ??
      joined(
        values,
        ranked.shape!.map(() => axis),
        at,
      )
    );
  const finding = needAxis(along, ranked) ?? needSameShapes(values, at);
  if (finding) return finding;
  const total = sumOf(values.map((value) => value.size(at)));
  return joined(values, merged(values.map(({ sizes }) => sizes))!.with(at, total), at);
}

export const inferPack: Infer = (values, _, op) => {
  const ranked = values.find(({ shape }) => shape);
  if (!ranked) return joined(values, undefined, undefined);
  const written = integerOr(op, "axis", 0);
  const axis = normalAxis(written, ranked.rank! + 1);
  return (
    needSameShapes(values) ??
    needAxesAttribute("axis", written, ranked, 1) ??
    joined(values, merged(values.map(({ sizes }) => sizes))!.toSpliced(axis, 0, fixed(values.length)), axis)
  );
};

export const inferUnpack: Infer = ([input], results, op) => {
  const axis = integerOr(op, "axis", 0);
  const count = input.size(axis).value ?? results.length;
  if (count !== results.length)
    return needCount(op, "result", count, `it unpacks axis ${axis} and ${described(input)}`);
  const sizes = input.sizes && without(input.sizes, [axis]);
  return (
    needAxis(axisAttribute(op), input) ??
    results.map((_, index) => ({
      sizes,
      element: input.element,
      elements: () => (input.rank === 1 ? [input.entry(index)] : undefined),
    }))
  );
};

/** `divide` gives the size of each part, from that of the whole. */
function divided(
  input: Value,
  along: Axis,
  results: readonly Value[],
  divide: (whole: Size) => Sizes | Finding,
): Outcome {
  const { sizes, element } = input;
  const axis = axisIn(along, input.rank);
  const { value: at } = axis;
  if (!sizes || at === undefined) return results.map(() => ({ sizes: sizes?.map(() => axis), element }));
  const parts = needAxis(along, input) ?? divide(sizes[at]);
  if ("message" in parts) return parts;
  return parts.map((part, index) => {
    const elements = (): Sizes | undefined => {
      const start = sizes.length === 1 ? sumOf(parts.slice(0, index)).value : undefined;
      return start === undefined ? undefined : listed([part], (offset) => input.entry(start + offset));
    };
    return { sizes: sizes.with(at, part), element, elements };
  });
}

export const inferSplit: Infer = ([axis, input], results, op) =>
  divided(input, axis, results, (whole) => {
    if (!whole.value || whole.value % results.length === 0)
      return results.map(() => derived([whole], (size) => size / results.length));
    const parts = counted(results.length, "equal part");
    return fault(
      "shape-mismatch",
      `${op.name} can't cut a dimension of ${whole.value} into ${parts}; ${described(input)}.`,
    );
  });

/** Among the sizes of the parts, the one that the others leave. */
const REST = -1;

export function needOnePerResult(sizes: Value, { length }: readonly Value[]): Finding | undefined {
  return needShape(sizes, [length], () => `the op has ${counted(length, "result")}`);
}

export function needPartsOf(sizes: Value, whole: number | undefined): Finding | undefined {
  const parts = sizes.integers();
  if (!parts) return undefined;
  const given = parts.filter((part) => part !== REST);
  if (given.length < parts.length - 1) return badConstant(sizes, briefList(parts), "hold at most one -1");
  const hasRest = given.length < parts.length;
  if (whole === undefined || (hasRest ? sum(given) <= whole : sum(given) === whole)) return undefined;
  const demand = `add up to ${hasRest ? "at most " : ""}${whole}, the size of the dimension that is split`;
  return badConstant(sizes, briefList(parts), demand);
}

export const inferSplitV: Infer = ([input, sizes, axis], results) =>
  needOnePerResult(sizes, results) ??
  divided(input, axis, results, (whole) => {
    const parts = sizes.entries(results.length);
    const given = sumOf(parts.filter(({ value }) => value !== REST));
    const rest = derived([whole, given], (size, taken) => size - taken);
    return (
      needAtLeast(sizes, sizes.integers(), REST) ??
      needPartsOf(sizes, whole.value) ??
      parts.map((part) => (part.value === REST ? rest : part))
    );
  });
