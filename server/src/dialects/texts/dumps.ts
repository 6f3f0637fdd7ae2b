// How functions and modules are written in a compiler's dump, for those who read one without parsing it.
import type { AttributeMap } from "../../core/attributes";
import { FUNCTION } from "../func/signature";
import { EXPORTED_NAMES, SEMANTICS } from "../tf-saved-model/names";

/** Whose ops a function's body may name without their dialect. */
export const DIALECT_IN_FUNCTIONS = "func";
export const STARTS_WITH_MODULE = /^(?:(?:\/\/|[#!]).*\r?\n)*(?:"builtin\.)?module\b/;
/** It captures the indentation. */
export const FUNCTION_START = /^( {0,8})"?(?:\w+\.)?func\b/;
/** It captures the name in the generic form, or else in the custom one. */
export const FUNCTION_NAME = /sym_name = "([^"]*)"|@([\w$.-]+|"[^"]*")/;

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
