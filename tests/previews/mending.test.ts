import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { BuiltinEngine } from "../../server/src/engines/builtin-engine";
import { PreviewService } from "../../server/src/previews/preview-service";
import { mlirTf } from "../support/cli";
import { mlirOpt, tensorFlowPython } from "../support/requirements";
import { after, folderOf } from "../timeline/support";
import { applied, changedLines, lineOf } from "../matching/support";
import { enginesWith, NEVER, SLOW, valueOf } from "../engines/support";
import { ON_THIS_THREAD } from "./support";

const service = new PreviewService(ON_THIS_THREAD);
const builtin = new BuiltinEngine(ON_THIS_THREAD, "1.0");
const outcomeOf = async (text: string, pipeline: string, engine = builtin) =>
  (await service.preview(engine, { text, pipeline }, NEVER)).outcome;

const OLD = `// configuration: -pass-pipeline='func(cse), gone'
func @f(%x: tensor<f32>, %v: tensor<!tf.resource>) -> (tensor<f32>, tensor<f32>) {
  %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return %a, %b : tensor<f32>, tensor<f32>
}
`;

const caller = (
  attributes = "",
  call = "func.call @g(%b)",
) => `func.func @f(%x: tensor<f32>) -> tensor<f32>${attributes} {
  %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %c = ${call} : (tensor<f32>) -> tensor<f32>
  %d = "tf.AddV2"(%a, %c) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %d : tensor<f32>
}
`;
const EXPORTED = caller(' attributes {tf_saved_model.exported_names = ["f"]}')
  .replace("%x: tensor<f32>", '$& {tf_saved_model.index_path = ["x"]}')
  .replace("-> tensor<f32>", '-> (tensor<f32> {tf_saved_model.index_path = ["y"]})');

describe("an old spelling", () => {
  test("is upgraded for the engine, and only the pass's work is in the diff", async () => {
    const comparison = valueOf(await outcomeOf(OLD, "cse"));
    expect(comparison.note).toContain("today's spellings");
    expect(changedLines(comparison)).toHaveLength(3);
    const { start, end } = comparison.lines.find(({ kind }) => kind === "removed")!.origin!;
    expect([lineOf(OLD, { start, end }), OLD.slice(start, end)]).toEqual([4, '"tf.Neg"']);
    expect(applied(OLD, comparison)).toContain("func.func @f(%x: tensor<f32>, %v: tensor<!tf_type.resource>)");
  });

  test("stays in the file when the pass changes nothing", async () => {
    expect(valueOf(await outcomeOf(OLD, "symbol-dce"))).toMatchObject({ lines: [], edits: [] });
  });

  test("doesn't keep the steps before a missing pass from running", async () => {
    const { engines } = enginesWith({ engine: "builtin" });
    const job = { text: OLD, pipeline: "func(cse), gone" };
    const [first, second] = valueOf(await service.steps(engines.choose.bind(engines), job, NEVER));
    expect(valueOf(first.outcome).removed).toEqual([{ name: "tf.Neg", count: 1 }]);
    expect(() => valueOf(second.outcome)).toThrow("no pass 'gone'");
  });

  test("is upgraded by opt, which says so", () => {
    const { status, stdout, stderr } = mlirTf(["opt", "-", "--cse"], OLD);
    expect([status, stdout.match(/tf.Neg/g)!.length]).toEqual([0, 1]);
    expect(stderr).toContain("today's spellings");
  });
});

describe("a function that is dumped alone", () => {
  test.each([caller(), EXPORTED])("is previewed without a trace of the module around it", async (func) => {
    const text = after("X (x)", func);
    const comparison = valueOf(await outcomeOf(text, "cse"));
    const expected = text.replace(/.*%b = .*\n/, "").replace("(%b)", "(%a)");
    expect([comparison.result, applied(text, comparison)]).toEqual([expected, expected]);
    const added = comparison.lines.find(({ kind }) => kind === "added")!;
    expect(expected.split("\n")[added.resultLine!]).toBe(added.text);
    expect(lineOf(text, added.origin)).toBe(5);
  });

  test.each(["func.call @g(%b)", '"tf.Unheard"(%b) {body = @g}'])(
    "is refused a pass that may read %s",
    async (call) => {
      const outcome = await outcomeOf(after("X (x)", caller("", call)), "tf-executor-break-up-islands");
      expect(() => valueOf(outcome)).toThrow(
        "without @g, on which the result of tf-executor-break-up-islands may depend",
      );
    },
  );

  test("is told by the name of a converter's file, and elsewhere a missing callee is an error", () => {
    const folder = folderOf({ "0000000a.f.CSE_before.mlir": caller(), "f.mlir": caller() });
    expect(mlirTf(["opt", join(folder, "0000000a.f.CSE_before.mlir"), "--cse"]).stdout).toContain("@g(%a)");
    expect(mlirTf(["opt", join(folder, "f.mlir"), "--cse"]).stderr).toContain("@g is not defined");
  });

  test.skipIf(!tensorFlowPython)("is run by TensorFlow", SLOW, async () => {
    const engine = await enginesWith({ engine: "tensorflow", python: tensorFlowPython }).choose("cse");
    const text = after("X (x)", EXPORTED.replace('"tf.Neg"', '"tf.Erf"'));
    const left = valueOf(await service.checkForTflite(engine, { text }, NEVER));
    expect(left.ops.map(({ name, span }) => [name, lineOf(text, span)])).toEqual([["tf.Erf", 3]]);
    expect(valueOf(await outcomeOf(OLD, "canonicalize,cse", engine)).removed).toHaveLength(1);
  });
});

describe.skipIf(!mlirOpt)("an opt program", () => {
  const PRETTY = `#loc1 = my dir/a.py:1:1
func.func @f(%x: i32 my dir/a.py:1:1, %y: i32 [unknown]) -> (i32, i32) {
  %a = arith.addi %x, %y : i32 "sum"(a.py:2:1)
   at b.py:3:1
  %b = arith.addi %x, %y : i32 [a.py:4:1, "n"]
  return %a, %b : i32, i32 a.py:5:1
} a.py:1:1
`;
  const engine = () => enginesWith({ engine: mlirOpt }).choose("cse");

  test("reads pretty locations", async () => {
    const { removed, result, lines } = valueOf(await outcomeOf(PRETTY, "cse", await engine()));
    expect(removed).toEqual([{ name: "arith.addi", count: 1 }]);
    expect(result).toContain('(%x: i32 loc("my dir/a.py":1:1), %y: i32 loc(unknown))');
    expect(result).toContain('i32 loc(callsite("sum"("a.py":2:1) at "b.py":3:1))');
    expect(lineOf(PRETTY, lines.find(({ kind }) => kind === "removed")!.origin)).toBe(5);
  });

  test("reads prefixes and colours, and its errors lead to the text that has them", async () => {
    const prefixed = (text: string) => text.replace(/^(?=.)/gm, "I0000 00:00:17.5 123 dump.cc:12] \x1b[0m");
    expect(valueOf(await outcomeOf(prefixed(PRETTY), "cse", await engine())).removed).toHaveLength(1);
    const wrong = prefixed(PRETTY.replace("%a, %b :", "%a, %nope :"));
    const { errors } = await outcomeOf(wrong, "cse", await engine());
    expect(errors.map(({ span }) => wrong.slice(span.start, span.end))).toEqual(["%nope"]);
  });
});
