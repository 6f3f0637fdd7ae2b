import { describeOp, INVALID, VALID } from "./describe-op";
import { bounded } from "./op-text";

describeOp("add", { in: ["2x?xf32", "?x3xf32"], out: ["2x3xf32"] }, [
  [{ out: ["?x?xf32"] }, VALID],
  [{ out: ["2x4xf32"] }, INVALID],
  [{ out: ["2x3xf64"] }, INVALID],
  [{ in: ["2x3xf32", "2x3xi32"] }, INVALID],
]);

describeOp("multiply", { in: [bounded("?xf32", "4"), "?xf32"], out: ["4xf32"] }, [
  [{ out: ["5xf32"] }, INVALID],
  [{ in: [bounded("?xf32", "9"), bounded("?xf32", "3")] }, INVALID],
  [{ in: ["3xf32", "?xf32"], out: [bounded("?xf32", "2")] }, INVALID],
  [{ in: ["?xf32", "?xf32"], out: [bounded("?xf32", "2, 2")] }, "has 2 bounds, but its rank is 1"],
  [{ out: [bounded("4xf32", "4")] }, "is static, so its bound must be written '?'"],
]);

describeOp("abs", { in: ["3xcomplex<f32>"], out: ["3xf32"] }, [
  [{ in: ["3xi8"], out: ["?xi8"] }, VALID],
  [{ out: ["3xf64"] }, "must have f32 elements"],
  [{ in: [bounded("?xf32", "2")] }, "must have a size of at most 2 in dimension 0"],
  [{ out: [bounded("?xf32", "2")] }, "must have room for 3 in dimension 0"],
]);

for (const name of ["real", "imag"])
  describeOp(name, { in: ["3xcomplex<f64>"], out: ["3xf64"] }, [[{ out: ["3xf32"] }, "must have f64 elements"]]);

describeOp("complex", { in: ["3xf32", "3xf32"], out: ["3xcomplex<f32>"] }, [
  [{ out: ["3xcomplex<f64>"] }, "must have complex<f32> elements"],
]);

describeOp("is_finite", { in: [bounded("?xf32", "3")], out: ["3xi1"] }, [[{ out: ["4xi1"] }, "at most 3"]]);

describeOp(
  "compare",
  { in: ["3xf32", "3xf32"], out: ["3xi1"], attributes: { comparison_direction: "#hlo<comparison_direction LT>" } },
  [
    [{ out: ["4xi1"] }, INVALID],
    [{ in: [bounded("?xf32", "2"), "?xf32"] }, "at most 2", "stablehlo"],
    [{ in: [bounded("?xf32", "2"), "?xf32"] }, VALID, "mhlo"],
  ],
);

describeOp("clamp", { in: ["f32", "3xf32", "3xf32"], out: ["3xf32"] }, [
  [{ in: ["1xf32", "3xf32", "f32"] }, "3 and 1 don't agree"],
  [{ in: ["f32", "3xf32", "3x1xf32"] }, "must have rank 1"],
  [{ in: ["f32", bounded("?xf32", "2"), "f32"] }, VALID],
  [{ out: ["f32"] }, "gives tensor<3xf32>"],
]);

describeOp("select", { in: ["2x3xi1", "2x?xf32", "?x3xf32"], out: ["2x3xf32"] }, [
  [{ in: ["i1", "2x3xf32", "2x3xf32"] }, VALID],
  [{ in: ["3xi1", "2x3xf32", "2x3xf32"] }, "must have rank 2"],
  [{ in: ["i1", "2x3xf32", "2x3xf16"] }, "must have f32 elements"],
  [{ in: ["i1", "2x3xf32", "3x3xf32"] }, "2 and 3 don't agree"],
  [{ out: ["2x4xf32"] }, "gives tensor<2x3xf32>"],
]);
