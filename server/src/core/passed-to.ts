import type { OpView } from "./op";
import type { Slot } from "./region-flow";

/** The values that are passed on unchanged to a result, or to an argument of a region. Empty when none is known to be. */
export function passedTo(op: OpView, target: Slot): Slot[] {
  const flow = op.isUnderstood && op.regions.length > 0 ? op.definition?.regionFlow : undefined;
  const own = (kind: "operand" | "result"): Slot[] => op[`${kind}Types`].map((_, index) => ({ kind, index }));
  const regions = op.regions.map(({ blocks }, region) => {
    const exit = blocks.findLast(({ lastOp }) => lastOp?.successorCount === 0)?.lastOp;
    return {
      runs: undefined,
      arguments: blocks[0]?.argumentTypes.map((_, index): Slot => ({ kind: "argument", region, index })) ?? [],
      handed: exit?.operandTypes.map((_, index): Slot => ({ kind: "handed", region, index })) ?? [],
    };
  });
  const regionOf = (slot: Slot): number | undefined => ("region" in slot ? slot.region : undefined);
  const isTarget = (slot: Slot | undefined): boolean =>
    slot?.kind === target.kind && slot.index === target.index && regionOf(slot) === regionOf(target);
  const sources: Slot[] = [];
  flow?.connect?.<Slot | undefined>(
    {
      runs: undefined,
      done: undefined,
      operands: own("operand"),
      results: own("result"),
      regions,
      pair: (from, to) => from.forEach((source, index) => source && isTarget(to[index]) && sources.push(source)),
      join: () => {},
    },
    op,
  );
  return sources;
}
