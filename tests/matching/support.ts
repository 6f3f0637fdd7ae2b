import type { Comparison } from "../../server/src/matching/comparison";
import type { Span } from "../../server/src/text/span";

export function changedLines({ lines }: Comparison) {
  return lines.flatMap(({ kind, text }) =>
    kind === "added" ? `+${text.trim()}` : kind === "removed" ? `-${text.trim()}` : [],
  );
}

export function applied(text: string, { edits }: Comparison) {
  return edits.reduceRight(
    (rest, edit) => rest.slice(0, edit.span.start) + edit.text + rest.slice(edit.span.end),
    text,
  );
}

/** From 1. */
export function lineOf(text: string, span: Span | undefined) {
  return span && text.slice(0, span.start).split("\n").length;
}
