// The result types of common ops from dialects that have no catalog here, where the form of their text doesn't tell.
// They are only ever shown. Nothing is verified against them.
import { dialectType, I1, keywordType, shapedType, type Type } from "../../core/types";

export interface WrittenTypes {
  /** Those of a final `: a, b`. */
  readonly listed: readonly Type[];
  /** Those in `outs(…)`. */
  readonly outs: readonly Type[];
  readonly resultCount: number;
}

/** The type of each result. Absent where the text doesn't settle it. */
type Convention = (written: WrittenTypes) => readonly (Type | undefined)[];

const GPU_TOKEN = dialectType("gpu.async.token");

const always =
  (type: Type): Convention =>
  () => [type];
const unsettled: Convention = () => [];
const first: Convention = ({ listed }) => [listed[0]];
const last: Convention = ({ listed }) => [listed.at(-1)];
const element: Convention = ({ listed: [type] }) => [type && "element" in type ? type.element : undefined];

const truths: Convention = ({ listed: [type] }) => {
  if (!type || type.kind === "alias") return [];
  return ["shape" in type ? shapedType(type.kind, type.shape, I1, type.extras, type.shapeText) : I1];
};

/** The first that matches counts. */
const CONVENTIONS: readonly (readonly [RegExp, Convention])[] = [
  // Their types describe something other than the result.
  [/^(pdl|pdl_interp)\.|^nvgpu\.device_async_copy$/, unsettled],

  [/^math\.is(nan|inf|finite|normal)$|^llvm\.[if]cmp$/, truths],
  [/^(complex\.n?eq|index\.(cmp|bool\.constant))$/, always(I1)],
  [/^math\.sincos$/, ({ listed: [type] }) => [type, type]],
  [/^gpu\.shuffle$/, ({ listed: [type] }) => [type, I1]],
  [/^gpu\.alloc$/, ({ listed: [type], resultCount }) => [type, GPU_TOKEN].slice(0, resultCount)],
  [/^gpu\.(wait|memcpy|memset|dealloc|launch|launch_func)$/, always(GPU_TOKEN)],
  [/^complex\.(abs|angle|re|im)$/, element],
  [/^(memref\.(load|generic_atomic_rmw)|affine\.load|llvm\.extractelement|flow\.tensor\.load)$/, element],

  [/^math\.|^complex\.(?!bitcast)/, first],
  [/^(memref\.(alloca?|assume_alignment)|bufferization\.alloc_tensor)$/, first],
  [/^vector\.(fma|splat|create_mask|from_elements)$|^flow\.tensor\.(splat|empty|clone|store)$/, first],
  [/^llvm\.(f?(add|sub|mul)|[fsu](div|rem)|fneg|and|x?or|shl|[al]shr|freeze|insertvalue|insertelement)$/, first],
  [/^(vector\.(load|transfer_read|transfer_write)|affine\.vector_load|llvm\.select)$/, last],
  [/^affine\.(de)?linearize_index$/, ({ listed }) => listed],
  [/^linalg\.(map|reduce|transpose|broadcast)$/, ({ outs }) => outs.filter(({ kind }) => kind === "tensor")],

  [
    /^index\.(?!cast)|^(memref\.(dim|rank)|affine\.(apply|min|max)|linalg\.index|vector\.vscale)$/,
    always(keywordType("index")),
  ],
  [/^gpu\.((thread|block|cluster|global|lane)_id|(block|grid|cluster)_dim)$/, always(keywordType("index"))],
  ...["int", "float", "bool", "str", "none"].map(
    (name) => [new RegExp(`^torch\\.constant\\.${name}$`), always(dialectType(`torch.${name}`))] as const,
  ),
];

export function resultConvention(opName: string): Convention | undefined {
  return CONVENTIONS.find(([names]) => names.test(opName))?.[1];
}

/** Its result has the type of the literal that it is written with. */
export function givesItsLiteral(opName: string): boolean {
  return /\.const(ant)?$/i.test(opName);
}

/** Such an op ends a block with `%a, %b : t, u`. */
export function handsOnOperands(opName: string): boolean {
  return /(^|\.)(yield|return)$/i.test(opName);
}

/** An attribute of a module, without which some ops may not stand in it. */
export function licensesOps(attribute: string): boolean {
  return attribute === "gpu.container_module" || attribute === "transform.with_named_sequence";
}
