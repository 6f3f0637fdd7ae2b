import { expect, test } from "vitest";
import { jaxPython } from "../support/requirements";
import { PULLING, start } from "./client";

const TEXT = `func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {
  %0 = call @"two of"(%x) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
func.func private @"two of"(%x: tensor<4xf32>) -> tensor<4xf32> {
  %left = stablehlo.tanh %x : tensor<4xf32>
  %right = stablehlo.tanh %x : tensor<4xf32>
  %sum = stablehlo.add %left, %right : tensor<4xf32>
  return %sum : tensor<4xf32>
}
`;

async function previewed(options) {
  const client = await start(PULLING, options);
  await client.open(TEXT);
  const preview = await client.ask("mlir-tf/preview", { position: { line: 5, character: 4 }, pipeline: "cse" });
  expect(preview.canBeRun).toBe(true);
  return { ...client, compare: () => client.ask("mlir-tf/comparePreview", { resultId: preview.resultId }) };
}

test.skipIf(!jaxPython)("the previewed function runs before and after", async () => {
  const { compare } = await previewed({ pythonPath: jaxPython });
  expect(await compare()).toMatchObject({
    engine: expect.stringMatching(/^JAX \d/),
    rows: [{ op: "stablehlo.add", relativeError: 0 }],
    verdict: "The results are equal on these inputs.",
  });
});

test("an untrusted workspace, an old result and a file that is not on disk are refused", async () => {
  const { compare, edit, ask } = await previewed({ isTrusted: false });
  expect((await compare()).error).toContain("untrusted workspace");
  await edit({ text: `\n${TEXT}` });
  expect((await compare()).error).toContain("out of date");
  expect((await ask("mlir-tf/compareModels", { a: "untitled:1", b: "untitled:2" })).error).toContain("on disk");
});
