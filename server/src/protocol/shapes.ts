/** The request for why a size is unknown. docs/protocol.md describes it for other clients. */

import type { Range } from "./requests";

export const WHY_UNKNOWN_REQUEST = "mlir-tf/whyUnknown";

export const NOTHING_UNKNOWN = "Its type has no ? and no *.";

export interface ChainLink {
  range: Range;
  /** Such as `%rows`. Absent for a result with no name. */
  name?: string;
  type: string;
  /** Such as `dimension 0`, `element 1` or `the rank`. */
  part: string;
  /** Such as `tf.Where` or `argument of @main`. */
  source: string;
}

export interface LossResult {
  /** From the value that was asked about to the one where its size was lost. */
  chain: ChainLink[];
  cause: string;
}

/** "Dimension 0 of %out". */
export function subjectOfLoss({
  chain: [{ part, name, source }],
}: {
  chain: readonly Omit<ChainLink, "range">[];
}): string {
  return `${part[0].toUpperCase()}${part.slice(1)} of ${name ?? `the result of ${source}`}`;
}
