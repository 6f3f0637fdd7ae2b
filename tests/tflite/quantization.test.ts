import { expect, test } from "vitest";
import { withoutPausing } from "../../server/src/text/work";
import { mlirTf } from "../support/cli";
import { openText } from "../support/document";

const F = "tensor<3xf32>";
const q = (rest, storage = "i8") => `tensor<3x!quant.uniform<${storage}:f32${rest}>>`;
const [NARROW, WIDE, LONG] = [q(", 0.5:-128"), q(", 50.0"), q(", 0.002", "i16")];
const WEIGHTS = `tensor<4x!quant.uniform<i8<-127:127>:f32:0, {1.0, 1.1754943508222875E-38, 1.0, 500.0}>>`;
const MODEL = `func.func @main(%x: ${NARROW}) -> (${WIDE}, ${F}) {
  %a = "tfl.dequantize"(%x) : (${NARROW}) -> ${F}
  %b = "tfl.sin"(%a) : (${F}) -> ${F} // node 1 (SIN): "wave"
  %c = "tfl.cos"(%a) : (${F}) -> ${F}
  %d = tfl.add %b, %c {fused_activation_function = "NONE"} : ${F}
  %e = "tfl.quantize"(%d) {qtype = ${NARROW}} : (${F}) -> ${NARROW}
  %long = "tfl.quantize"(%e) {qtype = ${LONG}} : (${NARROW}) -> ${LONG}
  %f = "tfl.exp"(%e) : (${NARROW}) -> ${WIDE}
  %g = "tfl.tanh"(%f) : (${WIDE}) -> ${NARROW}
  %w = "tfl.pseudo_qconst"() {qtype = ${WEIGHTS}, value = dense<1> : tensor<4xi8>} : () -> ${WEIGHTS}
  %v = "tfl.dequantize"(%w) : (${WEIGHTS}) -> tensor<4xf32>
  %h = "tfl.dequantize"(%g) : (${NARROW}) -> ${F}
  %i = "my.op"(%h, %v) : (${F}, tensor<4xf32>) -> ${F}
  %j = "quantfork.stats"(%i) {layerStats = dense<[-1.0, 2.0]> : tensor<2xf32>} : (${F}) -> ${F}
  return %f, %j : ${WIDE}, ${F}
}
`;
const report = withoutPausing(openText(MODEL).quantization());
const values = (list) => list.map(({ value, op }) => value || op).join(" ");

test("float ops come in stretches, between their dequantize and quantize ops", () => {
  expect([report.quantizedOps, report.floatOps]).toEqual([2, 4]);
  expect(report.floatStretches.map(({ after, ops, before }) => [after, ops, before].map(values))).toEqual([
    ["%a", "%b %c %d", "%e"],
    ["%h", "%i", "func.return"],
  ]);
  expect(report.floatStretches[0].ops[0]).toMatchObject({ tensor: "wave", line: 3, hasQuantizedWeights: false });
  expect(report.floatStretches[1].ops[0].hasQuantizedWeights).toBe(true);
});

test("each tensor has its range", () => {
  expect(values(report.tensors)).toBe("%x %e %long %f %g %w %i");
  expect(report.tensors[0]).toMatchObject({ storage: "i8", min: 0, max: 127.5, zeroPoint: -128 });
  expect(report.tensors[5]).toMatchObject({ min: -63500, max: 63500, scales: [0, 500], channels: 4, isConstant: true });
  expect(report.tensors[6]).toMatchObject({ storage: "f32", min: -1, max: 2 });
});

test("a scale is suspect if it is zero or far from its neighbours', but not for more bits or a bounded op", () => {
  expect(report.suspects.map(({ value, message }) => `${value} ${message}`)).toEqual([
    "%f Its range, -6400 to 6350, is 100 times wider than that of its input %e, 0 to 127.5.",
    "%w The scale is zero in channel 1.",
    "%w In channel 3, the scale is up to 500 times larger than the median, 1.",
  ]);
});

test("the command prints it, also of a text with a BOM and CRLF, and says what it couldn't read", () => {
  const { status, stdout } = mlirTf(["quantization", "-"], `\ufeff${MODEL.replaceAll("\n", "\r\n")}`);
  expect([status, stdout]).toEqual([0, expect.stringContaining('float %b tfl.sin (line 3) "wave"\n')]);
  expect(mlirTf(["quantization", "-"], MODEL.replace("0.002", "0.0"))).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("(line 7). A scale must be greater than zero"),
  });
});
