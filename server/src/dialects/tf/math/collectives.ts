// Ops that combine or exchange tensors among devices. A cost is one device's share.
import { stringValue } from "../../../core/attributes";
import type { Inferred, Size } from "../../../core/inference";
import { each, type Refinements } from "../../assemble";
import { readLayout } from "../../facts/sharding/dtensor";
import { inferLike, summation } from "../../families/elementwise";
import { shaped } from "../../families/making";
import { moves } from "../../families/moving";
import { perOperandElement } from "../../kit/costs";
import { integerOr } from "../../kit/needs";
import { SCALAR } from "../../kit/outcomes";
import { computes, type Infer } from "../../kit/rules";
import { dependingOn, derived, fixed, normalAxis, productOf } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { shapeAttribute } from "../arrays/declared";

/** With `change` made to each size. */
function resizedBy(input: Value, change: (size: Size, axis: number) => Size): Inferred {
  return { sizes: input.sizes?.map(change), element: input.element };
}

function share(size: Size, devices: Size): Size {
  return derived([size, devices], (whole, parts) => whole / parts);
}

/** The groups are the rows of the second operand. */
const inferReduceScatter: Infer = ([input, groups, dimension]) => {
  const along = dimension.entry();
  return resizedBy(input, (size, axis) => {
    if (along.value === undefined) return dependingOn([size, along]);
    return axis === normalAxis(along.value, input.rank!) ? share(size, groups.size(1)) : size;
  });
};

const inferAllToAll: Infer = ([input], _, op) => {
  const [joined, split] = ["concat_dimension", "split_dimension"].map((name) =>
    normalAxis(integerOr(op, name, 0), input.rank ?? 0),
  );
  const parts = fixed(integerOr(op, "split_count", 1));
  return resizedBy(input, (size, axis) => {
    const whole = axis === joined ? productOf([size, parts]) : size;
    return axis === split ? share(whole, parts) : whole;
  });
};

function gathered(input: Value, devices: Size): Inferred | undefined {
  return input.rank ? resizedBy(input, (size, axis) => (axis === 0 ? productOf([size, devices]) : size)) : undefined;
}

/** Into how many parts a layout cuts each dimension. NaN where it doesn't say. */
function cutsOf(text: string | undefined): number[] | undefined {
  const layout = text === undefined ? undefined : readLayout(text);
  if (!layout || layout.isParted) return undefined;
  return layout.specs.map((spec) =>
    spec === "unsharded" ? 1 : (layout.mesh.axes.find(({ name }) => name === spec)?.size ?? NaN),
  );
}

/** A DTensor op that goes from one layout to another keeps the whole tensor's shape, of which it has a part. */
const inferRelayout: Infer = ([input], _, op) => {
  const [before, after] = ["input_layout", "output_layout"].map((name) => cutsOf(stringValue(op.attribute(name))));
  if (!before || before.length !== input.rank || after?.length !== input.rank) return undefined;
  return resizedBy(input, (size, axis) => derived([size], (part) => (part * before[axis]) / after[axis]));
};

export const COLLECTIVES: Refinements = {
  ...each(
    [
      ...["CrossReplicaSum", "XlaAllReduce", "DTensorAllReduce", "NcclAllReduce"],
      ...["CollectiveReduce", "CollectiveReduceV2", "CollectiveReduceV3"],
    ],
    computes(inferLike, perOperandElement()),
  ),
  NcclReduce: summation,
  ...each(["XlaReduceScatter", "DTensorReduceScatter"], computes(inferReduceScatter, perOperandElement())),
  CollectiveReduceScatterV2: computes(
    ([input, devices]) => resizedBy(input, (size, axis) => (axis === 0 ? share(size, devices.entry()) : size)),
    perOperandElement(),
  ),
  ...each(
    [
      ...["CollectivePermute", "CollectiveAllToAllV2", "CollectiveAllToAllV3"],
      ...["CollectiveBcastSend", "CollectiveBcastSendV2", "NcclBroadcast"],
    ],
    moves(inferLike),
  ),
  CollectiveBcastRecv: moves((_, __, op) => ({ sizes: shapeAttribute(op) })),
  CollectiveBcastRecvV2: moves(([, , , shape]) => shaped(shape)),
  CollectiveGather: moves(([input], _, op) => gathered(input, fixed(integerOr(op, "group_size", 1)))),
  CollectiveGatherV2: moves(([input, devices]) => gathered(input, devices.entry())),
  CollectiveAssignGroupV2: moves(() => [SCALAR, SCALAR]),
  XlaReplicaId: moves(() => SCALAR),
  AllToAll: moves(inferAllToAll),
  ...each(["DTensorAllGather", "DTensorAllScatter", "DTensorAllToAll"], moves(inferRelayout)),
};
