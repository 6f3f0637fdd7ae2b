import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { ENVIRONMENT_NOTIFICATION } from "../../server/src/protocol/requests";
import { mlirTf } from "../support/cli";
import { layersModel, tflite } from "../support/tflite.mjs";
import { PULLING, start, uri } from "./client";

const folder = mkdtempSync(join(tmpdir(), "mlir-tf-"));
const path = join(folder, "model.tflite");
afterAll(() => rmSync(folder, { recursive: true }));

async function openModel(bytes, engine = "auto") {
  writeFileSync(path, bytes);
  const server = await start(PULLING, { engine });
  await server.connection.sendNotification(ENVIRONMENT_NOTIFICATION, { isTrusted: false });
  const view = await server.ask("mlir-tf/importModel", { source: pathToFileURL(path).href, view: uri });
  await server.open(view.text ?? "");
  const lines = view.text?.split("\n");
  const find = async (query) => {
    const found = await server.ask("mlir-tf/findNode", { uris: [uri], ...query });
    return found?.places?.map(({ range }) => lines[range.start.line].split("// ")[1]) ?? found?.error;
  };
  return { server, view, lines, find };
}

test("an untrusted workspace opens a large model, whose weights a hover reads", async () => {
  const { server, view, lines } = await openModel(layersModel(2, 1500), "tensorflow");
  expect(view).toMatchObject({ engine: "the built-in reader", isElided: true });
  expect(view.text.length).toBeLessThan(5000);
  const line = lines.findIndex((each) => each.includes("dense_resource"));
  const position = { line, character: lines[line].indexOf("dense_resource") };
  const hover = async () => (await server.ask("textDocument/hover", { position })).contents.value;
  expect(await hover()).toMatch(/Real range.*min `-25.*max `25/);
  expect((await server.ask("mlir-tf/quantization", {})).text).toMatch(/^4 quantized ops, 0 float ops/);
  appendFileSync(path, "\0");
  expect(await hover()).toContain("has changed on disk");
});

test("a model that is cut off gets its cause", async () => {
  const { view } = await openModel(layersModel(1, 20).subarray(0, 300));
  expect(view.error).toMatch(/^model\.tflite is a TFLite model\. It is cut off or corrupt: .* the file has 300\.$/);
  for (const command of ["import", "quantization"]) {
    expect(mlirTf([command, path])).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("cut off"),
    });
  }
});

test("the command line needs no Python, and its texts all have the same lines", () => {
  writeFileSync(path, layersModel(1, 20, true));
  const [whole, elided, located] = [[], ["--elide"], ["--locations"]].map((flags) =>
    mlirTf(["import", path, ...flags]).stdout.split("\n"),
  );
  const { line } = JSON.parse(mlirTf(["quantization", path, "--format", "json"]).stdout).tensors[1];
  expect(whole[line - 1]).toContain('dense<"0x9C9D9E');
  expect(elided[line - 1]).toContain("dense_resource<__elided__");
  expect(located[line - 1]).toContain('loc("weights0")');
});

test("a number, an error or a name leads to a node", async () => {
  const chain = (...codes) => ({
    tensors: ["in", ...codes].map((name, index) => ({ name: `${name.toLowerCase()}${index}`, shape: [1] })),
    inputs: [0],
    outputs: [codes.length],
    operators: codes.map((code, index) => ({ code, inputs: [index], outputs: [index + 1] })),
  });
  const { find } = await openModel(tflite([chain("SIN", "COS", "EXP", "ADD"), chain("SIN", "ABS")]));
  const add = ['node 3 (ADD): "add4"'];
  for (const error of [
    "RuntimeError: shapes differ.Node number 3 (ADD) failed to prepare.",
    "2025-01-01T00:00:00Z \x1b[31mERROR: Node number 3 (ADD) failed to invoke.\r\n",
    "RuntimeError: shapes differNode number 3 (ADD) failed to prepare.",
    "Node ADD (number 3f) failed to prepare with status 1",
    "Node number 9 (TfLiteXNNPackDelegate) failed to prepare.\nunsupported type in ADD node #3",
  ]) {
    expect(await find({ error })).toEqual(add);
  }
  for (const text of ["3", " %node3 ", "add4"]) expect(await find({ text })).toEqual(add);
  expect(await find({ tensor: "abs2", subgraph: 1 })).toEqual(['node 1 of subgraph 1 (ABS): "abs2"']);
  expect(await find({ error: "Node number 1 (ABS) failed to invoke.Node number 2 (WHILE) failed" })).toHaveLength(1);
  expect(await find({ text: "Node number 0 (SIN) failed" })).toHaveLength(2);
  expect(await find({ text: "Node number 3 (MUL) failed" })).toContain("Node 3 is ADD here, not MUL");
  expect(await find({ text: "4" })).toContain("Subgraph 0 has 4 nodes");
  expect(await find({ text: "Node number 4 (TfLiteXNNPackDelegate) failed" })).toContain("without the delegate");
  expect(await find({ error: "error: something else" })).toBeUndefined();
  expect(await find({ text: "3", uris: [] })).toContain("Open the model first");
});
