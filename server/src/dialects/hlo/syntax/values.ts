// Attributes that custom syntax writes in a short form, and the attributes that the generic form has for them.
import { integerAttribute, integerValue, stringAttribute, stringValue, type Attribute } from "../../../core/attributes";
import type { AttributeDefinition } from "../../../core/op";
import type { OpParser } from "../../../core/op-syntax";
import { symbolText } from "../../../core/strings";
import { I1, I32, I64, tensorType, type Type } from "../../../core/types";
import { denseArray, shortAttribute } from "../../../format/attribute-directives";
import type { CustomDirective } from "../../../format/directives";
import { shortened } from "../../../text/wording";
import { booleanValue, integersOf } from "../../constants";
import { readIntegerLiteral } from "../../structs";
import type { HloDialectName } from "../names";
import { enumAttribute, isEnumName, readEnumCase, type EnumName } from "./enums";

export function readBareEnum(parser: OpParser, dialect: HloDialectName, name: EnumName): Attribute {
  return enumAttribute(dialect, name, readEnumCase(parser, name));
}

export function bareEnumText(value: Attribute): string | undefined {
  return value.kind === "dialect" ? (value.fields?.value as string | undefined) : undefined;
}

export function listText(items: readonly (string | number | undefined)[] | undefined): string | undefined {
  return !items || items.includes(undefined) ? undefined : `[${items.join(", ")}]`;
}

export function readIntegerList(parser: OpParser): string[] {
  return parser.bracketed("[", "]", () => readIntegerLiteral(parser));
}

export function denseAttribute(literal: string, shape: readonly number[], element: Type): Attribute {
  return { kind: "dense", literal: `dense<${shape.includes(0) ? "" : literal}>`, type: tensorType(shape, element) };
}

/** stablehlo keeps a list as `array<…>`, and mhlo as `dense<…>`. */
function listAttribute(dialect: HloDialectName, literals: readonly string[], element: Type = I64): Attribute {
  return dialect === "mhlo"
    ? denseAttribute(`[${literals.join(", ")}]`, [literals.length], element)
    : denseArray(element, literals);
}

function listLiterals(value: Attribute | undefined): readonly (string | number)[] | undefined {
  return value?.kind === "denseArray" ? value.literals : integersOf(value);
}

export function readList(parser: OpParser, dialect: HloDialectName): Attribute {
  return listAttribute(dialect, readIntegerList(parser));
}

export function readTruthList(parser: OpParser, dialect: HloDialectName): Attribute {
  const truths = readIntegerList(parser).map((item) => String(Number(item) !== 0));
  return listAttribute(dialect, truths, I1);
}

export function bareListText(value: Attribute | undefined): string | undefined {
  return listText(listLiterals(value));
}

/** An alias, or a dialect's attribute in full, can stand for the short form. */
const shortOrFull: typeof shortAttribute = (name, read, textOf) =>
  shortAttribute(
    name,
    (parser) => (parser.peek().startsWith("#") ? parser.readAttribute() : read(parser)),
    (value) => value.written ?? textOf(value),
  );

/** What `$name` reads and prints in a format of this dialect. */
export function shortForm(dialect: HloDialectName, attribute: AttributeDefinition): CustomDirective | undefined {
  const { name, kind, valueType: type = I64, dialectName = "" } = attribute;
  const mnemonic = dialectName.slice(dialect.length + 1);
  if (isEnumName(mnemonic)) return shortOrFull(name, (parser) => readBareEnum(parser, dialect, mnemonic), bareEnumText);
  switch (kind) {
    case "integer":
      return shortOrFull(
        name,
        (parser) => ({ kind, literal: readIntegerLiteral(parser), type }),
        (value) => (value.kind === kind && (value.type ?? I64).text === type.text ? value.literal : undefined),
      );
    case "boolean":
      return shortOrFull(
        name,
        (parser) => ({ kind, value: Number(readIntegerLiteral(parser)) !== 0 }),
        (value) => booleanValue(value)?.toString(),
      );
    case "string":
      return shortOrFull(
        name,
        (parser) => parser.readString(),
        (value) => (value.kind === kind ? value.literal : undefined),
      );
    case "denseArray":
      return shortOrFull(name, (parser) => readList(parser, dialect), bareListText);
    default:
      return undefined;
  }
}

/** `@name`, which is a function of the runtime and no symbol. It was once written as a string. */
export const callTarget = shortAttribute(
  "call_target_name",
  (parser) => {
    if (parser.atString()) return parser.readString();
    if (!parser.atSymbol()) parser.failExpecting("the name of the target, such as @f");
    const name = parser.readToken().slice(1);
    return name[0] === '"' ? { kind: "string", literal: name, type: undefined } : stringAttribute(name);
  },
  (value) => {
    const name = stringValue(value);
    return name ? symbolText([name]) : undefined;
  },
);

const BIT_COUNTS = ["exponent_bits", "mantissa_bits"];

/** `e5m10`. */
export const floatFormat: CustomDirective = {
  attributes: BIT_COUNTS,
  parse({ parser }) {
    const expected = "a format such as e5m10, with the bits of the exponent and of the mantissa";
    if (!parser.atKeyword()) parser.failExpecting(expected);
    const written = parser.readKeyword();
    const counts = /^e(\d+)m(\d+)$/.exec(written)?.slice(1).map(Number);
    if (!counts?.every((count) => count < 2 ** 31))
      return parser.failOnPrevious(`Expected ${expected}, but found '${shortened(written)}'.`);
    counts.forEach((count, index) => parser.setAttribute(BIT_COUNTS[index], integerAttribute(count, I32)));
  },
  print({ printer: { attributes } }) {
    const [exponent, mantissa] = BIT_COUNTS.map((name) => integerValue(attributes.get(name)) ?? -1);
    return exponent < 0 || mantissa < 0 ? undefined : `e${exponent}m${mantissa}`;
  },
};

const RANGE_PARTS = ["start_indices", "limit_indices", "strides"];

function readRange(parser: OpParser): string[] {
  const start = readIntegerLiteral(parser);
  parser.expect(":");
  return [start, readIntegerLiteral(parser), parser.accept(":") ? readIntegerLiteral(parser) : "1"];
}

/** `[start:limit:stride, …]`, where a stride of 1 may be left out. */
export const sliceRanges: CustomDirective = {
  attributes: RANGE_PARTS,
  parse({ parser }) {
    const ranges = parser.bracketed("[", "]", () => readRange(parser));
    RANGE_PARTS.forEach((name, part) => {
      const literals = ranges.map((range) => range[part]);
      parser.setAttribute(name, denseArray(I64, literals));
    });
  },
  print({ printer: { attributes } }) {
    const [starts, limits, strides] = RANGE_PARTS.map((name) => listLiterals(attributes.get(name)));
    if (!starts || limits?.length !== starts.length || strides?.length !== starts.length) return undefined;
    return listText(
      starts.map((start, axis) => `${start}:${limits[axis]}${Number(strides[axis]) === 1 ? "" : `:${strides[axis]}`}`),
    );
  },
};
