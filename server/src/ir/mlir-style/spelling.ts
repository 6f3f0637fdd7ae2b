// Types and attributes as MLIR prints them: sorted, without aliases, and with numbers in one form.
import { numberTypeOf, type Attribute, type AttributeMap, type LiteralAttribute } from "../../core/attributes";
import { F64 } from "../../core/elements/floats";
import { bodyOf, literalsIn } from "../../core/elements/written";
import { quote, unquote } from "../../core/strings";
import { I1, I64, mapParts, type ShapedType, type Type } from "../../core/types";
import { shortened } from "../../text/wording";
import type { PrintingHabits } from "./habits";
import { elementText, numberText } from "./numbers";

/** MLIR prints more elements than this in hexadecimal. */
const MOST_LISTED_ELEMENTS = 100;
const LONGEST_PAYLOAD = 100_000;

/** MLIR escapes each byte that is not ASCII. */
function stringText(literal: string): string {
  return quote(unquote(literal)).replace(/[^\0-\x7f]+/gu, (text) => encodeURIComponent(text).replaceAll("%", "\\"));
}

export class Speller {
  /** The first thing that MLIR might print otherwise. */
  doubted: string | undefined;
  private readonly types = new Map<Type, Type>();
  // Aliases let a small text share one value very many times.
  private readonly attributes = new Map<Attribute, Attribute>();
  private readonly dictionaries = new Map<AttributeMap, AttributeMap>();

  constructor(private readonly habits: PrintingHabits) {}

  doubt(what: string): void {
    this.doubted ??= shortened(what);
  }

  type(type: Type): Type {
    return remembered(this.types, type, () => {
      if (type.kind === "dialect" && !type.parameters)
        return { ...type, text: this.ofDialect(type.text), written: undefined };
      if (type.kind === "alias" || ("extras" in type && type.extras.length > 0)) this.doubt(type.text);
      return { ...mapParts(type, (part) => this.type(part)), written: undefined };
    });
  }

  dictionary(entries: AttributeMap): AttributeMap {
    return remembered(this.dictionaries, entries, () => {
      const sorted = [...entries].sort(([left], [right]) => (left < right ? -1 : 1));
      return new Map(sorted.map(([name, value]) => [name, this.attribute(value)]));
    });
  }

  private attribute(attribute: Attribute): Attribute {
    return remembered(this.attributes, attribute, () => ({ ...this.respelled(attribute), written: undefined }));
  }

  private respelled(attribute: Attribute): Attribute {
    switch (attribute.kind) {
      case "boolean":
      case "unit":
      case "symbol":
        return attribute;
      case "array":
        return { kind: "array", elements: attribute.elements.map((element) => inArray(this.attribute(element))) };
      case "denseArray":
        return {
          ...attribute,
          literals: attribute.literals.map((literal) => this.number(literal, attribute.element, elementText)),
        };
      case "dictionary":
        return { kind: "dictionary", entries: this.dictionary(attribute.entries) };
      case "type":
        return { kind: "type", type: this.type(attribute.type) };
      case "alias":
        this.doubt(`#${attribute.name}`);
        return attribute;
      default:
        return "literal" in attribute
          ? this.literal(attribute)
          : { ...attribute, text: this.ofDialect(attribute.text, attribute) };
    }
  }

  private ofDialect(written: string, attribute?: Attribute): string {
    const text = this.habits.spelling(written, attribute);
    if (text === undefined) this.doubt(written);
    return text ?? written;
  }

  private number(literal: string, type: Type, spell: typeof numberText): string {
    const text = spell(literal, type);
    if (text === undefined) this.doubt(`${literal} : ${type.text}`);
    return text ?? literal;
  }

  private literal({ kind, literal, type: written }: LiteralAttribute): Attribute {
    const type = written && this.type(written);
    if (kind === "string") return { kind, literal: stringText(literal), type };
    if (kind === "integer" || kind === "float") {
      const numberType = numberTypeOf({ kind, literal, type });
      const text = this.number(literal, numberType, numberText);
      return numberType.text === I1.text
        ? { kind: "boolean", value: text === "1" }
        : { kind, literal: text, type: numberType };
    }
    const payload = kind === "dense" && type && "shape" in type ? this.elements(literal, type) : undefined;
    if (payload === undefined) this.doubt(literal);
    return { kind, literal: payload ?? literal, type };
  }

  private elements(literal: string, { element, shape = [] }: ShapedType): string | undefined {
    if (literal.length > LONGEST_PAYLOAD || element.kind === "complex") return undefined;
    const texts = Array.from(literalsIn(bodyOf(literal)), (written) =>
      written[0] === '"' && element.kind === "dialect"
        ? stringText(written)
        : this.number(written, element, elementText),
    );
    if (new Set(texts).size <= 1) return `dense<${texts[0] ?? ""}>`;
    return texts.length > MOST_LISTED_ELEMENTS ? undefined : `dense<${nested(texts, shape)}>`;
  }
}

function nested(texts: readonly string[], [size, ...inner]: readonly number[]): string {
  if (size === undefined) return texts[0];
  const each = texts.length / size;
  const rows = Array.from({ length: size }, (_, row) => nested(texts.slice(row * each, (row + 1) * each), inner));
  return `[${rows.join(", ")}]`;
}

function remembered<T>(known: Map<T, T>, key: T, make: () => T): T {
  if (!known.has(key)) known.set(key, make());
  return known.get(key)!;
}

/** In an array, a number of the default type goes without it. */
function inArray(element: Attribute): Attribute {
  if (element.kind !== "integer" && element.kind !== "float") return element;
  const isDefault =
    element.type?.text === I64.text || (element.type?.text === F64.text && !element.literal.startsWith("0x"));
  return isDefault ? { ...element, type: undefined } : element;
}
