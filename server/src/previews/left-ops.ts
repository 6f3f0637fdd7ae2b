// The worker's side of the check for TFLite: what the converter's passes have left, at its place in the text.
import { AnalyzedDocument } from "../analysis/analyzed-document";
import { lower } from "../analysis/lower";
import type { Dialects } from "../core/lints";
import { parseLocation } from "../core/locations";
import { entriesOf, opsLeftIn, type LeftOp } from "../dialects/tfl/conversion/left-ops";
import { functionAt, functionName } from "../ide/functions";
import { originOf } from "../ide/locations";
import { withSigil } from "../ide/sigils";
import type { Operation } from "../ir/ir";
import { INPUT_NAME } from "../matching/verbatim";
import { TextBuffer } from "../text/buffer";
import type { Span } from "../text/span";

const OP_NAME = /^(?:"[^"]*"|[\w$.]*)/;
const LONGEST_NAME = 200;

export interface PlacedOp extends Omit<LeftOp, "op" | "isCertain"> {
  /** The name of the op that it came from, or else of its function. */
  readonly span: Span;
}

export interface LeftOps {
  /** `@name`, or `module`. */
  readonly subject: string;
  /** Those that are sure to stop the converter, each once, in the order of the text. */
  readonly ops: readonly PlacedOp[];
  /** The names of the others. */
  readonly undecided: string[];
}

interface Run {
  readonly text: string;
  readonly output: string;
  /** In an entry function, it leaves the others out. */
  readonly offset?: number;
}

export function opsLeft({ text, output, offset }: Run, dialects: Dialects): LeftOps {
  const input = new TextBuffer(text);
  const result = new AnalyzedDocument(output || "\n", dialects, { splitsSections: false });
  const analysis = result.analysisOf(result.syntax.sections.first!);
  const spanOf = (op: Operation | undefined): Span => {
    if (!op) return { start: 0, end: 0 };
    const frames = originOf(parseLocation(op.location), analysis).stacks.flat();
    const place = frames.find(({ file }) => file === INPUT_NAME);
    if (!place) return spanOf(op.parent);
    const start = input.offsetAt({ line: place.line - 1, character: place.column - 1 });
    return { start, end: start + OP_NAME.exec(text.slice(start, start + LONGEST_NAME))![0].length };
  };

  const entries = entriesOf(lower(analysis, result.buffer, 0).unit.module);
  const written = offset === undefined ? undefined : new AnalyzedDocument(text, dialects, { splitsSections: false });
  const around = written && functionAt(written, offset!);
  const entry = around && entries.find(({ symbolName }) => withSigil("symbol", symbolName!) === around.symbol!.name);
  const left = (entry ? [entry] : entries).flatMap(opsLeftIn);
  const ops = new Map<string, PlacedOp>();
  for (const { op, isCertain, ...found } of left) {
    if (!isCertain) continue;
    const span = spanOf(op);
    ops.set(`${span.start} ${found.name}`, { ...found, span });
  }
  return {
    subject: entry ? functionName(around) : "module",
    ops: [...ops.values()].sort((first, second) => first.span.start - second.span.start),
    undecided: [...new Set(left.flatMap(({ name, isCertain }) => (isCertain ? [] : name)))].sort(),
  };
}
