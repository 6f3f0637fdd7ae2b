import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { SyntaxView } from "../../analysis/syntax-view";
import { definedType } from "../../analysis/values";
import { writtenOperands } from "../../dialects/facts/written-operands";
import { isResource } from "../../dialects/tf-type/compatibility";
import type { ValueDefinition } from "../../syntax/tree";
import { lastAtOrBefore, type Span } from "../../text/span";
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

export function highlightsAt(document: AnalyzedDocument, offset: number): Highlight[] {
  const target = targetAt(document, offset);
  if (!target) return [];
  const { section } = target;
  const defined = definitionSpan(target);
  const mayChange = target.kind === "value" && mayBeResource(section, target.definition);
  const spans = referencesTo(target, true);
  const nearest = lastAtOrBefore(spans.length, (index) => spans[index].start, offset);
  const first = Math.max(0, Math.min(nearest - MOST_HIGHLIGHTS / 2, spans.length - MOST_HIGHLIGHTS));
  return spans.slice(first, first + MOST_HIGHLIGHTS).map((span) => ({
    span,
    isWrite: span.start === defined.start || (mayChange && changesResource(section, span)),
  }));
}
