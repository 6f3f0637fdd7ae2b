import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { tensorFlowPython } from "../support/requirements";
import { at, PULLING, start, uri } from "./client";

/** A server with one open document, and a workspace folder of `files`. */
async function opened(text: string, files: Record<string, string> = {}, options = {}, capabilities: object = PULLING) {
  const folder = mkdtempSync(join(tmpdir(), "mlir-tf-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (path: string, content: string) => {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  };
  for (const [path, content] of Object.entries(files)) write(path, content);
  const uriOf = (path: string) => pathToFileURL(join(folder, path)).href;

  const client = await start(capabilities, options);
  const messages: string[] = [];
  client.connection.onNotification("window/showMessage", ({ message }) => void messages.push(message));
  const event = { added: [{ uri: uriOf("."), name: "model" }], removed: [] };
  await client.connection.sendNotification("workspace/didChangeWorkspaceFolders", { event });
  await client.open(text);
  const askAt = (method: string, part: string) => {
    const lines = text.slice(0, text.indexOf(part) + 1).split("\n");
    return client.ask(`textDocument/${method}`, { position: at(lines.length - 1, lines.at(-1)!.length).start });
  };
  return { ...client, askAt, uriOf, write, messages };
}

test("a location leads to the file that ends like its path", async () => {
  const text = String.raw`"acme.a"() : () -> () loc("/build/host/net/model.py":15:3)
"acme.b"() : () -> () loc("C:\\other\\layers\\dense.py":2:0)
"acme.c"() : () -> () loc(callsite("gone.py":1:0 at "model.py":7:0))
"acme.d"() : () -> () loc("gone.py":1:0)
#library = loc("/venv/site-packages/keras/src/model.py":1:0)`;
  const files = { "model.py": "", "net/model.py": "", "src/layers/dense.py": "", "src/tests/dense.py": "" };
  const { ask, askAt, uriOf, messages } = await opened(text, files);
  expect(await askAt("definition", "acme.a")).toEqual({ uri: uriOf("net/model.py"), range: at(14, 2) });
  expect(await askAt("declaration", "acme.b")).toEqual({ uri: uriOf("src/layers/dense.py"), range: at(1, 0) });
  expect(await askAt("definition", "loc(callsite")).toEqual({ uri: uriOf("model.py"), range: at(6, 0) });
  expect(await askAt("definition", "acme.d")).toBeNull();
  expect(messages).toEqual([expect.stringContaining("gone.py, which was not found")]);
  expect(await askAt("definition", "keras")).toBeNull();
  expect(await ask("textDocument/documentLink", {})).toEqual([
    { range: at(0, 26, 31), target: `${uriOf("net/model.py")}#L15` },
    { range: at(2, 52, 14), target: `${uriOf("model.py")}#L7` },
  ]);
});

test("workspace symbols come from open documents and from files as they are now", async () => {
  const { ask, uriOf, write } = await opened('func.func private @open_step()\nfunc.func private @"$(zap)"()', {
    "dump/a.mlir": "module {\n  func.func private @step()\n}",
    "node_modules/b.mlir": "func.func private @step()",
    "notes.txt": "func.func private @step()",
  });
  const search = (query: string) => ask("workspace/symbol", { query });
  expect(await search("step")).toEqual([
    { name: "@step", kind: 12, location: { uri: uriOf("dump/a.mlir"), range: at(1, 20, 5) } },
    { name: "@open_step", kind: 12, location: { uri, range: at(0, 18, 10) } },
  ]);
  write("dump/a.mlir", "func.func private @renamed()");
  expect((await search("")).map(({ name }) => name)).toEqual(["@open_step", '@"\\24(zap)"', "@renamed"]);
});

test("call hierarchy, highlights, folding and selection", async () => {
  const text = "module {\nfunc.func @main() {\n  call @f() : () -> ()\n  return\n}\nfunc.func private @f()\n}";
  const { ask, askAt } = await opened(text, {}, {}, { textDocument: { foldingRange: { rangeLimit: 1 } } });
  const [item] = await askAt("prepareCallHierarchy", "@f");
  const [incoming] = await ask("callHierarchy/incomingCalls", { item });
  expect(incoming).toMatchObject({ from: { name: "@main", uri }, fromRanges: [at(2, 7, 2)] });
  expect(await ask("callHierarchy/outgoingCalls", { item: incoming.from })).toMatchObject([{ to: { name: "@f" } }]);
  expect(await askAt("documentHighlight", "@f")).toEqual([
    { range: at(2, 7, 2), kind: 2 },
    { range: at(5, 18, 2), kind: 3 },
  ]);
  expect(await ask("textDocument/foldingRange", {})).toEqual([{ startLine: 0, endLine: 5 }]);
  expect(await ask("textDocument/selectionRange", { positions: [at(2, 3).start] })).toMatchObject([
    { range: at(2, 2, 4), parent: { range: at(2, 2, 20) } },
  ]);
});

const HOLDERS = readFileSync(new URL("../fixtures/navigation/held-modules.mlir", import.meta.url), "utf8");

test("a held module opens as a read-only file, which goes at shutdown", async () => {
  const { askAt, connection, messages } = await opened(HOLDERS);
  const path = fileURLToPath((await askAt("definition", "mlir_module")).uri);
  expect(readFileSync(path, "utf8")).toMatch(/^func.func @main.*\n {2}%0 = "tf.Neg"/);
  expect(statSync(path).mode & 0o222).toBe(0);
  expect(fileURLToPath((await askAt("implementation", "tf.MlirPassthroughOp")).uri)).toBe(path);

  expect(await askAt("definition", "ML\\EFR")).toBeNull();
  expect(messages).toEqual([expect.stringMatching(/StableHLO.*engine/)]);
  await connection.sendRequest("shutdown");
  expect(existsSync(dirname(path))).toBe(false);
});

const WITH_TENSORFLOW = { engine: "tensorflow", pythonPath: tensorFlowPython };

test.skipIf(!tensorFlowPython)("TensorFlow prints the StableHLO of an XlaCallModule", async () => {
  const { askAt, connection } = await opened(HOLDERS, {}, WITH_TENSORFLOW);
  const path = fileURLToPath((await askAt("definition", "ML\\EFR")).uri);
  expect(readFileSync(path, "utf8")).toMatch(/^\/\/ Printed from bytecode by TensorFlow.*stablehlo\.negate/s);
  await connection.sendRequest("shutdown");
});

test.skipIf(!tensorFlowPython)("the TFLite check leads to the user's line", async () => {
  const text = `func.func @main(%m: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %0 = "tf.Cholesky"(%m) : (tensor<2x2xf32>) -> tensor<2x2xf32> loc(#stack)
  return %0 : tensor<2x2xf32>
}
#stack = loc(callsite("tensorflow/python/ops/gen_linalg_ops.py":9:0 at "model.py":15:0))`;
  const { ask, uriOf } = await opened(text, { "model.py": "" }, WITH_TENSORFLOW);
  expect((await ask("mlir-tf/checkTfLite", { position: at(0, 0).start })).flexOps).toMatchObject([
    {
      message:
        "tf.Cholesky: TFLite has no builtin for it. Select TF ops (Flex) would take it. It comes from model.py:15.",
      source: { file: "model.py", line: 15 },
      sourceLocations: [{ uri: uriOf("model.py"), range: at(14, 0) }],
    },
  ]);
});
