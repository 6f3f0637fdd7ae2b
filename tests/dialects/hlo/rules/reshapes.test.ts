import { describeOp, INVALID, VALID } from "./describe-op";
import { bounded } from "./op-text";

describeOp("reshape", { in: ["2x6xf32"], out: ["3x4xf32"] }, [
  [{ in: ["?x5xf32"] }, VALID],
  [{ out: ["3x5xf32"] }, "must have 12 elements, not 15"],
]);

describeOp("dynamic_reshape", { in: ["12xf32", "2xi64"], out: ["?x4xf32"] }, [
  [{ out: ["?x4xi32"] }, "must have f32 elements"],
  [{ out: ["?xf32"] }, "must have 1 element"],
  [{ out: ["4x4xf32"] }, "must have 12 elements, not 16"],
  [{ in: ["12xf32", "2xi64 = [3, 4]"] }, VALID],
  [{ in: ["12xf32", "2xi64 = [4, 3]"] }, "gives tensor<4x3xf32>"],
  [{ in: ["12xf32", "2xi64 = [2, 4]"] }, "must make 12 elements"],
]);

describeOp("transpose", { in: ["2x3x4xf32"], out: ["4x2x3xf32"], attributes: { permutation: [2, 0, 1] } }, [
  [{ out: ["3x4x2xf32"] }, "gives tensor<4x2x3xf32>"],
  [{ attributes: { permutation: [1, 0] } }, "is [1, 0], but must have 3 values"],
  [{ attributes: { permutation: [2, 0, 0] } }, "is [2, 0, 0], but must not name dimension 0 twice"],
  [{ in: [bounded("2x3x?xf32", "?, ?, 3")] }, "must have a size of at most 3 in dimension 0"],
]);

describeOp("reverse", { in: ["2x3xf32"], out: ["2x3xf32"], attributes: { dimensions: [1] } }, [
  [{ attributes: { dimensions: [] } }, VALID],
  [{ attributes: { dimensions: [-1] } }, "is [-1], but must be in the range 0 to 1"],
  [{ attributes: { dimensions: [1, 1] } }, "twice"],
  [{ out: ["3x2xf32"] }, INVALID],
]);

describeOp("bitcast_convert", { in: ["3xf64"], out: ["3x4xi16"] }, [
  [{ out: ["3xi64"] }, VALID],
  [{ in: ["3x8xi8"], out: ["3xf64"] }, VALID],
  [{ out: ["3x2xi16"] }, "must have rank 2, and in its last dimension the 64 bits of one wider element"],
  [{ out: ["12xi16"] }, "must have rank 2, and in its last dimension the 64 bits of one wider element"],
  [{ out: ["4x4xi16"] }, "3 and 4 don't agree"],
  [{ out: ["3xcomplex<f32>"] }, "must not be complex"],
]);

describeOp("get_dimension_size", { in: ["2x?xf32"], out: ["i32"], attributes: { dimension: 1 } }, [
  [{ attributes: { dimension: 2 } }, "is 2, but must be in the range 0 to 1"],
  [{ out: ["1xi32"] }, "gives tensor<i32>"],
]);

describeOp(
  "set_dimension_size",
  { in: ["2x5xf32", "i32"], out: [bounded("2x?xf32", "?, 5")], attributes: { dimension: 1 } },
  [
    [{ out: ["2x4xf32"] }, VALID],
    [{ out: ["2x6xf32"] }, "at most 5"],
    [{ in: ["2x5xf32", "i32 = 5"], out: ["2x4xf32"] }, "gives tensor<2x5xf32>"],
    [{ in: ["2x5xf32", "1xi32"] }, "must be a scalar"],
    [{ attributes: { dimension: 2 } }, "is 2, but must be in the range 0 to 1"],
  ],
);
