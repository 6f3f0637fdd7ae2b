import { describeOp, INVALID, VALID } from "./describe-op";
import { bounded, reducer } from "./op-text";

describeOp(
  "reduce",
  { in: ["2x3x4xf32", "f32"], out: ["3xf32"], regions: [reducer("f32")], attributes: { dimensions: [2, 0] } },
  [
    [{ out: ["2xf32"] }, "gives tensor<3xf32>"],
    [{ out: ["3xf32", "3xf32"] }, "must have 1 result, not 2"],
    [{ regions: [reducer("f64")], out: ["3xf64"] }, VALID],
    [
      { in: ["2x3x4xf32", "2x3x4xi32", "f32", "i32"], out: ["3xf32", "3xi32"], regions: [reducer("f32", "i32")] },
      VALID,
    ],
    [{ in: ["2x3x4xf32", "2x3x5xf32", "f32", "f32"] }, "4 and 5 don't agree"],
    [{ in: ["2x3x4xf32"] }, INVALID],
    [{ in: [bounded("2x?x4xf32", "?, 2, ?"), "f32"] }, "at most 2"],
    [{ attributes: { dimensions: [3] } }, "is [3], but must be in the range 0 to 2"],
    [{ attributes: { dimensions: [0, 0] } }, "twice"],
    [{ regions: [[["f32"], ["f32"]]] }, "must take 2 arguments, but takes 1"],
    [{ regions: [[["f32", "f32"], []]] }, "must return 1 value, but returns 0"],
    [{ regions: [[["f32", "f32"], ["token"]]] }, "must take and return tensors"],
    [{ regions: [[["f64", "f32"], ["f32"]]] }, "is tensor<f64>, but the result"],
    [{ regions: [[["f32", "f64"], ["f32"]]] }, VALID],
    [{ regions: [reducer("i32")], out: ["3xi32"] }, "elements of f32 don't widen to"],
    [{ in: ["2x3x4xf32", "i32"] }, "it accumulates values of tensor<i32>"],
    [{ in: ["2x3x4xf32", "3xf32"], regions: [reducer("3xf32")] }, VALID, "mhlo"],
    [{ in: ["2x3x4xf32", "4xf32"], regions: [reducer("4xf32")] }, "take its sizes, in order, from [3]", "mhlo"],
  ],
);

describeOp(
  "reduce_window",
  {
    in: ["8x6xf32", "f32"],
    out: ["4x4xf32"],
    regions: [reducer("f32")],
    attributes: { window_dimensions: [2, 3], window_strides: [2, 1] },
  },
  [
    [{ out: ["4x6xf32"] }, "gives tensor<4x4xf32>"],
    [
      {
        out: ["7x4xf32"],
        attributes: {
          base_dilations: [2, 1],
          window_dilations: [1, 2],
          padding: [
            [0, 0],
            [1, 1],
          ],
        },
      },
      VALID,
    ],
    [{ in: [bounded("?x6xf32", "6, ?"), "f32"] }, "at most 3"],
    [{ attributes: { window_dimensions: [2] } }, "is [2], but must have 2 values"],
    [{ attributes: { window_dimensions: [2, 0] } }, "is [2, 0], but must hold nothing below 1"],
    [
      { attributes: { base_dilations: [1, 1, 1] } },
      "is [1, 1, 1], but must have 2 values, one for each dimension of the window",
    ],
    [{ regions: [reducer("f32", "f32")] }, "must take 2 arguments"],
  ],
);

describeOp(
  "select_and_scatter",
  {
    in: ["8x6xf32", "4x2xf32", "f32"],
    out: ["8x6xf32"],
    regions: [[["f32", "f32"], ["i1"]], reducer("f32")],
    attributes: { window_dimensions: [2, 3], window_strides: [2, 3] },
  },
  [
    [{ in: ["8x6xf32", "4x3xf32", "f32"] }, "must have the shape [4, 2]"],
    [{ out: ["4x2xf32"] }, "gives tensor<8x6xf32>"],
    [{ attributes: { window_dimensions: undefined } }, "is [], but must have 2 values"],
    [{ regions: [reducer("f32"), reducer("f32")] }, "must return tensor<i1>, but returns tensor<f32>"],
    [{ regions: [[["f32", "i32"], ["i1"]], reducer("f32")] }, "must be tensor<f32>, but is tensor<i32>"],
    [{ regions: [[["f32", "f32"], ["i1"]], reducer("i32")] }, "the scatter region"],
  ],
);

describeOp(
  "map",
  {
    in: ["2x3xf32", "2x3xi8"],
    out: ["2x3xi1"],
    regions: [[["f32", "i8"], ["i1"]]],
    attributes: { dimensions: [0, 1] },
  },
  [
    [{ out: ["2x3xf32"] }, "must have i1 elements"],
    [{ attributes: { dimensions: [1, 0] } }, "ascending order"],
    [{ attributes: { dimensions: [0] } }, "is [0], but must have 2 values"],
    [{ regions: [[["f32"], ["i1"]]] }, "must take 2 arguments"],
    [{ regions: [[["f32", "f32"], ["i1"]]] }, "must be tensor<i8>, but is tensor<f32>"],
    [{ regions: [[["f32", "i8"], ["1xi1"]]] }, "must return a tensor of rank 0"],
  ],
);

describeOp(
  "sort",
  { in: ["2x3xf32", "2x3xi8"], out: ["2x3xf32", "2x3xi8"], regions: [[["f32", "f32", "i8", "i8"], ["i1"]]] },
  [
    [{ attributes: { dimension: -2 } }, VALID],
    [{ attributes: { dimension: 2 } }, "is 2, but must be in the range -2 to 1"],
    [{ out: ["2x3xf32", "2x3xf32"] }, "must have i8 elements"],
    [{ regions: [[["f32", "i8", "f32", "i8"], ["i1"]]] }, "must be tensor<f32>, but is tensor<i8>"],
    [{ regions: [[["f32", "f32", "i8", "i8"], ["i8"]]] }, "must return tensor<i1>"],
  ],
);
