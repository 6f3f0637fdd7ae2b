// Runs a comparison in the first Python that has the package for it.
import { open, readFile, writeFile } from "node:fs/promises";
import { join, resolve } from "node:path";
import { condensed, lastWords } from "../engines/external/errors";
import { runInFirstPython } from "../engines/packages/first-python";
import type { JobRun } from "../engines/packages/one-job";
import type { Package } from "../engines/packages/package";
import type { EngineSettings } from "../engines/programs";
import { inTemporaryFolder } from "../files/temporary-folder";
import { unreadable, UnreadableInput } from "../files/unreadable";
import { counted } from "../text/wording";
import { shapeText } from "./difference";

/** The message says why, and what to do. */
export class NotCompared extends UnreadableInput {}

export interface Runtime {
  /** Its script is python/NAME_runs.py. */
  readonly name: string;
  /** Any one will do. */
  readonly packages: readonly Package[];
}

export interface Conditions {
  /** The path of an .npz. Without it the inputs are random. */
  readonly inputs?: string;
  readonly settings: EngineSettings;
  readonly cancellation: AbortSignal;
}

/** What an answer says of the inputs. */
export interface Sampling {
  readonly samples: number;
  /** Those that the inputs with dynamic sizes had. */
  readonly dynamicShapes: readonly (readonly number[])[];
}

export function inputsNote({ inputs }: Conditions, { samples, dynamicShapes }: Sampling, how: string): string {
  if (inputs !== undefined) return `The inputs are those of ${inputs}.`;
  const shapes = [...new Set(dynamicShapes.map(shapeText))].join(", ");
  const dynamic = shapes && ` Dynamic shapes became ${shapes}.`;
  return `The inputs are random, from a fixed seed: ${counted(samples, "sample")}, ${how}.${dynamic} Real inputs may show more.`;
}

async function requireReadable(path: string): Promise<void> {
  try {
    const file = await open(path);
    await file.read(Buffer.alloc(1)).finally(() => file.close());
  } catch (error) {
    throw unreadable(path, error);
  }
}

async function firstRun(runtime: Runtime, folder: string, conditions: Conditions): Promise<JobRun<null>> {
  const words = ["compare_models.py", runtime.name, folder];
  const outcome = await runInFirstPython<null>(runtime.packages, words, conditions.settings, conditions.cancellation);
  if ("errors" in outcome) throw new NotCompared(outcome.errors[0].message);
  return outcome.value;
}

/** Rejects with an `UnreadableInput`, or on a cancel. */
export async function runBoth<Answer>(
  runtime: Runtime,
  job: object,
  conditions: Conditions,
): Promise<{ engine: string; answer: Answer }> {
  const { inputs, settings } = conditions;
  if (!settings.mayStartPrograms) {
    throw new NotCompared("Running a model takes a program, and an untrusted workspace starts none.");
  }
  if (inputs !== undefined) await requireReadable(inputs);
  return inTemporaryFolder(async (folder) => {
    await writeFile(join(folder, "job.json"), JSON.stringify({ ...job, inputs: inputs ? resolve(inputs) : null }));
    const { version: engine, end, ending } = await firstRun(runtime, folder, conditions);
    if (end?.kind === "error") throw new NotCompared(condensed(end.message) || `${engine} failed, and gave no reason.`);
    if (end) return { engine, answer: JSON.parse(await readFile(join(folder, "answer.json"), "utf8")) };
    const how = [ending.signal ?? `status ${ending.status}`, lastWords(ending.stderr)].filter(Boolean).join(": ");
    throw new NotCompared(`${engine} crashed while running them (${how}).`);
  });
}
