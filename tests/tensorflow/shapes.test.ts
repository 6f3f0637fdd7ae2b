import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { expand } from "../dialects/cases";
import { lastOpNamed } from "../dialects/last-op";
import { tensorFlowPython } from "../support/requirements";

const [SEED, ROUNDS] = [1, 20];

function generatedCases() {
  const script = fileURLToPath(new URL("run_cases.py", import.meta.url));
  // With oneDNN, a convolution whose result is empty gives its input instead.
  const env = { ...process.env, TF_ENABLE_ONEDNN_OPTS: "0" };
  const options = { env, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30 } as const;
  const lines = execFileSync(tensorFlowPython!, ["-B", script, `${SEED}`, `${ROUNDS}`], options);
  return lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const sizesOf = (type: string) => type.match(/[\d?*]+(?=x)/g) ?? [];
const fits = (sizes, values) =>
  !sizes ||
  (sizes.length === values.length && sizes.every(({ value }, index) => (value ?? values[index]) === values[index]));

/** How our inference of an op that runs differs from TensorFlow's, or from what the op gives. */
function faultsOf({ name, operands, attributes, inferred, results }) {
  const written = Object.entries(attributes).map(([key, value]) => `${key} = ${JSON.stringify(value)}`);
  const op = `${name}(${operands.join("; ")}) -> ${results.map(({ type }) => type).join("; ")} {${written.join(", ")}}`;
  const view = lastOpNamed(expand(op), `tf.${name}`);
  const inference = view.definition.infer(view);
  if (inference?.conflict) return [`${op}: ${inference.conflict}`];
  return results.flatMap(({ type, elements }, index) => {
    const ours = inference?.results[index];
    if (!fits(ours?.sizes, sizesOf(type).map(Number))) return [`${op}: wrong sizes`];
    if (elements && !fits(ours?.elements?.(), elements)) return [`${op}: wrong elements`];
    const theirs = sizesOf(inferred?.[index] ?? "*x");
    const knowsAsMuch =
      ours?.sizes &&
      theirs.every((size, axis) => size !== sizesOf(type)[axis] || ours.sizes[axis]?.value !== undefined);
    return knowsAsMuch || theirs[0] === "*" ? [] : [`${op}: TensorFlow infers ${inferred[index]}`];
  });
}

describe.skipIf(!tensorFlowPython)("the inferred shapes of generated ops", () => {
  test("are those that the ops give, and are known wherever TensorFlow knows them", () => {
    const running = generatedCases().filter(({ results }) => results);
    expect(running.length).toBeGreaterThan(400);
    expect(running.flatMap(faultsOf)).toEqual([]);
  });
});
