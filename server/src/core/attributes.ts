import { F64 } from "./elements/floats";
import { scalarOf } from "./elements/scalars";
import type { Fields } from "./fields";
import { bitWidth } from "./literals";
import { quote, quoteUnlessBare, symbolText, unquote } from "./strings";
import { I64, typeText, type Type } from "./types";

export type AttributeMap = ReadonlyMap<string, Attribute>;

/** A symbol's name, after the names of the tables around it: `@a::@b` is `["a", "b"]`. */
export type SymbolPath = readonly string[];

interface Written {
  /** The alias that the author wrote, if this is its resolved value. */
  readonly written?: string;
}

/** A number, a string or a payload. It stays text until someone asks for its value. */
export interface LiteralAttribute extends Written {
  readonly kind: "integer" | "float" | "string" | "dense" | "sparse" | "resource";
  readonly literal: string;
  readonly type: Type | undefined;
}

export interface BooleanAttribute extends Written {
  readonly kind: "boolean";
  readonly value: boolean;
}

export interface UnitAttribute extends Written {
  readonly kind: "unit";
}

export interface ArrayAttribute extends Written {
  readonly kind: "array";
  readonly elements: readonly Attribute[];
}

/** `array<i64: 1, 2>`. */
export interface DenseArrayAttribute extends Written {
  readonly kind: "denseArray";
  readonly element: Type;
  readonly literals: readonly string[];
}

export interface DictionaryAttribute extends Written {
  readonly kind: "dictionary";
  readonly entries: AttributeMap;
}

export interface SymbolAttribute extends Written {
  readonly kind: "symbol";
  readonly path: SymbolPath;
}

export interface TypeAttribute extends Written {
  readonly kind: "type";
  readonly type: Type;
}

export interface AliasAttribute extends Written {
  readonly kind: "alias";
  readonly name: string;
}

/** An attribute that is kept as the author wrote it. */
export interface VerbatimAttribute extends Written {
  readonly kind: "affine" | "strided" | "location" | "distinct";
  /** For what can be a memref's layout, the number of dimensions that it takes. */
  readonly rank?: number;
  readonly text: string;
}

export interface DialectAttribute extends Written {
  readonly kind: "dialect";
  /** Such as `tf_type.shape`. `#mhlo<precision HIGH>` is named `mhlo.precision`. */
  readonly name: string;
  readonly text: string;
  /** Absent when its syntax is unknown. An enum has one field, `value`. */
  readonly fields: Fields | undefined;
  /** The attributes inside it. For unknown syntax, the symbols and aliases that `text` mentions. */
  readonly references: readonly Attribute[];
}

export type Attribute =
  | LiteralAttribute
  | BooleanAttribute
  | UnitAttribute
  | ArrayAttribute
  | DenseArrayAttribute
  | DictionaryAttribute
  | SymbolAttribute
  | TypeAttribute
  | AliasAttribute
  | VerbatimAttribute
  | DialectAttribute;

export const UNIT: UnitAttribute = { kind: "unit" };
export const NO_ATTRIBUTES: AttributeMap = new Map();

export function stringAttribute(value: string): LiteralAttribute {
  return { kind: "string", literal: quote(value), type: undefined };
}

export function integerAttribute(value: number | bigint, type: Type): LiteralAttribute {
  return { kind: "integer", literal: String(value), type };
}

export function stringValue(attribute: Attribute | undefined): string | undefined {
  return attribute?.kind === "string" ? unquote(attribute.literal) : undefined;
}

/** An integer, or a float as its type holds it. */
export function numberValue(attribute: Attribute | undefined): number | undefined {
  if (attribute?.kind !== "integer" && attribute?.kind !== "float") return undefined;
  const type = numberTypeOf(attribute);
  // While an op is parsed, its type may still be an alias.
  const value = scalarOf(
    attribute.literal,
    bitWidth(type) !== undefined ? type : attribute.kind === "float" ? F64 : I64,
  );
  return value === undefined ? undefined : Number(value);
}

/** The type of a number, written or not. */
export function numberTypeOf({ kind, type }: LiteralAttribute): Type {
  return type ?? (kind === "float" ? F64 : I64);
}

export function integerValue(attribute: Attribute | undefined): number | undefined {
  return attribute?.kind === "integer" ? numberValue(attribute) : undefined;
}

export function dictionaryText(entries: Iterable<readonly [string, Attribute]>): string {
  const parts = Array.from(entries, ([name, value]) =>
    value.kind === "unit" ? quoteUnlessBare(name) : `${quoteUnlessBare(name)} = ${attributeText(value)}`,
  );
  return `{${parts.join(", ")}}`;
}

export function attributeText(attribute: Attribute): string {
  if (attribute.written !== undefined) return attribute.written;
  switch (attribute.kind) {
    case "boolean":
      return String(attribute.value);
    case "unit":
      return "unit";
    case "array":
      return `[${attribute.elements.map(attributeText).join(", ")}]`;
    case "denseArray": {
      const values = attribute.literals.length > 0 ? `: ${attribute.literals.join(", ")}` : "";
      return `array<${typeText(attribute.element)}${values}>`;
    }
    case "dictionary":
      return dictionaryText(attribute.entries);
    case "symbol":
      return symbolText(attribute.path);
    case "type":
      return typeText(attribute.type);
    case "alias":
      return `#${attribute.name}`;
    default:
      if ("text" in attribute) return attribute.text;
      return attribute.type ? `${attribute.literal} : ${typeText(attribute.type)}` : attribute.literal;
  }
}

/** The attributes and all that they hold, however deeply. */
function withNested(attributes: Iterable<Attribute>): Attribute[] {
  // Aliases let a small text share one value very many times.
  const found = new Set(attributes);
  for (const attribute of found) {
    if (attribute.kind === "array") attribute.elements.forEach((element) => found.add(element));
    else if (attribute.kind === "dictionary") attribute.entries.forEach((value) => found.add(value));
    else if ("references" in attribute) attribute.references.forEach((reference) => found.add(reference));
  }
  return [...found];
}

export function symbolsIn(attributes: Iterable<Attribute>): SymbolPath[] {
  return withNested(attributes).flatMap((attribute) => (attribute.kind === "symbol" ? [attribute.path] : []));
}

/** MLIR's printer writes this for any data that it leaves out, so two of them may stand for different data. */
export const ELIDED_DATA = /\bdense_resource\s*<\s*"?__elided__"?\s*>/g;

export function holdsElidedData(attributes: Iterable<Attribute>): boolean {
  return withNested(attributes).some(
    (attribute) => attribute.kind === "resource" && attribute.literal.search(ELIDED_DATA) >= 0,
  );
}
