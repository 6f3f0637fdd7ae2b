// The check for TFLite on MLIR text. The converter itself takes no text, so this can only find what would stop it.
import { LACKS_RESOURCE, TFLITE_PIPELINE, withPrivateVariables } from "../dialects/tfl/conversion/pipeline";
import { failureUnlessCancelled } from "../engines/cancellation";
import type { Engine, Outcome } from "../engines/engine";
import type { LeftOps } from "./left-ops";
import { withMending } from "./mending";
import type { PreviewJob } from "./preview";
import type { TaskRunner } from "./tasks";

const WHY_LACKS_RESOURCE =
  "No pass ran: the text names a resource that it lacks, as TensorFlow's import of a lookup table does.";

export interface TextVerdict extends LeftOps {
  /** Why the check saw less than it should. */
  readonly note?: string;
}

function unchecked(note: string): Outcome<TextVerdict> {
  return { value: { subject: "module", ops: [], undecided: [], note } };
}

/** Errors say that the text can't be read, or that the engine failed. Rejects only when cancelled. */
export function checkText(
  engine: Engine,
  subject: Omit<PreviewJob, "pipeline">,
  runner: TaskRunner,
  cancellation: AbortSignal,
): Promise<Outcome<TextVerdict>> {
  const check = async ({ text, offset }: PreviewJob): Promise<Outcome<TextVerdict>> => {
    const ran = await engine.run({ text: withPrivateVariables(text), pipeline: TFLITE_PIPELINE }, cancellation);
    if ("value" in ran) {
      return runner
        .ask("opsLeft", { text, offset, output: ran.value.text }, cancellation)
        .then((value) => ({ value }), failureUnlessCancelled(cancellation));
    }
    if (LACKS_RESOURCE.test(ran.errors[0].message)) return unchecked(WHY_LACKS_RESOURCE);
    const read = await engine.run({ text, pipeline: "" }, cancellation);
    if ("errors" in read) return read;
    // The converter runs more passes before the one that failed, so it may not fail there.
    return unchecked(`The passes that run on text stopped early: ${ran.errors[0].message}`);
  };
  // A dump may lack its callees. Nothing is concluded from a call that stays, so no pass is held back for them.
  const job = { ...subject, pipeline: "" };
  return withMending(job, runner, cancellation, {
    asWritten: () => check(job),
    mended: async (run) => {
      const checked = await check(run.job);
      if ("errors" in checked) return run.errorsLedBack(checked.errors);
      const ops = checked.value.ops.map((op) => ({ ...op, span: run.back(op.span) ?? { start: 0, end: 0 } }));
      return { value: { ...checked.value, ops } };
    },
  });
}
