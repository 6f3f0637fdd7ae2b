import { describe, it } from "vitest";
import { expectError, expectValid, inFunction } from "../../support/mlir";

const typeOf = (short: string) => (short === "none" ? short : `tensor<${short}>`);

/** `operands -> results`, each a tensor's body such as `2xf32`. An operand `[1, 2]` or `=1` is a constant. */
function op(name: string, signature: string, attributes = "") {
  const [operands, results] = signature.split(" -> ").map((side) => side.split(" | "));
  const types = operands.map((operand) =>
    operand[0] === "["
      ? `tensor<${JSON.parse(operand).length}xi32>`
      : operand[0] === "="
        ? "tensor<i32>"
        : typeOf(operand),
  );
  const isConstant = (index: number) => /^[[=]/.test(operands[index]);
  const constants = operands.map((operand, index) =>
    isConstant(index) ? `%c${index} = arith.constant dense<${operand.replace("=", "")}> : ${types[index]}\n` : "",
  );
  const uses = operands.map((_, index) => (isConstant(index) ? `%c${index}` : `%${String.fromCharCode(97 + index)}`));
  const region = name === "lstm" ? " ({})" : "";
  const line = `"tfl.${name}"(${uses.join(", ")})${region} {${attributes}} : (${types.join(", ")}) -> (${results.map(typeOf).join(", ")})`;
  return inFunction(types, constants.join("") + line);
}

const integers = (values: Record<string, number>) =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${value} : i32`)
    .join(", ");
const PLAIN = 'fused_activation_function = "NONE"';
const quantized = (parameters: string) => `!quant.uniform<${parameters}>`;
const byAxis = (axis: number) => quantized(`i8:f32:${axis}, {1.0, 2.0}`);

/** Each row is a signature, the error that it gets if any, and attributes other than the usual ones. */
function family(name: string, usual: string, rows: [string, string?, string?][]) {
  describe(`tfl.${name}`, () => {
    for (const [signature, message, attributes = usual] of rows) {
      const text = op(name, signature, attributes);
      it(`${signature} {${attributes}}`, () => void (message ? expectError(text, message) : expectValid(text)));
    }
  });
}

const along = (axis: number) => `${integers({ axis })}, ${PLAIN}`;
family("concatenation", along(-2), [
  ["1x3xf32 | 2x?xf32 -> 3x3xf32"],
  ["*xf32 | 2x3xf32 -> 9x3xf32"],
  ["1x3xf32 | 2x3xf32 -> 3x3xf32", "range -2 to 1", along(2)],
  ["1x3xf32 | 3xf32 -> 2x3xf32", "tensor<3xf32>, but must have rank 2"],
  ["1x3xf32 | 2x4xf32 -> 3x?xf32", "3 and 4 don't agree"],
  ["1x3xf32 | 2x3xf32 -> 4x3xf32", "gives tensor<3x3xf32>"],
  [`1x1x${quantized("u8:f32, 1.0")} | 1x1x${quantized("u8:f32, 2.0")} -> 2x1x${quantized("u8:f32, 3.0")}`],
  [
    `1x1x${quantized("i8:f32, 1.0")} | 1x1x${quantized("i8:f32, 2.0")} -> 2x1x${quantized("i8:f32, 1.0")}`,
    "share their scale",
  ],
]);

family("pack", integers({ axis: 1, values_count: 2 }), [
  ["3xf32 | ?xf32 -> 3x2xf32"],
  ["3xf32 -> 3x1xf32", "its values_count is 2"],
  ["f32 | f32 -> 2xf32", "range -1 to 0"],
  ["3xf32 | 4xf32 -> 3x2xf32", "3 and 4 don't agree"],
]);

family("unpack", integers({ axis: -1, num: 2 }), [
  ["3x2xf32 -> 3xf32 | ?xf32"],
  ["*xf32 -> 3xf32", "its num is 2"],
  ["f32 -> f32 | f32", "name no axis"],
  ["0x2xf32 -> 0xf32 | 0xf32", "must have elements"],
  ["2x3xf32 -> 2xf32 | 2xf32", "has 2 results, but needs 3"],
  ["3x2xf32 -> 3xf32 | 2xf32", "Result #1"],
]);

family("split", integers({ num_splits: 2 }), [
  ["=-1 | 3x4xf32 -> 3x2xf32 | 3x2xf32"],
  ["i32 | 3xf32 -> 3xf32 | 3xf32"],
  ["=0 | 4xf32 -> 4xf32", "its num_splits is 2"],
  ["=1 | 4xf32 -> 2xf32 | 2xf32", "split_dim"],
  ["=0 | 3xf32 -> 2xf32 | 1xf32", "2 equal parts"],
  ["=0 | 4xf32 -> 2xf32 | 1xf32", "gives tensor<2xf32>"],
]);

family("split_v", integers({ num_splits: 2 }), [
  ["5xf32 | [-1, 2] | =0 -> 3xf32 | 2xf32"],
  ["5xf32 | [5] | =0 -> 3xf32 | 2xf32", "must have the shape [2]"],
  ["5xf32 | [-2, 2] | =0 -> 3xf32 | 2xf32", "nothing below -1"],
  ["5xf32 | [-1, -1] | =0 -> 3xf32 | 2xf32", "one -1"],
  ["5xf32 | [-1, 6] | =0 -> 3xf32 | 2xf32", "add up to at most 5"],
  ["5xf32 | [2, 2] | =0 -> 2xf32 | 2xf32", "add up to 5"],
  ["5xf32 | [-1, 2] | =0 -> 2xf32 | 2xf32", "gives tensor<3xf32>"],
]);

family("reshape", "", [
  ["2x6xf32 | [-1, 4] -> 3x4xf32"],
  ["?x6xf32 | [-1, 4] -> 7x4xf32"],
  ["0x6xf32 | [0, -1] -> 0x6xf32"],
  ["4xf32 | 1x2xi32 -> 2x2xf32", "must have rank 1"],
  ["4xf32 | 3xi32 -> 2x2xf32", "must have rank 3"],
  ["4xf32 | *xi32 -> 5xf32", "4 elements, not 5"],
  ["4xf32 | [4] -> 4xi32", "must have f32 elements"],
  ["4xf32 | [-1, -1] -> *xf32", "one -1"],
  ["4xf32 | [-4] -> *xf32", "nothing below -1"],
  ["4xf32 | [3, -1] -> *xf32", "product divides 4"],
  ["2x6xf32 | [-1, 4] -> 4x3xf32", "the shape [3, 4]"],
]);

family("transpose", "", [
  ["2x3xf32 | [-1, 0] -> 3x2xf32"],
  [`2x3x${byAxis(0)} | [1, 0] -> 3x2x${byAxis(1)}`],
  ["2x3xf32 | 3xi32 -> 3x2xf32", "must have 2 elements"],
  ["2x3xf32 | [2, 0] -> 3x2xf32", "range -2 to 1"],
  ["2x3xf32 | [1, -1] -> 3x3xf32", "no dimension twice"],
  ["2x3xf32 | [1, 0] -> 2x3xf32", "gives tensor<3x2xf32>"],
  [`2x2x${byAxis(0)} | [1, 0] -> 2x2x${byAxis(0)}`, "quantized along dimension 0"],
]);

family("bitcast", "", [
  ["3x4xi8 -> 3xf32"],
  ["3xf32 -> 3x4xi8"],
  ["3xi8 -> f32", "a multiple of 4"],
  ["3xi24 -> 3xi16", "divides 24 bits"],
  ["3xcomplex<f32> -> 3xi64", "integers, floats or quantized"],
]);

family("slice", "", [
  ["4x4xf32 | [1, 0] | [3, -1] -> 3x4xf32"],
  ["4x4xf32 | 1xi32 | 2xi32 -> *xf32", "operand 'begin'"],
  ["4x4xf32 | 2xi32 | 3xi32 -> *xf32", "operand 'size'"],
  ["4xf32 | [-1] | [1] -> 1xf32", "nothing below 0"],
  ["4xf32 | [0] | [-2] -> 1xf32", "nothing below -1"],
  ["4xf32 | [2] | [3] -> 3xf32", "reaches 5"],
]);

family(
  "strided_slice",
  `${integers({ begin_mask: 0, end_mask: 0, ellipsis_mask: 0, new_axis_mask: 0, shrink_axis_mask: 0 })}, offset = false`,
  [["4x4xf32 | 1xi32 | 1xi32 | 1xi32 -> *xf32"], ["4xf32 | 1xi32 | 2xi32 | 1xi32 -> *xf32", "operand 'end'"]],
);

family("gather", integers({ axis: 0 }), [
  ["4x!tf_type.string | 2xi32 -> 2x!tf_type.string"],
  ["4x4x!tf_type.string | 2xi32 -> 2x4x!tf_type.string", "it holds strings"],
  [`4x${quantized("i8:f32, 1.0")} | 2xi32 -> 2x${quantized("i8:f32, 1.0:1")}`, "its result 'output' has"],
]);

family("scatter_nd", "", [
  ["5x1xi32 | 5x3xf32 | [8, 3] -> 8x3xf32"],
  ["5x1xi32 | 4x3xf32 | 2xi32 -> 8x3xf32", "starts with [5]"],
  ["5x1xi32 | 5x3xf32 | 3xi32 -> *xf32", "must have 2 elements"],
  ["5x1xi32 | 5x3xf32 | 2xi32 -> 8xf32", "rank 2"],
  ["5x1xi32 | 5x3xf32 | [0, 3] -> 0x3xf32", "nothing below 1"],
  ["5x1xi32 | 5x3xf32 | [8, 4] -> 8x4xf32", "the shape [5, 4]"],
  ["5x1xi32 | 5x3xf32 | [8, 3] -> 7x3xf32", "the shape [8, 3]"],
]);

family("batch_matmul", "adj_x = false, adj_y = true", [
  ["7x1x2x3xf32 | 5x4x3xf32 -> 7x5x2x4xf32"],
  ["7x2x3xf32 | 5x4x3xf32 -> *xf32", "but 7 and 5 don't agree"],
  ["2x3xf32 | 4x3xf32 -> 2x3xf32", "the shape [2, 4]"],
]);

family("fully_connected", `${PLAIN}, keep_num_dims = false, weights_format = "DEFAULT"`, [
  ["2x2x3xf32 | 5x3xf32 | none -> 4x5xf32"],
  ["2x3xf32 | 3xf32 | none -> 2x5xf32", "rank 2"],
  ["2x4xf32 | 5x3xf32 | none -> 2x5xf32", "a multiple of 3"],
  ["2x3xf32 | 5x3xf32 | none -> 2x4xf32", "a multiple of 5"],
  ["2x3xf32 | 5x3xf32 | none -> 3x5xf32", "2 rows of 3"],
]);

const window = (padding: string, stride_h = 2) =>
  `${PLAIN}, padding = "${padding}", ${integers({ stride_h, stride_w: 1, dilation_h_factor: 1, dilation_w_factor: 2 })}`;
family("conv_2d", window("VALID"), [
  ["1x9x9x3xf32 | 8x3x3x3xf32 | 8xf32 -> 1x4x5x8xf32"],
  ["1x9x9x3xf32 | 8x3x3x3xf32 | 8xf32 -> 1x5x9x8xf32", undefined, window("SAME")],
  ["9x9x3xf32 | 8x3x3x3xf32 | 8xf32 -> *xf32", "rank 4"],
  ["1x9x9x3xf32 | 8x3x3x3xf32 | 8xf32 -> 1x4x7x8xf32", "the shape [1, 4, 5, 8]"],
  ["1x9x2x3xf32 | 8x3x3x3xf32 | 8xf32 -> *xf32", "spans 5"],
  ["1x9x9x3xf32 | 8x3x3x3xf32 | 8xf32 -> *xf32", "stride_h", window("SAME", 0)],
]);

family("transpose_conv", `${PLAIN}, padding = "SAME", ${integers({ stride_h: 2, stride_w: 2 })}`, [
  ["[1, 8, 8, 5] | 5x3x3x2xf32 | 1x4x4x2xf32 | none -> 1x8x8x5xf32"],
  ["4xi32 | 5x3x3x2xf32 | 1x4x4x2xf32 | none -> 8x8x5xf32", "rank 4"],
  ["[1, 8, 8, 5] | 5x3x3x2xf32 | 1x4x4x2xf32 | none -> 1x8x8x2xf32", "the shape [1, 8, 8, 5]"],
]);

family("prelu", "", [["2x3x4xf32 | 1x4xf32 -> 2x3x4xf32"], ["2x3x4xf32 | 4xf32 -> 2x3x4xf32", "The operand 'alpha'"]]);

/** A cell of 4 units with 3 inputs, 5 outputs and a batch of 2. */
function cell(changes: Record<number, string>, result = "2x5xf32") {
  const runs: [number, string][] = [
    [1, "2x3xf32"],
    [4, "4x3xf32"],
    [4, "4x5xf32"],
    [3, "none"],
    [4, "4xf32"],
    [1, "5x4xf32"],
    [1, "none"],
    [1, "2x5xf32"],
    [1, "2x4xf32"],
    [4, "none"],
  ];
  return `${Object.assign(
    runs.flatMap(([count, type]) => Array(count).fill(type)),
    changes,
  ).join(" | ")} -> ${result}`;
}

family("lstm", `${PLAIN}, kernel_type = #tfl<lstm_kernel_type_attr FULL>`, [
  [cell({})],
  [cell({ 21: "4xf32" })],
  [cell({ 0: "3xf32" }), "rank 2 or more"],
  [cell({ 0: "2x7xf32" }), "the shape [4, 7]"],
  [cell({ 18: "2x4xf32" }), "10 elements"],
  [cell({ 19: "2x5xf32" }), "8 elements"],
  [cell({ 21: "5xf32" }), "forget_layer_norm_coefficients"],
]);

family("unidirectional_sequence_lstm", `${PLAIN}, time_major = false`, [
  [cell({ 0: "2x7x3xf32" }, "2x7x5xf32")],
  [cell({}), "rank 3"],
  [cell({ 0: "2x7x3xf32" }, "2x7x4xf32"), "the shape [2, 7, 5]"],
]);

describe("tfl's regions", () => {
  const T = "tensor<2xf32>";
  const block = (types: string[]) =>
    `{\n^bb0(${types.map((type, index) => `%x${index}: ${type}`).join(", ")}):\n"tfl.yield"(%a) : (${T}) -> ()\n}`;
  const loop = (condition: string[], body: string[], results = T) =>
    inFunction([T], `"tfl.while"(%a) (${block(condition)}, ${block(body)}) : (${T}) -> (${results})`);
  const node = (types: string[], result: string) =>
    inFunction([T], `"tfl.control_node"() (${block(types)}) : () -> (${result}, !tfl.control)`);
  const fakeQuant = (result: string) =>
    inFunction(
      [T],
      `"tfl.custom_tf"(%a) ({
      ^bb0(%x: ${T}):
        %y = "tf.FakeQuantWithMinMaxArgs"(%x) : (${T}) -> ${T}
        "tfl.yield"(%y) : (${T}) -> ()
      }) : (${T}) -> (${result})`,
    );

  it.each([loop([T], ["tensor<*xf32>"]), node([], T), fakeQuant(T)])("accepts %#", expectValid);

  it.each([
    ["a result for each operand", loop([T], [T], "")],
    ["its body takes 2", loop([T], [T, T])],
    ["in the condition", loop([T], ["tensor<3xf32>"])],
    ["takes no arguments", node([T], T)],
    ["returns tensor<3xf32>", node([], "tensor<3xf32>")],
    ["the shape [2]", fakeQuant("tensor<3xf32>")],
  ])("says %s", (message, text) => void expectError(text, message));
});
