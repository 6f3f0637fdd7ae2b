// Where an op runs, and how a tensor is spread over devices.
import { definedIn, SyntaxView } from "../../analysis/syntax-view";
import type { AttributeMap } from "../../core/attributes";
import { elementCount } from "../../core/literals";
import { unquote } from "../../core/strings";
import type { Type } from "../../core/types";
import { distributionsIn, LAYOUT_ATTRIBUTES } from "../../dialects/facts/annotations";
import { holdsMesh, readLayout, readMesh, type Layout, type Mesh } from "../../dialects/facts/sharding/dtensor";
import { holdsShardings, readSharding, type Sharding, type Tiling } from "../../dialects/facts/sharding/op-sharding";
import { axesWords, isOneDevice, manualAxesWithin, shardingsIn } from "../../dialects/facts/sharding/shardy";
import { waysByDimension, type Mesh as ShardyMesh, type ShardySharding } from "../../dialects/facts/sharding/shardy";
import type { Item, Op } from "../../syntax/tree";
import { amount, bytesOfType, bytesText } from "../constants/size";
import { functionName } from "../functions";
import { meshNamed, meshOfOp, type WrittenAxis } from "../mesh-axes";
import type { PlacedSection } from "../placed-section";
import { placementOf } from "../placement";
import { isOp, type Value } from "../shapes/passages";
import { partOf, writtenSharding } from "../shardings";
import { parseAttribute } from "./fragments";
import { code, labelled, list, paragraph, type Block, type Description, type Line } from "./markup";
import { shortList, shortType } from "./short-text";

const MOST_LINES = 8;
const LONGEST_STRING = 1_000_000;

const PLAIN_SHARDINGS = {
  replicated: "replicated: each device has all of it",
  manual: "manual: each device has its own part, which XLA leaves alone",
  unreduced: "unreduced: each device has a partial result, and they are yet to be combined",
  unknown: "left to sharding propagation",
};

const LOOSE_SPECS: ReadonlyMap<string, string> = new Map([
  ["unsharded", "whole on each device"],
  ["any", "any sharding"],
  ["match", "as in the input"],
]);

export function describePlacement(op: Op, site: PlacedSection): Block[] {
  const placement = placementOf(op, site.analysis);
  if (!placement) return [];
  const { device, attribute, source, replicas = [] } = placement;
  const origin: Line =
    source === op
      ? [", from its ", code(attribute)]
      : [", from ", code(attribute), " of the ", code(source.name), ` on line ${site.lineOf(source)}`];
  const title = labelled("Device", code(device), ...origin);
  if (replicas.length === 0) return paragraph(title);
  return list(title, replicas, MOST_LINES, (each, index) => [`replica ${index}: `, code(each)]);
}

function partShape(type: Type | undefined, ways: readonly number[]): Line {
  const part = partOf(type, ways);
  const bytes = part && bytesOfType(part);
  return part
    ? ["; each device holds ", code(shortType(part)), ...(bytes === undefined ? [] : [`, ${bytesText(bytes)}`])]
    : [];
}

function tilingWords({ tiles, groups, devices }: Tiling, type: Type | undefined): Line {
  const cuts = tiles.flatMap((ways, axis) => (ways > 1 ? [`dimension ${axis} split ${ways} ways`] : []));
  const copies = groups.map(({ kind, size }) => `${kind} across ${amount(size, "device")}`);
  return [
    [...(cuts.length > 0 ? cuts : ["not split"]), ...copies].join(", "),
    ...partShape(type, tiles),
    `; on ${devices.length === 1 ? "device" : "devices"} ${shortList(devices, String)}`,
  ];
}

function shardingWords(sharding: Sharding, type?: Type): Line {
  if (sharding.kind === "tiled") return tilingWords(sharding, type);
  if (sharding.kind === "tuple") return [`a tuple of ${amount(sharding.parts.length, "part")}`];
  return [sharding.kind === "maximal" ? `all of it on device ${sharding.device}` : PLAIN_SHARDINGS[sharding.kind]];
}

function describeSharding(sharding: Sharding, type: Type | undefined): Block[] {
  const title = labelled("Sharding", ...shardingWords(sharding, type));
  if (sharding.kind !== "tuple" || sharding.parts.length === 0) return paragraph(title);
  return list(title, sharding.parts, MOST_LINES, (part, index) => [`part ${index}: `, ...shardingWords(part)]);
}

function meshLine({ name, axes, deviceType, devices }: Mesh): Line {
  if (axes.length === 0) return labelled("Mesh", "the one device ", code(devices[0]));
  const count = amount(elementCount(axes.map(({ size }) => size)), deviceType ? `${deviceType} device` : "device");
  const grid = code(axes.map((axis) => `${axis.name}=${axis.size}`).join(" × "));
  return labelled("Mesh", ...(name ? [code(name), ": "] : []), grid, `, ${count}`);
}

function describeLayout({ specs, isParted, mesh }: Layout, type: Type | undefined): Block[] {
  const sizeOf = (spec: string): number | undefined => mesh.axes.find(({ name }) => name === spec)?.size;
  const dimension = (spec: string, axis: number): Line => {
    const loose = LOOSE_SPECS.get(spec);
    const split = [`split ${sizeOf(spec) === undefined ? "" : `${amount(sizeOf(spec)!, "way")} `}along `, code(spec)];
    return [`dimension ${axis}: `, ...(loose ? [loose] : split)];
  };
  const ways = specs.map((spec) => (spec === "unsharded" ? 1 : (sizeOf(spec) ?? 0)));
  const layout = specs.every((spec) => spec === "unsharded")
    ? paragraph(labelled("Layout", mesh.axes.length > 0 ? PLAIN_SHARDINGS.replicated : "all of it on one device"))
    : list(
        labelled("Layout", ...(isParted ? ["in uneven parts"] : ["sharded", ...partShape(type, ways)])),
        specs,
        MOST_LINES,
        dimension,
      );
  return [...layout, ...paragraph(meshLine(mesh))];
}

function shardyWords(sharding: ShardySharding, type: Type | undefined): Line {
  const { mesh, dimensions, unreduced } = sharding;
  if (mesh && isOneDevice(mesh)) return [`all of it on device ${mesh.devices[0]}`];
  const allWays = waysByDimension(sharding);
  const cuts = dimensions.flatMap(({ axes, isOpen }, index): Line[] => {
    const split = [`split ${allWays[index] ? `${amount(allWays[index], "way")} ` : ""}along `, code(axesWords(axes))];
    const rest = isOpen ? [axes.length > 0 ? " and open to more" : "open to splitting"] : [];
    return axes.length > 0 || isOpen ? [[`dimension ${index} `, ...(axes.length > 0 ? split : []), ...rest]] : [];
  });
  const partial = unreduced.length > 0 ? [["partial results along ", code(axesWords(unreduced))]] : [];
  const parts = [...(cuts.length > 0 ? cuts : [["not split"]]), ...partial];
  return [...parts.flatMap((part, index) => (index > 0 ? [", ", ...part] : part)), ...partShape(type, allWays)];
}

export function shardyMeshLine(mesh: ShardyMesh | undefined): Line | undefined {
  if (mesh && isOneDevice(mesh)) return labelled("Mesh", `the one device ${mesh.devices[0]}`);
  if (!mesh?.axes.length) return undefined;
  const order = mesh.devices.length > 0 ? [`, in the order ${shortList(mesh.devices, String)}`] : [];
  return [...meshLine({ name: "", axes: mesh.axes, deviceType: undefined, devices: [] }), ...order];
}

/** One for each value. `type` is that of the only one. */
function describeShardy(shardings: readonly (ShardySharding | undefined)[], type: Type | undefined): Block[] {
  if (!shardings.every((each) => each !== undefined) || shardings.length === 0) return [];
  const [first] = shardings;
  if (shardings.length === 1)
    return paragraph(labelled("Sharding", ...shardyWords(first, type)), shardyMeshLine(first.mesh));
  return list(labelled("Sharding"), shardings, MOST_LINES, (each, at) => [
    `value ${at}: `,
    ...shardyWords(each, undefined),
  ]);
}

/** Absent for an axis of a mesh that is written in place, whose size stands beside it. */
export function describeAxis({ section, span, name, mesh: op }: WrittenAxis): Description | undefined {
  if (typeof op === "number") return undefined;
  const mesh = meshOfOp(op, section.analysis)!;
  const { size } = mesh.axes.find((axis) => axis.name === name)!;
  const origin = [" of ", code(functionName(op)), `, defined on line ${section.lineOf(op)}`];
  return {
    code: section.textOf(span),
    details: paragraph(labelled("Axis", `size ${size},`, ...origin), shardyMeshLine(mesh)),
  };
}

/** What Shardy says of a value. */
export function describeSharded(value: Value, type: Type | undefined, { analysis }: PlacedSection): Block[] {
  const { source } = value;
  const owner = isOp(source) ? source.region.owner : definedIn(source, 0)?.op;
  const manual = owner ? manualAxesWithin(new SyntaxView(owner, analysis)) : [];
  return [
    ...describeShardy([writtenSharding(value, analysis)], type),
    ...paragraph(
      manual.length > 0 && labelled("Manual", "its type is that of one device's part along ", code(axesWords(manual))),
    ),
  ];
}

/** The same of all of an op's results. */
export function describeShardedResults({ op, resultTypes }: SyntaxView, { analysis }: PlacedSection): Block[] {
  const shardings = resultTypes.map((_, index) => writtenSharding({ source: op, index }, analysis));
  return describeShardy(shardings, resultTypes[0]);
}

/** A string keeps each byte that is not UTF-8 as a lone surrogate. */
function bytesOf(value: string): Buffer {
  const pieces = value.split(/([\udc80-\udcff])/u);
  return Buffer.concat(pieces.map((piece, index) => Buffer.from(piece, index % 2 ? "latin1" : "utf8")));
}

/** A string in the attribute `key`, with its quotes, if it is a sharding, a layout or a mesh. `type` is the tensor's. */
export function describeDistribution(key: string, literal: string, type?: Type): Block[] {
  return literal.length > LONGEST_STRING ? [] : describeDecoded(key, unquote(literal), type);
}

function describeDecoded(key: string, value: string, type: Type | undefined): Block[] {
  const layout = readLayout(value);
  if (layout) return describeLayout(layout, type);
  const mesh = holdsMesh(key) ? readMesh(value) : undefined;
  if (mesh) return paragraph(meshLine(mesh));
  const sharding = holdsShardings(key) ? readSharding(bytesOf(value)) : undefined;
  return sharding ? describeSharding(sharding, type) : [];
}

function describeDTensor(text: string, type: Type | undefined): Block[] {
  const name = LAYOUT_ATTRIBUTES.find((each) => text.startsWith(`#${each}<`));
  return name ? describeDecoded(name, text.slice(name.length + 2, -1), type) : [];
}

/** `#dtensor.layout<…>`, `#dtensor.mesh<…>` and Shardy's shardings. */
export function describeLayoutAttribute(
  text: string,
  type: Type | undefined,
  user: Item,
  site: PlacedSection,
): Block[] {
  const attribute = text.length > LONGEST_STRING ? undefined : parseAttribute(text, site.document.dialects);
  const shardings = attribute ? shardingsIn(attribute, (name) => meshNamed(name, user, site.analysis)) : [];
  return [...describeDTensor(text, type), ...describeShardy(shardings, type)];
}

/** What attributes say of the result at `position`, which a list holds one entry for. */
export function describeDistributions(attributes: AttributeMap, type: Type | undefined, position?: number): Block[] {
  const blocks = distributionsIn(attributes).flatMap(([key, value]) => {
    const own = value.kind === "array" ? value.elements.at(position ?? 0) : value;
    if (own?.kind === "dialect") return describeDTensor(own.text, type);
    return own?.kind === "string" && own.literal !== '""' ? describeDistribution(key, own.literal, type) : [];
  });
  // An op often names its mesh beside a layout on that mesh.
  return [...new Map(blocks.map((block) => [JSON.stringify(block), block])).values()];
}
