// The arithmetic of one op, apart from its regions and callees.
import { SyntaxView } from "../../analysis/syntax-view";
import { DYNAMIC, shapedType, type Type } from "../../core/types";
import type { Op } from "../../syntax/tree";
import type { Propagation } from "../shapes/propagation";

export interface OpCost {
  readonly flops: number;
  /** It has unknown sizes, and each is counted as 1. */
  readonly isAtLeast: boolean;
}

/** Far beyond any real model, and low enough that a product of two counts is still finite. */
const GREATEST_COUNT = 1e100;

/** A product of sizes is no number only where one of them is 0. */
export function capped(count: number): number {
  return Math.min(count, GREATEST_COUNT) || 0;
}

export function withUnitSizes(type: Type): Type {
  if (type.kind !== "tensor" || !type.shape?.includes(DYNAMIC)) return type;
  const shape = type.shape.map((size) => (size === DYNAMIC ? 1 : size));
  return shapedType("tensor", shape, type.element);
}

/** Absent when the op has no known cost, has an error, or has a rank that is unknown. */
export function costOf(op: Op, propagation: Propagation): OpCost | undefined {
  const { definition } = op;
  const knowledge = definition?.cost && propagation.knowledgeOf(op);
  if (!knowledge) return undefined;
  const view = new SyntaxView(op, propagation.analysis);
  const exact = definition.cost!(view, knowledge);
  if (exact !== undefined) return { flops: capped(exact), isAtLeast: false };
  const [operandTypes, resultTypes] = [knowledge.operandTypes, knowledge.resultTypes].map((types) =>
    types.map(withUnitSizes),
  );
  const flops = definition.cost!(view, { ...knowledge, operandTypes, resultTypes });
  return flops === undefined ? undefined : { flops: capped(flops), isAtLeast: true };
}

const PREFIXES = ["k", "M", "G", "T", "P", "E"];

/** "48 FLOPs", "60.6 GFLOPs". */
export function flopsText(flops: number): string {
  const rounded = Number(flops.toPrecision(flops < 1000 ? 4 : 3));
  if (rounded < 1000) return `${rounded} FLOP${rounded === 1 ? "" : "s"}`;
  const power = Math.min(PREFIXES.length, Math.floor(Math.log10(rounded) / 3));
  return `${Number((rounded / 1000 ** power).toPrecision(3))} ${PREFIXES[power - 1]}FLOPs`;
}
