// The parts that a text can be shown in when it is too large to be shown whole, found while it streams past.
import { FUNCTION_NAME, FUNCTION_START } from "../../dialects/texts/dumps";
import { isLogHeader } from "../../text/log-lines";
import { SECTION_MARKER } from "../../text/sections";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";

/** Each stays under the sizes at which VS Code turns colours off. */
const STRETCH_LINES = 250_000;
const STRETCH_CHARACTERS = 15_000_000;
const HEAD_CHARACTERS = 100_000;

export interface Part extends Span {
  readonly kind: "section" | "function" | "lines";
  readonly name: string;
  /** Counted from 0, and both are in it. */
  readonly firstLine: number;
  lastLine: number;
  /** For a function, what its section has besides functions: the module around it, aliases and resources. */
  readonly context?: readonly Span[];
}

function isSectionStart(line: string): boolean {
  const trimmed = line.trim();
  return trimmed === SECTION_MARKER || (line.includes("IR Dump") && isLogHeader(line));
}

function sizeOf(spans: readonly Span[]): number {
  return spans.reduce((sum, { start, end }) => sum + end - start, 0);
}

/** In the order of the text. A function goes without its context if that doesn't fit. */
export function spansOf(part: Part, most: number): Span[] {
  const all = [part, ...(part.context ?? [])].sort((left, right) => left.start - right.start);
  return sizeOf(all) <= most ? all : [part];
}

export class PartFinder {
  private readonly sections: Part[] = [];
  private readonly functions: Part[] = [];
  private readonly stretches: Part[] = [];
  private context: Span[] = [];
  private open: { part: Part; closing: string } | undefined;
  private head = "";
  private line = 0;
  private lineStart = 0;
  private length = 0;

  write(piece: string): void {
    let from = 0;
    for (let end = piece.indexOf("\n"); end >= 0; end = piece.indexOf("\n", from)) {
      this.takeLine(this.head + piece.slice(from, end), this.length + end + 1);
      this.head = "";
      from = end + 1;
    }
    if (this.head.length < HEAD_CHARACTERS) this.head += piece.slice(from);
    this.length += piece.length;
  }

  /** Those of at most `most` characters. Runs of lines are offered only where no section covers them. */
  end(most: number): Part[] {
    if (this.head) this.takeLine(this.head, this.length);
    const fits = (part: Part): boolean => sizeOf([part]) <= most;
    const tooLarge = this.sections.filter((section) => !fits(section));
    const isNeeded = ({ start, end }: Part): boolean =>
      tooLarge.some((large) => start < large.end && large.start < end);
    return [...this.sections, ...[...this.functions, ...this.stretches].filter(isNeeded)].filter(fits);
  }

  private begin(kind: Part["kind"], name: string): Part {
    // A copy of the name: a slice of the text would keep all of its piece in memory.
    const own = Buffer.from(shortened(name)).toString();
    return { kind, name: own, firstLine: this.line, lastLine: this.line, start: this.lineStart, end: this.lineStart };
  }

  private takeLine(text: string, end: number): void {
    const startsSection = isSectionStart(text);
    if (startsSection || this.line === 0) {
      const title = /IR Dump (.*?)(?: \/\/-+ \/\/| \*{3}|\s*$)/.exec(text.slice(0, 1000))?.[1];
      this.sections.push(this.begin("section", title ?? `Section ${this.sections.length + 1}`));
      this.context = [];
      this.open = undefined;
    }
    const stretch = this.stretches.at(-1);
    if (!stretch || this.line - stretch.firstLine >= STRETCH_LINES || end - stretch.start > STRETCH_CHARACTERS) {
      this.stretches.push(this.begin("lines", "A run of lines"));
    }
    if (!this.open) this.takeOutsideFunctions(text, end);

    for (const part of [this.sections.at(-1)!, this.stretches.at(-1)!, this.open?.part]) {
      if (!part) continue;
      part.end = end;
      part.lastLine = this.line;
    }
    if (this.open && text.startsWith(this.open.closing)) this.open = undefined;
    this.line++;
    this.lineStart = end;
  }

  /** This relies on the layout that MLIR prints: nobody writes such a file by hand. */
  private takeOutsideFunctions(text: string, end: number): void {
    const indent = FUNCTION_START.exec(text)?.[1];
    if (indent === undefined || !text.trimEnd().endsWith("{")) {
      const last = this.context.at(-1);
      if (last?.end === this.lineStart) last.end = end;
      else this.context.push({ start: this.lineStart, end });
      return;
    }
    const [, generic, custom] = FUNCTION_NAME.exec(text) ?? [];
    const part = { ...this.begin("function", `@${generic ?? custom ?? ""}`), context: this.context };
    this.functions.push(part);
    this.open = { part, closing: `${indent}}` };
  }
}
