// The first layer whose result is much further off than what it was given.
import { hasPrescribedScale } from "../dialects/tfl/node-roles";
import type { Operator, Subgraph } from "../tflite/model";
import { figuresOf, isBroken, type Difference } from "./difference";
import { percent } from "./report";
import { holdsReals } from "./tflite-job";

// A sound int8 layer adds about 1%, and a few more where its range was calibrated on little data.
const LEAST_ERROR = 0.1;
const LEAST_CHANNEL_ERROR = 0.2;
const LEAST_FACTOR = 4;
/** A smaller jump must last. A mean near zero is far off in a sound model, and the next layer forgets that. */
const GROSS_ERROR = 0.4;
const LASTING_FACTOR = 2;
/** Of the median channel's error over the tensor's. */
const HIDDEN_FACTOR = 2;

export interface Jump {
  readonly tensor: number;
  /** Follows "The error jumps at …: ". */
  readonly how: string;
}

class Errors {
  private readonly errors = new Map<number, number>();

  /** A tensor that has no figure hands on the error of its operands. */
  constructor(
    private readonly graph: Subgraph,
    private readonly differences: ReadonlyMap<number, Difference>,
  ) {
    for (const [tensor, op] of this.computed()) {
      const difference = differences.get(tensor);
      const own = difference && (isBroken(difference) ? Infinity : figuresOf(difference).relativeError);
      this.errors.set(tensor, own ?? this.before(op));
    }
  }

  firstJump(): Jump | undefined {
    for (const [tensor, op] of this.computed()) {
      const how = this.howItJumps(tensor, op);
      if (how) return { tensor, how };
    }
    return undefined;
  }

  private *computed(): Iterable<[number, Operator | undefined]> {
    for (const tensor of this.graph.inputs) yield [tensor, undefined];
    for (const op of this.graph.operators) for (const tensor of op.outputs) yield [tensor, op];
  }

  private before(op: Operator | undefined): number {
    return (op?.inputs ?? []).reduce((worst, tensor) => Math.max(worst, this.errors.get(tensor) ?? 0), 0);
  }

  /** An index that tips over, or a probability that rounds to zero, is far off in a sound model too. */
  private isTelling(tensor: number, op: Operator | undefined): boolean {
    return holdsReals(this.graph.tensors[tensor]) && !(op && hasPrescribedScale(op));
  }

  /** The error stays above `least` on some way to an output, as far as it tells anything. */
  private lasts(start: number, least: number): boolean {
    const reached = new Set([start]);
    for (const [tensor, op] of this.computed()) {
      if (!op?.inputs.some((each) => reached.has(each))) continue;
      if (hasPrescribedScale(op)) return true;
      if (this.errors.get(tensor)! > least) reached.add(tensor);
    }
    return this.graph.outputs.some((tensor) => reached.has(tensor));
  }

  private howItJumps(tensor: number, op: Operator | undefined): string | undefined {
    const difference = this.differences.get(tensor);
    if (!difference) return undefined;
    const { relativeError, channelError = 0, remark } = figuresOf(difference);
    if (isBroken(difference)) return remark;
    if (relativeError === null || !this.isTelling(tensor, op)) return undefined;
    const before = this.before(op);
    const rise = (error: number): string => `from ${percent(before)} to ${percent(error)}`;
    if (relativeError >= Math.max(LEAST_ERROR, LEAST_FACTOR * before)) {
      if (relativeError >= GROSS_ERROR || this.lasts(tensor, LASTING_FACTOR * before)) return rise(relativeError);
    }
    const isHidden =
      channelError >= Math.max(LEAST_CHANNEL_ERROR, LEAST_FACTOR * before, HIDDEN_FACTOR * relativeError);
    return isHidden ? `${rise(channelError)} in the median channel, which a few large channels hide` : undefined;
  }
}

/** `differences` are by the graph's tensors. */
export function firstJump(graph: Subgraph, differences: ReadonlyMap<number, Difference>): Jump | undefined {
  return new Errors(graph, differences).firstJump();
}
