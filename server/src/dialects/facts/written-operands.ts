import type { OpView } from "../../core/op";
import { segmentSizes, splitIntoGroups } from "../../core/value-groups";

/** The operands whose resource an op changes, such as the variable that it assigns. */
export function writtenOperands<Operand>(op: OpView, operands: readonly Operand[]): Operand[] {
  const written = (op.definition?.resourceEffects?.(op.attributes) ?? []).flatMap(({ effect, operand }) =>
    (effect === "writes" || effect === "frees") && operand !== undefined ? [operand] : [],
  );
  if (written.length === 0) return [];
  const groups = splitIntoGroups(op.definition?.operands ?? [], operands, segmentSizes(op.attributes, "operand"));
  return written.flatMap((group) => groups?.[group] ?? []);
}
