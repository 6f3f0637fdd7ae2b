import { describe, it } from "vitest";
import { inFunction } from "../../support/mlir";
import { check, expectVerdict } from "../cases";

describe("tf.Const", () =>
  check([
    ["Const() -> *xf32 {value = dense<1.0> : tensor<3xf32>}"],
    ["Const() -> 3x!f32ref {value = dense<1.0> : tensor<f32>}"],
    ["Const() -> 3xi32 {value = dense<1.0> : tensor<3xf32>}", "match its value, which is a tensor<3xf32>"],
    ["Const() -> 5xf32 {value = dense<1.0> : tensor<3xf32>}", "must have the shape [3]"],
    ['Const() -> 3x!qint8 {value = #tf_type<tensor_proto : "0x00"> : tensor<3x!tf_type.qint8>}'],
    ['Const() -> 5x!qint8 {value = #tf_type<tensor_proto : "0x00"> : tensor<3x!tf_type.qint8>}', "the shape [3]"],
    [`Const() -> 3xui8 {value = #tf_type<tensor_proto : "0x00"> : tensor<3xui8>}`],
    [`Const() -> 3xf32 {value = #tf_type<tensor_proto : "0x00"> : tensor<3xi8>}`, "which is a tensor<3xi8>"],
  ]));

describe("a constant whose value and result differ in rank", () => {
  const fill = (held: string, result: string) =>
    inFunction(
      ["tensor<2xi32>"],
      `%0 = "tf.Const"() {value = dense<1.0> : ${held}} : () -> ${result}
       "tf.Fill"(%a, %0) : (tensor<2xi32>, ${result}) -> tensor<*xf32>`,
    );

  it("passes by its value", () => expectVerdict(fill("tensor<f32>", "tensor<1xf32>")));
  it("fails by its value", () => expectVerdict(fill("tensor<1xf32>", "tensor<*xf32>"), "must be a scalar"));
});

describe("resources and tensor lists", () =>
  check([
    ["VarHandleOp() -> !resource<tensor<3xf32>>"],
    ["VarHandleOp() -> !resource", "exactly one subtype, as in tensor<!tf_type.resource<"],
    ["EmptyTensorList(i32; i32) -> !variant<tensor<f32>>"],
    ["EmptyTensorList(i32; i32) -> !variant", "exactly one subtype, as in tensor<!tf_type.variant<"],
    ["TensorListReserve(1x1xi32; i32) -> !variant<tensor<f32>>", "operand 'element_shape'"],
    ["TensorListReserve(1xi32; 1xi32) -> !variant<tensor<f32>>", "operand 'num_elements'"],
    ["TensorListStack(!variant; 1xi32) -> *xf32"],
    ["TensorListStack(!variant; 1x1xi32) -> *xf32", "a scalar or have rank 1"],
  ]));

describe("tf.ParseExampleV2", () => {
  const parse = (results: string, sparse: number, sizes: string) =>
    `ParseExampleV2(${"?x!string; ".repeat(5)} f32) -> ${results} ` +
    `{dense_shapes = [#tf_type.shape<>], num_sparse = ${sparse}, resultSegmentSizes = array<i32: ${sizes}>}`;
  check([
    [parse("?x2xi64; ?xf32; 2xi64; ?xf32", 1, "1, 1, 1, 1, 0, 0")],
    [parse("?xf32; ?xf32", 0, "0, 0, 0, 2, 0, 0"), "2 results in dense_values, but dense_defaults has 1"],
    [parse("?xf32; 2xi64; ?xf32", 1, "0, 1, 1, 1, 0, 0"), "0 results in sparse_indices, but num_sparse is 1"],
    [parse("?xf32; ?xf32", 0, "0, 0, 0, 1, 1, 0"), "0 results in ragged_row_splits"],
  ]);
});
