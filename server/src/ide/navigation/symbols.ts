// The symbols that a search of the workspace offers.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { symbolText, unquote } from "../../core/strings";
import { BEFORE_SYMBOL, kindOfSymbol } from "../../dialects/texts/editor";
import { symbolNameOf } from "../../syntax/dialect-body";
import { TextBuffer } from "../../text/buffer";
import type { Position, Span } from "../../text/span";
import { shortened } from "../../text/wording";
import { outline, type OutlineEntry } from "../outline";
import { kindOfWord, withoutSigil } from "../sigils";

export interface NamedSymbol {
  readonly kind: "module" | "function" | "symbol";
  /** With its `@`. */
  readonly name: string;
  /** The module around it, if that is known and has a name. */
  readonly container?: string;
  readonly range: { readonly start: Position; readonly end: Position };
}

const STRING = String.raw`"(?:[^"\\\r\n]|\\.){1,1000}"`;
const DEFINITION = new RegExp(
  String.raw`^[ \t]*${BEFORE_SYMBOL}(@(?:[\w$.]{1,1000}|${STRING}))|sym_name = (${STRING})`,
  "gm",
);
/** How far from a generic op's name to look for what kind of op it is. */
const NEARBY = 2000;

function rangeOf(buffer: TextBuffer, { start, end }: Span): NamedSymbol["range"] {
  return { start: buffer.positionAt(start), end: buffer.positionAt(end) };
}

export function symbolsOf(document: AnalyzedDocument): NamedSymbol[] {
  const flattened = (entries: readonly OutlineEntry[], container?: string): NamedSymbol[] =>
    entries.flatMap(({ kind, name, nameSpan, children }) =>
      kind === "alias" || kindOfWord(name) !== "symbol"
        ? flattened(children, container)
        : [{ kind, name, container, range: rangeOf(document.buffer, nameSpan) }, ...flattened(children, name)],
    );
  return flattened(outline(document, Infinity));
}

/** The same from a text that isn't open, by the look of its lines: parsing every file of a workspace takes too long. */
export function scanSymbols(text: string): NamedSymbol[] {
  const buffer = new TextBuffer(text);
  return Array.from(text.matchAll(DEFINITION)).flatMap((match) => {
    const [whole, keyword, symbol, literal] = match;
    const end = match.index + whole.length;
    const line = buffer.linesAround({ start: end, end });
    const head = text.slice(line.start, Math.min(line.end, line.start + NEARBY));
    if (head.trimStart().startsWith("//")) return [];
    const name = symbolText([symbol ? symbolNameOf({ image: symbol }) : unquote(literal)]);
    const range = rangeOf(buffer, { start: end - (symbol ?? literal).length, end });
    // A slice of the text would keep all of it in memory.
    return [{ kind: kindOfSymbol(keyword ?? head), name: structuredClone(shortened(name)), range }];
  });
}

/** Lower is better: the name itself, its start, a part of it, or its letters in order. Absent for no match. */
export function matchRank(name: string, query: string): number | undefined {
  const [text, wanted] = [name, query.trim()].map((each) =>
    (kindOfWord(each) === "symbol" ? withoutSigil(each) : each).toLowerCase(),
  );
  if (text.includes(wanted)) return text === wanted ? 0 : text.startsWith(wanted) ? 1 : 2;
  let at = 0;
  for (const letter of wanted) if ((at = text.indexOf(letter, at) + 1) === 0) return undefined;
  return 3;
}
