import { describe, expect, test } from "vitest";
import { errorsOf, expectError, expectValid, generic, inFunction } from "../../../support/mlir";

/** Types are given with blanks between them, and a tensor by what stands in its brackets. */
function op(name: string, operands: string, results: string, attributes = "") {
  const types = (list: string) =>
    (list.match(/\S+/g) ?? []).map((type) => (/^[!t]/.test(type) ? type : `tensor<${type}>`));
  return generic(name, types(operands), types(results), attributes);
}

const placed = (axes: string) => `broadcast_dimensions = array<i64: ${axes}>`;
const EQUAL = "comparison_direction = #chlo<comparison_direction EQ>";

function ragged(operands: string, result: string, axis: string, group: string, contracted = 1) {
  return op(
    "chlo.ragged_dot",
    operands,
    result,
    `ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
      lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [${contracted}],
      lhs_ragged_dimensions = [${axis}], rhs_group_dimensions = [${group}]>`,
  );
}

const mhloRagged = (result: string) =>
  op(
    "mhlo.ragged_dot",
    "9x4xf32 3x4x6xf32 3xi32",
    result,
    `ragged_dot_dimension_numbers = #mhlo.ragged_dot<lhs_ragged_dimensions = [0], rhs_group_dimensions = [0],
      dot_dimension_numbers = <lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1]>>`,
  );

const sparse = (lhs: string, sparsity: string) =>
  op(
    "mhlo.sparse_dot",
    `${lhs} 32x2xf32 2x2xi16`,
    "2x2xf32",
    `lhs_sparsity = #mhlo.sparsity<${sparsity}>,
      dot_dimension_numbers = #mhlo.dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [0]>`,
  );

const fusion = (operand: number, output: string) =>
  inFunction(
    ["tensor<2xf32>", "tensor<i1>"],
    `%0:2 = "mhlo.fusion"(%a, %b) ({
    ^entry(%x: tensor<2xf32>, %y: tensor<i1>):
      mhlo.return %x, %y : tensor<2xf32>, tensor<i1>
    }) {output_operand_aliases = [#mhlo.output_operand_alias<output_tuple_indices = [${output}],
      operand_index = ${operand}, operand_tuple_indices = []>]} : (tensor<2xf32>, tensor<i1>) -> (tensor<2xf32>, tensor<i1>)`,
  );

describe("accepts", () => {
  test.each([
    op("chlo.broadcast_add", "3x1xf32 4xf32", "3x4xf32"),
    op("chlo.broadcast_add", "?xf32 1xf32", "7xf32"),
    op("chlo.broadcast_add", "*xf32 2xf32", "7xf32"),
    op("chlo.broadcast_add", "2xf32 3xf32", "7xf32"),
    op("chlo.broadcast_add", "2xf32 1x3xf32", "2x3xf32", placed("0")),
    op("chlo.broadcast_add", "2xf32 2x3xf32", "9xf32", placed("5")),
    op("chlo.broadcast_compare", "2xf32 f32", "2xi1", EQUAL),
    op("chlo.broadcast_complex", "2xf32 f32", "2xcomplex<f32>"),
    op("chlo.broadcast_select", "2xi1 f32 3x1xf32", "3x2xf32"),
    op("chlo.constant_like", "2xi8", "2xf32", "value = 1.0 : f32"),
    op("chlo.constant", "", "2xf32", "value = dense<1.0> : tensor<2xf32>"),
    op("chlo.top_k", "5x?xf32", "5x3xf32 5x3xi32", "k = 3"),
    ragged("2x9x4xf32 2x4x3x6xf32 3xi32", "2x9x6xf32", "1", "2"),
    ragged("2x9x4xf32 2x4x3x6xf32 2x3xi32", "2x9x6xf32", "1", "2"),
    ragged("2x9x4xf32 2x4x6xf32 3xi32", "3x2x9x6xf32", "2", ""),
    ragged("2x9x4xf32 2x4x6xf32 3xi32", "2x9x6xf32", "0", ""),
    mhloRagged("9x6xf32"),
    sparse("2x16xf32", "dimension = 1, n = 2, m = 4"),
    fusion(1, "1"),
    op("mhlo.add_dependency", "2xf32 !mhlo.token", "?xf32"),
    op("mhlo.stochastic_convert", "2xf32 2xui32", "2xi8"),
    op("mhlo.minimum_broadcast_shapes", "?xindex ?xindex", "?xindex ?xindex"),
  ])("%#", (text) => expectValid(text));
});

describe("rejects", () => {
  test.each([
    ["gives tensor<3x4xf32>", op("chlo.broadcast_add", "3x1xf32 4xf32", "3x1xf32")],
    ["gives tensor<2x3xf32>", op("chlo.broadcast_power", "2xf32 1x3xf32", "3x3xf32", placed("0"))],
    ["must have f32 elements", op("chlo.broadcast_compare", "*xf32 2xi32", "2xi1", EQUAL)],
    ["must have complex<f32> elements", op("chlo.broadcast_complex", "2xf32 f32", "2xcomplex<f64>")],
    ["must have f32 elements", op("chlo.broadcast_select", "2xi1 f32 i32", "2xf32")],
    ["gives tensor<2xf32>", op("chlo.broadcast_select", "2xi1 f32 f32", "3xf32")],
    ["must have i64 elements, as its value is one", op("chlo.constant_like", "2xf32", "2xf32", "value = 1")],
    ["must be tensor<3xf32>", op("chlo.constant", "", "2xf32", "value = dense<1.0> : tensor<3xf32>")],
    ["rank 1 or more", op("chlo.top_k", "f32", "f32 i32", "k = 1")],
    ["must end in a dimension of 3 or more", op("mhlo.topk", "2xf32", "3xf32 3xi32", "k = 3")],
    ["must have i32 elements", op("mhlo.topk", "4xf32", "3xf32 3xi64", "k = 3")],
    ["3 and 4 don't agree", ragged("2x9x4xf32 2x4x3x6xf32 4xi32", "2x9x6xf32", "1", "2")],
    ["the shape [3] or [2, 3]", ragged("2x9x4xf32 2x4x3x6xf32 9x3xi32", "2x9x6xf32", "1", "2")],
    ["is [0, 1], but must name 1 dimension", ragged("2x9x4xf32 2x4x6xf32 3xi32", "2x9x6xf32", "0, 1", "")],
    ["is [7], but must be in the range 0 to 2", ragged("2x9x4xf32 2x4x6xf32 3xi32", "2x9x6xf32", "7", "")],
    ["is [], but must name 1 dimension", ragged("2x9x4xf32 2x4x6xf32 3xi32", "2x9x6xf32", "1", "")],
    ["is [2], but must name 0 dimensions", ragged("2x9x4xf32 2x4x3x6xf32 3xi32", "2x9x6xf32", "0", "2")],
    [
      "is [1], but must not name dimension 1, as 'rhs_contracting_dimensions' does",
      ragged("2x9x4xf32 2x4x6xf32 3xi32", "2x9x6xf32", "1", "1"),
    ],
    ["4 and 6 don't agree", ragged("2x9x4xf32 2x4x6xf32 3xi32", "2x9x6xf32", "0", "", 2)],
    ["gives tensor<3x2x9x6xf32>", ragged("2x9x4xf32 2x4x6xf32 3xi32", "2x9x6xf32", "2", "")],
    ["gives tensor<9x6xf32>", mhloRagged("3x9x6xf32")],
    ["64 and 32 don't agree", sparse("2x32xf32", "dimension = 1, n = 2, m = 4")],
    ["is 1:4, but must be 2:4", sparse("2x8xf32", "dimension = 1, n = 1, m = 4")],
    ["is 2, but must be in the range 0 to 1", sparse("2x16xf32", "dimension = 2, n = 2, m = 4")],
    ["is 2, but must name one of the op's 2 operands", fusion(2, "0")],
    ["is [2], but must lead to a part of tuple<tensor<2xf32>, tensor<i1>>", fusion(0, "2")],
    ["an output of tensor<i1> can't be an alias of an operand of tensor<2xf32>", fusion(0, "1")],
    ["must be tensor<2xf32>", op("mhlo.add_dependency", "2xf32 !mhlo.token", "3xf32")],
    ["elements of 32 bits", op("mhlo.stochastic_convert", "2xf32 2xui16", "2xi8")],
    ["needs at least 2 operands, but has 1", op("mhlo.minimum_broadcast_shapes", "?xindex", "?xindex")],
    ["must have 2 results, not 1", op("mhlo.minimum_broadcast_shapes", "?xindex ?xindex", "?xindex")],
    ["gives tensor<2xui64>", op("mhlo.xla.rng_get_and_update_state", "", "3xui64", "delta = 1")],
  ])("%s", (message, text) => void expectError(text, message));
});

describe("async calls", () => {
  const USUAL = {
    callee: "@work",
    declared: 'attributes {execution_thread = "side"}',
    input: "tensor<f32>",
    components: "tensor<f32>, tuple<tensor<i1>, tensor<i8>>, tensor<i32>",
    results: "tensor<i1>, tensor<i8>",
    update: "mhlo.async_update",
  };

  function call(changes: Partial<typeof USUAL>) {
    const { callee, declared, input, components, results, update } = { ...USUAL, ...changes };
    const bundle = `!mhlo.async_bundle<${components}>`;
    const body = `%0 = "mhlo.async_start"(%a) {called_computation = ${callee}, execution_thread = "side"} : (${input}) -> ${bundle}
      %1 = "${update}"(%0) : (${bundle}) -> ${bundle}
      "mhlo.async_done"(%1) : (${bundle}) -> (${results})`;
    return `func.func private @work(tensor<f32>) -> (tensor<i1>, tensor<i8>) ${declared}\n${inFunction([input], body)}`;
  }

  test.each([{}, { components: "tuple<tensor<f32>>, tuple<tensor<i1>, tensor<i8>>" }])("accepts %j", (changes) =>
    expectValid(call(changes)),
  );

  test.each([
    [{ callee: "@rest" }, "@rest"],
    [{ declared: "" }, "needs an execution_thread"],
    [{ declared: 'attributes {execution_thread = "main"}' }, 'must be "main", which'],
    [{ input: "tensor<f64>" }, "@work takes tensor<f32>"],
    [{ components: "tensor<f32>" }, "must have 2 components or more"],
    [{ components: "tensor<f64>, tuple<tensor<i1>, tensor<i8>>" }, "Component #0"],
    [{ components: "tensor<f32>, tensor<i1>", results: "tensor<i1>" }, "Component #1"],
    [{ results: "tensor<i1>, tensor<i16>" }, "must be tensor<i8>"],
    [{ update: "my.forward" }, "not from my.forward"],
  ])("rejects %j", (changes, message) =>
    expect(errorsOf(call(changes)).map((error) => error.message)).toEqual([expect.stringContaining(message)]),
  );
});
