import { describeOp, VALID } from "./describe-op";

const layout = (text: string) => `#hlo.conv<${text}>`;
const attributes = {
  dimension_numbers: layout("[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]"),
  feature_group_count: 1,
  batch_group_count: 1,
};

function rawLayout(inputFeature: number, kernelSpatial: number[]) {
  return layout(`raw input_batch_dimension = 0, input_feature_dimension = ${inputFeature}, input_spatial_dimensions = [1, 2],
    kernel_input_feature_dimension = 2, kernel_output_feature_dimension = 3, kernel_spatial_dimensions = [${kernelSpatial}],
    output_batch_dimension = 0, output_feature_dimension = 3, output_spatial_dimensions = [1, 2]`);
}

describeOp("convolution", { in: ["2x8x8x4xf32", "3x3x4x6xf32"], out: ["2x6x6x6xf32"], attributes }, [
  [{ out: ["2x8x8x6xf32"] }, "gives tensor<2x6x6x6xf32>"],
  [
    {
      out: ["2x4x3x6xf32"],
      attributes: {
        window_strides: [2, 2],
        padding: [
          [1, 1],
          [0, 0],
        ],
      },
    },
    VALID,
  ],
  [{ out: ["2x13x4x6xf32"], attributes: { lhs_dilation: [2, 1], rhs_dilation: [1, 2] } }, VALID],
  [{ in: ["2x2x?x4xf32", "3x3x4x6xf32"], out: ["2x0x9x6xf32"] }, VALID],
  [
    { out: ["2x6x6x6xf32"], attributes: { dimension_numbers: layout("[b, 0, 1, f]x[0, 1, i, o]->[f, 0, 1, b]") } },
    "gives tensor<6x6x6x2xf32>",
  ],
  [{ in: ["2x8x8x4xf32", "3x3x2x6xf32"], attributes: { feature_group_count: 2 } }, VALID],
  [{ out: ["1x6x6x6xf32"], attributes: { batch_group_count: 2 } }, VALID],
  [{ attributes: { feature_group_count: 2 } }, "must take 2 input features in each of 2 groups, not 4"],
  [
    { attributes: { feature_group_count: 3 } },
    "must have a multiple of feature_group_count, 3, in its feature dimension",
  ],
  [{ attributes: { batch_group_count: 3 } }, "must have a multiple of batch_group_count, 3, in its batch dimension"],
  [{ attributes: { batch_group_count: 2, feature_group_count: 2 } }, "is 2, but must be 1"],
  [{ attributes: { window_strides: [1] } }, "is [1], but must have 2 values, one for each dimension of the window"],
  [{ attributes: { rhs_dilation: [1, 0] } }, "is [1, 0], but must hold nothing below 1"],
  [{ attributes: { padding: [[0, 0]] } }, "is [0, 0], but must have 2 pairs, one for each dimension of the window"],
  [{ attributes: { padding: [[0, 0, 0, 0]] } }, "must have the shape [N, 2]"],
  [
    { attributes: { window_reversal: "array<i1: true>" } },
    "is [1], but must have 2 values, one for each dimension of the window",
    "stablehlo",
  ],
  [{ attributes: { dimension_numbers: rawLayout(0, [0, 1]) } }, "is [0, 0, 1, 2], but must not name dimension 0 twice"],
  [
    { attributes: { dimension_numbers: rawLayout(3, [0]) } },
    "is [0], but must have 2 values, as 'input_spatial_dimensions' does",
  ],
  [{ in: ["2x8x8x4xf32", "3x4x6xf32"] }, "must have rank 4"],
  [{ in: ["2x8x8x4xf32", "0x3x4x6xf32"] }, "must not have the size 0 in dimension 0, which is spatial"],
  [{ in: ["2x8x8x4xf32", "3x3x4x6xf16"] }, "must have f32 elements", "stablehlo"],
  [{ in: ["2x8x8x4xf32", "3x3x4x6xf16"] }, VALID, "mhlo"],
]);

describeOp(
  "dynamic_conv",
  { in: ["2x8x8x4xf32", "3x3x4x6xf32", "2x2xi64 = 0"], out: ["2x?x?x6xf32"], attributes },
  [
    [{ in: ["2x8x8x4xf32", "3x3x4x6xf32", "3x2xi64"] }, "must have the shape [2, 2]"],
    [{ in: ["2x8x8x4xf32", "3x3x5x6xf32", "2x2xi64"] }, "must take 4 input features, not 5"],
    [{ attributes: { window_strides: [0, 1] } }, "is [0, 1], but must hold nothing below 1"],
  ],
  "stablehlo",
);
