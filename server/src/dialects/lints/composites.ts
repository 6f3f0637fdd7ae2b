// The TFLite converter replaces a function marked `tf._implements` with one op, but only if it has the right form.
import { NO_ATTRIBUTES, stringValue, type Attribute, type AttributeMap } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import type { FunctionType, Type } from "../../core/types";
import { counted } from "../../text/wording";
import { shown } from "../findings";
import { signatureOf } from "../func/signature";
import { elementOf, rankOf } from "../shapes";

export const IMPLEMENTS = "tf._implements";

interface Requirement {
  readonly description: string;
  holds(value: Attribute): boolean;
}

interface Composite {
  readonly arguments: number;
  readonly allowsMoreArguments?: boolean;
  readonly results: number;
  /** The options in `#tf_type.func<@name, {…}>`. A composite that has any is only recognised in that form. */
  readonly options?: Readonly<Record<string, Requirement>>;
  /** What it needs of its types, if they fall short. */
  typeFault?(signature: FunctionType): string | undefined;
}

const INTEGER: Requirement = { description: "an integer", holds: ({ kind }) => kind === "integer" };
const FLOAT: Requirement = { description: "a floating-point number", holds: ({ kind }) => kind === "float" };
const BOOLEAN: Requirement = { description: "true or false", holds: ({ kind }) => kind === "boolean" };
const PAIR: Requirement = {
  description: "a list of two integers",
  holds: (value) => value.kind === "array" && value.elements.length === 2 && value.elements.every(INTEGER.holds),
};
const PADDING: Requirement = {
  description: '"SAME" or "VALID"',
  holds: (value) => ["SAME", "VALID"].includes(stringValue(value) ?? ""),
};

function hasOtherRank(type: Type, rank: number): boolean {
  // Shape inference may yet give an unranked tensor its rank.
  return (rankOf(type) ?? rank) !== rank;
}

const COMPOSITES = new Map<string, Composite>(
  Object.entries<Composite>({
    "addons:MaxUnpooling2D": {
      arguments: 2,
      results: 1,
      options: { pool_size: PAIR, strides: PAIR, padding: PADDING },
    },
    "addons:DenseImageWarp": {
      arguments: 2,
      results: 1,
      typeFault({ inputs, results }) {
        const wrong = [...inputs, ...results].find((type) => hasOtherRank(type, 4) || elementOf(type).text !== "f32");
        return wrong && `its image, flow and result must be f32 tensors of rank 4, but one is ${shown(wrong)}`;
      },
    },
    embedding_matmul: { arguments: 2, results: 1 },
    non_max_suppression_padded_v2: {
      arguments: 5,
      allowsMoreArguments: true,
      results: 2,
      typeFault: ({ inputs }) =>
        hasOtherRank(inputs[0], 2)
          ? `its boxes must have rank 2, with no batch, but are ${shown(inputs[0])}`
          : undefined,
    },
    TFLite_Detection_PostProcess: {
      arguments: 3,
      results: 4,
      options: {
        ...{ max_detections: INTEGER, max_classes_per_detection: INTEGER, num_classes: INTEGER },
        ...{ nms_score_threshold: FLOAT, nms_iou_threshold: FLOAT, use_regular_nms: BOOLEAN },
        ...{ y_scale: FLOAT, x_scale: FLOAT, h_scale: FLOAT, w_scale: FLOAT },
      },
    },
  }),
);

function declaration(attribute: Attribute | undefined): { name: string | undefined; options?: AttributeMap } {
  if (attribute?.kind !== "dialect") return { name: stringValue(attribute) };
  const symbol = attribute.references.find((inner) => inner.kind === "symbol");
  const options = attribute.references.find((inner) => inner.kind === "dictionary");
  return { name: attribute.fields && symbol?.path[0], options: options?.entries ?? NO_ATTRIBUTES };
}

function obstacle(
  composite: Composite,
  signature: FunctionType,
  options: AttributeMap | undefined,
): string | undefined {
  const { inputs, results } = signature;
  if (composite.allowsMoreArguments ? inputs.length < composite.arguments : inputs.length !== composite.arguments) {
    return `it needs ${composite.allowsMoreArguments ? "at least " : ""}${counted(composite.arguments, "argument")}, but has ${inputs.length}`;
  }
  if (results.length !== composite.results)
    return `it needs ${counted(composite.results, "result")}, but has ${results.length}`;
  for (const [name, { description, holds }] of Object.entries(composite.options ?? {})) {
    const value = options?.get(name);
    if (!value || !holds(value)) return `its option ${name} must be ${description}${value ? "" : ", but is missing"}`;
  }
  return composite.typeFault?.(signature);
}

export function checkComposite(op: OpView): Finding | undefined {
  const { name, options } = declaration(op.attribute(IMPLEMENTS));
  const composite = name === undefined ? undefined : COMPOSITES.get(name);
  const signature = composite && signatureOf(op);
  // The converter leaves the name as a plain string on a function that it has already fused.
  if (!composite || !signature || (composite.options === undefined) !== (options === undefined)) return undefined;
  const why = obstacle(composite, signature, options);
  if (why === undefined) return undefined;
  return {
    code: "unfusable-function",
    severity: "warning",
    message: `This function won't fuse into ${name}: ${why}.`,
    attribute: IMPLEMENTS,
  };
}
