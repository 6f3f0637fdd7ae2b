import { integerValue } from "../../core/attributes";
import type { OpView } from "../../core/op";
import { segmentSizes } from "../../core/value-groups";

/** Which operands an argument of a replicate's block stands for: one for each replica, or the one that all share. */
export function replicaOperands<Operand>(op: OpView, operands: readonly Operand[], argument: number): Operand[] {
  const replicas = op.name === "tf_device.replicate" ? integerValue(op.attribute("n")) : undefined;
  if (replicas === undefined || replicas < 1) return [];
  // Before there were packed inputs, there were no segments.
  const [replicated] = segmentSizes(op.attributes, "operand") ?? [operands.length];
  const runs = replicated / replicas;
  if (!Number.isInteger(runs)) return [];
  const first = argument < runs ? argument * replicas : replicated + argument - runs;
  return operands.slice(first, first + (argument < runs ? replicas : 1));
}
