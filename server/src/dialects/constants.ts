// The values of attributes and of constant operands.
import { integerValue, type Attribute } from "../core/attributes";
import { bitWidth, elementCount, integerOf } from "../core/literals";
import type { OpView } from "../core/op-view";
import { elementOf, staticShapeOf } from "./shapes";

// No rule needs more, and weights must not be decoded at each edit.
const MOST_ELEMENTS = 65_536;
const SCALAR = /-?\s*0x[\da-f]+|-?\s*\d+|true|false/gi;
const CONSTANT_OPS = new Set([
  "tf.Const",
  "arith.constant",
  "tfl.pseudo_const",
  "stablehlo.constant",
  "mhlo.constant",
  "chlo.constant",
]);

function hexIntegers(hex: string, width: number, isSigned: boolean): number[] {
  return (hex.match(new RegExp(`.{${width / 4}}`, "g")) ?? []).map((littleEndian) => {
    const value = BigInt(`0x${littleEndian.match(/../g)!.reverse().join("")}`);
    return Number(isSigned ? BigInt.asIntN(width, value) : value);
  });
}

function denseIntegers(attribute: Attribute): number[] | undefined {
  if (attribute.kind !== "dense" || !attribute.type) return undefined;
  const shape = staticShapeOf(attribute.type);
  const element = elementOf(attribute.type);
  if (!shape || elementCount(shape) > MOST_ELEMENTS || (element.kind !== "integer" && element.kind !== "index"))
    return undefined;
  const width = bitWidth(element)!;
  const hex = /^dense\s*<\s*"0x([\da-f]*)"/i.exec(attribute.literal)?.[1];
  if (hex !== undefined && (width === 0 || width % 8 !== 0)) return undefined;
  const isSigned = element.kind !== "integer" || element.signedness !== "unsigned";
  const values =
    hex === undefined
      ? (attribute.literal.replace(/\/\/.*/g, "").match(SCALAR) ?? []).map((text) => integerOf(text, element))
      : hexIntegers(hex, width, isSigned);
  return values.length === 1 ? Array<number>(elementCount(shape)).fill(values[0]) : values;
}

// Ops that share a tail share its attributes, so one constant may be asked for thousands of times.
const decoded = new WeakMap<Attribute, number[] | undefined>();

function rememberedDenseIntegers(attribute: Attribute): number[] | undefined {
  if (!decoded.has(attribute)) decoded.set(attribute, denseIntegers(attribute));
  return decoded.get(attribute)?.slice();
}

/** Absent unless the attribute is an array. */
export function arrayElements(attribute: Attribute | undefined): readonly Attribute[] | undefined {
  return attribute?.kind === "array" ? attribute.elements : undefined;
}

/** The integers of `[1, 2]`, `array<i64: 1, 2>` or `dense<[1, 2]>`, in order. Absent for anything else, or too many. */
export function integersOf(attribute: Attribute | undefined): number[] | undefined {
  if (attribute?.kind === "denseArray")
    return attribute.element.kind === "float"
      ? undefined
      : attribute.literals.map((text) => integerOf(text, attribute.element));
  if (attribute?.kind !== "array") return attribute && rememberedDenseIntegers(attribute);
  const values = attribute.elements.map(integerValue);
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** Like `integersOf`, but for floats too. */
export function numbersOf(attribute: Attribute | undefined): number[] | undefined {
  const type = attribute?.kind === "dense" ? attribute.type : undefined;
  const shape = type && staticShapeOf(type);
  if (attribute?.kind !== "dense" || !shape || elementOf(type).kind !== "float") return integersOf(attribute);
  if (elementCount(shape) > MOST_ELEMENTS || attribute.literal.includes("0x")) return undefined;
  const values = (attribute.literal.match(/-?\d+\.\d*(?:e[-+]?\d+)?/gi) ?? []).map(Number);
  return values.length === 1 ? Array<number>(elementCount(shape)).fill(values[0]) : values;
}

export function booleanValue(attribute: Attribute | undefined): boolean | undefined {
  if (attribute?.kind === "boolean") return attribute.value;
  return attribute?.kind === "integer" && attribute.type?.text === "i1" ? integerValue(attribute) !== 0 : undefined;
}

/** The `value` of the constant op that defines an operand. */
export function constantOperand(op: OpView, operand: number): Attribute | undefined {
  const source = op.definingOp(operand);
  return source && CONSTANT_OPS.has(source.name) && source.isUnderstood ? source.attribute("value") : undefined;
}

export function constantIntegers(op: OpView, operand: number): number[] | undefined {
  return integersOf(constantOperand(op, operand));
}

export function constantNumbers(op: OpView, operand: number): number[] | undefined {
  return numbersOf(constantOperand(op, operand));
}
