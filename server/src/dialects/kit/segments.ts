// Ops with several groups of operands, and with lists in which an operand may stand for a number.
import type { Finding, OpView } from "../../core/op";
import { isDynamicIndex, SEGMENT_SIZES, segmentsOf } from "../../format/operand-lists";
import { counted } from "../../text/wording";
import type { Refinement } from "../assemble";
import { fault } from "../findings";
import { badAttribute } from "./needs";
import { contextRule } from "./rules";
import type { Value } from "./value";

export type SegmentedCheck = (groups: Value[][], results: Value[], op: OpView) => Finding | undefined;

/** The generic form must say how large each group is. */
export function needSegments(op: OpView): Finding | undefined {
  const isNeeded = op.operandTypes.length > 0 && op.definition!.traits!.includes("AttrSizedOperandSegments");
  if (!isNeeded || op.attribute(SEGMENT_SIZES) || op.attribute("operand_segment_sizes")) return undefined;
  const groups = op.definition!.operands!.map((group) => group.name).join(", ");
  return fault(
    "invalid-attribute",
    `${op.name} needs ${SEGMENT_SIZES} = array<i32: …>, with the size of each of (${groups}).`,
  );
}

/** For a check that takes the operands group by group. */
export function segmentedRule(check: SegmentedCheck): Refinement {
  return contextRule((operands, results, op) => {
    const groups = segmentsOf(op.attributes, operands);
    return groups?.length === op.definition!.operands!.length ? check(groups, results, op) : needSegments(op);
  });
}

/** A list of static indices has `length` entries, of which `operandCount` stand for operands. */
export function needIndexList(op: OpView, name: string, length: number, operandCount: number): Finding | undefined {
  const list = op.attribute(name);
  if (list?.kind !== "denseArray") return undefined;
  if (list.literals.length !== length)
    return badAttribute(
      op,
      name,
      `a list of ${list.literals.length}`,
      `have a value for each of ${counted(length, "dimension")}`,
    );
  const dynamic = list.literals.filter(isDynamicIndex).length;
  if (dynamic === operandCount) return undefined;
  const message = `'${name}' of ${op.name} leaves ${counted(dynamic, "value")} to operands, but there are ${operandCount}.`;
  return fault("operand-count", message);
}
