// Numbers as MLIR prints them.
import { bitsOfFloat, F64, precisionOf, roundedTo } from "../../core/elements/floats";
import { bitsOf, scalarOf } from "../../core/elements/scalars";
import type { Type } from "../../core/types";

const SHORT_DIGITS = 6;
const MOST_PADDING_ZEROS = 3;

/** `digits` times ten to the `exponent`. */
interface Decimal {
  readonly digits: string;
  readonly exponent: number;
  /** How many the digits take in binary. */
  readonly bits: number;
}

/** Of a positive number. */
function exactly(value: number): Decimal {
  let exponent = 0;
  for (; !Number.isInteger(value); exponent--) value *= 2;
  const whole = BigInt(value) * 5n ** BigInt(-exponent);
  const hex = whole.toString(16);
  return { digits: String(whole), exponent, bits: 4 * (hex.length - 1) + 32 - Math.clz32(parseInt(hex[0], 16)) };
}

/**
 * Up to `count` significant digits, and the power of ten of the first. LLVM cuts the number to about that length
 * before it rounds, so the last digit is not always the nearest.
 */
function significant({ digits: all, exponent, bits }: Decimal, count: number): { digits: string; power: number } {
  const spareBits = bits - Math.ceil((count * 196) / 59);
  const kept = all.slice(0, all.length - Math.max(0, Math.floor((spareBits * 59) / 196)));
  const head = kept.slice(0, count);
  const digits = kept[count] >= "5" ? String(BigInt(head) + 1n) : head;
  return { digits: digits.replace(/0+$/, ""), power: all.length - 1 + exponent + digits.length - head.length };
}

function signed(power: number, width: number): string {
  return (power < 0 ? "-" : "+") + String(Math.abs(power)).padStart(width, "0");
}

/** Absent where the digits would read as an integer. */
function magnitudeText(value: number, type: Type): string | undefined {
  if (value === 0) return "0.000000e+00";
  const exact = exactly(value);
  const short = significant(exact, SHORT_DIGITS);
  const text = `${short.digits[0]}.${short.digits.slice(1).padEnd(SHORT_DIGITS, "0")}e${signed(short.power, 2)}`;
  if (roundedTo(type, Number(text)) === value) return text;
  const fullDigits = 2 + Math.floor((precisionOf(type) * 59) / 196);
  const { digits, power } = significant(exact, fullDigits);
  const zeros = power < 0 ? -power : power + 1 - digits.length;
  if (zeros > MOST_PADDING_ZEROS || power >= fullDigits)
    return `${digits[0]}.${digits.slice(1) || "0"}E${signed(power, 1)}`;
  if (power < 0) return `0.${"0".repeat(zeros - 1)}${digits}`;
  return zeros < 0 ? `${digits.slice(0, power + 1)}.${digits.slice(power + 1)}` : undefined;
}

/** An infinity, a NaN and a long whole number are printed as their bits. */
function floatText(value: number, bits: bigint, type: Type): string {
  const text = Number.isFinite(value) ? magnitudeText(Math.abs(value), type) : undefined;
  if (text === undefined) return `0x${bits.toString(16).toUpperCase()}`;
  return value < 0 || Object.is(value, -0) ? `-${text}` : text;
}

export function doubleText(value: number): string {
  return floatText(value, bitsOfFloat(value, F64)!, F64);
}

/** Nothing where MLIR's way with the literal is not known. */
export function numberText(literal: string, type: Type): string | undefined {
  const [value, bits] = [scalarOf(literal, type), bitsOf(literal, type)];
  if (value === undefined || bits === undefined) return undefined;
  return type.kind === "float" ? floatText(Number(value), bits, type) : String(value);
}

/** In an array or a constant, any integer of one bit is a boolean. */
export function elementText(literal: string, type: Type): string | undefined {
  const text = numberText(literal, type);
  return text && type.kind === "integer" && type.width === 1 ? String(text !== "0") : text;
}
