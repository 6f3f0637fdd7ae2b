// Whether the numbers of a constant fit its type.
import { counted, shortened } from "../text/wording";
import type { AliasRule } from "./alias-rules";
import { F64 } from "./elements/floats";
import { packingOf, slotOf } from "./elements/hex";
import { bitWidth, elementCount } from "./literals";
import { DYNAMIC, I64, integerType, tensorType, type ShapedType, type Type } from "./types";

const WIDEST_CHECKED = 1024;
const RESOURCE = "dense_resource";

/** What a run of scalar literals holds: enough to check it once its type is known, without keeping it. */
export class LiteralSummary {
  count = 0;
  integers = 0;
  strings = 0;
  firstFloat: string | undefined;
  firstDecimal: string | undefined;
  firstBoolean: string | undefined;
  firstString: string | undefined;
  hasMinusZero = false;
  lowest: number | bigint = 0;
  highest: number | bigint = 0;

  /** `kept` gets each integer. */
  constructor(private readonly kept?: number[]) {}

  addString(literal: string): void {
    this.strings++;
    this.firstString ??= literal;
  }

  addInteger(digits: string, isNegative: boolean): void {
    this.integers++;
    if (digits[1] !== "x") this.firstDecimal ??= isNegative ? `-${digits}` : digits;
    // A number of more digits than any type in use holds isn't worth the time that BigInt would take.
    const magnitude = digits.length < 15 ? Number(digits) : digits.length < 400 ? BigInt(digits) : 1;
    if (isNegative && !magnitude) this.hasMinusZero = true;
    if (isNegative && -magnitude < this.lowest) this.lowest = -magnitude;
    if (!isNegative && magnitude > this.highest) this.highest = magnitude;
    this.kept?.push(Number(isNegative ? -magnitude : magnitude));
  }
}

/** One value, or nested lists of them. */
export interface Elements {
  readonly summary: LiteralSummary;
  /** What the brackets give. Absent for one value with no brackets. */
  readonly shape: readonly number[] | undefined;
}

function floatFault(summary: LiteralSummary, type: Type): string | undefined {
  const { firstDecimal, firstBoolean, firstString, hasMinusZero, lowest, highest } = summary;
  if (firstDecimal) return `A value of type ${type.text} needs a decimal point: write ${shortened(firstDecimal)}.0.`;
  const other = firstBoolean ?? firstString;
  if (other) return `Expected a value of type ${type.text}, but found ${shortened(other)}.`;
  if (lowest < 0 || hasMinusZero) return "A float in hex is its bits, sign and all, so it has no minus.";
  const width = bitWidth(type)!;
  return highest < 1n << BigInt(width)
    ? undefined
    : `0x${highest.toString(16)} has more than the ${width} bits of ${type.text}.`;
}

function scalarFault(summary: LiteralSummary, type: Type): string | undefined {
  if (type.kind === "float") return floatFault(summary, type);
  if (type.kind !== "integer" && type.kind !== "index") return undefined;
  const { firstFloat, firstBoolean, firstString, hasMinusZero, lowest, highest } = summary;
  const width = bitWidth(type)!;
  const other = firstFloat ?? firstString ?? (width === 1 ? undefined : firstBoolean);
  if (other) return `Expected an integer of type ${type.text}, but found ${shortened(other)}.`;
  if (hasMinusZero) return "-0 is no integer. Write 0.";
  if (width > WIDEST_CHECKED) return undefined;
  const signedness = width === 0 ? "unsigned" : type.kind === "integer" ? type.signedness : "signed";
  const least = signedness === "unsigned" ? 0n : -(1n << BigInt(width - 1));
  const most = (1n << BigInt(signedness === "signed" ? width - 1 : width)) - 1n;
  const outside = lowest < least ? lowest : highest > most ? highest : undefined;
  return outside === undefined ? undefined : `${outside} doesn't fit in ${type.text}, which holds ${least} to ${most}.`;
}

export function numberRule(summary: LiteralSummary, written: Type | undefined): AliasRule {
  return (aliases) => {
    const type = written ? aliases.type(written) : summary.firstFloat ? F64 : I64;
    const isNumeric = bitWidth(type) !== undefined || type.kind === "alias" || type.kind === "dialect";
    return isNumeric ? scalarFault(summary, type) : `A number can't have the type ${shortened(type.text)}.`;
  };
}

export function arrayRule(summary: LiteralSummary, written: Type): AliasRule {
  return (aliases) => {
    const type = aliases.type(written);
    if (type.kind === "alias") return undefined;
    const width = bitWidth(type);
    if (width === undefined) return `An array holds integers or floats, not ${shortened(type.text)}.`;
    // MLIR once gave tf32 a width of 32.
    if (width % 8 !== 0 && width !== 1 && type.text !== "tf32") {
      return `An array's elements are i1 or whole bytes, and ${type.text} has ${width} bits.`;
    }
    if (width === 1 && summary.integers > 0) return `An array of ${type.text} holds true and false.`;
    // Here alone, MLIR takes a negative number for the bits of an unsigned one.
    return scalarFault(summary, type.kind === "integer" && type.signedness === "unsigned" ? integerType(width) : type);
  };
}

function hexFault(literal: string, type: ShapedType, scalar: Type): string | undefined {
  if (literal.length % 2 !== 0 || !/^"0x[\da-fA-F]*"$/.test(literal)) {
    return `A string of ${type.element.text} data is "0x" and then pairs of hex digits, but found ${shortened(literal)}.`;
  }
  const [hex, count, parts] = [literal.slice(3, -1), elementCount(type.shape!), scalar === type.element ? 1 : 2];
  const slot = packingOf(hex, { scalar, parts, count }, "attribute")?.slot;
  // MLIR packs only booleans.
  if (slot !== undefined && (slot % 8 === 0 || slot * parts === 1)) return undefined;
  return `${type.text} needs ${counted((slotOf(scalar) / 8) * parts * count, "byte")} of data, but found ${hex.length / 2}.`;
}

function elementsFault({ summary, shape }: Elements, type: ShapedType): string | undefined {
  if (shape && shape.join() !== type.shape!.join()) {
    return `The elements have the shape [${shape.join(", ")}], but ${type.text} needs [${type.shape!.join(", ")}].`;
  }
  const { element } = type;
  const scalar = element.kind === "complex" ? element.element : element;
  if (scalar.kind === "alias" || scalar.kind === "dialect") return undefined;
  if (bitWidth(scalar) === undefined) {
    return summary.count === summary.strings
      ? undefined
      : `A constant of ${shortened(element.text)} can't be written as numbers.`;
  }
  if (!shape && summary.count === 1 && summary.firstString) return hexFault(summary.firstString, type, scalar);
  const count = elementCount(type.shape!);
  if (scalar !== element && (shape || count > 0) && summary.count !== 2 * (shape ? count : 1)) {
    return `Each element of ${type.text} is a pair, as in (1.0, 0.0).`;
  }
  return scalarFault(summary, scalar);
}

function constantRule(kind: string, written: Type, fault: (type: ShapedType) => string | undefined): AliasRule {
  return (aliases) => {
    const type = aliases.type(written);
    if (type.kind === "alias" || type.kind === "dialect") return undefined;
    if (!("shape" in type)) return `A ${kind} constant has a tensor or vector type, not ${shortened(type.text)}.`;
    const isStatic = kind === RESOURCE || (type.shape && !type.shape.includes(DYNAMIC));
    return isStatic ? fault(type) : `A ${kind} constant needs a static shape, not ${type.text}.`;
  };
}

export function resourceRule(type: Type): AliasRule {
  return constantRule(RESOURCE, type, () => undefined);
}

/** `dense<>` has no elements. */
export function denseRule(elements: Elements | undefined, written: Type): AliasRule {
  return constantRule("dense", written, (type) => {
    if (elements) return elementsFault(elements, type);
    const count = elementCount(type.shape!);
    return count === 0 ? undefined : `${type.text} needs ${counted(count, "element")}, but found none.`;
  });
}

export interface SparseElements {
  readonly indices: Elements;
  /** The numbers in `indices`, in order. */
  readonly coordinates: readonly number[];
  readonly values: Elements;
}

function sparseFault({ indices, coordinates, values }: SparseElements, type: ShapedType): string | undefined {
  const sizes = type.shape!;
  const [count, ...inner] = indices.shape ?? [1, sizes.length];
  const fault =
    scalarFault(indices.summary, I64) ?? elementsFault(values, tensorType(values.shape ?? [count], type.element));
  if (fault) return fault;
  if (inner.length === 0 ? sizes.length !== 1 : inner.join() !== String(sizes.length)) {
    return `An index into ${type.text} is a list of ${counted(sizes.length, "number")}.`;
  }
  if (values.shape && values.shape.join() !== String(count)) {
    return `With ${count === 1 ? "1 index" : `${count} indices`}, the values are a list of ${count}, not of the shape [${values.shape.join(", ")}].`;
  }
  const all = indices.shape ? coordinates : sizes.map(() => coordinates[0]);
  const outside = all.findIndex((value, at) => value < 0 || value >= sizes[at % sizes.length]);
  if (outside < 0) return undefined;
  const start = outside - (outside % sizes.length);
  return `The index [${all.slice(start, start + sizes.length).join(", ")}] lies outside ${type.text}.`;
}

export function sparseRule(elements: SparseElements | undefined, written: Type): AliasRule {
  return constantRule("sparse", written, (type) => elements && sparseFault(elements, type));
}
