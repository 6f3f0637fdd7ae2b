// What a model has learnt: its constants and its variables.
import type { AttributeMap, LiteralAttribute } from "../../core/attributes";
import type { OpView } from "../../core/op";
import type { Type } from "../../core/types";
import { BOUND_INPUT } from "../tf-saved-model/names";
import { isResource, subtypesOf, withoutRef } from "../tf-type/compatibility";

/** The tensor that a constant or a global holds. Other tensors among attributes are settings, such as strides. */
export function weightsOf(op: OpView): LiteralAttribute | undefined {
  if (op.operandTypes.length > 0 && !op.name.endsWith(".Const")) return undefined;
  const value = op.attribute("compressed_data") ?? op.definition?.constantValue?.(op) ?? op.attribute("value");
  return value?.kind === "dense" || value?.kind === "sparse" || value?.kind === "resource" ? value : undefined;
}

/** A resource or a reference. A resource that doesn't say what it holds may also be a table or an iterator. */
export function isVariableType(type: Type): boolean {
  return isResource(type) || withoutRef(type) !== type;
}

/** The tensor in a variable, as far as its type tells. Any other type is itself. */
export function storedType(type: Type): Type {
  return isResource(type) ? (subtypesOf(type)[0] ?? type) : withoutRef(type);
}

/** Its one result is the tensor in the variable that is its one operand. */
export function readsVariable({ name }: OpView): boolean {
  return name === "tf.ReadVariableOp";
}

/** Such an argument stands for a global, which is counted where it is defined. */
export function isBoundToGlobal(argumentAttributes: AttributeMap | undefined): boolean {
  return argumentAttributes?.has(BOUND_INPUT) ?? false;
}
