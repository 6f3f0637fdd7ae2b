// `#tfl<mirror_pad_attr REFLECT>`, `#tfl<const_bytes : "0x…">` and the attributes of sparse constants.
import type { ParsedAttribute } from "../../core/dialect";
import type { Fields, FieldValue } from "../../core/fields";
import type { TokenReader } from "../../core/op-syntax";
import { assigned, INTEGER, readCase, readStruct, required, type Struct } from "../structs";

export const TFL_ENUMS: Readonly<Record<string, readonly string[]>> = {
  dimension_type_attr: ["DENSE", "SPARSE_CSR"],
  lstm_kernel_type_attr: ["FULL", "BASIC"],
  mirror_pad_attr: ["REFLECT", "SYMMETRIC"],
};

function readEnum(reader: TokenReader, name: string): string {
  return readCase(reader, name, { cases: TFL_ENUMS[name] }, TFL_ENUMS[name].join(" or "));
}

/** An attribute inside another may be written whole, through an alias, or as its body alone. */
function readNested(reader: TokenReader, readBody: () => FieldValue): FieldValue {
  return reader.peek().startsWith("#") ? reader.capture(() => reader.readAttribute()) : readBody();
}

const INTEGERS = required(assigned((reader) => reader.bracketed("[", "]", () => reader.readInteger())));

const DIMENSION: Struct = {
  fields: {
    format: required(assigned((reader) => readNested(reader, () => readEnum(reader, "dimension_type_attr")))),
    dense_size: required(INTEGER),
    segments: INTEGERS,
    indices: INTEGERS,
  },
};

/** The format of each dimension. */
function readDimensions(reader: TokenReader): FieldValue[] {
  const readFormat = (): FieldValue => readStruct(reader, "#tfl.dimension_metadata", DIMENSION).format!;
  return reader.commaSeparated(() => readNested(reader, readFormat));
}

const STRUCTS: Readonly<Record<string, Struct>> = {
  dimension_metadata: DIMENSION,
  sparsity_parameter: {
    fields: { traversal_order: INTEGERS, block_map: INTEGERS, dim_metadata: required(assigned(readDimensions)) },
  },
};

function readBytes(reader: TokenReader): Fields {
  reader.expect(":");
  reader.readString();
  return {};
}

function readBody(mnemonic: string, reader: TokenReader, isInsideBrackets: boolean): Fields | undefined {
  if (Object.hasOwn(STRUCTS, mnemonic)) return readStruct(reader, `#tfl.${mnemonic}`, STRUCTS[mnemonic]);
  const isEnum = Object.hasOwn(TFL_ENUMS, mnemonic);
  if (!isEnum && mnemonic !== "const_bytes") return undefined;
  if (!isInsideBrackets) reader.failOnPrevious(`This attribute is written #tfl<${mnemonic} …>.`);
  return isEnum ? { value: readEnum(reader, mnemonic) } : readBytes(reader);
}

export function parseAttribute(
  mnemonic: string,
  reader: TokenReader,
  isInsideBrackets: boolean,
): ParsedAttribute | undefined {
  const fields = readBody(mnemonic, reader, isInsideBrackets);
  return fields && { fields };
}
