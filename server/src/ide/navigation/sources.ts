// From a place in the IR to the lines of source that its location names.
import { leadingLocation, parseLocation, type Location } from "../../core/locations";
import { quote } from "../../core/strings";
import { namePlace } from "../../syntax/positions";
import type { Op } from "../../syntax/tree";
import type { TextBuffer } from "../../text/buffer";
import type { Span } from "../../text/span";
import { frameAt, locationOfAlias, locationOfOp, originOf, ownFrames, type Frame } from "../locations";
import type { PlacedSection } from "../placed-section";
import { touches, type Cursor } from "./cursor";

export interface WrittenFrame {
  readonly span: Span;
  readonly frame: Frame;
}

const LONGEST_LOCATION = 200_000;
const LONGEST_PATH = 1024;
const MOST_LINKS = 2000;
const MOST_EXAMINED = 20_000;

const LINE_AND_COLUMN = /:\d+(?::\d+(?: to \d*:\d+)?)?/y;
const ENDS_BARE_PATH = /[\s"'()[\],<>=]/;

/** The `"file":line:column` or `file:line:column` whose path ends at `colon` of a text that starts at `base`. */
function frameEndingAt(text: string, colon: number, base: number): WrittenFrame | undefined {
  LINE_AND_COLUMN.lastIndex = colon;
  if (!LINE_AND_COLUMN.test(text)) return undefined;
  const end = LINE_AND_COLUMN.lastIndex;
  const isQuoted = text[colon - 1] === '"';
  const isBefore = (character: string): boolean => (isQuoted ? character === '"' : ENDS_BARE_PATH.test(character));
  let start = isQuoted ? colon - 1 : colon;
  while (start > Math.max(0, colon - LONGEST_PATH) && !isBefore(text[start - 1])) start--;
  if (isQuoted) start--;
  const path = text.slice(Math.max(0, start), colon);
  const location = parseLocation((isQuoted ? path : quote(path)) + text.slice(colon, end));
  if (location.kind !== "file" || location.position.line === 0) return undefined;
  return { span: { start: base + start, end: base + end }, frame: frameAt(location.position) };
}

function frameWrittenAt(buffer: TextBuffer, offset: number): Frame | undefined {
  const line = buffer.linesAround({ start: offset, end: offset });
  const start = Math.max(line.start, offset - LONGEST_PATH);
  const text = buffer.slice(start, Math.min(line.end, offset + LONGEST_PATH));
  for (const { index, 0: ending } of text.matchAll(/\.[A-Za-z]\w{0,9}"?(?=:\d)/g)) {
    const written = frameEndingAt(text, index + ending.length, start);
    if (written && touches(written.span, offset)) return written.frame;
  }
  return undefined;
}

/** The user's own lines of Python, wherever the text names one: in a location, a comment or a log's message. */
export function writtenPythonFrames(buffer: TextBuffer): WrittenFrame[] {
  const found: WrittenFrame[] = [];
  let examined = 0;
  for (const { text, start } of buffer.chunksIn({ start: 0, end: buffer.length })) {
    for (const { index, 0: ending } of text.matchAll(/\.py"?(?=:\d)/g)) {
      if (found.length >= MOST_LINKS || examined++ >= MOST_EXAMINED) return found;
      const written = frameEndingAt(text, index + ending.length, start);
      if (written?.frame.author === "user") found.push(written);
    }
  }
  return found;
}

/** The `loc(…)` that an offset is in, within an item's span. */
function locationAround(buffer: TextBuffer, within: Span, offset: number): Location | undefined {
  const from = Math.max(within.start, offset - LONGEST_LOCATION);
  const text = buffer.slice(from, Math.min(within.end, offset + LONGEST_LOCATION));
  const start = text.lastIndexOf("loc(", offset - from);
  if (start < 0 || /[\w.]/.test(text[start - 1] ?? "")) return undefined;
  const { location, end } = leadingLocation(text.slice(start));
  return offset - from <= start + end ? location : undefined;
}

function locationOf(section: PlacedSection, op: Op): Location | undefined {
  const span = section.spanOf(op);
  // Unknown syntax is skipped whole, its location too.
  return locationOfOp(op) ?? (op.isUnderstood ? undefined : locationAround(section.buffer, span, span.end));
}

function framesOf({ analysis }: PlacedSection, location: Location | undefined): Frame[] {
  return location ? ownFrames(originOf(location, analysis)) : [];
}

/** For a cursor in a location or on an op's name. The best first; a framework's frame only if the cursor is on it. */
export function sourcesUnder({ section, item, offset }: Cursor): Frame[] {
  if (item.kind === "op" && touches(section.spanOf(item, namePlace(item)), offset))
    return framesOf(section, locationOf(section, item));
  const written = frameWrittenAt(section.buffer, offset);
  if (written && written.author !== "framework") return [written];
  const pretty = item.prettyLocations?.find((place) => touches(section.spanOf(item, place), offset));
  const around = pretty ? parseLocation(pretty.text) : locationAround(section.buffer, section.spanOf(item), offset);
  return [...framesOf(section, around), ...(written ? [written] : [])];
}

/** For a cursor anywhere in an op, an alias of a location, or a block argument. The best first. */
export function sourcesOfItem(cursor: Cursor): Frame[] {
  const { section, item, offset } = cursor;
  const under = sourcesUnder(cursor);
  if (under.length > 0) return under;
  const declared = "arguments" in item ? item.arguments : [];
  const argument = declared.find((each) => touches(section.spanOf(item, each), offset));
  const ofArgument = framesOf(section, argument && parseLocation(argument.location));
  if (ofArgument.length > 0) return ofArgument;
  return framesOf(section, item.kind === "op" ? locationOf(section, item) : locationOfAlias(item));
}
