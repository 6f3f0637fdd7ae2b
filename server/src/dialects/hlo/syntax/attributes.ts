// The attributes of stablehlo, mhlo and chlo. Their fields have the names that the text gives them.
import type { Fields } from "../../../core/fields";
import type { TokenReader } from "../../../core/op-syntax";
import {
  assigned,
  INTEGER,
  LIST,
  lists,
  readIntegerLiteral,
  readSize,
  readSizes,
  readStruct,
  required,
  type Struct,
} from "../../structs";
import type { HloDialectName } from "../names";
import { readConvDimensions } from "./conv-dimensions";
import { isEnumName, readEnumBody, readEnumCase } from "./enums";

const TYPE = required(assigned((reader) => reader.readType().text));
const TRUTH = required(assigned((reader) => Number(readIntegerLiteral(reader)) !== 0));
const TOLERANCE = assigned((reader) => Number(reader.readNumber()), 0);
const PRECISIONS = ["lhs_precision_type", "rhs_precision_type", "accumulation_type"];
const COUNTS = ["lhs_component_count", "rhs_component_count", "num_primitive_operations"];

/** The fields of an attribute inside another, which may be written with its name or without. */
function readNested(reader: TokenReader, name: string, readBare: () => Fields): Fields {
  if (reader.at("<")) return readBare();
  const nested = reader.readAttribute();
  if (nested.kind === "alias") return {};
  if (nested.kind === "dialect" && nested.name.endsWith(`.${name}`)) return nested.fields ?? {};
  return reader.failOnPrevious(`Expected a ${name} attribute here.`);
}

function readMode(reader: TokenReader): Fields {
  const { value } = readNested(reader, "result_accuracy_mode", () => {
    reader.expect("<");
    const bare = readEnumCase(reader, "result_accuracy_mode");
    reader.expect(">");
    return { value: bare };
  });
  return { mode: value };
}

function accuracyFault(fields: Fields): string | undefined {
  const tolerances = ["atol", "rtol", "ulps"];
  const negative = tolerances.find((name) => Number(fields[name]) < 0);
  if (negative) return `The ${negative} of a result accuracy can't be negative.`;
  const given = tolerances.find((name) => fields[name] !== 0);
  if (!given || (fields.mode !== "DEFAULT" && fields.mode !== "HIGHEST")) return undefined;
  return `A result accuracy in the mode ${fields.mode} takes no tolerance, but its ${given} is ${fields[given]}.`;
}

// Which combinations of types the hardware supports changes from version to version, so that goes unchecked.
function algorithmFault(fields: Fields): string | undefined {
  const integer = PRECISIONS.find((name) => /^[su]?i\d/.test(String(fields[name])));
  if (integer) return `The ${integer} of a dot algorithm must be a floating-point type, but is ${fields[integer]}.`;
  const low = COUNTS.find((name) => Number(fields[name]) < 1);
  return low && `The ${low} of a dot algorithm must be at least 1, but is ${fields[low]}.`;
}

export const DOT_FIELDS = [
  "lhs_batching_dimensions",
  "rhs_batching_dimensions",
  "lhs_contracting_dimensions",
  "rhs_contracting_dimensions",
];

const DOT: Struct = { isComplete: true, fields: lists(...DOT_FIELDS) };

export const DOT_ALGORITHM: Struct = {
  fault: algorithmFault,
  fields: {
    ...Object.fromEntries(PRECISIONS.map((name) => [name, TYPE])),
    ...Object.fromEntries(COUNTS.map((name) => [name, required(INTEGER)])),
    allow_imprecise_accumulation: TRUTH,
  },
};

const RAGGED = lists("lhs_ragged_dimensions", "rhs_group_dimensions");

const SHARED: Readonly<Record<string, Struct>> = {
  channel_handle: { fields: { handle: required(INTEGER), type: required(INTEGER) } },
  dot: DOT,
  dot_algorithm: DOT_ALGORITHM,
  gather: {
    fields: {
      ...lists("offset_dims", "collapsed_slice_dims", "operand_batching_dims", "start_indices_batching_dims"),
      start_index_map: LIST,
      index_vector_dim: INTEGER,
    },
  },
  output_operand_alias: {
    fields: {
      output_tuple_indices: required(LIST),
      operand_index: required(INTEGER),
      operand_tuple_indices: required(LIST),
    },
  },
  result_accuracy: {
    fault: accuracyFault,
    fields: { atol: TOLERANCE, rtol: TOLERANCE, ulps: INTEGER, mode: required(assigned(readMode)) },
  },
  scatter: {
    fields: {
      ...lists("update_window_dims", "inserted_window_dims", "input_batching_dims", "scatter_indices_batching_dims"),
      scatter_dims_to_operand_dims: LIST,
      index_vector_dim: INTEGER,
    },
  },
  type_extensions: { fields: { bounds: required(LIST) } },
};

function readResultIndex(reader: TokenReader): number[] {
  const indices = readSizes(reader);
  return indices.length > 0 ? indices : reader.failOnPrevious("A result_index starts with the number of a result.");
}

const STRUCTS: Readonly<Record<HloDialectName, Readonly<Record<string, Struct>>>> = {
  stablehlo: SHARED,
  chlo: { ragged_dot: { fields: { ...DOT.fields, ...RAGGED } } },
  mhlo: {
    ...SHARED,
    cross_program_prefetch: {
      fields: { parameter: required(INTEGER), indices: required(LIST), offset: { ...INTEGER, absent: undefined } },
    },
    // It has the same fields as chlo's, though the text nests those of the dot.
    ragged_dot: {
      fields: {
        dot_dimension_numbers: assigned((reader) =>
          readNested(reader, "dot", () => readStruct(reader, "#mhlo.dot", DOT)),
        ),
        ...RAGGED,
      },
    },
    result_alias: {
      fields: {
        tuple_indices: LIST,
        result_index: required(assigned(readResultIndex)),
        must_alias: { read: () => true, absent: false },
      },
    },
    sparsity: { fields: { dimension: required(INTEGER), n: required(INTEGER), m: required(INTEGER) } },
  },
};

export function readAttributeBody(
  dialect: HloDialectName,
  mnemonic: string,
  reader: TokenReader,
  isOpen: boolean,
): Fields | undefined {
  const owner = `#${dialect}.${mnemonic}`;
  if (isEnumName(mnemonic)) return { value: readEnumBody(reader, dialect, mnemonic, isOpen) };
  if (Object.hasOwn(STRUCTS[dialect], mnemonic)) return readStruct(reader, owner, STRUCTS[dialect][mnemonic]);
  if (dialect === "chlo") return undefined;
  if (mnemonic === "conv") return readConvDimensions(reader, owner);
  return mnemonic === "bounds" ? { bounds: reader.bracketed("<", ">", () => readSize(reader)) } : undefined;
}
