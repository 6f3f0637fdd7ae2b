// The text of a guessed op, cut into pieces. The tree keeps only its names, so this scans it again when someone asks.
import { TextBuffer } from "../text/buffer";
import { Scanner } from "./scanner";
import * as T from "./tokens";
import type { Token } from "./tokens";
import type { Op } from "./tree";

export interface Piece {
  /** `data` is such as `dense<…>`, without its type. A `mark` is any word, literal or punctuation. */
  readonly kind: "value" | "type" | "data" | "group" | "mark";
  /** With the `<…>` after it. For a group, its opening bracket. */
  readonly text: string;
  /** As for a `Place`. */
  readonly offset: number;
  /** What a group holds. */
  readonly inner: Piece[];
}

const TYPES = new Set([T.IntegerTypeName, T.KeywordTypeName, T.Shaped, T.Complex, T.Tuple, T.BangName]);
const DATA = new Set([T.Dense, T.Sparse, T.DenseResource]);
const OPENERS = new Set([T.LeftParen, T.LeftSquare, T.LeftBrace]);
const CLOSERS = new Set([T.RightParen, T.RightSquare, T.RightBrace]);

/** `start` is where the op is in the buffer. */
function textOutsideRegions(op: Op, buffer: TextBuffer, start: number): string {
  let [text, from] = ["", start];
  for (const region of op.regions) {
    const end = from + region.offset - text.length;
    text += buffer.slice(from, end);
    from = end + region.width;
  }
  return text + buffer.slice(from, start + op.width - op.trailing);
}

/** Reads on from a `<` to its `>`. Inside other brackets these may be comparisons. */
function endOfAngles(scanner: Scanner): number {
  for (let [angles, brackets] = [1, 0]; ;) {
    const { tokenType, end } = scanner.next();
    if (OPENERS.has(tokenType)) brackets++;
    else if (CLOSERS.has(tokenType)) brackets--;
    else if (brackets === 0 && tokenType === T.Less) angles++;
    else if (brackets === 0 && tokenType === T.Greater) angles--;
    if (angles === 0 || tokenType === T.END) return end;
  }
}

function kindOf({ tokenType }: Token): Piece["kind"] {
  if (tokenType === T.ValueName) return "value";
  return OPENERS.has(tokenType) ? "group" : TYPES.has(tokenType) ? "type" : DATA.has(tokenType) ? "data" : "mark";
}

/** Such as the `#1` of `%x#1`, or the sizes in `tensor<?xf32>{%n}`. */
function onlyQualifies(piece: Piece, previous: Piece | undefined): boolean {
  if (previous?.kind === "value") return /^#\d+$/.test(piece.text);
  return previous?.kind === "type" && piece.text === "{" && piece.inner[0]?.kind === "value";
}

/** All that follows its name, but for its location. A region is an empty group. */
export function piecesOf(op: Op, buffer: TextBuffer, start: number): Piece[] {
  const text = textOutsideRegions(op, buffer, start);
  const scanner = new Scanner(new TextBuffer(text), text.length);
  scanner.seek(op.nameOffset + op.nameLength);
  const top: Piece[] = [];
  const open: Piece[] = [];
  const add = (piece: Piece): void => {
    const pieces = open.at(-1)?.inner ?? top;
    if (!onlyQualifies(piece, pieces.at(-1))) pieces.push(piece);
  };
  for (let token = scanner.next(); token.tokenType !== T.END; token = scanner.next()) {
    const { tokenType, startOffset: offset } = token;
    const kind = kindOf(token);
    const takesAngles = (kind === "type" || kind === "data") && text[token.end] === "<";
    if (takesAngles) scanner.next();
    const end = takesAngles || tokenType === T.Less ? endOfAngles(scanner) : token.end;
    const piece = { kind, text: text.slice(offset, end), offset, inner: [] };
    if (kind === "group") open.push(piece);
    else add(CLOSERS.has(tokenType) ? (open.pop() ?? piece) : piece);
  }
  return top.at(-2)?.text === "loc" ? top.slice(0, -2) : top;
}
