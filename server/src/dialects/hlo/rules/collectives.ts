// Ops that several replicas run together.
import type { Inferred } from "../../../core/inference";
import type { Finding, OpView } from "../../../core/op";
import { DYNAMIC, I32, surelyDiffer } from "../../../core/types";
import { all, type Refinements } from "../../assemble";
import { inferLike } from "../../families/elementwise";
import { fault, firstFinding, shown } from "../../findings";
import { free, perOperandElement, times } from "../../kit/costs";
import {
  badAttribute,
  badType,
  briefShape,
  described,
  needCount,
  needOperands,
  needSameRank,
  needShape,
  unfit,
} from "../../kit/needs";
import { computes, type Check, type Infer, type Reader } from "../../kit/rules";
import { derived, sumOf, productOf, fixed, UNKNOWN } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { forEachElement } from "../../region-flows";
import { denseShapeOf, fieldsOf, integerOf, numberField } from "./support/attributes";
import { listOf, needAxis, needNoneBelow, type List } from "./support/lists";
import { bodyOf, needReducer, regionCost, returnedElement, scalarFold } from "./support/regions";
import { isStablehlo, needResultCount, onceRanked, verified, type BoundedOutcome } from "./support/results";
import { needElements, withBounds } from "./support/tensors";
import { needPairs } from "./support/windows";

const GROUPS = "replica_groups";

/** Fills up a group that is smaller than the others. */
const NO_REPLICA = -1;

/** Absent unless the attribute is a tensor. */
function idsOf(op: OpView, name: string): List | undefined {
  return denseShapeOf(op.attribute(name)) && listOf(op, name);
}

function needDistinctIds(list: List, ids: readonly number[], among: string = ""): Finding | undefined {
  const seen = new Set<number>();
  const repeated = ids.find((id) => seen.has(id) || !seen.add(id));
  return (
    needNoneBelow({ ...list, values: ids }, 0) ??
    (repeated === undefined ? undefined : list.unfit(`not have the id ${repeated} twice${among}`))
  );
}

function needTable(op: OpView): Finding | undefined {
  const shape = denseShapeOf(op.attribute(GROUPS));
  return shape && shape.length !== 2
    ? badAttribute(op, GROUPS, `of the shape ${briefShape(shape)}`, "have rank 2")
    : undefined;
}

/** The groups share out the ids from 0 up. */
function needGroups(op: OpView, sizes: "equal" | "any"): Finding | undefined {
  const groups = idsOf(op, GROUPS);
  if (!groups) return needTable(op);
  const ids = sizes === "any" ? groups.values.filter((id) => id !== NO_REPLICA) : groups.values;
  const present = new Set(ids);
  const missing = ids.findIndex((_, id) => !present.has(id));
  return (
    needTable(op) ??
    needDistinctIds(groups, ids) ??
    (missing < 0 ? undefined : groups.unfit(`hold every id from 0 to ${ids.length - 1}, and lacks ${missing}`))
  );
}

function needGlobalIds(op: OpView, leastChannel: number): Finding | undefined {
  if (!op.attribute("use_global_device_ids")) return undefined;
  const [groups, handle] = [idsOf(op, GROUPS), op.attribute("channel_handle")];
  if (groups?.values.length === 0) return groups.unfit("not be empty, because use_global_device_ids is set");
  const fields = handle ? fieldsOf(handle) : {};
  const channel = fields && numberField(fields, "handle");
  if (channel === undefined || channel >= leastChannel) return undefined;
  return badAttribute(
    op,
    "channel_handle",
    handle ? channel : "absent",
    `be ${leastChannel} or more, because use_global_device_ids is set`,
  );
}

function needOperandsInMhlo(op: OpView): Finding | undefined {
  return isStablehlo(op) ? undefined : needOperands(op, 1);
}

/** One dimension changes by the size of a group. With a channel but no global ids, a group spans all partitions. */
function scaledByGroup(operand: Value, name: string, scale: (size: number, group: number) => number): Inferred {
  const { op, sizes } = operand;
  const [axis, [count, members] = []] = [integerOf(op, name), denseShapeOf(op.attribute(GROUPS))];
  const isWhole = count && members && (op.attribute("use_global_device_ids") || !op.attribute("channel_handle"));
  const group = isWhole ? fixed(members) : UNKNOWN;
  return {
    sizes:
      axis === undefined ? undefined : sizes?.map((size, at) => (at === axis ? derived([size, group], scale) : size)),
  };
}

function needSameBesides(axis: number, operand: Value, result: Value): Finding | undefined {
  return needShape(
    result,
    operand.shape!.map((size, at) => (at === axis ? DYNAMIC : size)),
    () => described(operand),
  );
}

function needNotEmpty(value: Value, axis: number): Finding | undefined {
  return value.size(axis).value === 0 ? unfit(value, `not have the size 0 in dimension ${axis}`) : undefined;
}

function needWholeParts(axis: number, whole: Value, part: Value): Finding | undefined {
  const [total = 0, size = 1] = [whole.size(axis).value, part.size(axis).value];
  return (
    needNotEmpty(part, axis) ??
    (total % size === 0 ? undefined : unfit(whole, `have a multiple of ${size} in dimension ${axis}`, described(part)))
  );
}

function areStaticAt(axis: number, ...values: Value[]): boolean {
  return values.every((value) => value.size(axis).value !== undefined);
}

const needAllGather: Check = (operands, results, op) => {
  const axis = integerOf(op, "all_gather_dim");
  const misfit = needOperandsInMhlo(op) ?? needResultCount(op, operands.length);
  if (misfit || axis === undefined || operands.length === 0) return misfit;
  // StableHLO looks at no operand after one that is dynamic here.
  const last = isStablehlo(op)
    ? operands.findIndex((operand, index) => !areStaticAt(axis, operand, results[index]))
    : -1;
  return (
    needGroups(op, "equal") ??
    needGlobalIds(op, 0) ??
    firstFinding(
      last < 0 ? operands : operands.slice(0, last + 1),
      (operand, index) =>
        needAxis("all_gather_dim", axis, operand) ??
        needSameBesides(axis, operand, results[index]) ??
        needWholeParts(axis, results[index], operand),
    )
  );
};

function needComputation(operand: Value): Finding | undefined {
  return needReducer(bodyOf(operand.op, 0, "the computation"), [scalarFold(operand.element)]);
}

const allReduce = verified(
  (operands, _, op) => operands.map(({ sizes }) => ({ sizes, element: returnedElement(op) })),
  (operands, _, op) => times(sumOf(operands.map(({ sizes }) => productOf(sizes ?? [UNKNOWN]))).value, regionCost(op)),
  (operands, _, op) =>
    needOperandsInMhlo(op) ?? needGroups(op, "any") ?? needGlobalIds(op, 1) ?? firstFinding(operands, needComputation),
);

const needReduceScatter: Check = ([operand], [result], op) => {
  const [axis = 0, element = result.element] = [integerOf(op, "scatter_dimension"), returnedElement(op)];
  const misfit =
    needGroups(op, "equal") ??
    needGlobalIds(op, 1) ??
    needComputation(operand) ??
    needSameRank(result, operand) ??
    needAxis("scatter_dimension", axis, operand);
  // MLIR checks nothing more unless both sizes are static.
  if (misfit || !areStaticAt(axis, operand, result)) return misfit;
  return (
    needNotEmpty(operand, axis) ??
    needWholeParts(axis, operand, result) ??
    needSameBesides(axis, operand, result) ??
    (surelyDiffer(element, result.element)
      ? badType(result, `have ${shown(element)} elements, as the computation gives`)
      : undefined)
  );
};

const allToAll: Reader<BoundedOutcome> = (operands, _, op) => {
  const [split, concat, count] = ["split_dimension", "concat_dimension", "split_count"].map((name) =>
    integerOf(op, name),
  );
  if (split === undefined || concat === undefined || !count) {
    // MHLO has a second form, which exchanges whole operands.
    if ((split ?? concat ?? count) === undefined) return operands.map((operand) => withBounds(operand));
    return fault(
      "invalid-attribute",
      `${op.name} needs all of split_dimension, concat_dimension and split_count, or none of them.`,
    );
  }
  const [groupCount, groupSize] = denseShapeOf(op.attribute(GROUPS)) ?? [];
  const exchanged = ({ sizes, element }: Value): Inferred => ({
    sizes: sizes?.map((size, axis) =>
      derived([size], (old) => Math.floor(old / (axis === split ? count : 1)) * (axis === concat ? count : 1)),
    ),
    element,
  });
  return (
    (isStablehlo(op) ? undefined : needCount(op, "operand", 1, "it has a split_dimension")) ??
    needGroups(op, "equal") ??
    (groupCount && groupSize !== count
      ? badAttribute(op, "split_count", count, `be ${groupSize}, the size of each of ${GROUPS}`)
      : undefined) ??
    firstFinding(
      operands,
      (operand) =>
        needAxis("split_dimension", split, operand) ??
        needAxis("concat_dimension", concat, operand) ??
        ((operand.size(split).value ?? 0) % count === 0
          ? undefined
          : unfit(operand, `have a multiple of split_count, ${count}, in dimension ${split}`)),
    ) ??
    operands.map((operand) => withBounds(operand, exchanged))
  );
};

const collectiveBroadcast: Reader<BoundedOutcome> = (operands, _, op) => {
  const groups = idsOf(op, GROUPS);
  // From the version that takes several operands, a last one may name the replica that sends each of the others.
  const roots = op.attribute("has_dynamic_root") && operands.length > 1 ? operands.at(-1) : undefined;
  const data = roots ? operands.slice(0, -1) : operands;
  return (
    needTable(op) ??
    (groups && needDistinctIds(groups, groups.values)) ??
    needOperands(op, 1) ??
    (roots &&
      (needShape(roots, [data.length], () => "it has a root for each other operand") ?? needElements(roots, I32))) ??
    data.map((operand) => withBounds(operand))
  );
};

const needSourcesAndTargets: Check = (_, __, op) => {
  const pairs = idsOf(op, "source_target_pairs");
  return (
    needPairs(op, "source_target_pairs") ??
    firstFinding(
      ["sources", "targets"],
      (role, column) =>
        pairs &&
        needDistinctIds(
          pairs,
          pairs.values.filter((_, index) => index % 2 === column),
          ` among the ${role}`,
        ),
    )
  );
};

const allGather: Infer = (operands) =>
  operands.map((operand) => ({
    ...scaledByGroup(operand, "all_gather_dim", (size, group) => size * group),
    element: operand.element,
  }));

const reduceScatter: Infer = ([operand], _, op) => ({
  ...scaledByGroup(operand, "scatter_dimension", (size, group) => size / group),
  element: returnedElement(op),
});

export const COLLECTIVE_RULES: Refinements = {
  all_gather: all(computes(allGather, free), onceRanked(needAllGather)),
  all_reduce: all(allReduce, forEachElement),
  all_to_all: verified(allToAll, free),
  collective_broadcast: verified(collectiveBroadcast, free),
  collective_permute: verified(([operand]) => withBounds(operand), free, needSourcesAndTargets),
  "cross-replica-sum": computes(inferLike, perOperandElement()),
  reduce_scatter: all(
    computes(reduceScatter, ([operand], _, op) => times(operand.count, regionCost(op))),
    onceRanked(needReduceScatter),
    forEachElement,
  ),
};
