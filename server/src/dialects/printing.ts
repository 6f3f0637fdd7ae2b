// What each dialect adds to the way in which MLIR prints it.
import type { Attribute, AttributeMap } from "../core/attributes";
import { dialectOf } from "../core/dialect";
import { F64 } from "../core/elements/floats";
import { segmentSizes, splitIntoGroups } from "../core/value-groups";
import type { Operation } from "../ir/ir";
import type { PrintingHabits } from "../ir/mlir-style/habits";
import { numberText } from "../ir/mlir-style/numbers";
import { isInShortForm } from "../ir/wrapping";
import { sdySpelling } from "./sdy";
import { ISLAND } from "./tf-executor/names";
import { LOSSY_FORMS } from "./tf-executor/syntax";

/** The printing of these has been compared with TensorFlow's, or with JAX's. */
const KNOWN_DIALECTS = new Set(["builtin", "func", "sdy", "tf", "tf_device", "tf_executor", "tf_saved_model", "tfl"]);
const CONSTANT = "arith.constant";
const SEGMENT_SIZES = ["operandSegmentSizes", "resultSegmentSizes"];
/** MLIR fills in some of their optional attributes. */
const WITH_OTHER_DEFAULTS = new Set([
  "tf.StringFormat",
  "tf.TPUCompileMlirAndExecute",
  "tf.XlaHostCompute",
  "tfl.basic_lstm",
  "tfl.var_handle",
]);
const QUANTIZED = /^!quant\.uniform<[iu]\d+[<:]/;
const CANONICAL = [/^![\w.]+$/, /^#tf_type\.shape<[\d?*x]*>$/, /^#tfl<\w+ \w+>$/];

function constantName({ attributes, results: [{ type }] }: Operation): string {
  const value = attributes.get("value");
  if (value?.kind === "boolean") return String(value.value);
  if (value?.kind !== "integer") return "cst";
  return `c${value.literal}${type?.kind === "integer" ? `_${type.text}` : ""}`;
}

function resultNames(op: Operation): (string | undefined)[] {
  if (op.name === CONSTANT) return [constantName(op)];
  if (op.name === "tf.Const") return ["cst"];
  if (op.name === "func.constant") return ["f"];
  // An op with several groups of results names each.
  const groups = op.definition?.results ?? [];
  const split = groups.length > 1 ? splitIntoGroups(groups, op.results, segmentSizes(op.attributes, "result")) : [];
  return (split ?? []).flatMap((values, group) =>
    values.map((_, index) => (index === 0 ? groups[group].name : undefined)),
  );
}

function propertyNames({ definition }: Operation): string[] {
  return definition?.attributes ? [...definition.attributes.map(({ name }) => name), ...SEGMENT_SIZES] : [];
}

function withDefaults({ definition, attributes }: Operation): AttributeMap {
  const missing = Object.entries(definition?.storedDefaults ?? {}).filter(([name]) => !attributes.has(name));
  return missing.length === 0 ? attributes : new Map([...attributes, ...missing]);
}

function isKnown(op: Operation): boolean {
  const { name, definition, attributes } = op;
  if (name !== CONSTANT && !KNOWN_DIALECTS.has(dialectOf(name))) return false;
  // One version of TensorFlow drops a property that it doesn't know, and a later one keeps it.
  const declared = propertyNames(op);
  if ([...op.propertyNames].some((property) => !declared.includes(property))) return false;
  if (definition?.traits?.includes("AttrSizedOperandSegments") && !attributes.has(SEGMENT_SIZES[0])) return false;
  if (WITH_OTHER_DEFAULTS.has(name)) return definition!.attributes!.every((each) => attributes.has(each.name));
  // An island takes its short form when it has the location of the op in it.
  return name !== ISLAND || op.location === "" || isInShortForm(op);
}

function spelling(text: string, attribute?: Attribute): string | undefined {
  if (QUANTIZED.test(text)) return text.replace(/\d+\.\d+(?:e[+-]\d+)?/gi, (scale) => numberText(scale, F64) ?? scale);
  return CANONICAL.some((form) => form.test(text)) ? text : sdySpelling(attribute);
}

export const MLIR_HABITS: PrintingHabits = {
  resultNames,
  propertyNames,
  withDefaults,
  lossyForms: LOSSY_FORMS,
  isKnown,
  spelling,
  respaced: (text) =>
    text
      .replace(/^( *tf_executor\.NextIteration\.Sink) \[/gm, "$1[")
      .replace(/(= tf_executor\.ControlTrigger) \{\}$/gm, "$1 "),
};
