import { describe, expect, it } from "vitest";
import { check, expand, infers, warns } from "../cases";
import { lastOpNamed } from "../last-op";

function elementsOf(op: string) {
  const view = lastOpNamed(expand(op), op.slice(0, op.indexOf("(")));
  const [result] = view.definition.infer(view).results;
  return result.elements?.()?.map(({ value }) => value);
}

describe("elementwise ops", () => {
  infers([
    ["Tanh(2x3xf32) -> 2x3xf32", 6],
    ["Pow(?x1x3xf32; 2x1xf32) -> ?x2x3xf32"],
    ["ReluGrad(?x3xf32; 2x?xf32) -> 2x3xf32", 6],
    ["AddN(*xf32; 2x?xf32; ?x3xf32) -> 2x3xf32", 12],
    ["Select(2xi1; ?x3xf32; *xf32) -> 2x3xf32"],
    ["Betainc(f32; *xf32; 4xf32) -> 4xf32"],
    ["Equal(2xi32; 3xi32) -> i1 {incompatible_shape_error = false}"],
    ["Equal(?xi32; 3xi32) -> *xi1 {incompatible_shape_error = false}"],
    ["QuantizeV2(2x3xf32; ?xf32; ?xf32) -> 2x3x!qint8; 3xf32; 3xf32 {axis = 1}"],
  ]);
  warns([
    ["AddN(2xf32; 3xf32) -> *xf32", "2 and 3 don't agree"],
    ["Xlog1py(2xf32; 3xf32) -> *xf32", "broadcasts dimension 0"],
  ]);
});

describe("the elements of small tensors", () => {
  it.each([
    ["tf.Mul(2xi32 = [3, -4]; i32 = 5) -> 2xi32", [15, -20]],
    ["tf.Mul(2xi32 = [65536, 2]; i32 = 65536) -> 2xi32", [undefined, 131072]],
    ["tf.FloorDiv(2xi32 = [-7, 7]; 2xi32 = [2, 0]) -> 2xi32", [-4, undefined]],
    ["tf.FloorMod(i32 = -7; i32 = 2) -> i32", [1]],
    ["tf.Less(2xi32 = [1, 2]; i32 = 2) -> 2xi1", [1, 0]],
    ["tf.LogicalNot(2xi1 = [true, false]) -> 2xi1", [0, 1]],
    ["tf.Cast(2xi32 = [0, 300]) -> 2xi8", [0, undefined]],
    ["tf.Cast(i32 = 3) -> f32", undefined],
    ["tf.ToBool(i32 = 3) -> i1", [1]],
    ["tf.ToBool(1xi32 = [0]) -> i1", undefined],
    ["tf.SelectV2(i1 = false; i32; i32 = 4) -> i32", [4]],
    ["tf.Prod(3xi32 = [2, 3, 4]; i32 = 0) -> i32", [24]],
    ['tfl.sub(i32 = 1; i32 = 3) -> i32 {fused_activation_function = "NONE"}', [-2]],
    ['tfl.sub(i32 = 1; i32 = 3) -> i32 {fused_activation_function = "RELU"}', undefined],
  ])("of %s", (op, elements) => expect(elementsOf(op)).toEqual(elements));
});

describe("reductions", () => {
  infers([
    ["Sum(2x3x4xf32; 2xi32 = [0, -1]) -> 3xf32", 24],
    ["Mean(1x3x4xf32; 2xi32) -> 1x?x?xf32 {keep_dims = true}"],
    ["ArgMax(2x3xf32; i32) -> ?xi64"],
    ["UnsortedSegmentSum(2x3x4xf32; 2x3xi32; i32 = 5) -> 5x4xf32", 24],
    ["SparseSegmentMean(9x4xf32; 3xi32; 3xi32) -> ?x4xf32", 12],
    ["ApproxTopK(2x9xf32) -> 2x3xf32; 2x3xi32 {k = 3}"],
  ]);
  warns([["Max(2x3xf32; i32 = 2) -> *xf32", "in the range -2 to 1"]]);
});

describe("products", () => {
  const dot = String.raw`{dimension_numbers = "\0A\01\02\12\01\01\1A\01\00\22\01\00", precision_config = ""}`;
  infers([
    ["MatMul(*xf32; 3x4xf32) -> ?x4xf32"],
    ["BatchMatMul(7x2x3xf32; *xf32) -> 7x2x?xf32"],
    ["BatchMatMulV3(7x1x2x3xi8; 4x3x5xi8) -> 7x4x2x5xi32", 1680],
    ['Einsum(7x1x2x3xf32; 4x3x5xf32) -> 7x4x2x5xf32 {equation = "...ij,...jk->...ik"}', 1680],
    ['Einsum(2x3xf32) -> 3x2xf32 {equation = "ij->ji"}', 0],
    [`XlaDotV2(7x2x3xf32; ?x3x5xf32) -> 7x2x5xf32 ${dot}`, 420],
    ["Svd(7x4x3xf32) -> 7x3xf32; 7x4x3xf32; 7x3x3xf32"],
    ["MatrixTriangularSolve(7x3x3xf32; 3x2xf32) -> 7x3x2xf32", 126],
  ]);
  warns([
    ["MatMul(7x2x3xf32; 3x4xf32) -> *xf32", "must have rank 2"],
    ["BatchMatMulV2(2x3xf32; 4x5xf32) -> 2x5xf32", "3 and 4 don't agree"],
    ['Einsum(2x3xf32; 4xf32) -> *xf32 {equation = "ij,j->i"}', "contracts dimension 1"],
    ["Cholesky(2x3xf32) -> *xf32", "2 and 3 don't agree"],
  ]);
});

describe("a batch of products", () => {
  infers([["BatchMatMulV2(5x2x3xf32; 3x4xf32) -> 5x2x4xf32", 240]]);
  warns([["BatchMatMulV2(2x3xf32; 4x4xf32) -> *xf32", "3 and 4 don't agree"]]);
  check([["BatchMatMulV2(3xf32; 3x4xf32) -> *xf32", "rank 2 or more"]]);
});

describe("convolutions and pooling", () => {
  const valid = 'strides = [1, 2, 2, 1], padding = "VALID"';
  const numbers = String.raw`\18\01\20\02\32\01\00\40\02\50\02\5A\01\01\62\01\01`;
  const steps = "1xi32 = [1]; 1x2xi32 = [[1, 0]]; 1xi32 = [2]; 1xi32 = [1]; i32 = 1";
  infers([
    [`Conv2D(1x7x7x2xf32; 3x3x2x4xf32) -> 1x3x3x4xf32 {${valid}}`, 1296],
    ['Conv2D(1x2x7x7xf32; *xf32) -> 1x?x4x7xf32 {strides = [1, 1, 2, 1], padding = "SAME", data_format = "NCHW"}'],
    [`DepthwiseConv2dNative(1x7x7x2xf32; 3x3x2x2xf32) -> 1x3x3x4xf32 {${valid}}`, 648],
    [`Conv2DBackpropInput(2xi32 = [7, 7]; 3x3x2x4xf32; 1x3x3x4xf32) -> 1x7x7x2xf32 {${valid}}`, 1296],
    [`Conv2DBackpropFilter(1x7x7x2xf32; 4xi32 = [3, 3, 2, 4]; 1x3x3x4xf32) -> 3x3x2x4xf32 {${valid}}`, 1296],
    [
      `XlaConvV2(1x4x2xf32; 3x2x5xf32; ${steps}) -> 1x6x5xf32 {dimension_numbers = "${numbers}", precision_config = ""}`,
      360,
    ],
    [`MaxPool(1x7x7x2xf32) -> 1x3x3x2xf32 {${valid}, ksize = [1, 3, 3, 1]}`, 162],
    ['MaxPoolV2(1x7x7x2xf32; 4xi32; 4xi32) -> 1x?x?x?xf32 {padding = "SAME"}'],
    [`AvgPoolGrad(4xi32 = [1, 7, 7, 2]; 1x3x3x2xf32) -> 1x7x7x2xf32 {${valid}, ksize = [1, 3, 3, 1]}`, 162],
    [`ExtractImagePatches(1x7x7x2xf32) -> 1x3x3x18xf32 {${valid}, ksizes = [1, 3, 3, 1], rates = [1, 1, 1, 1]}`, 0],
  ]);
  warns([
    [`DepthwiseConv2dNative(1x7x7x4xf32; 3x3x2x2xf32) -> *xf32 {${valid}}`, "4 and 2 don't agree"],
    [`AvgPool(1x1x7x2xf32) -> *xf32 {${valid}, ksize = [1, 6, 1, 1]}`, "a window that spans 6"],
  ]);
});

describe("other layers", () => {
  const vectors = "3xf32; 3xf32; 3xf32; 3xf32";
  infers([
    ["BiasAdd(2x?xf32; 3xf32) -> 2x3xf32", 6],
    [`FusedBatchNormV3(*xf32; 3xf32; 3xf32; 0xf32; 0xf32) -> ?x?x?x3xf32; ${vectors}; *xf32`],
    ["SoftmaxCrossEntropyWithLogits(2x3xf32; 1x3xf32) -> 2xf32; 2x3xf32"],
    ["ResizeBilinear(*xf32; 2xi32 = [4, 5]) -> ?x4x5x?xf32"],
    ["RFFT(2x8xf32; 1xi32 = [8]) -> 2x5xcomplex<f32>", 384],
    ["GRUBlockCell(2x3xf32; 2x4xf32; 7x8xf32; 7x4xf32; 8xf32; 4xf32) -> 2x4xf32; 2x4xf32; 2x4xf32; 2x4xf32", 336],
    ["ResourceApplyGradientDescent(!resource; f32; 2x3xf32) -> ", 12],
  ]);
  warns([[`FusedBatchNormV3(1x2x2x4xf32; ${vectors}) -> *xf32; ${vectors}; *xf32`, "4 and 3 don't agree"]]);
});

describe("collectives", () => {
  const layout = (specs: string) => `"sharding_specs:${specs}, mesh:|x=2,y=3|*TPU"`;
  infers([
    ['XlaReduceScatter(4x6xf32; 2x3xi32; i32 = 1) -> 4x2xf32 {reduce_op = "Add"}', 24],
    ["AllToAll(4x6xf32; 1x2xi32) -> 8x3xf32 {concat_dimension = 0, split_dimension = 1, split_count = 2}", 0],
    [
      `DTensorAllGather(4x6xf32) -> 4x18xf32 {input_layout = ${layout("x,y")}, output_layout = ${layout("x,unsharded")}}`,
    ],
  ]);
});
