// The type of a tensor of a .tflite.
import { bitsOfFloat, F64 } from "../../../core/elements/floats";
import { complexType, dialectType, integerType, keywordType, shapeText, type Type } from "../../../core/types";
import { corrupt } from "../../../tflite/bytes";
import type { Quantization, Shaped, Tensor } from "../../../tflite/model";

const F32 = keywordType("f32");
/** MLIR has no scale of 0, so TensorFlow's importer writes this, the least normal f32. */
export const ZERO_SCALE = 2 ** -126;
/** A type with more gets an alias, which keeps the lines of ops short. */
const MOST_SCALES_IN_LINE = 8;
const MOST_F32_DIGITS = 9;

export const ELEMENT_TYPES: Readonly<Record<string, Type>> = {
  BOOL: integerType(1),
  ...Object.fromEntries([2, 4, 8, 16, 32, 64].map((width) => [`INT${width}`, integerType(width)])),
  ...Object.fromEntries([4, 8, 16, 32, 64].map((width) => [`UINT${width}`, integerType(width, "unsigned")])),
  FLOAT8_E4M3FN: keywordType("f8E4M3FN"),
  FLOAT8_E5M2: keywordType("f8E5M2"),
  BFLOAT16: keywordType("bf16"),
  FLOAT16: keywordType("f16"),
  FLOAT32: F32,
  FLOAT64: F64,
  COMPLEX64: complexType(F32),
  COMPLEX128: complexType(F64),
  STRING: dialectType("tf_type.string"),
  RESOURCE: dialectType("tf_type.resource"),
  VARIANT: dialectType("tf_type.variant"),
};

/** Digits that read back as the same number. */
export function floatLiteral(value: number, type: Type = F32): string {
  if (!Number.isFinite(value)) return `0x${bitsOfFloat(value, type)!.toString(16).toUpperCase()}`;
  let short = value;
  for (let digits = 6; type.text !== F64.text && digits <= MOST_F32_DIGITS; digits++) {
    short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) break;
  }
  return Object.is(value, -0) ? "-0.0" : String(short).replace(/^-?\d+(?=e|$)/, "$&.0");
}

export function tensorText(shape: readonly number[] | undefined, element: string): string {
  return `tensor<${shapeText(shape)}${element}>`;
}

export function isQuantized(tensor: Tensor): tensor is Tensor & { quantization: Quantization } {
  const { quantization, type } = tensor;
  return !!quantization?.zero_point.length && quantization.scale.length > 0 && /^U?INT/.test(type);
}

export interface Storage {
  /** It leaves out the least integer, as the kernels want of 8-bit weights. */
  readonly isNarrow?: boolean;
  /** In bits, if not that of the tensor's own type. */
  readonly width?: number;
}

function uniformText({ type, quantization }: Tensor, { isNarrow, width }: Storage): string {
  const { scale, zero_point, quantized_dimension } = quantization!;
  if (zero_point.length !== scale.length && zero_point.length !== 1 && scale.length !== 1) {
    throw corrupt(`a tensor has ${scale.length} scales and ${zero_point.length} zero points`);
  }
  const isSigned = type.startsWith("INT");
  const range = !isNarrow ? "" : isSigned ? "<-127:127>" : "<1:255>";
  const storage = `${isSigned ? "i" : "u"}${width ?? /\d+/.exec(type)![0]}${range}`;
  const steps = scale.map((each, index) => {
    const zeroPoint = zero_point[index] ?? zero_point[0];
    return floatLiteral(each === 0 ? ZERO_SCALE : each, F64) + (zeroPoint ? `:${zeroPoint}` : "");
  });
  const rest = steps.length === 1 ? `, ${steps[0]}` : `:${quantized_dimension}, {${steps.join(",")}}`;
  return `!quant.uniform<${storage}:f32${rest}>`;
}

function plainText({ type, shape }: Shaped): string {
  return tensorText(shape, ELEMENT_TYPES[type].text);
}

export class TensorTypes {
  /** By the type that each stands for. */
  private readonly aliases = new Map<string, string>();
  private readonly known = new Map<Tensor, string>();

  *aliasLines(): Generator<string> {
    for (const [type, alias] of this.aliases) yield `${alias} = ${type}\n`;
  }

  of(tensor: Tensor): string {
    if (!this.known.has(tensor)) this.known.set(tensor, tensorText(tensor.shape, this.elementOf(tensor, {})));
    return this.known.get(tensor)!;
  }

  /** A constant with no sizes is a scalar. */
  ofConstant(tensor: Tensor, storage: Storage): string {
    return tensorText(tensor.shape ?? [], this.elementOf(tensor, storage));
  }

  /** An LSTM's inner tensors have only types, which before quantizing hold their calibrated range. */
  ofIntermediate(tensor: Tensor): string {
    const [[min], [max]] = [tensor.quantization?.min ?? [], tensor.quantization?.max ?? []];
    if (isQuantized(tensor) || !(min < max)) return this.of(tensor);
    const range = `${floatLiteral(min, F64)}:${floatLiteral(max, F64)}`;
    return tensorText(tensor.shape, `!quant.calibrated<${ELEMENT_TYPES[tensor.type].text}<${range}>>`);
  }

  private elementOf(tensor: Tensor, storage: Storage): string {
    if (!isQuantized(tensor)) {
      const subtypes = tensor.type === "VARIANT" ? tensor.subtypes.map(plainText).join(", ") : "";
      return ELEMENT_TYPES[tensor.type].text + (subtypes && `<${subtypes}>`);
    }
    const type = uniformText(tensor, storage);
    if (tensor.quantization.scale.length <= MOST_SCALES_IN_LINE) return type;
    if (!this.aliases.has(type)) this.aliases.set(type, `!per_axis${this.aliases.size}`);
    return this.aliases.get(type)!;
  }
}
