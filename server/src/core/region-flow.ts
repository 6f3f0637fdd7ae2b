// How an op runs its regions, and how values pass through them.
import type { Running } from "./calls";
import type { Type } from "./types";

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
export interface Enclosure<Op> {
  readonly terminator: string;
  /** What a reader of the slice should know of the values that it hands on. */
  readonly note: string;
  canHandOn(op: Op, type: Type): boolean;
  /** Its text before and after the block, when it keeps only these inputs, and hands on values of these types. */
  around(
    op: Op,
    inputs: readonly { index: number; operand: string; argument: string }[],
    handed: readonly Type[],
  ): { open: string; close: string; resultTypes: Type[] };
}

export interface RegionFlow<Op> {
  runs(region: number): RegionRunning;
  /** How many replicas run its region at once, if that is known. */
  replicas?(op: Op): number | undefined;
  /** Absent when anything that enters the op may reach anything in it. */
  connect?<Port>(ports: Ports<Port>, op: Op): void;
  readonly wrapper?: Wrapper;
  readonly enclosure?: Enclosure<Op>;
  /** It gives its one op a control token, and means nothing besides. */
  readonly onlyAddsToken?: boolean;
}

export function isLoop(flow: RegionFlow<never> | undefined): boolean {
  return flow?.runs(0) === "condition" || flow?.runs(0) === "body";
}

/** The place of a value in an op. What a region has `handed` on is an operand of its terminator. */
export type Slot =
  | { readonly kind: "operand" | "result"; readonly index: number }
  | { readonly kind: "argument" | "handed"; readonly region: number; readonly index: number };
