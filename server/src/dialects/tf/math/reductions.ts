// Reductions, scans and segment reductions. Of the plain reductions, TensorFlow checks only the two logical ones.
import { all, each, type Refinements } from "../../assemble";
import { ARITHMETIC } from "../../families/arithmetic";
import { topOfRows } from "../../families/indexing";
import { moves } from "../../families/moving";
import { extremeIndex, reduction, scan } from "../../families/reduction";
import { countedSegments, sortedSegments, withRows } from "../../families/segments";
import { perOperandElement, times } from "../../kit/costs";
import {
  integerOr,
  isSet,
  needAtLeast,
  needConstantAxes,
  needPrefix,
  needRank,
  needRankAtLeast,
  needScalarOrVector,
} from "../../kit/needs";
import { computes, contextRule, costs, type Check, type Cost, type Infer } from "../../kit/rules";
import { fixed, ONE, productOf, UNKNOWN } from "../../kit/sizes";

const SPARSE_SEGMENTS = ["SparseSegmentSum", "SparseSegmentMean", "SparseSegmentSqrtN"];

const checkReduction: Check = ([input, axes]) =>
  axes.shape && (needScalarOrVector(axes) ?? needConstantAxes(axes, axes.integers(), input));

const checkScan: Check = ([input, axis]) =>
  needRank(axis.refined(), 0) ?? needConstantAxes(axis, axis.integers()?.slice(0, 1), input);

const checkSegments: Check = ([data, ids, count]) =>
  needRank(count.refined(), 0) ?? needPrefix(data, ids) ?? needAtLeast(count, count.integers()?.slice(0, 1), 0);

/** The second operand lists the rows of the first that take part. */
const chosenRowsCost: Cost = ([data, indices]) =>
  times(indices.count, data.sizes && productOf(data.sizes.slice(1)).value);

const inferDenseBins: Infer = ([input, size, { element }]) => ({
  sizes: input.rank ? input.sizes!.with(-1, size.entry()) : undefined,
  element,
});

const withoutLast: Infer = ([input]) =>
  needRankAtLeast(input, 1) ?? { sizes: input.sizes?.slice(0, -1), element: input.element };

/** Unless it aggregates, it gives as many candidates as it sees fit. */
const inferApproximateTop: Infer = ([input], _, op) => {
  const axis = integerOr(op, "reduction_dimension", -1);
  const count = isSet(op, "aggregate_to_topk", true) ? fixed(integerOr(op, "k", -1)) : UNKNOWN;
  const sizes = input.shape?.at(axis) === undefined ? undefined : input.sizes!.with(axis, count);
  return [{ sizes, element: input.element }, { sizes }];
};

export const REDUCTIONS: Refinements = {
  Sum: reduction(ARITHMETIC.add, fixed(0)),
  Prod: reduction(ARITHMETIC.multiply, ONE),
  Max: reduction(ARITHMETIC.maximum),
  Min: reduction(ARITHMETIC.minimum),
  ...each(["Mean", "EuclideanNorm"], reduction()),
  All: all(contextRule(checkReduction), reduction(ARITHMETIC.and, ONE)),
  Any: all(contextRule(checkReduction), reduction(ARITHMETIC.or, fixed(0))),
  ...each(["ArgMax", "ArgMin"], extremeIndex),
  ...each(["Cumsum", "Cumprod", "CumulativeLogsumexp"], all(contextRule(checkScan), scan)),
  ...each(
    ["UnsortedSegmentMax", "UnsortedSegmentMin", "UnsortedSegmentProd", "UnsortedSegmentSum"],
    all(contextRule(checkSegments), countedSegments),
  ),
  ...each(["SegmentMaxV2", "SegmentMinV2", "SegmentProdV2", "SegmentSumV2"], countedSegments),
  ...each(["SegmentMax", "SegmentMean", "SegmentMin", "SegmentProd", "SegmentSum"], sortedSegments),
  ...each(
    SPARSE_SEGMENTS,
    computes(([data]) => withRows(data, UNKNOWN), chosenRowsCost),
  ),
  ...each(
    SPARSE_SEGMENTS.flatMap((name) => [`${name}WithNumSegments`, `${name}Grad`]),
    computes(([data, , , rows]) => withRows(data, rows.entry()), chosenRowsCost),
  ),
  ...each(["SparseReduceSum", "SparseReduceMax"], costs(perOperandElement(1, 1))),
  Bincount: computes(([, size, { element }]) => ({ sizes: [size.entry()], element }), perOperandElement()),
  DenseBincount: computes(inferDenseBins, perOperandElement()),
  HistogramFixedWidth: computes(([, , bins]) => ({ sizes: [bins.entry()] }), perOperandElement()),
  ...each(
    ["LowerBound", "UpperBound"],
    moves(([, values]) => needRank(values, 2) ?? { sizes: values.atRank(2).sizes }),
  ),
  ...each(["NthElement", "KthOrderStatistic"], moves(withoutLast)),
  ...each(
    ["TopKUnique", "TopKWithUnique"],
    moves(([input], _, op) => topOfRows(input, fixed(integerOr(op, "k", -1)))),
  ),
  ApproxTopK: moves(inferApproximateTop),
};
