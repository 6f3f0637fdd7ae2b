import { expect, test } from "vitest";
import { plainText } from "../../../server/src/ide/editing/completion/template";
import { openText } from "../../support/document";
import { hoverText } from "../../support/hover";
import { diagnose } from "../../support/mlir";
import { applied, withCursor } from "../editing/support";
import { constant, documentOf, typed } from "./support";

function hintsIn(document) {
  const hints = document.reading.inlayHints({ start: 0, end: document.buffer.length }, { inferredTypes: true });
  const nameBefore = (offset) => /%[\w:]+$/.exec(document.buffer.slice(Math.max(0, offset - 50), offset))[0];
  return hints.map(({ offset, label }) => nameBefore(offset) + label);
}

const expectHints = (text: string, hints: string[]) =>
  expect(hintsIn(documentOf(text).document)).toEqual(hints.map(typed));

const CHAIN = `func.func @main(%x: <?x3>, %w: <3x5>) {
  %a = "tf.MatMul"(%x, %w) : (<?x3>, <3x5>) -> <*>
  %b = "tf.Tanh"(%a) : (<*>) -> <*>
  %c = "tf.Tanh"(%x) : (<?x3>) -> <?x3>
  return
}`;

test("a type is inferred along a chain, and hinted only where it says more", () => {
  expectHints(CHAIN, ["%a: <?x5>", "%b: <?x5>"]);
  expect(hoverText(typed(CHAIN), "%b")).toContain("Inferred: tensor<?x5xf32>");
});

test("an edit far above changes what is inferred", () => {
  const { text, document } = documentOf(CHAIN);
  hintsIn(document);
  for (const { index } of [...text.matchAll(/3x5/g)]) document.edit({ start: index, end: index + 3 }, "3x7");
  expect(hintsIn(document)).toEqual(["%a: <?x7>", "%b: <?x7>"].map(typed));
});

test("sizes go through the ops that compute a shape", () =>
  expectHints(
    `func.func @main(%x: <6x?>, %y: <?>) {
  ${["%zero", "%one", "%rest"].map((name, at) => constant(name, ["0", "1", "4"][at], at < 2 ? "<1xi32>" : "<i32>")).join("\n")}
  %shape = "tf.Shape"(%x) : (<6x?>) -> <2xi32>
  %rows = "tf.StridedSlice"(%shape, %zero, %one, %one) {shrink_axis_mask = 1} : (<2xi32>, <1xi32>, <1xi32>, <1xi32>) -> <i32>
  %twice = "tf.AddV2"(%rows, %rows) : (<i32>, <i32>) -> <i32>
  %sizes = "tf.Pack"(%twice, %rest) : (<i32>, <i32>) -> <2xi32>
  %out = "tf.Reshape"(%y, %sizes) : (<?>, <2xi32>) -> <*>
  return
}`,
    ["%out: <12x4>"],
  ));

const callOf = (name: string, operand: string, type: string) =>
  `${name} = "tf.PartitionedCall"(${operand}) {f = @g, config = "", config_proto = "", executor_type = ""} : (${type}) -> <*>`;
const calling = (visibility: string) => `func.func @main(%x: <2x3>, %y: <2x4>) {
  ${callOf("%a", "%x", "<2x3>")}
  ${callOf("%b", "%y", "<2x4>")}
  return
}
func.func ${visibility} @g(%p: <*>) -> <*> {
  %n = "tf.Neg"(%p) : (<*>) -> <*>
  return %n : <*>
}`;

test("a private function has what all its callers agree on, and a public one may be called with anything", () => {
  expectHints(calling("private"), ["%a: <2x?>", "%b: <2x?>", "%n: <2x?>"]);
  expectHints(calling(""), []);
});

test("it goes through islands, and takes what both branches agree on", () =>
  expectHints(
    `func.func @main(%c: <i1>, %x: <2x3>, %y: <2x4>) {
  tf_executor.graph {
    %a:2 = tf_executor.island wraps "tf.Neg"(%x) : (<2x3>) -> <*>
    tf_executor.fetch
  }
  %b = "tf.IfRegion"(%c) ({
    "tf.Yield"(%x) : (<2x3>) -> ()
  }, {
    "tf.Yield"(%y) : (<2x4>) -> ()
  }) {is_stateless = true} : (<i1>) -> <*>
  return
}`,
    ["%a:2: <2x3>, !tf_executor.control", "%b: <2x?>"],
  ));

test("a value that a loop carries, or that recursion gives, is not taken to keep its first shape", () =>
  expectHints(
    `func.func @main(%c: <i1>, %x: <2>) {
  %a = "tf.WhileRegion"(%x) ({
  ^bb0(%p: <?>):
    "tf.Yield"(%c) : (<i1>) -> ()
  }, {
  ^bb0(%p: <?>):
    ${constant("%axis", "0", "<i32>")}
    %longer = "tf.ConcatV2"(%p, %x, %axis) : (<?>, <2>, <i32>) -> <?>
    "tf.Yield"(%longer) : (<?>) -> ()
  }) {is_stateless = true, shape_invariant} : (<2>) -> <?>
  return
}
func.func private @r(%p: <*>) -> <*> {
  %again = call @r(%p) : (<*>) -> <*>
  return %again : <*>
}`,
    [],
  ));

test("a loop keeps the sizes that no round changes, even where a change takes two rounds to show", () =>
  expectHints(
    `func.func @main(%c: <i1>, %x: <2x3>) {
  %r:3 = "tf.WhileRegion"(%x, %x, %x) ({
  ^bb0(%p: <*>, %q: <*>, %s: <*>):
    "tf.Yield"(%c) : (<i1>) -> ()
  }, {
  ^bb0(%p: <*>, %q: <*>, %s: <*>):
    ${constant("%axis", "0", "<i32>")}
    %longer = "tf.ConcatV2"(%q, %s, %axis) : (<*>, <*>, <i32>) -> <*>
    "tf.Yield"(%q, %longer, %s) : (<*>, <*>, <*>) -> ()
  }) {is_stateless = true, shape_invariant} : (<2x3>, <2x3>, <2x3>) -> (<*>, <*>, <*>)
  return
}`,
    ["%r:3: <?x3>, <?x3>, <2x3>", "%longer: <?x3>"],
  ));

test("a variable keeps its shape in a callee whose type doesn't give it", () =>
  expectHints(
    `func.func @main(%v: tensor<!tf_type.resource<tensor<8xf32>>>) {
  ${callOf("%a", "%v", "tensor<!tf_type.resource<tensor<8xf32>>>")}
  return
}
func.func private @g(%p: tensor<*x!tf_type.resource>) -> <*> {
  %read = "tf.ReadVariableOp"(%p) : (tensor<*x!tf_type.resource>) -> <*>
  return %read : <*>
}`,
    ["%a: <8>", "%read: <8>"],
  ));

test("a chain may be of any length", () => {
  const ops = Array.from({ length: 20_000 }, (_, at) => `%v${at + 1} = "tf.Neg"(%v${at}) : (<*>) -> <*>`);
  const text = typed(`func.func @f(%x: <2>) {\n%v0 = "tf.Neg"(%x) : (<2>) -> <*>\n${ops.join("\n")}\nreturn\n}`);
  const pauses = [...openText(text).reading.hoverWithPauses(text.indexOf("%v20000") + 1)];
  expect(pauses.length).toBeGreaterThan(100);
  expect(hoverText(text, "%v20000")).toContain("Inferred: tensor<2xf32>");
});

test.each([
  ['%0 = "tf.MatMul"(%x, %w) : (<?x3>, <3x5>) -> |', "<?x5>"],
  ['%0 = "tf.MatMul"(%x, %w) : |', "(<?x3>, <3x5>) -> <?x5>"],
  ['%0 = "tf.Transpose"(%w, %perm) : (<3x5>, <2xi32>) -> t|', "<5x3>"],
  ['%0 = "tf.Less"(%x, %x) : |', "(<?x3>, <?x3>) -> <?x3xi1>"],
  ['%0:3 = "tf.Unpack"(%w) : (<3x5>) -> |', "(<5>, <5>, <5>)"],
  ["%0 = stablehlo.transpose %w, dims = [1, 0] : (<3x5>) -> |", "<5x3>"],
])("completion writes the result type of %s", (line, expected) => {
  const marked = `func.func @f(%x: <?x3>, %w: <3x5>) {\n  ${constant("%perm", "[1, 0]", "<2xi32>")}\n  ${line}\n  return\n}`;
  const { offset, editing } = withCursor(typed(marked));
  const [first] = editing.complete(offset, () => []).proposals;
  expect(plainText(first.text ?? [first.label])).toBe(typed(expected));
});

test.each([
  ["a warning", (type) => `%a = "tf.MatMul"(%x, %w) : (<2x3>, <3x5>) -> ${type}`],
  ["an error", (type) => `%a = stablehlo.dot %x, %w : (<2x3>, <3x5>) -> ${type}`],
])("the fix for %s writes the inferred type at the op, its uses and the function's result", (_, op) => {
  const model = (type) =>
    typed(`func.func @f(%x: <2x3>, %w: <3x5>) -> (<2x3>, ${type}) {
  ${op(type)}
  "acme.use"(%a, %x, %a) : (${type}, <2x3>, ${type}) -> ()
  return %x, %a : <2x3>, ${type}
}`);
  const wrong = model("<2x3>");
  const [fix] = openText(wrong).fixes({ start: 0, end: wrong.length });
  expect(fix.title).toBe("Write the inferred type, tensor<2x5xf32>");
  const edits = fix.edits.toSorted((left, right) => left.span.start - right.span.start);
  expect(applied(wrong, edits)).toBe(model("<2x5>"));
  expect(diagnose(model("<2x5>"))).toEqual([]);
});

const PRODUCT = '"tf.MatMul"(%x, %w) : (<2x3>, <3x5>) -> <2x4>';
const returning = (body: string) => `func.func @f(%x: <2x3>, %w: <3x5>) -> <2x4> {\n${body}\nreturn %a : <2x4>\n}`;

test.each([
  ["an alias", `!t = <2x4>\n${returning(`%a = ${PRODUCT}`).replaceAll("<2x4>", "!t")}`],
  ["CRLF", returning(`%a = ${PRODUCT}`).replaceAll("\n", "\r\n")],
  [
    "a graph",
    returning(
      `%a = tf_executor.graph {\n%p:2 = tf_executor.island wraps ${PRODUCT}\ntf_executor.fetch %p#0 : <2x4>\n}`,
    ),
  ],
  ["a user with one type", returning(`%p = ${PRODUCT}\n%a = stablehlo.tanh %p : <2x4>`)],
  [
    "a generic function",
    `"func.func"() <{function_type = (<2x3>, <3x5>) -> <2x4>, sym_name = "f"}> ({
^bb0(%x: <2x3>, %w: <3x5>):
  %a = ${PRODUCT}
  "func.return"(%a) : (<2x4>) -> ()
}) : () -> ()`,
  ],
])("the fix leaves valid text with %s", (_, short) => {
  const wrong = typed(short);
  const [{ edits }] = openText(wrong).fixes({ start: 0, end: wrong.length });
  const sorted = edits.toSorted((left, right) => left.span.start - right.span.start);
  expect(diagnose(applied(wrong, sorted))).toEqual([]);
});
