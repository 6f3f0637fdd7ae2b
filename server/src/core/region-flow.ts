// How an op runs its regions, and how values pass through them.
import type { Running } from "./calls";
import type { OpView, Slot } from "./op-view";
import type { Type } from "./types";

export type { Slot };

/** A region may also run once for each replica, or for each element of a tensor. */
export type RegionRunning = Running | "replica" | "element";

export interface RegionPorts<Port> {
  /** Whether the region runs. */
  readonly runs: Port;
  readonly arguments: readonly Port[];
  /** The operands of its terminator. */
  readonly handed: readonly Port[];
}

export interface Ports<Port> {
  /** Whether the op runs. Its regions and its results always depend on that. */
  readonly runs: Port;
  /** That all the ops inside it have run. */
  readonly done: Port;
  readonly operands: readonly Port[];
  readonly results: readonly Port[];
  readonly regions: readonly RegionPorts<Port>[];
  /** Each of `from` is passed on unchanged, to the one in the same place of `to`. */
  pair(from: readonly Port[], to: readonly Port[]): void;
  /** Makes each of `to` depend on all of `from`. */
  join(from: readonly Port[], to: readonly Port[]): void;
}

/** An op that runs its one block once, and has whatever results its terminator gives it. */
export interface Wrapper {
  readonly terminator: string;
  /** Its last result is a control token of its own. */
  readonly hasToken?: boolean;
  /** It runs only the ops that its terminator depends on, so that takes control tokens after the values. */
  readonly takesTokens?: boolean;
}

/**
 * An op whose ops mean something else outside it, so that a slice keeps it around them. Each argument of its one block
 * comes from the operand in the same place.
 */
export interface Enclosure {
  readonly terminator: string;
  /** What a reader of the slice should know of the values that it hands on. */
  readonly note: string;
  canHandOn(op: OpView, type: Type): boolean;
  /** Its text before and after the block, when it keeps only these inputs, and hands on values of these types. */
  around(
    op: OpView,
    inputs: readonly { index: number; operand: string; argument: string }[],
    handed: readonly Type[],
  ): { open: string; close: string; resultTypes: Type[] };
}

export interface RegionFlow {
  runs(region: number): RegionRunning;
  /** How many replicas run its region at once, if that is known. */
  replicas?(op: OpView): number | undefined;
  /** Absent when anything that enters the op may reach anything in it. */
  connect?<Port>(ports: Ports<Port>, op: OpView): void;
  readonly wrapper?: Wrapper;
  readonly enclosure?: Enclosure;
  /** It gives its one op a control token, and means nothing besides. */
  readonly onlyAddsToken?: boolean;
}

export function isLoop(flow: RegionFlow | undefined): boolean {
  return flow?.runs(0) === "condition" || flow?.runs(0) === "body";
}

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
