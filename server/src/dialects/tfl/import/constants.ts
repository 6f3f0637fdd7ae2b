// The op for a tensor that no node gives.
import { bitWidth, elementCount } from "../../../core/literals";
import { quote } from "../../../core/strings";
import { integerType, type Type } from "../../../core/types";
import type { Span } from "../../../text/span";
import { BadModel, corrupt, lengthOf, type Bytes } from "../../../tflite/bytes";
import type { Sparsity, Tensor } from "../../../tflite/model";
import { ENUMS } from "../../../tflite/schema";
import type { Table } from "../../../tflite/tables";
import { bitsInFile, type Piece } from "./stored";
import { ELEMENT_TYPES, isQuantized, tensorText, type TensorTypes } from "./types";

export const CONSTANT = "tfl.pseudo_const";
const NO_DATA = "dense_resource<__elided__>";
const WIDEST_STORAGE = 32;
const LONGEST_BIAS_BYTES = 1 << 22;
const MOST_SPARSE_INDICES = 1 << 24;
const MOST_VARIABLE_NUMBER = 127;

export interface Constant {
  readonly name: string;
  readonly properties: readonly Piece[];
  readonly attributes?: string;
  readonly type: string;
  /** What the op doesn't show. */
  readonly note?: string;
}

export interface ConstantSettings {
  /** The model is all StableHLO, its constants too. */
  readonly isStablehlo: boolean;
  /** TFLite Micro can keep weights in fewer bytes, which only its kernels read. */
  readonly mayBeCompressed: boolean;
}

function sparsityText(file: Bytes, { traversal_order, block_map, dim_metadata }: Sparsity): string {
  const list = (vector: Table | undefined): string => {
    const values = (vector?.values ?? []) as number[] | Span;
    if (!Array.isArray(values) && lengthOf(values) > MOST_SPARSE_INDICES) {
      throw new BadModel(`A sparse tensor is past the limit of ${MOST_SPARSE_INDICES} indices.`);
    }
    return `[${(Array.isArray(values) ? values : file.read(values)).join(", ")}]`;
  };
  const dimensions = dim_metadata.map(({ format, dense_size, array_segments, array_indices }) => {
    if (!ENUMS.DimensionType[format]) throw corrupt(`a sparse tensor has a dimension of the format ${format}`);
    const vectors = `segments = ${list(array_segments)}, indices = ${list(array_indices)}`;
    return `<format = ${ENUMS.DimensionType[format]}, dense_size = ${dense_size}, ${vectors}>`;
  });
  const order = `traversal_order = [${traversal_order.join(", ")}], block_map = [${block_map.join(", ")}]`;
  return `#tfl.sparsity_parameter<${order}, dim_metadata = ${dimensions.join(", ")}>`;
}

function splat(element: Type, number: number): string {
  if (element.kind === "integer") return `dense<${number % 2 ** Math.max(1, element.width - 1)}>`;
  return element.kind === "float" ? `dense<${number}.0>` : NO_DATA;
}

export class Constants {
  private variables = 0;
  /** In its full range, and in its narrow one. */
  private readonly knownTypes = new Map<Tensor, string[]>();

  constructor(
    private readonly file: Bytes,
    private readonly types: TensorTypes,
    private readonly settings: ConstantSettings,
  ) {}

  typeOf(tensor: Tensor, isNarrow: boolean): string {
    if (!this.knownTypes.has(tensor)) this.knownTypes.set(tensor, []);
    return (this.knownTypes.get(tensor)![Number(isNarrow)] ??= this.types.ofConstant(tensor, {
      isNarrow: isNarrow && tensor.type.endsWith("INT8"),
      width: isQuantized(tensor) && tensor.type === "INT64" ? this.widthOfLongs(tensor) : undefined,
    }));
  }

  /** `where` names the tensor in messages. */
  of(tensor: Tensor, isNarrow: boolean, where: string): Constant {
    const shape = tensor.shape ?? [];
    const own = ELEMENT_TYPES[tensor.type];
    const quantized = isQuantized(tensor);
    const element = quantized ? integerType(bitWidth(own)!) : own;
    const type = this.typeOf(tensor, isNarrow);
    if (tensor.external) {
      const { group, offset, length, packing } = tensor.external;
      const fields = `group_name = ${quote(group)}, offset = ${offset}, length = ${length}, packing = ${quote(packing)}`;
      return { name: "tfl.external_const", properties: [`external_buffer = #tfl.external_buffer<${fields}>`], type };
    }
    if (shape.includes(-1)) {
      if (lengthOf(tensor.data) > 0) throw corrupt(`${where} has data, and a size that is dynamic`);
      return { name: "tfl.external_const", properties: [], type, note: "The file has no data for it" };
    }
    const start = quantized ? `qtype = ${type}, value = ` : "value = ";
    const end = ` : ${tensorText(shape, element.text)}`;
    if (tensor.sparsity) {
      const count = Math.floor((8 * lengthOf(tensor.data)) / (bitsInFile(element) ?? Infinity));
      const { value } = this.valueOf(tensor, element, [count], where);
      const layout = `, s_param = ${sparsityText(this.file, tensor.sparsity)}, compressed_data = `;
      const properties = [start + splat(element, 0) + end + layout, value, ` : ${tensorText([count], element.text)}`];
      return { name: quantized ? "tfl.pseudo_sparse_qconst" : "tfl.pseudo_sparse_const", properties, type };
    }
    const { value, note } = this.valueOf(tensor, element, shape, where);
    const plain = this.settings.isStablehlo && !tensor.isVariable ? "stablehlo.constant" : CONSTANT;
    const attributes = tensor.isVariable && !quantized ? "tfl.is_variable" : undefined;
    return { name: quantized ? "tfl.pseudo_qconst" : plain, properties: [start, value, end], attributes, type, note };
  }

  private valueOf(
    { data, isVariable }: Tensor,
    element: Type,
    shape: readonly number[],
    where: string,
  ): { value: Piece; note?: string } {
    const count = elementCount(shape);
    if (count === 0) return { value: "dense<>" };
    if (lengthOf(data) === 0) {
      if (!isVariable) return { value: NO_DATA, note: "The file has no data for it" };
      const value = splat(element, this.variables++ % MOST_VARIABLE_NUMBER);
      return { value, note: "A variable, which starts at zero. This value only tells it from the others" };
    }
    if (element.kind === "dialect") {
      if (element !== ELEMENT_TYPES.STRING) return { value: NO_DATA, note: "Its data has no form in text" };
      return { value: { form: "dense", span: data, element, shape } };
    }
    const bytes = Math.ceil((count * bitsInFile(element)!) / 8);
    if (bytes <= lengthOf(data)) {
      return { value: { form: "dense", span: { start: data.start, end: data.start + bytes }, element, shape } };
    }
    if (this.settings.mayBeCompressed) return { value: NO_DATA, note: "Its data is compressed" };
    throw corrupt(`${where} needs ${bytes} bytes, and its buffer has ${lengthOf(data)}`);
  }

  /** MLIR has no quantized type of 64 bits, so a bias of that type takes the least width that holds it, up to 32. */
  private widthOfLongs({ data }: Tensor): number {
    if (lengthOf(data) > LONGEST_BIAS_BYTES) return WIDEST_STORAGE;
    const values = new BigInt64Array(this.file.read(data).buffer, 0, lengthOf(data) >> 3);
    const holds = (limit: number): boolean => values.every((value) => value > -limit && value < limit - 1);
    return [8, 16].find((width) => holds(2 ** (width - 1))) ?? WIDEST_STORAGE;
  }
}
