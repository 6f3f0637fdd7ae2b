// Ops that describe a tensor, and that make one from a description.
import type { Inferred, Size } from "../../core/inference";
import type { Finding } from "../../core/op";
import type { Type } from "../../core/types";
import { constantNumbers } from "../constants";
import {
  badAttribute,
  badConstant,
  described,
  integerOr,
  needAtLeast,
  needRank,
  needScalarOrVector,
} from "../kit/needs";
import type { Infer, Outcome } from "../kit/rules";
import { broadcast, dependingOn, derived, fixed, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";
import { countOf, listed } from "./moving";

export function rankOf(input: Value): Size {
  return input.rank === undefined ? input.size(0) : fixed(input.rank);
}

export function shapeVector(input: Value): Inferred {
  return { sizes: [rankOf(input)], elements: () => input.sizes };
}

export const inferSize: Infer = ([input]) => ({ sizes: [], elements: () => [countOf(input)] });

export const inferRank: Infer = ([input]) => ({ sizes: [], elements: () => [rankOf(input)] });

/** The sizes that an operand lists. Whether a scalar stands for a list of one varies. */
export function listedSizes(shape: Value): Sizes | undefined {
  return shape.rank === 0 ? undefined : shape.elements();
}

export function needSizeList(shape: Value): Finding | undefined {
  return needScalarOrVector(shape) ?? needAtLeast(shape, shape.integers(), 0);
}

/** A tensor of the shape that an operand lists. */
export function shaped(shape: Value, element?: Type): Outcome {
  return needSizeList(shape) ?? { sizes: listedSizes(shape), element };
}

export const inferFill: Infer = ([shape, value]) => {
  const sizes = listedSizes(shape);
  return needSizeList(shape) ?? { sizes, element: value.element, elements: () => listed(sizes, () => value.entry()) };
};

/** The operand's shape, with one number everywhere. */
export function filledLike(number: number): Infer {
  return ([{ sizes, element }]) => ({ sizes, element, elements: () => listed(sizes, () => fixed(number)) });
}

/** Absent where it depends on how the steps are rounded. */
function floatSteps([start, limit, delta]: Value[]): number | undefined {
  if (!["f32", "f64"].includes(start.element.text)) return undefined;
  const numbers = [start, limit, delta].map(({ op, index }) => constantNumbers(op, index)?.[0] ?? NaN);
  const [first, last] = [numbers[0] / numbers[2], numbers[1] / numbers[2]];
  const isExact = numbers.every((number) => Math.fround(number) === number) && [first, last].every(Number.isInteger);
  const error = 1e-6 * (Math.abs(first) + Math.abs(last));
  const [least, most] = [-error, error].map((slack) => Math.ceil(last - first + (isExact && error < 1 ? 0 : slack)));
  return least === most && Number.isSafeInteger(most) ? Math.max(most, 0) : undefined;
}

export const inferRange: Infer = (operands) => {
  const bounds = operands.map((operand) => operand.entry());
  const [start, limit, delta] = bounds;
  if (delta.value === 0) return badConstant(operands[2], 0, "not be 0");
  const { element } = operands[0];
  if (element.kind === "float") return { sizes: [{ ...dependingOn(bounds), value: floatSteps(operands) }], element };
  const distance = derived(bounds, (first, last, step) => Math.sign(step) * (last - first));
  if ((distance.value ?? 0) < 0)
    return badConstant(operands[2], delta.value!, `lead from ${start.value} towards ${limit.value}`);
  const sizes = [derived(bounds, (first, last, step) => Math.ceil(Math.abs((last - first) / step)))];
  const elementAt = (index: number): Size => derived([start, delta], (first, step) => first + index * step);
  return { sizes, element, elements: () => listed(sizes, elementAt) };
};

/** The shape to which two shapes broadcast. */
export const inferBroadcastArgs: Infer = ([left, right]) => {
  const sizes = [derived([left.size(0), right.size(0)], Math.max)];
  const elements = (): Sizes | undefined => {
    const [first, second] = [left.elements(), right.elements()];
    return first && second && broadcast(first, second);
  };
  return needRank(left, 1) ?? needRank(right, 1) ?? { sizes, element: left.element, elements };
};

export const inferOneHot: Infer = ([indices, depth, on], _, op) => {
  const axis = integerOr(op, "axis", -1);
  if (axis < -1) return badAttribute(op, "axis", axis, "be -1 or more");
  if (axis > (indices.rank ?? Infinity))
    return badAttribute(op, "axis", axis, `be at most ${indices.rank}, because ${described(indices)}`);
  return (
    needAtLeast(depth, depth.integers(), 0) ?? {
      sizes: indices.sizes?.toSpliced(axis < 0 ? Infinity : axis, 0, depth.entry()),
      element: on.element,
    }
  );
};

/** Samples for each row of logits. */
export const inferMultinomial: Infer = ([logits, samples]) =>
  needRank(logits, 2) ?? { sizes: [logits.size(0), samples.entry()] };

export const inferSparseToDense: Infer = ([, shape, values]) => shaped(shape, values.element);
