// What an op computes: the shapes of its results, where each size comes from, and what it costs.
import type { Attribute } from "./attributes";
import { DYNAMIC, shapedType, type Type } from "./types";

/** One size of an operand, or one element of an operand that holds sizes. */
export interface Origin {
  readonly operand: number;
  readonly of: "dimension" | "element";
  /** A negative one counts from the end, where the rank is unknown. */
  readonly index: number;
}

export interface Size {
  /** Absent when it is unknown. Then, if it comes from nothing, only running the op would tell. */
  readonly value: number | undefined;
  readonly from: readonly Origin[];
}

/** What an op's operands imply of one result. */
export interface Inferred {
  /** Absent when the rank is unknown. */
  readonly sizes: readonly Size[] | undefined;
  readonly element?: Type;
  /** The elements of a small tensor of integers, such as a shape. Only features that follow a chain of ops ask. */
  elements?(): readonly Size[] | undefined;
}

/** Something for each result, or a sentence on why the operands can't go together. */
export type Inference = { readonly results: readonly (Inferred | undefined)[] } | { readonly conflict: string };

/** What is known of an op's values, which may be more than its text says. */
export interface Knowledge {
  readonly operandTypes: readonly Type[];
  readonly resultTypes: readonly Type[];
  /** The elements of a small operand of integers, as far as they are known. */
  elementsOf?(operand: number): readonly (number | undefined)[] | undefined;
}

/** Without `known`, these go by the op's own types, and the constants that define its operands. */
export interface Computation<Op> {
  /** Absent when it can't tell. */
  infer?(op: Op, known?: Knowledge): Inference | undefined;
  /** Arithmetic operations, in which a multiply-add is two. Absent when a size that they depend on is unknown. */
  cost?(op: Op, known?: Knowledge): number | undefined;
  /** The attribute that holds its elements, if it is a constant. */
  constantValue?(op: Op): Attribute | undefined;
}

/** The first dimension in which a type contradicts what was inferred, or "rank". */
export function contradiction(type: Type, { sizes }: Inferred): number | "rank" | undefined {
  if (type.kind !== "tensor" || !type.shape || !sizes) return undefined;
  if (type.shape.length !== sizes.length) return "rank";
  const axis = type.shape.findIndex((size, index) => size !== DYNAMIC && size !== (sizes[index].value ?? size));
  return axis < 0 ? undefined : axis;
}

/** The type with the inferred shape. Where nothing was inferred, it keeps its own sizes. */
export function withInferred(type: Type, { sizes }: Inferred): Type {
  if (type.kind !== "tensor" || !sizes) return type;
  const own = type.shape?.length === sizes.length ? type.shape : undefined;
  const shape = sizes.map(({ value }, axis) => value ?? own?.[axis] ?? DYNAMIC);
  if (own?.every((size, axis) => size === shape[axis])) return type;
  // An encoding, such as the bounds of dynamic sizes, is about the shape that it was written for.
  return shapedType("tensor", shape, type.element, own && shape.includes(DYNAMIC) ? type.extras : []);
}
