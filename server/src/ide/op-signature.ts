// The groups that an op's operands and results fall into.
import { segmentSizes, splitIntoGroups, type ValueGroup } from "../core/value-groups";
import type { Op } from "../syntax/tree";

export function declaredGroups(
  { definition }: Pick<Op, "definition">,
  noun: "operand" | "result",
): readonly ValueGroup[] {
  return definition?.[`${noun}s`] ?? definition?.unregistered?.[`${noun}s`] ?? [];
}

/** The op's operands or results, in a list for each declared group. Absent when the text doesn't settle that. */
export function groupedValues<T>(op: Op, noun: "operand" | "result", values: readonly T[]): T[][] | undefined {
  const groups = declaredGroups(op, noun);
  if (!op.isUnderstood || groups.length === 0) return undefined;
  const sizes = segmentSizes(op.properties, noun) ?? segmentSizes(op.attributes, noun);
  const { unregistered, hasUnequalLists, traits = [] } = op.definition!;
  const needsSizes = traits.includes(noun === "operand" ? "AttrSizedOperandSegments" : "AttrSizedResultSegments");
  const varying = groups.filter(({ count }) => count).length;
  if (sizes || varying < 2) return splitIntoGroups(groups, values, sizes);
  const isShared = !unregistered && !needsSizes && !hasUnequalLists;
  return isShared && (values.length - groups.length) % varying === 0 ? splitIntoGroups(groups, values) : undefined;
}
