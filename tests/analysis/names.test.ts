import { describe, expect, test } from "vitest";
import { openText } from "../support/document";
import { diagnose, errorsOf, expectError, expectValid, inFunction } from "../support/mlir";

const make = (name: string, type = "i32") => `${name} = "acme.make"() : () -> ${type}`;
const use = (name: string, type = "i32") => `"acme.use"(${name}) : (${type}) -> ()`;
const nest = (...ops: string[]) => `"acme.nest"() ({\n${ops.join("\n")}\n}) : () -> ()`;
const body = (...ops: string[]) => inFunction(["i32"], ops.join("\n  "));

test("a long name is cut between characters", () => {
  const [{ message }] = errorsOf(body(`func.call @"${"a😀".repeat(100)}"() : () -> ()`));
  expect(message).toMatch(/…/);
  expect(message.isWellFormed()).toBe(true);
});

describe("values", () => {
  test.each([
    ["undefined-value", body(make("%weights"), use("%wieghts")), "%wieghts is not defined. Did you mean %weights?"],
    ["undefined-value", body(nest(make("%x")), use("%x")), "only inside another region"],
    ["redefined-value", body(make("%x"), make("%x")), "%x is already defined"],
    ["redefined-value", body(nest(make("%a"))), "%a is already defined"],
    [
      "result-number",
      body(make("%x:2", "(i32, i32)"), use("%x#2")),
      "%x has 2 values, counted from #0, so there is no #2",
    ],
    ["type-mismatch", body(use("%a", "f32")), "%a is used as f32, but it is i32"],
    ["operand-count", body(use("%a, %a")), "2 operands, but types for 1"],
    ["result-count", body(make("%x, %y"), use("%y")), "has 1 result here, but there are names for 2"],
    ["dominance", body(use("%x"), make("%x")), "%x is used before it is defined"],
    [
      "dominance",
      body(`%x = ${nest(use("%x")).replace("-> ()\n}) : () -> ()", "-> ()\n}) : () -> i32")}`),
      "inside the op that defines it",
    ],
    [
      "dominance",
      body("tf_executor.graph {", `%x, %done = tf_executor.island wraps "acme.use"(%x) : (i32) -> i32`, "}"),
      "inside the op that defines it",
    ],
    ["isolation", `${make("%x")}\n${body(use("%x"))}`, "defined outside this func.func"],
  ])("%s", (code, text, message) => {
    expect(expectError(text, message).code).toBe(code);
  });

  test("an error links to the other place", () => {
    const text = body(use("%a", "f32"));
    expect(expectError(text, "is used as").related).toEqual([
      { span: { start: text.indexOf("%a"), end: text.indexOf("%a") + 2 }, message: "%a is defined here" },
    ]);
  });

  test.each([
    ["a name again after the region that had it", body(nest(make("%x")), make("%x"))],
    ["an op's own result name inside it", body(`%x = "acme.nest"() ({\n${make("%x")}\n}) : () -> i32`)],
    ["a use before the definition in a module", `module {\n${use("%x")}\n${make("%x")}\n}`],
    ["a use before the definition in what may be a graph", body(nest(use("%x"), make("%x")))],
    ["an alias for a type", `!t = i32\n${body(use("%a", "!t"))}`],
    ["unknown types that may be spelled in two ways", body(make("%x", "!acme.t<1.0>"), use("%x", "!acme.t<1.00>"))],
  ])("accepts %s", (_, text) => {
    expectValid(text);
  });
});

describe("blocks", () => {
  const jump = (...targets: string[]) => `"acme.jump"()[${targets.join(", ")}] : () -> ()`;

  test("a definition must lie on every path to its use", () => {
    const diamond = (last: string) =>
      body(make("%top"), jump("^left", "^join"), "^left:", make("%x"), jump("^join"), "^join:", last);
    expectValid(diamond(use("%top")));
    expectError(diamond(use("%x")), "doesn't lie on every path");
  });

  test("a definition may come later in the text, and nothing is checked where nothing leads", () => {
    expectValid(
      body(
        jump("^def"),
        "^use:",
        use("%x"),
        "func.return",
        "^def:",
        make("%x"),
        jump("^use"),
        "^dead:",
        use("%y"),
        make("%y"),
      ),
    );
  });

  test.each([
    [body(jump("^lopo"), "^loop:"), "^lopo is not a block of this region. Did you mean ^loop?"],
    [body(jump("^b"), "^b:", jump("^b"), "^b:"), "^b is already defined"],
    [nest("^entry:", jump("^entry")), "entry block"],
  ])("%#", (text, message) => {
    expectError(text, message);
  });
});

describe("aliases", () => {
  test.each([
    [`#sizes = [1]\n"acme.op"() {a = #size} : () -> ()`, "The alias #size is not defined. Did you mean #sizes?"],
    [`${make("%x", "!t")}\n!t = i32`, "used before it is defined"],
    ["#a = 1\n#a = 2", "#a is already defined"],
    ["!t = tuple<!t>", "used before it is defined"],
    [`${make("%x")} loc(#nowhere)`, "#nowhere is not defined"],
  ])("%j", (text, message) => {
    expectError(text, message);
  });
});

describe("functions", () => {
  const CALLEE = "func.func private @callee(i32) -> i32\n";

  test.each([
    [body("call @calee(%a) : (i32) -> i32"), "@calee is not defined. Did you mean @callee?"],
    [body("call @callee() : () -> i32"), "This call has 0 operands, but @callee takes 1."],
    [body("call @callee(%a) : (i32) -> f32"), "Result #0 of this call is f32, but @callee returns i32."],
    [`module {\n${body("func.call @callee(%a) : (i32) -> i32")}}`, "not defined in this module"],
    ["func.func @f() -> i32 {\n  return\n}", "This return has 0 operands, but @f returns 1."],
    ["func.func @f(%a: i1) -> i32 {\n  return %a : i1\n}", "Operand #0 of this return is i1, but @f returns i32."],
    ["func.func @f(%a: i32) {\n  call @callee(%a) : (i32) -> i32\n}", "no terminator"],
    [`func.func @f() {\n  return\n  ${make("%x")}\n}`, "no op can follow it"],
    ["func.func @f()", "can't be public"],
    [CALLEE, "@callee is already defined"],
    ["func.return", "belongs directly in a func.func"],
  ])("%j", (text, message) => {
    expectError(CALLEE + text, message);
  });
});

describe("expected-error", () => {
  test.each([
    [`${use("%x")} // expected-error {{undeclared}}`],
    [`// expected-error @+1 {{undeclared}}\n${use("%x")}`],
    [`${use("%x")}\n// expected-error-re@-1 {{un{{.*}}}}`],
    [`// expected-error @below {{a}}\n// expected-note @below {{b}}\n${use("%x")}`],
    [`// expected-error @+1 {{on the op's first line}}\n"acme.use"(\n  %x) : (i32) -> ()`],
  ])("%j makes a hint", (text) => {
    expect(diagnose(text)).toMatchObject([{ severity: "hint", code: "undefined-value" }]);
  });

  test("an error on another line stays one", () => {
    expect(diagnose(`// expected-error @+1 {{a}}\n${use("%x")}\n${use("%y")}`).map(({ severity }) => severity)).toEqual(
      ["hint", "error"],
    );
  });
});

test("past the limit, one more diagnostic names it", () => {
  const found = openText(`${use("%x")}\n`.repeat(10)).diagnostics({ most: 3 });
  expect(found.map(({ code }) => code)).toEqual(["undefined-value", "undefined-value", "undefined-value", "limit"]);
});

test("ops that look alike are each held against their own constants", () => {
  const reshape = (
    index,
    sizes,
  ) => `  %c${index} = "tf.Const"() {value = dense<${sizes}> : tensor<2xi32>} : () -> tensor<2xi32>
  %r${index} = "tf.Reshape"(%x, %c${index}) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>\n`;
  const body = ["[2, 3]", "[3, 2]", "[2, 3]", "[2, -1]", "[3, 2]", "[2, 3]"].map((sizes, index) =>
    reshape(index, sizes),
  );
  const errors = errorsOf(`func.func @f(%x: tensor<6xf32>) {\n${body.join("")}  return\n}\n`);
  expect(errors.map(({ line }) => line)).toEqual([5, 11]);
});

test("checking comes to an end, even if it is given up at each pause", () => {
  const document = openText('"acme.use"(%x) : (i1) -> ()\n'.repeat(200).concat("// -----\n").repeat(3));
  let slices = 1;
  while (!document.check().next().done && slices < 100) slices++;
  expect(slices).toBeGreaterThan(3);
  expect(slices).toBeLessThan(100);
  expect(document.diagnostics()).toHaveLength(600);
});

test("uses that agree with each other on a wrong type are one error", () => {
  const uses = (types: string[]) => inFunction(["i32"], types.map((type) => `"a.b"(%a) : (${type}) -> ()`).join("\n"));
  expect(errorsOf(uses(["i64", "i8"]))).toHaveLength(2);
  expect(errorsOf(uses(Array(5).fill("i64")))).toMatchObject([
    { line: 2, message: expect.stringContaining("4 later uses") },
  ]);
});
