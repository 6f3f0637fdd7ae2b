// Which ops count as functions, for the outline, the CodeLens and previews.
import type { AnalyzedDocument } from "../analysis/analyzed-document";
import { isNamedLikeFunction } from "../dialects/texts/editor";
import { itemAt } from "../syntax/positions";
import type { Definition, Item, Op } from "../syntax/tree";
import { spelled } from "./sigils";

export function isFunction(item: Item): item is Op & { symbol: Definition } {
  return item.kind === "op" && item.symbol !== undefined && item.definition?.regionKind === "sequence";
}

/** Wider than `isFunction`: also a graph's function, and what looks like one in an unknown dialect. */
export function isCallable(op: Op): boolean {
  if (!op.symbol || op.definition?.isSymbolTable) return false;
  if (
    op.definition?.regionKind === "sequence" ||
    op.properties.has("function_type") ||
    op.attributes.has("function_type")
  )
    return true;
  return !op.isUnderstood && isNamedLikeFunction(op.name);
}

export function functionName(op: Op): string {
  return spelled(op.symbol!.name);
}

export function functionAt({ syntax }: AnalyzedDocument, offset: number): Op | undefined {
  const section = syntax.sectionAt(offset);
  if (!section) return undefined;
  const inSection = offset - syntax.startOf(section);
  // The start of a function's line belongs to the item before, but the user means the function.
  const { end } = syntax.buffer.linesAround({ start: offset, end: offset });
  const blanks = /^[ \t]*/.exec(syntax.buffer.slice(offset, Math.min(end, offset + 1000)))![0].length;
  let item = itemAt(section.root, inSection + blanks)?.item;
  while (item && !isFunction(item)) item = item.region.owner;
  return item;
}
