// Ops that cut one tensor into several.
import type { Finding } from "../../../core/op";
import { all, type Refinements } from "../../assemble";
import { inferSplit, inferSplitV, inferUnpack, needOnePerResult, needPartsOf } from "../../families/joining";
import { moves, needAxis, objection } from "../../families/moving";
import { needPrefix, needRank, needRankAtLeast } from "../../kit/needs";
import { contextRule, typeRule, type Check, type Infer } from "../../kit/rules";
import { UNKNOWN } from "../../kit/sizes";
import type { Value } from "../../kit/value";

function needSplittable(input: Value, axis: Value): Finding | undefined {
  return needRank(axis, 0) ?? needRankAtLeast(input, 1) ?? needAxis(axis, input);
}

const checkSplit: Check = ([axis, input], results, op) =>
  needSplittable(input, axis) ?? (axis.integers() && objection(inferSplit([axis, input], results, op)));

const checkSplitV: Check = ([input, sizes, axis], results) => {
  const at = axis.entry().value;
  const whole = at === undefined ? undefined : input.size(at).value;
  return (
    sizes.shape &&
    (needOnePerResult(sizes, results) ??
      needSplittable(input, axis) ??
      (whole === undefined ? undefined : needPartsOf(sizes, whole)))
  );
};

/** Each result has the items of one partition. */
const inferPartition: Infer = ([data, partitions], results) => {
  const sizes = partitions.shape && data.sizes?.toSpliced(0, partitions.shape.length, UNKNOWN);
  return needPrefix(data, partitions) ?? results.map(() => ({ sizes, element: data.element }));
};

export const SPLITTING: Refinements = {
  Split: all(contextRule(checkSplit), moves(inferSplit)),
  SplitV: all(contextRule(checkSplitV), moves(inferSplitV)),
  Unpack: all(
    typeRule((...values) => objection(inferUnpack(...values))),
    moves(inferUnpack),
  ),
  DynamicPartition: moves(inferPartition),
};
