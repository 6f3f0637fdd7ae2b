// What all of Shardy's attributes share. Each is written in full, as `#sdy.mesh<…>`, or as its body alone, `<…>`.
import type { Attribute, DialectAttribute } from "../../core/attributes";
import type { ParsedAttribute } from "../../core/dialect";
import type { FieldValue } from "../../core/fields";
import type { TokenReader } from "../../core/op-syntax";
import { shortAttribute } from "../../format/attribute-directives";
import type { CustomDirective } from "../../format/directives";

/** The reading of one attribute, with those inside it. */
export interface Reading {
  readonly reader: TokenReader;
  readonly references: Attribute[];
  /** A part of it is an alias, so its value is not known. */
  isOpaque: boolean;
}

export class Notation<Value extends FieldValue> {
  readonly name: string;

  constructor(
    readonly mnemonic: string,
    readonly readBody: (reading: Reading) => Value,
    /** As MLIR prints it. */
    readonly bodyText: (value: Value) => string,
    /** The brackets that the full form has around this body. */
    private readonly brackets: "<>" | "" = "",
  ) {
    this.name = `sdy.${mnemonic}`;
  }

  /** Absent for any other attribute, and where an alias hides a part. */
  in(attribute: Attribute | undefined): Value | undefined {
    return this.is(attribute) ? ((attribute as DialectAttribute).fields?.value as Value | undefined) : undefined;
  }

  is(attribute: Attribute | undefined): boolean {
    return attribute?.kind === "dialect" && attribute.name === this.name;
  }

  text(value: Value): string {
    return this.inFull(this.bodyText(value));
  }

  parse(reader: TokenReader): Required<ParsedAttribute> {
    const reading: Reading = { reader, references: [], isOpaque: false };
    const value = this.readBody(reading);
    return { fields: reading.isOpaque ? undefined : { value }, references: reading.references };
  }

  /** Inside another attribute, where it may also be written in full. `standIn` is for one whose value is not known. */
  readNested(reading: Reading, standIn: Value): Value {
    const { reader, references } = reading;
    if (!reader.peek().startsWith("#")) return this.readBody(reading);
    const attribute = reader.readAttribute();
    if (attribute.kind !== "alias" && !this.is(attribute)) reader.failOnPrevious(`Expected a #${this.name}.`);
    references.push(...(attribute.kind === "dialect" ? attribute.references : [attribute]));
    const value = this.in(attribute);
    if (value === undefined) reading.isOpaque = true;
    return value ?? standIn;
  }

  /** For an op's custom syntax, which writes only the body. */
  directive(name: string): CustomDirective {
    return shortAttribute(
      name,
      (parser) => (parser.peek().startsWith("#") ? parser.readAttribute() : this.readAttribute(parser)),
      (attribute) => {
        const value = this.in(attribute);
        return attribute.written ?? (value === undefined ? undefined : this.bodyText(value));
      },
    );
  }

  /** From the body alone. */
  readAttribute(reader: TokenReader): DialectAttribute {
    let parsed!: Required<ParsedAttribute>;
    const written = reader.capture(() => (parsed = this.parse(reader)));
    return { kind: "dialect", name: this.name, text: this.inFull(written), ...parsed };
  }

  private inFull(written: string): string {
    const body = this.brackets ? `<${written}>` : written;
    return body[0] === "<" ? `#${this.name}${body}` : `#sdy<${this.mnemonic}${body}>`;
  }
}

export function angled<Value>(reader: TokenReader, read: () => Value): Value {
  reader.expect("<");
  const value = read();
  reader.expect(">");
  return value;
}

/** Like `bracketed`, for a list that can't be empty. */
export function oneOrMore<Item>(reader: TokenReader, open: string, close: string, readItem: () => Item): Item[] {
  reader.expect(open);
  const items = reader.commaSeparated(readItem);
  if (!reader.accept(close)) reader.failExpecting(`',' or '${close}'`);
  return items;
}

/** The first item that has been there before. */
export function repeatedIn<Item>(items: readonly Item[]): Item | undefined {
  const seen = new Set<Item>();
  return items.find((item) => seen.size === seen.add(item).size);
}
