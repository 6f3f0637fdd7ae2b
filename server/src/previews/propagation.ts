// Runs Shardy's propagation for "Show Propagated Shardings".
import { failureUnlessCancelled } from "../engines/cancellation";
import { failure, type Engine, type Outcome } from "../engines/engine";
import type { PropagatedShardings } from "../ide/propagated";
import type { TaskRunner } from "./tasks";

const PROPAGATING = "sdy-propagation-pipeline";
/**
 * Propagation leaves most reshards to XLA's partitioner. This spells them all out, but it also changes the shardings of
 * results, so those come from a run without it.
 */
export const RESHARDING_PIPELINE = `${PROPAGATING},sdy-insert-explicit-reshards{enable-full-version=true}`;
const NOTHING_SHARDED =
  "No value here has a sharding of Shardy's, such as sdy.sharding, so there is nothing to propagate. " +
  "JAX writes those for a function that is jitted with shardings over a mesh.";

export interface Propagated extends PropagatedShardings {
  /** Why no reshard is marked. */
  readonly note?: string;
}

/** Rejects only when cancelled. */
export async function propagate(
  engine: Engine,
  text: string,
  runner: TaskRunner,
  cancellation: AbortSignal,
): Promise<Outcome<Propagated>> {
  const first = await engine.run({ text, pipeline: PROPAGATING }, cancellation);
  if ("errors" in first) return first;
  const second = await engine.run({ text, pipeline: RESHARDING_PIPELINE }, cancellation);
  const resharded = "value" in second ? second.value.text : undefined;
  const note = "errors" in second ? `Reshards are not marked: ${second.errors[0].message}` : undefined;
  return runner
    .ask("propagatedShardings", { text, propagated: first.value.text, resharded }, cancellation)
    .then(
      (found) => (found.shardings.length > 0 ? { value: { ...found, note } } : failure(NOTHING_SHARDED)),
      failureUnlessCancelled(cancellation),
    );
}
