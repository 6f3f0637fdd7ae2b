import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { SyntaxView } from "../../analysis/syntax-view";
import { definedType } from "../../analysis/values";
import { writtenOperands } from "../../dialects/facts/written-operands";
import { isResource } from "../../dialects/tf-type/compatibility";
import type { ValueDefinition } from "../../syntax/tree";
import { lastAtOrBefore, type Span } from "../../text/span";
import { axisAt, axisOccurrences } from "../mesh-axes";
import { definitionSpan, referencesTo, targetAt } from "../names";
import type { PlacedSection } from "../placed-section";

export interface Highlight {
  readonly span: Span;
  /** The definition, or a use that changes the resource which the value stands for. */
  readonly isWrite: boolean;
}

/** An editor asks at each move of the cursor, and a constant can have a use in every op. */
const MOST_HIGHLIGHTS = 5000;

function mayBeResource({ analysis }: PlacedSection, value: ValueDefinition): boolean {
  const type = definedType(value, 0);
  return value.count > 1 || !type || isResource(analysis.aliases.type(type));
}

function changesResource(section: PlacedSection, use: Span): boolean {
  const op = section.itemAt(use.start);
  if (op?.kind !== "op" || !op.isUnderstood) return false;
  const written = writtenOperands(new SyntaxView(op, section.analysis), op.operands);
  return written.some((operand) => section.spanOf(op, operand).start === use.start);
}

function nearest<T>(all: readonly T[], startOf: (each: T) => number, offset: number): T[] {
  const middle = lastAtOrBefore(all.length, (index) => startOf(all[index]), offset);
  const first = Math.max(0, Math.min(middle - MOST_HIGHLIGHTS / 2, all.length - MOST_HIGHLIGHTS));
  return all.slice(first, first + MOST_HIGHLIGHTS);
}

function axisHighlights(document: AnalyzedDocument, offset: number): Highlight[] {
  const axis = axisAt(document, offset);
  const shown = nearest(axis ? axisOccurrences(axis) : [], ({ span }) => span.start, offset);
  return shown.map(({ span, isDefinition }) => ({ span, isWrite: isDefinition }));
}

export function highlightsAt(document: AnalyzedDocument, offset: number): Highlight[] {
  const target = targetAt(document, offset);
  if (!target) return axisHighlights(document, offset);
  const { section } = target;
  const defined = definitionSpan(target);
  const mayChange = target.kind === "value" && mayBeResource(section, target.definition);
  return nearest(referencesTo(target, true), ({ start }) => start, offset).map((span) => ({
    span,
    isWrite: span.start === defined.start || (mayChange && changesResource(section, span)),
  }));
}
