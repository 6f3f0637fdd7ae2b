// How functions and modules are written in a compiler's dump, for those who read one without parsing it.
import type { AttributeMap } from "../../core/attributes";
import { FUNCTION } from "../func/signature";
import { EXPORTED_NAMES, SEMANTICS } from "../tf-saved-model/names";

/** Whose ops a function's body may name without their dialect. */
export const DIALECT_IN_FUNCTIONS = "func";
export const STARTS_WITH_MODULE = /^(?:(?:\/\/|[#!]).*\r?\n)*(?:"builtin\.)?module\b/;

/** Of any dialect, known or not, and in any version's spelling. */
export function isFunctionOp(name: string): boolean {
  return name === "func" || name.endsWith(".func");
}

export function isModuleOp(name: string): boolean {
  return name.endsWith("module");
}

/** MLIR's complaint about a function in its old spelling. */
export const OLD_FUNCTION_UNKNOWN = /^custom op '(builtin\.)?func' is unknown/;

export function declarationOf(symbol: string, signature: string): string {
  return `${FUNCTION} private ${symbol}${signature}`;
}

/** The first line of the module that a function with these attributes must stand in, if any won't do. */
export function moduleRequiredBy(attributes: AttributeMap): string | undefined {
  return attributes.has(EXPORTED_NAMES) ? `module attributes {${SEMANTICS}} {` : undefined;
}
