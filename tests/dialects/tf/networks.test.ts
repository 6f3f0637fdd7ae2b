import { describe } from "vitest";
import { check } from "../cases";

describe("matrices", () =>
  check([
    ["BatchMatMulV2(7x1x2x3xf32; 4x3x5xf32) -> 7x4x2x5xf32"],
    ["BatchMatMulV2(3x2xf32; 5x3xf32) -> 2x5xf32 {adj_x = true, adj_y = true}"],
    ["BatchMatMulV2(3xf32; *xf32) -> *xf32", "rank 2 or more"],
    ["BatchMatMulV2(7x2x3xf32; 4x3x5xf32) -> *xf32", "but 7 and 4 don't agree"],
    ["BatchMatMulV2(7x2x3xf32; 3x5xf32) -> 2x5xf32", "must have the shape [7, 2, 5]"],
    ["BatchMatMulV2(3x2xf32; 3x5xf32) -> 3x5xf32 {adj_x = true}", "the adjoint of tensor<3x2xf32>"],
    ["BatchMatMul(7x2x3xf32; ?x3x5xf32) -> 7x2x5xf32"],
    ["BatchMatMul(7x2x3xf32; 1x3x5xf32) -> 7x2x5xf32", "batch dimensions that equal [7]"],
    ['Einsum(2x3xf32) -> 3x2xf32 {equation = "ab->ba"}'],
    ['Einsum(f32; f32; f32) -> f32 {equation = ",,->"}', "1 or 2 operands"],
    ["MatrixBandPart(3x3xf32; i64; i64) -> 3x3xf32"],
    ["MatrixBandPart(3xf32; i64; i64) -> 3xf32", "rank 2 or more"],
    ["MatrixBandPart(3x3xf32; i64; 1xi64) -> 3x3xf32", "operand 'num_upper'"],
    ["Qr(3x3xf32) -> *xf32; *xf32"],
    ["Qr(3xf32) -> *xf32; *xf32", "rank 2 or more"],
  ]));

describe("convolution", () => {
  const image = "1x9x11x6xf32; 3x2x3x8xf32";
  const valid = 'strides = [1, 1, 1, 1], padding = "VALID"';
  const explicit = 'strides = [1, 1, 1, 1], padding = "EXPLICIT"';
  check([
    [`Conv2D(${image}) -> 1x7x10x8xf32 {${valid}}`],
    [`Conv2D(${image}) -> 1x5x4x8xf32 {strides = [1, 2, 3, 1], padding = "SAME"}`],
    [`Conv2D(${image}) -> 1x5x8x8xf32 {${valid}, dilations = [1, 2, 3, 1]}`],
    [`Conv2D(${image}) -> 1x10x14x8xf32 {${explicit}, explicit_paddings = [0, 0, 1, 2, 0, 4, 0, 0]}`],
    [`Conv2D(1x6x9x?xf32; 3x2x3x8xf32) -> 1x8x7x50xf32 {${valid}, data_format = "NCHW"}`],
    [`Conv2D(${image}) -> 1x9x11x8xf32 {${valid}}`, "must have the shape [1, 7, 10, 8]"],
    [`Conv2D(${image}) -> *xf16 {${valid}}`, "must have f32 elements"],
    [`Conv2D(*xf32; *xf32) -> 8xf32 {${valid}}`, "must have the shape [?, ?, ?, ?]"],
    [`Conv2D(9x11x6xf32; *xf32) -> *xf32 {${valid}}`, "must have rank 4"],
    [`Conv2D(1x9x11x7xf32; 3x2x3x8xf32) -> *xf32 {${valid}}`, "a multiple of 3 channels, not 7"],
    [`Conv2D(1x1x11x6xf32; 3x2x3x8xf32) -> *xf32 {${valid}}`, "fit in dimension 1"],
    [`Conv2D(${image}) -> *xf32 {strides = [1, 1], padding = "SAME"}`, "hold 4 integers, each 1 or more"],
    [`Conv2D(${image}) -> *xf32 {${valid}, dilations = [1, 0, 1, 1]}`, "'dilations'"],
    [`Conv2D(${image}) -> *xf32 {${explicit}}`, "needs the attribute 'explicit_paddings'"],
    [`Conv2D(${image}) -> *xf32 {${explicit}, explicit_paddings = [1, 1]}`, "hold 8 integers, each 0 or more"],
    ['Conv3D(1x5x7x9x2xf32; 2x2x2x2x4xf32) -> 1x4x3x8x4xf32 {strides = [1, 1, 2, 1, 1], padding = "VALID"}'],
    ['Conv3D(1x5x7x9x2xf32; *xf32) -> 2x?x?x?x?xf32 {strides = [1, 1, 1, 1, 1], padding = "SAME"}', "[1, ?, ?, ?, ?]"],
    [`Conv2DBackpropInput(4xi32; 3x2x3x8xf32; 1x7x10x8xf32) -> 1x9x11x3xf32 {${valid}}`],
    [`Conv2DBackpropInput(4xi32; *xf32; *xf32) -> 3xf32 {${valid}}`, "must have rank 4"],
    ['Conv2DBackpropInput(4xi32; *xf32; *xf32) -> *xf32 {strides = [1], padding = "SAME"}', "hold 4 integers"],
  ]);
});

describe("layers", () => {
  const window = '{ksize = [1, 2, 2, 1], strides = [1, 2, 2, 1], padding = "VALID"}';
  const statistics = "*xf32; *xf32; *xf32; *xf32; *xf32";
  check([
    ["BiasAdd(2x5xf32; 5xf32) -> 2x5xf32"],
    ['BiasAdd(2x5x7xf32; 5xf32) -> 2x5x7xf32 {data_format = "NCHW"}'],
    ["BiasAdd(5xf32; 5xf32) -> 5xf32", "rank 2 or more"],
    ["BiasAdd(2x5xf32; 1x5xf32) -> 2x5xf32", "must have rank 1"],
    ["BiasAdd(2x5x7xf32; 5xf32) -> 2x5x7xf32", "with its channels in dimension 2"],
    ["BiasAddGrad(2x5xf32) -> 5xf32"],
    ['BiasAddGrad(2x5xf32) -> 5xf32 {data_format = "NCHW"}', "rank 3 or more"],
    [`MaxPoolGrad(1x4x4x1xf32; 1x2x2x1xf32; *xf32) -> *xf32 ${window}`],
    [`MaxPoolGrad(*xf32; *xf32; 2x2xf32) -> *xf32 ${window}`, "operand 'grad'"],
    [`FusedBatchNorm(1x2x2x3xf32; 3xf32; 3xf32; 3xf32; *xf32) -> ${statistics}`],
    [`FusedBatchNorm(2x3xf32; 3xf32; 3xf32; 3xf32; 3xf32) -> ${statistics}`, "must have rank 4"],
    [`FusedBatchNorm(*xf32; 3xf32; 3xf32; f32; 3xf32) -> ${statistics}`, "operand 'mean'"],
    ["Softmax(3xf32) -> 3xf32"],
    ["Softmax(f32) -> f32", "rank 1 or more"],
    ["SparseSoftmaxCrossEntropyWithLogits(3x5xf32; 3xi32) -> 3xf32; 3x5xf32"],
    ["SparseSoftmaxCrossEntropyWithLogits(3xf32; 3xi32) -> *xf32; *xf32", "must have rank 2"],
    ["SparseSoftmaxCrossEntropyWithLogits(3x5xf32; 5xi32) -> *xf32; *xf32", "must have the shape [3]"],
  ]);
});

describe("quantization", () => {
  const range = (...prefixes: string[]) =>
    prefixes.map((prefix) => `${prefix}quantization_min_val = -8, ${prefix}quantization_max_val = 7`).join(", ");
  const sides = range("lhs_", "rhs_", "output_");
  check([
    ["FakeQuantWithMinMaxArgs(3xf32) -> 3xf32 {min = 5.0 : f32, num_bits = 16}"],
    ["FakeQuantWithMinMaxArgs(3xf32) -> 3xf32 {min = 6.0 : f32}", "less than 'max', which is 6"],
    ["FakeQuantWithMinMaxArgs(3xf32) -> 3xf32 {num_bits = 17}", "range 2 to 16"],
    ["FakeQuantWithMinMaxVars(3xf32; f32; f32) -> 3xf32 {num_bits = 2}"],
    ["FakeQuantWithMinMaxVars(3xf32; f32; 1xf32) -> 3xf32", "operand 'max'"],
    ["FakeQuantWithMinMaxVars(3xf32; f32; f32) -> 3xf32 {num_bits = 1}", "range 2 to 16"],
    ["FakeQuantWithMinMaxVarsPerChannel(2x3xf32; 3xf32; *xf32) -> 2x3xf32"],
    ["FakeQuantWithMinMaxVarsPerChannel(f32; 3xf32; 3xf32) -> f32", "rank 1 or more"],
    ["FakeQuantWithMinMaxVarsPerChannel(2x3xf32; 3xf32; 2xf32) -> 2x3xf32", "must have the shape [3]"],
    ["FakeQuantWithMinMaxVarsPerChannel(2x?xf32; 3xf32; 3xf32) -> *xf32", "a static last dimension"],
    [`UniformQuantize(3xf32; f32; i32) -> 3x!qint8 {${range("")}}`],
    [`UniformQuantize(3xf32; 3xf32; 3xi32) -> 3x!qint8 {${range("")}}`, "because quantization_axis is -1"],
    [`UniformDequantize(3x!qint8; 3xf32; 3xi32) -> 3xf32 {${range("")}, quantization_axis = 0}`],
    [`UniformDequantize(3x!qint8; 3xf32; 2xi32) -> 3xf32 {${range("")}, quantization_axis = 0}`, "the shape [3]"],
    [`UniformQuantizedClipByValue(!qint32; !qint32; !qint32; f32; 1xi32) -> !qint32 {${range("")}}`, "'zero_points'"],
    [
      `UniformRequantize(3x!qint8; f32; i32; 3xf32; i32) -> 3x!qint8 {${range("input_", "output_")}}`,
      "'output_scales'",
    ],
    [`UniformQuantizedDotHybrid(*xf32; *x!qint8; f32; i32) -> *xf32 {${range("rhs_")}}`],
    [
      `UniformQuantizedDotHybrid(*xf32; *x!qint8; f32; i32) -> *xf32 {${range("rhs_")}, rhs_quantization_axis = 1}`,
      "rank 1",
    ],
    [`UniformQuantizedDot(*x!qint8; *x!qint8; f32; i32; f32; i32; f32; i32) -> *x!qint32 {${sides}}`],
    [
      `UniformQuantizedAdd(*x!qint32; *x!qint32; f32; i32; 2xf32; i32; f32; i32) -> *x!qint32 {${sides}}`,
      "'rhs_scales'",
    ],
  ]);
});
