// What a sharding must be, to suit its value and its mesh.
import { attributeText, type Attribute } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import { quote, symbolText } from "../../core/strings";
import type { Type } from "../../core/types";
import { counted, didYouMean, nearMiss, shortened } from "../../text/wording";
import { fault, firstFinding, shown } from "../findings";
import type { Sharding } from "./attributes";
import { axesText, axisText, inMeshOrder, isOneDevice, overlap, positionIn, sizeIn, union } from "./axes";
import type { Axis, Mesh } from "./axes";
import { repeatedIn } from "./notation";
import { manualAxesAround, MESH_OP, meshOf } from "./written";

const TOKENS = ["stablehlo.token", "mhlo.token"];

/** False for a type of another dialect, which may have a shape that we can't see. */
export function isKnownShape(type: Type): boolean {
  return type.kind !== "dialect" || TOKENS.includes(type.name);
}

/** `subject` starts the sentence, here and below. */
export function invalid(subject: string, what: string): Finding {
  return fault("invalid-attribute", `${subject} ${what}.`);
}

export function wrongKind(subject: string, found: Attribute, expected: string): Finding {
  return invalid(subject, `must be ${expected}, but it is ${shortened(attributeText(found))}`);
}

export function shownAxes(axes: readonly Axis[]): string {
  return shortened(axesText(axes));
}

export function shownAxis(axis: Axis): string {
  return shortened(axisText(axis));
}

export function needAxisOf(mesh: Mesh, name: string, subject: string): Finding | undefined {
  if (positionIn(mesh, name) !== undefined) return undefined;
  const names = mesh.axes.map((axis) => axis.name);
  const meant = nearMiss(name, names);
  const finding = invalid(subject, `has the axis ${shownAxis({ name })}, which its mesh lacks`);
  const listed = names.length > 0 ? ` The mesh has ${shortened(names.map(quote).join(", "))}.` : "";
  return { ...finding, message: finding.message + (didYouMean(meant && quote(meant)) || listed) };
}

/** The lists have axes of the mesh, none twice, and no two parts in a row that make up one. */
export function needAxisLists(lists: readonly (readonly Axis[])[], mesh: Mesh, subject: string): Finding | undefined {
  const twice = repeatedIn(lists.flat().map(axisText));
  return (
    firstFinding(lists.flat(), ({ name }) => needAxisOf(mesh, name, subject)) ??
    (twice === undefined ? undefined : invalid(subject, `has the axis ${shortened(twice)} twice`)) ??
    firstFinding(lists, (axes) =>
      firstFinding(axes, (axis, at) => {
        const joined = union(axes[at - 1], axis, mesh);
        return joined && invalid(subject, `must write ${shownAxes([axes[at - 1], axis])} as ${shownAxes([joined])}`);
      }),
    )
  );
}

export function needMeshOrder(axes: readonly Axis[], mesh: Mesh, subject: string, noun: string): Finding | undefined {
  const ordered = inMeshOrder(axes, mesh);
  if (ordered.every((axis, at) => axis === axes[at])) return undefined;
  return invalid(subject, `must have its ${noun} in the order of the mesh, ${shownAxes(ordered)}`);
}

function partFault({ name, part }: Axis, mesh: Mesh): string | undefined {
  if (!part) return undefined;
  const whole = sizeIn(mesh, { name });
  if (part.before < 1) return "the number in its brackets must be at least 1";
  if (part.size < 2) return "its size must be at least 2";
  if (whole % (part.before * part.size) !== 0)
    return `${part.before} × ${part.size} doesn't divide the axis's ${whole}`;
  return part.size === whole ? `that is the whole axis, which is written ${shownAxis({ name })}` : undefined;
}

function needDisjointParts(axes: readonly Axis[], mesh: Mesh, subject: string): Finding | undefined {
  if (!axes.some(({ part }) => part)) return undefined;
  const ordered = inMeshOrder(axes, mesh);
  return firstFinding(ordered, (axis, at) => {
    const why = partFault(axis, mesh);
    if (why) return invalid(subject, `has the sub-axis ${shownAxis(axis)}, but ${why}`);
    if (at === 0 || !overlap(ordered[at - 1], axis, mesh)) return undefined;
    return invalid(subject, `has ${shownAxis(ordered[at - 1])} and ${shownAxis(axis)}, which overlap`);
  });
}

export function needNotManual(names: readonly string[], op: OpView, subject: string): Finding | undefined {
  const owners = names.length > 0 ? manualAxesAround(op) : undefined;
  const name = names.find((each) => owners!.has(each));
  if (name === undefined) return undefined;
  return {
    ...invalid(subject, `has the axis ${shownAxis({ name })}, which a computation around it has made manual`),
    related: { op: owners!.get(name)!, message: "The axis is made manual here" },
  };
}

function needMeshSymbol(name: string, op: OpView, subject: string): Finding | undefined {
  const shownName = shortened(symbolText([name]));
  if (op.lacksSymbol?.([name]))
    return { code: "undefined-symbol", message: `The mesh ${shownName} is not defined.`, missingSymbol: [name] };
  const found = op.lookUpSymbol([name]);
  if (!found || found.name === MESH_OP) return undefined;
  const related = { op: found, message: "Defined here" };
  return { ...invalid(subject, `needs a mesh, but ${shownName} is a ${found.name}`), related };
}

function needNoAxes(
  { dimensions, replicated, unreduced }: Sharding,
  subject: string,
  why: string,
): Finding | undefined {
  if (dimensions.length + replicated.length + unreduced.length === 0) return undefined;
  return invalid(subject, `can have no dimensions and no axes, because ${why}`);
}

function needRankOf(type: Type, sharding: Sharding, subject: string): Finding | undefined {
  if (type.kind === "tuple" && type.elements.length !== 1)
    return invalid(subject, `is for ${shown(type)}, but only a tuple of one element can have a sharding`);
  const value = type.kind === "tuple" ? type.elements[0] : type;
  if (!("shape" in value))
    return isKnownShape(value) ? needNoAxes(sharding, subject, `${shown(value)} has no shape`) : undefined;
  if (!value.shape) return invalid(subject, `is for ${shown(value)}, but only a ranked tensor can have a sharding`);
  const rank = sharding.dimensions.length;
  if (rank === value.shape.length) return undefined;
  return invalid(subject, `has ${counted(rank, "dimension")}, but ${shown(value)} has ${value.shape.length}`);
}

function needUsefulPriorities({ dimensions }: Sharding, subject: string): Finding | undefined {
  const idle = dimensions.findIndex(({ axes, isOpen, priority }) => priority && !isOpen && axes.length === 0);
  return idle < 0
    ? undefined
    : invalid(subject, `gives dimension ${idle} a priority, but it is closed and has no axis`);
}

/** `type` is absent for the sharding of an op that has no result. */
export function verifySharding(
  sharding: Sharding,
  type: Type | undefined,
  op: OpView,
  subject: string,
): Finding | undefined {
  const mesh = meshOf(sharding, op);
  if (!mesh) return needMeshSymbol(sharding.mesh as string, op, subject);
  if (isOneDevice(mesh)) return needNoAxes(sharding, subject, "its mesh is a single device");
  if (!type) return needNoAxes(sharding, subject, "there is no value to shard");
  const { dimensions, replicated, unreduced } = sharding;
  const lists = [...dimensions.map(({ axes }) => axes), replicated, unreduced];
  const names = lists.flat().map(({ name }) => name);
  return (
    needAxisLists(lists, mesh, subject) ??
    needRankOf(type, sharding, subject) ??
    needUsefulPriorities(sharding, subject) ??
    needMeshOrder(replicated, mesh, subject, "replicated axes") ??
    needMeshOrder(unreduced, mesh, subject, "unreduced axes") ??
    needDisjointParts(lists.flat(), mesh, subject) ??
    needNotManual(names, op, subject)
  );
}

export function shardingSubject(op: OpView, noun: "operand" | "result", index: number = 0): string {
  return `The sharding of ${op[`${noun}Types`].length > 1 ? `${noun} #${index} of ` : noun === "operand" ? "the operand of " : ""}${op.name}`;
}

/** One for each operand, or for each result. With none of those, one sharding may still say where the op runs. */
export function verifyShardings(
  shardings: readonly Sharding[],
  op: OpView,
  noun: "operand" | "result",
): Finding | undefined {
  const types = op[`${noun}Types`];
  if (shardings.length !== types.length && !(types.length === 0 && shardings.length === 1))
    return invalid(
      op.name,
      `has ${counted(types.length, noun)}, but ${counted(shardings.length, "sharding")} for them`,
    );
  return firstFinding(shardings, (sharding, index) =>
    verifySharding(sharding, types.at(index), op, shardingSubject(op, noun, index)),
  );
}
