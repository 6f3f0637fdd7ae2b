// Decodes a flatbuffer by the schema, into plain objects. Vectors of bytes stay in the file.
import type { Span } from "../text/span";
import { BadModel, corrupt, lengthOf, PagedBuffer, requireInside, type Bytes } from "./bytes";
import { TABLES, UNIONS, type Field } from "./schema";

const WORD = 4;
const FIRST_SLOT = 4;
/** As in the runtime's verifier. */
const MOST_TABLES = 1_000_000;
const MOST_ELEMENTS = 1 << 24;
/** Offsets may share what they point to, so a small file could spell a huge model. */
const MOST_SHARING = 16;

type Scalar = number | bigint | boolean;

/** An absent vector is empty, and so is an absent string. A vector of bytes is its place in the file. */
export type Value = Scalar | string | Span | Table | undefined | readonly Value[];

export interface Table {
  /** Its name in the schema. */
  readonly table: string;
  readonly [field: string]: Value;
}

const SCALARS: Readonly<Record<string, { bytes: number; read(buffer: PagedBuffer, at: number): Scalar }>> = {
  bool: { bytes: 1, read: (buffer, at) => buffer.readUint8(at) !== 0 },
  int8: { bytes: 1, read: (buffer, at) => buffer.readInt8(at) },
  uint8: { bytes: 1, read: (buffer, at) => buffer.readUint8(at) },
  uint16: { bytes: 2, read: (buffer, at) => buffer.readUint16(at) },
  int32: { bytes: 4, read: (buffer, at) => buffer.readInt32(at) },
  uint32: { bytes: 4, read: (buffer, at) => buffer.readUint32(at) },
  int64: { bytes: 8, read: (buffer, at) => exactNumber(buffer.readInt64(at)) },
  uint64: { bytes: 8, read: (buffer, at) => Number(buffer.readUint64(at)) },
  float32: { bytes: 4, read: (buffer, at) => buffer.readFloat32(at) },
};
const NO_BYTES: Span = { start: 0, end: 0 };
const UTF_8 = new TextDecoder("utf-8", { ignoreBOM: true });

function exactNumber(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

export function defaultOf([, type, fallback]: Field): Value {
  if (type === "[uint8]") return NO_BYTES;
  if (type.startsWith("[")) return [];
  if (type === "string") return "";
  return fallback ?? (type === "bool" ? false : type in SCALARS ? 0 : undefined);
}

class Decoder {
  private readonly path: (string | number)[] = [];
  private readonly buffer: PagedBuffer;
  private tables = 0;
  private elements = 0;

  constructor(private readonly file: Bytes) {
    this.buffer = new PagedBuffer(file, () => this.place());
  }

  /** Such as `subgraphs[0].tensors[3].name`. */
  private place(): string {
    const steps = this.path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`));
    return steps.join("").slice(1) || "the model's table";
  }

  private spend(elements: number): void {
    this.elements += elements;
    if (this.elements > MOST_SHARING * this.file.size) throw corrupt(`its parts overlap, as at ${this.place()}`);
    if (this.elements > MOST_ELEMENTS || this.tables > MOST_TABLES) {
      throw new BadModel(
        `Apart from its weights it is past the limit of ${MOST_TABLES} tables or ${MOST_ELEMENTS} numbers and letters.`,
      );
    }
  }

  tableAt(pointer: number, name: string): Table {
    const { buffer, path } = this;
    const start = buffer.__indirect(pointer);
    const table: Record<string, Value> = { table: name };
    this.tables++;
    this.spend(1);
    for (const key in TABLES[name]) {
      const field = TABLES[name][key];
      const offset = buffer.__offset(start, FIRST_SLOT + 2 * field[0]);
      const type = field[1] === "union" ? UNIONS[key][table[`${key}_type`] as number] : field[1];
      path.push(key);
      table[key] = offset === 0 || !type || type === "NONE" ? defaultOf(field) : this.valueAt(start + offset, type);
      path.pop();
    }
    return table as Table;
  }

  private vectorAt(pointer: number, elementBytes: number): Span {
    const start = this.buffer.__vector(pointer);
    const end = start + (this.buffer.__vector_len(pointer) >>> 0) * elementBytes;
    return start >= 0 && end <= this.file.size
      ? { start, end }
      : requireInside(this.file, { start, end }, this.place());
  }

  private valueAt(at: number, type: string): Value {
    if (type in SCALARS) return SCALARS[type].read(this.buffer, at);
    if (type in TABLES) return this.tableAt(at, type);
    if (type === "[uint8]") return this.vectorAt(at, 1);
    const element = type === "string" ? "uint8" : type.slice(1, -1);
    const bytes = SCALARS[element]?.bytes ?? WORD;
    const span = this.vectorAt(at, bytes);
    const length = lengthOf(span) / bytes;
    this.spend(length);
    const values: Value[] = [];
    for (let index = 0; index < length; index++) {
      this.path.push(index);
      values.push(this.valueAt(span.start + index * bytes, element));
      this.path.pop();
    }
    return type === "string" ? UTF_8.decode(Uint8Array.from(values as number[])) : values;
  }
}

/** Throws a `BadModel`. */
export function decodeRoot(file: Bytes, table: string): Table {
  return new Decoder(file).tableAt(0, table);
}
