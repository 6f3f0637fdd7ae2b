import type { Span } from "../../../server/src/text/span";
import { openText } from "../../support/document";

/** A document whose cursor is marked with `‹`. */
export function open(snippet: string) {
  const text = snippet.replace("‹", "");
  const document = openText(text);
  const textOf = ({ start, end }: Span) => text.slice(start, end);
  return {
    document,
    navigation: document.navigation,
    cursor: snippet.indexOf("‹"),
    textOf,
    /** Its line, from 1, and its text. */
    placed: (span: Span) => `${document.buffer.positionAt(span.start).line + 1} ${textOf(span)}`,
  };
}
