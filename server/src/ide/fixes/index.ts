import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import type { ReportOptions } from "../../analysis/report";
import type { Diagnostic } from "../../core/diagnostics";
import type { Span } from "../../text/span";
import { insertExpectedError } from "./expected-error";
import type { Fix } from "./fix";
import { writeInferredType } from "./inferred-type";
import { addMissingAttributes } from "./missing-attribute";
import { createMissingCallee } from "./missing-callee";
import { upgradeOldSpellings } from "./old-spellings";
import { takeSuggestedName } from "./suggested-name";
import { changeUseType } from "./use-type";

const PROVIDERS = [
  takeSuggestedName,
  changeUseType,
  writeInferredType,
  addMissingAttributes,
  createMissingCallee,
  upgradeOldSpellings,
  insertExpectedError,
];

// Selecting a whole file of errors must not work out fixes for them all.
const MOST_FIXED = 20;

export interface OfferedFix extends Fix {
  readonly diagnostic: Diagnostic;
}

/** The fixes for the diagnostics that touch a span. */
export function fixesAt(document: AnalyzedDocument, span: Span, options: ReportOptions): OfferedFix[] {
  const { buffer, syntax } = document;
  const touching = document
    .itemDiagnostics(options)
    .filter((found) => found.span.start <= span.end && span.start <= found.span.end);
  const fixes = touching.slice(0, MOST_FIXED).flatMap((diagnostic) => {
    const section = syntax.sectionAt(diagnostic.itemStart)!;
    const request = {
      document,
      buffer,
      analysis: document.analysisOf(section),
      base: syntax.startOf(section),
      diagnostic,
    };
    return PROVIDERS.flatMap((provide) => provide(request)).map((fix) => ({ ...fix, diagnostic }));
  });
  const isSame = (left: Fix, right: Fix): boolean =>
    left.title === right.title && left.edits[0].span.start === right.edits[0].span.start;
  return fixes.filter((fix, index) => fixes.findIndex((other) => isSame(other, fix)) === index);
}
