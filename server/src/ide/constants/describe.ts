// What a constant holds: its shape, size, range and first values.
import { elementsOf, type NumberElements, type StringElements } from "../../core/elements";
import type { Scalars } from "../../core/elements/scalars";
import { bitWidth, elementCount } from "../../core/literals";
import type { Type } from "../../core/types";
import { storageTypeOf } from "../../dialects/facts/storage";
import { uniformOf } from "../../dialects/quant/quantized";
import { elementOf, shownShape, staticShapeOf, type Shape } from "../../dialects/shapes";
import { code, labelled, paragraph, type Description, type Line } from "../reading/markup";
import { shortLiteral, shortType } from "../reading/short-text";
import { extremesOf, realExtremesOf, type Extremes } from "./extremes";
import { realText, scalarText } from "./numbers";
import { amount, bytesText, sizeText } from "./size";

const FIRST_VALUES = 8;
// Each takes some tens of milliseconds at most.
const MOST_HEX_SCALARS = 10_000_000;
/** Those that are written out, wide integers, and the real values of these. */
const MOST_SLOW_SCALARS = 100_000;
const WIDEST_SHOWN = 128;
const SEARCHED_BYTES = 1024;

export interface Surroundings {
  /** The string that a `dense_resource` names, with its quotes. */
  readonly blob?: string;
  /** The quantized type whose stored integers the constant holds. */
  readonly quantized?: Type;
}

function firstValues(count: number, textAt: (index: number) => string): Line {
  const texts = Array.from({ length: Math.min(count, FIRST_VALUES) }, (_, index) => textAt(index));
  return [code(texts.join(", ") + (count > FIRST_VALUES ? ", …" : ""))];
}

/** The extremes are those of the first `read` values, out of `total`. */
function rangeLine(
  label: string,
  { range, notNumbers, zeros }: Extremes,
  [read, total]: readonly [number, number],
  textOf: (value: number | bigint) => string,
): Line {
  const notes = [
    zeros > 0 && total > FIRST_VALUES ? `, ${amount(zeros, "zero")}` : "",
    notNumbers > 0 ? `, ${amount(notNumbers, "NaN")}` : "",
    read < total ? ` (among the first ${amount(read, "value")})` : "",
  ];
  if (!range) return labelled(label, "only NaN", notes[2]);
  return labelled(label, "min ", code(textOf(range[0])), ", max ", code(textOf(range[1])), ...notes);
}

function valueLines(scalars: Scalars, { scalar, parts, count, isSplat, packing }: NumberElements): Line[] {
  const textOf = (value: number | bigint): string => scalarText(value, scalar);
  const textAt = (index: number): string =>
    parts === 1
      ? textOf(scalars.at(index))
      : `(${textOf(scalars.at(2 * index))}, ${textOf(scalars.at(2 * index + 1))})`;
  if (isSplat) return [labelled(count > 1 ? "Every element" : "Value", code(textAt(0)))];
  return [
    ...(parts === 1 ? [rangeLine("Range", extremesOf(scalars), [scalars.length, count], textOf)] : []),
    labelled(
      count > FIRST_VALUES ? "First values" : "Values",
      ...firstValues(Math.floor(scalars.length / parts), textAt),
    ),
    ...(packing && packing.slot < 8
      ? [[`The data packs ${8 / packing.slot} elements into a byte, low bits first.`]]
      : []),
  ];
}

/** What stored integers stand for. Sub-channel types are left out. */
function realLines(scalars: Scalars, isSplat: boolean, shape: Shape, quantized: Type): Line[] {
  const uniform = uniformOf(quantized);
  if (!uniform || uniform.blockAxes) return [];
  const { scales, zeroPoints, axis, isSigned, storageWidth } = uniform;
  if (axis !== undefined && shape[axis] !== scales.length) return [];
  const count = elementCount(shape);
  const stride = axis === undefined ? count : elementCount(shape.slice(axis + 1));
  // Unsigned storage is often written as signless.
  const asStored = (value: number): number => (value < 0 && !isSigned ? value + 2 ** storageWidth : value);
  const realOf = (index: number, channel: number): number =>
    (asStored(Number(scalars.at(index))) - zeroPoints[channel]) * scales[channel];
  const at = (index: number): number => realOf(isSplat ? 0 : index, Math.floor(index / stride) % scales.length);
  if (isSplat && scales.length === 1) return [labelled("Real value", code(realText(at(0))))];
  const codes = isSplat ? undefined : scalars.codes;
  const length = isSplat ? scales.length : Math.min(scalars.length, codes ? Infinity : MOST_SLOW_SCALARS);
  const extremes = codes
    ? realExtremesOf({ ...codes, meaningOf: (code) => asStored(codes.meaningOf(code)) }, { scales, zeroPoints, stride })
    : extremesOf({ length, at: isSplat ? (channel) => realOf(0, channel) : at });
  return [
    rangeLine("Real range", extremes, [length, isSplat ? length : count], (value) => realText(Number(value))),
    labelled("Real values", ...firstValues(count, (index) => realText(at(index)))),
  ];
}

function stringLines({ count, isSplat, read }: StringElements): Line[] {
  const strings = read(FIRST_VALUES + 1).map(shortLiteral);
  if (strings.length === 0) return [];
  if (isSplat) return [labelled(count > 1 ? "Every element" : "Value", code(strings[0]))];
  return [
    labelled(count > FIRST_VALUES ? "First values" : "Values", ...firstValues(strings.length, (at) => strings[at])),
  ];
}

/** As many as can be read at once. */
function firstScalars({ scalar, packing, read }: NumberElements): Scalars | undefined {
  const width = bitWidth(scalar)!;
  const isQuick = packing && (width <= 16 || width === 32 || scalar.text === "f64");
  return read(isQuick ? MOST_HEX_SCALARS : MOST_SLOW_SCALARS);
}

function contentLines(literal: string, type: Type, shape: Shape, { blob, quantized }: Surroundings): Line[] {
  if (!/^(dense|sparse)\b/.test(literal) && blob === undefined) return [["Its data is not in this text."]];
  const element = elementOf(type);
  const width = bitWidth(element.kind === "complex" ? element.element : element);
  if (elementCount(shape) === 0 || width === 0 || (width ?? 0) > WIDEST_SHOWN) return [];

  const elements = elementsOf(literal, type, { blob, storage: storageTypeOf(element) });
  const isSparse = literal.startsWith("sparse");
  if (elements?.kind === "strings") return isSparse ? [] : stringLines(elements);
  if (elements?.count === 0) return [labelled("Every element", code("0"))];
  const scalars = elements && firstScalars(elements);
  if (!scalars) return [["Its data can't be read as this type."]];
  const values = valueLines(scalars, elements);
  if (isSparse) {
    const summary = `${amount(elements.count, "element")} stored, and the rest are zero. Of those stored:`;
    return [labelled("Sparse", summary), ...values];
  }
  const isStored = elements.scalar.kind === "integer";
  return [...values, ...(isStored ? realLines(scalars, elements.isSplat, shape, quantized ?? type) : [])];
}

/** `literal` is such as `dense<[1, 2]>`, and `type` has its aliases resolved. The time that it takes is bounded. */
export function describeConstant(literal: string, type: Type, surroundings: Surroundings = {}): Description {
  const shape = staticShapeOf(type);
  const size = sizeText(type);
  return {
    code: `${shortLiteral(literal)} : ${shortType(type)}`,
    details: paragraph(
      shape && labelled("Shape", shape.length > 0 ? code(shownShape(shape)) : "scalar", size ? `, ${size}` : ""),
      ...(shape ? contentLines(literal, type, shape, surroundings) : []),
    ),
  };
}

/** Bytes of no known type, such as a custom op's options: how many, the first, and the words among them. */
export function describeBytes(hex: string): Line[] {
  const first = Buffer.from(hex.slice(0, 2 * SEARCHED_BYTES), "hex");
  const words = first.toString("latin1").match(/[A-Za-z_][\w.:/-]{3,}/g) ?? [];
  const byteAt = (index: number): string => hex.slice(2 * index, 2 * index + 2);
  return [
    labelled("Size", bytesText(hex.length >> 1)),
    ...(first.length > 0 ? [labelled("First bytes", ...firstValues(first.length, byteAt))] : []),
    ...(words.length > 0 ? [labelled("Text in it", ...firstValues(words.length, (index) => words[index]))] : []),
  ];
}
