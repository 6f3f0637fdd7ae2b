// Ops that fold dimensions away.
import type { Inferred, Size } from "../../core/inference";
import type { Type } from "../../core/types";
import type { Refinement } from "../assemble";
import { perOperandElement } from "../kit/costs";
import { isSet, needConstantAxes } from "../kit/needs";
import { retyped } from "../kit/outcomes";
import { computes, type Infer, type Outcome } from "../kit/rules";
import { dependingOn, normalAxis, ONE, UNKNOWN, without } from "../kit/sizes";
import type { Value } from "../kit/value";
import { folding, type Operation } from "./arithmetic";
import { like } from "./elementwise";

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

/** Along the axes that an operand lists. */
function reducedAlong(
  input: Value,
  axes: Value,
  keepsDimensions: boolean,
  count: number | undefined = axes.count,
): Outcome {
  const { sizes, element } = input;
  // A scalar has nothing to reduce, and some runtimes ignore its axes.
  if (!sizes?.length || count === 0) return like(input);
  const known = axes.integers();
  if (known) return needConstantAxes(axes, known, input) ?? reduced(input, known, keepsDimensions);
  const unsure = (...candidates: Size[]): Size => dependingOn([axes.entry(), ...candidates]);
  if (keepsDimensions) return { sizes: sizes.map((size) => (size.value === 1 ? size : unsure(size))), element };
  return {
    sizes: count === 1 ? sizes.slice(1).map((size, axis) => unsure(sizes[axis], size)) : undefined,
    element,
  };
}

const inferReduction: Infer = ([input, axes], _, op) => reducedAlong(input, axes, isSet(op, "keep_dims"));

/** An op with the operands input and axes, and the attribute `keep_dims`. */
export function reduction(operation?: Operation, identity?: Size): Refinement {
  return computes(operation ? folding(operation, identity, inferReduction) : inferReduction, perOperandElement());
}

/** Where the greatest or the least element is, along one axis. */
export const extremeIndex: Refinement = computes(
  retyped(([input, axis]) => reducedAlong(input, axis, false, 1)),
  perOperandElement(),
);

export const scan: Refinement = computes(
  ([input, axis]) => (input.rank ? needConstantAxes(axis, axis.integers(), input) : undefined) ?? like(input),
  perOperandElement(),
);
