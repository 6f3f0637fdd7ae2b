// The items that only the top level of a section has.
import { dialectOf } from "../core/dialect";
import { unquote } from "../core/strings";
import type { AttributeGrammar } from "./attribute-grammar";
import { readPrettyLocation } from "./pretty-location";
import * as T from "./tokens";
import type { Token } from "./tokens";
import { appended, isLocationAlias, RESOURCE_SIGIL, type Alias, type Filler } from "./tree";

const RESOURCE_KINDS = ["dialect_resources", "external_resources"];
const TYPE_KEYWORD = { old: "!name = type …", current: "!name = …" };

export function readAlias(parser: AttributeGrammar, alias: Alias): void {
  const token = parser.advance();
  const place = parser.placeOf(token);
  alias.definition = { name: token.image, item: alias, holder: alias.region, ...place, isGuess: false };
  if (alias.region.owner) parser.complain(place, "An alias can only be defined at the top level.");
  parser.expect("=");
  if (token.image.includes(".")) parser.complain(place, "An alias can't have a '.' in its name: that is for dialects.");
  if (token.tokenType === T.HashName) {
    const mayBePretty = isLocationAlias(token.image) && !parser.sees(T.Loc);
    const pretty = mayBePretty ? readPrettyLocation(parser, true) : undefined;
    alias.attribute = pretty ? { kind: "location", text: pretty } : parser.readAttribute();
    return;
  }
  if (parser.at("type")) parser.noteOldSpelling(parser.placeOf(parser.advance()), TYPE_KEYWORD, "");
  alias.type = parser.readType();
}

/** Its first four bytes are the alignment of the rest. */
function blobFault({ image }: Token): string | undefined {
  if (image.length % 2 !== 0 || !/^"0x[\da-fA-F]*"$/.test(image))
    return 'A resource is "0x" and then pairs of hex digits.';
  const alignment = image.slice('"0x'.length, -1).slice(0, 8).match(/../g) ?? [];
  const value = parseInt(alignment.toReversed().join(""), 16);
  const isAligned = alignment.length === 4 && (value & (value - 1)) === 0;
  return isAligned
    ? undefined
    : 'A resource starts with its alignment, a power of two in four bytes, such as "0x04000000".';
}

/** `{-# kind: { owner: { key: value } } #-}`. */
export function readResources(parser: AttributeGrammar, filler: Filler): void {
  const readEntry = (holdsData: boolean): void => {
    if (!T.isWord(parser.current) && !parser.sees(T.StringLiteral)) parser.failExpecting("a name");
    const key = parser.advance();
    parser.expect(":");
    const name = RESOURCE_SIGIL + (key.tokenType === T.StringLiteral ? unquote(key.image) : key.image);
    const definition = { name, item: filler, holder: filler.region, ...parser.placeOf(key), isGuess: false };
    if (holdsData) filler.resources = appended(filler.resources, definition);
    if (!parser.sees(T.StringLiteral) && !parser.sees(T.Truth)) parser.failExpecting("a string, true or false");
    const value = parser.advance();
    const fault = holdsData && blobFault(value);
    if (fault) parser.complain(parser.placeOf(key), fault, "invalid-attribute");
  };
  parser.bracketed("{-#", "#-}", () => {
    const isOfDialects = parser.readKeyword(RESOURCE_KINDS) === RESOURCE_KINDS[0];
    parser.expect(":");
    parser.bracketed("{", "}", () => {
      const owner = parser.readKeyword();
      const holdsData = isOfDialects && owner === dialectOf(parser.dialects.moduleOp.name);
      if (isOfDialects && !holdsData && parser.dialects.dialect(owner))
        parser.complain(parser.placeOf(parser.previous), `The dialect ${owner} has no resources.`);
      parser.expect(":");
      parser.bracketed("{", "}", () => readEntry(holdsData));
    });
  });
}
