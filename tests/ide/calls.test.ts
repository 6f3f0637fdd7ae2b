import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { callsIn, callsTo, entryReasons } from "../../server/src/ide/calls";
import { placeSpan } from "../../server/src/syntax/positions";
import type { Op } from "../../server/src/syntax/tree";
import { dialects } from "../support/dialects";

function analyze(text: string) {
  const document = new AnalyzedDocument(text, dialects);
  const analysis = document.analysisOf(document.syntax.sections.first!);
  return { analysis, func: (name: string) => analysis.names.symbols.get(name)!.definitions[0].item as Op };
}

const around = (op: string) => `#inner = [@f]
#outer = #inner
func.func private @f()
func.func private @g()
module @nested { func.func private @h() }
"tf_saved_model.global_tensor"() {sym_name = "weights"} : () -> ()
func.func @caller(%c: tensor<i1> {tf_saved_model.bound_input = @weights}) attributes {tf._implements = #tf_type.func<@g, {}>} {
  ${op}
  return
}`;

describe("the calls of an op", () => {
  test.each([
    ["call @f() : () -> ()", ["@f: the callee"]],
    ['"tf.While"() {cond = @f, body = @g} : () -> ()', ["@f: the loop's condition", "@g: the loop's body"]],
    ['"tf.Case"(%c) <{branches = [@g, @f]}> : (tensor<i1>) -> ()', ["@g: branch 0", "@f: branch 1"]],
    ['"tf.PartitionedCall"() {f = #tf_type.func<@f, {}>} : () -> ()', ["@f: the callee"]],
    ['"tf.Case"(%c) {branches = #outer} : (tensor<i1>) -> ()', ["#outer: branch 0"]],
    ['"tf_device.launch_func"() {func = @nested::@h} : () -> ()', ["@h: the function launched on the device"]],
    ['"tfl.call_once"() {session_init_function = "f"} : () -> ()', ['"tfl.call_once": the initializer, run once']],
    ["stablehlo.custom_call @g() {called_computations = [@f]} : () -> ()", ["@f: called computation 0"]],
    ['"acme.op"() {config = {then = @f}, data = @weights} : () -> ()', ["@f: the function in config"]],
    ['"tfg.f"() : () -> ()\n"tfg.weights"() : () -> ()\n"tfg.Add"() : () -> ()', ['"tfg.f": the callee']],
    ["acme.run @f with #outer", ["@f: the callee", "#outer: the callee"]],
    ['"tf.If"(%c {then_branch = @f', ["@f: the callee"]],
    ["acme.region {\n call @g() : () -> ()\n }", ["@g: the callee"]],
  ])("%s", (op, expected) => {
    const text = around(op);
    const { analysis, func } = analyze(text);
    const calls = callsIn(func("@caller"), analysis);
    const described = calls.map(({ op, place, role }) => {
      const { start, end } = placeSpan(op, place);
      return `${text.slice(start, end)}: ${role}`;
    });
    expect(described).toEqual(expected);
    for (const { callee, place } of calls)
      expect(callsTo(callee!, analysis).map((call) => call.place.offset)).toContain(place.offset);
  });

  test("a callee that is absent is still named", () => {
    const { analysis, func } = analyze(around("call @absent() : () -> ()"));
    expect(callsIn(func("@caller"), analysis)).toMatchObject([{ path: ["absent"], callee: undefined }]);
  });
});

test.each([
  ["func.func @f() attributes {tf.entry_function = {}}", ["tf.entry_function"]],
  ['func.func @f() attributes {tf_saved_model.exported_names = ["a", "b"]}', ['exported as "a", "b"']],
  ['func.func @f() attributes {tf_saved_model.initializer_type = "init_op"}', ["saved-model initializer (init_op)"]],
  [
    '"tf_saved_model.session_initializer"() {initializers = [@f]} : () -> ()\nfunc.func @f()',
    ["saved-model initializer"],
  ],
  ["func.func @main()", ["public main"]],
  ["func.func private @main()", []],
  ["func.func @f()", []],
])("entry: %s", (text, reasons) => {
  const { analysis, func } = analyze(text);
  expect(entryReasons(func(text.includes("@main") ? "@main" : "@f"), analysis)).toEqual(reasons);
});
