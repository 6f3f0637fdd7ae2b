// Which custom syntax each op has. An op that isn't here has only the generic form.
import type { FormatOptions } from "../../../format/compile";
import { all, each, facts, format, type Refinement, type Refinements } from "../../assemble";
import { BINARY, CHLO_BINARY, CHLO_BROADCASTING, type HloDialectName } from "../names";
import { constant, shortConstant } from "./constant";
import { barrierTypes, whileLoop } from "./control-flow";
import { convDimensions, convWindow } from "./convolution";
import { dotDimensions, precisionAndAlgorithm, precisions } from "./dot";
import { elementwiseOperands, leadingOperands } from "./operands";
import { reduce } from "./reduce";
import { complexType, rngStateType, sameType, selectTypes, topKTypes, tupleType, unaryTypes } from "./signatures";
import { callTarget, floatFormat, shortForm, sliceRanges } from "./values";

const UNARY = [
  ...["abs", "cbrt", "ceil", "convert", "cosine", "count_leading_zeros", "exponential", "exponential_minus_one"],
  ...["floor", "imag", "log", "log_plus_one", "logistic", "negate", "not", "popcnt", "real", "round_nearest_afz"],
  ...["round_nearest_even", "rsqrt", "sign", "sine", "sqrt", "tan", "tanh", "uniform_dequantize", "uniform_quantize"],
];
const PLAIN = [
  ...["bitcast_convert", "dynamic_pad", "dynamic_reshape", "dynamic_update_slice", "is_finite"],
  ...["real_dynamic_slice", "reshape"],
];
/** Functions that began in chlo, and that mhlo has since gained too. */
const TRANSCENDENTAL = ["acos", "acosh", "asin", "asinh", "atanh", "cosh", "erf", "sinh"];
const CHLO_UNARY = [
  ...TRANSCENDENTAL,
  ...["_asin_acos_kernel", "atan", "bessel_i1e", "conj", "digamma", "erf_inv", "erfc", "is_inf", "is_neg_inf"],
  ...["is_pos_inf", "lgamma", "square", "tan"],
];

const FUNCTIONAL = "attr-dict ':' functional-type(all-operands, all-results)";
const SAME_TYPE = "attr-dict ':' custom(sameType)";
const RESULT_TYPES = "attr-dict ':' type(all-results)";
const ARROW_TYPES = "attr-dict ':' type(all-operands) '->' type(all-results)";

function optionsOf(dialect: HloDialectName): FormatOptions {
  return {
    shortForm: (attribute) => shortForm(dialect, attribute),
    custom: {
      barrierTypes: () => barrierTypes,
      callTarget: () => callTarget,
      complexType: () => complexType,
      convDimensions: () => convDimensions(dialect),
      convWindow: () => convWindow(dialect),
      dotDimensions: () => dotDimensions,
      elementwiseOperands: (_, count) => elementwiseOperands(Number(count)),
      floatFormat: () => floatFormat,
      leadingOperands: () => leadingOperands,
      precisionAndAlgorithm: () => precisionAndAlgorithm,
      precisions: () => precisions,
      rngStateType: () => rngStateType,
      sameType: () => sameType,
      selectTypes: () => selectTypes,
      sliceRanges: () => sliceRanges,
      topKTypes: () => topKTypes,
      tupleType: () => tupleType,
      unaryTypes: () => unaryTypes,
    },
  };
}

function formatsOf(dialect: HloDialectName): (text: string) => Refinement {
  const options = optionsOf(dialect);
  return (text) => format(text, options);
}

function elementwise(count: number): string {
  return `custom(elementwiseOperands, ${count}) ${SAME_TYPE}`;
}

function topK(flag: string): string {
  return `'(' operands(1) ',' key(k) $k (',' key(${flag}) $${flag}^)? ')' attr-dict ':' custom(topKTypes)`;
}

function sharedForms(dialect: HloDialectName): Refinements {
  const op = formatsOf(dialect);
  return {
    ...each(UNARY, op(elementwise(1))),
    ...each(BINARY, op(elementwise(2))),
    ...each(PLAIN, op(`all-operands ${FUNCTIONAL}`)),
    ...each(["create_token", "partition_id", "replica_id"], op(RESULT_TYPES)),
    after_all: op(`all-operands ${SAME_TYPE}`),
    clamp: op(elementwise(3)),
    compare: op(`$comparison_direction ',' operands(2) (',' $compare_type^)? ${FUNCTIONAL}`),
    complex: op("custom(elementwiseOperands, 2) attr-dict ':' custom(complexType)"),
    composite: op(`$name all-operands ${FUNCTIONAL}`),
    constant,
    convolution: op(
      `'(' all-operands ')' key(dim_numbers) custom(convDimensions) ',' key(window) custom(convWindow) ${FUNCTIONAL}`,
    ),
    custom_call: all(facts({ namesForeignTarget: true }), op(`custom(callTarget) '(' all-operands ')' ${FUNCTIONAL}`)),
    get_tuple_element: op(`operands(1) ~ '[' $index ']' ${FUNCTIONAL}`),
    optimization_barrier: op("attr-dict all-operands custom(barrierTypes)"),
    reduce: reduce(dialect),
    reduce_precision: op(`operands(1) ',' key(format) custom(floatFormat) ${SAME_TYPE}`),
    return: op("all-operands attr-dict (':' type(all-operands)^)?"),
    select: op("operands(3) attr-dict ':' custom(selectTypes)"),
    tuple: op("all-operands attr-dict ':' custom(tupleType)"),
    while: whileLoop,
  };
}

function stablehloForms(): Refinements {
  const op = formatsOf("stablehlo");
  return {
    ...sharedForms("stablehlo"),
    broadcast: op(`operands(1) ',' key(sizes) $broadcast_sizes ${FUNCTIONAL}`),
    broadcast_in_dim: op(`operands(1) ',' key(dims) $broadcast_dimensions ${FUNCTIONAL}`),
    cholesky: op(`operands(1) (',' key(lower) $lower^)? ${SAME_TYPE}`),
    concatenate: op(`custom(leadingOperands) key(dim) $dimension ${FUNCTIONAL}`),
    dot: op(`operands(2) (',' key(precision) custom(precisions)^)? ${FUNCTIONAL}`),
    dot_general: op(`operands(2) ',' custom(dotDimensions) custom(precisionAndAlgorithm) ${FUNCTIONAL}`),
    dynamic_broadcast_in_dim: op(`operands(2) ',' key(dims) $broadcast_dimensions ${FUNCTIONAL}`),
    dynamic_iota: op(`operands(1) ',' key(dim) $iota_dimension ${FUNCTIONAL}`),
    dynamic_slice: op(`custom(leadingOperands) key(sizes) $slice_sizes ${FUNCTIONAL}`),
    einsum: op(`operands(2) ',' key(config) $einsum_config ${FUNCTIONAL}`),
    fft: op(`operands(1) ',' key(type) $fft_type ',' key(length) $fft_length ${FUNCTIONAL}`),
    get_dimension_size: op(`operands(1) ',' key(dim) $dimension ${FUNCTIONAL}`),
    iota: op(`key(dim) $iota_dimension ${RESULT_TYPES}`),
    pad: op(
      `operands(2) ',' key(low) $edge_padding_low ',' key(high) $edge_padding_high ',' key(interior) $interior_padding
      ${FUNCTIONAL}`,
    ),
    reverse: op(`operands(1) ',' key(dims) $dimensions ${SAME_TYPE}`),
    rng: op(`operands(3) ',' key(distribution) $rng_distribution ${FUNCTIONAL}`),
    rng_bit_generator: op(`operands(1) ',' key(algorithm) $rng_algorithm ${FUNCTIONAL}`),
    set_dimension_size: op(`operands(2) ',' key(dim) $dimension ${FUNCTIONAL}`),
    slice: op(`operands(1) custom(sliceRanges) ${FUNCTIONAL}`),
    transpose: op(`operands(1) ',' key(dims) $permutation ${FUNCTIONAL}`),
    unary_einsum: op(`operands(1) ',' key(config) $einsum_config ${FUNCTIONAL}`),
  };
}

function mhloForms(): Refinements {
  const op = formatsOf("mhlo");
  return {
    ...sharedForms("mhlo"),
    ...each([...TRANSCENDENTAL, "copy"], op(elementwise(1))),
    ...each(["add_dependency", "bitcast"], op(`all-operands ${FUNCTIONAL}`)),
    minimum_broadcast_shapes: op(`all-operands ${ARROW_TYPES}`),
    topk: op(topK("largest")),
    trace: op("operands(1) ',' $tag attr-dict ':' type(all-operands)"),
    "xla.rng_get_and_update_state": op("attr-dict custom(rngStateType)"),
  };
}

function chloForms(): Refinements {
  const op = formatsOf("chlo");
  return {
    ...each(CHLO_UNARY, op("operands(1) attr-dict ':' custom(unaryTypes)")),
    ...each(CHLO_BINARY, op(`operands(2) ${ARROW_TYPES}`)),
    ...each(CHLO_BROADCASTING, op(`operands(2) ${FUNCTIONAL}`)),
    broadcast_select: op(`operands(3) ${FUNCTIONAL}`),
    constant: shortConstant,
    top_k: op(topK("is_stable")),
  };
}

export const FORMS: Readonly<Record<HloDialectName, () => Refinements>> = {
  stablehlo: stablehloForms,
  mhlo: mhloForms,
  chlo: chloForms,
};
