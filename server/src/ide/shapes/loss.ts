// Follows an unknown size back through ops, calls and regions, to where it was lost.
import type { Origin } from "../../core/inference";
import { DYNAMIC, typeText } from "../../core/types";
import { rankOf, shapeOf } from "../../dialects/shapes";
import type { Op } from "../../syntax/tree";
import { shortened } from "../../text/wording";
import { isTimeToPause, type Work } from "../../text/work";
import { regionOf, titleOf } from "../dataflow/focus";
import { isOp, operandOf, writtenType, type Passage, type Value } from "./passages";
import { isPartlyUnknown, mayHoldSizes, type Propagation } from "./propagation";

/** Something of a value that its text doesn't tell: its rank, one of its sizes, or one of its elements. */
export interface Unknown {
  readonly value: Value;
  readonly of: "rank" | Origin["of"];
  readonly index: number;
}

export interface Loss {
  /** From the value that was asked about to the one where it was lost. */
  readonly chain: readonly Unknown[];
  /** A sentence about the last of the chain. */
  readonly cause: string;
}

/** Where to look next, and why it was lost right here if nothing is found there. */
interface Lead {
  readonly next: readonly Unknown[];
  readonly cause: string;
}

export function unknownsOf(value: Value, { analysis }: Propagation): Unknown[] {
  const type = writtenType(value, analysis);
  if (!isPartlyUnknown(type)) return [];
  const dimensions = shapeOf(type)?.flatMap((size, index): Unknown[] =>
    size === DYNAMIC ? [{ value, of: "dimension", index }] : [],
  );
  return dimensions ?? [{ value, of: "rank", index: 0 }];
}

export function partName({ of, index }: Unknown): string {
  return of === "rank" ? "the rank" : `${of} ${index}`;
}

class Search {
  /** The calls that the search has gone into, so that it comes out of a callee where it went in. */
  private readonly entered = new Set<Op>();

  constructor(private readonly propagation: Propagation) {}

  leadOf(unknown: Unknown): Lead {
    const { source } = unknown.value;
    if (isOp(source) && source.definition?.infer) return this.intoOperands(source, unknown);
    const passage = this.propagation.passages.into(unknown.value);
    if (passage?.from.some(Boolean)) return this.along(passage, unknown);
    if (isOp(source)) return { next: [], cause: this.opaque(source, unknown) };
    const { owner } = regionOf(source);
    const argument = `${source.name}, an argument of ${owner ? titleOf(owner) : "a block"}`;
    const cause =
      unknown.of === "element"
        ? `It is given at run time, in ${argument}.`
        : `It is left open by the type of ${argument}.`;
    return { next: [], cause };
  }

  /** What inference makes of it, which its type may not say. */
  private found({ value, of, index }: Unknown): number | undefined {
    const fact = this.propagation.factOf(value);
    if (of === "element") return fact?.elements?.[index];
    const size = of === "rank" ? rankOf(fact?.type) : shapeOf(fact?.type)?.at(index);
    return size === DYNAMIC ? undefined : size;
  }

  /** The same part of another value, unless its text tells that. */
  private unwritten(value: Value | undefined, of: Unknown["of"], index: number): Unknown[] {
    if (!value) return [];
    if (of === "element") return this.found({ value, of, index }) === undefined ? [{ value, of, index }] : [];
    const type = writtenType(value, this.propagation.analysis);
    const shape = shapeOf(type);
    if (!isPartlyUnknown(type) || (shape && (of === "rank" || shape.at(index) !== DYNAMIC))) return [];
    const rank = rankOf(this.propagation.typeOf(value));
    if (rank === undefined) return [{ value, of: "rank", index: 0 }];
    return [{ value, of, index: index < 0 ? index + rank : index }];
  }

  /** A size that nothing could have known goes before one that a type merely leaves out. */
  private truestFirst(unknowns: Unknown[]): Unknown[] {
    const isInferred = (unknown: Unknown): number => Number(this.found(unknown) !== undefined);
    return unknowns.sort((left, right) => isInferred(left) - isInferred(right));
  }

  private opaque({ name }: Op, unknown: Unknown): string {
    return unknown.of === "element"
      ? `It is a value that ${shortened(name)} computes at run time.`
      : `It is left open by ${shortened(name)}, and mlir-tf can't tell how that op gets ${partName(unknown)}.`;
  }

  private intoOperands(op: Op, unknown: Unknown): Lead {
    const { propagation } = this;
    const { value, of, index } = unknown;
    const { inferred, type } = propagation.factOf(value)!;
    const operands = op.operands.map((_, position) => operandOf(op, position, propagation.analysis));
    const size = of === "rank" ? undefined : (of === "element" ? inferred?.elements?.() : inferred?.sizes)?.[index];
    if (!inferred || (of === "element" && !size)) return { next: [], cause: this.opaque(op, unknown) };
    const next = size
      ? size.from.flatMap((origin) => this.unwritten(operands[origin.operand], origin.of, origin.index))
      : this.ranksAmong(operands, rankOf(type) === undefined);
    const cause =
      this.found(unknown) === undefined
        ? `It depends on the data, so only running ${op.name} tells it.`
        : `The operands of ${op.name} imply ${shortened(typeText(type))}, but its result type leaves that out.`;
    return { next: this.truestFirst(next), cause };
  }

  /** A rank comes from those of the operands, or from the length of an operand that is a shape. */
  private ranksAmong(operands: readonly (Value | undefined)[], isUnknown: boolean): Unknown[] {
    const ranks = operands.flatMap((operand) => this.unwritten(operand, "rank", 0));
    const lengths = operands.flatMap((operand) => {
      const type = operand && this.propagation.typeOf(operand);
      return isUnknown && rankOf(type) === 1 && mayHoldSizes(type!) ? this.unwritten(operand, "dimension", 0) : [];
    });
    return [...ranks, ...lengths];
  }

  private along({ from, callers, isCarried }: Passage, unknown: Unknown): Lead {
    const { source } = unknown.value;
    if (isOp(source)) this.entered.add(source);
    const viaEntered = callers ? from.filter((_, index) => this.entered.has(callers[index])) : [];
    const sources = viaEntered.length > 0 ? viaEntered : from;
    const next = sources.flatMap((value) => this.unwritten(value, unknown.of, unknown.index));
    const types = sources.flatMap((value) => (value && this.propagation.typeOf(value)) ?? []).map(typeText);
    const [first, second] = new Set(types.map(shortened));
    const holder = titleOf(isOp(source) ? source : (regionOf(source).owner as Op));
    const cause = isCarried
      ? `It is carried round a loop, where ${holder} starts from ${first} and lets it change.`
      : unknown.of === "element"
        ? `It differs among the values that may reach ${holder}.`
        : second
          ? `${holder} may get ${first} or ${second} here, and its type allows both.`
          : `${holder} gets ${first} here, but its type leaves that out.`;
    return { next: this.truestFirst(next), cause };
  }
}

interface Visit extends Lead {
  readonly unknown: Unknown;
  tried: number;
}

/** Depth first, since one chain is enough. A chain that only comes round to itself ends at its loop. */
export function* traceLoss(start: Unknown, propagation: Propagation): Work<Loss> {
  yield* propagation.solve(start.value);
  const search = new Search(propagation);
  const visits = new Map<Value["source"], Map<string, Visit>>();
  const keyOf = ({ value, of, index }: Unknown): string => `${value.index} ${of} ${index}`;
  const path: Visit[] = [];
  const lossAt = (end: number): Loss => ({
    chain: path.slice(0, end + 1).map(({ unknown }) => unknown),
    cause: path[end].cause,
  });
  const enter = (unknown: Unknown): void => {
    const visit = { ...search.leadOf(unknown), unknown, tried: 0 };
    const { source } = unknown.value;
    visits.set(source, (visits.get(source) ?? new Map<string, Visit>()).set(keyOf(unknown), visit));
    path.push(visit);
  };
  let atLoop: Loss | undefined;
  enter(start);
  for (let done = 0; path.length > 0;) {
    const visit = path.at(-1)!;
    if (visit.next.length === 0) return lossAt(path.length - 1);
    const unknown = visit.next.at(visit.tried++);
    const earlier = unknown && visits.get(unknown.value.source)?.get(keyOf(unknown));
    if (!unknown) path.pop();
    else if (earlier) atLoop ??= lossAt(path.indexOf(earlier));
    else {
      yield* propagation.solve(unknown.value);
      enter(unknown);
    }
    if (isTimeToPause(++done)) yield;
  }
  return atLoop!;
}
