// What the ops that make, move or select data have in common.
import type { Size } from "../../core/inference";
import type { Finding, OpView } from "../../core/op";
import type { Refinement } from "../assemble";
import { free } from "../kit/costs";
import { integerOr, needAxesAttribute, needConstantAxes } from "../kit/needs";
import { computes, type Infer, type Outcome } from "../kit/rules";
import { fixed, MOST_DIMENSIONS, normalAxis, productOf, valuesOf, type Sizes } from "../kit/sizes";
import { Value } from "../kit/value";

/** An op that does no arithmetic. */
export function moves(infer: Infer): Refinement {
  return computes(infer, free);
}

/** For a verifier that checks the operands as inference does, and leaves the results alone. */
export function objection(outcome: Outcome): Finding | undefined {
  return outcome && "message" in outcome ? outcome : undefined;
}

/** The operand or the attribute that names a dimension. */
export type Axis = Value | { readonly attribute: string; readonly value: number };

export function axisAttribute(op: OpView, attribute: string = "axis"): Axis {
  return { attribute, value: integerOr(op, attribute, 0) };
}

export function needAxis(axis: Axis, within: Value): Finding | undefined {
  if (!(axis instanceof Value)) return needAxesAttribute(axis.attribute, axis.value, within);
  return needConstantAxes(axis, valuesOf([axis.entry()]), within);
}

/** Counted from the start, if the rank is known. */
export function axisIn(axis: Axis, rank: number | undefined): Size {
  const { value, from } = axis instanceof Value ? axis.entry() : fixed(axis.value);
  if (value === undefined) return rank === 1 ? fixed(0) : { value, from };
  return { value: normalAxis(value, rank ?? 0), from };
}

export function countOf(value: Value): Size {
  return productOf(value.sizes ?? [value.size(0)]);
}

/** The elements of a tensor of these sizes, if it is small. */
export function listed(sizes: Sizes | undefined, elementAt: (index: number) => Size): Sizes | undefined {
  const length = sizes && productOf(sizes).value;
  if (length === undefined || length > MOST_DIMENSIONS) return undefined;
  return Array.from({ length }, (_, index) => elementAt(index));
}
