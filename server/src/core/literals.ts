// The sizes of numbers and of shapes.
import type { Type } from "./types";

/** The bits in one element, for the types whose size is fixed. */
export function bitWidth(type: Type): number | undefined {
  if (type.kind === "integer") return type.width;
  if (type.kind === "index") return 64;
  if (type.kind !== "float") return undefined;
  return type.text === "tf32" ? 19 : Number(/\d+/.exec(type.text)![0]);
}

export function elementCount(shape: readonly number[]): number {
  return shape.reduce((product, size) => product * size, 1);
}

/** Whether the digits of a token, decimal or hex, give less than 2 to a power. */
export function fitsBits(digits: string, bits: number): boolean {
  const significant = digits.replace(/^(0x)?0+(?=.)/, "$1");
  return significant.length <= bits + 2 && BigInt(significant) >> BigInt(bits) === 0n;
}
