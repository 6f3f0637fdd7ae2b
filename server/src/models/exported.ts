// What `jax.export.Exported.serialize()` writes: a flatbuffer with no mark, one field of which is a portable artifact.
import { open } from "node:fs/promises";
import { HEAD_BYTES, isBytecode } from "../files/read";
import type { Span } from "../text/span";

/** Where the table's list of fields has `mlir_module_serialized`. */
const MODULE_SLOT = 30;
const WORD = 4;

export interface Embedded extends Span {
  readonly head: Buffer;
}

/** The artifact's place in the file, if this is one. In a file that is cut off, it ends past the end. */
export async function artifactInExported(path: string): Promise<Embedded | undefined> {
  const file = await open(path);
  const bytesAt = async (position: number, length: number): Promise<Buffer> =>
    position < 0 ? Buffer.alloc(length) : (await file.read(Buffer.alloc(length), 0, length, position)).buffer;
  const wordAt = async (position: number): Promise<Buffer> => bytesAt(position, WORD);
  try {
    const table = (await wordAt(0)).readUInt32LE();
    const slots = await bytesAt(table - (await wordAt(table)).readInt32LE(), MODULE_SLOT + 2);
    if (slots.readUInt16LE() < slots.length) return undefined;
    const field = table + slots.readUInt16LE(MODULE_SLOT);
    const vector = field + (await wordAt(field)).readUInt32LE();
    const start = vector + WORD;
    const head = await bytesAt(start, HEAD_BYTES);
    return isBytecode(head) ? { start, end: start + (await wordAt(vector)).readUInt32LE(), head } : undefined;
  } finally {
    await file.close();
  }
}
