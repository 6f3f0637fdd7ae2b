// A model through a Python package, in a child of its own: an importer may abort, and holds on to memory.
import { stat } from "node:fs/promises";
import { runJob } from "../engines/packages/one-job";
import type { Package } from "../engines/packages/package";
import type { ImportAttempt, Importer, ImportJob } from "./importer";
import { abortIn, reasonIn } from "./reasons";

const TOO_NEW = /it is too new|is newer than the current version/;
const FAULTY_VERSION = "2.19.1";
const BUILD_ADVICE =
  `The fault may be this build's and not the model's: conda-forge's ${FAULTY_VERSION} often fails on SavedModels ` +
  "that other builds read. Try PyPI's: pip install tensorflow.";

async function runScript(python: string, from: Package, method: string, job: ImportJob): Promise<ImportAttempt> {
  const { model, output } = job;
  const words = ["import_model.py", from.name, method, model.path, output];
  if (job.printsLocations) words.push("--locations");
  const run = await runJob(python, words, job.timeLimitSeconds, job.cancellation);
  if ("absence" in run) return run;

  const { version, end, ending } = run;
  const engine = `${from.title} ${version}`;
  if (!end) {
    const crash = abortIn(engine, ending);
    return { refusal: model.kind === "saved-model" ? `${crash} ${BUILD_ADVICE}` : crash };
  }
  // TFLite's importer fails by returning nothing.
  if (end.kind === "done" && (await stat(output)).size > 0) return { engine };
  const refusal = `${engine} can't read it: ${reasonIn(end.kind === "error" ? end.message : ending.stderr, model)}`;
  if (TOO_NEW.test(refusal)) return { refusal: `${refusal} Run 'pip install --upgrade ${from.name}'.` };
  const isSuspect = model.kind === "saved-model" && version === FAULTY_VERSION;
  return { refusal: isSuspect ? `${refusal} ${BUILD_ADVICE}` : refusal };
}

export function withPackage(python: string, from: Package): Importer {
  return async (job) => {
    const attempt = await runScript(python, from, job.model.kind, job);
    if (job.model.kind !== "saved-model" || !("refusal" in attempt)) return attempt;
    // The importer of objects refuses much that the importer of signatures takes.
    const second = await runScript(python, from, "saved-model-signatures", job);
    return "engine" in second ? { engine: `${second.engine} (signatures only)` } : attempt;
  };
}
