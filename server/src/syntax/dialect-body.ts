import type { Attribute } from "../core/attributes";
import { dialectOf } from "../core/dialect";
import { unquote } from "../core/strings";
import { NESTING_LIMIT, type TokenParser } from "./token-parser";
import * as T from "./tokens";
import type { Token } from "./tokens";

const CLOSERS: Readonly<Record<string, string>> = { "<": ">", "(": ")", "[": "]", "{": "}" };
export const ADJACENT_BODY = /</y;

export function symbolNameOf({ image }: { image: string }): string {
  return image[1] === '"' ? unquote(image.slice(1)) : image.slice(1);
}

/** `@a` or `@a::@b`. Each name is a mention of its own. */
export function readSymbolPath(parser: TokenParser): string[] {
  let path: string[] = [];
  do {
    if (path.length >= NESTING_LIMIT) parser.failNestedTooDeeply();
    const token = parser.take(T.SymbolName);
    path = [...path, symbolNameOf(token)];
    parser.mention(parser.placeOf(token), `@${path.at(-1)}`, "perhaps", path);
  } while (parser.accept("::"));
  return path;
}

/** True when the current token, a `#name` or a `!name`, is an alias and not a dialect's. */
export function seesAlias(parser: TokenParser): boolean {
  return !parser.current.image.includes(".") && !parser.isFollowedBy(ADJACENT_BODY);
}

export function seesBodyOf(parser: TokenParser, name: Token): boolean {
  return parser.sees(T.Less) && parser.current.startOffset === name.end;
}

/** The name of a dialect's type or attribute, without its sigil and as it is spelled today. */
export function currentName(parser: TokenParser, token: Token): string {
  const name = token.image.slice(1);
  const sigil = token.image[0] as "!" | "#";
  const dialect = name.split(".", 1)[0];
  if (dialect === dialectOf(parser.dialects.moduleOp.name))
    parser.complain(parser.placeOf(token), `The builtin dialect has nothing that is written with '${sigil}'.`);
  const renamed = parser.dialects.renamedDialect(name, sigil);
  if (renamed === undefined) return name;
  const current = renamed + name.slice(dialect.length);
  parser.noteOldSpelling(parser.placeOf(token), { old: sigil + dialect, current: sigil + renamed }, sigil + current);
  return current;
}

/** Reads a `<…>` of unknown syntax, which MLIR only requires to balance. Returns the symbols and aliases in it. */
export function readBalancedBody(parser: TokenParser, isOpen: boolean = false): Attribute[] {
  const references: Attribute[] = [];
  const expected: string[] = isOpen ? [">"] : [];
  do {
    const { current } = parser;
    const closer = expected.at(-1);
    if (parser.sees(T.SymbolName)) {
      references.push({ kind: "symbol", path: readSymbolPath(parser) });
      continue;
    }
    if ((parser.sees(T.HashName) || parser.sees(T.BangName)) && seesAlias(parser)) {
      parser.mention(parser.placeOf(current), current.image, "perhaps");
      if (parser.sees(T.HashName)) references.push({ kind: "alias", name: current.image.slice(1) });
    } else if (current.image === closer) {
      expected.pop();
    } else if (current.image.length === 1 && current.image in CLOSERS) {
      expected.push(CLOSERS[current.image]);
    } else if (endsBody(parser)) {
      parser.failExpecting(`'${closer}'`);
    }
    parser.advance();
  } while (expected.length > 0);
  return references;
}

function endsBody(parser: TokenParser): boolean {
  switch (parser.current.tokenType) {
    case T.END:
    case T.FirstResult:
    case T.RightParen:
    case T.RightSquare:
    case T.RightBrace:
      return true;
    case T.Greater:
      // An affine constraint has `>=`.
      return !parser.isFollowedBy(/=/y);
    default:
      return parser.sees(T.Malformed) && parser.current.image[0] === '"';
  }
}
