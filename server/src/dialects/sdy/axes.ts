// Meshes of devices, their axes, and parts of those axes.
import { quote } from "../../core/strings";

export type MeshAxis = { readonly name: string; readonly size: number };

/** With no axes, it is the one device that it lists, or else a stand-in for a mesh that is yet to be chosen. */
export type Mesh = {
  readonly axes: readonly MeshAxis[];
  /** Empty when they count up from 0. */
  readonly devices: readonly number[];
};

/** `"x":(2)4` reads the axis as 2 × 4 × the rest, and means the factor 4. */
export type Axis = { readonly name: string; readonly part?: { readonly before: number; readonly size: number } };

export function axisText({ name, part }: Axis): string {
  return part ? `${quote(name)}:(${part.before})${part.size}` : quote(name);
}

export function axesText(axes: readonly Axis[]): string {
  return `{${axes.map(axisText).join(", ")}}`;
}

export function meshAxesText({ axes }: Mesh): string {
  return `[${axes.map(({ name, size }) => `${quote(name)}=${size}`).join(", ")}]`;
}

export function meshText(mesh: Mesh): string {
  return `<${meshAxesText(mesh)}${mesh.devices.length > 0 ? `, device_ids=[${mesh.devices.join(", ")}]` : ""}>`;
}

export function isOneDevice({ axes, devices }: Mesh): boolean {
  return axes.length === 0 && devices.length === 1;
}

export function isPlaceholder({ axes, devices }: Mesh): boolean {
  return axes.length === 0 && devices.length === 0;
}

export function deviceCount({ axes }: Pick<Mesh, "axes">): number {
  return axes.reduce((product, { size }) => product * size, 1);
}

const positionsByMesh = new WeakMap<Mesh, Map<string, number>>();

export function positionIn(mesh: Mesh, name: string): number | undefined {
  if (!positionsByMesh.has(mesh)) positionsByMesh.set(mesh, new Map(mesh.axes.map((axis, at) => [axis.name, at])));
  return positionsByMesh.get(mesh)!.get(name);
}

/** NaN for an axis that the mesh lacks. */
export function sizeIn(mesh: Mesh, { name, part }: Axis): number {
  return part?.size ?? mesh.axes[positionIn(mesh, name) ?? -1]?.size ?? NaN;
}

/** Into how many pieces the axes cut a dimension. */
export function waysOf(axes: readonly Axis[], mesh: Mesh): number {
  return axes.reduce((product, axis) => product * sizeIn(mesh, axis), 1);
}

function startOf({ part }: Axis): number {
  return part?.before ?? 1;
}

function endOf(axis: Axis, mesh: Mesh): number {
  return startOf(axis) * sizeIn(mesh, axis);
}

function between(name: string, start: number, end: number, mesh: Mesh): Axis {
  return start === 1 && end === sizeIn(mesh, { name })
    ? { name }
    : { name, part: { before: start, size: end / start } };
}

export function overlap(left: Axis, right: Axis, mesh: Mesh): boolean {
  if (left.name !== right.name) return false;
  return !left.part || !right.part || (startOf(left) < endOf(right, mesh) && startOf(right) < endOf(left, mesh));
}

/** The one axis, or part, that two neighbouring parts make up. */
export function union(major: Axis | undefined, minor: Axis, mesh: Mesh): Axis | undefined {
  const touch = major?.part && minor.part && major.name === minor.name && endOf(major, mesh) === startOf(minor);
  return touch ? between(major.name, startOf(major), endOf(minor, mesh), mesh) : undefined;
}

export function inMeshOrder(axes: readonly Axis[], mesh: Mesh): Axis[] {
  return [...axes].sort(
    (left, right) =>
      positionIn(mesh, left.name)! - positionIn(mesh, right.name)! ||
      startOf(left) - startOf(right) ||
      sizeIn(mesh, left) - sizeIn(mesh, right) ||
      Number(!left.part) - Number(!right.part),
  );
}

/** With `added` at the minor end. */
export function withAxes(axes: readonly Axis[], added: readonly Axis[], mesh: Mesh): Axis[] {
  const all = [...axes];
  for (const axis of added) {
    const joined = union(all.at(-1), axis, mesh);
    if (joined) all.pop();
    all.push(joined ?? axis);
  }
  return all;
}

/** Absent unless `removed` is the minor end of the axes. */
export function withoutAxes(axes: readonly Axis[], removed: readonly Axis[], mesh: Mesh): Axis[] | undefined {
  const rest = [...axes];
  for (const axis of [...removed].reverse()) {
    const last = rest.pop();
    if (last?.name !== axis.name || endOf(last, mesh) !== endOf(axis, mesh)) return undefined;
    if (startOf(axis) % startOf(last) !== 0) return undefined;
    if (startOf(axis) > startOf(last)) rest.push(between(axis.name, startOf(last), startOf(axis), mesh));
  }
  return rest;
}
