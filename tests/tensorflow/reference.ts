// Real TensorFlow, as the judge of the built-in passes.
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";
import { TensorFlowEngine } from "../../server/src/engines/tensorflow/tensorflow-engine";
import { dialects } from "../support/dialects";
import { tensorFlowPython } from "../support/requirements";

/** Nested on an op that doesn't exist, these only load dialects that some passes build in but don't declare. */
const LOAD_DIALECTS = "no.op(builtin.module(tf-device-cluster-formation,tf-executor-break-up-islands,tf-legalize-hlo))";

export interface Answer {
  printed?: string;
  /** Also when TensorFlow aborts. */
  error?: string;
}

/** One process for a test file, started on first use. Call it at the top of the file. */
export function useTensorFlow() {
  const engine = new TensorFlowEngine(
    { python: tensorFlowPython, mayStartPrograms: true },
    { progress() {}, notice() {} },
    dialects,
  );
  afterAll(() => engine.dispose());

  return {
    has: async (pass: string) => (await engine.passes()).some(({ name }) => name === pass),

    /** Runs the passes that are given, and prints so that equal IR is equal text. */
    async run(text: string, ...passes: (string | undefined)[]): Promise<Answer> {
      // Whether an island prints as `wraps` depends on its locations.
      const pipeline = [LOAD_DIALECTS, ...passes.filter(Boolean), "strip-debuginfo"].join();
      const outcome = await engine.run({ text, pipeline, omitsLocations: true }, new AbortController().signal);
      return "value" in outcome ? { printed: outcome.value.text } : { error: outcome.errors[0].message };
    },
  };
}

/** A batch in a process of its own, with the islands printed as TensorFlow's locations have them. An abort gives `{}`. */
export function tensorFlow(jobs: [text: string, pipeline: string][]): Answer[] {
  const script = fileURLToPath(new URL("run_pipelines.py", import.meta.url));
  const input = JSON.stringify(jobs.map(([text, pipeline]) => [text, pipeline && `${LOAD_DIALECTS},${pipeline}`]));
  return JSON.parse(
    execFileSync(tensorFlowPython!, ["-B", script], { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 30 }),
  );
}
