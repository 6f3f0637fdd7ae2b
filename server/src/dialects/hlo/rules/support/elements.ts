// Element types: how quantized ones compare, and which widen to which.
import { bitWidth } from "../../../../core/literals";
import type { Finding } from "../../../../core/op";
import { surelyDiffer, type Type } from "../../../../core/types";
import { needElementsOf } from "../../../kit/needs";
import type { Value } from "../../../kit/value";
import { isQuantized, uniformOf, type Uniform } from "../../../quant/quantized";

/** Absent also when the parameters are not known, or each block has its own: no rule here covers that. */
export function quantizationOf(element: Type): Uniform | undefined {
  const uniform = uniformOf(element);
  return uniform?.blockAxes ? undefined : uniform;
}

/** Equal, or quantized alike but for scales and zero points. */
export function elementsAreCompatible(left: Type, right: Type): boolean {
  if (!isQuantized(left) || !isQuantized(right)) return !surelyDiffer(left, right);
  const [first, second] = [quantizationOf(left), quantizationOf(right)];
  if (!first || !second) return true;
  return (
    first.storageWidth === second.storageWidth &&
    first.storageMin === second.storageMin &&
    first.storageMax === second.storageMax &&
    first.expressed === second.expressed &&
    (first.axis === undefined) === (second.axis === undefined)
  );
}

/** Quantized elements have rules of their own. */
export function needUnquantizedElementsOf(value: Value, model: Value): Finding | undefined {
  return isQuantized(value.element) || isQuantized(model.element) ? undefined : needElementsOf(value, model);
}

export function differBeyondPrecision(left: Type, right: Type): boolean {
  return surelyDiffer(left, right) && !(left.kind === "float" && right.kind === "float");
}

/** The type itself, unless it is complex. */
export function realPart(element: Type): Type {
  return element.kind === "complex" ? element.element : element;
}

export function storedBits(element: Type): number | undefined {
  const bits = quantizationOf(element)?.storageWidth ?? bitWidth(realPart(element));
  return bits !== undefined && element.kind === "complex" ? 2 * bits : bits;
}

/** Whether a reducer may compute in `wide` on values of `narrow`. Floats of any precision may be mixed. */
export function canPromote(narrow: Type, wide: Type): boolean {
  if (narrow.kind !== wide.kind) return false;
  const [from, to] = [storedBits(narrow), storedBits(wide)];
  if (narrow.kind === "float" || from === undefined || to === undefined) return true;
  return from <= to && quantizationOf(narrow)?.expressed === quantizationOf(wide)?.expressed;
}
