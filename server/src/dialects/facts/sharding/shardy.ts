// What Shardy's shardings say of a value: how it is split, what one device holds, and where it has to move.
import type { Attribute } from "../../../core/attributes";
import type { OpView } from "../../../core/op";
import { isLoop, type Slot } from "../../../core/region-flow";
import { quoteUnlessBare } from "../../../core/strings";
import { AXES, SHARDING, shardingAttribute, SHARDINGS, type Sharding } from "../../sdy/attributes";
import { axesText, axisText, isOneDevice, meshText, sizeIn, waysOf, type Axis, type Mesh } from "../../sdy/axes";
import {
  manualAxesAround,
  manualAxesOf,
  meshOf,
  operandSharding,
  SHARDING_KEY,
  shardingIn,
  signatureSharding,
  UNKNOWN,
  type Written,
} from "../../sdy/written";

export { deviceCount, isOneDevice, type Mesh } from "../../sdy/axes";
export { meshDefinedBy } from "../../sdy/written";

export interface ShardySharding extends Omit<Sharding, "mesh"> {
  /** Absent when the text lacks it. */
  readonly mesh: Mesh | undefined;
}

/** What a loop carries is sharded as its result is. */
function writtenFor(op: OpView, slot: Slot): Written {
  return shardingIn(op, isLoop(op.definition?.regionFlow) ? { kind: "result", index: slot.index } : slot);
}

/** What a function's argument or result needs, to be sharded as this value is. */
export function shardingEntries(op: OpView, slot: Slot): [name: string, value: Attribute][] {
  const written = writtenFor(op, slot);
  return typeof written === "object" ? [[SHARDING_KEY, shardingAttribute(written)]] : [];
}

/** The same for a value that the function returns at this position. */
export function resultShardingEntries(func: OpView, position: number): [name: string, value: Attribute][] {
  const attribute = signatureSharding(func, "res_attrs", position);
  return attribute ? [[SHARDING_KEY, attribute]] : [];
}

/** Of a result of the op, or of an argument of its region. */
export function shardingOf(op: OpView, slot: Slot): ShardySharding | undefined {
  const written = writtenFor(op, slot);
  return typeof written === "object" ? { ...written, mesh: meshOf(written, op) } : undefined;
}

/** One for each value that the attribute describes. `meshNamed` finds the mesh of a symbol. */
export function shardingsIn(attribute: Attribute, meshNamed: (name: string) => Mesh | undefined): ShardySharding[] {
  const all = SHARDINGS.in(attribute) ?? [SHARDING.in(attribute) ?? []].flat();
  return all.map(({ mesh, ...rest }) => ({ ...rest, mesh: typeof mesh === "string" ? meshNamed(mesh) : mesh }));
}

/** Into how many parts each dimension is cut. 0 where the text doesn't tell. */
export function waysByDimension({ dimensions, mesh }: ShardySharding): number[] {
  return dimensions.map(({ axes }) => (axes.length === 0 ? 1 : (mesh && waysOf(axes, mesh)) || 0));
}

/** The axes that are manual in the op's regions. */
export function manualAxesWithin(op: OpView): Axis[] {
  return [...manualAxesAround(op).keys(), ...manualAxesOf(op)].map((name) => ({ name }));
}

/** As they are written, without braces. */
export function axesWords(axes: readonly Axis[]): string {
  return axes.map(axisText).join(", ");
}

/** `data=4 × model=2`. */
export function meshWords({ axes, devices }: Mesh): string {
  const sizes = axes.map(({ name, size }) => `${name}=${size}`).join(" × ");
  return sizes || (devices.length > 0 ? `device ${devices[0]}` : "no axes");
}

function briefAxes(axes: readonly Axis[]): string {
  return axes.map(({ name, part }) => quoteUnlessBare(name) + (part ? `:(${part.before})${part.size}` : "")).join("×");
}

/** `[data, _, model]`, `[x×y] unreduced z`, `replicated` or `device 3`. */
export function briefSharding({ mesh, dimensions, unreduced }: ShardySharding): string {
  if (mesh && isOneDevice(mesh)) return `device ${mesh.devices[0]}`;
  const isSplit = dimensions.some(({ axes }) => axes.length > 0);
  const split = isSplit ? [`[${dimensions.map(({ axes }) => briefAxes(axes) || "_").join(", ")}]`] : [];
  return [...split, ...(unreduced.length > 0 ? ["unreduced", briefAxes(unreduced)] : [])].join(" ") || "replicated";
}

/** The same for two shardings that give each device the same data. Empty for one that gives each device all of it. */
function layoutKey({ mesh, dimensions, unreduced }: ShardySharding): string {
  const cutting = (axes: readonly Axis[]): Axis[] => axes.filter((axis) => !mesh || sizeIn(mesh, axis) !== 1);
  const lists = [...dimensions.map(({ axes }) => cutting(axes)), cutting(unreduced)];
  const isWhole = lists.every((axes) => axes.length === 0) && !(mesh && isOneDevice(mesh));
  return isWhole ? "" : `${mesh && meshText(mesh)}${lists.map(axesText).join()}`;
}

/**
 * Whether the op only gives its operand another sharding, as a reshard or a collective does, so that devices must
 * exchange or drop data. An operand with no sharding counts as replicated, as it does once propagation has run.
 */
export function reshards(op: OpView): boolean {
  const hasOwn = op.definition?.attributes?.some(
    ({ dialectName, optional }) => dialectName === SHARDING.name && !optional,
  );
  const after = hasOwn && op.operandTypes.length === 1 ? shardingOf(op, { kind: "result", index: 0 }) : undefined;
  if (!after) return false;
  // An all-reduce may sum along axes that its operand's sharding doesn't mark as unreduced.
  if (AXES.in(op.attribute("reduction_axes"))?.length) return true;
  const source = op.sourceOf?.(0);
  if (!source || operandSharding(op, 0) === UNKNOWN) return true;
  const before = shardingOf(source.op, source.slot);
  return layoutKey(after) !== (before ? layoutKey(before) : "");
}
