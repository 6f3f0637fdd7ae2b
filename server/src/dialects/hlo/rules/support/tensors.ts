// Tensors whose dynamic dimensions may have upper bounds, and when two types are compatible.
import type { Inferred } from "../../../../core/inference";
import type { Finding } from "../../../../core/op";
import { DYNAMIC, surelyDiffer, tensorType, type ShapedType, type Type } from "../../../../core/types";
import { like } from "../../../families/elementwise";
import { firstFinding, shown } from "../../../findings";
import { needSameShapes } from "../../../kit/agreement";
import { badType, unfit } from "../../../kit/needs";
import { shapeFrom } from "../../../kit/sizes";
import type { Value } from "../../../kit/value";
import { shapesAgree, type Shape } from "../../../shapes";
import { boundsOf, fitsWithin, limitsOf } from "../../bounds";
import { elementsAreCompatible } from "./elements";

export interface Bounded extends Inferred {
  /** The most that each dimension can be, or `DYNAMIC`. */
  readonly limits?: Shape;
}

/** A tensor of a known rank, whose sizes a number holds exactly. */
export function isRanked(type: Type): type is ShapedType & { readonly shape: Shape } {
  return type.kind === "tensor" && !type.hasAlias && (type.shape?.every(Number.isSafeInteger) ?? false);
}

export function withShape(value: Value, shape: Shape | undefined): Value {
  return value.withType(tensorType(shape, value.element));
}

/** What follows from a value. Its bounds follow in the same way. */
export function withBounds(value: Value, infer: (value: Value) => Inferred = like): Bounded {
  if (!boundsOf(value.type)) return infer(value);
  const { sizes } = infer(withShape(value, limitsOf(value.type)));
  return { ...infer(value), limits: sizes && shapeFrom(sizes) };
}

/** The least limit that any of the values has, in each dimension. */
export function tightestLimits(values: readonly Value[]): Shape | undefined {
  const least = (left: number, right: number = DYNAMIC): number =>
    left !== DYNAMIC && fitsWithin(left, right) ? left : right;
  return values
    .map(({ type }) => limitsOf(type))
    .reduce((left, right) => left?.map((limit, axis) => least(limit, right?.[axis])));
}

/** The first dimension whose size is over its limit, or -1. */
function axisOverLimit(shape: Shape | undefined, limits: Shape | undefined): number {
  return shape && limits ? shape.findIndex((size, axis) => !fitsWithin(size, limits[axis] ?? DYNAMIC)) : -1;
}

/** Neither has a size that is over the other's bound. */
export function needWithinBounds(value: Value, { sizes, limits }: Bounded): Finding | undefined {
  const over = axisOverLimit(value.shape, limits);
  if (over >= 0) return unfit(value, `have a size of at most ${limits![over]} in dimension ${over}`);
  const under = boundsOf(value.type) ? axisOverLimit(sizes && shapeFrom(sizes), limitsOf(value.type)) : -1;
  return under < 0 ? undefined : unfit(value, `have room for ${sizes![under].value} in dimension ${under}`);
}

export function needElements(value: Value, element: Type | undefined, reason?: string): Finding | undefined {
  if (!element || elementsAreCompatible(value.element, element)) return undefined;
  return badType(value, `have ${shown(element)} elements`, reason);
}

/** MLIR holds each against the first, and not against the others. */
export function needShapesOfFirst([first, ...others]: readonly Value[]): Finding | undefined {
  return firstFinding(others, (other) => needSameShapes([first, other]));
}

/** The same up to dynamic sizes, encodings and quantization parameters. */
export function typesAreCompatible(left: Type, right: Type): boolean {
  if (left.hasAlias || right.hasAlias) return true;
  if (!("shape" in left && "shape" in right)) return !surelyDiffer(left, right);
  if (!elementsAreCompatible(left.element, right.element)) return false;
  if (!isRanked(left) || !isRanked(right)) return true;
  const fits = (sized: typeof left, bounded: Type): boolean => axisOverLimit(sized.shape, limitsOf(bounded)) < 0;
  return shapesAgree(left.shape, right.shape) && fits(left, right) && fits(right, left);
}
