// Follows an unknown size back through ops, calls and regions, to where it was lost.
import type { Origin } from "../../core/inference";
import { DYNAMIC, typeText, type Type } from "../../core/types";
import { rankOf, shapeOf, staticShapeOf } from "../../dialects/shapes";
import { subtypesOf } from "../../dialects/tf-type/compatibility";
import type { Op } from "../../syntax/tree";
import { shortened } from "../../text/wording";
import { isTimeToPause, type Work } from "../../text/work";
import { regionOf, titleOf } from "../dataflow/focus";
import { isOp, operandOf, writtenType, type Passage, type Value } from "./passages";
import { isHandle, isPartlyUnknown, mayHoldSizes } from "./facts";
import type { Propagation } from "./propagation";

/** Something of a value that its text doesn't tell: its rank, a size, an element, or the shape that a handle holds. */
export interface Unknown {
  readonly value: Value;
  readonly of: "rank" | "contents" | Origin["of"];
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
  /** A loop starts to carry it here. */
  readonly isCarried?: boolean;
}

/** After a rank that its type leaves out come the sizes that inference can't tell either. */
export function unknownsOf(value: Value, propagation: Propagation): Unknown[] {
  const type = writtenType(value, propagation.analysis);
  if (!isPartlyUnknown(type)) return [];
  const written = shapeOf(type);
  const dimensions = (written ?? shapeOf(propagation.typeOf(value)) ?? []).flatMap((size, index): Unknown[] =>
    size === DYNAMIC ? [{ value, of: "dimension", index }] : [],
  );
  return written ? dimensions : [{ value, of: "rank", index: 0 }, ...dimensions];
}

export function partName({ of, index }: Unknown): string {
  if (of === "contents") return "the shape of the contents";
  return of === "rank" ? "the rank" : `${of} ${index}`;
}

function isStated(type: Type | undefined): boolean {
  return isHandle(type) && subtypesOf(type!).some(staticShapeOf);
}

const CIRCULAR = "It depends only on itself, so nothing in the text settles it.";

class Search {
  /** The calls that the search has gone into, so that it comes out of a callee where it went in. */
  private readonly entered = new Set<Op>();

  constructor(private readonly propagation: Propagation) {}

  leadOf(unknown: Unknown): Lead {
    const { source } = unknown.value;
    const passage =
      isOp(source) && source.definition?.infer ? undefined : this.propagation.passages.into(unknown.value);
    if (passage?.from.some(Boolean) && this.isAllThatReaches(unknown, passage)) return this.along(passage, unknown);
    if (isOp(source) && unknown.of === "contents") return this.intoHandle(source);
    if (isOp(source) && source.definition?.infer) return this.intoOperands(source, unknown);
    if (isOp(source)) return { next: [], cause: this.opaque(source, unknown) };
    const { owner } = regionOf(source);
    const argument = `${source.name}, an argument of ${owner ? titleOf(owner) : "a block"}`;
    const cause =
      unknown.of === "element"
        ? `It is given at run time, in ${argument}.`
        : `It is left open by the type of ${argument}.`;
    return { next: [], cause };
  }

  /** The calls in the text are not why a public function's argument is open, unless it is open in them too. */
  private isAllThatReaches({ value, of, index }: Unknown, { from }: Passage): boolean {
    if (isOp(value.source) || this.propagation.isCalledOnlyHere(value.source)) return true;
    return from.some((passed) => this.unwritten(passed, of, index).some((next) => this.found(next) === undefined));
  }

  /** What inference makes of it, which its type may not say. */
  private found({ value, of, index }: Unknown): number | undefined {
    const fact = this.propagation.factOf(value);
    if (of === "element") return fact?.elements?.at(index);
    if (of === "contents") return isStated(fact?.type) ? 0 : undefined;
    const size = of === "rank" ? rankOf(fact?.type) : shapeOf(fact?.type)?.at(index);
    return size === DYNAMIC ? undefined : size;
  }

  /** The same part of another value, unless its text tells that. */
  private unwritten(value: Value | undefined, of: Unknown["of"], index: number): Unknown[] {
    if (!value) return [];
    if (of === "element") return this.found({ value, of, index }) === undefined ? [{ value, of, index }] : [];
    const type = writtenType(value, this.propagation.analysis);
    if (of === "contents") return isHandle(type) && !isStated(type) ? [{ value, of, index: 0 }] : [];
    const shape = shapeOf(type);
    if (!isPartlyUnknown(type) || (shape && (of === "rank" || shape.at(index) !== DYNAMIC))) return [];
    const rank = rankOf(this.propagation.typeOf(value));
    if (rank === undefined) return [{ value, of: "rank", index: 0 }];
    return [{ value, of, index: index < 0 ? index + rank : index }];
  }

  /** What can't be inferred was not lost at a type that merely leaves something out. */
  private blamed(candidates: Unknown[], unknown: Unknown): Unknown[] {
    if (this.found(unknown) !== undefined) return candidates.filter((next) => this.found(next) !== undefined);
    return candidates.filter((next) => this.found(next) === undefined);
  }

  private operandsOf(op: Op): (Value | undefined)[] {
    return op.operands.map((_, position) => operandOf(op, position, this.propagation.analysis));
  }

  private heldBy(operands: readonly (Value | undefined)[]): Unknown[] {
    return operands.flatMap((operand) => this.unwritten(operand, "contents", 0));
  }

  private intoHandle(op: Op): Lead {
    const cause = `It is left open by the type of the variable or list that ${shortened(op.name)} gives.`;
    return { next: this.heldBy(this.operandsOf(op)), cause };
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
    const operands = this.operandsOf(op);
    const size = of === "rank" ? undefined : (of === "element" ? inferred?.elements?.() : inferred?.sizes)?.at(index);
    if (of === "element" && !size) return { next: this.inputsOf(value, operands), cause: this.opaque(op, unknown) };
    const isUnknown = this.found(unknown) === undefined;
    const origins = size?.from.flatMap(({ operand, of, index }) => {
      const used = operands[operand];
      const isHeld = of === "dimension" && used && isHandle(propagation.typeOf(used)) && !isHandle(type);
      return this.unwritten(used, isHeld ? "contents" : of, index);
    });
    const next = this.blamed(origins ?? this.ranksAmong(operands, isUnknown), unknown);
    if (isUnknown && next.length === 0 && size?.from.length) next.push(...this.heldBy(operands));
    if (!isUnknown) {
      const implied = op.operands.length > 0 ? `The operands of ${op.name} imply` : `${op.name} gives`;
      return { next, cause: `${implied} ${shortened(typeText(type))}, but its result type leaves that out.` };
    }
    const isData = size?.from.length === 0;
    return {
      next,
      cause: isData ? `It depends on the data, so only running ${op.name} tells it.` : this.opaque(op, unknown),
    };
  }

  /** Where it isn't known how an op computes its elements, they depend on its length, or on any of its small operands. */
  private inputsOf(value: Value, operands: readonly (Value | undefined)[]): Unknown[] {
    const { propagation } = this;
    if (isPartlyUnknown(propagation.typeOf(value))) return this.unwritten(value, "dimension", 0);
    return operands.flatMap((operand) => {
      const fact = operand && propagation.factOf(operand);
      if (!fact || !mayHoldSizes(fact.type)) return [];
      const index = fact.elements?.indexOf(undefined) ?? 0;
      return index < 0 ? [] : this.unwritten(operand, "element", index);
    });
  }

  /** A rank comes from those of the operands or of what they hold, or from the length of an operand that is a shape. */
  private ranksAmong(operands: readonly (Value | undefined)[], isUnknown: boolean): Unknown[] {
    const ranks = operands.flatMap((operand) => this.unwritten(operand, "rank", 0));
    const lengths = operands.flatMap((operand) => {
      const type = operand && this.propagation.typeOf(operand);
      return isUnknown && rankOf(type) === 1 && mayHoldSizes(type!) ? this.unwritten(operand, "dimension", 0) : [];
    });
    const held = isUnknown ? this.heldBy(operands) : [];
    return [...held, ...ranks, ...lengths];
  }

  private along({ from, callers, initial }: Passage, unknown: Unknown): Lead {
    const { source } = unknown.value;
    if (isOp(source)) this.entered.add(source);
    const viaEntered = callers ? from.filter((_, index) => this.entered.has(callers[index])) : [];
    const sources = viaEntered.length > 0 ? viaEntered : from;
    const next = sources.flatMap((value) => this.unwritten(value, unknown.of, unknown.index));
    const holder = titleOf(isOp(source) ? source : (regionOf(source).owner as Op));
    const isUnknown = this.found(unknown) === undefined;
    const blamed = this.blamed(next, unknown);
    const typeOf = (value: Value | undefined): string[] => {
      const type = value && this.propagation.typeOf(value);
      return type ? [shortened(typeText(type))] : [];
    };
    const lead = (cause: string): Lead => ({ next: blamed, cause, isCarried: !!initial });
    if (!isUnknown)
      return lead(`${holder} always gets ${typeOf(unknown.value)[0]} here, but its type leaves that out.`);
    if (initial && unknown.of === "element") return lead(`It may change in each round of ${holder}.`);
    if (initial) return lead(`${holder} starts from ${typeOf(initial)[0]}, and each round of the loop may change it.`);
    if (from.includes(undefined))
      return lead(`It is left open by ${holder}, and mlir-tf can't tell all that may reach it.`);
    if (unknown.of === "element") return lead(`It differs among the values that may reach ${holder}.`);
    const [first, second] = new Set([...sources, ...from].flatMap(typeOf));
    return lead(second ? `${holder} may get ${first} or ${second} here, and its type allows both.` : CIRCULAR);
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
  const lossOnCycle = (first: number): Loss => {
    const loop = path.findIndex(({ isCarried }, at) => at >= first && isCarried);
    return loop < 0 ? { ...lossAt(first), cause: CIRCULAR } : lossAt(loop);
  };
  let atLoop: Loss | undefined;
  enter(start);
  for (let done = 0; path.length > 0;) {
    const visit = path.at(-1)!;
    if (visit.next.length === 0) return lossAt(path.length - 1);
    const unknown = visit.next.at(visit.tried++);
    const earlier = unknown && visits.get(unknown.value.source)?.get(keyOf(unknown));
    if (!unknown) path.pop();
    else if (earlier) atLoop ??= lossOnCycle(path.indexOf(earlier));
    else {
      yield* propagation.solve(unknown.value);
      enter(unknown);
    }
    if (isTimeToPause(++done)) yield;
  }
  return atLoop!;
}
