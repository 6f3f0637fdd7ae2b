// How much memory a value or a constant takes. Types must have their aliases resolved.
import { bitWidth, elementCount } from "../../core/literals";
import type { Type } from "../../core/types";
import { storageTypeOf } from "../../dialects/facts/storage";
import { elementOf, staticShapeOf } from "../../dialects/shapes";

const UNITS = ["KiB", "MiB", "GiB", "TiB", "PiB", "EiB"];

/** As runtimes store it: a boolean takes a byte, and elements of 2 or 4 bits are packed. */
function elementBits(element: Type): number | undefined {
  if (element.kind === "complex") {
    const part = elementBits(element.element);
    return part && 2 * part;
  }
  const width = bitWidth(storageTypeOf(element) ?? element);
  return width === undefined || width === 2 || width === 4 ? width : Math.ceil(width / 8) * 8;
}

/** Absent when the shape is not static, or the elements have no fixed size, as strings and resources don't. */
export function bytesOfType(type: Type): number | undefined {
  const shape = "shape" in type ? staticShapeOf(type) : [];
  const bits = elementBits(elementOf(type));
  const isScalable = "shape" in type && type.shapeText.includes("[");
  return shape && bits !== undefined && !isScalable ? Math.ceil((elementCount(shape) * bits) / 8) : undefined;
}

/** "1,024 elements". */
export function amount(count: number, noun: string): string {
  const digits = Number.isSafeInteger(count) ? String(count).replace(/\B(?=(\d{3})+$)/g, ",") : count.toPrecision(3);
  return `${digits} ${noun}${count === 1 ? "" : "s"}`;
}

/** "96 bytes", "1.5 KiB". */
export function bytesText(bytes: number): string {
  if (bytes < 1024) return amount(bytes, "byte");
  const power = Math.min(UNITS.length, Math.floor(Math.log2(bytes) / 10));
  const scaled = bytes / 1024 ** power;
  return `${Number(scaled.toPrecision(scaled < 1000 ? 3 : 4))} ${UNITS[power - 1]}`;
}

/** "6 elements, 24 bytes". Absent when the type settles neither. */
export function sizeText(type: Type): string | undefined {
  const shape = staticShapeOf(type);
  const bytes = bytesOfType(type);
  const parts = shape?.length ? [amount(elementCount(shape), "element")] : [];
  if (bytes !== undefined) {
    const exact = bytes >= 1024 ? ` (${amount(bytes, "byte")})` : "";
    parts.push(`${bytesText(bytes)}${exact}${elementBits(elementOf(type))! < 8 ? " when packed" : ""}`);
  }
  return parts.join(", ") || undefined;
}
