// The text of functions and modules, where the editor reads one without parsing it, or writes one of its own.
import { moduleOp } from "../builtin";
import { FUNCTION } from "../func/signature";

const KEYWORDS = String.raw`(?:(?:public|private|nested|generic|mutable|internal|external|constant) +){0,3}`;

/** A pattern for the custom syntax of a symbol's op, up to the symbol. It captures the op's name without its dialect. */
export const BEFORE_SYMBOL = String.raw`(?:\w{1,40}\.)?(func|subgraph|module|global) +${KEYWORDS}`;

/** A pattern for the ops that a dump names without their dialect. */
export const BARE_OP = "(?:module|func|return)";

/** The ops that a pipeline's passes are nested under, the outermost first. */
export const PIPELINE_ANCHORS: readonly string[] = [moduleOp.name, FUNCTION];

/** `text` is what `BEFORE_SYMBOL` captured, or the line of a generic op. */
export function kindOfSymbol(text: string): "module" | "function" | "symbol" {
  if (/^module$|^\s*"builtin\.module"/.test(text)) return "module";
  return /^(?:func|subgraph)$|function_type = |^\s*"[\w.]*func"/.test(text) ? "function" : "symbol";
}

/** For an op of unknown syntax. */
export function isNamedLikeFunction(opName: string): boolean {
  return /func(tion)?$/.test(opName);
}

export interface TypedValue {
  readonly name: string;
  readonly type: string;
}

/** `body` is whole lines. Without `results`, it has a terminator of its own. */
export function functionText(
  symbol: string,
  parameters: readonly TypedValue[],
  body: string,
  results: readonly TypedValue[] | undefined,
): string {
  const names = results?.map(({ name }) => name).join(", ");
  const types = results?.map(({ type }) => type).join(", ");
  const header = `${symbol}(${parameters.map(({ name, type }) => `${name}: ${type}`).join(", ")})`;
  const exit = !results ? "" : names ? `return ${names} : ${types}\n` : "return\n";
  return `${FUNCTION} ${header}${types ? ` -> (${types})` : ""} {\n${(body + exit).replace(/^(?=.)/gm, "  ")}}\n`;
}
