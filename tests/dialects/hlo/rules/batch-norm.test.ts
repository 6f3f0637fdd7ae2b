import { describeOp } from "./describe-op";

const attributes = { epsilon: "0.001 : f32", feature_index: 1 };

describeOp(
  "batch_norm_training",
  { in: ["2x3xf32", "3xf32", "3xf32"], out: ["2x3xf32", "3xf32", "3xf32"], attributes },
  [
    [{ attributes: { feature_index: 2 } }, "is 2, but must be in the range 0 to 1"],
    [{ attributes: { feature_index: 0 } }, "2 and 3 don't agree"],
    [{ in: ["2x3xf32", "3xf32", "2xf32"] }, "3 and 2 don't agree"],
    [{ out: ["2x3xf32", "3xf32", "2xf32"] }, "gives tensor<3xf32>"],
  ],
);

describeOp(
  "batch_norm_inference",
  { in: ["2x3xf32", "?xf32", "3xf32", "3xf32", "3xf32"], out: ["2x3xf32"], attributes },
  [
    [{ in: ["2x3xf32", "?xf32", "3xf32", "3xf32", "4xf32"] }, "3 and 4 don't agree"],
    [{ out: ["3x2xf32"] }, "gives tensor<2x3xf32>"],
  ],
);

describeOp(
  "batch_norm_grad",
  { in: ["2x3xf32", "3xf32", "3xf32", "3xf32", "2x3xf32"], out: ["2x3xf32", "3xf32", "3xf32"], attributes },
  [[{ in: ["2x3xf32", "3xf32", "3xf32", "3xf32", "4x3xf32"] }, "2 and 4 don't agree"]],
);
