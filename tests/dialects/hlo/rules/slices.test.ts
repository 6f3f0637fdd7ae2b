import { describeOp, VALID } from "./describe-op";
import { bounded } from "./op-text";

describeOp(
  "slice",
  { in: ["4x7xf32"], out: ["2x3xf32"], attributes: { start_indices: [1, 0], limit_indices: [3, 7], strides: [1, 3] } },
  [
    [{ in: ["4x?xf32"] }, VALID],
    [
      {
        in: ["?xf32"],
        out: ["7xf32"],
        attributes: {
          start_indices: "array<i64: 9223372036854775800>",
          limit_indices: "array<i64: 9223372036854775807>",
          strides: [1],
        },
      },
      VALID,
      "stablehlo",
    ],
    [{ out: ["2x2xf32"] }, "gives tensor<2x3xf32>"],
    [{ in: ["4x6xf32"] }, "is [3, 7], but must be at most 6 in dimension 1"],
    [{ in: [bounded("4x?xf32", "?, 6")] }, "is [3, 7], but must be at most 6 in dimension 1"],
    [{ in: ["4x7x1xf32"] }, "is [1, 0], but must have 3 values"],
    [{ attributes: { start_indices: [-1, 0] } }, "is [-1, 0], but must hold nothing below 0"],
    [{ attributes: { start_indices: [4, 0] } }, "is [4, 0], but must not be past the limit of 3 in dimension 0"],
    [{ attributes: { strides: [1, 0] } }, "is [1, 0], but must hold nothing below 1"],
  ],
);

describeOp("dynamic_slice", { in: ["4x7xf32", "i32", "i32"], out: ["2x7xf32"], attributes: { slice_sizes: [2, 7] } }, [
  [
    { in: ["4x7xf32", "i32"] },
    "has 2 operands, but needs 3, because its operand #0 is tensor<4x7xf32> and each dimension needs a start index",
  ],
  [{ in: ["4x7xf32", "i32", "i64"] }, "must have i32 elements"],
  [{ attributes: { slice_sizes: [5, 7] } }, "is [5, 7], but must be at most 4 in dimension 0"],
  [{ attributes: { slice_sizes: [-1, 7] } }, "is [-1, 7], but must hold nothing below 0"],
  [{ out: ["2x6xf32"] }, "gives tensor<2x7xf32>"],
]);

describeOp("dynamic_update_slice", { in: ["4x7xf32", "?x7xf32", "i32", "i32"], out: ["4x7xf32"] }, [
  [{ in: ["4x7xf32", "7xf32", "i32", "i32"] }, "must have rank 2"],
  [{ in: ["4x7xf32", "5x7xf32", "i32", "i32"] }, "must have a size of at most 4 in dimension 0"],
  [
    { in: ["4x7xf32", "2x7xf32"] },
    "has 2 operands, but needs 4, because its operand #0 is tensor<4x7xf32> and each dimension needs a start index",
  ],
  [{ out: ["2x7xf32"] }, "gives tensor<4x7xf32>"],
]);

describeOp("real_dynamic_slice", { in: ["4x7xf32", "2xi64", "2xi64", "2xi64"], out: ["?x?xf32"] }, [
  [{ in: ["4x7xf32", "3xi64", "3xi64", "3xi64"] }, "must have 2 elements"],
]);
