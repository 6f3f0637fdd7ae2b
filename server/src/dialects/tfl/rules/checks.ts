// What the rules of tfl have in common.
import { integerValue } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op-view";
import type { Type } from "../../../core/types";
import { shortened } from "../../../text/wording";
import { fault, shown } from "../../findings";
import { rankOf, shapeOf, shapesAgree, shownShape, type Shape } from "../../shapes";

/** An attribute that the catalog requires to be an integer. */
export function integerAttributeOf(op: OpView, name: string): number {
  return integerValue(op.attribute(name))!;
}

export function checkRank(op: OpView, name: string, type: Type, rank: number): Finding | undefined {
  if ((rankOf(type) ?? rank) === rank) return undefined;
  return fault("shape-mismatch", `The ${name} of ${op.name} must have rank ${rank}, but is ${shown(type)}.`);
}

export function checkResultShape(op: OpView, expected: Shape | undefined, index: number = 0): Finding | undefined {
  const type = op.resultTypes[index];
  if (shapesAgree(shapeOf(type), expected)) return undefined;
  const result = op.resultTypes.length > 1 ? `Result #${index}` : "The result";
  return fault(
    "shape-mismatch",
    `${result} of ${op.name} must have the shape ${shortened(shownShape(expected!))}, but is ${shown(type)}.`,
  );
}
