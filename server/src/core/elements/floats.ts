// The formats of floats: what their bits stand for, and how a number is rounded to them.
import { keywordType, type Type } from "../types";

export const F64 = keywordType("f64");

interface Format {
  readonly fractionBits: number;
  readonly bias: number;
  /** Zero for a format without a sign. */
  readonly signBit: number;
  /** The bits of its largest finite number. */
  readonly largest: number;
  /** The bits of a number that is too large: infinity, or else NaN, or else `largest`. */
  readonly overflow: number;
  readonly hasInfinity: boolean;
}

/** The suffix says how it differs from IEEE's: FN has no infinity, UZ has NaN in the place of -0, and U no sign. */
function formatOf(layout: string): Format {
  const [, exponentDigits, fractionDigits, ownBias, suffix] = /E(\d)M(\d+)(?:B(\d+))?(.*)/.exec(layout)!;
  const [exponentBits, fractionBits] = [Number(exponentDigits), Number(fractionDigits)];
  const bias = ownBias ? Number(ownBias) : 2 ** (exponentBits - 1) - (suffix === "FNUZ" ? 0 : 1);
  const magnitudes = 2 ** (exponentBits + fractionBits);
  const overflow = magnitudes - (suffix === "" ? 2 ** fractionBits : suffix === "FNUZ" ? 0 : 1);
  // A float of under 8 bits has no room for NaN.
  const largest = magnitudes < 128 ? overflow : overflow - 1;
  return { fractionBits, bias, signBit: suffix === "FNU" ? 0 : magnitudes, largest, overflow, hasInfinity: !suffix };
}

/** Each name spells out its layout. */
const SMALL_FLOATS =
  "f4E2M1FN f6E2M3FN f6E3M2FN f8E3M4 f8E4M3 f8E4M3FN f8E4M3FNUZ f8E4M3B11FNUZ f8E5M2 f8E5M2FNUZ f8E5M3FNU f8E8M0FNU";

/** The floats that are narrower than a double. */
const FORMATS: ReadonlyMap<string, Format> = new Map([
  ["f16", formatOf("E5M10")],
  ["bf16", formatOf("E8M7")],
  ["tf32", formatOf("E8M10")],
  ["f32", formatOf("E8M23")],
  ...SMALL_FLOATS.split(" ").map((name) => [name, formatOf(name)] as const),
]);

const double = new DataView(new ArrayBuffer(8));

function decode(bits: number, { fractionBits, bias, signBit, largest, overflow, hasInfinity }: Format): number {
  const sign = signBit > 0 && bits >= signBit ? -1 : 1;
  const magnitude = sign < 0 ? bits - signBit : bits;
  if (hasInfinity && magnitude === overflow) return sign * Infinity;
  if (magnitude > largest || (bits === overflow && overflow > largest)) return NaN;
  // A format without a fraction holds only powers of two, and no zero.
  if (fractionBits === 0) return 2 ** (magnitude - bias);
  const one = 1 << fractionBits;
  const [exponent, fraction] = [magnitude >> fractionBits, magnitude & (one - 1)];
  return (sign * (exponent === 0 ? fraction : one + fraction) * 2 ** (Math.max(exponent, 1) - bias)) / one;
}

/** The bits of the nearest number that the format has, with ties to even. */
function encode(value: number, { fractionBits, bias, signBit, largest, overflow }: Format): number {
  const size = Math.abs(value);
  const exponent = Math.max(Math.floor(Math.log2(size)), Math.sign(fractionBits) - bias);
  const steps = size / 2 ** (exponent - fractionBits);
  const nearest = steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps);
  const unbounded = Math.max(0, (exponent + bias - 1) * 2 ** fractionBits + nearest);
  const magnitude = unbounded <= largest ? unbounded : overflow;
  const isSignless = overflow === signBit && (magnitude === 0 || magnitude === overflow);
  return (value < 0 || Object.is(value, -0)) && !isSignless ? signBit + magnitude : magnitude;
}

/** Absent for `f80` and `f128`, which hold more than a double can. */
export function floatOfBits(bits: number | bigint, { text }: Type): number | undefined {
  const format = FORMATS.get(text);
  if (text !== "f64") return format && decode(Number(bits), format);
  double.setBigUint64(0, BigInt(bits));
  return double.getFloat64(0);
}

/** The bits of a number once it is rounded to a type. Absent for `f80` and `f128`. */
export function bitsOfFloat(value: number, { text }: Type): bigint | undefined {
  const format = FORMATS.get(text);
  if (text !== "f64") return format && BigInt(encode(value, format));
  double.setFloat64(0, value);
  return double.getBigUint64(0);
}

/** What a written number becomes in a float type. MLIR too reads it as a double first. */
export function roundedTo({ text }: Type, value: number): number {
  const format = FORMATS.get(text);
  return format ? decode(encode(value, format), format) : value;
}

/** How many binary digits a number has in a type. A wider one than a double counts as a double. */
export function precisionOf({ text }: Type): number {
  return (FORMATS.get(text)?.fractionBits ?? 52) + 1;
}
