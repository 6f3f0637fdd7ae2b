// What a comparison of two models says.

export interface Row {
  /** A's name for the tensor, or B's where only B has the op. */
  readonly name: string;
  /** Such as CONV_2D, or `input`. */
  readonly op: string;
  /** The L2 norm of the difference over that of A's tensor. Null where that is no number, and `remark` says why. */
  readonly relativeError: number | null;
  /** The median of the same for each index of the last axis. One large channel can't hide the others here. */
  readonly channelError?: number;
  readonly largestDifference: number;
  readonly remark?: string;
  /** Only the first layer where the error jumps has it. */
  readonly isJump?: true;
  /** Only where several were run. */
  readonly signature?: string;
  /** Where B has the tensor, if B is a .tflite. An input has no node. */
  readonly inB?: { readonly name: string; readonly subgraph: number; readonly node?: number };
}

export interface Report {
  /** Such as "TensorFlow 2.21.0". */
  readonly engine: string;
  /** In the order in which they are computed. */
  readonly rows: readonly Row[];
  readonly verdict: string;
  /** The verdict is that something goes wrong, or may. */
  readonly isAlarming: boolean;
  /** Where the inputs came from, and what was left out. */
  readonly notes: readonly string[];
}

export function percent(error: number | null): string {
  if (error === null) return "no number";
  const value = 100 * error;
  const isPlain = value === 0 || (value >= 0.001 && value < 1e6);
  return `${isPlain ? Number(value.toPrecision(value < 100 ? 2 : 3)) : value.toExponential(1)}%`;
}
