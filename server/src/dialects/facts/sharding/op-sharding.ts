// How XLA spreads a tensor over devices. An attribute holds that as HLO's text, or as a serialized `OpSharding`.
import { readFields, unpacked } from "../../kit/protobuf";

const PLAIN_KINDS = { 0: "replicated", 4: "manual", 5: "unknown", 6: "unreduced" } as const;
type PlainKind = (typeof PLAIN_KINDS)[keyof typeof PLAIN_KINDS];
const [MAXIMAL, TUPLE, TILED] = [1, 2, 3];
const FIELD = { type: 1, tiles: 3, devices: 4, parts: 5, replicatesLast: 6, groups: 8, iota: 9, order: 10 };
const LONGEST_SHARDING = 100_000;
const DEEPEST_TUPLE = 8;
const MOST_DEVICES = 65_536;

export interface Tiling {
  readonly kind: "tiled";
  /** How many ways each dimension of the tensor is cut. */
  readonly tiles: readonly number[];
  /** The further dimensions of the devices' grid, which cut nothing. */
  readonly groups: readonly { readonly kind: string; readonly size: number }[];
  /** In the grid's row-major order. */
  readonly devices: readonly number[];
}

export type Sharding =
  | { readonly kind: PlainKind }
  | { readonly kind: "maximal"; readonly device: number }
  | { readonly kind: "tuple"; readonly parts: readonly Sharding[] }
  | Tiling;

const product = (sizes: readonly number[]): number => sizes.reduce((all, size) => all * size, 1);

/** The numbers from 0, laid out in `shape` and then transposed by `order`. */
function iotaDevices(shape: readonly number[], order: readonly number[]): number[] {
  const axes = order.length > 0 ? order : [...shape.keys()];
  const isPermutation = axes.length === shape.length && shape.every((_, axis) => axes.includes(axis));
  if (!isPermutation || shape.includes(0) || shape.length > 32 || product(shape) > MOST_DEVICES) return [];
  return axes.reduce(
    (devices, axis) => {
      const stride = product(shape.slice(axis + 1));
      return devices.flatMap((first) => Array.from({ length: shape[axis] }, (_, step) => first + step * stride));
    },
    [0],
  );
}

function tiling(grid: number[], groupKinds: readonly string[], devices: number[]): Tiling | undefined {
  const rank = grid.length - groupKinds.length;
  if (rank < 0 || devices.length === 0 || devices.length !== product(grid)) return undefined;
  const groups = groupKinds.map((kind, index) => ({ kind, size: grid[rank + index] }));
  return { kind: "tiled", tiles: grid.slice(0, rank), groups, devices };
}

function tuple(parts: readonly (Sharding | undefined)[]): Sharding | undefined {
  return parts.every((part) => part !== undefined) ? { kind: "tuple", parts } : undefined;
}

function plainKind(type: number): PlainKind | undefined {
  return PLAIN_KINDS[type as keyof typeof PLAIN_KINDS];
}

function fromProto(bytes: Uint8Array, depth: number): Sharding | undefined {
  const fields = readFields(bytes);
  if (!fields || depth > DEEPEST_TUPLE) return undefined;
  const numbers = (field: number): number[] => fields[field].flatMap(unpacked);
  const type = numbers(FIELD.type).at(-1) ?? 0;
  const [listed, iota] = [numbers(FIELD.devices), numbers(FIELD.iota)];
  if (type === MAXIMAL)
    return listed.length === 1 && Number.isSafeInteger(listed[0]) ? { kind: "maximal", device: listed[0] } : undefined;
  if (type === TUPLE)
    return tuple(
      fields[FIELD.parts].map((part) => (typeof part === "number" ? undefined : fromProto(part, depth + 1))),
    );
  if (type === TILED) {
    const groups = numbers(FIELD.replicatesLast).at(-1) ? [0] : numbers(FIELD.groups);
    const kinds = groups.map((group) => plainKind(group) ?? "unknown");
    return tiling(numbers(FIELD.tiles), kinds, iota.length > 0 ? iotaDevices(iota, numbers(FIELD.order)) : listed);
  }
  const kind = plainKind(type);
  return kind && { kind };
}

/** What is in each outermost pair of braces. */
function bracedParts(text: string): string[] {
  const parts: string[] = [];
  let [depth, start] = [0, 0];
  for (const { 0: brace, index } of text.matchAll(/[{}]/g)) {
    if (brace === "{" && depth++ === 0) start = index + 1;
    if (brace === "}" && --depth === 0) parts.push(text.slice(start, index));
  }
  return parts;
}

const TILED_TEXT = /^devices=\[([\d,]+)\](?:<=\[([\d,]+)\](?:T\(([\d,]+)\))?|([\d,]+))/;

/** `body` has no blanks, and lacks its outer braces. */
function fromText(body: string, depth: number): Sharding | undefined {
  if (body[0] === "{")
    return depth < DEEPEST_TUPLE ? tuple(bracedParts(body).map((part) => fromText(part, depth + 1))) : undefined;
  const plain = Object.values(PLAIN_KINDS).find((kind) => body.startsWith(kind));
  if (plain) return { kind: plain };
  const device = /^maximaldevice=(\d+)/.exec(body)?.[1];
  if (device) return { kind: "maximal", device: Number(device) };
  const match = TILED_TEXT.exec(body);
  if (!match) return undefined;
  const [grid, iota, order, listed] = match.slice(1).map((list) => list?.split(",").map(Number));
  const kinds = body.includes("last_tile_dim_replicate")
    ? ["replicated"]
    : (/last_tile_dims=\{([a-z,]+)\}/.exec(body)?.[1].split(",") ?? []);
  return tiling(grid, kinds, listed ?? iotaDevices(iota, order ?? []));
}

/** Such as `mhlo.sharding`, `_XlaSharding` and `input_sharding_configuration`. */
export function holdsShardings(attribute: string): boolean {
  return /sharding(_configuration|s|_?V2)?$/i.test(attribute);
}

/** Absent when the bytes are neither form. No bytes are a message whose fields have their defaults: replicated. */
export function readSharding(bytes: Buffer): Sharding | undefined {
  if (bytes.length > LONGEST_SHARDING) return undefined;
  const text = bytes.toString("latin1").replace(/\s|\/\*index=\d+\*\//g, "");
  return text[0] === "{" && text.endsWith("}") ? fromText(text.slice(1, -1), 0) : fromProto(bytes, 0);
}
