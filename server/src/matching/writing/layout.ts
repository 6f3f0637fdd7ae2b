// Gives a changed op the line breaks that its author made in it, and with them the comments at the ends of those lines.
import { diffArrays } from "diff";
import { LooseText } from "../../syntax/loose-text";
import { END } from "../../syntax/tokens";
import type { Entry, Piece } from "../listing";

const MOST_EDITS = 2000;
const WORD_PART = /[\w$.#!@^-]/;

interface Token {
  /** The blanks and comments before it. */
  gap: string;
  readonly piece: Piece;
}

/**
 * A type or an attribute with its `<…>` is one token, since a dialect may give meaning to the blanks in there. So is a
 * word that the scanner reads in parts, such as `-1` or `4x4`.
 */
function wholeEnd(loose: LooseText, tokenEnd: number): number {
  for (let end = tokenEnd; ;) {
    const [last, next] = [loose.text.charAt(end - 1), loose.text.charAt(end)];
    if (!WORD_PART.test(last)) return end;
    if (next === "<") return loose.bracketEnd(end)!;
    if (!WORD_PART.test(next)) return end;
    end = loose.tokenAt(end).end;
  }
}

/** The last is empty, and holds the gap at the end. */
function tokensOf(pieces: readonly Piece[]): Token[] {
  const tokens: Token[] = [];
  let gap = "";
  const add = (piece: Piece): void => {
    tokens.push({ gap, piece });
    gap = "";
  };
  for (const piece of pieces) {
    if (typeof piece !== "string") {
      add(piece);
      continue;
    }
    const loose = new LooseText(piece);
    for (let at = 0; at < piece.length;) {
      const { tokenType, startOffset, end } = loose.tokenAt(at);
      gap += piece.slice(at, startOffset);
      at = wholeEnd(loose, end);
      if (tokenType !== END) add(piece.slice(startOffset, at));
    }
  }
  add("");
  return tokens;
}

function keyOf({ piece }: Token): string {
  if (typeof piece === "string") return piece;
  return piece.kind === "binding" ? (piece.source?.source ?? piece).name : `\0${piece.kind}`;
}

function mayBreakBefore(tokens: readonly Token[], index: number): boolean {
  const [before, { gap, piece }] = [tokens[index - 1]?.piece, tokens[index]];
  if (piece === "" || (typeof piece === "object" && (piece.kind === "location" || piece.kind === "body"))) return false;
  const isOneOf = (characters: string, token: Piece | undefined): boolean =>
    typeof token === "string" && token.length === 1 && characters.includes(token);
  return gap !== "" || isOneOf(")]},", piece) || isOneOf("([{,", before);
}

/** `pieces` are indented as `entry` is, and so is what this returns. It changes nothing but blanks and comments. */
export function inAuthorsLayout(pieces: readonly Piece[], entry: Entry): readonly Piece[] {
  const written = entry.source?.source;
  if (!written?.pieces.some((piece) => typeof piece === "string" && piece.includes("\n"))) return pieces;
  const [old, now] = [tokensOf(written.pieces), tokensOf(pieces)];
  const changes = diffArrays(old.map(keyOf), now.map(keyOf), { maxEditLength: MOST_EDITS }) ?? [];
  const counterparts: number[] = [];
  let [oldAt, nowAt] = [0, 0];
  for (const { added, removed, count } of changes) {
    for (let step = 0; step < count && !added && !removed; step++) counterparts[oldAt + step] = nowAt + step;
    if (!added) oldAt += count;
    if (!removed) nowAt += count;
  }
  const broken = new Set<number>();
  old.forEach(({ gap }, index) => {
    if (!gap.includes("\n")) return;
    const places = [counterparts[index - 1] + 1, counterparts[index]].filter((place) => place < now.length);
    const place = places.find((each) => !broken.has(each) && mayBreakBefore(now, each));
    if (place === undefined) return;
    broken.add(place);
    now[place].gap = gap.replaceAll("\r", "").replaceAll(`\n${written.indent}`, `\n${entry.indent}`);
  });
  const laidOut: Piece[] = [""];
  for (const { gap, piece } of now) {
    const text = `${laidOut.pop() as string}${gap}`;
    laidOut.push(...(typeof piece === "string" ? [text + piece] : [text, piece, ""]));
  }
  return laidOut;
}
