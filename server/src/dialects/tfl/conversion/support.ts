// Why the converter left one of TensorFlow's ops, and whether Select TF ops has it.
import { DYNAMIC, type ShapedType, type Type } from "../../../core/types";
import SUPPORT from "./support.json";

export type Cause = "no-builtin" | "element-type" | "rank" | "dynamic-shape" | "other";

export interface Reason {
  readonly cause: Cause;
  /** A sentence. */
  readonly why: string;
}

export interface Signature {
  readonly inputs: readonly (Type | undefined)[];
  readonly results: readonly (Type | undefined)[];
  /** Of an einsum. */
  readonly equation?: string;
}

interface Limits {
  readonly types?: string;
  readonly rank?: number;
}

const PREFIX = "tf.";
const BUILTINS = new Map<string, Limits>(Object.entries(SUPPORT.builtins));
/** The list has `Case`, but the converter refuses it all the same. */
const SELECT_OPS = new Set(SUPPORT.selectOps.filter((op) => op !== "Case"));
/** Each becomes other ops, but only where its sizes are known. */
const REWRITTEN_BY_SIZE = new Set([
  ...["DynamicStitch", "Einsum", "InvertPermutation", "ParallelDynamicStitch", "Roll", "TensorScatterUpdate"],
  ...["BatchToSpace", "RFFT", "EnsureShape", "SoftmaxCrossEntropyWithLogits", "SparseSoftmaxCrossEntropyWithLogits"],
]);
const REWRITTEN = new Set([
  ...SUPPORT.rewritten,
  ...REWRITTEN_BY_SIZE,
  ...["Assert", "BiasAddV1", "BroadcastGradientArgs", "Concat", "ConcatOffset", "Identity", "Lgamma"],
  ...["MatrixSetDiag", "ShapeN", "Softsign", "SparseMatMul", "ToBool"],
]);
/** Families that the converter has passes of its own for. */
const HAS_OWN_PASS =
  /TensorList|Variable|^Var[HI]|^Resource|Table|Optional|^_?Xla|^_?TPU|Quant|^FusedBatchNorm|^_Fused|PartitionedCall|^LegacyCall/;
const CONVOLUTION = /^(?:Conv[23]D|DepthwiseConv2dNative)$/;
const RARE_ELEMENT = /^(?:f64|f16|bf16)$/;
/** As in `aa->a`. */
const REPEATED_INDEX = /([a-zA-Z])[a-zA-Z.]*\1/;

export function isTensorFlowOp(name: string): boolean {
  return name.startsWith(PREFIX);
}

export function isSelectOp(name: string): boolean {
  return SELECT_OPS.has(name.slice(PREFIX.length));
}

export function isTensor(type: Type | undefined): type is ShapedType {
  return type?.kind === "tensor";
}

export function elementOf({ element }: ShapedType): string {
  return element.text.replace(/^!tf_type\.(\w+).*/, "$1");
}

function isDynamic({ shape }: ShapedType): boolean {
  return shape?.includes(DYNAMIC) ?? true;
}

function needsStatic(type: ShapedType, what: string): Reason {
  return { cause: "dynamic-shape", why: `TFLite needs ${what}, and ${type.text} has a dynamic shape.` };
}

function pastLimits(
  op: string,
  { types, rank = Infinity }: Limits,
  { inputs, results }: Signature,
): Reason | undefined {
  const operands = inputs.filter(isTensor);
  // Later operands are often indices, which the converter casts.
  const data = [...operands.slice(0, 1), ...results.filter(isTensor)];
  const element = types && data.map(elementOf).find((each) => !types.split(" ").includes(each));
  if (element) return { cause: "element-type", why: `Its TFLite builtin doesn't take the element type ${element}.` };
  const highest = Math.max(...data.map(({ shape }) => shape?.length ?? 0));
  if (highest > rank) return { cause: "rank", why: `Its TFLite builtin doesn't take a tensor of rank ${highest}.` };
  if (!CONVOLUTION.test(op) || operands.length < 2) return undefined;
  const [input, filter] = operands;
  if (isDynamic(filter)) return needsStatic(filter, "the filter's sizes");
  return (input.shape?.at(-1) ?? DYNAMIC) === DYNAMIC ? needsStatic(input, "the number of channels") : undefined;
}

function whyNotRewritten(op: string, { inputs, equation = "" }: Signature): Reason | undefined {
  if (REPEATED_INDEX.test(equation))
    return { cause: "no-builtin", why: "TFLite has no builtin for an einsum that repeats an index." };
  const operands = inputs.filter(isTensor);
  const dynamic = operands.find(isDynamic);
  if (dynamic && REWRITTEN_BY_SIZE.has(op)) return needsStatic(dynamic, "its sizes to build it from other ops");
  const rare = operands.map(elementOf).find((element) => RARE_ELEMENT.test(element));
  return rare
    ? { cause: "element-type", why: `TFLite can't build it from other ops for the element type ${rare}.` }
    : undefined;
}

export function reasonFor(name: string, signature: Signature): Reason {
  const op = name.slice(PREFIX.length);
  const limits = BUILTINS.get(op);
  if (!limits && !REWRITTEN.has(op)) {
    return HAS_OWN_PASS.test(op)
      ? { cause: "other", why: "TFLite has no builtin for it in this form." }
      : { cause: "no-builtin", why: "TFLite has no builtin for it." };
  }
  const dynamic = signature.inputs.filter(isTensor).find(isDynamic);
  const suspects = `${dynamic ? `the dynamic shape of ${dynamic.text}, ` : ""}an attribute or an operand that isn't constant`;
  return (
    (limits ? pastLimits(op, limits, signature) : whyNotRewritten(op, signature)) ?? {
      cause: "other",
      why: `TFLite takes this op, but not in this form: look at ${suspects}.`,
    }
  );
}
