import { describeOp, INVALID, VALID } from "./describe-op";
import { bounded, reducer, struct } from "./op-text";

function gather(change: Record<string, number | number[]>) {
  const numbers = {
    offset_dims: [1],
    collapsed_slice_dims: [1],
    operand_batching_dims: [0],
    start_indices_batching_dims: [0],
    start_index_map: [1, 2],
    index_vector_dim: 2,
  };
  return { dimension_numbers: struct("gather", { ...numbers, ...change }) };
}

describeOp(
  "gather",
  { in: ["3x8x9xf32", "3x5x2xi32"], out: ["3x4x5xf32"], attributes: { ...gather({}), slice_sizes: [1, 1, 4] } },
  [
    [{ out: ["3x5x4xf32"] }, "gives tensor<3x4x5xf32>"],
    [{ in: ["3x8x9xf32", "3x5xi32"], attributes: gather({ start_index_map: [1] }) }, VALID],
    [{ in: ["3x8x9xf32", "3x2x5xi32"], attributes: gather({ index_vector_dim: 1 }) }, VALID],
    [{ in: ["3x8x9xf32", bounded("3x?x2xi32", "?, 4, ?")] }, "must have a size of at most 4 in dimension 2"],
    [{ in: ["4x8x9xf32", "3x5x2xi32"] }, "4 and 3 don't agree"],
    [{ attributes: gather({ index_vector_dim: 4 }) }, "is 4, but must be in the range 0 to 3"],
    [
      { attributes: gather({ start_index_map: [1] }) },
      "is [1], but must have 2 values, as each index has along index_vector_dim",
    ],
    [
      { attributes: gather({ start_index_map: [0, 1] }) },
      "is [0], but must not name dimension 0, as 'start_index_map' does",
    ],
    [{ attributes: gather({ offset_dims: [3] }) }, "is [3], but must be in the range 0 to 2"],
    [{ attributes: gather({ offset_dims: [2, 1] }) }, "ascending order"],
    [{ attributes: gather({ offset_dims: [1, 2] }) }, "must have rank 4"],
    [
      { attributes: gather({ collapsed_slice_dims: [0] }) },
      "is [0], but must not name dimension 0, as 'collapsed_slice_dims' does",
    ],
    [{ attributes: gather({ start_indices_batching_dims: [2] }) }, "which is index_vector_dim"],
    [
      { attributes: gather({ start_indices_batching_dims: [0, 1] }) },
      "is [0, 1], but must have 1 value, as 'operand_batching_dims' does",
    ],
    [{ attributes: { slice_sizes: [1, 2, 4] } }, "is [1, 2, 4], but must be at most 1 in dimension 1"],
    [{ attributes: { slice_sizes: [2, 1, 4] } }, "is [2, 1, 4], but must be at most 1 in dimension 0"],
    [{ attributes: { slice_sizes: [1, 1, 10] } }, "is [1, 1, 10], but must be at most 9 in dimension 2"],
    [{ attributes: { slice_sizes: [1, 1] } }, "is [1, 1], but must have 3 values"],
  ],
);

describeOp("dynamic_gather", { in: ["3x8x9xf32", "3x5x2xi32", "3xi64"], out: ["3x7x5xf32"], attributes: gather({}) }, [
  [{ out: ["3x7x6xf32"] }, "gives tensor<3x7x5xf32>"],
  [{ in: ["3x8x9xf32", "3x5x2xi32", "2xi64"] }, "must have 3 elements"],
  [{ in: ["3x8x9xf32", "3x5x2xi32", "3xi64 = [1, 1, 4]"] }, "gives tensor<3x4x5xf32>"],
]);

function scatter(change: Record<string, number | number[]>) {
  const numbers = {
    update_window_dims: [1],
    inserted_window_dims: [0],
    scatter_dims_to_operand_dims: [0],
    index_vector_dim: 1,
  };
  return { scatter_dimension_numbers: struct("scatter", { ...numbers, ...change }) };
}

describeOp(
  "scatter",
  { in: ["8x6xi16", "5x1xi32", "5x4xi16"], out: ["8x6xi16"], regions: [reducer("i16")], attributes: scatter({}) },
  [
    [{ regions: [reducer("i32")], out: ["8x6xi32"] }, VALID],
    [{ regions: [reducer("i32")] }, "must have i32 elements"],
    [{ regions: [reducer("i8")], out: ["8x6xi8"] }, "don't widen to"],
    [{ in: ["8x6xi16", "5x1xi32", "5x7xi16"] }, "must have a size of at most 6 in dimension 1"],
    [{ in: ["8x6xi16", "5x1xi32", "4x4xi16"] }, "must have a size of 5 in dimension 0"],
    [{ in: ["8x6xi16", "5x1xi32", "5x4x1xi16"] }, "must have rank 2"],
    [{ in: ["8x6xi16", "5x1xi32"] }, INVALID],
    [{ in: ["8x6xi16", "9x6xi16", "5x1xi32", "5x4xi16", "5x4xi16"] }, "8 and 9 don't agree"],
    [{ attributes: scatter({ inserted_window_dims: [2] }) }, "is [2], but must be in the range 0 to 1"],
    [
      { attributes: scatter({ scatter_dims_to_operand_dims: [0, 1] }) },
      "is [0, 1], but must have 1 value, as each index has along index_vector_dim",
    ],
  ],
);
