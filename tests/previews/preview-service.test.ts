import { expect, test } from "vitest";
import { BuiltinEngine } from "../../server/src/engines/builtin-engine";
import { failure } from "../../server/src/engines/engine";
import { PreviewService, type EngineChooser } from "../../server/src/previews/preview-service";
import { applied, changedLines, lineOf } from "../matching/support";
import { NEVER, valueOf } from "../engines/support";
import { ON_THIS_THREAD } from "./support";

const TEXT = `// Kept.
func.func private @unused() {
  return
}
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %left = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32>
  %right = "tf.Tanh"(%x) : (tensor<f32>) -> tensor<f32>
  %out = "tf_device.cluster"() ({
    // The sum.
    %sum = "tf.AddV2"(%left, %right) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_device.return %sum : tensor<f32>
  }) : () -> tensor<f32>
  return %out : tensor<f32>
}
`;
const SUBJECT = { text: TEXT, offset: TEXT.indexOf("@main") };
const builtin = new BuiltinEngine(ON_THIS_THREAD, "1.0");
const service = new PreviewService(ON_THIS_THREAD);
const choose: EngineChooser = async (pipeline) =>
  pipeline.includes("nope") ? failure("No pass nope.") : { value: builtin };
const steps = async (pipeline: string, chooser = choose) =>
  valueOf(await service.steps(chooser, { ...SUBJECT, pipeline }, NEVER));

test("a new function is shown with its caller, and comments move with their ops", async () => {
  const { outcome } = await service.preview(builtin, { ...SUBJECT, pipeline: "tf-device-cluster-outlining" }, NEVER);
  const { added, after } = valueOf(outcome);
  expect(after).toContain("func.func private @_func(");
  expect(added).toContainEqual({ name: "tf_device.cluster_func", count: 1 });
  expect(after).toContain('{\n  // The sum.\n  %sum = "tf.AddV2"');
});

test("each step is compared with the one before, and leads back to the user's text", async () => {
  const all = await steps("symbol-dce,cse,cse,tf-device-cluster-outlining");
  const comparisons = all.map(({ outcome }) => valueOf(outcome));
  expect(all.map(({ subject }) => subject)).toEqual(Array(4).fill("@main"));
  expect(comparisons.map(({ lines }) => lines.length > 0)).toEqual([false, true, false, true]);
  expect(changedLines(comparisons[1])).toHaveLength(3);
  const last = comparisons[3];
  expect(lineOf(TEXT, last.lines.findLast(({ text }) => text.includes("tf.AddV2"))!.origin)).toBe(10);
  expect(applied(TEXT, last)).toBe(last.result);
  expect(last.result).toMatch(/^\/\/ Kept.\nfunc.func @main/);
});

test("a pass that no engine has is the last step", async () => {
  const all = await steps("cse,nope,cse");
  expect(all.map(({ engine, outcome }) => engine?.name ?? outcome)).toEqual(["builtin", failure("No pass nope.")]);
});

test("a later step's error is on the user's line", async () => {
  const failing = Object.assign(new BuiltinEngine(ON_THIS_THREAD, "1.0"), {
    name: "failing",
    run: async ({ text }: { text: string }) => ({
      errors: [{ message: "No.", span: { start: text.indexOf("%sum"), end: text.indexOf("%sum") } }],
    }),
  });
  const all = await steps("symbol-dce,cse,bad", async (pipeline) =>
    pipeline === "bad" ? { value: failing } : pipeline.includes("bad") ? failure("") : { value: builtin },
  );
  expect(all.map(({ outcome }) => ("errors" in outcome ? lineOf(TEXT, outcome.errors[0].span) : "ran"))).toEqual([
    "ran",
    "ran",
    10,
  ]);
});

test("a pipeline that can't be read has no steps", async () => {
  expect(await service.steps(choose, { ...SUBJECT, pipeline: "a(" }, NEVER)).toHaveProperty("errors");
});

test("passes are tried one by one, until a cancel", async () => {
  const trials = ["cse", "symbol-dce", "nope"].map((pipeline) => ({ pipeline, engine: builtin }));
  const statuses = async (subject: { text: string }) =>
    (await service.tryPasses(trials, subject, NEVER)).map(({ status }) => status);
  expect(await statuses(SUBJECT)).toEqual(["changed", "unchanged", "failed"]);
  expect(await statuses({ text: TEXT })).toEqual(["changed", "changed", "failed"]);

  const cancellation = new AbortController();
  const done: number[] = [];
  const tried = service.tryPasses(trials, SUBJECT, cancellation.signal, (_, count) => {
    done.push(count);
    cancellation.abort();
  });
  await expect(tried).rejects.toThrow();
  expect(done).toEqual([1]);
});

test("a preview after a small edit is that of the edited text", async () => {
  const preview = async (text: string) => (await service.preview(builtin, { text, pipeline: "cse" }, NEVER)).outcome;
  expect(valueOf(await preview(TEXT)).removed).toEqual([{ name: "tf.Tanh", count: 1 }]);
  expect(await preview(TEXT.replace("%left =", "%lift ="))).toHaveProperty("errors");
  expect(valueOf(await preview(TEXT.replace("Tanh", "Exp"))).lines).toEqual([]);
});
