import { describe, expect, test } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { SyntaxView } from "../../server/src/analysis/syntax-view";
import { passedTo } from "../../server/src/core/passed-to";
import type { Slot } from "../../server/src/core/region-flow";
import { calleesOf } from "../../server/src/dialects/facts/callees";
import { forEachItem } from "../../server/src/syntax/tree";
import { dialects } from "../support/dialects";
import { LOOP, NEXT_ITERATION, REPLICATED } from "../ide/dataflow/support";
import { generic, inFunction } from "../support/mlir";

function viewOf(text: string, name: string) {
  const document = new AnalyzedDocument(text, dialects);
  const analysis = document.analysisOf(document.syntax.sections.first!);
  const views: SyntaxView[] = [];
  forEachItem(analysis.section.root.items.first!, (item) => {
    if (item.kind === "op" && item.name === name) views.push(new SyntaxView(item, analysis));
  });
  return views[0];
}

describe("callees", () => {
  const BRANCHES = [
    "@f, the then branch, alternative: (i16) -> f32, takes 1, gives 0",
    "@g, the else branch, alternative: (i16) -> f32, takes 1, gives 0",
  ];
  const LOOP = [
    "@f, the loop's condition, condition: (i8, i16) -> tensor<i1>, takes 0,1, gives ",
    "@g, the loop's body, body: (i8, i16) -> f32, takes 0,1, gives 0",
  ];

  test.each([
    ["func.call", "callee = @f", ["@f, the callee, once: (i8, i16) -> f32, takes 0,1, gives 0"]],
    ["tf.If", "then_branch = @f, else_branch = @g", BRANCHES],
    ["tf.StatelessIf", "then_branch = @f, else_branch = @g", BRANCHES],
    ["tf.XlaIf", "then_branch = @f, else_branch = @g", BRANCHES],
    ["tf.While", "cond = @f, body = @g", LOOP],
    ["tf.XlaWhile", "cond = @f, body = @g", LOOP],
    ["tf.TPUPartitionedCall", "f = @f", ["@f, the callee, once: (i8) -> f32, takes 0, gives 0"]],
    ["tf.RemoteCall", "f = @f", ["@f, the function run remotely, once: (i16) -> f32, takes 1, gives 0"]],
    ["tfl.call_once", 'session_init_function = "f"', ["@f, the initializer, run once, once"]],
    ["tf.FilterDataset", "predicate = #tf_type.func<@f, {g = @g}>", ["@f, the predicate, unknown"]],
    ["acme.pick", "branches = [@f, @f], data = @g", ["@f, branch 0, alternative", "@f, branch 1, alternative"]],
  ])("of %s", (name, attributes, expected) => {
    const callees = calleesOf(viewOf(generic(name, ["i8", "i16"], ["f32"], attributes), name));
    const described = callees.map(({ path, role, runs, type, operands, results }) => {
      const passing = type ? `: ${type.text}, takes ${operands}, gives ${results}` : "";
      return `@${path}, ${role}, ${runs}${passing}`;
    });
    expect(described).toEqual(expected);
  });
});

describe("regions", () => {
  const result = (index: number): Slot => ({ kind: "result", index });
  const operand = (index: number): Slot => ({ kind: "operand", index });
  const argument = (region: number, index: number): Slot => ({ kind: "argument", region, index });
  const handed = (region: number, index: number): Slot => ({ kind: "handed", region, index });

  test("a loop's values come from its operands and its body, by way of its condition", () => {
    const loop = viewOf(LOOP, "stablehlo.while");
    expect([0, 1].map(loop.definition!.regionFlow!.runs)).toEqual(["condition", "body"]);
    expect(passedTo(loop, argument(0, 1))).toEqual([operand(1), handed(1, 1)]);
    expect(passedTo(loop, argument(1, 2))).toEqual([argument(0, 2)]);
    expect(passedTo(loop, result(0))).toEqual([argument(0, 0)]);
  });

  test("each replica has its own operands and results", () => {
    const replicate = viewOf(REPLICATED, "tf_device.replicate");
    expect(passedTo(replicate, argument(0, 0))).toEqual([operand(0), operand(1)]);
    expect(passedTo(replicate, argument(0, 1))).toEqual([operand(2)]);
    expect(passedTo(replicate, result(2))).toEqual([handed(0, 1)]);
  });

  test("an island passes on its op's results, and makes its token", () => {
    const island = viewOf(NEXT_ITERATION, "tf_executor.island");
    expect([0, 1].map((index) => passedTo(island, result(index)))).toEqual([[handed(0, 0)], []]);
  });

  test("a reduction passes nothing on unchanged", () => {
    const text = `%r = stablehlo.reduce(%a init: %b) applies stablehlo.add across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>`;
    const reduce = viewOf(inFunction(["tensor<4xf32>", "tensor<f32>"], text), "stablehlo.reduce");
    expect(reduce.definition!.regionFlow!.runs(0)).toBe("element");
    expect(passedTo(reduce, result(0))).toEqual([]);
  });
});
