// Which values order ops or hold state, and what a slice may rewrite.
import { stringValue } from "../../core/attributes";
import type { OpView } from "../../core/op";
import type { Type } from "../../core/types";
import { CONTROL as EXECUTOR_CONTROL, TOKEN } from "../tf-executor/types";
import { isResource, withoutRef } from "../tf-type/compatibility";
import { CONTROL as GRAPH_CONTROL } from "../tfg/control";
import { CONTROL as LITE_CONTROL } from "../tfl/types";

const CONTROL_TYPES = [EXECUTOR_CONTROL, TOKEN, GRAPH_CONTROL, LITE_CONTROL];

/** A value that only puts ops in order. */
export function isControlType(type: Type | undefined): boolean {
  return type?.kind === "dialect" && CONTROL_TYPES.some(({ name }) => name === type.name);
}

/** A value through which one op can change what another reads. */
export function holdsState(type: Type): boolean {
  return type.kind === "memref" || isResource(type) || withoutRef(type) !== type;
}

/** Ops that give the same name reach the same state, though no value joins them. */
export function sharedStateName(op: OpView): string | undefined {
  const global = op.name.startsWith("ml_program.global_") ? op.attribute("global") : undefined;
  if (global?.kind === "symbol") return `@${global.path.join("::")}`;
  const name = stringValue(op.attribute("shared_name"));
  return name ? `${stringValue(op.attribute("container")) ?? ""}/${name}` : undefined;
}

/** An attribute of a module or of an argument that still holds when the function gets another signature. */
export function outlivesSignature(attribute: string): boolean {
  return /^(tf\.|tfl\.|mhlo\.(num_|sharding$)|sdy\.sharding$)/.test(attribute);
}

/** The module's attribute that allows a function to keep all of its own. */
export function licensesExports(attribute: string): boolean {
  return attribute.startsWith("tf_saved_model.");
}
