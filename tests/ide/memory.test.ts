import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, test } from "vitest";
import { openText } from "../support/document";

const SIZE = 8_000_000;
const SIGNATURE = "(tensor<f32>) -> tensor<f32>";
const RARE_OPS = [
  "PreventGradient",
  "MatrixInverse",
  "StopGradient",
  "RandomShuffle",
  "CheckNumerics",
  "InvertPermutation",
];

setFlagsFromString("--expose-gc");
const collect = runInNewContext("gc");

function heapAfterReading(ops: string[]): number {
  for (const op of ops)
    openText(`func.func @f(%x: tensor<f32>) { // ${"x".repeat(SIZE)}\n${op}\nreturn\n}`).diagnostics();
  collect();
  return process.memoryUsage().heapUsed;
}

test.each([
  ["a known op", (name) => `"tf.${name}"(%x) : ${SIGNATURE}`],
  ["an unknown op", (name) => `"tf.${name}x"(%x) : ${SIGNATURE}`],
  ["an attribute", (name) => `"tf.Neg"(%x) {${name}Everywhere} : ${SIGNATURE}`],
  ["a node", (name) => `"tfg.${name}"(%x) : ${SIGNATURE}`],
])("the first sight of %s keeps no text alive", (_, opNamed) => {
  const [first, ...others] = RARE_OPS.map((name) => `%0 = ${opNamed(name)}`);
  const before = heapAfterReading([first]);
  expect(heapAfterReading(others) - before).toBeLessThan(2 * SIZE);
});
