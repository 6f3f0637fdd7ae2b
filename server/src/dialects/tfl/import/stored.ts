// Data of a .tflite as text. It stays in the file until it is written, and is then read a little at a time.
import { decodeHex, slotOf } from "../../../core/elements/hex";
import { bitWidth, elementCount } from "../../../core/literals";
import type { Type } from "../../../core/types";
import { corrupt, lengthOf, type Bytes } from "../../../tflite/bytes";
import type { Span } from "../../../text/span";
import { floatLiteral } from "./types";

const CHUNK_BYTES = 1 << 16;
/** As in MLIR, which prints more in hex. */
const MOST_WRITTEN_OUT = 100;
/** As in an elided view of a text. */
const LONGEST_STRING_BYTES = 4000;
const WORD = 4;

export type Stored =
  | { readonly form: "string" | "hex"; readonly span: Span }
  | { readonly form: "dense"; readonly span: Span; readonly element: Type; readonly shape: readonly number[] };
type Dense = Extract<Stored, { form: "dense" }>;

/** A part of an imported text. */
export type Piece = string | Stored;

/** As a .tflite has them: a byte for a boolean, and no padding for integers of 2 or 4 bits. Absent for a string. */
export function bitsInFile(element: Type): number | undefined {
  if (element.kind === "complex") return 2 * bitWidth(element.element)!;
  return bitWidth(element) === 1 ? 8 : bitWidth(element);
}

function* chunksOf(file: Bytes, { start, end }: Span): Generator<Buffer> {
  for (let at = start; at < end; at += CHUNK_BYTES) {
    yield Buffer.from(file.read({ start: at, end: Math.min(end, at + CHUNK_BYTES) }).buffer);
  }
}

function* escaped(file: Bytes, span: Span): Generator<string> {
  const escape = (byte: string): string => `\\${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, "0")}`;
  yield '"';
  for (const chunk of chunksOf(file, span)) yield chunk.toString("latin1").replace(/[^ !#-[\]-~]/g, escape);
  yield '"';
}

/** With whole bytes for each element, as MLIR wants them. */
function* elementBytes(file: Bytes, { span, element, shape }: Dense): Generator<Buffer> {
  const bits = bitsInFile(element)!;
  if (bits >= 8) return yield* chunksOf(file, span);
  let left = elementCount(shape);
  for (const chunk of chunksOf(file, span)) {
    const wide = Buffer.alloc(Math.min(left, (chunk.length * 8) / bits));
    for (let at = 0; at < wide.length; at++)
      wide[at] = (chunk[(at * bits) >> 3] >> ((at * bits) & 7)) & (2 ** bits - 1);
    left -= wide.length;
    yield wide;
  }
}

function* hexString(chunks: Iterable<Buffer>): Generator<string> {
  yield '"0x';
  for (const chunk of chunks) yield chunk.toString("hex").toUpperCase();
  yield '"';
}

/** A count, where each starts, where the last ends, and then their bytes. */
function* strings(file: Bytes, { span, shape }: Dense): Generator<string> {
  const misfit = corrupt(`the strings at byte ${span.start} don't fit their tensor`);
  const count = elementCount(shape);
  if (lengthOf(span) < WORD * (count + 2)) throw misfit;
  const head = new DataView(file.read({ start: span.start, end: span.start + WORD * (count + 2) }).buffer);
  const placeOf = (index: number): number => span.start + head.getUint32(WORD * (index + 1), true);
  if (head.getUint32(0, true) !== count) throw misfit;
  for (let index = 0; index < count; index++) {
    const [start, end] = [placeOf(index), placeOf(index + 1)];
    if (start > end || end > span.end) throw misfit;
    yield [...escaped(file, { start, end })].join("");
  }
}

/** Absent where only hex keeps every bit. */
function numbers(file: Bytes, dense: Dense): string[] | undefined {
  const { element, shape } = dense;
  const count = elementCount(shape);
  if (count > MOST_WRITTEN_OUT || element.kind === "complex") return undefined;
  const scalars = decodeHex(
    Buffer.concat([...elementBytes(file, dense)]).toString("hex"),
    element,
    slotOf(element),
    count,
  )!;
  const values = Array.from({ length: count }, (_, index) => scalars.at(index));
  if (element.kind !== "float") return values.map(String);
  return values.every(Number.isFinite) ? values.map((value) => floatLiteral(Number(value), element)) : undefined;
}

/** Versions of MLIR differ on how hex holds booleans. */
function* booleans(file: Bytes, { span }: Dense): Generator<string> {
  for (const chunk of chunksOf(file, span)) for (const byte of chunk) yield String(byte !== 0);
}

export function* nested(literals: Iterable<string>, shape: readonly number[]): Generator<string> {
  const runs = shape.map((_, axis) => elementCount(shape.slice(axis)));
  let [text, index] = ["[".repeat(shape.length), 0];
  for (const literal of literals) {
    const ended = runs.filter((run) => index % run === 0).length;
    text += (index++ === 0 ? "" : `${"]".repeat(ended)}, ${"[".repeat(ended)}`) + literal;
    if (text.length < CHUNK_BYTES) continue;
    yield text;
    text = "";
  }
  yield text + "]".repeat(shape.length);
}

function elementsText(file: Bytes, dense: Dense): Iterable<string> {
  const { element, shape } = dense;
  if (element.kind === "dialect") return nested(strings(file, dense), shape);
  if (bitWidth(element) === 1) return nested(booleans(file, dense), shape);
  const literals = numbers(file, dense);
  if (!literals) return hexString(elementBytes(file, dense));
  return new Set(literals).size === 1 ? [literals[0]] : nested(literals, shape);
}

/** Throws a `BadModel`. */
export function* storedText(file: Bytes, stored: Stored): Generator<string> {
  if (stored.form === "dense") {
    yield "dense<";
    yield* elementsText(file, stored);
    yield ">";
  } else {
    yield* stored.form === "hex" ? hexString(chunksOf(file, stored.span)) : escaped(file, stored.span);
  }
}

/** What an elided text has in its place, unless it is short. Only the same bytes of the file have the same stand-in. */
export function standInFor(stored: Stored): string | undefined {
  const { form, span } = stored;
  const isLong =
    lengthOf(span) > LONGEST_STRING_BYTES || (form === "dense" && elementCount(stored.shape) > MOST_WRITTEN_OUT);
  if (!isLong) return undefined;
  const place = [span.start, lengthOf(span)].map((number) => number.toString(16).padStart(10, "0")).join("");
  return { dense: `dense_resource<__elided__${place}>`, hex: `"0xDEADBEEF${place}"`, string: `"__elided__${place}"` }[
    form
  ];
}
