import { describeOp, VALID } from "./describe-op";

describeOp("broadcast", { in: ["3xf32"], out: ["2x5x3xf32"], attributes: { broadcast_sizes: [2, 5] } }, [
  [{ out: ["3x2x5xf32"] }, "gives tensor<2x5x3xf32>"],
  [{ attributes: { broadcast_sizes: [2, -1] } }, "is [2, -1], but must hold nothing below 0"],
  [{ attributes: { broadcast_sizes: [[2, 5]] } }, "is of rank 2, but must have rank 1", "mhlo"],
]);

describeOp("broadcast_in_dim", { in: ["1x3xf32"], out: ["3x4x5xf32"], attributes: { broadcast_dimensions: [2, 0] } }, [
  [{ in: ["1x?xf32"] }, VALID],
  [{ attributes: { broadcast_dimensions: [2] } }, "is [2], but must have 2 values"],
  [{ attributes: { broadcast_dimensions: [0, 0] } }, "is [0, 0], but must not name dimension 0 twice"],
  [{ attributes: { broadcast_dimensions: [3, 0] } }, "is [3, 0], but must be in the range 0 to 2"],
  [
    { attributes: { broadcast_dimensions: [0, 1] } },
    "has size 3, so it can't become dimension 1 of the result, of size 4",
  ],
]);

describeOp(
  "dynamic_broadcast_in_dim",
  { in: ["1x3xf32", "3xi64"], out: ["?x?x?xf32"], attributes: { broadcast_dimensions: [0, 2] } },
  [
    [{ out: ["?x?x?xf64"] }, "must have f32 elements"],
    [{ out: ["?x?x4xf32"] }, "can't become dimension 2"],
    [{ in: ["1x3xf32", "3xi64 = [7, 7, 3]"] }, VALID],
    [{ in: ["1x3xf32", "3xi64 = [7, 7, 4]"] }, "can't become dimension 2"],
    [{ in: ["1x3xf32", "3xi64 = [7, 7, 3]"], out: ["6x?x?xf32"] }, "gives tensor<7x7x3xf32>"],
    [{ attributes: { known_expanding_dimensions: [0], known_nonexpanding_dimensions: [1] } }, VALID],
    [
      { attributes: { known_expanding_dimensions: [0], known_nonexpanding_dimensions: [0] } },
      "is [0], but must not name dimension 0, as 'known_expanding_dimensions' does",
    ],
    [{ attributes: { known_expanding_dimensions: [2] } }, "is [2], but must be in the range 0 to 1"],
  ],
);
