import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../../../server/src/analysis/analyzed-document";
import { attributeText } from "../../../../server/src/core/attributes";
import { transformSection } from "../../../../server/src/engines/builtin";
import { dialects } from "../../../support/dialects";
import { errorsOf, expectError, expectRoundTrip, expectValid, inFunction, opt } from "../../../support/mlir";

const F = "tensor<f32>";
const I = "tensor<i32>";
const V = "tensor<4xf32>";
const M = "tensor<4x4xf32>";
const P = "tensor<4xi1>";
const IMAGE = "tensor<1x4x1xf32>";
const SHAPE = "tensor<1xindex>";
const TOKEN = "!stablehlo.token";
const PAIR = `tuple<${F}, ${V}>`;
const ARGUMENTS = [V, F, M, P, I, IMAGE, SHAPE, TOKEN, PAIR, "tensor<2xui64>"];

/** %a is a vector, %b a scalar, %c a matrix, and so on. */
const using = (op: string) => inFunction(ARGUMENTS, op);

/** The attributes and types that the generic form of the op would have. */
function meaningOf(op: string) {
  const document = new AnalyzedDocument(using(op), dialects, { splitsSections: false });
  const outcome = transformSection(document, document.syntax.sections.first!, [], ({ unit }) => {
    const { attributes, operands, results } = unit.module.children[0].children[0];
    const texts = Object.fromEntries([...attributes].map(([name, value]) => [name, attributeText(value)]));
    return { ...texts, types: [...operands, ...results].map((value) => value.type!.text) };
  });
  return "errors" in outcome ? outcome : outcome.value;
}

const conv = (dialect: string, window: string) =>
  `%0 = ${dialect}.convolution(%f, %f) dim_numbers = [b, 0, f]x[o, 0, i]->[b, 0, f], window = {${window}} ` +
  `{batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (${IMAGE}, ${IMAGE}) -> tensor<1x?x1xf32>`;
const reduce = (dialect: string, applied: string) =>
  `%0 = ${dialect}.reduce(%a init: %b) applies ${applied} across dimensions = [0] : (${V}, ${F}) -> ${F}`;
const ALGORITHM =
  "<lhs_precision_type = tf32, rhs_precision_type = tf32, accumulation_type = f32, lhs_component_count = 1, " +
  "rhs_component_count = 1, num_primitive_operations = 1, allow_imprecise_accumulation = false>";

describe("prints back as written", () => {
  test.each([
    `%0 = stablehlo.abs %a : ${V}`,
    `%0 = mhlo.convert %a : (${V}) -> tensor<4xi8>`,
    `%0 = stablehlo.add %a, %a {note} : ${V}`,
    `%0 = mhlo.clamp %b, %a, %b : (${F}, ${V}, ${F}) -> ${V}`,
    `%0 = stablehlo.after_all %h, %h : ${TOKEN}`,
    `%0 = stablehlo.after_all : ${TOKEN}`,
    `%0 = stablehlo.replica_id : tensor<ui32>`,
    `%0 = stablehlo.constant {note} dense<1.0> : ${V}`,
    `%0 = stablehlo.constant() {value = dense<1> : tensor<i8>} : () -> tensor<!quant.uniform<i8:f32, 2.000000e+00>>`,
    `%0 = stablehlo.compare GT, %a, %a, TOTALORDER : (${V}, ${V}) -> ${P}`,
    `%0 = stablehlo.select %d, %a, %a : ${P}, ${V}`,
    `%0 = stablehlo.select %d, %a, %a : (${P}, ${V}, ${V}) -> tensor<?xf32>`,
    `%0 = stablehlo.complex %a, %a : tensor<4xcomplex<f32>>`,
    `%0 = stablehlo.tuple %b, %a : ${PAIR}`,
    `%0 = stablehlo.tuple : tuple<>`,
    `%0 = stablehlo.get_tuple_element %i[1] : (${PAIR}) -> ${V}`,
    `%0 = stablehlo.iota dim = 0 : ${V}`,
    `%0 = stablehlo.dynamic_iota %g, dim = 0 : (${SHAPE}) -> tensor<?xf32>`,
    `%0 = stablehlo.broadcast %a, sizes = [4] : (${V}) -> ${M}`,
    `%0 = stablehlo.broadcast_in_dim %b, dims = [] : (${F}) -> ${V}`,
    `%0 = stablehlo.cholesky %c, lower = true : ${M}`,
    `%0 = stablehlo.cholesky %c : ${M}`,
    `%0 = stablehlo.concatenate %a, %a, dim = 0 : (${V}, ${V}) -> tensor<8xf32>`,
    `%0 = stablehlo.dynamic_slice %a, %e, sizes = [4] : (${V}, ${I}) -> ${V}`,
    `%0 = stablehlo.slice %c [0:4:2, 1:2] : (${M}) -> tensor<2x1xf32>`,
    `%0 = stablehlo.pad %a, %b, low = [-1], high = [1], interior = [0] : (${V}, ${F}) -> ${V}`,
    `%0 = stablehlo.transpose %c, dims = [1, 0] : (${M}) -> ${M}`,
    `%0 = stablehlo.fft %a, type = RFFT, length = [4] : (${V}) -> tensor<3xcomplex<f32>>`,
    `%0 = stablehlo.einsum %a, %a, config = "a,a->a" : (${V}, ${V}) -> ${V}`,
    `%0 = stablehlo.reduce_precision %a, format = e5m10 : ${V}`,
    `%0 = stablehlo.rng %b, %b, %g, distribution = NORMAL : (${F}, ${F}, ${SHAPE}) -> tensor<?xf32>`,
    `%0:2 = stablehlo.rng_bit_generator %j, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)`,
    `%0 = stablehlo.dot %a, %a, precision = [HIGH, DEFAULT] : (${V}, ${V}) -> ${F}`,
    `%0 = stablehlo.dot_general %c, %c, batching_dims = [0] x [1], contracting_dims = [1] x [0] : (${M}, ${M}) -> ${V}`,
    `%0 = stablehlo.dot_general %a, %a, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT], algorithm = ${ALGORITHM} : (${V}, ${V}) -> ${F}`,
    conv("stablehlo", "stride = [2], pad = [[1, 1]], lhs_dilate = [1], rhs_dilate = [1], reverse = [true]"),
    conv("mhlo", "stride = [2], pad = [], reverse = [1]"),
    conv("mhlo", ""),
    reduce("stablehlo", "stablehlo.add"),
    `stablehlo.custom_call @runtime.log(%a) {has_side_effect = true} : (${V}) -> ()`,
    `mhlo.custom_call @"a b"() : () -> ()`,
    `%0:2 = stablehlo.optimization_barrier %a, %b : ${V}, ${F}`,
    `%0 = mhlo.optimization_barrier {note} %a : ${V}`,
    `%0:2 = mhlo.topk(%a, k = 4, largest = false) : ${V} -> (${V}, tensor<4xi32>)`,
    `mhlo.trace %a, "here" : ${V}`,
    `%0:2 = mhlo.minimum_broadcast_shapes %g, %g : ${SHAPE}, ${SHAPE} -> ${SHAPE}, ${SHAPE}`,
    `%0 = mhlo.xla.rng_get_and_update_state {delta = 1 : i64}`,
    `%0 = chlo.erf %a : ${V} -> ${V}`,
    `%0 = chlo.zeta %a, %a : ${V}, ${V} -> ${V}`,
    `%0 = chlo.broadcast_add %a, %b : (${V}, ${F}) -> ${V}`,
    `%0 = chlo.constant dense<1.0> : ${V}`,
    `%0:2 = chlo.top_k(%a, k = 4) : ${V} -> (${V}, tensor<4xi32>)`,
    `%0:2 = stablehlo.reduce(%a init: %b), (%a init: %b) across dimensions = [0] : (${V}, ${V}, ${F}, ${F}) -> (${F}, ${F}) ` +
      `reducer(%p: ${F}, %q: ${F}) (%r: ${F}, %s: ${F}) {\n    stablehlo.return %p, %s : ${F}, ${F}\n  }`,
    `%0 = stablehlo.while(%x = %b) : ${F} attributes {note} cond {\n` +
      `    %go = stablehlo.compare LT, %x, %b : (${F}, ${F}) -> tensor<i1>\n    stablehlo.return %go : tensor<i1>\n` +
      `  } do {\n    stablehlo.return %x : ${F}\n  }`,
  ])("%s", (op) => expectRoundTrip(using(op)));

  test("a composite", () => {
    const composite = `%0 = stablehlo.composite "my.op" %a {decomposition = @f} : (${V}) -> ${V}`;
    expectRoundTrip(`func.func private @f(${V}) -> ${V}\n${using(composite)}`);
  });

  test("aliases in place of values and types", () => {
    const aliases = `#dims = array<i64: 0>\n#one = dense<1.0> : ${V}\n!pair = ${PAIR}\n!v = ${V}\n`;
    const ops = [
      `%1 = stablehlo.reverse %a, dims = #dims : !v`,
      `%2 = stablehlo.constant #one`,
      `%3 = stablehlo.tuple %b, %a : !pair`,
      reduce("mhlo", "mhlo.add").replace(V, "!v"),
    ];
    expectRoundTrip(aliases + using(ops.join("\n  ")));
  });
});

describe("means what the generic form does", () => {
  test.each([
    [`%0 = stablehlo.iota dim = 0 : ${V}`, { iota_dimension: "0 : i64", types: [V] }],
    [`%0 = mhlo.get_tuple_element %i[0] : (${PAIR}) -> ${F}`, { index: "0 : i32" }],
    [`%0 = mhlo.complex %a, %a : tensor<4xcomplex<f32>>`, { types: [V, V, "tensor<4xcomplex<f32>>"] }],
    [`%0 = mhlo.select %d, %a, %a : ${P}, ${V}`, { types: [P, V, V, V] }],
    [`%0 = mhlo.compare NE, %a, %a : (${V}, ${V}) -> ${P}`, { comparison_direction: "#mhlo<comparison_direction NE>" }],
    [`%0 = mhlo.reduce_precision %a, format = e8m7 : ${V}`, { exponent_bits: "8 : i32", mantissa_bits: "7 : i32" }],
    [`mhlo.custom_call @f() : () -> ()`, { call_target_name: '"f"' }],
    [
      `%0 = stablehlo.slice %c [0:4:2, 1:2] : (${M}) -> tensor<2x1xf32>`,
      { start_indices: "array<i64: 0, 1>", limit_indices: "array<i64: 4, 2>", strides: "array<i64: 2, 1>" },
    ],
    [
      `%0 = stablehlo.dot_general %c, %a, contracting_dims = [1] x [0] : (${M}, ${V}) -> ${V}`,
      { dot_dimension_numbers: "#stablehlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>" },
    ],
    [
      conv("stablehlo", "stride = [2], pad = [[1, 0]], reverse = [1]"),
      {
        dimension_numbers: "#stablehlo.conv<[b, 0, f]x[o, 0, i]->[b, 0, f]>",
        window_strides: "array<i64: 2>",
        padding: "dense<[[1, 0]]> : tensor<1x2xi64>",
        window_reversal: "array<i1: true>",
      },
    ],
    [conv("mhlo", "stride = [2]"), { window_strides: "dense<[2]> : tensor<1xi64>" }],
    [reduce("stablehlo", "stablehlo.add"), { dimensions: "array<i64: 0>" }],
    [reduce("mhlo", "mhlo.add"), { dimensions: "dense<[0]> : tensor<1xi64>" }],
  ])("%s", (op, meaning) => expect(meaningOf(op)).toMatchObject(meaning));
});

describe("accepts the forms of other versions", () => {
  test.each([
    `%0 = mhlo.convert(%a) : (${V}) -> tensor<4xi8>`,
    `%0 = mhlo.add(%a, %a) : (${V}, ${V}) -> ${V}`,
    `%0 = chlo.tan %a : ${V}`,
    `%0 = mhlo.constant() <{value = dense<1.0> : ${V}}> : () -> ${V}`,
    `stablehlo.custom_call "f"() : () -> ()`,
    `%0 = stablehlo.op_of_the_future %a, how = [1] : ${V}`,
    `%0 = stablehlo.pad %a, %b,\n    low = [0], high = [0], interior = [0] : (${V}, ${F}) -> ${V}`,
  ])("%s", (op) => expectValid(using(op)));
});

describe("rejects", () => {
  test.each([
    [`%0 = stablehlo.add %a %a : ${V}`, "Expected ','"],
    [`%0 = stablehlo.add %a, %a : (${V}) -> ${V}`, "2 operands, but types for 1"],
    [`%0 = stablehlo.abs %a : (${V}) -> (${V}, ${V})`, "one result, but its type gives 2"],
    [`%0 = stablehlo.abs %a : ${M}`, `%a is used as ${M}`],
    [`%0 = stablehlo.select %d, %a, %a : ${V} : ${V}`, "the result's type"],
    [`%0 = stablehlo.complex %a, %a : ${V}`, "tensor of complex numbers"],
    [`%0 = stablehlo.tuple %a : ${V}`, "Expected a tuple type"],
    [`%0 = stablehlo.constant 1.0 : f32`, "The value of a constant is elements"],
    [`%0 = stablehlo.compare GTE, %a, %a : (${V}, ${V}) -> ${P}`, "not 'GTE'"],
    [`%0 = stablehlo.transpose %c, dim = [1, 0] : (${M}) -> ${M}`, "Expected 'dims'"],
    [`%0 = stablehlo.transpose %c, dims = [1.0, 0] : (${M}) -> ${M}`, "Expected an integer"],
    [`%0 = stablehlo.iota dim = ${"9".repeat(400)} : ${V}`, "no 64-bit integer"],
    [`%0 = stablehlo.slice %a [0] : (${V}) -> ${V}`, "Expected ':'"],
    [`%0 = stablehlo.reduce_precision %a, format = e5 : ${V}`, "a format such as e5m10"],
    [`%0 = stablehlo.dot_general %a, %a, contracting_dim = [0] x [0] : (${V}, ${V}) -> ${F}`, "mean contracting_dims?"],
    [`stablehlo.custom_call (%a) : (${V}) -> ()`, "the name of the target"],
    [`%0 = stablehlo.optimization_barrier %a, %b : ${V}`, "2 operands, but types for 1"],
    [conv("mhlo", "strides = [1]"), "Did you mean stride?"],
    [`stablehlo.while(%x = %b) : ${F}\n    %1 = stablehlo.abs %b : ${F}`, "Expected 'cond'"],
    [conv("mhlo", "stride = [1], stride = [1]"), "gives 'stride' twice"],
    [conv("mhlo", "pad = [[1, 2, 3]]"), "has 3 numbers"],
    [reduce("stablehlo", "stablehlo.subtract"), "commutative binary op"],
    [reduce("stablehlo", "mhlo.add"), "of its own dialect"],
  ])("%s", (op, message) => void expectError(using(op), message));

  test("a missing clause on the line that takes its place", () => {
    const op = conv("mhlo", "").replace(/ dim_numbers.*\], window/, "\n    window");
    expect(errorsOf(using(op))).toMatchObject([{ line: 3, marked: "window" }]);
  });
});

test("an op that its short form can't say is printed in the generic form", () => {
  expect(opt(using('mhlo.custom_call ""() : () -> ()'))).toContain('"mhlo.custom_call"() {call_target_name = ""}');
});
