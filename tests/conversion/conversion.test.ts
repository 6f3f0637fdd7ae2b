import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { PULLING, start } from "../lsp/client";
import { mlirTf } from "../support/cli";
import { tensorFlowPython } from "../support/requirements";

const MAKER = fileURLToPath(new URL("make_models.py", import.meta.url));
const REQUEST = "mlir-tf/checkModelForTfLite";
const folder = mkdtempSync(join(tmpdir(), "mlir-tf-"));
const inFolder = (name) => join(folder, name);
const uriOf = (name) => pathToFileURL(inFolder(name)).href;
afterAll(() => rmSync(folder, { recursive: true }));

function written(name, content, mode = 0o644) {
  writeFileSync(inFolder(name), content, { mode });
  return inFolder(name);
}

describe("without TensorFlow", () => {
  mkdirSync(inFolder("photos"));
  const model = written("some.keras", "PK");

  test.each([
    [inFolder("absent.keras"), "no such file or directory"],
    [inFolder("photos"), "it has no saved_model.pb"],
    [written("empty.h5", ""), "is empty"],
    [written("lfs.keras", "version https://git-lfs.github.com/spec/v1\n"), "Git LFS pointer"],
    [written("done.tflite", "\0\0\0\0TFL3"), "converted already"],
    [model, "pip install tensorflow"],
    [written("plain.mlir", "module {}"), "pip install tensorflow"],
  ])("%s gets its cause", (path, cause) => {
    expect(mlirTf(["tflite", path])).toMatchObject({ status: 2, stdout: "", stderr: expect.stringContaining(cause) });
  });

  test.skipIf(process.platform === "win32")(
    "the converter needs trust, and ends at a cancel or the time limit",
    async () => {
      const trace = inFolder("trace");
      const python = written("stuck", `#!/bin/sh\necho $$ > '${trace}'\nexec /bin/sleep 60\n`, 0o755);
      const { connection } = await start(PULLING, { engine: "auto", pythonPath: python, isTrusted: false });
      const params = { uri: uriOf("some.keras") };
      await expect(connection.sendRequest(REQUEST, params)).rejects.toThrow("untrusted");
      expect(existsSync(trace)).toBe(false);

      await connection.sendNotification("mlir-tf/didChangeEnvironment", { isTrusted: true });
      const cancellation = new CancellationTokenSource();
      const asked = connection.sendRequest(REQUEST, params, cancellation.token);
      const id = () => Number(readFileSync(trace, "utf8"));
      await expect.poll(id, { timeout: 20_000 }).toBeGreaterThan(0);
      cancellation.cancel();
      await expect(asked).rejects.toThrow("Cancelled");
      await expect.poll(() => existsSync(`/proc/${id()}`), { timeout: 20_000 }).toBe(false);

      expect(mlirTf(["tflite", model, "--python", python, "--time-limit", "0.2"]).stderr).toContain("--time-limit");
    },
  );
});

describe.skipIf(!tensorFlowPython)("with TensorFlow", { timeout: 120_000 }, () => {
  beforeAll(() => void execFileSync(tensorFlowPython, ["-B", MAKER, folder], { stdio: "pipe" }), 180_000);

  const check = (path, ...words) => mlirTf(["tflite", path, "--python", tensorFlowPython, ...words]);
  function reportOn(path) {
    const { status, stdout } = check(path, "--format", "json");
    return { status, ...JSON.parse(stdout) };
  }

  const lineOf = (name) =>
    1 +
    readFileSync(MAKER, "utf8")
      .split("\n")
      .findIndex((line) => line.endsWith(`stops: ${name}`));
  const STOPPERS = [
    ["tf.BesselI0e", "no-builtin", false],
    ["tf.Erf", "no-builtin", true],
    ["tf.MatrixInverse", "no-builtin", true],
    ["tf.Roll", "dynamic-shape", true],
    ["tf.Tanh", "element-type", true],
    ["tf.Transpose", "rank", true],
  ].map(([name, cause, selectOps]) => ({ name, cause, selectOps, file: MAKER, line: lineOf(name) }));

  test.each(["stopped", "stopped.mlir"])("each op that stops %s comes once, with its cause and line", (name) => {
    const files = () => readdirSync(folder, { recursive: true });
    const before = files();
    const { ops, ...verdict } = reportOn(inFolder(name));
    expect(verdict).toMatchObject({ status: 1, converts: false });
    expect(ops.sort((left, right) => left.name.localeCompare(right.name))).toMatchObject(STOPPERS);
    expect(files()).toEqual(before);
  });

  test("what the converter gets rid of raises no alarm in the text", () => {
    expect(reportOn(inFolder("converting"))).toMatchObject({ status: 0, converts: true, ops: [] });
    const unused = `func.func private @det(%m: tensor<2x2xf32>) -> tensor<f32> {
  %0 = "tf.MatrixDeterminant"(%m) : (tensor<2x2xf32>) -> tensor<f32>
  return %0 : tensor<f32>
}
func.func @main(%x: tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<f32>) {
  %unused = "tf.BesselI0e"(%x) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %handle = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> tensor<!tf_type.resource<tensor<2x2xf32>>>
  %frozen = "tf.ReadVariableOp"(%handle) : (tensor<!tf_type.resource<tensor<2x2xf32>>>) -> tensor<2x2xf32>
  %folded = func.call @det(%frozen) : (tensor<2x2xf32>) -> tensor<f32>
  return %x, %folded : tensor<2x2xf32>, tensor<f32>
}`;
    const text = `\ufeff${readFileSync(inFolder("converting.mlir"), "utf8")}\n// -----\n${unused}`.replaceAll(
      "\n",
      "\r\n",
    );
    expect(reportOn(written("both.mlir", text))).toMatchObject({
      status: 0,
      converts: null,
      ops: [],
      undecided: expect.arrayContaining(["tf.Erfc", "tf.Conv2D", "tf.MatrixDeterminant"]),
    });
  });

  test("in a Keras file an op has its layer's name, and a tensor list hides no other op", async () => {
    const { connection } = await start(PULLING, { engine: "auto", pythonPath: tensorFlowPython });
    const { converts, ops } = await connection.sendRequest(REQUEST, { uri: uriOf("stopped.keras") });
    expect(converts).toBe(false);
    expect(ops).toMatchObject([
      { name: "tf.MaxPool3D", node: expect.stringContaining("shrink"), selectOps: true },
      { name: "tf.TensorListReserve", node: expect.stringContaining("memory"), cause: "dynamic-shape" },
    ]);
    expect(ops.filter(({ source }) => source)).toEqual([]);
  });

  test("an .h5 converts, unless it holds code, which is not run", () => {
    expect(check(inFolder("converting.h5"))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("converts with"),
    });
    expect(check(inFolder("code.h5"))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("Lambda own needs"),
    });
  });
});
