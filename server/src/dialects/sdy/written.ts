// Where the text says how a value is sharded, and over which mesh.
import type { Attribute } from "../../core/attributes";
import type { OpView } from "../../core/op";
import type { Slot } from "../../core/region-flow";
import { arrayElements } from "../constants";
import { FUNCTION } from "../func/signature";
import { MANUAL_AXES, MESH, SHARDING, SHARDINGS, type Sharding } from "./attributes";
import { isPlaceholder, meshText, type Axis, type Mesh } from "./axes";

export const MESH_OP = "sdy.mesh";
export const MANUAL = "sdy.manual_computation";
const NAMED = "sdy.named_computation";
export const RETURN = "sdy.return";
/** On any op, and on a function's arguments and results. */
export const SHARDING_KEY = "sdy.sharding";

/** The value may have a sharding, but the text doesn't tell which. */
export const UNKNOWN = "unknown";

/** Absent when the value has none. */
export type Written = Sharding | typeof UNKNOWN | undefined;

export function isComputation({ name }: OpView): boolean {
  return name === MANUAL || name === NAMED;
}

/** The `sdy.sharding` of a function's argument or result. */
export function signatureSharding(func: OpView, list: "arg_attrs" | "res_attrs", index: number): Attribute | undefined {
  const own = arrayElements(func.attribute(list))?.[index];
  return own?.kind === "dictionary" ? own.entries.get(SHARDING_KEY) : undefined;
}

function single(attribute: Attribute | undefined): Written {
  return attribute && (SHARDING.in(attribute) ?? UNKNOWN);
}

function oneOf(attribute: Attribute | undefined, index: number): Written {
  return attribute && (SHARDINGS.in(attribute)?.[index] ?? UNKNOWN);
}

/** Inside a manual computation, those have split the value already. */
function withoutManualAxes(sharding: Written, op: OpView): Written {
  if (op.name !== MANUAL || typeof sharding !== "object") return sharding;
  const manual = MANUAL_AXES.in(op.attribute("manual_axes"));
  if (!manual) return UNKNOWN;
  const free = (axes: readonly Axis[]): Axis[] => axes.filter(({ name }) => !manual.includes(name));
  const dimensions = sharding.dimensions.map((dimension) => ({ ...dimension, axes: free(dimension.axes) }));
  return { ...sharding, dimensions, replicated: free(sharding.replicated), unreduced: free(sharding.unreduced) };
}

/** Of a result of the op, or of an argument of its region. */
export function shardingIn(op: OpView, { kind, index }: Slot): Written {
  if (!op.isUnderstood) return UNKNOWN;
  if (isComputation(op) && kind === "result") return oneOf(op.attribute("out_shardings"), index);
  if (isComputation(op)) return withoutManualAxes(oneOf(op.attribute("in_shardings"), index), op);
  if (kind !== "result") return op.name === FUNCTION ? single(signatureSharding(op, "arg_attrs", index)) : UNKNOWN;
  const own = op.definition?.attributes?.find(({ dialectName }) => dialectName === SHARDING.name);
  return own ? single(op.attribute(own.name)) : oneOf(op.attribute(SHARDING_KEY), index);
}

export function operandSharding(op: OpView, operand: number): Written {
  const source = op.sourceOf?.(operand);
  return source ? shardingIn(source.op, source.slot) : UNKNOWN;
}

export function meshDefinedBy(op: OpView | undefined): Mesh | undefined {
  return op?.name === MESH_OP ? MESH.in(op.attribute("mesh")) : undefined;
}

/** Absent when the text lacks it. */
export function meshOf({ mesh }: Sharding, user: OpView): Mesh | undefined {
  return typeof mesh === "string" ? meshDefinedBy(user.lookUpSymbol([mesh])) : mesh;
}

/** Absent when two of them differ. A placeholder goes with any. */
export function commonMesh(meshes: readonly Mesh[]): Mesh | undefined {
  const [first = meshes[0], ...others] = new Set(meshes.filter((mesh) => !isPlaceholder(mesh)));
  return others.every((mesh) => meshText(mesh) === meshText(first)) ? first : undefined;
}

export function manualAxesOf(op: OpView): readonly string[] {
  return (op.name === MANUAL && op.isUnderstood && MANUAL_AXES.in(op.attribute("manual_axes"))) || [];
}

/** The axes that the computations around an op have made manual, each with the one that did. */
export function manualAxesAround(op: OpView): Map<string, OpView> {
  const owners = new Map<string, OpView>();
  for (let outer = op.parent; outer; outer = outer.parent)
    for (const name of manualAxesOf(outer)) owners.set(name, outer);
  return owners;
}
