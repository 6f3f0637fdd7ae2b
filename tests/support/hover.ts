import { toMarkup } from "../../server/src/ide/reading/markup";
import { openText } from "./document";

/** The hover on the first `part` of a text, as a client shows it. */
export function hoverText(text: string, part: string, readsMarkdown = false) {
  if (!text.includes(part)) throw new Error(`The text has no ${part}.`);
  const hover = openText(text).reading.hover(text.indexOf(part) + 1);
  return hover && toMarkup(hover, readsMarkdown).value;
}
