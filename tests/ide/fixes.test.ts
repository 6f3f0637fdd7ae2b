import { describe, expect, test } from "vitest";
import { openText } from "../support/document";
import { diagnose, errorsOf, generic, inFunction } from "../support/mlir";

const T = "tensor<2xf32>";

/** The text after the first fix whose title starts so. */
function fixed(text: string, title: string) {
  const document = openText(text);
  const fixes = document.fixes({ start: 0, end: text.length });
  const fix = fixes.find((candidate) => candidate.title.startsWith(title));
  if (!fix) throw new Error(`Only these are offered: ${fixes.map((other) => other.title).join("; ")}`);
  for (const edit of fix.edits.toSorted((left, right) => right.span.start - left.span.start))
    document.edit(edit.span, edit.text);
  return document.buffer.toString();
}

describe("taking the suggested name", () => {
  const RIGHT = `func.func private @callee()
func.func @main(%input: ${T}) {
  %pair:2 = "tf.IdentityN"(%input, %input) : (${T}, ${T}) -> (${T}, ${T})
  %0 = "tf.LeakyRelu"(%pair#1) {alpha = 0.1 : f32} : (${T}) -> ${T}
  call @callee() : () -> ()
  return
}`;

  test.each([
    ["(%input,", "(%inptu,"],
    ["%pair#1", "%pairs#1"],
    ["call @callee", "call @calee"],
    ["tf.LeakyRelu", "tf.LeakyRelU"],
    ["alpha", "Alpha"],
    ["return", "retrun"],
  ])("mends %s written %s", (right, wrong) => {
    expect(fixed(RIGHT.replace(right, wrong), "Change to")).toBe(RIGHT);
  });
});

describe("changing a use's type", () => {
  test("changes that operand's alone", () => {
    const op = (second: string) =>
      inFunction(["i32", "f32"], `"acme.op"(%a, %b, %a) {t = i32} : (i32, ${second}, i32) -> i32`);
    expect(fixed(op("i32"), "Change the type here to f32")).toBe(op("f32"));
  });

  test("works in custom syntax", () => {
    const returning = (type: string) => `func.func @f(%a: ${T}) -> ${T} {\n  return %a : ${type}\n}`;
    expect(fixed(returning("tensor< 3 x f32>"), "Change the type")).toBe(returning(T));
  });
});

describe("adding a required attribute", () => {
  const launch = (before: string, after: string) =>
    inFunction([], `"tf_device.launch"()${before} ({\n    tf_device.return\n  })${after} : () -> ()`);

  test.each([
    ["with no dictionary", launch("", "")],
    ["with a dictionary", launch("", " {_note}")],
    ["with empty properties", launch(" <{}>", "")],
    ["that takes an enum", generic("tfl.add", [T, T], [T])],
    ["in custom syntax", inFunction([T], `%0 = tfl.add %a, %a : ${T}`)],
  ])("to an op %s", (_, text) => {
    expect(errorsOf(text)).toHaveLength(1);
    expect(errorsOf(fixed(text, "Add "))).toEqual([]);
  });
});

describe("declaring a missing callee", () => {
  test("takes the call's types, and goes after the caller", () => {
    const text = `module {\r\n  func.func @f(%a: i1) {\r\n    %0 = call @g(%a) : (i1) -> f32\r\n    return\r\n  } // f\r\n}`;
    expect(fixed(text, "Declare @g")).toBe(text.replace("// f", "// f\r\n  func.func private @g(i1) -> f32"));
  });

  test("knows what a loop's condition and body are", () => {
    const text = fixed(
      fixed(generic("tf.While", [T], [T], "cond = @more, body = @step, is_stateless = true"), "Declare @more"),
      "Declare @step",
    );
    expect(text).toContain(`@more(${T}) -> tensor<i1>`);
    expect(diagnose(text)).toEqual([]);
  });
});

test("marking an error as expected makes it a hint", () => {
  const text = fixed(inFunction([], "acme.use %x"), "Mark this error");
  expect(text).toContain("\n  // expected-error @+1 {{}}\n  acme.use %x");
  expect(diagnose(text)).toMatchObject([{ severity: "hint" }]);
});

describe("upgrading old spellings", () => {
  const OLD = `!t = type tensor<!tf.string>
func @f(%a: !t) -> i32 {
  %0 = constant 1 : i32
  %1 = and %0, %0 : i32
  %2 = "tf.Const"() {value = opaque<"_", "0xDEADBEEF"> : ${T}, _shape = #tf.shape<2>} : () -> ${T}
  tf_executor.graph {
    tf_executor.island {
      call @f(%a) : (!t) -> i32
    }
  }
  return %1 : i32
}
// -----
${generic("stablehlo.transpose", ["tensor<2x3xf32>"], ["tensor<3x2xf32>"], "permutation = dense<[1, 0]> : tensor<2xi64>")}`;

  test("in the whole file leaves nothing to say", () => {
    const text = fixed(OLD, "Use today's spellings in the whole file");
    expect(diagnose(text)).toEqual([]);
    for (const part of [
      "!t = tensor<!tf_type.string>",
      "arith.andi",
      "func.call @f",
      "  return %1",
      "permutation = array<i64: 1, 0>}",
    ]) {
      expect(text).toContain(part);
    }
  });

  test("of one function brings along the ops that need it", () => {
    const text = fixed(OLD.slice(OLD.indexOf("func @f")).replaceAll("!t)", "i1)"), "Use today's spelling here");
    expect(errorsOf(text)).toEqual([]);
    expect(text).toMatch(/^func\.func @f[^]*arith\.constant[^]*opaque</);
  });
});

describe("a fix leaves no error", () => {
  const [IMAGE, FILTER] = ["tensor<1x8x8x3xf32>", "tensor<3x3x3x4xf32>"];
  const convolution = (attributes, result = "tensor<*xf32>") =>
    generic("tf.Conv2D", [IMAGE, FILTER], [result], attributes);

  test.each([
    [convolution('strides = [1, 1, 1, 1], padding = "SAEM"'), 'Change to "SAME"'],
    [convolution('strides = [1, 1, 1, 1],\n padding = "valid"'), 'Change to "VALID"'],
    [convolution('stride = [1, 2, 2, 1], padding = "SAME"'), "Change to strides"],
    [convolution('strides = [1, 1, 1, 1], padding = "SAME", use_cudnn_on_gpu = True'), "Change to true"],
    [convolution('padding = "SAME"'), "Add strides = [1, 1, 1, 1]"],
    [convolution("", "tensor<1x3x3x4xf32>"), 'Add strides = [1, 2, 2, 1], padding = "VALID"'],
    [generic("tfl.add", [T, T], [T], 'fused_activation_fuction = "NONE"'), "Change to fused_activation_function"],
    [generic("tfl.add", [T, T], [T], 'fused_activation_function = "RELU7"'), 'Change to "RELU'],
    [generic("stablehlo.transpose", ["tensor<2x3xf32>"], ["tensor<3x2xf32>"]), "Add permutation = array<i64: 1, 0>"],
    [
      '"func.func"() ({}) {sym_name = "f", function_type = () -> (), sym_visibility = "privat"} : () -> ()',
      'Change to "private"',
    ],
    [inFunction(["tensr<4xf32>"], ""), "Change to tensor"],
  ])("%s: %s", (text, title) => expect(errorsOf(fixed(text, title))).toEqual([]));

  test.each([
    generic("tf.Conv2D", [T, T], [T]),
    convolution('stride = [1, 2, 2, 1], padding = "SAME"'),
    generic("func.call", [], []),
  ])("so nothing is added to %s", (text) => expect(() => fixed(text, "Add ")).toThrow("Only these"));
});
