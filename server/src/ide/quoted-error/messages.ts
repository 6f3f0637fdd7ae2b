// Reads MLIR's diagnostics out of whatever they were copied with: a traceback, a log, an exception's repr.
import { leadingLocation, type Location } from "../../core/locations";
import { BARE_OP } from "../../dialects/texts/editor";
import { isLogHeader, LOG_PREFIX, MESSAGE_HEADING, SEVERITY, undecorated } from "../../text/log-lines";
import { endOfLine, leadingOp } from "./brackets";
import { locationIn } from "./frames";

const MOST_MESSAGE_LINES = 30;
const HEADING = new RegExp(`(?<=^|[\\s:.'"])${SEVERITY.source}`, "gm");
const STARTS_ENTRY = new RegExp(`^${LOG_PREFIX.source}`);
const QUOTE = /^see current operation:\s*/;
const STARTS_OP = new RegExp(String.raw`^(?:%[\w$.-]|"[\w$]+\.|[a-z_][\w$]*\.[\w$.]+[ ({]|${BARE_OP}\b)`);
const CARET = /^\s*\^~*\s*$/;
const NEXT_MESSAGE = new RegExp(`${MESSAGE_HEADING.source}|^Traceback \\(`, "m");
const EXCEPTION = /^(?:[\w.]*(?:Error|Exception)|.*?\b(?:INVALID_ARGUMENT|UNIMPLEMENTED|INTERNAL|UNKNOWN)): +(\S.*)$/gm;
const ESCAPES: Readonly<Record<string, string>> = { n: "\n", t: "\t", r: "" };

export interface Message {
  readonly severity: "error" | "warning" | "remark";
  text: string;
  /** Its own, and then those of its `called from` notes. */
  readonly locations: Location[];
  /** The op that it quotes. */
  op?: string;
}

/** `C:\new` has such an escape too, so it takes more than that. */
function isEscaped(line: string): boolean {
  if (!line.includes("\\n") || !/error: |note: /.test(line)) return false;
  return /(?<!\\)\\n(?![\w-])/.test(line) || line.split(/(?:error|note): /, 3).length > 2;
}

function unescaped(line: string): string {
  const text = line.replace(/\\(?:x1b|u001b)/g, "\x1b").replace(/\\([ntr\\'"])/g, (_, c: string) => ESCAPES[c] ?? c);
  return text.split("\n").map(undecorated).join("\n");
}

/** The text as the compiler printed it. */
export function asPrinted(pasted: string): string {
  // Without its prefix, a log's entry would seem to go on with the message before it.
  const lines = pasted.split(/\r\n?|\n/).map((line) => (STARTS_ENTRY.test(line) ? "\n" : "") + undecorated(line));
  return lines.map((line) => (isEscaped(line) ? unescaped(line) : line)).join("\n");
}

/** The op that starts at `start`. One that was cut off ends where the next message starts. */
function opAt(text: string, start: number): string | undefined {
  if (!STARTS_OP.test(text.slice(start, start + 500))) return undefined;
  const secondLine = endOfLine(text, start) + 1;
  const next = text.slice(secondLine).search(NEXT_MESSAGE);
  return leadingOp(text.slice(start, next < 0 ? undefined : secondLine + next));
}

/** Whether the line that ends at `end` is one of source, which MLIR echoes with a caret under it. */
function isEcho(text: string, end: number): boolean {
  return CARET.test(text.slice(end + 1, endOfLine(text, end + 1)));
}

/** A message goes on over several lines, up to a blank one, an echo, or the next message. */
function endOfMessage(text: string, start: number): number {
  let end = endOfLine(text, start);
  const inlineNote = text.slice(start, end).indexOf(" note: see current operation:");
  if (inlineNote >= 0) return start + inlineNote;
  for (let count = 0; count < MOST_MESSAGE_LINES && end < text.length; count++) {
    const next = endOfLine(text, end + 1);
    const line = text.slice(end + 1, next);
    if (line.trim() === "" || NEXT_MESSAGE.test(line) || isLogHeader(line) || isEcho(text, next)) break;
    end = next;
  }
  return end;
}

export function messagesIn(text: string): Message[] {
  const messages: Message[] = [];
  const headings = new RegExp(HEADING);
  for (let read = 0, heading; (heading = headings.exec(text)); read = headings.lastIndex) {
    let start = headings.lastIndex;
    if (isEcho(text, endOfLine(text, start))) continue;
    const before = text.slice(read, heading.index);
    let location = locationIn(before.slice(before.lastIndexOf("\n") + 1).replace(/: ?$/, ""));
    if (text.startsWith("loc(", start)) {
      const written = leadingLocation(text.slice(start, endOfLine(text, start)));
      location = written.location;
      start += written.end + (text.startsWith(": ", start + written.end) ? 2 : 0);
    }

    const locations = location ? [location] : [];
    const quote = QUOTE.exec(text.slice(start, start + 100));
    if (heading[1] !== "note") {
      headings.lastIndex = endOfMessage(text, start);
      const severity = heading[1] as Message["severity"];
      messages.push({ severity, text: text.slice(start, headings.lastIndex).trim(), locations });
    } else if (quote) {
      const op = opAt(text, start + quote[0].length);
      headings.lastIndex = start + quote[0].length + (op?.length ?? 0);
      // The copy may have begun after the error's own line.
      if (messages.length === 0 || messages.at(-1)!.op) {
        messages.push({ severity: "error", text: "The compiler quoted this op.", locations });
      }
      messages.at(-1)!.op = op;
    } else if (text.startsWith("called from", start)) {
      messages.at(-1)?.locations.push(...locations);
    }
  }
  return messages;
}

/** What `-mlir-print-ir-after-failure` printed. */
export function dumpsAfterFailure(text: string): string[] {
  return Array.from(text.matchAll(/IR Dump After .{1,300}? Failed\b.*\n+/g)).flatMap(
    (header) => opAt(text, header.index + header[0].length) ?? [],
  );
}

/** For a text with no diagnostic of MLIR's, such as one of tf2xla: what the last exception or status says. */
export function exceptionIn(text: string): string | undefined {
  const cause = /^Detected unsupported operations.*/m.exec(text)?.[0];
  return cause ?? Array.from(text.matchAll(EXCEPTION)).at(-1)?.[1];
}
