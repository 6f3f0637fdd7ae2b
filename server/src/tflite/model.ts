// What a .tflite holds, apart from its weights. The numbers of its tensors are known to be in range.
import type { Span } from "../text/span";
import { BadModel, corrupt, requireInside, type Bytes } from "./bytes";
import { ENUMS } from "./schema";
import { decodeRoot, type Table } from "./tables";

/** In place of a tensor's number, for an optional input that is left out. */
export const NO_TENSOR = -1;
export const MOST_DIMENSIONS = 64;
const MOST_IN_LIST = 1 << 16;

// These have the schema's names.
export interface Quantization {
  readonly min: readonly number[];
  readonly max: readonly number[];
  readonly scale: readonly number[];
  readonly zero_point: readonly number[];
  readonly quantized_dimension: number;
  readonly details?: Table;
}

export interface Sparsity {
  readonly traversal_order: readonly number[];
  readonly block_map: readonly number[];
  readonly dim_metadata: readonly {
    readonly format: number;
    readonly dense_size: number;
    readonly array_segments?: Table;
    readonly array_indices?: Table;
  }[];
}

export interface Signature {
  readonly signature_key: string;
  readonly subgraph_index: number;
  readonly inputs: readonly { readonly name: string; readonly tensor_index: number }[];
  readonly outputs: Signature["inputs"];
}

export interface Shaped {
  /** Such as FLOAT32. */
  readonly type: string;
  /** With -1 for a size that is dynamic. Absent when the rank is unknown. */
  readonly shape: readonly number[] | undefined;
}

export interface Tensor extends Shaped {
  readonly name: string;
  readonly quantization: Quantization | undefined;
  readonly sparsity: Sparsity | undefined;
  readonly isVariable: boolean;
  /** What a variant holds. */
  readonly subtypes: readonly Shaped[];
  /** Where the file has its elements. Empty unless it is a constant. */
  readonly data: Span;
  /** Where another file has them. */
  readonly external: { group: string; offset: number; length: number; packing: string } | undefined;
}

/** Its place in its subgraph's list is its node number. */
export interface Operator {
  /** Such as CONV_2D, or CUSTOM. */
  readonly code: string;
  /** What the runtime calls it: its code, or a custom op's own name. */
  readonly name: string;
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
  readonly intermediates: readonly number[];
  readonly options: Table | undefined;
  readonly customOptions: Span;
}

export interface Subgraph {
  readonly name: string;
  readonly tensors: readonly Tensor[];
  readonly inputs: readonly number[];
  readonly outputs: readonly number[];
  readonly operators: readonly Operator[];
}

export interface TfliteModel {
  readonly version: number;
  readonly description: string;
  readonly subgraphs: readonly Subgraph[];
  readonly signatures: readonly Signature[];
  readonly metadata: readonly { readonly name: string; readonly data: Span }[];
}

export function entryOf<Entry>(list: readonly Entry[], index: number, user: string, noun: string): Entry {
  if (index >= 0 && index < list.length) return list[index];
  throw corrupt(`${user} names ${noun} ${index}, and there are ${list.length}`);
}

/** Those that an operator's options name, in the order of the fields. They may be out of range. */
export function subgraphsIn(options: Table | undefined): number[] {
  const fields = Object.entries(options ?? {}).filter(([field]) => /_subgraph_ind(?:ex|ices)$/.test(field));
  return fields.flatMap(([, value]) => value as number | number[]);
}

function tablesOf(table: Table, field: string): readonly Table[] {
  return table[field] as readonly Table[];
}

/** A model of over 2 GB keeps its data after the flatbuffer. An offset of 1 is the writer's placeholder. */
function storedIn(file: Bytes, inside: Span, offset: number, size: number, what: string): Span {
  return offset > 1 ? requireInside(file, { start: offset, end: offset + size }, what) : inside;
}

function shapedOf(table: Table, where: string): Shaped {
  const type = ENUMS.TensorType[table.type as number];
  if (!type) throw new BadModel(`It is corrupt, or newer than this reader: ${where} has the type ${table.type}.`);
  const signature = (table.shape_signature ?? []) as number[];
  const shape = signature.length > 0 ? signature : (table.shape as number[]);
  if (shape.length > MOST_DIMENSIONS) {
    throw new BadModel(`Its ${where} is past the limit of ${MOST_DIMENSIONS} dimensions.`);
  }
  if (shape.some((size) => size < -1)) throw corrupt(`${where} has the shape [${shape.join(", ")}]`);
  return { type, shape: shape.length > 0 || table.has_rank ? shape : undefined };
}

class ModelReader {
  private readonly buffers: readonly Span[];
  private readonly externals: ReadonlyMap<unknown, Table>;

  constructor(
    private readonly file: Bytes,
    private readonly root: Table,
  ) {
    this.buffers = tablesOf(root, "buffers").map(({ data, offset, size }, index) =>
      storedIn(file, data as Span, offset as number, size as number, `buffer ${index}`),
    );
    this.externals = new Map(tablesOf(root, "external_buffers").map((external) => [external.id, external]));
  }

  read(): TfliteModel {
    const { root } = this;
    const subgraphs = tablesOf(root, "subgraphs").map((table, index) => this.subgraph(table, index));
    if (subgraphs.length === 0) throw corrupt("it has no subgraph");
    const signatures = root.signature_defs as unknown as readonly Signature[];
    for (const { subgraph_index, inputs, outputs } of signatures) {
      const { tensors } = entryOf(subgraphs, subgraph_index, "a signature", "subgraph");
      for (const { tensor_index } of [...inputs, ...outputs]) entryOf(tensors, tensor_index, "a signature", "tensor");
    }
    const metadata = tablesOf(root, "metadata").map(({ name, buffer }) => ({
      name: name as string,
      data: this.buffer(buffer as number, "its metadata"),
    }));
    return {
      version: root.version as number,
      description: root.description as string,
      subgraphs,
      signatures,
      metadata,
    };
  }

  /** Buffer 0 stands for no data, and some writers leave it out. */
  private buffer(index: number, user: string): Span {
    return index === 0 && !this.buffers[0] ? { start: 0, end: 0 } : entryOf(this.buffers, index, user, "buffer");
  }

  private subgraph(table: Table, subgraph: number): Subgraph {
    const where = `subgraph ${subgraph}`;
    const tensors = tablesOf(table, "tensors").map((each, index) => this.tensor(each, `tensor ${index} of ${where}`));
    const tensorsIn = (owner: Table, field: string, user: string): readonly number[] => {
      const numbers = owner[field] as readonly number[];
      if (numbers.length > MOST_IN_LIST)
        throw new BadModel(`Its ${user} is past the limit of ${MOST_IN_LIST} ${field}.`);
      const mayBeAbsent = owner === table || field === "inputs";
      for (const each of numbers) if (each !== NO_TENSOR || !mayBeAbsent) entryOf(tensors, each, user, "tensor");
      return numbers;
    };
    const operators = tablesOf(table, "operators").map((op, node): Operator => {
      const user = `node ${node} of ${where}`;
      const [offset, size] = [op.large_custom_options_offset as number, op.large_custom_options_size as number];
      return {
        ...this.codeOf(op, user),
        inputs: tensorsIn(op, "inputs", user),
        outputs: tensorsIn(op, "outputs", user),
        intermediates: tensorsIn(op, "intermediates", user),
        options: (op.builtin_options ?? op.builtin_options2) as Table | undefined,
        customOptions: storedIn(this.file, op.custom_options as Span, offset, size, `the options of ${user}`),
      };
    });
    const [inputs, outputs] = ["inputs", "outputs"].map((field) => tensorsIn(table, field, where));
    return { name: table.name as string, tensors, inputs, outputs, operators };
  }

  private codeOf(op: Table, user: string): Pick<Operator, "code" | "name"> {
    const entry = entryOf(tablesOf(this.root, "operator_codes"), op.opcode_index as number, user, "operator code");
    // Older files have only the first, which stops at 127.
    const number = Math.max(entry.deprecated_builtin_code as number, entry.builtin_code as number);
    const code = ENUMS.BuiltinOperator[number] ?? `BUILTIN_${number}`;
    return { code, name: code === "CUSTOM" ? (entry.custom_code as string) : code };
  }

  private tensor(table: Table, where: string): Tensor {
    return {
      ...shapedOf(table, where),
      name: table.name as string,
      quantization: table.quantization as Quantization | undefined,
      sparsity: table.sparsity as Sparsity | undefined,
      isVariable: table.is_variable as boolean,
      subtypes: tablesOf(table, "variant_tensors").map((subtype) => shapedOf(subtype, where)),
      data: this.buffer(table.buffer as number, where),
      external: table.external_buffer ? this.external(table.external_buffer as number, where) : undefined,
    };
  }

  private external(id: number, where: string): Tensor["external"] {
    const table = this.externals.get(id);
    if (!table) throw corrupt(`${where} names external buffer ${id}, and there is none such`);
    const { name } = entryOf(tablesOf(this.root, "external_buffer_groups"), table.group as number, where, "group");
    const { offset, length, packing } = table;
    return { group: name, offset, length, packing } as Tensor["external"];
  }
}

/** Throws a `BadModel`. */
export function readModel(file: Bytes): TfliteModel {
  return new ModelReader(file, decodeRoot(file, "Model")).read();
}
