// Holds the sdy dialect against JAX's own verifier, printer and cse.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { openText } from "../support/document";
import { diagnose, errorsOf, opt } from "../support/mlir";
import { jaxPython } from "../support/requirements";

const SCRIPT = fileURLToPath(new URL("run_shardy.py", import.meta.url));
const MODEL = readFileSync(new URL("../fixtures/sharded.mlir", import.meta.url), "utf8");

const inJax = (jobs: string[][]) =>
  JSON.parse(execFileSync(jaxPython!, [SCRIPT], { input: JSON.stringify(jobs), encoding: "utf8", maxBuffer: 1e8 }));

function slicesOf(text: string) {
  const document = openText(text);
  return Array.from(text.matchAll(/%\w+(:\d+)? = \S*[a-z]\./g), ({ index }) => document.dataflow.extract(index)!);
}

describe.skipIf(!jaxPython)("with JAX", { timeout: 120_000 }, () => {
  test("a program is clean, cse gives what JAX's gives, and each slice is valid", () => {
    const program = inJax([]);
    expect(diagnose(program)).toEqual([]);
    const slices = [program, MODEL].flatMap(slicesOf);
    const [theirs, ours, propagated, ...read] = inJax([
      ["cse", program],
      ["", opt(program, "cse")],
      ["sdy-propagation-pipeline", program],
      ...slices.map((slice) => ["", slice]),
    ]);
    expect(theirs.match(/stablehlo\.(sine|multiply)/g)).toHaveLength(3);
    expect(ours).toBe(theirs);
    expect(diagnose(propagated)).toEqual([]);
    expect(slices.length).toBeGreaterThan(30);
    expect(slices.filter((_, at) => read[at] === null)).toEqual([]);
  });

  test("a changed axis, mesh or dimension is an error just where JAX says so", () => {
    const swaps = { '"data"': '"model"', '"model"': '"data":(2)2', "@grid": "@turned", "{}": '{"model"}' };
    const texts = Array.from(
      MODEL.matchAll(/"data"|"model"|@grid|\{\}/g),
      ({ 0: word, index }) => MODEL.slice(0, index) + swaps[word] + MODEL.slice(index + word.length),
    );
    const read = inJax(texts.map((text) => ["", text]));
    expect(texts.filter((text, at) => errorsOf(text).length > 0 !== (read[at] === null))).toEqual([]);
    expect(new Set(read.map((text) => text === null))).toEqual(new Set([true, false]));
  });
});
