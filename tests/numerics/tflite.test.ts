import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { mlirTf } from "../support/cli";
import { tensorFlowPython } from "../support/requirements";

describe.skipIf(!tensorFlowPython)("two .tflite files from the real converter", () => {
  const folder = mkdtempSync(join(tmpdir(), "mlir-tf-compare-"));
  const script = fileURLToPath(new URL("make_models.py", import.meta.url));
  beforeAll(() => void execFileSync(tensorFlowPython, [script, folder], { stdio: "pipe" }));
  afterAll(() => rmSync(folder, { recursive: true }));

  function compare(a, b, ...flags) {
    const models = [a, b].map((name) => join(folder, `${name}.tflite`));
    const ran = mlirTf(["compare", ...models, "--python", tensorFlowPython, "--format", "json", ...flags]);
    return { ...ran, rows: JSON.parse(ran.stdout || "[]") };
  }

  test.each([
    ["int8", ["bias_conv0", "bias_dense2", "weight_conv1", "weight_dense2"], ["sound"]],
    ["dynamic", ["weight_conv1", "weight_dense2"], ["sound", "huge_conv1"]],
    ["float16", ["huge_conv1"], ["sound", "weight_conv1", "bias_conv0"]],
  ])("in %s, each planted outlier is found in its layer, and no other is", (kind, broken, sound) => {
    const { rows, stderr } = compare("float", kind);
    const jumpsIn = (key) =>
      rows.filter(({ signature, isJump }) => signature === key && isJump).map(({ name }) => name);
    for (const key of broken) expect(jumpsIn(key), key).toEqual([expect.stringContaining(`${key.split("_")[1]}/Relu`)]);
    for (const key of sound) expect(jumpsIn(key), key).toEqual([]);

    const layers = rows.filter(({ signature, op }) => signature === "sound" && !/input|QUANTIZE/.test(op));
    expect(layers.map(({ op }) => op).join(" ")).toBe(
      "CONV_2D CONV_2D AVERAGE_POOL_2D RESHAPE FULLY_CONNECTED FULLY_CONNECTED SOFTMAX",
    );
    expect(layers.at(-1).relativeError).toBeGreaterThan(0);
    expect(layers.at(-1).relativeError).toBeLessThan(0.03);
    expect(stderr).toMatch(/random, from a fixed seed[^]*The error jumps at node \d+ \((CONV_2D|FULLY_CONNECTED)\)/);
    expect(stderr).not.toContain("no counterpart");
  });

  test("given inputs set a dynamic size and pick the signature, and NaN and zeros get words", () => {
    const { rows, stderr } = compare("shift2", "shift0", "--inputs", join(folder, "x.npz"));
    expect(rows.find(({ op }) => op === "RELU")).toMatchObject({ relativeError: 0, remark: "all zeros in both" });
    expect(rows.find(({ op }) => op === "SQRT")).toMatchObject({
      relativeError: null,
      remark: "NaN or infinite in only one: 3 of 12 elements",
      largestDifference: expect.closeTo(2 - Math.SQRT2, 5),
      isJump: true,
    });
    expect(stderr).toMatch(/'look_up' was not run\. The inputs lack 'ids'\. Expected: 'ids' \(int32 \[2\]\)/);
    expect(stderr).not.toContain("random");
  });

  test("an op that the interpreter lacks is named", () => {
    expect(compare("flex", "flex")).toMatchObject({ status: 2, stderr: expect.stringContaining("it has FlexErf") });
  });

  test.each([
    ["flex", /different inputs: .* \(float32 \[\?, 8, 8, 3\]\), and .* 'x' \(float32 \[1, 5\]\)/],
    ["shift0", /no signature in common: .*'sound'.*'roots'/],
    ["absent", /absent\.tflite/],
  ])("the unrelated model %s is refused", (other, message) => {
    expect(compare("float", other)).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
  });
});
