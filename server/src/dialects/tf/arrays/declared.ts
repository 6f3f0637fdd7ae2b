// The shapes that TensorFlow's types and attributes declare.
import type { Inferred } from "../../../core/inference";
import type { OpView } from "../../../core/op";
import { tensorType, type Type } from "../../../core/types";
import { fixed, UNKNOWN, type Sizes } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { elementOf } from "../../shapes";
import { subtypesOf } from "../../tf-type/compatibility";

export function elementHeld(handle: Value): Type | undefined {
  const subtypes = subtypesOf(handle.type);
  return subtypes.length === 1 ? elementOf(subtypes[0]) : undefined;
}

/** The tensor in a variable, or an item of a list. Its dimensions count as those of the handle. */
export function contentOf(handle: Value): Value {
  const subtypes = subtypesOf(handle.type);
  return handle.withType(subtypes.length === 1 ? subtypes[0] : tensorType(undefined, handle.element));
}

/** The sizes of the op's `shape = #tf_type.shape<…>`. */
export function shapeAttribute(op: OpView): Sizes | undefined {
  const attribute = op.attribute("shape");
  const shape = attribute?.kind === "dialect" ? attribute.fields?.shape : undefined;
  if (!Array.isArray(shape)) return undefined;
  return shape.map((size: number) => (size >= 0 && Number.isSafeInteger(size) ? fixed(size) : UNKNOWN));
}

/** In old graphs, the shape of a scalar stands for an unknown one. */
export function declaredShape(op: OpView): Inferred | undefined {
  const sizes = shapeAttribute(op);
  return sizes?.length ? { sizes } : undefined;
}
