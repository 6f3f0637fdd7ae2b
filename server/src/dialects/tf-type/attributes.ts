// The syntax of `#tf_type.…` attributes.
import { stringValue, type Attribute } from "../../core/attributes";
import type { ParsedAttribute } from "../../core/dialect";
import type { TokenReader } from "../../core/op-syntax";
import { dialectType, DYNAMIC, integerType, keywordType, tensorType, type Type } from "../../core/types";
import { nearMiss, shortened } from "../../text/wording";

const TENSOR_PROTO = "tensor_proto";
const SIZE = /^\s*(\?|-?\s*\d+)\s*$/;
const TYPE_AFTER_PROTO = /^"\s*>\s*:\s*tensor<((?:\d+x)*)([a-z]\w*|!tf_type\.\w+)>$/;

/** `<2x?x3>`, `<>` or `<*>`. Its field `shape` is absent for the last. */
function readShape(reader: TokenReader): ParsedAttribute {
  const text = reader.readAngledText();
  const body = text.slice(1, -1).trim();
  if (body === "*") return { fields: { shape: undefined } };
  const sizes = body === "" ? [] : body.split("x");
  if (!sizes.every((size) => SIZE.test(size)))
    reader.failOnPrevious(`A shape is written like <2x?x3>, <> or <*>, but found ${shortened(text)}.`);
  return { fields: { shape: sizes.map((size) => (size.includes("?") ? DYNAMIC : Number(size.replace(/\s/g, "")))) } };
}

function readFunctionName(reader: TokenReader): Attribute {
  if (reader.atSymbol()) return { kind: "symbol", path: reader.readSymbolReference() };
  const name = reader.readAttribute();
  if (name.kind === "alias" || stringValue(name) === "") return name;
  return reader.failOnPrevious('A #tf_type.func starts with the name of a function, such as @f, or with "".');
}

/** `<@f, {…}>`. Its references are the name and the dictionary. */
function readFunction(reader: TokenReader): ParsedAttribute {
  reader.expect("<");
  const name = readFunctionName(reader);
  reader.expect(",");
  const attributes = reader.readAttribute();
  if (attributes.kind !== "dictionary" && attributes.kind !== "alias")
    reader.failOnPrevious("A #tf_type.func ends with a dictionary of attributes, such as {}.");
  reader.expect(">");
  return { fields: { name: name.kind === "symbol" ? name.path.at(-1) : undefined }, references: [name, attributes] };
}

function readPlaceholder(reader: TokenReader): ParsedAttribute {
  reader.expect("<");
  const value = stringValue(reader.readString());
  reader.expect(">");
  return { fields: { value } };
}

function readNamedInteger(reader: TokenReader, name: string): number {
  reader.expect(name);
  reader.expect("=");
  return reader.readInteger();
}

function readBadConsumers(reader: TokenReader): number[] {
  for (const token of ["bad_consumers", "=", "["]) reader.expect(token);
  const versions = reader.commaSeparated(() => reader.readInteger());
  reader.expect("]");
  return versions;
}

function readVersion(reader: TokenReader): ParsedAttribute {
  reader.expect("<");
  const producer = readNamedInteger(reader, "producer");
  reader.expect(",");
  const minConsumer = readNamedInteger(reader, "min_consumer");
  const badConsumers = reader.accept(",") ? readBadConsumers(reader) : [];
  reader.expect(">");
  return { fields: { producer, min_consumer: minConsumer, bad_consumers: badConsumers } };
}

/** Its two fields come in either order. */
function readGpuMetadata(reader: TokenReader): ParsedAttribute {
  reader.expect("<");
  const [first, second] = reader.at("cc_minor") ? ["cc_minor", "cc_major"] : ["cc_major", "cc_minor"];
  const fields = { [first]: readNamedInteger(reader, first) };
  reader.expect(",");
  fields[second] = readNamedInteger(reader, second);
  reader.expect(">");
  return { fields };
}

/** `<product<tensor<float>, var "T">>`. It is read with no recursion, so no depth is too great. */
function readFullType(reader: TokenReader): ParsedAttribute {
  const references: Attribute[] = [];
  reader.expect("<");
  const id = reader.peek();
  for (let depth = 1; depth > 0;) {
    reader.readKeyword();
    if (reader.accept("<") && !reader.accept(">")) {
      depth++;
      continue;
    }
    do {
      if (!reader.at(",") && !reader.at(">")) references.push(reader.readAttribute());
      if (depth > 1 && reader.accept(",")) break;
      reader.expect(">");
    } while (--depth > 0);
  }
  return { fields: { type_id: id }, references };
}

/** `#tf_type<tensor_proto : "0x…">`, whose string is a serialized tensor. */
function readTensorProto(reader: TokenReader): ParsedAttribute {
  reader.expect(":");
  const data = reader.peek();
  reader.readString();
  if (!data.startsWith('"0x')) reader.failOnPrevious('The data of a tensor_proto is "0x" and then hex digits.');
  return { fields: {} };
}

const READERS = new Map([
  ["shape", readShape],
  ["func", readFunction],
  ["placeholder", readPlaceholder],
  ["version", readVersion],
  ["gpu_device_metadata", readGpuMetadata],
  ["full_type", readFullType],
  [TENSOR_PROTO, readTensorProto],
]);

export function parseAttribute(mnemonic: string, reader: TokenReader): ParsedAttribute | undefined {
  const read = READERS.get(mnemonic);
  if (read) return read(reader);
  const meant = nearMiss(mnemonic, READERS.keys());
  return meant === undefined
    ? undefined
    : reader.failOnPrevious(`There is no attribute #tf_type.${mnemonic}. Did you mean #tf_type.${meant}?`);
}

function scalarType(text: string): Type {
  if (text.startsWith("!")) return dialectType(text.slice(1));
  const [, sign, width] = /^([su]?)i(\d+)$/.exec(text) ?? [];
  if (width === undefined) return keywordType(text);
  return integerType(Number(width), sign === "u" ? "unsigned" : sign === "s" ? "signed" : "signless");
}

/** The type that follows a `tensor_proto`, if it is written plainly. Absent for any other attribute. */
export function tensorProtoType(attribute: Attribute | undefined): Type | undefined {
  if (attribute?.kind !== "dialect" || attribute.name !== `tf_type.${TENSOR_PROTO}`) return undefined;
  const match = TYPE_AFTER_PROTO.exec(attribute.text.slice(attribute.text.lastIndexOf('"')));
  if (!match) return undefined;
  const [, sizes, element] = match;
  return tensorType(sizes.split("x").slice(0, -1).map(Number), scalarType(element));
}
