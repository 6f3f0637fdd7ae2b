// Reductions of the rows that share an id.
import type { Size } from "../../core/inference";
import type { Refinement } from "../assemble";
import { perOperandElement } from "../kit/costs";
import { needPrefix, needRankAtLeast } from "../kit/needs";
import { computes, type Outcome } from "../kit/rules";
import { UNKNOWN } from "../kit/sizes";
import type { Value } from "../kit/value";

/** With `rows` in place of its first dimension. */
export function withRows(data: Value, rows: Size): Outcome {
  return needRankAtLeast(data, 1) ?? { sizes: data.sizes?.with(0, rows), element: data.element };
}

/** The ids are sorted, and the last settles how many rows there are. */
export const sortedSegments: Refinement = computes(([data]) => withRows(data, UNKNOWN), perOperandElement());

/** The operands are the data, the ids, and the number of segments. */
export const countedSegments: Refinement = computes(
  ([data, ids, count]) =>
    needPrefix(data, ids) ?? {
      sizes: ids.shape && data.sizes?.toSpliced(0, ids.rank!, count.entry()),
      element: data.element,
    },
  perOperandElement(),
);
