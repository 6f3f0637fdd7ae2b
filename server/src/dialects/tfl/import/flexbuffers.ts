// The attributes of a composite or a custom call, which a .tflite keeps as a flexbuffer.
import { toReference, type Reference } from "flatbuffers/mjs/flexbuffers/reference";
import { keyForIndex } from "flatbuffers/mjs/flexbuffers/reference-util";
import { elementCount } from "../../../core/literals";
import { quote, quoteUnlessBare } from "../../../core/strings";
import type { Span } from "../../../text/span";
import { BadModel, corrupt, lengthOf, type Bytes } from "../../../tflite/bytes";
import { ENUMS } from "../../../tflite/schema";
import { nested } from "./stored";
import { ELEMENT_TYPES, floatLiteral, tensorText } from "./types";

/** It starts the key of a map that stands for a tensor. */
const TENSOR = "_TENSOR_V1_";
const MOST_BYTES = 1 << 24;
const MOST_DEPTH = 32;
/** Of text, for each byte. Offsets may share what they point to, or lead in a circle. */
const MOST_GROWTH = 64;

function keyOf(map: Reference, index: number): string {
  return keyForIndex(index, map["dataView"], map["offset"], map["parentWidth"], map["byteWidth"]);
}

class FlexText {
  constructor(private room: number) {}

  entries(map: Reference, depth: number): [name: string, text: string][] {
    return this.each(map, (index) => {
      const key = this.spend(keyOf(map, index));
      const value = map.get(key as never);
      const isTensor = key.startsWith(TENSOR) && value.isMap();
      return isTensor ? [key.slice(TENSOR.length), this.tensor(value)] : [key, this.text(value, depth + 1)];
    });
  }

  private tensor(map: Reference): string {
    const field = (name: string): Reference => map.get(name as never);
    const [sizes, data] = [field("TENSOR_SHAPE"), field("TENSOR_DATA")];
    const shape = this.each(sizes, (index) => Number(sizes.get(index).intValue()));
    const literals = this.each(data, (index) => this.spend(scalarText(data.get(index)).replace(/ : \w+$/, "")));
    if (shape.length > MOST_DEPTH || literals.length !== elementCount(shape)) throw new RangeError();
    const element = ELEMENT_TYPES[ENUMS.TensorType[Number(field("TENSOR_TYPE").intValue())]];
    return `dense<${literals.length > 0 ? [...nested(literals, shape)].join("") : ""}> : ${tensorText(shape, element.text)}`;
  }

  private each<T>(list: Reference, read: (index: number) => T): T[] {
    if (list.length() > this.room) throw new RangeError();
    return Array.from({ length: list.length() }, (_, index) => read(index));
  }

  private spend(text: string): string {
    this.room -= text.length + 1;
    if (this.room < 0) throw new RangeError();
    return text;
  }

  private text(value: Reference, depth: number): string {
    if (depth > MOST_DEPTH) throw new RangeError();
    this.spend("");
    if (value.isMap()) return `{${this.entries(value, depth).map(entryText).join(", ")}}`;
    if (value.isVector()) return `[${this.each(value, (index) => this.text(value.get(index), depth + 1)).join(", ")}]`;
    return this.spend(scalarText(value));
  }
}

function scalarText(value: Reference): string {
  if (value.isBool()) return String(value.boolValue());
  if (value.isFloat()) return `${floatLiteral(Math.fround(value.floatValue()!))} : f32`;
  if (value.isInt()) return `${value.intValue()} : i64`;
  if (value.isString()) return quote(value.stringValue()!);
  return value.isBlob() ? `"0x${Buffer.from(value.blobValue()!).toString("hex")}"` : "unit";
}

export function entryText([name, text]: readonly [string, string]): string {
  return `${quoteUnlessBare(name)} = ${text}`;
}

export function flexAttributes(file: Bytes, span: Span): [name: string, text: string][] {
  if (lengthOf(span) === 0) return [];
  if (lengthOf(span) > MOST_BYTES) throw new BadModel(`An op's attributes are past the limit of ${MOST_BYTES} bytes.`);
  const { buffer } = file.read(span);
  try {
    const root = toReference(buffer);
    return root.isMap() ? new FlexText(MOST_GROWTH * lengthOf(span)).entries(root, 0) : [];
  } catch {
    // The library checks nothing itself, and throws strings too.
    throw corrupt(`the attributes at byte ${span.start} are no flexbuffer`);
  }
}
