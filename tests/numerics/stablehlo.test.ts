import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { compareStablehlo } from "../../server/src/numerics/stablehlo";
import { mlirTf } from "../support/cli";
import { jaxPython } from "../support/requirements";

const withOp = (op) => `func.func @f(%x: tensor<?xf32> loc("x")) -> tensor<?xf32> {
  %0 = stablehlo.${op} %x, %x : tensor<?xf32>
  return %0 : tensor<?xf32>
}`;
const SHARDED = `sdy.mesh @mesh = <["a"=2, "b"=2]>
func.func @main(%x: tensor<4x8xf32> {sdy.sharding = #sdy.sharding<@mesh, [{"a"}, {"b"}]>}) -> tensor<4x8xf32> {
  %0 = sdy.all_gather [{}, {"b"}] %x out_sharding=<@mesh, [{"a"}, {}]> : tensor<4x8xf32>
  %1 = stablehlo.reverse %0, dims = [0] : tensor<4x8xf32>
  return %1 : tensor<4x8xf32>
}`;
const WHOLE = `func.func @main(%x: tensor<4x8xf32>) -> tensor<4x8xf32> {
  %0 = stablehlo.reverse %x, dims = [0] : tensor<4x8xf32>
  return %0 : tensor<4x8xf32>
}`;
const MAKE_INPUTS = `import numpy
numpy.savez("right.npz", x=numpy.array([3, 4], "float32"))
numpy.savez("name.npz", y=numpy.ones(2, "float32"))
numpy.savez("shape.npz", x=numpy.ones((2, 2), "float32"))
numpy.savez("type.npz", numpy.ones(2))
numpy.savez("objects.npz", x=numpy.array([{}]))`;

test.each([
  [WHOLE, false, "an untrusted workspace starts none"],
  ["%c = stablehlo.constant dense_resource<__elided__> : tensor<9xf32>", true, "has elided constants"],
  ['%0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>', true, "only StableHLO can be run"],
  ["stablehlo.custom_call @xla_ffi_python_cpu_callback()", true, "calls back into the Python"],
])("nothing is started for %#", async (text, mayStartPrograms, message) => {
  const conditions = {
    settings: { mayStartPrograms, python: "/nonexistent" },
    cancellation: new AbortController().signal,
  };
  await expect(compareStablehlo([{ name: "It", text }], conditions)).rejects.toThrow(message);
});

describe.skipIf(!jaxPython)("two StableHLO modules in JAX", () => {
  const folder = mkdtempSync(join(tmpdir(), "mlir-tf-compare-"));
  beforeAll(() => void execFileSync(jaxPython, ["-c", MAKE_INPUTS], { cwd: folder }));
  afterAll(() => rmSync(folder, { recursive: true }));

  function compare(first, second, ...flags) {
    writeFileSync(join(folder, "a.mlir"), `\ufeff${first.replaceAll("\n", "\r\n")}`);
    return mlirTf(["compare", join(folder, "a.mlir"), "-", "--python", jaxPython, ...flags], second);
  }

  test("the error is the norm of the difference over that of the first", () => {
    const flags = ["--inputs", join(folder, "right.npz"), "--format", "json"];
    const { stdout, stderr } = compare(withOp("add"), withOp("multiply"), ...flags);
    const relativeError = expect.closeTo(Math.hypot(9 - 6, 16 - 8) / Math.hypot(6, 8), 9);
    expect(JSON.parse(stdout)).toEqual([
      { name: "result 0", op: "stablehlo.add", relativeError, largestDifference: 8 },
    ]);
    expect(stderr).toContain("The results differ");
  });

  test("a sharded module gives what the whole one gives", () => {
    expect(compare(WHOLE, SHARDED).stdout).toMatch(/random[^]*4 devices[^]*The results are equal/);
  });

  test.each([
    ["name", "lack 'x', and have 'y', which is no input. Expected: 'x' (float32 [?])."],
    ["shape", "'x' is float32 [2, 2]. Expected: float32 [?]."],
    ["type", "'x' is float64 [2]. Expected: float32 [?]. Convert it"],
    ["objects", "never unpickled"],
  ])("inputs with the wrong %s say what was expected", (name, message) => {
    const ran = compare(withOp("add"), withOp("add"), "--inputs", join(folder, `${name}.npz`));
    expect(ran).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  });

  test("a run ends at the time limit", () => {
    expect(compare(WHOLE, WHOLE, "--time-limit", "0.05").stderr).toContain("past the limit of 0.05 seconds");
  });
});
