// MLIR can't read the locations that `--mlir-pretty-debuginfo` prints. The tree holds them as `loc(…)`, so printing mends them.
import { AnalyzedDocument } from "../../../analysis/analyzed-document";
import { lower } from "../../../analysis/lower";
import type { Dialects } from "../../../core/lints";
import { PassFailure } from "../../../ir/ir";
import { printUnit } from "../../../ir/printer";

/** A text with an error stays as it is. */
export function reprinted(text: string, dialects: Dialects): string {
  const document = new AnalyzedDocument(text, dialects);
  const section = document.syntax.sections.first!;
  if (document.diagnosticsOf(section).some(({ severity }) => severity === "error")) return text;
  try {
    return printUnit(lower(document.analysisOf(section), document.buffer, 0).unit);
  } catch (error) {
    if (error instanceof PassFailure) return text;
    throw error;
  }
}
