// A collective says how its operand's sharding turns into its result's. These check that it does.
import type { FieldValue } from "../../core/fields";
import type { Finding, OpView, Verifier } from "../../core/op";
import { counted, shortened } from "../../text/wording";
import { firstFinding } from "../findings";
import { rankOf } from "../shapes";
import { SHARDING, type Dimension, type Move, type Sharding } from "./attributes";
import { axesText, inMeshOrder, meshAxesText, meshText, overlap } from "./axes";
import { waysOf, withAxes, withoutAxes, type Axis, type Mesh } from "./axes";
import { repeatedIn } from "./notation";
import { invalid, needAxisLists, needMeshOrder, shardingSubject, shownAxes } from "./sharding-checks";
import { shownAxis, verifySharding } from "./sharding-checks";
import { meshOf, operandSharding, UNKNOWN } from "./written";

type AxisLists = readonly (readonly Axis[])[];

/** Both shardings have the same rank. */
interface Change {
  readonly op: OpView;
  readonly before: Sharding;
  readonly after: Sharding;
  readonly mesh: Mesh;
}

/** `given` is the value of the op's own attribute, which says what it does. */
export interface Collective<Given extends FieldValue | undefined> {
  /** An operand with no sharding counts as replicated. */
  readonly takesUnsharded?: boolean;
  readonly mayChangeMesh?: boolean;
  /** What holds whatever the operand's sharding is. */
  verifyAlone?(given: Given, change: Omit<Change, "before">): Finding | undefined;
  verify(given: Given, change: Change): Finding | undefined;
}

function axesOf({ dimensions }: Sharding): AxisLists {
  return dimensions.map(({ axes }) => axes);
}

/** Of two meshes that are equal. */
function namesOtherMesh({ before, after }: Change): boolean {
  return before.mesh !== after.mesh && [before, after].some(({ mesh }) => typeof mesh === "string");
}

function needDimensions({ op, after }: Change, expected: AxisLists): Finding | undefined {
  return firstFinding(axesOf(after), (axes, dimension) => {
    if (axesText(axes) === axesText(expected[dimension])) return undefined;
    const what = `has ${shownAxes(axes)} in dimension ${dimension}, but the op gives ${shownAxes(expected[dimension])}`;
    return invalid(shardingSubject(op, "result"), what);
  });
}

/** Each dimension gives up `removed` from its minor end, and takes `added` there. */
function needExchange(change: Change, removed: AxisLists, added: AxisLists): Finding | undefined {
  const { op, mesh } = change;
  const before = axesOf(change.before);
  const kept = before.map((axes, dimension) => withoutAxes(axes, removed[dimension] ?? [], mesh));
  const stuck = kept.indexOf(undefined);
  if (stuck >= 0) {
    const what = `takes ${shownAxes(removed[stuck])} from the end of dimension ${stuck}`;
    return invalid(op.name, `${what}, but its operand has ${shownAxes(before[stuck])} there`);
  }
  return needDimensions(
    change,
    kept.map((axes, dimension) => withAxes(axes!, added[dimension] ?? [], mesh)),
  );
}

function needMoreUnreduced({ op, before, after, mesh }: Change, added: readonly Axis[]): Finding | undefined {
  const expected = withAxes([], inMeshOrder([...before.unreduced, ...added], mesh), mesh);
  if (axesText(expected) === axesText(after.unreduced)) return undefined;
  const what = `has the unreduced axes ${shownAxes(after.unreduced)}, but the op gives ${shownAxes(expected)}`;
  return invalid(shardingSubject(op, "result"), what);
}

/** `use` follows "which", and says what `taken` are already for. */
function needFree(
  axes: readonly Axis[],
  taken: readonly Axis[],
  { op, mesh }: Change,
  use: string,
): Finding | undefined {
  const busy = axes.find((axis) => taken.some((other) => overlap(axis, other, mesh)));
  return busy && invalid(op.name, `works along ${shownAxis(busy)}, which ${use}`);
}

function needListPerDimension(lists: AxisLists, { op, after, mesh }: Omit<Change, "before">): Finding | undefined {
  const rank = after.dimensions.length;
  if (lists.length === rank) return needAxisLists(lists, mesh, op.name);
  return invalid(op.name, `lists axes for ${counted(lists.length, "dimension")}, but its result has ${rank}`);
}

function needAxisSet(axes: readonly Axis[], { op, mesh }: Omit<Change, "before">): Finding | undefined {
  return needAxisLists([axes], mesh, op.name) ?? needMeshOrder(axes, mesh, op.name, "axes");
}

export const GATHER: Collective<AxisLists> = {
  verifyAlone: needListPerDimension,
  verify: (lists, change) => needExchange(change, lists, []),
};

export const SCATTER: Collective<AxisLists> = {
  takesUnsharded: true,
  verifyAlone: needListPerDimension,
  verify: (lists, change) => needExchange(change, [], lists),
};

export const SHARDED_TO_UNREDUCED: Collective<AxisLists> = {
  verifyAlone: needListPerDimension,
  verify: (lists, change) => needExchange(change, lists, []) ?? needMoreUnreduced(change, lists.flat()),
};

export const REPLICATED_TO_UNREDUCED: Collective<readonly Axis[]> = {
  verifyAlone: (axes, change) =>
    axes.length === 0 ? invalid(change.op.name, "needs at least one axis") : needAxisSet(axes, change),
  verify(axes, change) {
    const { op, before, after } = change;
    const differs = (dimension: Dimension, at: number): boolean =>
      dimension.isOpen !== after.dimensions[at].isOpen || dimension.priority !== after.dimensions[at].priority;
    const changed = before.dimensions.findIndex(differs);
    return (
      needDimensions(change, axesOf(before)) ??
      (changed < 0 ? undefined : invalid(op.name, `must leave dimension ${changed} as its operand has it`)) ??
      needFree(axes, axesOf(before).flat(), change, "splits a dimension of its operand") ??
      needFree(axes, before.unreduced, change, "is unreduced in its operand already") ??
      needMoreUnreduced(change, axes)
    );
  },
};

function needSameMeshName(change: Change): Finding | undefined {
  if (!namesOtherMesh(change) || axesOf(change.after).flat().length === 0) return undefined;
  return invalid(shardingSubject(change.op, "result"), "must name the very mesh that its operand's does");
}

export const ALL_REDUCE: Collective<readonly Axis[]> = {
  takesUnsharded: true,
  verifyAlone: needAxisSet,
  verify: (axes, change) =>
    needDimensions(change, axesOf(change.before)) ??
    needSameMeshName(change) ??
    needFree(axes, axesOf(change.before).flat(), change, "splits a dimension of its operand") ??
    needFree(axes, change.before.replicated, change, "is replicated in its operand") ??
    needFree(axes, change.after.unreduced, change, "is still unreduced in its result"),
};

function movesFault(moves: readonly Move[], rank: number): string | undefined {
  if (moves.length === 0) return "needs at least one move of axes";
  const dimensions = moves.flatMap(({ from, to }) => [from, to]);
  const outside = dimensions.find((dimension) => dimension < 0 || dimension >= rank);
  if (outside !== undefined) return `names dimension ${outside}, but its operand has ${counted(rank, "dimension")}`;
  const twice = repeatedIn(dimensions);
  if (twice !== undefined) return `names dimension ${twice} twice`;
  const isOrdered = moves.every(({ from }, at) => at === 0 || moves[at - 1].from < from);
  return isOrdered ? undefined : "must list its moves in the order of the dimensions that they leave";
}

export const ALL_TO_ALL: Collective<readonly Move[]> = {
  verifyAlone(moves, { op, mesh, after }) {
    const what = movesFault(moves, rankOf(op.resultTypes[0]) ?? after.dimensions.length);
    const lists = moves.map(({ axes }) => axes);
    return what === undefined ? needAxisLists(lists, mesh, op.name) : invalid(op.name, what);
  },
  verify(moves, change) {
    const [removed, added]: (readonly Axis[])[][] = [[], []];
    for (const { axes, from, to } of moves) removed[from] = added[to] = axes;
    return needExchange(change, removed, added);
  },
};

export const PERMUTE: Collective<undefined> = {
  mayChangeMesh: true,
  verify: (_, { op, before, after, mesh }) =>
    firstFinding(axesOf(after), (axes, dimension) => {
      const [ways, earlier] = [waysOf(axes, mesh), waysOf(before.dimensions[dimension].axes, mesh)];
      if (ways === earlier) return undefined;
      const what = `splits dimension ${dimension} into ${counted(ways, "part")}, but its operand has ${earlier}`;
      return invalid(shardingSubject(op, "result"), what);
    }),
};

function needRelatedMesh(change: Change, earlier: Mesh, mayChange: boolean): Finding | undefined {
  const { op, mesh } = change;
  const isSame = meshText(earlier) === meshText(mesh);
  const subject = shardingSubject(op, "result");
  if (mayChange ? meshAxesText(earlier) !== meshAxesText(mesh) : !isSame)
    return invalid(
      subject,
      `is over ${shortened(meshText(mesh))}, but its operand over ${shortened(meshText(earlier))}`,
    );
  if (!mayChange || !isSame || !namesOtherMesh(change)) return undefined;
  return invalid(subject, "names another mesh than its operand, so that must have the devices in another order");
}

function unsharded(like: Sharding): Sharding {
  const dimensions = like.dimensions.map(() => ({ axes: [], isOpen: true }));
  return { mesh: like.mesh, dimensions, replicated: [], unreduced: [] };
}

function verifyChange<Given extends FieldValue | undefined>(
  collective: Collective<Given>,
  given: Given,
  result: Omit<Change, "before">,
): Finding | undefined {
  const { op, after } = result;
  const before = operandSharding(op, 0) ?? (collective.takesUnsharded ? unsharded(after) : undefined);
  if (!before) return invalid(op.name, "needs an operand that has a sharding");
  const earlier = before === UNKNOWN ? undefined : meshOf(before, op);
  if (!earlier || before === UNKNOWN) return undefined;
  const change = { ...result, before };
  const misfit = needRelatedMesh(change, earlier, collective.mayChangeMesh === true);
  // A sharding that is wrong in itself has its error where it is written.
  if (misfit || before.dimensions.length !== after.dimensions.length) return misfit;
  return needAxisLists(axesOf(before), earlier, "") ? undefined : collective.verify(given, change);
}

/** `givenBy` returns UNKNOWN where an alias hides the op's own attribute. */
export function collectiveRule<Given extends FieldValue | undefined>(
  collective: Collective<Given>,
  givenBy: (op: OpView) => Given | typeof UNKNOWN,
): Verifier {
  return (op) => {
    const after = SHARDING.in(op.attribute("out_sharding"));
    const finding = after && verifySharding(after, op.resultTypes[0], op, shardingSubject(op, "result"));
    const [mesh, given] = [after && meshOf(after, op), givenBy(op)];
    if (finding || !after || !mesh || given === UNKNOWN) return finding;
    const result = { op, after, mesh };
    return collective.verifyAlone?.(given, result) ?? verifyChange(collective, given, result);
  };
}
