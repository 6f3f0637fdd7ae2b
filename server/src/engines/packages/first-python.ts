import { EngineUnavailable, failure, type Outcome } from "../engine";
import { PastTimeLimit } from "../external/external-engine";
import { namedPython, pythonsOf, timeLimitOf, type EngineSettings } from "../programs";
import { howToInstall, isBroken, listed, whyNotIn, type Absence } from "./not-found";
import { runJob, type JobRun } from "./one-job";
import type { Package } from "./package";

/** Runs a job in the first Python that has one of the packages. Rejects only when cancelled. */
export async function runInFirstPython<Value>(
  packages: readonly Package[],
  words: readonly string[],
  settings: EngineSettings,
  cancellation: AbortSignal,
): Promise<Outcome<JobRun<Value>>> {
  const absences: Absence[] = [];
  for (const program of pythonsOf(settings)) {
    try {
      const run = await runJob<Value>(program, words, timeLimitOf(settings), cancellation);
      if (!("absence" in run)) return { value: run };
      absences.push({ program, reason: run.absence });
    } catch (error) {
      if (error instanceof PastTimeLimit) {
        return failure(`${error.message} The setting mlir-tf.timeLimitSeconds, or --time-limit, raises it.`);
      }
      if (!(error instanceof EngineUnavailable)) throw error;
      absences.push({ program, reason: error.message });
    }
  }
  const telling = namedPython(settings) ? absences[0] : absences.find(isBroken);
  if (telling) return failure(whyNotIn(packages, telling));
  return failure(`No Python can do this (${listed(absences)}). ${howToInstall(packages)}.`);
}
