// #arith.fastmath<nnan,ninf> and #arith.overflow<nsw>, which an op writes without `#arith.`.
import type { Attribute } from "../../../core/attributes";
import type { ParsedAttribute } from "../../../core/dialect";
import type { OpParser, TokenReader } from "../../../core/op-syntax";
import { shortAttribute } from "../../../format/attribute-directives";
import type { CustomDirective } from "../../../format/directives";

const FLAGS = new Map([
  ["fastmath", ["none", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn", "fast"]],
  ["overflow", ["none", "nsw", "nuw"]],
]);

function readFlags(mnemonic: string, reader: TokenReader): string {
  reader.expect("<");
  const flags = reader.commaSeparated(() => reader.readKeyword(FLAGS.get(mnemonic)));
  reader.expect(">");
  return flags.join(",");
}

export function parseAttribute(mnemonic: string, reader: TokenReader): ParsedAttribute | undefined {
  return FLAGS.has(mnemonic) ? { fields: { value: readFlags(mnemonic, reader) } } : undefined;
}

/** What follows the keyword `mnemonic`. */
export function flagsDirective(mnemonic: string, attribute: string): CustomDirective {
  const name = `arith.${mnemonic}`;
  const read = (parser: OpParser): Attribute => {
    if (parser.peek().startsWith("#")) return parser.readAttribute();
    const value = readFlags(mnemonic, parser);
    return { kind: "dialect", name, text: `#${name}<${value}>`, fields: { value }, references: [] };
  };
  return shortAttribute(attribute, read, (flags) =>
    flags.kind === "dialect" && flags.name === name ? `<${flags.fields!.value}>` : undefined,
  );
}
