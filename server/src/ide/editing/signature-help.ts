// The parameters of the op at the cursor, and of the function that it calls.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { declaredArguments } from "../../analysis/syntax-view";
import type { Parameter } from "../../core/op-signature";
import { typeText } from "../../core/types";
import type { Op } from "../../syntax/tree";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";
import { functionName } from "../functions";
import { declaredGroups } from "../op-signature";
import { attributeKeyAt } from "./completion/attributes";
import { cursorAt, isAtOperands, tokensFromName, type Cursor } from "./cursor";
import { calleeAt, operandSlot, type Callee, type OperandSlot } from "./operand-slot";

/** Of a function with very many arguments, only those around the cursor's are shown. */
const MOST_SHOWN = 20;

export interface Signature {
  readonly label: string;
  /** Each with its span in the label. */
  readonly parameters: readonly (Span & { readonly description: string | undefined })[];
  /** Absent when the cursor is at none of them. */
  readonly active: number | undefined;
}

interface Shown {
  readonly text: string;
  readonly description?: string;
  readonly isActive: boolean;
}

function signature(parts: readonly (string | readonly Shown[])[]): Signature {
  let label = "";
  const parameters: Signature["parameters"][number][] = [];
  let active: number | undefined;
  for (const part of parts) {
    if (typeof part === "string") {
      label += part;
      continue;
    }
    for (const [index, { text, description, isActive }] of part.entries()) {
      if (index > 0) label += ", ";
      if (isActive) active = parameters.length;
      parameters.push({ start: label.length, end: (label += text).length, description });
    }
  }
  return { label, parameters, active };
}

/** `values...` for any number, and `bias?` for one that may be left out. */
export function parameterText({ name, count }: Parameter): string {
  return name + (count === "many" ? "..." : count ? "?" : "");
}

export function resultsText(results: readonly string[]): string {
  if (results.length === 0) return "";
  return results.length === 1 ? ` -> ${results[0]}` : ` -> (${results.join(", ")})`;
}

function ofOp(op: Op, activeGroup: number | undefined, activeAttribute: string | undefined): Signature | undefined {
  const known = op.definition?.describe?.();
  const operands: readonly Parameter[] = known?.operands ?? declaredGroups(op, "operand");
  const attributes = known?.attributes ?? [];
  if (operands.length + attributes.length === 0) return undefined;
  const shown = (parameter: Parameter, isActive: boolean): Shown => ({
    text: parameterText(parameter),
    description: parameter.constraint && `${parameter.name}: ${parameter.constraint}`,
    isActive,
  });
  const dictionary = [" {", attributes.map((each) => shown(each, each.name === activeAttribute)), "}"];
  return signature([
    `${op.name}(`,
    operands.map((each, group) => shown(each, group === activeGroup)),
    ")",
    ...(attributes.length > 0 ? dictionary : []),
    resultsText(declaredGroups(op, "result").map(parameterText)),
  ]);
}

function ofCallee({ func, type, argument }: Callee): Signature {
  const [body] = func.regions;
  const declared = body ? declaredArguments(body) : [];
  const names = declared.length > 0 || body?.items.first?.kind !== "label" ? declared : body.items.first.arguments;
  const first = Math.max(0, Math.min((argument ?? 0) - MOST_SHOWN / 2, type.inputs.length - MOST_SHOWN));
  const shown = type.inputs.slice(first, first + MOST_SHOWN).map((input, at): Shown => {
    const name = names[first + at]?.name;
    return {
      text: `${name ? `${shortened(name)}: ` : ""}${shortened(typeText(input))}`,
      isActive: first + at === argument,
    };
  });
  const results = type.results.slice(0, MOST_SHOWN).map((result) => shortened(typeText(result)));
  return signature([
    `${shortened(functionName(func))}(${first > 0 ? "…, " : ""}`,
    shown,
    first + MOST_SHOWN < type.inputs.length ? ", …)" : ")",
    resultsText(type.results.length > MOST_SHOWN ? [...results, "…"] : results),
  ]);
}

function atOperand(cursor: Cursor, slot: OperandSlot): (Signature | undefined)[] {
  const callee = calleeAt(cursor, slot);
  const own = ofOp(slot.op, slot.group, undefined);
  if (!callee) return [own];
  return callee.argument === undefined ? [own, ofCallee(callee)] : [ofCallee(callee), own];
}

/** The most telling first. Empty outside an op's operands and attributes. */
export function signaturesAt(document: AnalyzedDocument, offset: number): Signature[] {
  const cursor = cursorAt(document, offset);
  const op = cursor?.op;
  if (!cursor || !op || op.symbol || tokensFromName(cursor).length === 0) return [];
  const key = attributeKeyAt(cursor);
  if (key === undefined && !isAtOperands(cursor, op)) return [];
  const found = key === undefined ? atOperand(cursor, operandSlot(cursor, op)) : [ofOp(op, undefined, key)];
  return found.filter((each) => each !== undefined);
}
