// What each name is, which a grammar can't tell from its spelling.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { isConstantOp } from "../../dialects/facts/annotations";
import { namePlace, offsetInItem } from "../../syntax/positions";
import type { Definition, Op, Place } from "../../syntax/tree";
import type { Span } from "../../text/span";
import { isCallable } from "../functions";
import { definitionsOf, namedBy, resolve, usesOf } from "../names";
import { itemsIn, type VisibleItem } from "./visible-items";

export const TOKEN_TYPES = [
  "method",
  "variable",
  "parameter",
  "function",
  "namespace",
  "label",
  "type",
  "macro",
] as const;
export const TOKEN_MODIFIERS = ["declaration", "readonly", "defaultLibrary", "deprecated"] as const;

/** Bounds the time of one request. */
const MOST_TOKENS = 12_000;

type Modifier = (typeof TOKEN_MODIFIERS)[number];

interface Meaning {
  readonly type: (typeof TOKEN_TYPES)[number];
  readonly modifiers: readonly Modifier[];
}

export interface SemanticToken extends Meaning, Span {}

function symbolType(op: Op): Meaning["type"] {
  return isCallable(op) ? "function" : op.definition?.isSymbolTable ? "namespace" : "variable";
}

function meaningOf(definition: Definition): Meaning {
  const named = namedBy(definition);
  switch (named.kind) {
    case "value":
      if (named.definition.firstResult < 0) return { type: "parameter", modifiers: [] };
      return { type: "variable", modifiers: isConstantOp((definition.item as Op).name) ? ["readonly"] : [] };
    case "symbol":
      return { type: symbolType(named.op), modifiers: [] };
    case "block":
      return { type: "label", modifiers: [] };
    case "typeAlias":
      return { type: "type", modifiers: [] };
    case "attributeAlias":
    case "resource":
      return { type: "macro", modifiers: [] };
  }
}

function opMeaning({ definition, oldSpellings, nameOffset }: Op): Meaning {
  const isOld = oldSpellings.some(({ offset }) => offset === nameOffset);
  return { type: "method", modifiers: isOld ? ["deprecated"] : definition ? ["defaultLibrary"] : [] };
}

function addTokens({ item, start: itemStart, site }: VisibleItem, span: Span, tokens: SemanticToken[]): void {
  const add = (place: Place, meaning: () => Meaning | undefined): void => {
    const start = itemStart + offsetInItem(item, place.offset);
    const end = start + place.length;
    const found = end > Math.max(start, span.start) && start < span.end && tokens.length <= MOST_TOKENS && meaning();
    if (found) tokens.push({ start, end, type: found.type, modifiers: found.modifiers });
  };
  if (item.kind === "op") add(namePlace(item), () => opMeaning(item));
  for (const definition of definitionsOf(item)) {
    const { type, modifiers } = meaningOf(definition);
    add(definition, () => ({ type, modifiers: ["declaration", ...modifiers] }));
  }
  for (const use of usesOf(item)) {
    add(use, () => {
      const definition = resolve(item, use, site.analysis);
      return definition && meaningOf(definition);
    });
  }
}

/** In the order of the text, and none overlapping. A name that is not defined has none. */
export function semanticTokens(document: AnalyzedDocument, span: Span): { tokens: SemanticToken[]; isCut: boolean } {
  const all: SemanticToken[] = [];
  for (const visible of itemsIn(document, span)) {
    addTokens(visible, span, all);
    if (all.length > MOST_TOKENS) break;
  }
  all.sort((left, right) => left.start - right.start);
  const tokens = all.filter((token, index) => index === 0 || token.start >= all[index - 1].end);
  return { tokens, isCut: all.length > MOST_TOKENS };
}
