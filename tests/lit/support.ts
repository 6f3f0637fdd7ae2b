import { resolve } from "node:path";
import { BuiltinEngine } from "../../server/src/engines/builtin-engine";
import { Engines } from "../../server/src/engines/engines";
import { runTest } from "../../server/src/lit/run-test";
import { TextBuffer } from "../../server/src/text/buffer";
import { dialects } from "../support/dialects";
import { ON_THIS_THREAD } from "../previews/support";

export const PATH = resolve("/my tests/a.mlir");
export const NEVER = new AbortController().signal;

export const enginesFor = (settings = {}) =>
  new Engines(
    { engine: "builtin", mayStartPrograms: true, ...settings },
    new BuiltinEngine(ON_THIS_THREAD, "1"),
    {
      progress() {},
      notice() {},
    },
    dialects,
  );

/** Each failure comes with its line, from 1. */
export async function run(text: string, engines = enginesFor()) {
  const buffer = new TextBuffer(text);
  const result = await runTest({ path: PATH, buffer }, engines, NEVER);
  const failures = result.failures.map((failure) => ({
    ...failure,
    line: buffer.positionAt(failure.span.start).line + 1,
  }));
  return { ...result, failures };
}

export const TWICE = `func.func @f(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %b = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %sum = "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %sum : tensor<f32>
}
`;
