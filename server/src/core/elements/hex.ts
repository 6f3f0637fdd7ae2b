// Numbers as the bytes that MLIR stores, in hex, with the lowest byte of each first.
import { bitWidth } from "../literals";
import type { Type } from "../types";
import { floatOfBits } from "./floats";
import { bitsOf, codeAt, isSignedInteger, scalarOfBits, type Scalars } from "./scalars";

/** A short literal would stand for a great many bytes of a wider integer. */
const WIDEST_ENCODED = 1024;

/** What a constant must hold. */
export interface Layout {
  /** An integer, an index or a float. */
  readonly scalar: Type;
  /** The scalars in an element: two for a complex one, and otherwise one. */
  readonly parts: number;
  readonly count: number;
}

export interface Packing {
  /** The bits from one scalar to the next. */
  readonly slot: number;
  readonly isSplat: boolean;
}

/** The bits that a scalar takes when it has whole bytes to itself. */
export function slotOf(scalar: Type): number {
  return Math.ceil(bitWidth(scalar)! / 8) * 8;
}

/**
 * The length of the data tells the packings apart. MLIR gives each scalar whole bytes, except that most versions pack
 * booleans, and a TFLite buffer packs scalars of 2 and 4 bits too. Absent when the length fits none.
 */
export function packingOf(
  hex: string,
  { scalar, parts, count }: Layout,
  source: "attribute" | "blob",
): Packing | undefined {
  const width = bitWidth(scalar)!;
  const holds = (elements: number, slot: number): boolean =>
    hex.length === 2 * Math.ceil((elements * parts * slot) / 8);
  const isPacked = width < 8 && 8 % width === 0 && count > 1 && holds(count, width);
  // The bytes of one element are a splat, unless they are packed booleans. A blob is never one.
  const mayBeSplat = count === 1 || (source === "attribute" && !(isPacked && width * parts === 1));
  // MLIR once gave tf32 a width of 32.
  for (const slot of scalar.text === "tf32" ? [24, 32] : [slotOf(scalar)]) {
    if (mayBeSplat && holds(1, slot)) return { slot, isSplat: true };
    if (holds(count, slot)) return { slot, isSplat: false };
  }
  return isPacked ? { slot: width, isSplat: false } : undefined;
}

function reversedBytes(hex: string): string {
  let reversed = "";
  for (let end = hex.length; end > 0; end -= 2) reversed += hex.slice(end - 2, end);
  return reversed;
}

function narrowScalars(words: Uint16Array, type: Type, slot: number, length: number): Scalars {
  const width = bitWidth(type)!;
  const [mask, sign] = [2 ** width - 1, isSignedInteger(type) ? (2 ** width) >> 1 : 0];
  const meaningOf = (code: number): number => {
    // Any byte but zero is true.
    const bits = width === 1 ? Math.sign(code) : code & mask;
    return type.kind === "float" ? floatOfBits(bits, type)! : (bits ^ sign) - sign;
  };
  return { length, at: (index) => meaningOf(codeAt(words, slot, index)), codes: { words, slot, length, meaningOf } };
}

/** The first `length` scalars. Absent for a float that is wider than a double, and for digits that aren't hex. */
export function decodeHex(hex: string, type: Type, slot: number, length: number): Scalars | undefined {
  if (type.kind === "float" && slot > 64) return undefined;
  const bytes = Math.ceil((length * slot) / 8);
  const data = new ArrayBuffer(bytes + (bytes % 2));
  if (Buffer.from(data).write(hex.slice(0, 2 * bytes), "hex") < bytes) return undefined;
  if (slot <= 16) return narrowScalars(new Uint16Array(data), type, slot, length);
  const Integers = bitWidth(type) === 32 ? (isSignedInteger(type) ? Int32Array : Uint32Array) : undefined;
  const Numbers = type.kind === "float" ? { f32: Float32Array, f64: Float64Array }[type.text] : Integers;
  const numbers = Numbers && new Numbers(data);
  if (numbers) return { length, at: (index) => numbers[index], numbers };
  const longs = bitWidth(type) === 64 ? new (isSignedInteger(type) ? BigInt64Array : BigUint64Array)(data) : undefined;
  const digits = slot / 4;
  const bitsAt = (index: number): bigint =>
    BigInt(`0x${reversedBytes(hex.slice(index * digits, (index + 1) * digits))}`);
  return { length, at: (index) => longs?.[index] ?? scalarOfBits(bitsAt(index), type)! };
}

/** Gives each literal whole bytes, in upper case. Absent when the encoding of one is unknown. */
export function encodeHex(literals: Iterable<string>, type: Type): string | undefined {
  const width = bitWidth(type);
  if (width === undefined || width > WIDEST_ENCODED) return undefined;
  const [scalars, digits] = [[] as string[], slotOf(type) / 4];
  for (const literal of literals) {
    const bits = bitsOf(literal, type);
    if (bits === undefined) return undefined;
    scalars.push(reversedBytes(bits.toString(16).padStart(digits, "0")));
  }
  return scalars.join("").toUpperCase();
}
