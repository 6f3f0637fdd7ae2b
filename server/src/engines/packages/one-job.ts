// A script that does one job in a Python of its own. python/one_job.py describes the messages.
import { condensed } from "../external/errors";
import { runOnce, type Ending } from "../external/run-once";
import { ENDED_WHILE_LOADING } from "./not-found";
import { wordsToRun } from "./python-process";

/** The script prints it once the package has loaded. What comes before it is chatter. */
const START_OF_WORK = "mlir-tf: working";

/** A value is small. What may be long goes in a file. */
type End<Value> =
  { readonly kind: "done"; readonly value: Value } | { readonly kind: "error"; readonly message: string };
type Start =
  { readonly kind: "ready"; readonly version: string } | { readonly kind: "unavailable"; readonly reason: string };

export interface JobRun<Value> {
  readonly version: string;
  /** Absent after a crash. */
  readonly end: End<Value> | undefined;
  /** Its standard error begins with the work. */
  readonly ending: Ending;
}

/** An absence says in a few words why the package didn't load. Rejects as `runOnce` does. */
export async function runJob<Value>(
  python: string,
  [script, ...words]: readonly string[],
  seconds: number,
  cancellation: AbortSignal,
): Promise<JobRun<Value> | { readonly absence: string }> {
  const ending = await runOnce(python, [...wordsToRun(script), ...words], seconds, cancellation);
  const lines = ending.stdout.match(/^\{"kind".*\}/gm) ?? [];
  const [start, end] = lines.map((line) => JSON.parse(line)) as [Start?, End<Value>?];
  if (start?.kind !== "ready") return { absence: start?.reason ?? (condensed(ending.stderr) || ENDED_WHILE_LOADING) };
  return { version: start.version, end, ending: { ...ending, stderr: ending.stderr.split(START_OF_WORK).at(-1)! } };
}
