// What stands before the cursor. It goes by tokens, since the op there is seldom whole while it is being typed.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import type { SectionAnalysis } from "../../analysis/section-analysis";
import { ownTokens } from "../../syntax/own-tokens";
import * as T from "../../syntax/tokens";
import type { Token } from "../../syntax/tokens";
import type { Item, Op } from "../../syntax/tree";
import type { Span } from "../../text/span";
import { indentAt } from "../fixes/fix";
import { kindOfWord, lastWordOf, takesDashes, type NameKind } from "../sigils";
import { openBrackets, type Bracket } from "./brackets";
import { pathTo, type Step } from "./path";

/** Scanning more of one op would hold up typing. */
const LONGEST_OP = 500_000;
const NEARBY = 300;

const REST_OF_WORD = /^[\w$.]*/;
const REST_OF_NAME = /^(?:[\w$.]|-(?!>))*(?:#\d+)?/;
const REST_OF_STRING = /^[^\s"(){},=]*"|^[\w$.]*/;
const CONTINUING = [",", "=", ":", "->"];

export interface Cursor {
  readonly document: AnalyzedDocument;
  readonly analysis: SectionAnalysis;
  /** The word at the cursor, with its sigil and its quotes. */
  readonly word: Span;
  /** The word up to the cursor. */
  readonly typed: string;
  /** The kind of name that is being typed, once it has its sigil. */
  readonly typedKind: NameKind | undefined;
  /** The start of the line's text after the word. */
  readonly following: string;
  /** The innermost region, and its last item before the word. */
  readonly step: Step;
  /** The item that the word goes on. Absent when the word starts one. */
  readonly item: Item | undefined;
  readonly op: Op | undefined;
  /** The item's own tokens before the word, and those after it. */
  readonly before: readonly Token[];
  readonly after: readonly Token[];
  /** Those that are open at the word, outermost first, after one that stands for the item itself. */
  readonly brackets: readonly Bracket[];
}

function tokensOf({ syntax, buffer }: AnalyzedDocument, { item, itemStart }: Step): Token[] | undefined {
  if (!item) return [];
  const regionWidth = item.kind === "op" ? item.regions.reduce((sum, region) => sum + region.width, 0) : 0;
  if (item.width - item.trailing - regionWidth > LONGEST_OP) return undefined;
  return ownTokens(buffer, syntax.startOf(syntax.sectionAt(itemStart)!), item);
}

function isInString({ image, startOffset, end, tokenType }: Token, offset: number): boolean {
  const quote = startOffset + (kindOfWord(image) === "symbol" ? 1 : 0);
  return (
    image[quote - startOffset] === '"' &&
    quote < offset &&
    (offset < end || (offset === end && tokenType === T.Malformed))
  );
}

/** Absent in a comment. */
function wordAt({ buffer }: AnalyzedDocument, offset: number, step: Step, tokens: readonly Token[]): Span | undefined {
  const line = buffer.linesAround({ start: offset, end: offset });
  const last = tokens.findLast(({ startOffset }) => startOffset < offset);
  if (buffer.slice(Math.max(line.start, step.start, Math.min(offset, last?.end ?? 0)), offset).includes("//"))
    return undefined;
  const rest = buffer.slice(offset, Math.min(line.end, offset + NEARBY));
  if (last && isInString(last, offset))
    return { start: last.startOffset, end: offset + REST_OF_STRING.exec(rest)![0].length };
  const typed = lastWordOf(buffer.slice(Math.max(line.start, offset - NEARBY), offset));
  const untyped = typed === "" ? "" : (takesDashes(typed) ? REST_OF_NAME : REST_OF_WORD).exec(rest)![0];
  return { start: offset - typed.length, end: offset + untyped.length };
}

function goesOn(
  { buffer }: AnalyzedDocument,
  step: Step,
  word: Span,
  before: readonly Token[],
  depth: number,
): boolean {
  const { item, itemStart } = step;
  const last = before.at(-1);
  if (!item || !last || (item.kind === "label" && depth === 0 && last.image === ":")) return false;
  const { line, character } = buffer.positionAt(word.start);
  if (line === buffer.positionAt(last.end).line) return true;
  const isInsideItem = word.start < itemStart + item.width - item.trailing;
  const isDeeper = character > indentAt(buffer, itemStart).length;
  return (depth > 0 || CONTINUING.includes(last.image)) && (isDeeper || (isInsideItem && !item.isBroken));
}

/** A `{` that ends its line and is never closed is parsed as a region, but in an op that has none it is a dictionary. */
function stepAt({ syntax }: AnalyzedDocument, offset: number): Step | undefined {
  const path = pathTo(syntax, offset);
  const owner = path.at(-1)?.region.owner;
  const isInDictionary = owner?.isBroken && owner.definition?.regionCount === 0 && !path.at(-1)!.item;
  return path.at(isInDictionary ? -2 : -1);
}

/** Absent in a comment, in an empty text, and in an op past the limit. */
export function cursorAt(document: AnalyzedDocument, offset: number): Cursor | undefined {
  const { syntax, buffer } = document;
  let step = stepAt(document, offset);
  let tokens = step && tokensOf(document, step);
  // On a later line, an op that is too long to scan is of no account.
  if (step?.item && !tokens && offset > step.itemStart + step.item.width - step.item.trailing) tokens = [];
  const word = step && tokens && wordAt(document, offset, step, tokens);
  if (!step || !tokens || !word) return undefined;
  if (word.start <= step.itemStart) {
    step = pathTo(syntax, word.start).at(-1)!;
    tokens = tokensOf(document, step) ?? [];
  }

  const earlier = tokens.filter(({ startOffset }) => startOffset < word.start);
  const open = openBrackets(earlier);
  const item = goesOn(document, step, word, earlier, open.length - 1) ? step.item : undefined;
  const typed = buffer.slice(word.start, offset);
  return {
    document,
    analysis: document.analysisOf(syntax.sectionAt(step.start)!),
    word,
    typed,
    typedKind: kindOfWord(typed),
    following: buffer.slice(word.end, Math.min(word.end + NEARBY, buffer.linesAround(word).end)),
    step,
    item,
    op: item?.kind === "op" ? item : undefined,
    before: item ? earlier : [],
    after: item ? tokens.filter(({ startOffset }) => startOffset >= word.end) : [],
    brackets: item ? open : openBrackets([]),
  };
}

export function isValue({ tokenType }: Token): boolean {
  return tokenType === T.ValueName || tokenType === T.FirstResult;
}

/** The op's tokens from its name up to the word. Empty while it has no name yet. */
export function tokensFromName({ before }: Cursor): readonly Token[] {
  if (before.length === 0 || !isValue(before[0])) return before;
  const equals = before.findIndex(({ image }) => image === "=");
  return equals < 0 ? [] : before.slice(equals + 1);
}

export function isAtOperands({ brackets }: Cursor, op: Op): boolean {
  if (op.form === "generic") return brackets.length === 2 && brackets[1].after[0] === '"' && brackets[1].mark === "(";
  return !brackets[0].isAtTypes && brackets.every(({ mark }) => mark !== "{" && mark !== "<");
}

/** Whether nothing of the op follows the word on its line. */
export function endsLine({ following }: Cursor): boolean {
  return /^\s*(?:$|\/\/|\})/.test(following);
}
