import { describe, expect, test } from "vitest";
import { openText } from "../support/document";
import { diagnose, generic, inFunction } from "../support/mlir";

const T = "tensor<2xf32>";
const warningsOf = (text: string) =>
  diagnose(text)
    .filter(({ severity }) => severity === "warning")
    .map(({ code, marked, message }) => `${code} at ${marked}: ${message}`);

describe("near misses", () => {
  test("of an op", () => {
    expect(warningsOf(generic("tf.Sigmiod", [T], [T]))).toEqual([
      'near-miss-op at "tf.Sigmiod": TensorFlow has no op tf.Sigmiod. Did you mean "tf.Sigmoid"?',
    ]);
  });

  test("of an attribute", () => {
    expect(warningsOf(generic("tf.LeakyRelu", [T], [T], "alpah = 0.1 : f32"))).toEqual([
      "near-miss-attribute at alpah: tf.LeakyRelu has no attribute alpah. Did you mean alpha?",
    ]);
  });

  test.each([
    ["a later version", generic("tf.AddV3", [T, T], [T])],
    ["a custom op", generic("tf.MyOwnKernel", [T], [T])],
    ["a pass's own attribute", generic("tf.LeakyRelu", [T], [T], "_alpha = 1, note = 2, T = f32")],
  ])("leave %s alone", (_, text) => {
    expect(warningsOf(text)).toEqual([]);
  });
});

describe("a callee that nothing requires", () => {
  test("is a warning when it is missing", () => {
    expect(warningsOf(generic("tf.MapOver", [], [], "f = #tf_type.func<@gone, {}>"))).toEqual([
      "missing-callee at @gone: @gone is not defined.",
    ]);
  });

  test("is not looked for in a custom call's target", () => {
    expect(warningsOf(inFunction([T], `stablehlo.custom_call @runtime(%a) : (${T}) -> ()`))).toEqual([]);
  });
});

describe("a function marked tf._implements", () => {
  const marked = (name: string, inputs: string) =>
    `func.func private @f(${inputs}) -> ${T} attributes {tf._implements = ${name}}`;
  const unpooling = (options: string) => `#tf_type.func<@"addons:MaxUnpooling2D", {padding = "SAME", ${options}}>`;

  test.each([
    [marked(unpooling("pool_size = [2, 2], strides = [2, 2]"), T), "it needs 2 arguments, but has 1"],
    [
      marked(unpooling("pool_size = [2], strides = [2, 2]"), `${T}, ${T}`),
      "its option pool_size must be a list of two integers",
    ],
    [marked(unpooling("pool_size = [2, 2]"), `${T}, ${T}`), "strides must be a list of two integers, but is missing"],
    [marked('"addons:DenseImageWarp"', `${T}, ${T}`), "f32 tensors of rank 4"],
  ])("won't fuse: %#", (text, why) => {
    expect(warningsOf(text)).toEqual([
      expect.stringMatching(new RegExp(`^unfusable-function at tf._implements: .*${why}`)),
    ]);
  });

  test("is left alone when it will", () => {
    expect(warningsOf(marked(unpooling("pool_size = [2, 2], strides = [1, 1]"), `${T}, ${T}`))).toEqual([]);
  });
});

describe("a device inside a launch", () => {
  const launch = (inner: string) =>
    inFunction(
      [],
      `"tf_device.launch"() ({\n    "tf.NoOp"() {device = "${inner}"} : () -> ()\n    tf_device.return\n  }) {device = "tpu"} : () -> ()`,
    );

  test("must be the launch's, or empty", () => {
    expect(warningsOf(launch("cpu"))).toEqual([
      'device-conflict at device: This op is on the device "cpu", but the launch around it is on "tpu".',
    ]);
    expect([...warningsOf(launch("tpu")), ...warningsOf(launch(""))]).toEqual([]);
  });

  test("follows an edit to the launch", () => {
    const text = launch("tpu");
    const document = openText(text);
    expect(document.diagnostics()).toEqual([]);
    const offset = text.lastIndexOf("tpu");
    document.edit({ start: offset, end: offset + 1 }, "g");
    expect(document.diagnostics()).toMatchObject([{ code: "device-conflict" }]);
  });
});

test("the partitioned inputs of a replicated input must agree", () => {
  const input = (name: string, attributes: string) =>
    `${name} = "tf.TPUPartitionedInputV2"(%a, %a) {${attributes}} : (${T}, ${T}) -> ${T}\n  `;
  const replicated = (second: string) =>
    inFunction(
      [T],
      `${input("%x", "partition_dims = []")}${input("%y", second)}"tf.TPUReplicatedInput"(%x, %y) : (${T}, ${T}) -> ${T}`,
    );
  expect(warningsOf(replicated("partition_dims = []"))).toEqual([]);
  expect(warningsOf(replicated('partition_dims = [], _XlaSharding = "s"'))).toEqual([
    expect.stringContaining('disagree on _XlaSharding: operand #0 has none, but operand #1 has "s"'),
  ]);
  expect(warningsOf(replicated("partition_dims = [2]"))).toEqual([
    expect.stringContaining("disagree on partition_dims"),
  ]);
});

test("a resource needs data, unless it was elided on purpose", () => {
  const constants = ["kept", "lost", "__elided__"].map(
    (name) => `"tf.Const"() {value = dense_resource<${name}> : ${T}} : () -> ${T}`,
  );
  const text = `${inFunction([], constants.join("\n  "))}{-# dialect_resources: { builtin: { kept: "0x04000000" } } #-}`;
  expect(warningsOf(text)).toEqual([expect.stringMatching(/^missing-resource at lost: /)]);
});

describe("a private function", () => {
  const calling = (head: string, callee: string) =>
    `func.func ${head}() {\n  call @${callee}() : () -> ()\n  return\n}\n`;
  const TEXT =
    calling("@main", "used") +
    calling("private @used", "used") +
    calling("private @ping", "pong") +
    calling("private @pong", "ping");

  test("is unused unless something public leads to it", () => {
    expect(diagnose(TEXT).map(({ code, marked }) => `${code} ${marked}`)).toEqual([
      "unused-function @ping",
      "unused-function @pong",
    ]);
  });

  test("is left alone in a text with nothing public", () => {
    expect(warningsOf(calling("private @only", "only"))).toEqual([]);
  });

  test("is not reported once its code is switched off", () => {
    expect(openText(TEXT).diagnostics({ disabledWarnings: new Set(["unused-function"]) })).toEqual([]);
  });
});
