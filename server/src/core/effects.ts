import type { AttributeMap } from "./attributes";

/** What an op may do to memory or to a resource. */
export type Effect = "reads" | "writes" | "allocates" | "frees";

/** What an op does to one of TensorFlow's kinds of resource, such as `Variable`. */
export interface ResourceEffect {
  readonly effect: Effect;
  readonly resource: string;
  /** The group of operands, or of results, that holds the resource. With neither, it is the op's own effect. */
  readonly operand?: number;
  readonly result?: number;
}

/** A program that an op runs, which may change the variables among the op's `args`. */
export interface Program {
  /** The kind of resource that each run writes. */
  readonly resource: string;
  /** By a variable's position among the variables. Without this, all of them change. */
  updates?(attributes: AttributeMap, variable: number): boolean;
}

/** The value of an attribute that is a string or an integer. */
export type Setting = string | number | undefined;

/** What an op does besides giving its results. */
export interface Effects {
  /** Empty for a pure op. Absent when they are unknown, or are those of its regions (`HasRecursiveMemoryEffects`). */
  readonly effects?: readonly Effect[];
  /** For an op whose attributes decide its `effects`. Absent when it may have any. */
  effectsFrom?(attributes: AttributeMap): readonly Effect[] | undefined;
  /** MLIR knows of no effects that it has or lacks, and so takes it to do anything. */
  readonly isSilentOnEffects?: boolean;
  resourceEffects?(attributes: AttributeMap): readonly ResourceEffect[];
  readonly program?: Program;
  /**
   * Which resource of a kind its own effect is on: one that no other op has, none that orders anything, or the one that
   * these settings name. Without this, all ops share one.
   */
  readonly resourceInstance?: "own" | "none" | ((setting: (attribute: string) => Setting) => Setting[]);
  /** TensorFlow's analysis of resources looks into these, and takes what happens there for the op's own doing. */
  readonly actsThrough?: "callees" | "regions";
  /** Each result is the resource of the operand in the same place, or of any operand. */
  readonly forwardsResources?: "in place" | "any";
  /** The container and the shared name of the resource that a result stands for. */
  handleNames?(attributes: AttributeMap, result: number): (string | undefined)[];
}
