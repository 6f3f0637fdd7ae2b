// The tree holds a pretty location as `loc(…)`, but not where it starts. So the text is read again from each word on.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { Parser } from "../../syntax/parser";
import { itemSpan, placeSpan } from "../../syntax/positions";
import { readPrettyLocation } from "../../syntax/pretty-location";
import { GIVE_UP } from "../../syntax/token-parser";
import { Filler, forEachItem, type Item, type Region } from "../../syntax/tree";
import type { Edit } from "../../text/diff";
import type { Span } from "../../text/span";

/** With the indentation of its callers' lines, a pretty location can be longer than its standard form. */
const MOST_GROWTH = 10;

interface Sought {
  /** As `loc(…)`. */
  readonly location: string;
  readonly within: Span;
  /** It ends where that stretch does. */
  readonly isLast: boolean;
}

function locationsOf(item: Item): Sought[] {
  const { start, end } = itemSpan(item);
  if (item.kind === "filler") return [];
  if (item.kind === "alias") {
    return item.attribute?.kind === "location"
      ? [{ location: item.attribute.text, within: { start, end }, isLast: true }]
      : [];
  }
  const found = item.arguments.map((argument) => ({
    location: argument.location.trim(),
    within: { start: placeSpan(item, argument).end, end },
    isLast: false,
  }));
  if (item.kind === "op") {
    const from = Math.max(start, end - MOST_GROWTH * item.location.length);
    found.push({ location: item.location.trim(), within: { start: from, end }, isLast: true });
  }
  return found.filter(({ location }) => location !== "");
}

class LocationFinder {
  private readonly parser = new Parser();

  constructor(
    { buffer }: AnalyzedDocument,
    private readonly text: string,
    root: Region,
  ) {
    // What the parser notes as it reads goes to an item that is in no tree.
    this.parser.frame = { item: new Filler(root), base: 0, indent: -1, openBrackets: 0, openBraces: 0 };
    this.parser.start(buffer, 0, text.length);
  }

  /** Nothing for one that is in the standard form already. */
  editFor({ location, within: { start, end }, isLast }: Sought): Edit | undefined {
    for (let at = start; at < end; at++) {
      if (this.text[at - 1] !== " " || this.text[at] === " ") continue;
      if (!isLast && this.text.startsWith(location, at)) return undefined;
      const span = this.readAt(at) === location ? { start: at, end: this.parser.previous.end } : undefined;
      if (span && (!isLast || span.end === end)) return { span, text: location };
    }
    return undefined;
  }

  private readAt(offset: number): string | undefined {
    try {
      this.parser.resumeAt(offset);
      return readPrettyLocation(this.parser);
    } catch (error) {
      if (error === GIVE_UP) return undefined;
      throw error;
    }
  }
}

/** Writes what `-mlir-pretty-debuginfo` printed as `loc(…)`. The document has one section. */
export function standardLocations(document: AnalyzedDocument, text: string): Edit[] {
  const { root } = document.syntax.sections.first!;
  const edits = new Map<number, Edit>();
  let finder: LocationFinder | undefined;
  root.items.forEach((outer) =>
    forEachItem(outer, (item) => {
      for (const sought of locationsOf(item)) {
        if (sought.isLast && text.endsWith(sought.location, sought.within.end)) continue;
        const edit = (finder ??= new LocationFinder(document, text, root)).editFor(sought);
        // An op that wraps another ends in the same location.
        if (edit) edits.set(edit.span.start, edit);
      }
    }),
  );
  return [...edits.values()];
}
