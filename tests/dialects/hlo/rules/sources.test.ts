import { describeOp, VALID } from "./describe-op";

describeOp("constant", { out: ["2xi8"], attributes: { value: "dense<1> : tensor<2xi8>" } }, [
  [{ out: ["3xi8"] }, "must match its value, which is tensor<2xi8>"],
  [{ out: ["2xi16"] }, "must match its value, which is tensor<2xi8>"],
  [{ out: ["2x!quant.uniform<i8:f32, 0.5>"] }, VALID],
  [{ out: ["2x!quant.uniform<i16:f32, 0.5>"] }, "must match its value, which is tensor<2xi8>"],
  [{ out: ["4x!quant.uniform<i8:f32, 0.5>"] }, "must match its value, which is tensor<2xi8>"],
]);

describeOp("iota", { out: ["2x3xi32"], attributes: { iota_dimension: 1 } }, [
  [{ out: ["2xi32"] }, "is 1, but must be in the range 0 to 0"],
  [{ out: ["i32"] }, "is 1, but must name no axis"],
]);

describeOp("dynamic_iota", { in: ["2xi64 = [2, 3]"], out: ["2x?xi32"], attributes: { iota_dimension: 1 } }, [
  [{ attributes: { iota_dimension: 2 } }, "is 2, but must be in the range 0 to 1", "stablehlo"],
  [{ out: ["2x4xi32"] }, "gives tensor<2x3xi32>", "stablehlo"],
  [{ out: ["2x4xi32"] }, VALID, "mhlo"],
  [{ in: ["2xi64 = [2, -1]"] }, "must hold nothing below 0", "stablehlo"],
]);

describeOp(
  "rng",
  {
    in: ["f32", "f32", "2xi64 = [2, 3]"],
    out: ["2x3xf32"],
    attributes: { rng_distribution: "#hlo.rng_distribution<NORMAL>" },
  },
  [
    [{ out: ["2x4xf32"] }, "gives tensor<2x3xf32>"],
    [{ in: ["f32", "f32", "2xi64"], out: ["5x5xf32"] }, VALID],
    [{ in: ["f32", "f32", "3xi64"] }, "must have 2 elements"],
    [{ in: ["i32", "i32", "2xi64"], out: ["2x3xi32"] }, "must have floats for a NORMAL distribution"],
  ],
  "mhlo",
);

describeOp(
  "rng",
  {
    in: ["i32", "i32", "2xi64 = [2, 3]"],
    out: ["2x3xi32"],
    attributes: { rng_distribution: "#hlo<rng_distribution UNIFORM>" },
  },
  [[{ out: ["3x2xi32"] }, "gives tensor<2x3xi32>"]],
  "stablehlo",
);

describeOp(
  "rng_bit_generator",
  { in: ["2xui64"], out: ["2xui64", "5xui32"], attributes: { rng_algorithm: "#hlo<rng_algorithm PHILOX>" } },
  [[{ out: ["3xui64", "5xui32"] }, "must have the shape [2]"]],
  "stablehlo",
);

for (const name of ["replica_id", "partition_id"])
  describeOp(name, { out: ["ui32"] }, [[{ out: ["1xui32"] }, "gives tensor<ui32>"]]);
