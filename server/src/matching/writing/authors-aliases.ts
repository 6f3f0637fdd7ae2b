// Puts the aliases that the author wrote in an op back into the text that an engine printed in its place.
import { attributeText } from "../../core/attributes";
import { LooseText, outsideStrings } from "../../syntax/loose-text";
import type { Alias, Op } from "../../syntax/tree";
import type { Entry, Piece } from "../listing";
import type { Expand } from "./respell";

/** Where a whole type or a whole attribute may start. */
const START = outsideStrings(/[<>]|(?<=^|[ (])[\w#![{-]/);
const TYPE_BEFORE = /(?:[(,:]|->) ?$/;
const TYPE_AFTER = /^(?:[ ,)\n]|$)/;
const VALUE_AFTER = /^[,}]/;
/** A custom form may have a syntax of its own for any other value. */
const WHOLE_ATTRIBUTE = /^(?:#|(?:dense|affine_map|affine_set|array)<)/;

export interface DefinedAlias {
  readonly item: Alias;
  /** It comes before every op, and so can be used anywhere. */
  readonly isAtTop: boolean;
}

interface Spelling {
  readonly alias: string;
  readonly text: string;
  readonly isType: boolean;
}

function attributesOf(entry: Entry): Map<string, string> {
  const op: Op | undefined = entry.wrapped ?? entry.op;
  return new Map(
    [...(op?.properties ?? []), ...(op?.attributes ?? [])].map(([name, value]) => [name, attributeText(value)]),
  );
}

/** `printed` is the baseline's op, which shows how the engine spells an attribute. */
function spellingsIn(
  printed: Entry,
  isDefined: (alias: string) => DefinedAlias | undefined,
  expand: Expand,
): Spelling[] {
  const written = printed.source!;
  const mentions = new Set([written.op, written.wrapped].flatMap((op) => op?.mentions.map(({ name }) => name) ?? []));
  const spellings = [...mentions].flatMap((alias): Spelling | [] => {
    const { type, attribute } = isDefined(alias)?.item ?? {};
    if (type) return type.kind === "function" ? [] : { alias, text: type.text, isType: true };
    return attribute ? { alias, text: attributeText(attribute), isType: false } : [];
  });
  if (spellings.every(({ isType }) => isType)) return spellings;
  const values = attributesOf(printed);
  for (const [name, alias] of attributesOf(written)) {
    const text = values.get(name);
    if (text && mentions.has(alias) && isDefined(alias)) spellings.push({ alias, text: expand(text), isType: false });
  }
  return spellings;
}

function withAliases(piece: string, spellings: readonly Spelling[], isGeneric: boolean): string {
  let depth = 0;
  return new LooseText(piece).replaced(START, ({ image: token, startOffset: start }) => {
    const before = piece.slice(Math.max(0, start - 3), start);
    if (token === "<" && !before.endsWith(" ")) depth++;
    else if (token === ">" && depth > 0 && !before.endsWith("-")) depth--;
    if (depth > 0) return undefined;
    const found = spellings.find(({ text, isType }) => {
      if (!piece.startsWith(text, start)) return false;
      const after = piece.charAt(start + text.length);
      if (isType) return TYPE_BEFORE.test(before) && TYPE_AFTER.test(after);
      return before.endsWith("= ") && VALUE_AFTER.test(after) && (isGeneric || WHOLE_ATTRIBUTE.test(text));
    });
    return found && [found.alias, start + found.text.length];
  });
}

export function withAuthorsAliases(
  pieces: readonly Piece[],
  entry: Entry,
  defined: ReadonlyMap<string, DefinedAlias>,
  expandBaseline: Expand,
): readonly Piece[] {
  const printed = entry.source?.source ? entry.source : entry.origin;
  if (defined.size === 0 || !printed?.source || !entry.op?.isUnderstood) return pieces;
  const isAtHome = entry.scope.source === printed.scope;
  const isDefined = (name: string): DefinedAlias | undefined => {
    const alias = defined.get(name);
    return alias && (isAtHome || alias.isAtTop) ? alias : undefined;
  };
  const spellings = spellingsIn(printed, isDefined, expandBaseline);
  if (spellings.length === 0) return pieces;
  const isGeneric = (entry.wrapped ?? entry.op).form === "generic";
  return pieces.map((piece) => (typeof piece === "string" ? withAliases(piece, spellings, isGeneric) : piece));
}
