// The built-in reader against TensorFlow's converter, importer, verifier and runtime.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { NEVER_CANCELLED } from "../../server/src/engines/cancellation";
import { modelAt } from "../../server/src/models/kinds";
import { importWithBuiltin } from "../../server/src/models/with-builtin";
import { marksIn } from "../../server/src/tflite/marks";
import { marksOfNode, nodesNamedIn, whyNoNode } from "../../server/src/tflite/node-errors";
import { mlirTf } from "../support/cli";
import { dialects } from "../support/dialects";
import { openText } from "../support/document";
import { tensorFlowPython } from "../support/requirements";

const MAKER = fileURLToPath(new URL("make_models.py", import.meta.url));
const MARKER = "\n// -----\n";
const CONSTANT = /= "?(?:tfl\.pseudo_|tfl\.no_value)/;

/** Constants differ in their order and in what is elided, so each counts only as an operand's type. */
function opsOf(printed: string) {
  const names = new Map();
  let count = 0;
  return printed.split("\n").flatMap((line) => {
    if (line.includes("func.func")) names.clear();
    if (CONSTANT.test(line)) names.set(/%\w+/.exec(line)![0], "%constant");
    if (CONSTANT.test(line) || !line.trim()) return [];
    return line.replace(/%\w+/g, (name) => names.get(name) ?? names.set(name, `%${count++}`).get(name));
  });
}

describe.skipIf(!tensorFlowPython)("models that TensorFlow makes", () => {
  const folder = mkdtempSync(join(tmpdir(), "mlir-tf-"));
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const imported = async (name) => {
    const [model, output] = [await modelAt(join(folder, name)), join(folder, `${name}.ours`)];
    await importWithBuiltin({ model, name, output, dialects }, NEVER_CANCELLED);
    return read(`${name}.ours`);
  };
  beforeAll(() => void execFileSync(tensorFlowPython!, [MAKER, folder], { stdio: "pipe" }), 120_000);
  afterAll(() => rmSync(folder, { recursive: true }));

  test("are valid, and have the ops of its own importer", { timeout: 120_000 }, async () => {
    const models = readdirSync(folder).filter((name) => name.endsWith(".tflite"));
    expect(models).toHaveLength(13);
    const ours = [];
    for (const name of models) ours.push(await imported(name));
    for (const text of ours) expect(openText(text).diagnostics()).toEqual([]);

    const texts = [...ours, ...models.map((name) => read(name.replace(".tflite", ".mlir")))];
    const words = ["opt", "-", "--split-input-file", "--engine", "tensorflow", "--python", tensorFlowPython!];
    const { status, stdout, stderr } = mlirTf(words, texts.join(MARKER), { PATH: process.env.PATH! });
    expect(status, stderr).toBe(0);
    const printed = stdout.split(MARKER).map(opsOf);
    for (const [index, name] of models.entries()) expect(printed[index], name).toEqual(printed[models.length + index]);
  });

  test("the runtime's error leads to its node", async () => {
    const marks = marksIn(await imported("int8.tflite"));
    expect(marksOfNode(marks, nodesNamedIn(read("node-error.txt")))).toMatchObject([{ op: "CONV_2D", subgraph: 0 }]);
    expect(whyNoNode(marks, nodesNamedIn(read("delegate-error.txt")))).toContain("TfLiteXNNPackDelegate added");
  });

  test("the op that the converter left in float is reported", () => {
    const report = JSON.parse(mlirTf(["quantization", join(folder, "int8.tflite"), "--format", "json"]).stdout);
    expect(report.floatStretches).toMatchObject([
      { after: [{ op: "tfl.dequantize" }], ops: [{ op: "tfl.sin", tensor: "Sin" }], before: [{ op: "tfl.quantize" }] },
    ]);
  });
});
