import { describeOp, INVALID, VALID } from "./describe-op";
import { bounded } from "./op-text";

describeOp("concatenate", { in: ["2x?xf32", "3x4xf32"], out: ["5x4xf32"], attributes: { dimension: 0 } }, [
  [{ in: ["?x4xf32", "3x4xf32"] }, VALID],
  [{ out: ["6x4xf32"] }, "gives tensor<5x4xf32>"],
  [{ in: [] }, INVALID],
  [{ in: ["2x4xf32", "3xf32"] }, "must have rank 2"],
  [{ in: ["2x4xf32", "3x5xf32"] }, "4 and 5 don't agree"],
  [{ in: [bounded("?x4xf32", "1, ?"), "3x4xf32"] }, "at most 4"],
  [{ attributes: { dimension: 2 } }, "is 2, but must be in the range 0 to 1"],
]);

describeOp(
  "pad",
  {
    in: ["3x?xf32", "f32"],
    out: ["8x9xf32"],
    attributes: { edge_padding_low: [2, 0], edge_padding_high: [-1, 0], interior_padding: [2, 0] },
  },
  [
    [{ out: ["4x9xf32"] }, "gives tensor<8x9xf32>"],
    [{ in: ["0x?xf32", "f32"], out: ["1x9xf32"] }, VALID],
    [{ in: ["3xf32", "f32"] }, "is [2, 0], but must have 1 value"],
    [{ attributes: { interior_padding: [2, 0, 1] } }, VALID, "mhlo"],
    [{ attributes: { interior_padding: [2, -1] } }, "is [2, -1], but must hold nothing below 0"],
    [{ attributes: { edge_padding_high: [-10, 0] } }, "leaves dimension 0 with a size of -1"],
    [{ in: [bounded("3x?xf32", "?, 8"), "f32"] }, "at most 8"],
  ],
);

describeOp("dynamic_pad", { in: ["3xf32", "f32", "1xi64 = 1", "1xi64 = 2", "1xi64 = 1"], out: ["8xf32"] }, [
  [{ out: ["9xf32"] }, "gives tensor<8xf32>"],
  [{ in: ["3xf32", "f32", "1xi64", "1xi64", "1xi64"], out: ["9xf32"] }, VALID],
  [{ in: ["3xf32", "f32", "2xi64", "2xi64", "2xi64"] }, "must have 1 element"],
  [{ in: ["3xf32", "f32", "1xi64", "1xi64", "1xi64 = -1"] }, "must hold nothing below 0"],
]);
