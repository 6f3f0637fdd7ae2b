import { describe, expect, test } from "vitest";
import { DIALECT_ELEMENT_TYPES, OTHER_DIALECT_TYPES } from "../../../server/src/dialects/facts/spellings";
import { plainText, snippetText, template } from "../../../server/src/ide/editing/completion/template";
import { dialects } from "../../support/dialects";
import { errorsOf, expectValid, inFunction } from "../../support/mlir";
import { applied, inModel, withCursor } from "./support";

function complete(marked: string) {
  const { text, offset, editing } = withCursor(marked);
  const completions = editing.complete(offset, () => [{ name: "cse" }, { name: "tf-shape-inference" }]);
  const find = (label: string) => completions.proposals.find((proposal) => proposal.label === label);
  return {
    ...completions,
    labels: completions?.proposals.map(({ label }) => label) ?? [],
    snippet: (label: string) => snippetText(find(label).text),
    accept: (label: string) =>
      applied(text, [{ span: completions.span, text: plainText(find(label).text ?? [label]) }]),
  };
}

const labels = (line: string) => complete(inModel(line)).labels;
const ADD = '"tf.AddV2"(%x, %y) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>';

test.each([
  ["%0 = tf.AddV|", "tf.AddV2", `%0 = ${ADD}`],
  ['%0 = "tf.AddV|', "tf.AddV2", `%0 = ${ADD}`],
  ['%0 = "tf.Ad|d"', "tf.AddV2", `%0 = ${ADD}`],
  ["addv|", "tf.AddV2", `%result = ${ADD}`],
  ['%0 = "tf.Ne|"(%a) : (i1) -> i1', "tf.Neg", '%0 = "tf.Neg"(%a) : (i1) -> i1'],
  ['%0 = "|"', "tf.", '%0 = "tf."'],
  ["%0 = stablehlo.ad|", "stablehlo.add", "%0 = stablehlo.add %lhs, %rhs : tensor<4xf32>"],
  ["%0 = arith.add|", "arith.addi", "%0 = arith.addi %lhs, %rhs : i32"],
  ["ret|", "return", "return %result0 : tensor<2xf32>"],
  ['"x.y"(%i, |\n    x.deeper', "%a", '"x.y"(%i, %a\n    x.deeper'],
  ['%0 = "tf.AddV|\n    x.deeper', "tf.AddV2", `%0 = ${ADD}\n    x.deeper`],
  ['"x.y"(%m#|)', "%m#1", '"x.y"(%m#1)'],
  ['"x.y"(%|m#0, %a)', "%i", '"x.y"(%i, %a)'],
  ["%0 = call @|", "@g", "%0 = call @g(%arg0, %arg1) : (tensor<i32>, tensor<2xf32>) -> tensor<2xf32>"],
  ['"x.y"() {f = @"|"}', "@g", '"x.y"() {f = @g}'],
  ['"tf.Conv2D"(%a, %a) {pad|}', "padding", '"tf.Conv2D"(%a, %a) {padding = "SAME"}'],
  ['"tf.Conv2D"(%a, %a) {pad| = "VALID"}', "padding", '"tf.Conv2D"(%a, %a) {padding = "VALID"}'],
  ['"tf.Conv2D"(%a, %a) {padding = "|"}', '"VALID"', '"tf.Conv2D"(%a, %a) {padding = "VALID"}'],
  ['"tf.Conv2D"(%a, %a) {padding = "V|, b = "c"}', '"VALID"', '"tf.Conv2D"(%a, %a) {padding = "VALID", b = "c"}'],
  ['"tf.Cast"(%a) {|', "Truncate", '"tf.Cast"(%a) {Truncate = false'],
  ['"tf.While"(%a) {cond = |}', "@g", '"tf.While"(%a) {cond = @g}'],
  [
    '"x.y"() {device = "/GPU:1"} : () -> ()\n"x.y"() {device = "|"}',
    '"/GPU:1"',
    '"x.y"() {device = "/GPU:1"} : () -> ()\n"x.y"() {device = "/GPU:1"}',
  ],
  ['"x.y"() {p = #mhlo<precision H|>}', "HIGHEST", '"x.y"() {p = #mhlo<precision HIGHEST>}'],
  ['"x.y"() : () -> tensor<2x?xf|>', "f16", '"x.y"() : () -> tensor<2x?xf16>'],
  ['"x.y"() : () -> tensor<*x!tf_type.|>', "!tf_type.variant", '"x.y"() : () -> tensor<*x!tf_type.variant>'],
  ['"x.y"() : () -> tens|<2xf32>', "tensor", '"x.y"() : () -> tensor<2xf32>'],
])("%s takes %s", (line, label, expected) => {
  expect(complete(inModel(line)).accept(label)).toBe(inModel(expected));
});

test.each(["%|", "// %|", '"x.y"() : () -|', '"x.y"() {a = 1.|}', '"x.y"|', '"x.y"() {a = "b.|"}', "^bb1(%|"])(
  "%s has nothing to offer",
  (line) => expect(labels(line)).toEqual([]),
);

describe("ops", () => {
  test("a snippet has fields for operands, required attributes and types", () => {
    expect(complete(inModel("%0 = tf.Conv2D|")).snippet("tf.Conv2D")).toBe(
      '"tf.Conv2D"(${1:%input}, ${2:%filter}) {strides = [${3:1, 1, 1, 1}], padding = ${4|"SAME","VALID","EXPLICIT"|}} : (${5:tensor<*xf32>}, ${6:tensor<*xf32>}) -> ${7:tensor<*xf32>}',
    );
  });

  test("a name that starts with the word in another case comes before loose matches", () => {
    expect(labels("%0 = tf.conv2|")[0]).toBe("tf.Conv2D");
  });

  test("a short dialect's name offers dialects, and no ops that merely contain it", () => {
    expect(labels("%0 = tf|").filter((label) => !label.endsWith("."))).toEqual([]);
  });

  test("types that must agree are filled in together", () => {
    expect(complete(inModel("%0 = tf.Const|")).snippet("tf.Const")).toBe(
      '"tf.Const"() {value = dense<${1:0}> : ${2:tensor<i32>}} : () -> ${2:tensor<i32>}',
    );
  });

  test("a name's `$` and `}` stay text in a snippet", () => {
    expect(snippetText(["@a$b", { text: "{$1}" }])).toBe("@a\\$b${1:{\\$1\\}}");
  });

  test("there are as many results as are named", () => {
    expect(complete(inModel("%0:2 = tf.IdentityN|")).accept("tf.IdentityN")).toContain(
      "-> (tensor<*xf32>, tensor<*xf32>)",
    );
  });

  test("an island wraps the generic form, with no results", () => {
    const line = 'tf_executor.graph {\n %0:2 = tf_executor.island wraps "tfl.ad|"\n }';
    expect(complete(inModel(line)).accept("tfl.add")).toContain('wraps "tfl.add"(%lhs, %rhs) {');
  });

  test("an empty file starts with a module or a function", () => {
    expectValid(complete("|").accept("module"));
    expectValid(complete("func.fu|").accept("func.func"));
  });

  const FLOAT = "tensor<f32>";
  test.each([
    ["tf.Cast", { x: "tensor<*xf32>" }],
    ["tf.ReadVariableOp", { resource: "tensor<*x!tf_type.resource>" }],
    ["tfl.add", { lhs: "tensor<*xf32>", rhs: "tensor<*xf32>" }],
    ["stablehlo.compare", { lhs: "tensor<4xf32>", rhs: "tensor<4xf32>" }],
    ["stablehlo.while", { initial: FLOAT, condition: "tensor<i1>" }],
    ["stablehlo.reduce", { input: "tensor<4xf32>", initial: FLOAT }],
    ["arith.cmpf", { lhs: "f32", rhs: "f32" }],
    ["scf.for", { lower: "index", upper: "index", step: "index" }],
    ["scf.while", { initial: "i32", condition: "i1" }],
    ["func.call_indirect", { callee: `(${FLOAT}) -> ${FLOAT}`, argument: FLOAT }],
    ["tf.IfRegion", { cond: "tensor<i1>", then: FLOAT, else: FLOAT }],
    ["tf.WhileRegion", { input: FLOAT, condition: "tensor<i1>" }],
    ["tf_device.launch", { value: FLOAT }],
    ["tf_device.cluster", { value: FLOAT }],
    ["tf_device.replicate", { first: FLOAT, second: FLOAT }],
    ["tf_executor.graph", { value: FLOAT }],
  ])("%s verifies once its operands exist", (name, operands) => {
    const inputs = Object.entries(operands).map(([value, type]) => `%${value}: ${type}`);
    expectValid(complete(`func.func @f(${inputs.join(", ")}) {\n  ${name}|\n  return\n}`).accept(name));
  });

  test.each(dialects.all.map(({ name }) => name))("every op of %s reads back, with its required attributes", (name) => {
    for (const quote of ['"', ""]) {
      const { proposals } = complete(`${quote}${name}.|`);
      const texts = proposals.map(({ label, isBeginning, text }) =>
        isBeginning ? complete(`${quote}${label}|`).accept(label) : plainText(text),
      );
      const errors = errorsOf(texts.join("\n// -----\n"));
      expect(errors.filter(({ code }) => ["syntax", "missing-attribute", "internal"].includes(code))).toEqual([]);
    }
  });
});

describe("values", () => {
  test.each([
    ["the written type", '"tf.AddV2"(%a, %|) : (tensor<2xf32>, tensor<i32>) -> i1', ["%i"]],
    ["the written element type", '"tf.Neg"(%|) : (tensor<*xi32>) -> tensor<*xi32>', ["%i"]],
    ["the other operand's type", '"tf.AddV2"(%i, |)', ["%i"]],
    ["a type that the op allows", '"tf.StringJoin"(%|', ["%s"]],
    ["the callee's type", "call @g(%|)", ["%i"]],
    ["the type of a branch's argument", '"tf.If"(%i, %i, %|) {then_branch = @g}', ["%m#1", "%a"]],
    ["the function's result type", "return %|", ["%m#1", "%a"]],
    ["the type in custom syntax", "%0 = stablehlo.add %|, %a : tensor<i32>", ["%i"]],
  ])("those of %s come first", (_, line, first) => {
    expect(labels(line).slice(0, first.length)).toEqual(first);
  });

  test("the nearest come first, and none of the op itself, of later ops, of closed regions or of other functions", () => {
    const line =
      '"x.r"() ({ %in = "x.y"() : () -> i1 }) : () -> ()\n  %own = "x.r"() ({\n    %near = "x.y"() : () -> i1\n    "x.y"(%|)\n  }) : () -> i1';
    expect(labels(line)).toEqual(["%near", "%m#0", "%m#1", "%a", "%i", "%s"]);
  });

  const branching = (left: string, join: string) => `func.func @f(%c: i1) {
  cf.br ^top
^left:
  %l = "x.y"() : () -> i1
  ${left}
  cf.br ^join(%l : i1)
^top:
  %t = "x.y"() : () -> f32
  cf.cond_br %c, ^left, ^join(%c : i1)
^join(%j: i1):
  ${join}
  return
}`;

  test("only blocks that dominate are in sight, even later ones", () => {
    expect(complete(branching("", '"x.y"(%|)')).labels).toEqual(["%j", "%t", "%c"]);
    expect(complete(branching('"x.y"(%|)', "")).labels).toEqual(["%l", "%t", "%c"]);
  });

  test("blocks, and the types of their arguments", () => {
    expect(complete(branching("", "cf.br ^|")).labels).toEqual(["^left", "^top", "^join"]);
    expect(complete(branching("", "cf.br ^join(%|")).labels).toEqual(["%j", "%c", "%t"]);
    expect(complete(branching("", "cf.br ^exit\n^|")).labels).toEqual(["^exit"]);
  });

  test("a long function gives the nearest, and what is typed finds the rest", () => {
    const ops = Array.from({ length: 3000 }, (_, index) => `%${index} = "x.y"() : () -> i1`).join("\n");
    const at = (typed: string) => complete(inFunction([], `${ops}\n"x.y"(${typed}|)`));
    expect(at("%")).toMatchObject({ isIncomplete: true, labels: expect.objectContaining({ length: 200, 0: "%2999" }) });
    expect(at("%1").labels[0]).toBe("%1");
    expect(at("%17")).toMatchObject({ isIncomplete: false, labels: expect.arrayContaining(["%170"]) });
  });
});

describe("attributes", () => {
  test("required names come first, and those that are written are left out", () => {
    expect(labels('"tf.Conv2D"(%a, %a) <{|, strides = [1]}> {dilations = []}')).toEqual([
      "padding",
      "use_cudnn_on_gpu",
      "explicit_paddings",
      "data_format",
    ]);
  });

  test("a function's argument has its own", () => {
    expect(complete("func.func @f(%a: i1 {|})").labels).toContain("tf_saved_model.index_path");
  });

  test("a dictionary may run over several lines", () => {
    expect(labels('"tf.Conv2D"(%a, %a) {\n    strides = [1],\n    |\n  }')[0]).toBe("padding");
  });

  test.each([
    ['"tf.MatMul"(%a, %a) {transpose_a = |}', "true"],
    ['"stablehlo.compare"(%a, %a) {comparison_direction = #|}', "#stablehlo<comparison_direction LT>"],
    ['"tfl.mirror_pad"(%a, %i) {mode = |', "#tfl<mirror_pad_attr SYMMETRIC>"],
    ['"mhlo.dot"(%a, %a) {precision_config = [#|]}', "#mhlo<precision HIGH>"],
    ["%0 = stablehlo.compare |", "LT"],
    ["%0 = stablehlo.compare LT, %a, %a, |", "TOTALORDER"],
    ["%0 = arith.cmpi s|", "slt"],
    ['"x.y"() {a = #|}', "#map"],
  ])("%s offers %s", (line, label) => expect(labels(line)).toContain(label));
});

describe("names", () => {
  test("locations are offered in loc(…), and only there", () => {
    expect(labels('"x.y"() : () -> () loc(#|)')).toEqual(["#loc1"]);
    expect(labels('"x.y"() {a = #|}')).not.toContain("#loc1");
  });

  test("symbols are those of the nearest module, or of the one before `::`", () => {
    const text = (name: string) =>
      `module @in {\n func.func private @"<b>x"()\n}\nfunc.func @f() {\n "x.y"() {f = ${name}}\n}`;
    expect(complete(text("@|")).labels).toEqual(["@in", "@f"]);
    expect(complete(text("@in::@|")).labels).toEqual(['@"<b>x"']);
  });

  test("resources", () => {
    const data = '{-# dialect_resources: { builtin: { weights: "0x0400000000000000" } } #-}';
    expect(complete(`"x.y"() {a = dense_resource<|>}\n${data}`).labels).toEqual(["weights"]);
  });

  test("a function's header gets no names that exist", () => {
    expect(complete("func.func private @g()\nfunc.func @|").labels).toEqual([]);
  });
});

describe("types", () => {
  test("the operands' own come first", () => {
    expect(labels('%0 = "x.y"(%a, %i) : |')[0]).toBe("(tensor<2xf32>, tensor<i32>) -> tensor<2xf32>");
    expect(labels('%0 = "x.y"(%a, %i) : (tensor<2xf32>, |)')[0]).toBe("tensor<i32>");
  });

  test("those of the file, its aliases, and those of the dialects", () => {
    expect(labels('"x.y"() : () -> |')).toEqual(
      expect.arrayContaining(["tensor<!tf_type.string>", "!bytes", "bf16", "!quant.uniform<i8:f32, 1.0:0>"]),
    );
  });

  test("each of a dialect's is valid", () => {
    const types = [...DIALECT_ELEMENT_TYPES, ...OTHER_DIALECT_TYPES].map((type) => plainText(template(type)));
    expectValid(`func.func private @f(${types.join(", ")})`);
  });
});

describe("RUN lines", () => {
  test.each([
    ["// RUN: tf-opt %s -tf-sh| -cse", "-tf-shape-inference", "// RUN: tf-opt %s -tf-shape-inference -cse"],
    ["// RUN: tf-opt --c|", "--cse", "// RUN: tf-opt --cse"],
    ["// RUN:   -|", "-cse", "// RUN:   -cse"],
    ["// RUN: tf-opt -pass-pipeline='func.func(a, c|)'", "cse", "// RUN: tf-opt -pass-pipeline='func.func(a, cse)'"],
  ])("%s takes %s", (line, label, expected) => expect(complete(line).accept(label)).toBe(expected));

  test.each(["// RUN: FileCheck -|", "// RUN: tf-|", "// RUN: tf-opt -p 'cse{|}'", "// tf-opt -|"])(
    "%s has no pass",
    (line) => expect(complete(line).labels).toEqual([]),
  );
});

test("an op far down a long list is offered by its name, and then written out", () => {
  const { labels, accept, isIncomplete } = complete(inModel('%0 = "tf.|'));
  expect([isIncomplete, labels.includes("tf.Foo1")]).toEqual([true, false]);
  const named = accept("tf.Sqrt");
  expect(named).toBe(inModel('%0 = "tf.Sqrt"'));
  expect(complete(named.replace('Sqrt"', 'Sqrt|"')).accept("tf.Sqrt")).toContain('%0 = "tf.Sqrt"(%x) : (');
});
