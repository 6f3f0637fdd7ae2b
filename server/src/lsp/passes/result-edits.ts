import { MlirDocument } from "../../ide/mlir-document";
import type { ApplyResult } from "../../protocol/requests";
import type { Span } from "../../text/span";
import type { KeptResult } from "./kept-results";

/** Each function's name, and its text apart from the layout. */
function functionsIn(document: MlirDocument, within: Span): { name: string; text: string }[] {
  return document
    .functions()
    .filter(({ span }) => within.start <= span.start && span.start < within.end)
    .map(({ name, span }) => ({ name, text: document.buffer.slice(span.start, span.end).replace(/\s+/g, " ") }));
}

function otherFunctionsChanged({ snapshot, comparison: { result } }: KeptResult): string[] {
  if (snapshot.subjectName === "module") return [];
  const after = new Set(
    functionsIn(new MlirDocument(result, snapshot.document.content.dialects), { start: 0, end: result.length }).map(
      ({ text }) => text,
    ),
  );
  return functionsIn(snapshot.document.content, snapshot.span)
    .filter(({ name, text }) => name !== snapshot.subjectName && !after.has(text))
    .map(({ name }) => name);
}

export function resultEdits(kept: KeptResult): ApplyResult {
  const { snapshot, comparison } = kept;
  return {
    version: snapshot.version,
    edits: comparison.edits.map(({ span, text }) => ({ range: snapshot.rangeOf(span), newText: text })),
    otherFunctions: comparison.edits.length > 0 ? otherFunctionsChanged(kept) : [],
  };
}
