// The values of attributes and of constant operands.
import { integerValue, numberValue, type Attribute, type LiteralAttribute } from "../core/attributes";
import { elementsOf } from "../core/elements";
import type { OpView } from "../core/op";
import { elementOf } from "./shapes";

// No rule needs more, and weights must not be decoded at each edit.
const MOST_ELEMENTS = 65_536;

function denseNumbers({ literal, type }: LiteralAttribute): number[] | undefined {
  const elements = elementsOf(literal, type);
  if (elements?.kind !== "numbers" || elements.parts > 1 || elements.count > MOST_ELEMENTS) return undefined;
  const { count, isSplat } = elements;
  const scalars = elements.read(count);
  return (
    scalars &&
    Array<number>(count)
      .fill(0)
      .map((_, index) => Number(scalars.at(isSplat ? 0 : index)))
  );
}

// Ops that share a tail share its attributes, so one constant may be asked for thousands of times.
const decoded = new WeakMap<Attribute, number[] | undefined>();

function rememberedDenseNumbers(attribute: LiteralAttribute): number[] | undefined {
  if (!decoded.has(attribute)) decoded.set(attribute, denseNumbers(attribute));
  return decoded.get(attribute)?.slice();
}

function allKnown(values: (number | undefined)[]): number[] | undefined {
  return values.every((value) => value !== undefined) ? values : undefined;
}

/** Absent unless the attribute is an array. */
export function arrayElements(attribute: Attribute | undefined): readonly Attribute[] | undefined {
  return attribute?.kind === "array" ? attribute.elements : undefined;
}

/**
 * The numbers of `[1, 2.5]`, `array<i64: 1, 2>` or `dense<[1.0, 2.5]>`, in order, as their type holds them. Absent for
 * too many, and for anything else: a compiler's rules don't look into a sparse constant or a resource either.
 */
export function numbersOf(attribute: Attribute | undefined): number[] | undefined {
  if (attribute?.kind === "dense") return rememberedDenseNumbers(attribute);
  if (attribute?.kind === "array") return allKnown(attribute.elements.map(numberValue));
  if (attribute?.kind !== "denseArray") return undefined;
  const { literals, element: type } = attribute;
  return allKnown(
    literals.map((literal) => numberValue({ kind: type.kind === "float" ? "float" : "integer", literal, type })),
  );
}

function holdsFloats(attribute: Attribute): boolean {
  if (attribute.kind === "array") return attribute.elements.some(({ kind }) => kind === "float");
  if (attribute.kind === "denseArray") return attribute.element.kind === "float";
  return attribute.kind === "dense" && attribute.type !== undefined && elementOf(attribute.type).kind === "float";
}

/** Like `numbersOf`, but absent for floats. */
export function integersOf(attribute: Attribute | undefined): number[] | undefined {
  return attribute && !holdsFloats(attribute) ? numbersOf(attribute) : undefined;
}

export function booleanValue(attribute: Attribute | undefined): boolean | undefined {
  if (attribute?.kind === "boolean") return attribute.value;
  return attribute?.kind === "integer" && attribute.type?.text === "i1" ? integerValue(attribute) !== 0 : undefined;
}

/** The elements of the constant that defines an operand. MLIR's verifiers see only into ops that have this trait. */
export function constantOperand(op: OpView, operand: number): Attribute | undefined {
  const source = op.definingOp(operand);
  const { constantValue, traits } = source?.definition ?? {};
  return constantValue && traits?.includes("ConstantLike") && source!.isUnderstood ? constantValue(source!) : undefined;
}

export function constantIntegers(op: OpView, operand: number): number[] | undefined {
  return integersOf(constantOperand(op, operand));
}

export function constantNumbers(op: OpView, operand: number): number[] | undefined {
  return numbersOf(constantOperand(op, operand));
}
