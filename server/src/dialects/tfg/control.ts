// Control tokens, which follow the data among a graph op's operands and results.
import type { Finding, OpView } from "../../core/op";
import { dialectType, type Type } from "../../core/types";
import { fault, shown } from "../findings";

export const CONTROL = dialectType("tf_type.control");

export function isControl(type: Type): boolean {
  return type.text === CONTROL.text;
}

export function withoutControls(types: readonly Type[]): Type[] {
  return types.filter((type) => !isControl(type));
}

function verifyOrder(op: OpView, types: readonly Type[], noun: string): Finding | undefined {
  const control = types.findIndex(isControl);
  const data = control < 0 ? -1 : types.findLastIndex((type) => !isControl(type));
  if (data <= control) return undefined;
  const message = `Control tokens come last in ${op.name}, but ${noun} #${data}, which is ${shown(types[data])}, follows the token at #${control}.`;
  return fault("structure", message);
}

export function verifyControlsComeLast(op: OpView): Finding | undefined {
  return verifyOrder(op, op.operandTypes, "operand") ?? verifyOrder(op, op.resultTypes, "result");
}

/** Each data argument of a block has a control token. */
export function verifyTokenCount(op: OpView, region: number): Finding | undefined {
  const types = op.regions[region].blocks[0]?.argumentTypes ?? [];
  const tokens = types.filter(isControl).length;
  if (2 * tokens === types.length) return undefined;
  const message = `Region #${region} of ${op.name} needs as many control tokens as data arguments, but has ${tokens} and ${types.length - tokens}.`;
  return fault("structure", message);
}
