// What is known of a value, and how that combines with what its type says.
import { contradiction, withInferred, type Inferred } from "../../core/inference";
import { elementCount } from "../../core/literals";
import { DYNAMIC, shapedType, type Type } from "../../core/types";
import { fixed, MOST_DIMENSIONS, UNKNOWN } from "../../dialects/kit/sizes";
import { elementOf, shapeOf, staticShapeOf } from "../../dialects/shapes";
import { isResource, isVariant, subtypesOf } from "../../dialects/tf-type/compatibility";

/** It is at least what the value's type says. */
export interface Fact {
  readonly type: Type;
  /** Of a small tensor of integers. */
  readonly elements?: readonly (number | undefined)[];
  /** For the result of an op that computes it. */
  readonly inferred?: Inferred;
}

/** Of a variable or a list. */
export function isHandle(type: Type | undefined): boolean {
  return type?.kind === "tensor" && (isResource(type) || isVariant(type));
}

function hidesContents(type: Type): boolean {
  return isHandle(type) && subtypesOf(type).every((subtype) => !shapeOf(subtype));
}

export function isPartlyUnknown(type: Type | undefined): boolean {
  return type?.kind === "tensor" && (!staticShapeOf(type) || hidesContents(type));
}

export function mayHoldSizes(type: Type): boolean {
  const { kind } = elementOf(type);
  const shape = "shape" in type ? staticShapeOf(type) : [];
  return (kind === "integer" || kind === "index") && (!shape || elementCount(shape) <= MOST_DIMENSIONS);
}

function commonTo<T>(lists: readonly (readonly T[] | undefined)[], unknown: T): T[] | undefined {
  const [first] = lists;
  if (!first || lists.some((list) => list?.length !== first.length)) return undefined;
  return first.map((entry, index) => (lists.every((list) => list![index] === entry) ? entry : unknown));
}

/** A handle takes on what an earlier one says of its contents. */
function withContents(type: Type, element: Type | undefined): Type {
  if (type.kind !== "tensor" || !element || !hidesContents(type)) return type;
  const filled = shapedType("tensor", type.shape, element);
  return isHandle(filled) && isResource(filled) === isResource(type) && !hidesContents(filled) ? filled : type;
}

export function refined(type: Type, inferred: Inferred | undefined): Type {
  if (!inferred || contradiction(type, inferred) !== undefined) return type;
  return withContents(withInferred(type, inferred), inferred.element);
}

/** For a value that is one of `others`. */
export function joined(type: Type, others: readonly (Fact | undefined)[]): Fact {
  const shapes = others.map((other) => shapeOf(other?.type));
  const sizes = commonTo(shapes, DYNAMIC)?.map((size) => (size === DYNAMIC ? UNKNOWN : fixed(size)));
  const [element, ...rest] = others.map((other) => other && elementOf(other.type));
  const isShared = rest.every((other) => other?.text === element?.text);
  const elements = others.map((other) => other?.elements);
  return {
    type: refined(type, { sizes, element: isShared ? element : undefined }),
    elements: commonTo(elements, undefined),
  };
}

export function saySame(left: Fact, right: Fact): boolean {
  return left.type.text === right.type.text && left.elements?.join() === right.elements?.join();
}
