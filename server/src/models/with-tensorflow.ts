// Any model through TensorFlow's Python package, in a child of its own: an importer may abort, and holds on to memory.
import { stat } from "node:fs/promises";
import { condensed } from "../engines/external/errors";
import { runOnce } from "../engines/external/run-once";
import { ENDED_WHILE_LOADING } from "../engines/tensorflow/not-found";
import { wordsToRun } from "../engines/tensorflow/python-process";
import type { ImportAttempt, Importer, ImportJob } from "./importer";
import { abortIn, reasonIn } from "./reasons";

/** The script prints it once TensorFlow has loaded. What comes before it is chatter. */
const START_OF_IMPORT = "mlir-tf: importing";
const FAULTY_VERSION = "2.19.1";
const BUILD_ADVICE =
  `The fault may be this build's and not the model's: conda-forge's ${FAULTY_VERSION} often fails on SavedModels ` +
  "that other builds read. Try PyPI's: pip install tensorflow.";

interface Message {
  readonly kind: "ready" | "unavailable" | "done" | "error";
  readonly version?: string;
  readonly reason?: string;
  readonly message?: string;
}

async function runScript(python: string, method: string, job: ImportJob): Promise<ImportAttempt> {
  const { model, output } = job;
  const words = [...wordsToRun("import_model.py"), method, model.path, output];
  if (job.printsLocations) words.push("--locations");
  const ending = await runOnce(python, words, job.timeLimitSeconds, job.cancellation);
  const [start, end] = (ending.stdout.match(/^\{"kind".*\}/gm) ?? []).map((line) => JSON.parse(line) as Message);
  if (start?.kind !== "ready") return { absence: start?.reason ?? (condensed(ending.stderr) || ENDED_WHILE_LOADING) };

  const engine = `TensorFlow ${start.version}`;
  const stderr = ending.stderr.split(START_OF_IMPORT).at(-1)!;
  if (!end) {
    const crash = abortIn(engine, { ...ending, stderr });
    return { refusal: model.kind === "saved-model" ? `${crash} ${BUILD_ADVICE}` : crash };
  }
  // TFLite's importer fails by returning nothing.
  if (end.kind === "done" && (await stat(output)).size > 0) return { engine };
  const refusal = `${engine} can't read it: ${reasonIn(end.message ?? stderr, model)}`;
  const isSuspect = model.kind === "saved-model" && start.version === FAULTY_VERSION;
  return { refusal: isSuspect ? `${refusal} ${BUILD_ADVICE}` : refusal };
}

export function withTensorFlow(python: string): Importer {
  return async (job) => {
    const attempt = await runScript(python, job.model.kind, job);
    if (job.model.kind !== "saved-model" || !("refusal" in attempt)) return attempt;
    // The importer of objects refuses much that the importer of signatures takes.
    const second = await runScript(python, "saved-model-signatures", job);
    return "engine" in second ? { engine: `${second.engine} (signatures only)` } : attempt;
  };
}
