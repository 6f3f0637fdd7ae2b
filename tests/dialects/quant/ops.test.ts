import { describe, it } from "vitest";
import { expectError, expectRoundTrip, expectValid, generic, inFunction } from "../../support/mlir";

const ONE = "!quant.uniform<i8:f32, 1.000000e+00>";
const byAxis = (axis: number) => `!quant.uniform<i8:f32:${axis}, {1.000000e+00,2.000000e+00}>`;
const cast = (name: string, from: string, to: string) => inFunction([from], `%0 = quant.${name} %a : ${from} to ${to}`);

describe("quant's casts", () => {
  it.each([
    ["qcast", "f32", ONE],
    ["dcast", `tensor<3x2x${byAxis(1)}>`, "tensor<3x2xf32>"],
    ["scast", "tensor<?xi8>", `tensor<?x${byAxis(0)}>`],
    ["scast", `tensor<*x${byAxis(5)}>`, "tensor<*xi8>"],
  ])("prints %s of %s back", (name, from, to) => expectRoundTrip(cast(name, from, to)));

  it.each([
    ["qcast", "f16", ONE, "must express f16"],
    ["qcast", "f32", byAxis(0), "only one scale"],
    ["qcast", "tensor<2xf32>", `tensor<2x${byAxis(1)}>`, "has rank 1"],
    ["dcast", `tensor<3x${byAxis(0)}>`, "tensor<3xf32>", "must have 3 scales for dimension 0, not 2"],
    ["scast", ONE, "i16", "must have elements of 8 bits"],
  ])("rejects %s of %s to %s", (name, from, to, message) => void expectError(cast(name, from, to), message));
});

describe("quantfork", () => {
  const T = "tensor<4x2x3xf32>";
  const LAYER = "layerStats = dense<1.0> : tensor<2xf32>";
  const stats = (attributes: string, type = T) => generic("quantfork.stats", [type], [type], attributes);
  const region = (specs: string) =>
    inFunction(
      [T],
      `%0 = "quantfork.region"(%a) ({
      ^bb0(%x: ${T}):
        "quantfork.return"(%x) : (${T}) -> ()
      }) {input_specs = [${specs}], output_specs = [f32], logical_kernel = "copy"} : (${T}) -> ${T}`,
    );

  it.each([stats(LAYER), stats(`${LAYER}, axis = 1, axisStats = dense<1.0> : tensor<6x2xf32>`), region(ONE)])(
    "accepts %#",
    expectValid,
  );

  it.each([
    ["takes a tensor", stats(LAYER, "f32")],
    ["the shape [2]", stats("layerStats = dense<1.0> : tensor<3xf32>")],
    ["must be floats", stats("layerStats = dense<1> : tensor<2xi8>")],
    ["needs the attribute 'axis'", stats(`${LAYER}, axisStats = dense<1.0> : tensor<6x2xf32>`)],
    ["the shape [3, 2]", stats(`${LAYER}, axis = 2, axisStats = dense<1.0> : tensor<6x2xf32>`)],
    ["has 2 types", region("f32, f32")],
    ["gives i32 for operand #0", region("i32")],
    ["for operand #0", region("!quant.uniform<i8:f16, 1.0>")],
  ])("says %s", (message, text) => void expectError(text, message));
});
