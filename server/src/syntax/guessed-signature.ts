// The habits that custom syntaxes share, in writing types and data. Each type here is still its text.
import type { Piece } from "./guessed-pieces";

type Pieces = readonly Piece[];

/** What may come after result types. After `as`, `in` and the like, another type is the result's. */
const AFTER_RESULTS = /^(\{|=|attributes|do)$/;
const VALUE_KEY = /(^|[._])values?"?$/;

/** The pieces of a kind that stand from an index on with commas between, and the index after them. */
function listAt(pieces: Pieces, start: number, kind: Piece["kind"]): { list: Piece[]; end: number } {
  const list: Piece[] = [];
  let end = start;
  for (let at = start; pieces[at]?.kind === kind; at += 2) {
    list.push(pieces[at]);
    end = at + 1;
    if (pieces[end]?.text !== ",") break;
  }
  return { list, end };
}

/** `a, b` or `(a, b)`. */
function typesAt(pieces: Pieces, start: number): { types: string[]; end: number } | undefined {
  const group = pieces[start]?.text === "(" ? pieces[start].inner : undefined;
  const { list, end } = listAt(group ?? pieces, group ? 0 : start, "type");
  if (group ? end < group.length : list.length === 0) return undefined;
  return { types: list.map(({ text }) => text), end: group ? start + 1 : end };
}

function lastTypesAt(pieces: Pieces, start: number): string[] | undefined {
  const found = typesAt(pieces, start);
  return found && (found.end === pieces.length || AFTER_RESULTS.test(pieces[found.end].text)) ? found.types : undefined;
}

function afterColon(pieces: Pieces): Pieces {
  const colon = pieces.findLastIndex(({ text }) => text === ":");
  return colon < 0 ? [] : pieces.slice(colon + 1);
}

/** `: a, b`, with nothing to say whose types they are. */
export function listedTypes(pieces: Pieces): string[] | undefined {
  return lastTypesAt(afterColon(pieces), 0);
}

/** In `dense<…> : t` or `1 : t`, the type is the literal's, and a result may have another. */
export function endsInTypedLiteral(pieces: Pieces): boolean {
  const before = pieces[pieces.findLastIndex(({ text }) => text === ":") - 1];
  return before !== undefined && (before.kind === "data" || /^\d/.test(before.text));
}

export interface Signature {
  /** Absent unless they are written just before the results. */
  readonly inputs: readonly string[] | undefined;
  readonly results: readonly string[];
}

/** `: a -> r`, `: a to r`, `: a into r`, `: r from a`, or `-> r` anywhere. */
export function signatureIn(pieces: Pieces): Signature | undefined {
  const tail = afterColon(pieces);
  const first = typesAt(tail, 0);
  const joint = first && tail[first.end]?.text;
  if (first && joint && ["->", "to", "into", "from"].includes(joint)) {
    const second = lastTypesAt(tail, first.end + 1);
    if (joint === "from") return second && { inputs: second, results: first.types };
    // A function type ends at its first result. What follows is some other type that the op needs.
    const isFunctionType = tail[0].text === "(" && tail[first.end + 1]?.kind === "type";
    return second && { inputs: first.types, results: isFunctionType ? second.slice(0, 1) : second };
  }
  const arrow = pieces.findIndex(({ text }) => text === "->");
  const results = arrow < 0 ? undefined : lastTypesAt(pieces, arrow + 1);
  return results && { inputs: undefined, results };
}

/** The values of `%a, %b` or `(%a, %b)`, if the op has just one such list. */
export function plainOperands(pieces: Pieces): Piece[] {
  const lists = [pieces, ...pieces.filter(({ text }) => text === "(").map(({ inner }) => inner)];
  const list = lists.find((each) => each.some(({ kind }) => kind === "value")) ?? [];
  const start = list.findIndex(({ kind }) => kind === "value");
  return listAt(list, start, "value").list;
}

/** The types in `(%a, %b : t, u)` or `(%a: t, %b: u)`, by the offset of each value. */
export function typedInGroup({ text, inner }: Piece): Map<number, string> {
  const typed = new Map<number, string>();
  for (let at = 0; text === "(" && at < inner.length; at++) {
    if (at > 0 && inner[at - 1].text !== ",") continue;
    const values = listAt(inner, at, "value");
    const types = inner[values.end]?.text === ":" ? listAt(inner, values.end + 1, "type").list : [];
    if (types.length === values.list.length)
      values.list.forEach(({ offset }, index) => typed.set(offset, types[index].text));
    at = values.end;
  }
  return typed;
}

/** The types in the brackets after a word, as in `outs(%a : t)`. */
export function typesAfterWord(pieces: Pieces, word: string): string[] {
  const group = pieces.find((_, index) => pieces[index - 1]?.text === word);
  return group ? [...typedInGroup(group).values()] : [];
}

export interface WrittenData {
  readonly literal: string;
  /** In `: t = dense<…>`, it is the type of what holds the data. */
  readonly type: string;
}

/** The op's only data, be it bare, in round brackets, or in a dictionary under a name such as `value`. */
export function dataIn(pieces: Pieces): WrittenData | undefined {
  const found: WrittenData[] = [];
  const search = (list: Pieces, isDictionary: boolean): void =>
    list.forEach(({ kind, text }, at) => {
      if (kind !== "data" || (isDictionary && !namesValue(list[at - 2]?.text ?? ""))) return;
      const type = list[at + 1]?.text === ":" ? list[at + 2] : list[at - 1]?.text === "=" ? list[at - 2] : undefined;
      if (type?.kind === "type") found.push({ literal: text, type: type.text });
    });
  search(pieces, false);
  for (const { text, inner } of pieces) if (text === "(" || text === "{") search(inner, text === "{");
  return found.length === 1 ? found[0] : undefined;
}

/** Whether an attribute's name says that it is the op's value, as `initial_value` does, and not some setting. */
export function namesValue(key: string): boolean {
  return VALUE_KEY.test(key.replace(/^"/, ""));
}
