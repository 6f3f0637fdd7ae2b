// What the formatter needs to know of an item whose own text runs over several lines.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { dialectOf } from "../../core/dialect";
import { ownTokens } from "../../syntax/own-tokens";
import * as T from "../../syntax/tokens";
import type { Item } from "../../syntax/tree";
import { lastAtOrBefore, type Span } from "../../text/span";
import { closes, opens } from "./brackets";

export interface InnerLines {
  /** For the start of a line, how many earlier lines have left a bracket open. */
  depthAt(offset: number): number;
  /** MLIR keeps the `<…>` of a dialect that it doesn't know as text, blanks and all. */
  isOpaqueAt(offset: number): boolean;
}

export function layOutInnerLines({ buffer, dialects }: AnalyzedDocument, item: Item, base: number): InnerLines {
  const lines: { start: number; depth: number }[] = [];
  const opaque: Span[] = [];
  const open: { depth: number; opaqueStart: number | undefined }[] = [];
  let opaqueCount = 0;
  const tokens = ownTokens(buffer, base, item);
  tokens.forEach((token, index) => {
    const closed = closes(token, tokens[index + 1]) ? open.pop() : undefined;
    if (closed?.opaqueStart !== undefined && --opaqueCount === 0)
      opaque.push({ start: closed.opaqueStart, end: token.startOffset });
    if (index === 0 || token.indent >= 0)
      lines.push({ start: token.startOffset, depth: closed?.depth ?? (open.at(-1)?.depth ?? -1) + 1 });
    if (!opens(token, tokens[index + 1])) return;
    const name = tokens[index - 1];
    const isBody = (name?.tokenType === T.HashName || name?.tokenType === T.BangName) && name.end === token.startOffset;
    const isOpaque = isBody && token.tokenType === T.Less && !dialects.dialect(dialectOf(name.image.slice(1)));
    if (isOpaque) opaqueCount++;
    open.push({ depth: lines.at(-1)!.depth, opaqueStart: isOpaque ? token.end : undefined });
  });

  return {
    // A comment has no token, and stands with the line after it.
    depthAt: (offset) => lines[lastAtOrBefore(lines.length, (at) => lines[at].start, offset - 1) + 1]?.depth ?? 0,
    isOpaqueAt: (offset) =>
      offset <= (opaque[lastAtOrBefore(opaque.length, (at) => opaque[at].start, offset)]?.end ?? -1),
  };
}
