// Reductions, scans and segment reductions.
import { each, type Refinements } from "../../assemble";
import { ARITHMETIC } from "../../families/arithmetic";
import { extremeIndex, reduction, scan } from "../../families/reduction";
import { countedSegments, sortedSegments } from "../../families/segments";
import { fixed, ONE } from "../../kit/sizes";

export const REDUCTIONS: Refinements = {
  sum: reduction(ARITHMETIC.add, fixed(0)),
  reduce_prod: reduction(ARITHMETIC.multiply, ONE),
  reduce_max: reduction(ARITHMETIC.maximum),
  reduce_min: reduction(ARITHMETIC.minimum),
  reduce_all: reduction(ARITHMETIC.and, ONE),
  reduce_any: reduction(ARITHMETIC.or, fixed(0)),
  mean: reduction(),
  ...each(["arg_max", "arg_min"], extremeIndex),
  cumsum: scan,
  segment_sum: sortedSegments,
  ...each(
    ["max", "min", "prod", "sum"].map((kind) => `unsorted_segment_${kind}`),
    countedSegments,
  ),
};
