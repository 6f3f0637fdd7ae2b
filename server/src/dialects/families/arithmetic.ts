// Arithmetic on the elements of small tensors of integers, which is how models compute sizes and count rounds.
import type { Size } from "../../core/inference";
import type { Type } from "../../core/types";
import type { Infer } from "../kit/rules";
import { dependingOn, derived, MOST_DIMENSIONS, productOf, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";

/** An element of the result, from those of the operands. Booleans are 0 and 1. */
export type Operation = (elements: Sizes, result: Type) => Size;

function exactly(compute: (...values: number[]) => number | boolean): Operation {
  // Adding 0 turns -0 into 0.
  return (elements) => derived(elements, (...values) => Number(compute(...values)) + 0);
}

/** Of the remainder that has the divisor's sign. */
function modulo(dividend: number, divisor: number): number {
  const remainder = dividend % divisor;
  return remainder * divisor < 0 ? remainder + divisor : remainder;
}

function bitwise(combine: (left: bigint, right: bigint) => bigint): Operation {
  return exactly((left, right) => Number(combine(BigInt(left), BigInt(right))));
}

export const ARITHMETIC = {
  add: exactly((left, right) => left + right),
  subtract: exactly((left, right) => left - right),
  multiply: exactly((left, right) => left * right),
  /** Rounds towards zero. */
  divide: exactly((left, right) => (left - (left % right)) / right),
  remainder: exactly((left, right) => left % right),
  floorDivide: exactly((left, right) => (left - (left % right)) / right - Number((left % right) * right < 0)),
  floorModulo: exactly(modulo),
  maximum: exactly(Math.max),
  minimum: exactly(Math.min),
  negate: exactly((value) => -value),
  abs: exactly(Math.abs),
  square: exactly((value) => value * value),
  equal: exactly((left, right) => left === right),
  notEqual: exactly((left, right) => left !== right),
  less: exactly((left, right) => left < right),
  lessOrEqual: exactly((left, right) => left <= right),
  greater: exactly((left, right) => left > right),
  greaterOrEqual: exactly((left, right) => left >= right),
  and: bitwise((left, right) => left & right),
  or: bitwise((left, right) => left | right),
  xor: bitwise((left, right) => left ^ right),
  not: ([value], result) => derived([value], (bits) => (isBoolean(result) ? 1 - bits : -1 - bits)),
  convert: ([value], result) => derived([value], (number) => (isBoolean(result) ? Number(number !== 0) : number)),
  select: (elements) => (elements[0].value === undefined ? dependingOn(elements) : elements[elements[0].value ? 1 : 2]),
} satisfies Record<string, Operation>;

function isBoolean(type: Type): boolean {
  return type.kind === "integer" && type.width === 1;
}

function holdsIntegers({ element: { kind } }: Value): boolean {
  return kind === "integer" || kind === "index";
}

/** Unknown if it would overflow the type. */
function within(type: Type, size: Size): Size {
  if (type.kind !== "integer" || size.value === undefined) return size;
  const least = type.signedness === "unsigned" || type.width === 1 ? 0 : -(2 ** (type.width - 1));
  return size.value >= least && size.value < least + 2 ** type.width ? size : dependingOn([size]);
}

/** Adds elements to the one result of `infer`. `compute` is told how many there are. */
function withElements(
  infer: Infer,
  compute: (operands: Value[], type: Type, count: number) => Sizes | undefined,
): Infer {
  return (operands, results, op) => {
    const outcome = infer(operands, results, op);
    if (!outcome || !("sizes" in outcome) || ![...operands, ...results].every(holdsIntegers)) return outcome;
    const elements = (): Sizes | undefined => {
      const [type, count] = [results[0].element, outcome.sizes && productOf(outcome.sizes).value];
      if (count === undefined || count > MOST_DIMENSIONS) return undefined;
      return compute(operands, type, count)?.map((element) => within(type, element));
    };
    return { ...outcome, elements };
  };
}

/** For an elementwise op. Each operand has one element, or as many as the result. */
export function carrying(operation: Operation, infer: Infer): Infer {
  return withElements(infer, (operands, type, count) => {
    const lists = operands.map((operand) => operand.elements() ?? []);
    if (!lists.every(({ length }) => length === 1 || length === count)) return undefined;
    const column = (index: number): Sizes => lists.map((list) => list[index % list.length]);
    return Array.from({ length: count }, (_, index) => operation(column(index), type));
  });
}

/** For a reduction of the first operand, to one element. `identity` is what it makes of none. */
export function folding(operation: Operation, identity: Size | undefined, infer: Infer): Infer {
  return withElements(infer, ([input], type, count) => {
    const elements = count === 1 ? input.elements() : undefined;
    if (elements?.length === 0) return identity && [identity];
    return elements && [elements.reduce((total, element) => operation([total, element], type))];
  });
}
