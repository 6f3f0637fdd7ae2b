import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { bytecodeAsText } from "../../server/src/models/import";
import { mlirOpt, tensorFlowPython } from "../support/requirements";

const BYTECODE = readFileSync(new URL("../fixtures/import/bytecode.mlirbc", import.meta.url));
const ARTIFACT = readFileSync(new URL("../fixtures/import/artifact.mlirbc", import.meta.url));

async function read(bytes, settings, cancellation = new AbortController().signal) {
  const outcome = await bytecodeAsText(bytes, { mayStartPrograms: true, ...settings }, cancellation);
  return "errors" in outcome ? outcome.errors[0].message : `${outcome.value.engine}\n${outcome.value.text}`;
}

test("with no engine, says what the bytes are and what to install", async () => {
  const message = await read(BYTECODE, { engine: "tensorflow", python: "/nonexistent/python" });
  expect(message).toMatch(/is MLIR bytecode, written by MLIR22\.1\.8\. No engine .*'pip install tensorflow'/);
  expect(message).toContain("/nonexistent/python: there is no such program");
});

test("an untrusted workspace starts no program", async () => {
  expect(await read(ARTIFACT, { mayStartPrograms: false })).toMatch(/portable artifact.*untrusted workspace/);
});

describe.skipIf(!mlirOpt)("through mlir-opt", () => {
  test("gives the text and names the engine", async () => {
    expect(await read(BYTECODE, { engine: mlirOpt })).toMatch(/^mlir-opt[^]*func\.func private @twice/);
  });

  test("gives the cause for bytecode that is cut off", async () => {
    expect(await read(BYTECODE.subarray(0, 200), { engine: mlirOpt })).toMatch(/can't read it: attempting to parse/);
  });

  test("rejects when cancelled", async () => {
    await expect(read(BYTECODE, { engine: mlirOpt }, AbortSignal.abort())).rejects.toThrow();
  });
});

test.skipIf(!tensorFlowPython)("TensorFlow gives a portable artifact as StableHLO", async () => {
  expect(await read(ARTIFACT, { python: tensorFlowPython })).toMatch(/^TensorFlow 2[^]*stablehlo\.add %arg0, %arg0/);
});
