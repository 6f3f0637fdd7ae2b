import { describe, expect, test } from "vitest";
import { openText } from "../support/document";
import { hoverText } from "../support/hover";
import { generic, inFunction } from "../support/mlir";

const TEXT = `acme.first
// -----
func.func @main(%input: tensor<2xf32>) -> i1 {
  %pair:2 = "acme.split"(%input) : (tensor<2xf32>) -> (i1, i8)
  "acme.use"(%pair#1, %pair, %pair#7, %missing) : (i8, i1, i1, i1) -> ()
  %flag = call @test(%pair#1) : (i8) -> i1
  %vague = acme.guess %flag
  cf.br ^end(%flag : i1)
^end(%last: i1):
  return %last : i1
}
func.func private @test(i8) -> i1
`;

const hover = (part) => openText(TEXT).reading.hover(TEXT.indexOf(part) + 1);

test.each([
  ["%input:", "%input : tensor<2xf32>"],
  ["%input)", "%input : tensor<2xf32>"],
  ["%pair:2", "%pair#0 : i1\n%pair#1 : i8"],
  ["%pair#1", "%pair#1 : i8"],
  ["%pair,", "%pair#0 : i1"],
  ["%last :", "%last : i1"],
  ["@test(%", "func.func @test(i8) -> i1"],
  ["@main", "func.func @main(tensor<2xf32>) -> i1"],
])("%s shows its type or signature", (part, code) => {
  expect(hover(part).code).toBe(code);
});

test("a hover covers the name under the cursor", () => {
  const { span } = hover("%input)");
  expect(span).toEqual({ start: TEXT.indexOf("%input)"), end: TEXT.indexOf("%input)") + 6 });
});

test.each(["%missing", "%pair#7", "^end", "acme.first"])("nothing is known of %s, so it has no hover", (part) => {
  expect(hover(part)).toBeUndefined();
});

describe("a value", () => {
  test.each([
    ["%input)", "Size: 2 elements, 8 bytes\nDefined: as argument 0 of @main on line 3\nUsed: once"],
    ["%pair:2", "Defined: by acme.split on line 4\nUsed: 4 times"],
    ["%pair#1", "Used: twice"],
    ["%pair,", "Used: once"],
    ["%last :", "as argument 0 of ^end on line 9"],
    ["%vague", "%vague\n\nDefined: by acme.guess on line 7\nUsed: nowhere"],
  ])("%s", (part, words) => expect(hoverText(TEXT, part)).toContain(words));

  test.each([
    ["tensor<1024x1024xbf16>", "Size: 1,048,576 elements, 2 MiB (2,097,152 bytes)"],
    ["tensor<3xi4>", "Size: 3 elements, 2 bytes when packed"],
    ["tensor<3xi1>", "Size: 3 elements, 3 bytes"],
    ["tensor<complex<f64>>", "Size: 16 bytes"],
    ["tensor<3x!tf_type.quint16>", "Size: 3 elements, 6 bytes"],
    ["tensor<3x!tf_type.string>", "Size: 3 elements\n"],
    ["tensor<?x3xf32>", "f32>\n\nDefined"],
  ])("of %s has its size", (type, words) => expect(hoverText(inFunction([type], ""), "%a")).toContain(words));

  test("is named after its result, through an island", () => {
    const text = `%v:2, %ctl = tf_executor.island wraps "tf.Unique"(%x) : (tensor<2xf32>) -> (tensor<?xf32>, tensor<?xi32>)
      "a.use"(%v#1) : (tensor<?xi32>) -> ()`;
    expect(hoverText(text, "%v#1")).toContain("as the result idx of tf.Unique");
    expect(hoverText(text, "%ctl")).toContain("the result control of tf_executor.island");
  });
});

describe("an op", () => {
  const matrix = "tensor<2x2xf32>";

  test("has its operands, attributes and constraints", () => {
    const text = hoverText(
      generic("tf.Sum", [matrix, "tensor<i32>"], ["tensor<2xf32>"], "keep_dims = false"),
      "tf.Sum",
    );
    expect(text).toMatch(/^tf.Sum\(input, reduction_indices\) -> output\n/);
    expect(text).toContain("- reduction_indices = %b: tensor of i32 or i64");
    expect(text).toContain("Attributes: keep_dims = false: true or false");
    expect(text).toContain("Results: output: any type that input allows");
    expect(text).toContain("Side effects: none");
  });

  test.each([
    ["tf.AddV2", "operands broadcast to the result's shape"],
    ["tf.Identity", "input: tensor of any TensorFlow type"],
    ["tf.ReadVariableOp", "reads the Variable resource in resource"],
    ["tf_executor.fetch", "only in tf_executor.graph"],
    ["stablehlo.iota", "statically shaped tensor of integers, floats, complex numbers or quantized types"],
  ])("%s says what it needs, even while it is being typed", (name, words) => {
    expect(hoverText(`"${name}"(`, name)).toContain(words);
  });

  test("in custom syntax has its generic form, with long constants left out", () => {
    const compare = inFunction(["i32"], "%r = arith.cmpi slt, %a, %a {note} : i32");
    expect(hoverText(compare, "arith")).toMatch(
      /%r = "arith.cmpi"\(%a, %a\) <{predicate = 2 : i64}> {note} : \(i32, i32\) -> i1$/,
    );
    const constant = `%c = arith.constant dense<"0x${"00".repeat(400)}"> : tensor<100xf32>`;
    expect(hoverText(constant, "arith")).toContain("<{value = dense<…> : tensor<100xf32>}>");
  });

  test.each([
    ["tf.AddV2", "https://www.tensorflow.org/mlir/tf_ops#tfaddv2_tfaddv2op"],
    ["tf.NoOp", "https://www.tensorflow.org/mlir/tf_ops#tfnoop_tfnoop"],
    ["tfl.mirror_pad", "https://www.tensorflow.org/mlir/tfl_ops#tflmirror_pad_tflmirrorpadop"],
    ["mhlo.multiply", "https://www.tensorflow.org/mlir/hlo_ops#mhlomultiply_mhlomulop"],
    ["stablehlo.dot_general", "https://openxla.org/stablehlo/spec#dot_general"],
    ["cf.cond_br", "https://mlir.llvm.org/docs/Dialects/ControlFlowDialect/#cfcond_br-cfcondbranchop"],
    ["scf.reduce.return", "https://mlir.llvm.org/docs/Dialects/SCFDialect/#scfreducereturn-scfreducereturnop"],
    ["tf.IfrtCall", undefined],
    ["stablehlo.einsum", undefined],
    ["tf_device.launch", undefined],
    ["tf.DTensorLayout", undefined],
  ])("%s links to %s", (name, url) => {
    expect(/Documentation: (.*)/.exec(hoverText(generic(name, [], []), name)!)?.[1]).toBe(url);
  });

  test("with two lists of operands shares its operands between them, where that is true", () => {
    const applied = (name) => hoverText(`"${name}"(%a, %b, %c, %d, %e) : (f32, f32, f32, f32, f32) -> f32`, name);
    expect(applied("stablehlo.scatter")).toMatch(/inputs = %a, %b[^]*scatter_indices = %c[^]*updates = %d, %e/);
    for (const name of ["stablehlo.reduce", "tf.ReduceDataset"]) expect(applied(name)).not.toContain(" = %");
  });

  test("that is a scalar constant gives its result a value", () => {
    expect(hoverText("%five = arith.constant 5 : i32", "%five")).toContain("Value: 5\n");
  });

  test("that gives a variable's handle tells the variable's size", () => {
    const text = '%v = "tf.VarHandleOp"() : () -> tensor<!tf_type.resource<tensor<8xf32>>>';
    expect(hoverText(text, "%v")).toContain("Variable's size: 8 elements, 32 bytes");
  });

  test("has attributes that say what they allow", () => {
    expect(hoverText(generic("tf.Conv2D", [], [], 'padding = "SAME"'), "padding")).toBe(
      'padding = "SAME"\n\nRequired: "SAME", "VALID" or "EXPLICIT"',
    );
  });
});

test("a callee has its role where it is named", () => {
  const text = `"tf.While"() {cond = @f , body = @f} : () -> ()
    func.func @f() attributes {tf.entry_function = {}} { return }`;
  expect(hoverText(text, "@f ,")).toContain("Role here: the loop's condition, for tf.While\nEntry: tf.entry_function");
  expect(hoverText(text, "@f}")).toContain("the loop's body");
  expect(hoverText(text, "@f(")).not.toContain("Role");
});

test.each([
  ["uniform<u8:f32, 0.5:128>", "per tensor, stored as 0 to 255\nCan hold: -64 to 63.5, step 0.5, zero point 128"],
  ["uniform<i8<-127:127>:f32:1, {2.0, 0.5:1}>", "-254 to 254 in all, step 0.5 to 2\n- index 0: -254 to 254"],
  ["uniform<i8<-127:127>:f32:1, {2.0, 0.5:1}>", "- index 1: -64 to 63, step 0.5, zero point 1"],
  ["uniform<i4:f32:{0:1, 1:2}, {{1.0}, {2.0}}>", "in blocks of 1 along axis 0 and 2 along axis 1, with 2 scales"],
  ["any<i8:f32>", "with no scale yet"],
  ["calibrated<f32<-1.5:2.5>>", "Calibrated range: -1.5 to 2.5"],
])("!quant.%s has its real range", (type, words) => {
  const text = inFunction([`tensor<2x2x!quant.${type}>`], "");
  for (const part of ["%a", "tensor", "quant"]) expect(hoverText(text, part)).toContain(words);
});

test("an alias shows what it stands for", () => {
  const text = `!e = f16\n!t = tensor<4x!e>\n#a = [1, 2]\n#b = #a\n%v = "a.b"() {k = #b} : () -> !t\n`;
  expect(hoverText(text, "!t\n")).toBe("!t = tensor<4xf16>\n\nSize: 4 elements, 8 bytes");
  expect(hoverText(text, "#b}")).toBe("#b = [1, 2]");
  expect(hoverText(text, "%v")).toContain("%v : !t\n\nType: tensor<4xf16>");
});

describe("a location", () => {
  const inTensorFlow = (index) => `"/site-packages/tensorflow/python/ops/f${index}.py":1:0`;

  test("is a call stack, with aliases resolved", () => {
    const text = `"a.b"() : () -> () loc(#top)
      #user = loc("call"("net.py":12:4))
      #top = loc("dense/MatMul"(callsite(${inTensorFlow(0)} at #user)))`;
    for (const part of ["loc(#top", "#top)"])
      expect(hoverText(text, part)).toMatch(/dense\/MatMul\n.*\n.*\n- .*f0.py:1\n- net.py:12:4 in call ← your code$/);
    expect(hoverText(text, "a.b")).toContain("Source: net.py:12:4 in call");
  });

  test("may be in the pretty form", () => {
    expect(hoverText('"a.b"() : () -> () net.py:12:4\n', "net.py")).toContain("Source: net.py:12:4");
  });

  test("may be in the pretty form on an argument, and in an alias", () => {
    const text = '#loc1 = "call"(net.py:3:4)\nfunc.func @f(%a: i1 data.py:7:1) {\n  return\n}\n';
    expect(hoverText(text, "net.py")).toContain("Source: net.py:3:4 in call");
    expect(hoverText(text, "data.py")).toContain("Source: data.py:7:1");
  });

  test("folds the framework's frames when there are many", () => {
    const calls = Array.from({ length: 20 }, (_, index) => `callsite(${inTensorFlow(index)} at `).join("");
    expect(hoverText(`"a.b"() : () -> () loc(${calls}"net.py":3:1${")".repeat(21)}`, "loc(")).toMatch(
      /f0.py:1\n- 19 frames of the framework\n- net.py:3:1/,
    );
  });
});

describe("the user's text stays text", () => {
  test.each(["<b>x", "[a](command:x)", "$(zap)", "`a`` **b**", String.raw`\1B[2J\0A# x`])("%s", (words) => {
    const text = `"${words}.op"() {device = "${words}", mesh = "${words}|${words}=2"} : () -> () loc("${words}"("${words}":1:1))`;
    for (const part of [`"${words}.op`, "device", "mesh", "loc("]) {
      const markdown = hoverText(text, part, true)!;
      const outsideCode = markdown.replace(/(`+)(?!`).*?(?<!`)\1(?!`)/gs, "");
      expect(outsideCode).not.toMatch(/<b>|command|zap|`|\*\*b|# x/);
      expect(markdown).not.toContain("\x1b");
    }
  });
});
