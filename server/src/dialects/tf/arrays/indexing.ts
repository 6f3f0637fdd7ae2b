// Ops that read or write a tensor at indices.
import { DYNAMIC } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { inferLike, like } from "../../families/elementwise";
import {
  gathered,
  gatheredNd,
  inferReverse,
  inferReverseSequence,
  inferScatterNd,
  inferTopK,
  inferUnique,
  inferWhere,
  needUpdates,
  topOfRows,
} from "../../families/indexing";
import { inferOneHot, inferSparseToDense } from "../../families/making";
import { axisAttribute, axisIn, moves, needAxis, objection } from "../../families/moving";
import { firstFinding } from "../../findings";
import { free, perOperandElement } from "../../kit/costs";
import {
  badAttribute,
  badConstant,
  described,
  integerOr,
  needConstantAxes,
  needRank,
  needRankAtLeast,
  needScalarOrVector,
} from "../../kit/needs";
import { computes, contextRule, costs, refinedRule, type Check, type Infer } from "../../kit/rules";
import { dependingOn, fixed, normalAxis, UNKNOWN } from "../../kit/sizes";
import { contentOf } from "./declared";

const checkGather: Check = ([params, indices, axis], _, op) => {
  const written = integerOr(op, "batch_dims", 0);
  if (Math.abs(written) > (indices.rank ?? Infinity)) {
    const demand = `be in the range ${-indices.rank!} to ${indices.rank}, because ${described(indices)}`;
    return badAttribute(op, "batch_dims", written, demand);
  }
  const axes = axis.integers()?.slice(0, 1);
  const finding = needScalarOrVector(axis.refined()) ?? needConstantAxes(axis, axes, params);
  if (finding || !axes?.length) return finding;
  const [gathered, batches] = [normalAxis(axes[0], params.rank ?? 0), normalAxis(written, indices.rank ?? 0)];
  if (gathered < 0 || gathered >= batches) return undefined;
  return badConstant(axis, axes[0], `name an axis after the batch dimensions, of which there are ${batches}`);
};

const checkScatter: Check = ([tensor, indices]) =>
  needRankAtLeast(tensor.refined(), 1) ??
  needRankAtLeast(indices.refined(), 1) ??
  needRankAtLeast(tensor, indices.shape?.at(-1) ?? DYNAMIC, described(indices));

const checkOneHot: Check = (operands, results, op) =>
  objection(inferOneHot(operands, results, op)) ??
  firstFinding(operands.slice(1), (scalar) => needRank(scalar.refined(), 0));

const inferScatter: Infer = ([tensor, indices, updates]) => needUpdates(tensor.sizes, indices, updates) ?? like(tensor);

/** An operation for each element of the updates. */
const perUpdate = perOperandElement(1, 2);

/** The ops that combine a tensor with updates, by what their names begin with. */
function combining(prefix: string, more: readonly string[] = []): string[] {
  return ["Add", "Sub", "Min", "Max", ...more].map((operation) => prefix + operation);
}

/** Like `inferUnique`, of the slices along an axis. With no axis, of the elements of a vector. */
const inferUniqueSlices: Infer = ([input, axes], results, op) => {
  if (axes.count === 0) return inferUnique([input], results, op);
  const axis = axisIn(axes, input.rank);
  const at = input.shape && axis.value;
  const sizes = input.sizes?.map((size, index) => (at === undefined ? axis : index === at ? UNKNOWN : size));
  const places = at === undefined ? dependingOn([axis, input.size(0)]) : input.size(at);
  return needAxis(axes, input) ?? [{ sizes, element: input.element }, { sizes: [places] }, { sizes: [UNKNOWN] }];
};

/** A row for each dimension, with the coordinate of each index. */
const inferUnravel: Infer = ([indices, dimensions]) =>
  needScalarOrVector(indices) ?? {
    sizes: indices.sizes && [dimensions.size(0), ...indices.sizes],
    element: indices.element,
  };

export const INDEXING: Refinements = {
  Gather: moves(([params, indices], _, op) => gathered(params, indices, axisAttribute(op))),
  GatherV2: all(
    contextRule(checkGather),
    moves(([params, indices, axis]) => gathered(params, indices, axis)),
  ),
  GatherNd: moves(([params, indices]) => gatheredNd(params, indices)),
  ResourceGather: moves(([variable, indices], _, op) =>
    integerOr(op, "batch_dims", 0) < 0
      ? undefined
      : gathered(contentOf(variable), indices, axisAttribute(op, "batch_dims")),
  ),
  ResourceGatherNd: moves(([variable, indices]) => gatheredNd(contentOf(variable), indices)),
  ScatterNd: computes(inferScatterNd, perOperandElement(1, 1)),
  TensorScatterUpdate: all(contextRule(checkScatter), moves(inferScatter)),
  ScatterNdUpdate: moves(inferScatter),
  ...each(
    [...combining("TensorScatter"), ...combining("ScatterNd", ["NonAliasingAdd"])],
    computes(inferScatter, perUpdate),
  ),
  ...each(["ScatterUpdate", "InplaceUpdate", "Reverse", "Roll"], moves(inferLike)),
  ...each([...combining("Scatter", ["Mul", "Div"]), "InplaceAdd", "InplaceSub"], computes(inferLike, perUpdate)),
  ...each(["ResourceScatterUpdate", "ResourceScatterNdUpdate"], costs(free)),
  ...each([...combining("ResourceScatter", ["Mul", "Div"]), ...combining("ResourceScatterNd")], costs(perUpdate)),
  SparseToDense: moves(inferSparseToDense),
  OneHot: all(contextRule(checkOneHot), moves(inferOneHot)),
  ReverseV2: moves(inferReverse),
  ReverseSequence: moves(inferReverseSequence),
  Where: moves(inferWhere),
  ...each(["Unique", "UniqueWithCounts"], moves(inferUnique)),
  ...each(["UniqueV2", "UniqueWithCountsV2"], moves(inferUniqueSlices)),
  ListDiff: moves(([{ element }]) => [{ sizes: [UNKNOWN], element }, { sizes: [UNKNOWN] }]),
  UnravelIndex: moves(inferUnravel),
  TopK: moves(([input], _, op) => topOfRows(input, op.attribute("k") ? fixed(integerOr(op, "k", 0)) : UNKNOWN)),
  TopKV2: all(
    refinedRule(([input, k]) => needRankAtLeast(input, 1) ?? needRank(k, 0)),
    moves(inferTopK),
  ),
};
