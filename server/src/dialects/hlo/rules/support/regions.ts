// A region, seen as a function from its block's arguments to what it returns.
import type { Finding, OpView } from "../../../../core/op";
import { surelyDiffer, tensorType, type Type } from "../../../../core/types";
import { counted } from "../../../../text/wording";
import { fault, firstFinding, sentence, shown, terminatorOf } from "../../../findings";
import { briefShape } from "../../../kit/needs";
import { shapesAgree, sizesAgree, type Shape } from "../../../shapes";
import { canPromote, differBeyondPrecision } from "./elements";
import { isRanked } from "./tensors";

export interface Body {
  /** Such as "the comparator of mhlo.sort". */
  readonly name: string;
  readonly takes: readonly Type[];
  readonly returns: readonly Type[];
}

/** Absent unless the region is one block that ends in a return, and all its types are known. */
export function bodyOf(op: OpView, region: number, role: string = "the reducer"): Body | undefined {
  const terminator = terminatorOf(op, region);
  if (!terminator?.name.endsWith(".return") || op.regions[region].blocks.length !== 1) return undefined;
  const [takes, returns] = [op.regions[region].blocks[0].argumentTypes, terminator.operandTypes];
  return [...takes, ...returns].some((type) => type.hasAlias)
    ? undefined
    : { name: `${role} of ${op.name}`, takes, returns };
}

/** The element type of one of the values that a region returns. */
export function returnedElement(op: OpView, index: number = 0, region: number = 0): Type | undefined {
  const type = bodyOf(op, region)?.returns[index];
  return type && isRanked(type) ? type.element : undefined;
}

/** What one run of a region costs. */
export function regionCost(op: OpView, region: number = 0): number | undefined {
  let total = 0;
  for (const inner of op.regions[region]?.blocks[0]?.ops() ?? []) {
    const cost = inner.isUnderstood ? inner.definition?.cost?.(inner) : undefined;
    if (cost === undefined) return undefined;
    total += cost;
  }
  return total;
}

export function badSignature(clause: string): Finding {
  return fault("signature-mismatch", sentence(clause));
}

export function needArity(
  { name, takes, returns }: Body,
  argumentCount: number,
  returnCount: number,
): Finding | undefined {
  if (takes.length !== argumentCount)
    return badSignature(`${name} must take ${counted(argumentCount, "argument")}, but takes ${takes.length}`);
  if (returns.length === returnCount) return undefined;
  return badSignature(`${name} must return ${counted(returnCount, "value")}, but returns ${returns.length}`);
}

/** It takes a scalar of each of these types, and returns one value. */
export function needScalarFunction(body: Body, elements: readonly Type[], differ = surelyDiffer): Finding | undefined {
  return (
    needArity(body, elements.length, 1) ??
    firstFinding(body.takes, (type, index) => {
      if (isRanked(type) && type.shape.length === 0 && !differ(type.element, elements[index])) return undefined;
      return badSignature(
        `argument #${index} of ${body.name} must be ${shown(tensorType([], elements[index]))}, but is ${shown(type)}`,
      );
    })
  );
}

export function needPredicate({ name, returns: [type] }: Body): Finding | undefined {
  if (isRanked(type) && type.shape.length === 0 && type.element.kind === "integer" && type.element.width === 1)
    return undefined;
  return badSignature(`${name} must return tensor<i1>, but returns ${shown(type)}`);
}

/** One of the values that a reducer folds side by side. */
export interface Fold {
  /** The element type of what is folded. */
  readonly element: Type;
  readonly initial: { readonly shape: Shape | undefined; readonly element: Type };
}

/** For an op that has no initial value. */
export function scalarFold(element: Type, initial: Type = element): Fold {
  return { element, initial: { shape: [], element: initial } };
}

function isSubsequence(part: Shape, whole: Shape): boolean {
  let matched = 0;
  for (const size of whole) if (matched < part.length && sizesAgree(size, part[matched])) matched++;
  return matched === part.length;
}

function needFold(
  { name, takes, returns }: Body,
  index: number,
  { element, initial }: Fold,
  room: Shape,
): Finding | undefined {
  const next = returns.length + index;
  const [result, accumulator, value] = [returns[index], takes[index], takes[next]];
  const other = [result, accumulator, value].find((type) => type.kind !== "tensor");
  if (other) return badSignature(`${name} must take and return tensors, not ${shown(other)}`);
  if (!isRanked(result) || !isRanked(accumulator) || !isRanked(value)) return undefined;

  const returned = (): string =>
    `${returns.length === 1 ? "the result" : `result #${index}`} of ${name} is ${shown(result)}`;
  const argument = (position: number): string => `argument #${position} of ${name} is ${shown(takes[position])}`;
  if (!shapesAgree(accumulator.shape, result.shape) || surelyDiffer(accumulator.element, result.element))
    return badSignature(`${argument(index)}, but ${returned()}`);
  if (!shapesAgree(value.shape, result.shape) || differBeyondPrecision(value.element, result.element))
    return badSignature(`${argument(next)}, but ${returned()}`);
  if (!canPromote(element, value.element))
    return badSignature(`${argument(next)}, which elements of ${shown(element)} don't widen to`);
  if (!shapesAgree(initial.shape, result.shape) || !canPromote(initial.element, result.element))
    return badSignature(
      `${returned()}, but it accumulates values of ${shown(tensorType(initial.shape, initial.element))}`,
    );
  if (isSubsequence(value.shape, room)) return undefined;
  const allowed = room.length === 0 ? "have rank 0" : `take its sizes, in order, from ${briefShape(room)}`;
  return badSignature(`${argument(next)}, but must ${allowed}`);
}

/** A reducer takes an accumulator for each fold, then a value for each. These are scalars, or have some of the sizes in `room`. */
export function needReducer(body: Body | undefined, folds: readonly Fold[], room: Shape = []): Finding | undefined {
  if (!body) return undefined;
  return (
    needArity(body, 2 * folds.length, folds.length) ??
    firstFinding(folds, (fold, index) => needFold(body, index, fold, room))
  );
}
