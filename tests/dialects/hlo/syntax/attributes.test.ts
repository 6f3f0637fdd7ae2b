import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../../../server/src/analysis/analyzed-document";
import { dialects } from "../../../support/dialects";
import { expectError, expectValid } from "../../../support/mlir";

const holding = (attribute: string) => `"my.op"() {a = ${attribute}} : () -> ()`;

function fieldsOf(attribute: string) {
  expectValid(holding(attribute));
  const document = new AnalyzedDocument(holding(attribute), dialects, { splitsSections: false });
  const op = document.syntax.sections.first!.root.items.last;
  const value = op?.kind === "op" ? op.attributes.get("a") : undefined;
  return value?.kind === "dialect" ? value.fields : undefined;
}

const algorithm = (type: string, count: number) =>
  `#stablehlo.dot_algorithm<lhs_precision_type = ${type}, rhs_precision_type = f32, accumulation_type = f32, ` +
  `lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = ${count}, ` +
  `allow_imprecise_accumulation = false>`;
const accuracy = (tolerance: string, mode: string) =>
  `#mhlo.result_accuracy<${tolerance}, mode = #mhlo.result_accuracy_mode<${mode}>>`;

describe("fields", () => {
  test.each([
    ["#stablehlo<comparison_direction GT>", { value: "GT" }],
    ["#mhlo.rng_algorithm<PHILOX>", { value: "PHILOX" }],
    ["#mhlo<rng_algorithm PHILOX>", { value: "PHILOX" }],
    ["#chlo<precision QUADRUPLE>", { value: "QUADRUPLE" }],
    ["#stablehlo.gather<offset_dims = [1, 2],>", { offset_dims: [1, 2], start_index_map: [], index_vector_dim: 0 }],
    ["#mhlo.scatter<novelty = [1], index_vector_dim = 2>", { index_vector_dim: 2, update_window_dims: [] }],
    ["#mhlo.dot<>", { lhs_batching_dimensions: [] }],
    ["#stablehlo.bounds<?, 4>", { bounds: [-1, 4] }],
    ["#mhlo.type_extensions<bounds = [3, ?]>", { bounds: [3, -1] }],
    ["#mhlo.channel_handle<type = 2, handle = 1>", { handle: 1, type: 2 }],
    ["#mhlo.result_alias<result_index = [0, 1], must_alias>", { result_index: [0, 1], must_alias: true }],
    ["#mhlo.conv<raw input_feature_dimension = 3>", { input_feature_dimension: 3, kernel_spatial_dimensions: [] }],
    [
      "#stablehlo.conv<[b, 1, 0, f]x[0, ?, 1, o, i]->[f, b, 0, 1]>",
      { input_spatial_dimensions: [2, 1], kernel_input_feature_dimension: 4, output_batch_dimension: 1 },
    ],
    [
      "#mhlo.ragged_dot<dot_dimension_numbers = <lhs_contracting_dimensions = [1]>, lhs_ragged_dimensions = [0]>",
      { lhs_contracting_dimensions: [1], lhs_ragged_dimensions: [0], rhs_group_dimensions: [] },
    ],
    [algorithm("f32", 1), { lhs_precision_type: "f32", allow_imprecise_accumulation: false }],
    [accuracy("atol = 1.0e-3", "TOLERANCE"), { atol: 0.001, ulps: 0, mode: "TOLERANCE" }],
  ])("%s", (attribute, fields) => expect(fieldsOf(attribute)).toMatchObject(fields));

  test.each(["#stablehlo.novelty<1 x [2]>", '#mhlo<"precision HIGH">'])("%s is accepted unread", (attribute) =>
    expect(fieldsOf(attribute)).toBeUndefined(),
  );
});

describe("rejects", () => {
  test.each([
    ["#stablehlo<precision HIGHT>", "Did you mean HIGH?"],
    ["#stablehlo<fft_type COSINE>", "not 'COSINE'"],
    ["#stablehlo.precision<HIGH>", "is written #stablehlo<precision CASE>"],
    ["#stablehlo.gather<offset_dim = [1]>", "Did you mean offset_dims?"],
    ["#stablehlo.gather<offset_dims = [1], offset_dims = [1]>", "given twice"],
    ["#stablehlo.gather<offset_dims = 1>", "Expected '['"],
    ["#stablehlo.gather<offset_dims = [1] index_vector_dim = 1>", "Expected ',' or '>'"],
    ["#mhlo.dot<axes = [0]>", "has no field 'axes'"],
    ["#mhlo.channel_handle<handle = 1>", "needs the field 'type'"],
    ["#mhlo.result_alias<result_index = []>", "starts with the number of a result"],
    ["#mhlo.conv<[b, 0, 0, f]x[i, o]->[b, f]>", "the input has the dimension 0 twice"],
    ["#mhlo.conv<[b, f]x[i, 999999999999, o]->[b, f]>", "the kernel lacks the dimension 0"],
    ["#mhlo.conv<[b, f]x[i, o]->[b]>", "the output lacks the dimension f"],
    ["#mhlo.conv<[b, f]x[b, o]->[b, f]>", "not 'b'"],
    ["#mhlo.conv<[b, -1, f]x[i, o]->[b, f]>", "can't be negative"],
    [algorithm("i8", 1), "must be a floating-point type"],
    [algorithm("f32", 0), "must be at least 1"],
    [accuracy("ulps = 2", "HIGHEST"), "takes no tolerance"],
    [accuracy("rtol = -1.0", "TOLERANCE"), "can't be negative"],
  ])("%s", (attribute, message) => void expectError(holding(attribute), message));
});

describe("types", () => {
  const passing = (given: string, returned: string) =>
    `func.func @f(%a: ${given}) -> ${returned} {\n  func.return %a : ${given}\n}`;

  test("are compared by what they are", () => {
    expectValid(
      passing("!mhlo.async_bundle<tensor<f32>,!mhlo.token>", "!mhlo.async_bundle<tensor<f32>, !mhlo<token>>"),
    );
    expectError(passing("!mhlo.async_bundle<tensor<f32>>", "!mhlo.async_bundle<tensor<i32>>"), "Operand #0");
  });

  test("a near miss is an error, and a new type is none", () => {
    expectError("func.func private @f(!stablehlo.tokn)", "Did you mean !stablehlo.token?");
    expectValid("func.func private @f(!stablehlo.novelty<3>)");
  });
});
