// The small messages that XLA's ops hold, serialized, in their attributes.
import { stringValue, type Attribute } from "../../core/attributes";

const LAST_FIELD = 20;

/** Reads protobuf's wire format. Past the end of its bytes it is `isOverrun`. */
class WireReader {
  private at = 0;

  constructor(private readonly bytes: Uint8Array) {}

  get hasMore(): boolean {
    return this.at < this.bytes.length;
  }

  get isOverrun(): boolean {
    return this.at > this.bytes.length;
  }

  varint(): number {
    let value = 0;
    for (let scale = 1, byte = 0x80; byte & 0x80; scale *= 0x80) {
      byte = this.bytes[this.at++] ?? 0;
      value += (byte & 0x7f) * scale;
    }
    return value;
  }

  chunk(): Uint8Array {
    const length = this.varint();
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

/** The values of each field, by its number. Absent unless the message has only varints and chunks. */
export function readFields(bytes: Uint8Array): (number | Uint8Array)[][] | undefined {
  const fields = Array.from({ length: LAST_FIELD + 1 }, (): (number | Uint8Array)[] => []);
  const reader = new WireReader(bytes);
  while (reader.hasMore) {
    const tag = reader.varint();
    const [field, wireType] = [Math.floor(tag / 8), tag % 8];
    if (field < 1 || field > LAST_FIELD || (wireType !== 0 && wireType !== 2)) return undefined;
    fields[field].push(wireType === 0 ? reader.varint() : reader.chunk());
  }
  return reader.isOverrun ? undefined : fields;
}

export function unpacked(value: number | Uint8Array): number[] {
  if (typeof value === "number") return [value];
  const numbers: number[] = [];
  for (const reader = new WireReader(value); reader.hasMore;) numbers.push(reader.varint());
  return numbers;
}

/** The integers of each field of a message of dimension numbers, in which each number takes one byte. */
export function dimensionFields(attribute: Attribute | undefined): number[][] | undefined {
  const message = stringValue(attribute);
  if (message === undefined || /\P{ASCII}/u.test(message)) return undefined;
  return readFields(Buffer.from(message, "latin1"))?.map((values) => values.flatMap(unpacked));
}
