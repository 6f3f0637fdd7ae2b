import { dialectOf } from "../../core/dialect";
import type { TokenReader } from "../../core/op-syntax";
import { dialectType, type Type } from "../../core/types";
import { nearMiss, shortened } from "../../text/wording";
import { assemble, type DialectSource } from "../assemble";
import { parseAttribute } from "./attributes";

export const WITH_SUBTYPES = ["resource", "variant"];
export const QUANTIZED_INTEGERS = ["qint8", "qint16", "qint32", "quint8", "quint16"];
const UNREFERENCED = ["string", ...QUANTIZED_INTEGERS, "control", "tensor"];
const REFERENCED = [
  ...["f32", "f64", "half", "bfloat16", "bool", "complex64", "complex128", "string", "resource", "variant"],
  ...["int4", "int8", "int16", "int32", "int64", "uint4", "uint8", "uint16", "uint32", "uint64"],
  ...QUANTIZED_INTEGERS,
  ...["float8e4m3fn", "float8e5m2", "float8e4m3fnuz", "float8e4m3b11fnuz", "float8e5m2fnuz"],
];
const PLAIN = new Set([...UNREFERENCED, ...REFERENCED.map((name) => `${name}ref`)]);
const MNEMONICS = new Set([...WITH_SUBTYPES, ...PLAIN]);

function isTensorFlowElement(type: Type): boolean {
  // `tf` is the old name of `tf_type`.
  if (type.kind === "dialect") return ["tf_type", "tf", "quant"].includes(dialectOf(type.name));
  return ["integer", "float", "complex", "alias"].includes(type.kind);
}

function readSubtype(reader: TokenReader): Type {
  const type = reader.readType();
  if (type.kind === "alias" || (type.kind === "tensor" && isTensorFlowElement(type.element))) return type;
  const held = type.kind === "tensor" ? "tensors of TensorFlow's element types" : "tensor types";
  return reader.failOnPrevious(`A resource or a variant holds ${held}, not ${shortened(type.text)}.`);
}

function readSubtypes(reader: TokenReader): Type[] {
  reader.expect("<");
  const subtypes = reader.commaSeparated(() => readSubtype(reader));
  reader.expect(">");
  return subtypes;
}

function parseType(mnemonic: string, reader: TokenReader, hasBody: boolean): Type | undefined {
  const name = `tf_type.${mnemonic}`;
  if (PLAIN.has(mnemonic)) return hasBody ? undefined : dialectType(name);
  // TensorFlow goes by how these names start, so `resource_handle` is a resource.
  const container = WITH_SUBTYPES.find((known) => mnemonic.startsWith(known));
  if (container) {
    const subtypes = hasBody ? readSubtypes(reader) : [];
    return dialectType(`tf_type.${container}`, subtypes);
  }
  // TensorFlow adds number types from time to time, and those have digits in their names.
  const meant = /\d/.test(mnemonic) ? undefined : nearMiss(mnemonic, MNEMONICS);
  return meant === undefined
    ? undefined
    : reader.failOnPrevious(`There is no type !${name}. Did you mean !tf_type.${meant}?`);
}

export const tfType: DialectSource = assemble("tf_type", [], { parseType, parseAttribute });

/** Until TensorFlow 2.6 these belonged to the `tf` dialect. */
export function movedToTfType(name: string, sigil: "!" | "#"): boolean {
  if (!name.startsWith("tf.")) return false;
  const mnemonic = name.slice("tf.".length);
  return sigil === "!" ? MNEMONICS.has(mnemonic) : ["shape", "func", "placeholder"].includes(mnemonic);
}
