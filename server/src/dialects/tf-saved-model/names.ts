// The names of the dialect's ops and attributes, and how to read the attributes.
import { NO_ATTRIBUTES, stringValue, type AttributeMap } from "../../core/attributes";
import type { OpView } from "../../core/op";

export const PREFIX = "tf_saved_model.";
export const ASSET = `${PREFIX}asset`;
export const GLOBAL_TENSOR = `${PREFIX}global_tensor`;
export const SESSION_INITIALIZER = `${PREFIX}session_initializer`;

export const BOUND_INPUT = `${PREFIX}bound_input`;
export const EXPORTED_NAMES = `${PREFIX}exported_names`;
export const INDEX_PATH = `${PREFIX}index_path`;
export const INITIALIZER_TYPE = `${PREFIX}initializer_type`;
export const SEMANTICS = `${PREFIX}semantics`;
export const UNDER_CONSTRUCTION = `${PREFIX}under_construction`;

export function exportedNamesOf(op: OpView): string[] {
  const names = op.attribute(EXPORTED_NAMES);
  return names?.kind === "array" ? names.elements.flatMap((name) => stringValue(name) ?? []) : [];
}

/** The attributes of each of a function's arguments or results. Empty when none has any. */
export function slotAttributes(op: OpView, list: "arg_attrs" | "res_attrs"): AttributeMap[] {
  const slots = op.attribute(list);
  if (slots?.kind !== "array") return [];
  return slots.elements.map((slot) => (slot.kind === "dictionary" ? slot.entries : NO_ATTRIBUTES));
}
