// The op that a node becomes. A builtin has the name of its code, and the options that the dialect declares for it.
import type { OpDefinition } from "../../../core/op";
import { quote, symbolText } from "../../../core/strings";
import { entryOf, type Operator } from "../../../tflite/model";
import { ENUMS, TABLES } from "../../../tflite/schema";
import { defaultOf, type Table, type Value } from "../../../tflite/tables";
import { SAME_SCALES } from "../rules/same-scales";
import type { NodeContext, Operation } from "./operation";
import { STABLEHLO_PREFIX, stablehloOperation } from "./stablehlo";
import { ELEMENT_TYPES, floatLiteral } from "./types";

const CUSTOM = "tfl.custom";

type Spell = (name: string) => string;
const asType: Spell = (name) => ELEMENT_TYPES[name].text;

/** The schema's compiled form keeps only the integer type of these. */
const ENUM_FIELDS: Readonly<Record<string, readonly [cases: readonly string[], spell: Spell]>> = {
  fused_activation_function: [ENUMS.ActivationFunctionType, quote],
  padding: [ENUMS.Padding, quote],
  weights_format: [ENUMS.FullyConnectedOptionsWeightsFormat, quote],
  kernel_type: [ENUMS.LSTMKernelType, (name) => `#tfl<lstm_kernel_type_attr ${name}>`],
  mode: [ENUMS.MirrorPadMode, (name) => `#tfl<mirror_pad_attr ${name}>`],
  key_dtype: [ENUMS.TensorType, asType],
  value_dtype: [ENUMS.TensorType, asType],
  type: [ENUMS.LSHProjectionType, quote],
  combiner: [ENUMS.CombinerType, quote],
  reduce_function: [ENUMS.ReduceWindowFunction, quote],
};

/** The kernels of these want 8-bit weights, their second operand, to leave out the least integer. */
const WITH_NARROW_WEIGHTS = [
  "CONV_2D",
  "DEPTHWISE_CONV_2D",
  "EMBEDDING_LOOKUP",
  "FULLY_CONNECTED",
  "PRELU",
  "TRANSPOSE_CONV",
];

/**
 * For each input of each node, whether an 8-bit constant there has the narrow range. The file doesn't say. Of a
 * constant's other uses, TensorFlow gives only the last the full range. So does this, where that makes no op invalid.
 */
export function narrowInputs(operators: readonly Operator[]): boolean[][] {
  const widened = new Set<number>();
  const narrow = operators.map(({ inputs }) => inputs.map(() => true));
  for (const [node, { code, inputs }] of [...operators.entries()].reverse()) {
    for (const [index, tensor] of [...inputs.entries()].reverse()) {
      if (index === 1 && WITH_NARROW_WEIGHTS.includes(code)) continue;
      narrow[node][index] = widened.has(tensor) && !(code.toLowerCase() in SAME_SCALES);
      widened.add(tensor);
    }
  }
  return narrow;
}

function optionText(field: string, type: string, value: Value, where: string): string {
  if (field in ENUM_FIELDS && typeof value === "number") {
    const [cases, spell] = ENUM_FIELDS[field];
    return spell(entryOf(cases, value, where, field));
  }
  if (Array.isArray(value)) {
    const element = type === "[float32]" ? "float32" : "int64";
    return `[${value.map((each) => optionText("", element, each, where)).join(", ")}]`;
  }
  if (type === "float32") return `${floatLiteral(value as number)} : f32`;
  if (type === "string") return quote(value as string);
  return type === "bool" ? String(value) : `${value} : ${type === "int64" ? "i64" : "i32"}`;
}

function optionsOf(options: Table | undefined, where: string, wanted?: readonly string[]): Record<string, string> {
  const fields = Object.entries(options ? TABLES[options.table] : {});
  return Object.fromEntries(
    fields
      .filter(([field, [, type]]) => (wanted?.includes(field) ?? true) && type !== "[uint8]")
      .map(([field, [, type]]) => [field, optionText(field, type, options![field], where)]),
  );
}

/** The runtime takes zeros where a node has no table of options. */
function withDefaults(given: Record<string, string>, { attributes = [] }: OpDefinition): Record<string, string> {
  for (const { name } of attributes.filter((each) => !each.optional && !(each.name in given))) {
    const table = ENUMS.BuiltinOptions.find((each) => TABLES[each]?.[name]);
    if (table) given[name] = optionText(name, TABLES[table][name][1], defaultOf(TABLES[table][name]), "");
  }
  return given;
}

function controlFlow({ code, options }: Operator, context: NodeContext): Operation | undefined {
  const subgraph = (role: string): number => (options?.[`${role}_subgraph_index`] ?? -1) as number;
  const symbol = (role: string): string => symbolText([context.functionFor(subgraph(role))]);
  switch (code) {
    case "IF":
      return {
        name: "tf.If",
        attributes: { else_branch: symbol("else"), is_stateless: "false", then_branch: symbol("then") },
      };
    case "WHILE":
      return { name: "tfl.while", attributes: {}, regions: [{ calls: subgraph("cond") }, { calls: subgraph("body") }] };
    case "CALL_ONCE":
      return {
        name: "tfl.call_once",
        attributes: { session_init_function: quote(context.functionFor(subgraph("init"))) },
      };
    default:
      return undefined;
  }
}

/** A builtin that the dialect lacks is written as one too, so that the text stays valid. */
function custom({ name, options, code, customOptions }: Operator, { where, dialects }: NodeContext): Operation {
  const attributes = {
    custom_code: quote(name),
    custom_option: ["#tfl<const_bytes : ", { form: "hex", span: customOptions }, ">"] as const,
    ...(code !== "CUSTOM" && optionsOf(options, where)),
  };
  return { name: CUSTOM, definition: dialects.op(CUSTOM), attributes };
}

export function operationOf(operator: Operator, context: NodeContext): Operation {
  const { code, options } = operator;
  if (code.startsWith(STABLEHLO_PREFIX)) return stablehloOperation(code, options, context);
  const flow = controlFlow(operator, context);
  if (flow) return flow;
  const isBasicLstm = code === "LSTM" && ENUMS.LSTMKernelType[options?.kernel_type as number] === "BASIC";
  const name = isBasicLstm ? "tfl.basic_lstm" : `tfl.${code.toLowerCase()}`;
  const definition = context.dialects.op(name);
  if (!definition || code === "CUSTOM") return custom(operator, context);
  const declared = isBasicLstm ? undefined : (definition.attributes ?? []).map((each) => each.name);
  const attributes = withDefaults(optionsOf(options, context.where, declared), definition);
  return { name, definition, attributes, regions: name === "tfl.lstm" ? [undefined] : [] };
}

/** How many operands the op takes, where a node may leave out the last ones. */
export function leastOperands({ definition }: Operation): number {
  const groups = definition?.operands ?? [];
  return groups.some(({ count }) => count) ? 0 : groups.length;
}

export function isDeclared({ definition }: Operation, attribute: string): boolean {
  return !definition || (definition.attributes ?? []).some((each) => each.name === attribute);
}
