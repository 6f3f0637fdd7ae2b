// The attributes that speak of meshes and their axes.
import { stringValue, type Attribute } from "../../core/attributes";
import type { TokenReader } from "../../core/op-syntax";
import { quote, symbolText } from "../../core/strings";
import { counted, shortened } from "../../text/wording";
import { axesText, axisText, deviceCount, meshText, type Axis, type Mesh, type MeshAxis } from "./axes";
import { angled, Notation, oneOrMore, repeatedIn, type Reading } from "./notation";

export type Dimension = {
  /** From major to minor. */
  readonly axes: readonly Axis[];
  /** Propagation may split it further. */
  readonly isOpen: boolean;
  /** As written, since a number can't hold every one. */
  readonly priority?: string;
};

export type Sharding = {
  /** The mesh itself, or its symbol's name. */
  readonly mesh: Mesh | string;
  readonly dimensions: readonly Dimension[];
  /** Propagation may not split anything along these. */
  readonly replicated: readonly Axis[];
  /** Along these the devices hold partial results. */
  readonly unreduced: readonly Axis[];
};

/** Axes that go from one dimension to another. */
export type Move = { readonly axes: readonly Axis[]; readonly from: number; readonly to: number };

const NO_MESH: Mesh = { axes: [], devices: [] };
const WHOLE: Dimension = { axes: [], isOpen: false };
const AXIS_SETS = ["replicated", "unreduced"] as const;

function readName(reader: TokenReader): string {
  return reader.atString() ? stringValue(reader.readString())! : reader.failExpecting("an axis's name in quotes");
}

function readMeshAxis({ reader }: Reading): MeshAxis {
  const name = readName(reader);
  reader.expect("=");
  const size = reader.readInteger();
  return size >= 1 ? { name, size } : reader.failOnPrevious(`An axis has a size of at least 1, not ${size}.`);
}

const MESH_AXIS = new Notation("mesh_axis", readMeshAxis, ({ name, size }) => `${quote(name)}=${size}`);

function meshFault({ axes, devices }: Mesh): string | undefined {
  const twice = repeatedIn(axes.map(({ name }) => name));
  if (twice !== undefined) return `This mesh has the axis ${shortened(quote(twice))} twice.`;
  if (devices.some((device) => device < 0)) return "A device's number can't be negative.";
  const count = deviceCount({ axes });
  if (devices.length > 0 && devices.length !== count)
    return `This mesh has ${counted(count, "device")}, but its device_ids lists ${devices.length}.`;
  const isPermutation = repeatedIn(devices) === undefined && devices.every((device) => device < count);
  return isPermutation || axes.length === 0
    ? undefined
    : `device_ids must have each number from 0 to ${count - 1} once.`;
}

function readMesh(reading: Reading): Mesh {
  const { reader } = reading;
  return angled(reader, () => {
    const axes = reader.bracketed("[", "]", () => MESH_AXIS.readNested(reading, { name: "", size: 1 }));
    let devices: number[] = [];
    if (reader.accept(",")) {
      reader.expect("device_ids");
      reader.expect("=");
      devices = oneOrMore(reader, "[", "]", () => reader.readInteger());
    }
    const fault = reading.isOpaque ? undefined : meshFault({ axes, devices });
    if (fault) reader.failOnPrevious(fault);
    const countsUp = axes.length > 0 && devices.every((device, position) => device === position);
    return { axes, devices: countsUp ? [] : devices };
  });
}

export const MESH = new Notation("mesh", readMesh, meshText);

function readAxisBody({ reader }: Reading): Axis {
  const name = readName(reader);
  if (!reader.accept(":")) return { name };
  reader.expect("(");
  const before = reader.readInteger();
  reader.expect(")");
  return { name, part: { before, size: reader.readInteger() } };
}

const AXIS = new Notation("axis_ref", readAxisBody, axisText);

export function readAxis(reading: Reading): Axis {
  return AXIS.readNested(reading, { name: "" });
}

function readPriority(reader: TokenReader): string {
  const written = reader.readKeyword();
  if (/^p(0|[1-9]\d{0,18})$/.test(written) && BigInt(written.slice(1)) < 2n ** 63n) return written;
  return reader.failOnPrevious(
    `A priority is p and a 63-bit number with no leading zero, such as p1, not '${shortened(written)}'.`,
  );
}

function readDimension(reading: Reading): Dimension {
  const { reader } = reading;
  const axes: Axis[] = [];
  let isOpen = false;
  reader.expect("{");
  for (let hasMore = !reader.at("}"); hasMore; hasMore = !isOpen && reader.accept(",")) {
    isOpen = reader.accept("?");
    if (!isOpen) axes.push(readAxis(reading));
  }
  if (!reader.accept("}")) reader.failExpecting(isOpen ? "'}'" : "',' or '}'");
  return { axes, isOpen, priority: reader.atKeyword() ? readPriority(reader) : undefined };
}

function dimensionText({ axes, isOpen, priority = "" }: Dimension): string {
  return `{${[...axes.map(axisText), ...(isOpen ? ["?"] : [])].join(", ")}}${priority}`;
}

const DIMENSION = new Notation("dimension_sharding", readDimension, dimensionText);

function readMeshOrName(reading: Reading): Sharding["mesh"] {
  const { reader, references } = reading;
  if (reader.accept("mesh")) return MESH.readNested(reading, NO_MESH);
  // An alias may stand for the mesh's name.
  if (/^#[^.]+$/.test(reader.peek())) return MESH.readNested(reading, NO_MESH);
  if (!reader.atSymbol()) reader.failExpecting("a mesh, as @name or mesh<…>");
  const path = reader.readSymbolReference();
  if (path.length > 1) reader.failOnPrevious("A sharding can only name a mesh of its own module, with no '::'.");
  references.push({ kind: "symbol", path });
  return path[0];
}

function readSharding(reading: Reading): Sharding {
  const { reader } = reading;
  return angled(reader, () => {
    const mesh = readMeshOrName(reading);
    reader.expect(",");
    const dimensions = reader.bracketed("[", "]", () => DIMENSION.readNested(reading, WHOLE));
    const sets = { replicated: [] as Axis[], unreduced: [] as Axis[] };
    while (reader.accept(",")) {
      const set = reader.readKeyword(AXIS_SETS) as keyof typeof sets;
      if (sets[set].length > 0) reader.failOnPrevious(`The ${set} axes are given twice.`);
      reader.expect("=");
      sets[set] = oneOrMore(reader, "{", "}", () => readAxis(reading));
    }
    return { mesh, dimensions, ...sets };
  });
}

function shardingText(sharding: Sharding): string {
  const { mesh, dimensions } = sharding;
  const sets = AXIS_SETS.map((set) => (sharding[set].length > 0 ? `, ${set}=${axesText(sharding[set])}` : ""));
  const on = typeof mesh === "string" ? symbolText([mesh]) : `mesh${meshText(mesh)}`;
  return `<${on}, [${dimensions.map(dimensionText).join(", ")}]${sets.join("")}>`;
}

export const SHARDING = new Notation("sharding", readSharding, shardingText);

export function shardingAttribute(value: Sharding): Attribute {
  const references: Attribute[] = typeof value.mesh === "string" ? [{ kind: "symbol", path: [value.mesh] }] : [];
  return { kind: "dialect", name: SHARDING.name, text: SHARDING.text(value), fields: { value }, references };
}

function readShardingList(reading: Reading): readonly Sharding[] {
  const standIn = { mesh: NO_MESH, dimensions: [], replicated: [], unreduced: [] };
  return reading.reader.bracketed("[", "]", () => SHARDING.readNested(reading, standIn));
}

function shardingListText(shardings: readonly Sharding[]): string {
  return `[${shardings.map(shardingText).join(", ")}]`;
}

export const SHARDINGS = new Notation(
  "sharding_per_value",
  (reading) => angled(reading.reader, () => readShardingList(reading)),
  (shardings) => `<${shardingListText(shardings)}>`,
);

/** The same attribute as a computation writes it, with no angle brackets. */
export const BARE_SHARDINGS = new Notation(SHARDINGS.mnemonic, readShardingList, shardingListText, "<>");

export const AXES = new Notation(
  "axis_ref_list",
  (reading): readonly Axis[] => reading.reader.bracketed("{", "}", () => readAxis(reading)),
  axesText,
);

export const AXES_BY_DIMENSION = new Notation(
  "list_of_axis_ref_lists",
  (reading): readonly (readonly Axis[])[] => reading.reader.bracketed("[", "]", () => AXES.readNested(reading, [])),
  (lists) => `[${lists.map(axesText).join(", ")}]`,
);

function readManualAxis(reading: Reading): string {
  const name = reading.reader.readAttribute();
  if (name.kind === "string" && !name.type) return stringValue(name)!;
  if (name.kind !== "string" && name.kind !== "alias") reading.reader.failOnPrevious("An axis's name is a string.");
  reading.references.push(name);
  reading.isOpaque = true;
  return "";
}

export const MANUAL_AXES = new Notation(
  "manual_axes",
  (reading): readonly string[] => reading.reader.bracketed("{", "}", () => readManualAxis(reading)),
  (names) => `{${names.map(quote).join(", ")}}`,
);

function readMove(reading: Reading): Move {
  const { reader } = reading;
  const axes = oneOrMore(reader, "{", "}", () => readAxis(reading));
  reader.expect(":");
  const from = reader.readInteger();
  reader.expect("->");
  return { axes, from, to: reader.readInteger() };
}

const MOVE = new Notation("all_to_all_param", readMove, ({ axes, from, to }) => `${axesText(axes)}: ${from}->${to}`);

export const MOVES = new Notation(
  "all_to_all_param_list",
  (reading): readonly Move[] =>
    reading.reader.bracketed("[", "]", () => MOVE.readNested(reading, { axes: [], from: 0, to: 0 })),
  (moves) => `[${moves.map(MOVE.bodyText).join(", ")}]`,
);

export const MESH_NOTATIONS = [
  ...[MESH_AXIS, MESH, AXIS, DIMENSION, SHARDING, SHARDINGS],
  ...[AXES, AXES_BY_DIMENSION, MANUAL_AXES, MOVE, MOVES],
];
