// A model through a Python package, in a child of its own: an importer may abort, and holds on to memory.
import { stat } from "node:fs/promises";
import { condensed } from "../engines/external/errors";
import { runOnce } from "../engines/external/run-once";
import { ENDED_WHILE_LOADING } from "../engines/packages/not-found";
import type { Package } from "../engines/packages/package";
import { wordsToRun } from "../engines/packages/python-process";
import type { ImportAttempt, Importer, ImportJob } from "./importer";
import { abortIn, reasonIn } from "./reasons";

/** The script prints it once the package has loaded. What comes before it is chatter. */
const START_OF_IMPORT = "mlir-tf: importing";
const TOO_NEW = /it is too new|is newer than the current version/;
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

async function runScript(python: string, from: Package, method: string, job: ImportJob): Promise<ImportAttempt> {
  const { model, output } = job;
  const words = [...wordsToRun("import_model.py"), from.name, method, model.path, output];
  if (job.printsLocations) words.push("--locations");
  const ending = await runOnce(python, words, job.timeLimitSeconds, job.cancellation);
  const [start, end] = (ending.stdout.match(/^\{"kind".*\}/gm) ?? []).map((line) => JSON.parse(line) as Message);
  if (start?.kind !== "ready") return { absence: start?.reason ?? (condensed(ending.stderr) || ENDED_WHILE_LOADING) };

  const engine = `${from.title} ${start.version}`;
  const stderr = ending.stderr.split(START_OF_IMPORT).at(-1)!;
  if (!end) {
    const crash = abortIn(engine, { ...ending, stderr });
    return { refusal: model.kind === "saved-model" ? `${crash} ${BUILD_ADVICE}` : crash };
  }
  // TFLite's importer fails by returning nothing.
  if (end.kind === "done" && (await stat(output)).size > 0) return { engine };
  const refusal = `${engine} can't read it: ${reasonIn(end.message ?? stderr, model)}`;
  if (TOO_NEW.test(refusal)) return { refusal: `${refusal} Run 'pip install --upgrade ${from.name}'.` };
  const isSuspect = model.kind === "saved-model" && start.version === FAULTY_VERSION;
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
