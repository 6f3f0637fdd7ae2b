// One number of an integer, index or float type: as it is written, as bits, and as a value.
import { bitWidth } from "../literals";
import type { Type } from "../types";
import { bitsOfFloat, floatOfBits, roundedTo } from "./floats";

/** An integer may be a bigint, and is one where a number can't hold it. A boolean is 0 or 1. */
export type Scalar = number | bigint;

/** The time to read an integer grows faster than its length. */
const LONGEST_LITERAL = 10_000;
const INTEGER = /^-?(?:\d+|0x[\da-fA-F]+)$/;

/** A signless integer counts as signed, so 255 and -1 are one value of an i8. */
export function isSignedInteger(type: Type): boolean {
  return type.kind === "index" || (type.kind === "integer" && type.signedness !== "unsigned" && type.text !== "i1");
}

/** Bits above the type's width are ignored. Absent for a float that is wider than a double. */
export function scalarOfBits(bits: bigint, type: Type): Scalar | undefined {
  const value = (isSignedInteger(type) ? BigInt.asIntN : BigInt.asUintN)(bitWidth(type)!, bits);
  if (type.kind === "float") return floatOfBits(value, type);
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** A float may be written as its bits, as in `0x7FC00000`. */
function isDecimalFloat(literal: string, type: Type): boolean {
  return type.kind === "float" && !literal.includes("x") && !Number.isNaN(Number(literal));
}

/** What MLIR stores for a literal. Absent when it is no number of the type, or the encoding is unknown. */
export function bitsOf(literal: string, type: Type): bigint | undefined {
  if (isDecimalFloat(literal, type)) return bitsOfFloat(Number(literal), type);
  if (literal === "true" || literal === "false") return BigInt(literal === "true");
  const width = bitWidth(type);
  if (width === undefined || literal.length > LONGEST_LITERAL || !INTEGER.test(literal)) return undefined;
  return BigInt.asUintN(width, literal[0] === "-" ? -BigInt(literal.slice(1)) : BigInt(literal));
}

/** The value that a literal has in a type. Absent when it is no number of the type. */
export function scalarOf(literal: string, type: Type): Scalar | undefined {
  if (isDecimalFloat(literal, type)) return roundedTo(type, Number(literal));
  // Nearly every integer that a rule asks for is short enough to be itself.
  const isWide = type.kind === "index" || (type.kind === "integer" && type.width >= 32);
  if (isWide && /^\d{1,9}$/.test(literal)) return Number(literal);
  const bits = bitsOf(literal, type);
  return bits === undefined ? undefined : scalarOfBits(bits, type);
}

/** Numbers in order. Most hex data comes with `codes` or `numbers` too, for loops over millions. */
export interface Scalars {
  readonly length: number;
  at(index: number): Scalar;
  readonly codes?: Codes;
  readonly numbers?: Float32Array | Float64Array | Int32Array | Uint32Array;
}

/** Scalars of at most 16 bits, which fill each word from its low end. */
export interface Codes {
  readonly words: Uint16Array;
  /** The bits that each takes. */
  readonly slot: number;
  readonly length: number;
  meaningOf(code: number): number;
}

export function codeAt(words: Uint16Array, slot: number, index: number): number {
  const bit = index * slot;
  return (words[bit >> 4] >> (bit & 15)) & ((1 << slot) - 1);
}
