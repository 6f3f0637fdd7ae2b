// A model's file, of which only what is asked for is read.
import { ByteBuffer } from "flatbuffers";
import type { Span } from "../text/span";

const PAGE_BYTES = 1 << 12;
const MOST_PAGES = 1 << 12;

export interface Bytes {
  readonly size: number;
  /** A copy, of a span that lies inside. */
  read(span: Span): Uint8Array<ArrayBuffer>;
}

/** Its message is a whole sentence on the model, which it calls "it". */
export class BadModel extends Error {}

export function corrupt(why: string): BadModel {
  return new BadModel(`It is corrupt: ${why}.`);
}

export function lengthOf({ start, end }: Span): number {
  return end - start;
}

export function requireInside({ size }: Bytes, span: Span, what: string): Span {
  if (span.start >= 0 && span.start <= span.end && span.end <= size) return span;
  const place = span.start < 0 ? "before its start" : `up to byte ${span.end}, and the file has ${size}`;
  throw new BadModel(`It is cut off or corrupt: its flatbuffer puts ${what} ${place}.`);
}

/** The library's reader wants the whole file in memory, and checks no bounds. All its reads come down to these. */
export class PagedBuffer extends ByteBuffer {
  private readonly pages = new Map<number, Uint8Array>();

  constructor(
    private readonly file: Bytes,
    private readonly describePlace: () => string,
  ) {
    super(new Uint8Array());
  }

  override readUint8(offset: number): number {
    if (offset < 0 || offset >= this.file.size) {
      requireInside(this.file, { start: offset, end: offset + 1 }, this.describePlace());
    }
    const start = offset - (offset % PAGE_BYTES);
    let page = this.pages.get(start);
    if (!page) {
      if (this.pages.size === MOST_PAGES) this.pages.clear();
      page = this.file.read({ start, end: Math.min(start + PAGE_BYTES, this.file.size) });
      this.pages.set(start, page);
    }
    return page[offset - start];
  }

  override readUint16(offset: number): number {
    return this.readUint8(offset) | (this.readUint8(offset + 1) << 8);
  }

  override readInt32(offset: number): number {
    return this.readUint16(offset) | (this.readUint16(offset + 2) << 16);
  }
}
