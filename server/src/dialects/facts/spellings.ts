// How the dialects' types and attributes are written, for completion. `«…»` marks what the author fills in.
import { dialectOf } from "../../core/dialect";
import { HLO_ENUMS, isEnumName } from "../hlo/syntax/enums";
import { QUANTIZED_INTEGERS, WITH_SUBTYPES } from "../tf-type";
import { TFL_ENUMS } from "../tfl/attributes";
import { FLOAT_PREDICATES, INTEGER_PREDICATES } from "../upstream/arith";

/** They parse, but are of no use in new text. */
const UNOFFERED_CASES = ["PACKED_NIBBLE", "TRANSPOSE_INVALID"];

/** For an attribute such as `stablehlo.precision`. Empty if it is no enum. */
export function enumCases(name: string): readonly string[] {
  const dialect = dialectOf(name);
  const mnemonic = name.slice(dialect.length + 1);
  if (dialect === "tfl") return Object.hasOwn(TFL_ENUMS, mnemonic) ? TFL_ENUMS[mnemonic] : [];
  if (!dialect.endsWith("hlo") || !isEnumName(mnemonic)) return [];
  return HLO_ENUMS[mnemonic].cases.filter((each) => !UNOFFERED_CASES.includes(each));
}

/** For custom syntax that starts with a keyword for an integer attribute. The first is the default. */
export function predicateKeywords(opName: string): readonly string[] {
  if (opName === "arith.cmpi") return INTEGER_PREDICATES;
  const [never, ...others] = FLOAT_PREDICATES;
  return opName === "arith.cmpf" ? [...others, never] : [];
}

export const DIALECT_ELEMENT_TYPES: readonly string[] = [
  "!tf_type.string",
  ...WITH_SUBTYPES.flatMap((name) => [`!tf_type.${name}`, `!tf_type.${name}<«tensor<f32>»>`]),
  ...QUANTIZED_INTEGERS.map((name) => `!tf_type.${name}`),
  "!tf_type.f32ref",
  "!tf_type.int32ref",
  "!tf_type.int64ref",
  "!tf_type.boolref",
  "!tf_type.stringref",
  "!quant.uniform<«i8»:«f32», «1.0»:«0»>",
  "!quant.uniform<«i8»:«f32»:«0», {«1.0, 1.0»}>",
  "!quant.calibrated<«f32»<«-1.0»:«1.0»>>",
];

export const OTHER_DIALECT_TYPES: readonly string[] = [
  "!tf_executor.control",
  "!tf_executor.token",
  "!tf_type.control",
  "!tfl.control",
  "!stablehlo.token",
  "!mhlo.token",
  "!shape.shape",
  "!shape.size",
  "!shape.witness",
];

export const DIALECT_ATTRIBUTES: readonly string[] = [
  "#tf_type.shape<«*»>",
  "#tf_type.func<«@name», {}>",
  '#tf_type.placeholder<"«T»">',
];

/** Whether the `<…>` after a type's name, such as `!tf_type.resource`, holds types. */
export function holdsTypes(typeName: string): boolean {
  return /^!tf(?:_type)?\.(?:resource|variant)$/.test(typeName);
}

/** Attributes that ops carry for TensorFlow's sake, by the op's name or its dialect's. */
const CUSTOMARY_ATTRIBUTES: Readonly<Record<string, readonly string[]>> = {
  tf: ['device = "«/job:localhost/replica:0/task:0/device:CPU:0»"', '_xla_outside_compilation = "«cluster»"'],
  tfl: ['tac.device = "«CPU»"', 'tac.inference_type = "«FLOAT»"'],
  stablehlo: ['mhlo.sharding = "«{replicated}»"'],
  mhlo: ['mhlo.sharding = "«{replicated}»"'],
  "func.func": [
    'tf.entry_function = {inputs = "«input»", outputs = "«output»"}',
    'tf_saved_model.exported_names = ["«serving_default»"]',
  ],
  "builtin.module": [
    'tf.devices = ["«/job:localhost/replica:0/task:0/device:CPU:0»"]',
    "tf.versions = {producer = «0» : i32}",
    "tf_saved_model.semantics",
  ],
};

/** Those of a function's arguments and results. */
export const SLOT_ATTRIBUTES: readonly string[] = [
  'tf.device = "«/device:CPU:0»"',
  'tf._user_specified_name = "«name»"',
  'tf_saved_model.index_path = ["«name»"]',
  "tf_saved_model.bound_input = «@name»",
  'mhlo.sharding = "«{replicated}»"',
];

export function customaryAttributes(opName: string): readonly string[] {
  const key = [opName, dialectOf(opName)].find((candidate) => Object.hasOwn(CUSTOMARY_ATTRIBUTES, candidate));
  return key ? CUSTOMARY_ATTRIBUTES[key] : [];
}

/** Whether the op's variadic operands are its callee's arguments, from the first on. */
export function passesOperandsToCallee(opName: string): boolean {
  return /(?<!custom_)call$|\.(?:Stateless)?(?:If|While|Case)$|_func$|\.(?:composite|remote_run|XlaLaunch)$/i.test(
    opName,
  );
}
