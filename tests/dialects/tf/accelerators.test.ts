import { describe, expect, it } from "vitest";
import { expectError } from "../../support/mlir";
import { check, expand } from "../cases";

const FUNCTIONS = `
func.func @add(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  func.return %a : tensor<f32>
}
func.func @less(%a: tensor<f32>, %b: tensor<f32>) -> tensor<i1> {
  %0 = "tf.Less"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<i1>
  func.return %0 : tensor<i1>
}
func.func private @negate(tensor<f32>) -> tensor<f32>`;

describe("XLA", () => {
  const ones = "1xi32 = 1";
  const convolve = (operands: string) =>
    `XlaConvV2(*xf32; *xf32; ${operands}) -> *xf32 {dimension_numbers = "", precision_config = ""}`;
  const reduceWindow = (strides: string, padding: string, reducer: string) =>
    `XlaReduceWindow(7xf32; f32; ${ones}; ${strides}; ${ones}; 1xi32; ${padding}) -> *xf32 {computation = ${reducer}}`;
  const scatter = (window: string, callees: string) =>
    `XlaSelectAndScatter(7xf32; ${window}; ${ones}; 1x2xi32 = 0; 7xf32; f32) -> *xf32 {${callees}}`;
  const reduce = (operands: string, sizes: string, axes = "0") =>
    `XlaVariadicReduceV2(${operands}) -> *xf32 ` +
    `{dimensions_to_reduce = [${axes}], reducer = @add, operandSegmentSizes = array<i32: ${sizes}>}`;
  check(
    [
      [convolve(`${ones}; 1x2xi32 = 0; ${ones}; ${ones}; i32 = 1`)],
      [convolve(`i32 = 1; 1x2xi32 = 0; ${ones}; ${ones}; i32`)],
      [convolve(`i32 = 1; 1x2xi32 = 0; ${ones}; ${ones}; i32 = 1`), "operand 'window_strides'"],
      [convolve(`${ones}; 2xi32 = 0; ${ones}; ${ones}; i32 = 1`), "must have the shape [?, 2]"],
      [convolve(`${ones}; 1x2xi32 = 0; ${ones}; ${ones}; ${ones}`), "must be a scalar"],
      [reduceWindow(ones, "1x2xi32 = 0", "@add")],
      [reduceWindow("2xi32 = 1", "1x2xi32 = 0", "@add"), "must have 1 element"],
      [reduceWindow(ones, "1x3xi32 = 0", "@add"), "must have the shape [?, 2]"],
      [reduceWindow(ones, "1x2xi32", "@negate"), "passes 2 arguments, but @negate takes 1"],
      [reduceWindow(ones, "1x2xi32", "@absent"), "@absent"],
      [scatter(ones, "select = @less, scatter = @add")],
      [scatter("2xi32 = 1", "select = @less, scatter = @add"), "must have 1 element"],
      [scatter(ones, "select = @add, scatter = @add"), "must return one i1, but @add returns tensor<f32>"],
      [scatter(ones, "select = @less, scatter = @negate"), "@negate takes 1"],
      ["XlaVariadicReduce(3xf32; f32) -> f32 {dimensions_to_reduce = [0], reducer = @add}"],
      [
        "XlaVariadicReduce(3xf32; 3xi32; f32; i32) -> f32; i32 {dimensions_to_reduce = [0], reducer = @add}",
        "f32 elements",
      ],
      [reduce("3xf32; f32", "1, 1")],
      [reduce("", "0, 0"), "at least one input"],
      [reduce("3xf32; 3xf32; f32", "2, 1"), "2 inputs and 1 initial value"],
      [reduce("3xf32; 5xf32; f32; f32", "2, 2"), "must have the shape [3]"],
      [reduce("3xf32; 1xf32", "1, 1"), "must be a scalar"],
      [reduce("3xf32; f32", "1, 1", "0, 1"), "at most 1 dimension"],
      ["XlaVariadicSort(3xf32; ?xf32; i32 = 0) -> 3xf32; 3xf32 {comparator = @less, is_stable = true}"],
      ["XlaVariadicSort(3xf32; 5xf32; i32) -> 3xf32; 5xf32 {comparator = @less, is_stable = true}", "the shape [3]"],
      ["XlaVariadicSort(3xf32; 1xi32 = 0) -> 3xf32 {comparator = @less, is_stable = true}", "must be a scalar"],
      ["XlaBroadcastHelper(2x3x5xf32; 3xf32; 1xi32 = 1) -> 2x3x5xf32; 1x3x1xf32"],
      ["XlaBroadcastHelper(f32; 3xf32; 0xi32 = []) -> f32; 3xf32"],
      ["XlaBroadcastHelper(3xf32; 3x5xf32; 1xi32 = 0) -> 1x3xf32; 3x5xf32", "must have the shape [3, 1]"],
      ["XlaBroadcastHelper(3xf32; 3x5xf32; 0xi32 = []) -> *xf32; *xf32", "place each dimension"],
      ["XlaBroadcastHelper(3x3xf32; 3x3x5xf32; 2xi32 = 0) -> *xf32; *xf32", "an axis of its own"],
      ["XlaSetDynamicDimensionSize(3x5xf32; i32 = 1; i32) -> 3x2xf32"],
      ["XlaSetDynamicDimensionSize(3x5xf32; i32 = 1; i32) -> 2x5xf32", "must have the shape [3, ?]"],
      ["XlaSetDynamicDimensionSize(3x5xf32; i32 = 2; i32) -> *xf32", "be a dimension of tensor<3x5xf32>"],
    ],
    FUNCTIONS,
  );
});

describe("host computations", () => {
  const compute = (types: string, module: string) =>
    `_XlaHostComputeMlir${types} {send_key = "s", recv_key = "r", host_mlir_module = "${module}"}`;
  const pair = "tuple<i1, i1>";
  const host = `func.func private @host_func(${pair} {tf.a = \\22,)\\22}, (i1) -> i1) -> (${pair})`;
  check([
    [compute("(f32; f32) -> f32", host)],
    [compute("(f32) ->", "")],
    [compute("() -> f32", "func.func private @host_func() -> i1")],
    [compute("(f32) -> f32", host), "its @host_func takes 2 arguments"],
    [compute("() -> f32", "func.func private @host_func()"), "its @host_func returns 0 values"],
    [compute("() ->", "module {}"), "has a @host_func"],
  ]);
});

describe("TPU", () => {
  const execute = (reads: string, updates: string) =>
    "TPUExecuteAndUpdateVariables(!resource<tensor<f32>>; f32; 3x!string) -> " +
    `{device_var_reads_indices = [${reads}], device_var_updates_indices = [${updates}]}`;
  check([
    [execute("0", "-1")],
    [execute("0, 1", "0"), "1 element, one for each resource"],
    [execute("0", "-2"), "nothing below -1"],
    ["TPUPartitionedInputV2(3xf32; 3xf32) -> 6xf32 {partition_dims = [2]}"],
    ["TPUPartitionedInputV2(3xf32; 3xf32; 3xf32) -> 3xf32 {partition_dims = []}"],
    ["TPUPartitionedInputV2(3xf32; 3xf32) -> 9xf32 {partition_dims = [3]}", "has 2 operands, but needs 3"],
    ["TPUPartitionedInputV2(3xf32; 3xf32) -> 6xf32 {partition_dims = [2], is_packed = true}", "it is packed"],
  ]);
});

describe("runtimes", () => {
  const call = "IfrtCall(f32; f32) -> f32 {program_id = 1, variable_arg_indices = [0 : i32, 1 : i32]}";
  check([
    [call],
    ["IfrtCall(!resource) -> {program_id = 1, variable_arg_indices = []}", "must not be a resource"],
    ["IfrtCall(f32; f32) -> {program_id = 1, variable_arg_indices = [1 : i32, 0 : i32]}", "rise strictly"],
    ['PwStreamResults(f32) -> {names = ["a"]}'],
    ['PwStreamResults(f32) -> {names = ["a", "b"]}', "has 1 operand, but needs 2"],
    ['_TfrtGetResource() -> f32 {indices = [0], shared_name = ["a"], container = [""]}'],
    ['_TfrtGetResource() -> f32 {indices = [0], shared_name = ["a"], container = []}', "but 'indices' has 1"],
  ]);

  it("marks an IFRT call inside an IFRT program", () => {
    const text = expand(call).replace(") {\n", ") attributes {tfrt_ifrt_serving.program_id = 2} {\n");
    expect(expectError(text, "@test is an IFRT program").line).toBe(2);
  });
});
