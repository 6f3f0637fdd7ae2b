// Reductions, scans and segment reductions. Of the plain reductions, TensorFlow checks only the two logical ones.
import { each, type Refinements } from "../../assemble";
import { needAtLeast, needConstantAxes, needPrefix, needRank, needScalarOrVector } from "../../kit/needs";
import { contextRule, type Check } from "../../kit/rules";

const checkReduction: Check = ([input, axes]) =>
  axes.shape && (needScalarOrVector(axes) ?? needConstantAxes(axes, axes.integers(), input));

const checkScan: Check = ([input, axis]) =>
  needRank(axis.refined(), 0) ?? needConstantAxes(axis, axis.integers()?.slice(0, 1), input);

const checkSegments: Check = ([data, ids, count]) =>
  needRank(count.refined(), 0) ?? needPrefix(data, ids) ?? needAtLeast(count, count.integers()?.slice(0, 1), 0);

export const REDUCTIONS: Refinements = {
  ...each(["All", "Any"], contextRule(checkReduction)),
  ...each(["Cumsum", "Cumprod", "CumulativeLogsumexp"], contextRule(checkScan)),
  ...each(
    ["UnsortedSegmentMax", "UnsortedSegmentMin", "UnsortedSegmentProd", "UnsortedSegmentSum"],
    contextRule(checkSegments),
  ),
};
