import { describeOp, INVALID, VALID } from "./describe-op";
import { bounded, reducer, struct } from "./op-text";

const replica_groups = [
  [0, 2],
  [1, 3],
];
const groups = (...lists: number[][]) => ({ attributes: { replica_groups: lists } });
const globalIds = (handle: number) => ({
  use_global_device_ids: "unit",
  channel_handle: struct("channel_handle", { handle, type: 1 }),
});

describeOp("all_gather", { in: ["2x3xf32"], out: ["2x6xf32"], attributes: { all_gather_dim: 1, replica_groups } }, [
  [{ out: ["2x7xf32"] }, "must have a multiple of 3 in dimension 1"],
  [{ out: ["4x6xf32"] }, "must have the shape [2, ?]"],
  [{ in: ["2x0xf32"] }, "must not have the size 0 in dimension 1"],
  [{ attributes: { all_gather_dim: 2 } }, "is 2, but must be in the range 0 to 1"],
  [groups([0, 1], [1, 2]), "is [0, 1, 1, 2], but must not have the id 1 twice"],
  [groups([0, 1], [3, 4]), "is [0, 1, 3, 4], but must hold every id from 0 to 3, and lacks 2"],
  [groups([0, 1], [2, -1]), "is [0, 1, 2, -1], but must hold nothing below 0"],
  [{ attributes: { replica_groups: "dense<0> : tensor<1xi64>" } }, "must have rank 2"],
  [{ attributes: globalIds(0) }, VALID],
  [{ attributes: globalIds(-1) }, "is -1, but must be 0 or more"],
]);

describeOp("all_reduce", { in: ["3xf32"], out: ["3xf32"], regions: [reducer("f32")], attributes: { replica_groups } }, [
  [groups([0, 1], [2, -1]), VALID],
  [{ attributes: { replica_groups: "dense<> : tensor<0x0xi64>" } }, VALID],
  [{ attributes: { replica_groups: "dense<> : tensor<0x0xi64>", ...globalIds(1) } }, "is [], but must not be empty"],
  [{ attributes: { use_global_device_ids: "unit" } }, "is absent, but must be 1 or more"],
  [{ in: [bounded("?xf32", "2")] }, VALID],
  [{ regions: [reducer("f64")] }, "must have f64 elements"],
  [{ regions: [reducer("3xf32")] }, "it accumulates values of tensor<f32>"],
]);

describeOp(
  "reduce_scatter",
  {
    in: ["2x6xf32"],
    out: ["2x3xf32"],
    regions: [reducer("f32")],
    attributes: { scatter_dimension: 1, replica_groups },
  },
  [
    [{ out: ["2x4xf32"] }, "must have a multiple of 4 in dimension 1"],
    [{ out: ["1x3xf32"] }, "must have the shape [2, ?]"],
    [{ out: ["6xf32"] }, "must have rank 2"],
    [{ in: ["2x0xf32"] }, "must not have the size 0 in dimension 1"],
    [{ regions: [reducer("f64")] }, "must have f64 elements, as the computation gives"],
    [{ attributes: { scatter_dimension: 2 } }, "is 2, but must be in the range 0 to 1"],
  ],
);

describeOp(
  "all_to_all",
  {
    in: ["3x4xf32"],
    out: ["6x2xf32"],
    attributes: { split_dimension: 1, concat_dimension: 0, split_count: 2, replica_groups },
  },
  [
    [{ out: ["3x4xf32"] }, "gives tensor<6x2xf32>"],
    [{ out: ["3x4xf32"], attributes: { concat_dimension: 1 } }, VALID],
    [{ in: ["3x5xf32"] }, "must have a multiple of split_count, 2, in dimension 1"],
    [{ attributes: { split_count: 4 } }, "is 4, but must be 2, the size of each of replica_groups"],
    [{ attributes: { concat_dimension: 2 } }, "is 2, but must be in the range 0 to 1"],
    [
      { attributes: { split_count: undefined } },
      "needs all of split_dimension, concat_dimension and split_count, or none of them",
      "mhlo",
    ],
    [{ in: ["3x4xf32", "3x4xf32"], out: ["6x2xf32", "6x2xf32"] }, VALID, "stablehlo"],
    [
      { in: ["3x4xf32", "3x4xf32"], out: ["6x2xf32", "6x2xf32"] },
      "has 2 operands, but needs 1, because it has a split_dimension",
      "mhlo",
    ],
  ],
);

describeOp(
  "all_to_all",
  { in: ["3xf32", "3xf32"], out: ["3xf32", "3xf32"], attributes: { replica_groups } },
  [[{ out: ["3xf32", "4xf32"] }, "gives tensor<3xf32>"]],
  "mhlo",
);

describeOp("collective_broadcast", { in: ["3xf32"], out: ["3xf32"], attributes: { replica_groups: [[5, 2]] } }, [
  [groups([1, 1]), "twice"],
  [groups([1, -1]), "is [1, -1], but must hold nothing below 0"],
  [{ out: ["4xf32"] }, INVALID],
]);

describeOp(
  "collective_permute",
  {
    in: ["3xf32"],
    out: ["3xf32"],
    attributes: {
      source_target_pairs: [
        [0, 1],
        [1, 0],
      ],
    },
  },
  [
    [
      {
        attributes: {
          source_target_pairs: [
            [0, 1],
            [0, 2],
          ],
        },
      },
      "is [0, 1, 0, 2], but must not have the id 0 twice among the sources",
    ],
    [
      {
        attributes: {
          source_target_pairs: [
            [0, 2],
            [1, 2],
          ],
        },
      },
      "is [0, 2, 1, 2], but must not have the id 2 twice among the targets",
    ],
    [{ attributes: { source_target_pairs: [[0, 1, 2]] } }, "must have the shape [N, 2]"],
  ],
);
