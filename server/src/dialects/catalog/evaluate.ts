// Evaluates the catalog's terms, in a logic of three values: what can't be known is `undefined`, and spreads.
import { integerValue, numberTypeOf, numberValue, stringValue, type Attribute } from "../../core/attributes";
import { elementCount } from "../../core/literals";
import type { RegionView } from "../../core/op";
import { I1, integerType, shapedType, surelyDiffer, type Type } from "../../core/types";
import { isQuantized, storageOf } from "../quant/quantized";
import { broadcastShape, elementOf, rankOf, shapeOf, staticShapeOf } from "../shapes";
import { areCastCompatible, withoutRef, withoutSubtypes } from "../tf-type/compatibility";
import { every, isAttributeOf, isTypeIn, some, type Verdict } from "./classes";
import { typeNamed } from "./declarations";
import { inputsOf, type Application, type Term } from "./entries";
import type { Signature } from "./signature";

export type Value = undefined | boolean | number | string | Type | Attribute | RegionView | readonly Value[];

export interface Scope {
  readonly signature: Signature;
  /** The type, attribute or region under test. */
  readonly it?: Value;
}

// The generator writes only well-typed terms, so each operator declares what it takes.
type Operator = (...inputs: never[]) => Value;

const MOST_REPEATS = 65_536;

export function isType(value: Value): value is Type {
  return typeof value === "object" && "skeleton" in value;
}

function isList(value: Value): value is readonly Value[] {
  return Array.isArray(value);
}

function equal(left: Value, right: Value): Verdict {
  if (left === undefined || right === undefined) return undefined;
  if (isType(left) && isType(right)) return left.text === right.text || (surelyDiffer(left, right) ? false : undefined);
  if (!isList(left) || !isList(right)) return left === right;
  return left.length === right.length && every([...left.keys()], (index) => equal(left[index], right[index]));
}

function typeOf(attribute: Attribute): Type | undefined {
  if (attribute.kind === "boolean") return I1;
  if (attribute.kind === "integer" || attribute.kind === "float") return numberTypeOf(attribute);
  return "literal" in attribute ? attribute.type : undefined;
}

function valueOf(attribute: Attribute): Value {
  switch (attribute.kind) {
    case "boolean":
      return attribute.value;
    case "integer":
      return attribute.type?.text === "i1" ? integerValue(attribute) !== 0 : integerValue(attribute);
    case "float":
      return numberValue(attribute);
    case "type":
      return attribute.type;
    case "dialect":
      return attribute.fields?.value as Value;
    case "alias":
      return undefined;
    default:
      return stringValue(attribute) ?? attribute;
  }
}

function lengthOf(value: Attribute | RegionView): number | undefined {
  if ("blocks" in value) return value.blocks.length;
  return value.kind === "array"
    ? value.elements.length
    : value.kind === "denseArray"
      ? value.literals.length
      : undefined;
}

function leaves(type: Type): Type[] {
  // Aliases let a short text nest one tuple very many times.
  const all = new Set([type]);
  for (const part of all) if (part.kind === "tuple") part.elements.forEach((element) => all.add(element));
  return [...all].filter((part) => part.kind !== "tuple");
}

/** False for a type that is not quantized, so that it equals no storage type. */
function storageTypeOf(type: Type): Value {
  const storage = storageOf(type);
  return storage ? integerType(storage.storageWidth) : isQuantized(type) ? undefined : false;
}

function areBroadcastCompatible(left: Type, right: Type): boolean {
  const [ours, theirs] = [left, right].map((type) => withoutSubtypes(withoutRef(elementOf(type))));
  const [ourShape = [], theirShape = []] = [shapeOf(left), shapeOf(right)];
  return !surelyDiffer(ours, theirs) && broadcastShape(ourShape, theirShape) !== undefined;
}

/** Their inputs are all known. */
const OPERATORS: Readonly<Record<string, Operator>> = {
  "==": equal,
  "<": (left: number, right: number) => left < right,
  "<=": (left: number, right: number) => left <= right,
  ">": (left: number, right: number) => left > right,
  ">=": (left: number, right: number) => left >= right,
  not: (value: boolean) => !value,
  list: (...items: Value[]) => items,
  oneOf: (value: Value, ...cases: Value[]) => cases.includes(value),
  is: (type: Type, ...classes: string[]) => isTypeIn(type, classes),
  isAttribute: (value: Attribute, ...classes: string[]) => some(classes, (name) => isAttributeOf(value, name)),
  type: typeNamed,
  typeOf,
  value: valueOf,
  length: lengthOf,
  element: elementOf,
  rank: rankOf,
  shape: shapeOf,
  size: (type: Type, index: number) => shapeOf(type)?.[index],
  elementCount: (type: Type) => staticShapeOf(type) && elementCount(staticShapeOf(type)!),
  leaves,
  storage: storageTypeOf,
  inputs: (type: Type) => (type.kind === "function" ? type.inputs : undefined),
  outputs: (type: Type) => (type.kind === "function" ? type.results : undefined),
  repeated: (count: number, type: Type) => (count > MOST_REPEATS ? undefined : Array<Type>(count).fill(type)),
  booleansLike: (type: Type) =>
    "shape" in type ? shapedType(type.kind, type.shape, I1, type.extras, type.shapeText) : I1,
  castCompatible: areCastCompatible,
  broadcastCompatible: areBroadcastCompatible,
};

function elementsOf(list: Value): readonly Value[] | undefined {
  if (isList(list)) return list;
  return typeof list === "object" && "elements" in list ? list.elements : undefined;
}

/** Operators that read the op, or that don't need all of their inputs. */
const FORMS: Readonly<Record<string, (inputs: Term[], scope: Scope) => Value>> = {
  unknown: () => undefined,
  it: (_, { it }) => it,
  and: (parts, scope) => every(parts, (part) => holds(part, scope)),
  or: (parts, scope) => some(parts, (part) => holds(part, scope)),
  if: ([condition, then, otherwise], scope) => {
    const verdict = holds(condition, scope);
    return verdict === undefined ? undefined : evaluate(verdict ? then : otherwise, scope);
  },
  every: ([list, test], scope) => {
    const elements = elementsOf(evaluate(list, scope));
    return elements && every(elements, (it) => holds(test, { ...scope, it }));
  },
  attribute: ([name], { signature }) => signature.op.attribute(name as string),
  operands: ([group], { signature }) => signature.operands.groups?.[group as number],
  results: ([group], { signature }) => signature.results.groups?.[group as number],
  operand: ([group], { signature }) => signature.operands.groups?.[group as number][0],
  result: ([group], { signature }) => signature.results.groups?.[group as number][0],
  operandAt: ([index], { signature }) => signature.op.operandTypes[index as number],
  resultAt: ([index], { signature }) => signature.op.resultTypes[index as number],
  operandCount: (_, { signature }) => signature.op.operandTypes.length,
  resultCount: (_, { signature }) => signature.op.resultTypes.length,
};

function apply(term: Application, scope: Scope): Value {
  const [operator] = term;
  const form = FORMS[operator];
  if (form) return form(inputsOf(term), scope);
  const inputs = inputsOf(term).map((input) => evaluate(input, scope));
  return inputs.includes(undefined) ? undefined : OPERATORS[operator](...(inputs as never[]));
}

export function evaluate(term: Term, scope: Scope): Value {
  return typeof term === "object" ? apply(term, scope) : term;
}

export function holds(term: Term, scope: Scope): Verdict {
  return evaluate(term, scope) as Verdict;
}

export function isKnownOperator(operator: string): boolean {
  return operator in FORMS || operator in OPERATORS;
}
