import { describeOp, INVALID, VALID } from "./describe-op";
import { bounded } from "./op-text";

describeOp(
  "if",
  {
    in: ["i1"],
    out: ["2xf32", "token"],
    regions: [
      [[], ["2xf32", "token"]],
      [[], ["2xf32", "token"]],
    ],
  },
  [
    [{ in: ["1xi1"] }, "must be a scalar"],
    [{ out: ["3xf32", "token"] }, "must have the shape [2]"],
    [{ out: ["2xf32", "f32"] }, "must be of the same kind"],
    [{ out: ["2xf32"] }, "must have 2 results, not 1"],
    [
      {
        out: ["3xf32"],
        regions: [
          [[], ["2xf32"]],
          [[], ["?xf32"]],
        ],
      },
      VALID,
    ],
    [
      {
        out: ["5xf32"],
        regions: [
          [[], [bounded("?xf32", "4")]],
          [[], ["2xf32"]],
        ],
      },
      "at most 4",
    ],
    [
      {
        out: ["2xf32"],
        regions: [
          [[], ["2xf32"]],
          [[], ["2xi32"]],
        ],
      },
      "returns is tensor<2xi32>, but the true branch returns tensor<2xf32>",
    ],
    [
      {
        out: [],
        regions: [
          [[], []],
          [["f32"], []],
        ],
      },
      "must take 0 arguments, but takes 1",
    ],
  ],
);

describeOp(
  "case",
  {
    in: ["i32"],
    out: ["f32"],
    regions: [
      [[], ["f32"]],
      [[], ["f32"]],
      [[], ["f32"]],
    ],
  },
  [
    [{ regions: [] }, "at least 1 branch"],
    [
      {
        regions: [
          [[], ["f32"]],
          [[], []],
        ],
      },
      "must return 1 value, but returns 0",
    ],
  ],
);

describeOp(
  "while",
  {
    in: ["2xf32"],
    out: ["2xf32"],
    regions: [
      [["2xf32"], ["i1"]],
      [["?xf32"], ["2xf32"]],
    ],
  },
  [
    [{ out: ["3xf32"] }, "must be tensor<2xf32>"],
    [
      {
        regions: [
          [["3xf32"], ["i1"]],
          [["2xf32"], ["2xf32"]],
        ],
      },
      "is tensor<3xf32>, but the loop carries tensor<2xf32>",
    ],
    [
      {
        regions: [
          [["2xf32"], ["1xi1"]],
          [["2xf32"], ["2xf32"]],
        ],
      },
      "must return tensor<i1>, but returns tensor<1xi1>",
    ],
    [
      {
        regions: [
          [["2xf32"], ["i1"]],
          [[], ["2xf32"]],
        ],
      },
      "must take 1 argument, but takes 0",
    ],
    [
      {
        regions: [
          [["2xf32"], ["i1"]],
          [["2xf32"], ["2xf64"]],
        ],
      },
      "returns is tensor<2xf64>, but the loop carries tensor<2xf32>",
    ],
  ],
);

describeOp("optimization_barrier", { in: ["2xf32", "token"], out: ["2xf32", "token"] }, [
  [{ out: ["token", "2xf32"] }, INVALID],
]);
