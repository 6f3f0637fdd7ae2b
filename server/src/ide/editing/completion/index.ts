// Decides what kind of word belongs at the cursor.
import { AnalyzedDocument } from "../../../analysis/analyzed-document";
import type { Item, Op } from "../../../syntax/tree";
import { kindOfWord } from "../../sigils";
import { expectsType } from "../brackets";
import { cursorAt, isAtOperands, tokensFromName, type Cursor } from "../cursor";
import { completeAttributeNames, completeAttributeValue, completeEnumBody, enumKeywordsAt } from "./attributes";
import { completeInSharding } from "./meshes";
import { completeAliases, completeBlocks, completeResources, completeSymbols } from "./names";
import { completeOps, OP_NAME } from "./ops";
import { completePasses, type PassName } from "./passes";
import type { Completions } from "./proposal";
import { completeTypes, isInShapedType } from "./types";
import { completeValues } from "./values";

function atStartOfItem(cursor: Cursor): Completions | undefined {
  if (cursor.typedKind === "block") return completeBlocks(cursor);
  return OP_NAME.test(cursor.typed) ? completeOps(cursor) : undefined;
}

/** A function's header brings in new names, and so takes none that exist. */
function isDeclaring({ op, brackets }: Cursor): boolean {
  return op?.form !== "generic" && op?.definition?.isSymbol === true && brackets.every(({ mark }) => mark !== "{");
}

/** Among an op's operands, with no `%` typed yet. */
function atBareOperand(cursor: Cursor, op: Op): Completions | undefined {
  const { before, word } = cursor;
  const previous = before.at(-1)!;
  if (!isAtOperands(cursor, op) || isDeclaring(cursor)) return undefined;
  const keywords = enumKeywordsAt(cursor, op);
  if (keywords.length > 0) return { span: word, proposals: keywords };
  const mayFollow = tokensFromName(cursor).length === 1 || ["(", ",", "["].includes(previous.image);
  return mayFollow ? completeValues(cursor, op) : undefined;
}

function isAtAttributeValue({ brackets, before, item }: Cursor): boolean {
  const { mark } = brackets.at(-1)!;
  const { image } = before.at(-1)!;
  if (mark === "[") return (image === "[" || image === ",") && brackets.at(-2)!.mark === "{";
  return image === "=" && (mark === "{" || item!.kind === "alias");
}

function insideItem(cursor: Cursor, item: Item): Completions | undefined {
  const { op, typed, typedKind, before, brackets } = cursor;
  const [innermost, previous] = [brackets.at(-1)!, before.at(-1)!];
  if (op && tokensFromName(cursor).length === 0)
    return previous.image === "=" && OP_NAME.test(typed) ? completeOps(cursor) : undefined;

  const inSharding = !typedKind || typedKind === "symbol" ? completeInSharding(cursor, item) : undefined;
  if (inSharding) return inSharding;
  switch (typedKind) {
    case "value":
      return op && !isDeclaring(cursor) ? completeValues(cursor, op) : undefined;
    case "block":
      return op && completeBlocks(cursor);
    case "symbol":
      return isDeclaring(cursor) ? undefined : completeSymbols(cursor, item);
    case "typeAlias":
      return completeTypes(cursor);
  }
  if (isInShapedType(cursor) && typed[0] !== '"') return completeTypes(cursor);
  if (innermost.after === "dense_resource") return completeResources(cursor);
  if (/^[\d.]/.test(typed)) return undefined;
  if (item.kind === "alias" && before.length === 2 && kindOfWord(before[0].image) === "typeAlias")
    return completeTypes(cursor);
  if (isAtAttributeValue(cursor)) return completeAttributeValue(cursor);
  if (typedKind === "attributeAlias") return completeAliases(cursor, typedKind);
  if (innermost.mark === "{" && innermost.entryStart === before.length) return op && completeAttributeNames(cursor, op);
  if (typed[0] === '"') return undefined;
  if (expectsType(innermost, previous)) return completeTypes(cursor);
  return completeEnumBody(cursor) ?? (op && atBareOperand(cursor, op));
}

export function complete(
  document: AnalyzedDocument,
  offset: number,
  passes: () => readonly PassName[],
): Completions | undefined {
  // An empty text has no region for the cursor to be in.
  const parsed = document.buffer.length > 0 ? document : new AnalyzedDocument("\n", document.dialects);
  const cursor = cursorAt(parsed, offset);
  if (!cursor) return completePasses(document.buffer, offset, passes);
  return cursor.item ? insideItem(cursor, cursor.item) : atStartOfItem(cursor);
}
