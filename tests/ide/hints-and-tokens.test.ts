import { expect, test } from "vitest";
import { openText } from "../support/document";
import { inFunction } from "../support/mlir";

const ALL = { operandNames: true, inheritedDevices: true };

/** The text with each hint in it, between `«` and `»`. */
function hinted(text: string, settings = ALL) {
  const hints = openText(text).reading.inlayHints({ start: 0, end: text.length }, settings);
  return hints.reduceRight((all, { offset, label }) => `${all.slice(0, offset)}«${label}»${all.slice(offset)}`, text);
}

const plain = (text: string) => text.replace(/«.*?»/g, "");

test.each([
  '"tf.Conv2D"(%a, «filter:»%b) : (i1, i1) -> i1',
  '"tf.ConcatV2"(«values:»%a, %a, «axis:»%b) : (i1, i1, i1) -> i1',
  '"tf.GatherV2"(«params:»%a, %indices, «axis:»%b) : (i1, i1, i1) -> i1',
  "stablehlo.select «pred:»%a, «on_true:»%b, «on_false:»%b : tensor<i1>, tensor<f32>",
  '"tf.Neg"(%a) : (i1) -> i1',
  '"tf.AddV2"(%a, %b) : (i1, i1) -> i1',
  '"tf.AddN"(%a, %b) : (i1, i1) -> i1',
  '"tf.Conv2D"(%a, %b, %b) : (i1, i1, i1) -> i1',
  '"acme.op"(%a, %b) : (i1, i1) -> i1',
  "tensor.insert %a into %b[] : tensor<i1>",
])("operand names: %s", (op) => {
  const expected = inFunction(["i1", "i1"], `%r = ${op}`);
  expect(hinted(plain(expected))).toBe(expected);
});

const LAUNCH = `"tf_device.launch"() ({
  "tf.Conv2D"(%a, «filter:»%b) : (i1, i1) -> ()«on task:1/GPU:0» // A comment.
  "tf.NoOp"() {device = "/CPU:0"} : () -> ()
  tf_device.return
}) {device = "/job:localhost/replica:0/task:1/device:GPU:0"} : () -> ()`;

test("only a device that is inherited is shown, and each kind of hint can be turned off", () => {
  expect(hinted(plain(LAUNCH))).toBe(LAUNCH);
  expect(hinted(plain(LAUNCH), { ...ALL, operandNames: false })).toBe(LAUNCH.replace("«filter:»", ""));
  expect(hinted(plain(LAUNCH), { ...ALL, inheritedDevices: false })).toBe(LAUNCH.replace(/«on.*»/, ""));
});

const NAMES = `!t = i1
// -----
#a = 1
module @m {
  func.func @f(%x: i1) {
    %c = arith.constant true
    %y = "acme.op"(%x, %c, %missing) {k = #a, f = @f} : (i1, i1, i1) -> i1
    cf.br ^end
  ^end:
    return
  }
}`;

function tokens(start: number, end: number) {
  const found = openText(NAMES).reading.semanticTokens({ start, end }).tokens;
  return found.map((token) => `${NAMES.slice(token.start, token.end)} ${[token.type, ...token.modifiers].join(".")}`);
}

test("each name has the token of what it stands for", () => {
  expect(tokens(0, NAMES.length)).toEqual([
    ...["!t type.declaration", "#a macro.declaration", "module method.defaultLibrary", "@m namespace.declaration"],
    ...["func.func method.defaultLibrary", "@f function.declaration", "%x parameter.declaration"],
    ...["%c variable.declaration.readonly", "arith.constant method.defaultLibrary", "%y variable.declaration"],
    ...['"acme.op" method', "%x parameter", "%c variable.readonly", "#a macro", "@f function"],
    ...["cf.br method.defaultLibrary", "^end label", "^end label.declaration", "return method.defaultLibrary"],
  ]);
});

test("a range has only its own tokens", () => {
  expect(tokens(NAMES.indexOf("%x, "), NAMES.indexOf("{k"))).toEqual(["%x parameter", "%c variable.readonly"]);
});
