import { describe, expect, it } from "vitest";
import { tensorType } from "../../../../server/src/core/types";
import { expand, infers, warns } from "../../cases";
import { lastOpNamed } from "../../last-op";
import { inFunction } from "../../../support/mlir";

const array = (name: string, values: string) => `${name} = array<i64: ${values}>`;

/** A region that applies `ops` in turn to two f32 scalars. */
const folding = (...ops: string[]) => `({ ^entry(%x0: tensor<f32>, %y: tensor<f32>):
  ${ops.map((op, index) => `%x${index + 1} = stablehlo.${op} %x${index}, %y : tensor<f32>`).join("\n")}
  stablehlo.return %x${ops.length} : tensor<f32> })`;

const COMPARING = `({ ^entry(%x: tensor<f32>, %y: tensor<f32>):
  %less = stablehlo.compare LT, %x, %y : (tensor<f32>, tensor<f32>) -> tensor<i1>
  stablehlo.return %less : tensor<i1> })`;

const BATCHED = `{dot_dimension_numbers = #stablehlo.dot<lhs_batching_dimensions = [0], rhs_batching_dimensions = [0],
  lhs_contracting_dimensions = [2], rhs_contracting_dimensions = [1]>}`;

const convolving = (more = "") => `{dimension_numbers = #stablehlo.conv<[b, f, 0, 1]x[o, i, 0, 1]->[b, f, 0, 1]>,
  feature_group_count = 1 : i64, batch_group_count = 1 : i64 ${more}}`;
const padding = (amount: number) => `, padding = dense<${amount}> : tensor<2x2xi64>`;

const PAIRS = "all_gather_dim = 1 : i64, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>";

describe("shapes, and costs as XLA counts them", () => {
  infers([
    ["stablehlo.negate(10x20xf32) -> 10x20xf32", 200],
    ["stablehlo.add(10x?xf32; ?x20xf32) -> 10x20xf32", 200],
    ["stablehlo.convert(10x20xf32) -> 10x20xi32", 200],
    [`stablehlo.transpose(2x?xf32) -> ?x2xf32 {${array("permutation", "1, 0")}}`, 0],
    ["stablehlo.dynamic_reshape(?xf32; 2xi64 = [2, 3]) -> 2x3xf32", 0],
    ["stablehlo.real_dynamic_slice(?xf32; 1xi64 = 1; 1xi64 = 8; 1xi64 = 2) -> 4xf32", 0],
    ["stablehlo.bitcast_convert(3xf32) -> 3x2xi16", 0],
    ["stablehlo.torch_index_select(5x6x7xf32; 5x2xi32) -> 5x2x7xf32 {dim = 1 : i64, batch_dims = 1 : i64}", 0],
    [`stablehlo.dot_general(?x2x3xf32; 7x3x4xf32) -> 7x2x4xf32 ${BATCHED}`, 336],
    ['mhlo.einsum(2x3xf32; 3x4xf32) -> 2x4xf32 {einsum_config = "ab,bc->ac"}', 48],
    ['stablehlo.unary_einsum(2x3xf32) -> 2xf32 {einsum_config = "ab->a"}'],
    ["mhlo.dot(2x3xf32; 3xf32) -> 2xf32", 12],
    [`stablehlo.convolution(2x3x8x8xf32; 4x3x3x3xf32) -> 2x4x6x6xf32 ${convolving()}`, 15552],
    [`stablehlo.convolution(2x3x8x8xf32; 4x3x3x3xf32) -> 2x4x8x8xf32 ${convolving(padding(1))}`, 23232],
    [
      `stablehlo.convolution(2x3x8x8xf32; 4x3x3x3xf32) -> 2x4x17x17xf32 ${convolving(`${padding(2)}, ${array("lhs_dilation", "2, 2")}`)}`,
      27648,
    ],
    [`stablehlo.dynamic_conv(2x3x8x8xf32; 4x3x3x3xf32; 2x2xi64) -> 2x4x?x?xf32 ${convolving()}`],
    [`stablehlo.reduce(10x20xf32; f32) -> 10xf32 ${folding("add")} {${array("dimensions", "1")}}`, 190],
    [`stablehlo.map(6xf32; 6xf32) -> 6xf32 ${folding("add", "multiply")} {${array("dimensions", "0")}}`, 12],
    [
      `stablehlo.reduce_window(10x20xf32; f32) -> 5x9xf32 ${folding("add")} {${array("window_dimensions", "2, 4")}, ${array("window_strides", "2, 2")}}`,
      315,
    ],
    [`stablehlo.sort(10x20xf32) -> 10x20xf32 ${COMPARING}`, 1600],
    [
      `stablehlo.fft(10x8x32xf32) -> 10x8x17xcomplex<f32> {fft_type = #stablehlo<fft_type RFFT>, ${array("fft_length", "8, 32")}}`,
      307200,
    ],
    [`stablehlo.all_gather(2x3xf32) -> 2x6xf32 {${PAIRS}}`, 0],
    [
      `stablehlo.all_gather(2x3xf32) -> 2x?xf32 {${PAIRS}, channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>}`,
    ],
    [`chlo.broadcast_add(3xf32; ?x4xf32) -> 3x4xf32 {${array("broadcast_dimensions", "0")}}`, 12],
    ["chlo.top_k(?x9xf32) -> ?x2xf32; ?x2xi32 {k = 2 : i64}"],
  ]);

  it("counts the op that a reduce applies", () => {
    const body = `%0 = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0]
      : (tensor<9xf32>, tensor<f32>) -> tensor<f32>`;
    const op = lastOpNamed(inFunction(["tensor<9xf32>", "tensor<f32>"], body), "stablehlo.reduce");
    expect(op.definition.cost(op)).toBe(8);
  });
});

describe("what the verifiers let pass", () => {
  warns([
    [`stablehlo.dot_general(?x2x3xf32; 7x3x4xf32) -> 8x2x4xf32 ${BATCHED}`, "8 and 7 don't agree"],
    [`stablehlo.all_gather(2x3xf32) -> 2x9xf32 {${PAIRS}}`, "9 and 6 don't agree"],
    ["chlo.broadcast_add(2xf32; 3xf32) -> 3xf32", "2 and 3 don't agree"],
  ]);
});

describe("sizes that a program computes", () => {
  function elementsOf(text: string, ...known: (number | undefined)[][]) {
    const op = lastOpNamed(expand(text), text.split("(")[0]);
    const { operandTypes, resultTypes } = op;
    return op.definition
      .infer(op, { operandTypes, resultTypes, elementsOf: (index) => known[index] })
      .results[0].elements();
  }

  it.each([
    [
      "stablehlo.multiply(2xi32; 2xi32) -> 2xi32",
      [
        [2, undefined],
        [3, 4],
      ],
      [6, undefined],
    ],
    ["stablehlo.concatenate(1xi32; 2xi32) -> 3xi32 {dimension = 0 : i64}", [[5], [3, 4]], [5, 3, 4]],
    ["stablehlo.compare(i32; i32) -> i1 {comparison_direction = #stablehlo<comparison_direction LT>}", [[5], [6]], [1]],
    ["stablehlo.reshape(i32) -> 1xi32", [[5]], [5]],
    ["stablehlo.convert(1xi64) -> 1xi32", [[5]], [5]],
  ])("follows %s", (op, known, expected) =>
    expect(elementsOf(op, ...known).map(({ value }) => value)).toEqual(expected),
  );

  it("says which dimension an unknown size is", () =>
    expect(elementsOf("stablehlo.get_dimension_size(2x?xf32) -> i32 {dimension = 1 : i64}")).toEqual([
      { value: undefined, from: [{ operand: 0, of: "dimension", index: 1 }] },
    ]));

  it("infers a rank from the attributes alone", () => {
    const op = lastOpNamed(
      expand(`stablehlo.transpose(2x3xf32) -> 3x2xf32 {${array("permutation", "1, 0")}}`),
      "stablehlo.transpose",
    );
    const operandTypes = [tensorType(undefined, op.operandTypes[0].element)];
    expect(op.definition.infer(op, { operandTypes, resultTypes: op.resultTypes }).results[0].sizes).toHaveLength(2);
  });
});
