// Elements that write an attribute in a short form, with no type and no name.
import { integerAttribute, integerValue, UNIT, type Attribute, type DenseArrayAttribute } from "../core/attributes";
import type { OpParser, TokenReader } from "../core/op-syntax";
import { I64, type Type } from "../core/types";
import { didYouMean, nearMiss, shortened } from "../text/wording";
import type { CustomDirective } from "./directives";

/** As written, since a number can't hold every 64-bit integer. */
export function readIntegerLiteral(reader: TokenReader): string {
  return reader.capture(() => reader.readInteger()).replace(/\/\/.*|\s/g, "");
}

export function denseArray(element: Type, values: readonly (string | number)[]): DenseArrayAttribute {
  return { kind: "denseArray", element, literals: values.map(String) };
}

/** `textOf` returns nothing for a value that the short form can't say. */
export function shortAttribute(
  name: string,
  read: (parser: OpParser) => Attribute,
  textOf: (value: Attribute) => string | undefined,
): CustomDirective {
  return {
    attributes: [name],
    parse: ({ parser }) => parser.setAttribute(name, read(parser)),
    print({ printer }) {
      const value = printer.attributes.get(name);
      return value && textOf(value);
    },
    isPresent: ({ printer }) => printer.attributes.has(name),
  };
}

/** A keyword that stands for a unit attribute. */
export function flag(keyword: string, name: string): CustomDirective {
  return {
    attributes: [name],
    parse({ parser }) {
      if (parser.accept(keyword)) parser.setAttribute(name, UNIT);
    },
    print: ({ printer }) => (printer.attributes.has(name) ? keyword : ""),
  };
}

/** `3`, for `3 : type`. */
export function integer(name: string, type: Type = I64): CustomDirective {
  return shortAttribute(
    name,
    (parser) =>
      parser.atInteger() ? { kind: "integer", literal: readIntegerLiteral(parser), type } : parser.readAttribute(),
    (value) => (value.kind === "integer" ? value.literal : undefined),
  );
}

/** `[1, 2]`, for `array<type: 1, 2>`. */
export function integers(name: string, type: Type = I64): CustomDirective {
  const readList = (parser: OpParser): string[] => parser.bracketed("[", "]", () => readIntegerLiteral(parser));
  return shortAttribute(
    name,
    (parser) => (parser.peek().startsWith("#") ? parser.readAttribute() : denseArray(type, readList(parser))),
    (value) => (value.kind === "denseArray" ? `[${value.literals.join(", ")}]` : undefined),
  );
}

function readCase(parser: OpParser, cases: readonly string[]): string {
  if (!parser.atString()) return parser.readKeyword(cases);
  const written = parser.readToken().slice(1, -1);
  if (cases.includes(written)) return written;
  const suggestion = didYouMean(nearMiss(written, cases));
  return parser.failOnPrevious(`Expected one of ${cases.join(", ")}, but found '${shortened(written)}'.${suggestion}`);
}

/** A keyword, or the same in quotes, for the integer that is its position among `cases`. */
export function enumKeyword(name: string, cases: readonly string[], type: Type = I64): CustomDirective {
  return {
    ...shortAttribute(
      name,
      (parser) => integerAttribute(cases.indexOf(readCase(parser, cases)), type),
      (value) => cases[integerValue(value) ?? -1],
    ),
    isNext: (parser) => parser.atString() || cases.includes(parser.peek()),
  };
}
