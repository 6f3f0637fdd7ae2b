// A preview shows parts of two texts. What is asked about one of its lines is answered from the whole text.
import type { Dialects } from "../../core/lints";
import { MlirDocument } from "../../ide/mlir-document";
import type { InspectResult, Range, View } from "../../protocol/requests";
import { lastAtOrBefore, type Position, type Span } from "../../text/span";
import type { KeptResult } from "./kept-results";

const NAME = /[%@#!^](?:[\w$.-]+|"[^"]*")/g;

/** The text before the passes, or after them. */
interface Side {
  readonly document: MlirDocument;
  /** Where a span of this text came from, in the section. */
  origin(span: Span): Span | undefined;
}

interface ShownLine {
  readonly text: string;
  readonly side: Side;
  /** In its side. */
  readonly line: number | undefined;
  readonly origin?: Span;
}

/** For each line of an excerpt, its index in the whole, whatever the indentation. Of equal lines, the next counts. */
function locate(excerpt: readonly string[], whole: readonly string[]): (number | undefined)[] {
  const places = new Map<string, number[]>();
  for (const [line, text] of whole.entries()) {
    const key = text.trim();
    if (!places.get(key)?.push(line)) places.set(key, [line]);
  }
  let last = -1;
  return excerpt.map((text) => {
    const lines = places.get(text.trim()) ?? [];
    const line = lines.at(lastAtOrBefore(lines.length, (index) => lines[index], last) + 1) ?? lines.at(0);
    last = line ?? last;
    return line;
  });
}

function linesIn(side: Side, excerpt: string): ShownLine[] {
  const texts = excerpt.split("\n");
  const lines = locate(texts, side.document.buffer.toString().split("\n"));
  return texts.map((text, index) => ({ text, side, line: lines[index] }));
}

function namesIn(text: string): RegExpExecArray[] {
  return [...text.matchAll(NAME)];
}

/** The name at a column of one line, as it stands in another line that differs in indentation or constants. */
function sameName(from: string, column: number, to: string): RegExpExecArray | undefined {
  const names = namesIn(from);
  const name = names.findLast((each) => each.index <= column && column <= each.index + each[0].length);
  const isSame = (other: RegExpExecArray): boolean => other[0] === name?.[0];
  return name && namesIn(to).filter(isSame)[names.filter(isSame).indexOf(name)];
}

function lineOf({ document: { buffer } }: Side, line: number): Span & { text: string } {
  const { start, end } = buffer.lineSpan(line);
  return { start, end, text: buffer.slice(start, end) };
}

function sideOf(text: string, origins: readonly (Span | undefined)[] | undefined, dialects: Dialects): Side {
  const document = new MlirDocument(text, dialects);
  return { document, origin: (span) => (origins ? origins[document.buffer.positionAt(span.start).line] : span) };
}

export class ResultInspector {
  private readonly views: Record<View, ShownLine[]>;

  constructor(readonly kept: KeptResult) {
    const { snapshot, comparison, input } = kept;
    const { dialects } = snapshot.document.content;
    const before = sideOf(input?.result ?? snapshot.subject.text, input?.origins, dialects);
    const after = sideOf(comparison.result, comparison.origins, dialects);
    const beforeLines = linesIn(before, comparison.before);
    const old = comparison.lines.filter(({ kind }) => kind === "same" || kind === "removed");
    const indexes = locate(
      old.map(({ text }) => text),
      beforeLines.map(({ text }) => text),
    );
    const oldLines = new Map(old.map((line, at) => [line, beforeLines[indexes[at] ?? -1]?.line]));
    const lines = comparison.lines.map((line): ShownLine => {
      const { kind, text, resultLine, origin } = line;
      return kind === "removed"
        ? { text, side: before, line: oldLines.get(line), origin }
        : { text, side: after, line: resultLine, origin };
    });
    this.views = { lines, before: beforeLines, after: linesIn(after, comparison.after) };
  }

  inspect(view: View, { line, character }: Position): InspectResult {
    const shown = this.views[view][line] as ShownLine | undefined;
    if (!shown) return {};
    if (shown.line === undefined) return { origin: this.inDocument(shown.origin) };

    const { side } = shown;
    const { start, end, text } = lineOf(side, shown.line);
    const origin = this.inDocument(shown.origin ?? side.origin({ start: start + Math.max(0, text.search(/\S/)), end }));
    const name = sameName(shown.text, character, text);
    const defined = name && side.document.definition(start + name.index);
    if (!defined) return { origin };
    return {
      origin,
      hover: side.document.reading.hover(start + name.index)?.code,
      definition: this.shownAt(view, side, defined),
    };
  }

  /** In the view that the user is in if it is there, and otherwise in the document, or else in the whole result. */
  private shownAt(view: View, side: Side, span: Span): InspectResult["definition"] {
    const at = side.document.buffer.positionAt(span.start);
    const inView = (each: View): InspectResult["definition"] => {
      const line = this.views[each].findIndex((shown) => shown.side === side && shown.line === at.line);
      const name = line >= 0 && sameName(lineOf(side, at.line).text, at.character, this.views[each][line].text);
      if (!name) return undefined;
      const [start, end] = [name.index, name.index + name[0].length].map((character) => ({ line, character }));
      return { view: each, range: { start, end } };
    };
    const range = this.inDocument(side.origin(span));
    return inView(view) ?? (range && { range }) ?? inView("after");
  }

  private inDocument(span: Span | undefined): Range | undefined {
    return span && this.kept.snapshot.rangeOf(span);
  }
}
