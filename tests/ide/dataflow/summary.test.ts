import { expect, test } from "vitest";
import { openText } from "../../support/document";
import { MODEL } from "./support";

const summaryOf = (text: string) => openText(text).dataflow.summary();
const asObject = (counts) => Object.fromEntries(counts.map(({ name, count }) => [name, count]));

test("ops are counted by kind and by device, with an island around one op as that op", () => {
  const summary = summaryOf(MODEL);
  expect(summary).toMatchObject({ functions: 2, ops: 9 });
  expect(asObject(summary.opsByKind)).toMatchObject({ "tf.Const": 1, "tf_executor.island": 1 });
  expect(asObject(summary.opsByDevice)).toEqual({ "": 4, "/GPU:0": 3, "/CPU:0": 2 });
  expect(summary.entryFunctions).toMatchObject([{ name: "@main", line: 2, reasons: ["public main"] }]);
});

test("weights are the tensors of constants and variables, at their full size", () => {
  const { weights } = summaryOf(`!q = tensor<10x!quant.uniform<i8:f32, 0.5>>
"tf_saved_model.global_tensor"() {sym_name = "w", type = tensor<100xf32>, value = dense<0.0> : tensor<100xf32>} : () -> ()
func.func @f() {
  %q = "tfl.pseudo_qconst"() {qtype = !q, value = dense<1> : tensor<10xi8>} : () -> !q
  %r = stablehlo.constant dense_resource<__elided__> : tensor<8xi4>
  %s = "tf.Const"() {value = dense<"a"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  "acme.pool"(%r) {strides = dense<1> : tensor<4xi64>} : (tensor<8xi4>) -> ()
  return
}`);
  expect(weights).toMatchObject({ constants: 4, bytes: 414, unsized: 1 });
  expect(weights.largest.map(({ name, bytes }) => [name, bytes])).toEqual([
    ["@w", 400],
    ["%q", 10],
    ["%r", 4],
  ]);
});

test("an empty text and a broken one have a summary", () => {
  expect([summaryOf("").ops, summaryOf('func.func @f( {\n  %a = "tf.Neg"(').functions]).toEqual([0, 1]);
});
