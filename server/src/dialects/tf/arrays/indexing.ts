// Ops that read or write a tensor at indices.
import { DYNAMIC } from "../../../core/types";
import type { Refinements } from "../../assemble";
import { firstFinding } from "../../findings";
import {
  badAttribute,
  badConstant,
  described,
  integerOr,
  needAtLeast,
  needConstantAxes,
  needRank,
  needRankAtLeast,
  needScalarOrVector,
} from "../../kit/needs";
import { contextRule, refinedRule, type Check } from "../../kit/rules";

/** Stays negative when the rank is unknown. */
function fromTheStart(axis: number, rank: number | undefined): number {
  return axis < 0 ? axis + (rank ?? 0) : axis;
}

const checkGather: Check = ([params, indices, axis], _, op) => {
  const written = integerOr(op, "batch_dims", 0);
  if (Math.abs(written) > (indices.rank ?? Infinity)) {
    const demand = `be in the range ${-indices.rank!} to ${indices.rank}, because ${described(indices)}`;
    return badAttribute(op, "batch_dims", written, demand);
  }
  const axes = axis.integers()?.slice(0, 1);
  const finding = needScalarOrVector(axis.refined()) ?? needConstantAxes(axis, axes, params);
  if (finding || !axes?.length) return finding;
  const [gathered, batches] = [fromTheStart(axes[0], params.rank), fromTheStart(written, indices.rank)];
  if (gathered < 0 || gathered >= batches) return undefined;
  return badConstant(axis, axes[0], `name an axis after the batch dimensions, of which there are ${batches}`);
};

const checkScatter: Check = ([tensor, indices]) =>
  needRankAtLeast(tensor.refined(), 1) ??
  needRankAtLeast(indices.refined(), 1) ??
  needRankAtLeast(tensor, indices.shape?.at(-1) ?? DYNAMIC, described(indices));

const checkOneHot: Check = ([indices, depth, on, off], _, op) => {
  const axis = integerOr(op, "axis", -1);
  if (axis < -1) return badAttribute(op, "axis", axis, "be -1 or more");
  if (axis > (indices.rank ?? Infinity))
    return badAttribute(op, "axis", axis, `be at most ${indices.rank}, because ${described(indices)}`);
  return (
    firstFinding([depth, on, off], (scalar) => needRank(scalar.refined(), 0)) ?? needAtLeast(depth, depth.integers(), 0)
  );
};

export const INDEXING: Refinements = {
  GatherV2: contextRule(checkGather),
  TensorScatterUpdate: contextRule(checkScatter),
  OneHot: contextRule(checkOneHot),
  TopKV2: refinedRule(([input, k]) => needRankAtLeast(input, 1) ?? needRank(k, 0)),
};
