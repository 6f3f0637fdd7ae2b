import { describe, expect, it } from "vitest";
import { expand, infers, warns } from "./cases";
import { lastOpNamed } from "./last-op";

const masks = (given: Record<string, number>, type = "i64") =>
  ["begin", "end", "ellipsis", "new_axis", "shrink_axis"]
    .map((name) => `${name}_mask = ${given[name] ?? 0} : ${type}`)
    .join(", ");

describe("making tensors", () => {
  infers([
    ["Const() -> 2xf32 {value = dense<1.0> : tensor<2xf32>}", 0],
    ["ShapeN(?x3xf32; *xf32) -> 2xi32; ?xi32"],
    ["Fill(3xi32; f32) -> ?x?x?xf32"],
    ["Range(i32 = 9; i32 = 2; i32 = -3) -> 3xi32"],
    ["Range(f32 = 0.0; f32 = 2.0; f32 = 0.25) -> 8xf32"],
    ["Range(f32 = 0.0; f32 = 0.9; f32 = 0.3) -> ?xf32"],
    ["RandomGamma(1xi32 = 5; 2x3xf32) -> 5x2x3xf32"],
    ["OneHot(2x3xi32; i32 = 7; f32; f32) -> 2x7x3xf32 {axis = 1}"],
    ["EnsureShape(?x3xf32) -> 2x3xf32 {shape = #tf_type.shape<2x?>}"],
  ]);
  warns([
    ["Fill(2xi32 = [2, -1]; f32) -> *xf32", "nothing below 0"],
    ["Range(i32 = 1; i32 = 5; i32 = -1) -> ?xi32", "lead from 1 towards 5"],
    ["EnsureShape(4xf32) -> *xf32 {shape = #tf_type.shape<2>}", "must have the shape [2]"],
  ]);
});

describe("reshaping", () => {
  infers([
    ["Reshape(2x6xf32; 2xi32 = [-1, 4]) -> 3x4xf32", 0],
    ["Reshape(?x6xf32; 2xi32 = [-1, 4]) -> ?x4xf32"],
    ["Reshape(0x6xf32; 2xi32 = [0, -1]) -> 0x6xf32"],
    ["Squeeze(1x3x1xf32) -> 3xf32"],
    ["Squeeze(1x?xf32) -> *xf32"],
    ["ExpandDims(2x3xf32; i32 = -1) -> 2x3x1xf32"],
    ["Transpose(*xf32; 2xi32 = [1, 0]) -> ?x?xf32"],
    ["Tile(?x3xf32; 2xi32 = [0, 2]) -> 0x6xf32"],
    ["BroadcastTo(1x3xf32; 3xi32) -> ?x?x3xf32"],
    ["Bitcast(?xf32) -> ?x4xi8"],
    ["SpaceToBatchND(1x5x3xf32; 1xi32 = 2; 1x2xi32 = [[0, 1]]) -> 2x3x3xf32"],
    ["BatchToSpace(4x2x?x3xf32; 2x2xi32 = [[0, 1], [0, 0]]) -> 1x3x?x3xf32 {block_size = 2}"],
    ['DepthToSpace(1x8x2x3xf32) -> 1x2x4x6xf32 {block_size = 2, data_format = "NCHW"}'],
  ]);
  warns([
    ["Reshape(?x3xf32; 2xi32 = [2, 2]) -> *xf32", "a multiple of 3 elements, not 4"],
    ["Squeeze(2x3xf32) -> *xf32 {squeeze_dims = [0]}", "must have 1 in dimension 0"],
    ["ExpandDims(2xf32; i32 = 2) -> *xf32", "range -2 to 1"],
    ["Transpose(2x2xf32; 2xi32 = [0, 0]) -> 2x2xf32", "no dimension twice"],
    ["BroadcastTo(2xf32; 1xi32 = 3) -> *xf32", "broadcast to the shape [3]"],
    ["SpaceToDepth(1x3x4x1xf32) -> *xf32 {block_size = 2}", "blocks of 2 in dimension 1"],
  ]);
});

describe("joining and splitting", () => {
  infers([
    ["ConcatV2(?x2xf32; 4x3xf32; i32 = -1) -> 4x5xf32"],
    ["ConcatV2(*xf32; 4x3xf32; i32 = 0) -> ?x3xf32"],
    ["Pack(?x3xf32; 4x?xf32) -> 4x2x3xf32 {axis = -2}"],
    ["Unpack(?x3xf32) -> 3xf32; 3xf32"],
    ["Split(i32; 2x3xf32) -> ?x?xf32; ?x?xf32"],
    ["SplitV(5xf32; 2xi32 = [-1, 2]; i32 = 0) -> 3xf32; 2xf32"],
    ["DynamicStitch(2xi32 = [0, 2]; i32 = 1; 2x4xf32; ?xf32) -> 3x4xf32"],
  ]);
  warns([["ConcatV2(2x3xf32; 2x4xf32; i32 = 0) -> *xf32", "3 and 4 don't agree"]]);
});

describe("slicing and padding", () => {
  const bounds = "3xi32 = [0, 0, -1]; 3xi32 = [0, 0, 0]; 3xi32 = [1, 1, -2]";
  infers([
    ["Slice(5x?xf32; 2xi32 = [1, 1]; 2xi32 = [-1, 2]) -> 4x2xf32"],
    [`StridedSlice(2x3x7xf32; ${bounds}) -> 2x3x1x3xf32 {${masks({ ellipsis: 1, new_axis: 2 })}}`],
    [`StridedSlice(2x3x7xf32; ${bounds}) -> 3x4xf32 {${masks({ shrink_axis: 1, end: 6 })}}`],
    [`tfl.strided_slice(9xf32; 1xi32 = 4; 1xi32 = 2; 1xi32 = 1) -> ?xf32 {${masks({}, "i32")}, offset = true}`],
    ["Pad(?x3xf32; 2x2xi32 = [[1, 1], [0, 2]]) -> ?x5xf32"],
    ["tfl.dilate(3xf32; 1xi32 = 2; f32) -> 5xf32"],
    ["XlaPad(3xf32; f32; 1xi32 = -1; 1xi32 = 2; 1xi32 = 1) -> 6xf32"],
    ["XlaSplitND(3x4xf32) -> 2x4xf32; 2x4xf32 {num_splits = [2, 1], paddings = [1, 0]}"],
  ]);
  warns([
    [`StridedSlice(2xf32; 1xi32 = 2; 1xi32 = 3; 1xi32 = 1) -> f32 {${masks({ shrink_axis: 1 })}}`, "takes index 2"],
    ["XlaDynamicUpdateSlice(2xf32; 3xf32; 1xi32) -> 2xf32", "reaches at least 3"],
  ]);
});

describe("indexing", () => {
  const numbers = String.raw`dimension_numbers = "\0A\01\01\12\01\00\1A\01\00 \01", indices_are_sorted = false`;
  infers([
    ["GatherV2(?x5x6x7xf32; 2x3xi32; i32 = 2) -> 2x5x3x7xf32 {batch_dims = 1}"],
    ["tfl.gather(5x6xf32; 3xi32) -> 5x3xf32 {axis = -1 : i32}"],
    ["GatherNd(5x6x7xf32; 3x2xi32) -> 3x7xf32"],
    [`XlaGather(9x8xf32; 5x1xi32; 2xi32 = [1, 4]) -> 5x4xf32 {${numbers}}`],
    ["TensorScatterAdd(8x3xf32; 5x1xi32; 5x3xf32) -> 8x3xf32", 15],
    ["Where(2x3xi1) -> ?x2xi64"],
    ["Unique(5xf32) -> ?xf32; 5xi32"],
    ["TopKV2(2x9xf32; i32 = 3) -> 2x3xf32; 2x3xi32"],
    ["MatrixDiagV3(4x2x3xf32; 2xi32 = [1, 2]; i32 = -1; i32 = -1; f32) -> 4x4x4xf32"],
    ["MatrixDiagPartV3(3x4xf32; 2xi32 = [-1, 0]; f32) -> 2x3xf32"],
  ]);
  warns([
    ["ScatterNd(5x1xi32; 5x4xf32; 2xi32 = [8, 3]) -> 8x3xf32", "must have the shape [5, 3]"],
    ["TopKV2(2xf32; i32 = 3) -> *xf32; *xi32", "3 or more"],
  ]);
});

describe("variables and lists", () => {
  infers([
    ["ReadVariableOp(!resource<tensor<2x?xf32>>) -> 2x?xf32"],
    ["ResourceGather(!resource<tensor<9x4xf32>>; 3xi32) -> 3x4xf32"],
    ["TensorListStack(!variant<tensor<?x4xf32>>; 2xi32 = [3, -1]) -> 7x3x4xf32 {num_elements = 7}"],
  ]);
});

describe("ops that compute shapes", () => {
  function inferred(op: string) {
    const view = lastOpNamed(expand(op), `tf.${op.split("(")[0]}`);
    return view.definition.infer(view).results[0];
  }

  it.each([
    ["Shape(?x3xf32) -> 2xi32", [undefined, 3]],
    ["Size(2x3xf32) -> i32", [6]],
    ["Pack(i32; i32 = 4) -> 2xi32", [undefined, 4]],
    ["ConcatV2(1xi32 = -1; 2xi32; i32 = 0) -> 3xi32", [-1, undefined, undefined]],
    ["StridedSlice(3xi32 = [7, 8, 9]; 1xi32 = -1; 1xi32 = 0; 1xi32 = -1) -> 2xi32", [9, 8]],
    ["GatherV2(3xi32 = [7, 8, 9]; 2xi32 = [2, 0]; i32 = 0) -> 2xi32", [9, 7]],
    ["BroadcastArgs(2xi32 = [3, 1]; 1xi32 = 4) -> 2xi32", [3, 4]],
  ])("gives the elements of %s", (op, elements) => {
    expect(
      inferred(op)
        .elements()
        .map(({ value }) => value),
    ).toEqual(elements);
  });

  it("says where an unknown size comes from, unless that is the data", () => {
    expect(inferred("Transpose(?x3xf32; 2xi32 = [1, 0]) -> *xf32").sizes[1].from).toEqual([
      { operand: 0, of: "dimension", index: 0 },
    ]);
    expect(inferred("Reshape(?xf32; 2xi32) -> *xf32").sizes[1].from).toEqual([{ operand: 1, of: "element", index: 1 }]);
    expect(inferred("Where(3xi1) -> *xi64").sizes[0].from).toEqual([]);
  });
});
