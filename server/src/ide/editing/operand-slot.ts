// Which operand the cursor is at, and what is known of the value that belongs there.
import { SyntaxView } from "../../analysis/syntax-view";
import { resolveValue } from "../../analysis/values";
import type { FunctionType, Type } from "../../core/types";
import { segmentSizes, splitIntoGroups } from "../../core/value-groups";
import { passesOperandsToCallee } from "../../dialects/facts/spellings";
import { functionTypeOf } from "../../dialects/func/signature";
import type { Op, ValueUse } from "../../syntax/tree";
import { callsOf } from "../calls";
import { declaredGroups } from "../op-signature";
import { kindOfWord } from "../sigils";
import { typeOfValue } from "../dataflow/values";
import { PlacedSection } from "../placed-section";
import { isValue, tokensFromName, type Cursor } from "./cursor";

/** An op is parsed again only if that is quick. */
const LONGEST_REPARSED = 50_000;
const STAND_IN = "%_";
const RESULT_NUMBER = /^#\d/;
const ALIKE_OPERANDS = /^(?:SameOperands|SameTypeOperands|ResultsBroadcastableShape)/;

export interface OperandSlot {
  /** The op as it would be with a value at the cursor. */
  readonly op: Op;
  readonly index: number;
  /** Which of the declared groups it is in, and its place there. An operand too many is past the last group. */
  readonly group: number;
  readonly indexInGroup: number;
  /** The type that the op's own text gives it. */
  readonly writtenType: Type | undefined;
}

export interface Callee {
  readonly func: Op;
  readonly type: FunctionType;
  /** Which of its arguments the slot is. Absent for an operand that isn't passed on, such as a condition. */
  readonly argument: number | undefined;
}

function withStandIn({ document, step, word }: Cursor, op: Op): Op {
  if (op.width > LONGEST_REPARSED) return op;
  const { buffer, syntax } = document;
  const text = buffer.slice(step.itemStart, word.start) + STAND_IN + buffer.slice(word.end, step.itemStart + op.width);
  const { op: changed } = syntax.parseAlone(text, op.region);
  return changed?.name === op.name ? changed : op;
}

function groupSizes(op: Op, count: number): readonly number[] {
  const groups = declaredGroups(op, "operand");
  const given = segmentSizes(op.properties, "operand") ?? segmentSizes(op.attributes, "operand");
  if (given?.length === groups.length) return given;
  // An op that is still short of operands gets them in order.
  const least = op.isUnderstood ? 0 : groups.filter((group) => group.count !== "optional").length;
  const split = splitIntoGroups(groups, Array.from({ length: Math.max(count, least) }));
  return split?.map((group) => group.length) ?? groups.map((group) => (group.count === "many" ? count : 1));
}

export function operandSlot(cursor: Cursor, written: Op): OperandSlot {
  const tokens = tokensFromName(cursor);
  const last = tokens.at(-1)?.image ?? "";
  const isAfterOperand = cursor.typed === "" && (kindOfWord(last) === "value" || RESULT_NUMBER.test(last));
  const isAtOperand = cursor.typed === "" ? !isAfterOperand : cursor.typedKind === "value";
  const op = isAtOperand ? withStandIn(cursor, written) : written;
  // Custom syntax may write its operands in another order than the op has them.
  const found = op.isUnderstood ? op.operands.findIndex(({ name }) => name === STAND_IN) : -1;
  const index = found >= 0 ? found : tokens.filter(isValue).length - (isAfterOperand ? 1 : 0);

  const sizes = groupSizes(op, Math.max(op.operands.length, index + 1));
  let [group, indexInGroup] = [0, index];
  while (group < sizes.length && indexInGroup >= sizes[group]) indexInGroup -= sizes[group++];
  return { op, index, group, indexInGroup, writtenType: op.operands[found]?.type };
}

export function functionTypeOfOp({ analysis }: Cursor, op: Op | undefined): FunctionType | undefined {
  return op?.symbol && functionTypeOf(new SyntaxView(op, analysis));
}

export function calleeAt(cursor: Cursor, { op, index, group, indexInGroup }: OperandSlot): Callee | undefined {
  const func = passesOperandsToCallee(op.name) ? callsOf(op, cursor.analysis)[0]?.callee : undefined;
  const type = functionTypeOfOp(cursor, func);
  if (!func || !type) return undefined;
  const groups = declaredGroups(op, "operand");
  const isPassedOn = group === groups.findIndex(({ count }) => count === "many");
  return { func, type, argument: groups.length === 0 ? index : isPassedOn ? indexInGroup : undefined };
}

export function typeOfUse({ analysis, document, word }: Cursor, op: Op, use: ValueUse | undefined): Type | undefined {
  const definition = use && resolveValue(op, use.name, analysis.names.scopeOf(op.region))?.definition;
  if (!definition) return undefined;
  return typeOfValue({ definition, index: Math.max(0, use.index) }, PlacedSection.at(document, word.start)!);
}

function blockArgumentType({ analysis, brackets, step }: Cursor): Type | undefined {
  const { after, commas } = brackets.at(-1)!;
  const label = analysis.names.scopeOf(step.region).blocks.get(after)?.heldBy(step.region)[0]?.item;
  return label?.kind === "label" ? label.arguments[commas]?.type : undefined;
}

/** What the op hands its operand to knows best, since the op's own types may be a snippet's samples. */
export function expectedType(cursor: Cursor, slot: OperandSlot): Type | undefined {
  const { op, index, writtenType } = slot;
  const callee = calleeAt(cursor, slot);
  const returns = op.definition?.isTerminator && op.definition.successorCount === 0;
  const isLikeFirst = index > 0 && op.definition?.traits?.some((trait) => ALIKE_OPERANDS.test(trait));
  return (
    callee?.type.inputs[callee.argument ?? -1] ??
    blockArgumentType(cursor) ??
    (returns ? functionTypeOfOp(cursor, op.region.owner)?.results[index] : undefined) ??
    writtenType ??
    (isLikeFirst ? typeOfUse(cursor, cursor.op!, op.operands[0]) : undefined)
  );
}
