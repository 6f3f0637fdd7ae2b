// When a text is mended: only where it must be, since an old program may read an old text as it is.
import { STARTS_WITH_MODULE } from "../../dialects/texts/dumps";
import type { Outcome } from "../../engines/engine";
import type { PreviewJob } from "../preview";
import { failureUnlessCancelled } from "../../engines/cancellation";
import type { TaskRunner } from "../tasks";
import { isDump, type Mended } from "./mend";
import { MendedRun } from "./mended-run";

interface Attempts<T> {
  asWritten(): Promise<Outcome<T>>;
  mended(run: MendedRun): Promise<Outcome<T>>;
}

export async function withMending<T>(
  job: PreviewJob,
  runner: TaskRunner,
  cancellation: AbortSignal,
  attempts: Attempts<T>,
): Promise<Outcome<T>> {
  const mend = (): Promise<Outcome<Mended> | undefined> =>
    runner.ask("mend", job, cancellation).catch(failureUnlessCancelled(cancellation));
  const use = async (mended: Outcome<Mended>): Promise<Outcome<T>> =>
    "errors" in mended ? mended : attempts.mended(new MendedRun(job, mended.value));

  // No verifier may notice that a callee is absent, and a pass would then do less than it did in the compiler.
  // The dump of a whole module is spared the parse.
  const early = isDump(job) && !STARTS_WITH_MODULE.test(job.text.slice(0, 100_000)) ? await mend() : undefined;
  if (early && ("errors" in early || early.value.module)) return use(early);

  const first = await attempts.asWritten();
  // An abort, a time-out or a wrong pipeline has no place in the text.
  if ("value" in first || !first.errors.some(({ span }) => span)) return first;
  const mended = early ?? (await mend());
  return mended ? use(mended) : first;
}
