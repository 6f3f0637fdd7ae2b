// A location as a value. The tree keeps only its text, because a model has many and few are ever looked at.
import { unquote } from "./strings";

/** Lines and columns are as written: from 1, with 0 for one that isn't known. */
export interface FilePosition {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  /** For a range. */
  readonly end?: { readonly line: number; readonly column: number };
}

export type Location =
  | { readonly kind: "unknown" }
  | { readonly kind: "file"; readonly position: FilePosition }
  | { readonly kind: "name"; readonly name: string; readonly inner: Location }
  | { readonly kind: "callSite"; readonly callee: Location; readonly caller: Location }
  | { readonly kind: "fused"; readonly parts: readonly Location[] }
  /** `name` has its `#`. */
  | { readonly kind: "alias"; readonly name: string }
  /** Stands for what is past a limit. */
  | { readonly kind: "cut" };

export const UNKNOWN_LOCATION: Location = { kind: "unknown" };
export const CUT_LOCATION: Location = { kind: "cut" };

/** It keeps every walk of a location within the stack. */
export const MOST_LOCATION_PARTS = 2000;
const LONGEST_LOCATION = 500_000;

const TOKEN = /(?:\s+|\/\/.*)*("[^"\\]*(?:\\.[^"\\]*)*"|#[\w$.-]+|\w+|->|[<>]=|[^]|$)/y;
const OPENERS = new Set("([{<");
const CLOSERS = new Set(")]}>");

/** It passes over what it can't read, since a message may quote a location in part. */
class LocationParser {
  /** Of the last token taken. */
  end = 0;
  private next = "";
  private nextEnd = 0;
  private partsLeft = MOST_LOCATION_PARTS;
  private readonly text: string;

  constructor(text: string) {
    this.text = text.slice(0, LONGEST_LOCATION);
    this.take();
  }

  location(): Location {
    if (this.partsLeft-- <= 0 || this.nextEnd === LONGEST_LOCATION) return CUT_LOCATION;
    if (this.next[0] === "#") return { kind: "alias", name: this.take() };
    if (this.next[0] === '"') return this.named(unquote(this.take()));
    if (this.accept("loc")) return this.parenthesized();
    if (this.accept("callsite")) return this.call();
    if (this.accept("fused")) return this.fused();
    this.accept("unknown");
    return UNKNOWN_LOCATION;
  }

  private parenthesized(): Location {
    return this.accept("(") ? this.closed(this.location()) : UNKNOWN_LOCATION;
  }

  private named(name: string): Location {
    if (!this.accept(":")) return { kind: "name", name, inner: this.parenthesized() };
    const position = { file: name, line: this.number(), column: this.column() };
    if (!this.accept("to")) return { kind: "file", position };
    const end = { line: this.number() || position.line, column: this.column() };
    return { kind: "file", position: { ...position, end } };
  }

  private call(): Location {
    if (!this.accept("(")) return UNKNOWN_LOCATION;
    const callee = this.location();
    return this.closed(this.accept("at") ? { kind: "callSite", callee, caller: this.location() } : callee);
  }

  private fused(): Location {
    if (this.accept("<")) this.skipToClose();
    if (!this.accept("[")) return UNKNOWN_LOCATION;
    const parts = [this.location()];
    while (this.accept(",")) parts.push(this.location());
    return this.closed({ kind: "fused", parts });
  }

  private number(): number {
    return /^\d/.test(this.next) ? Number(this.take()) || 0 : 0;
  }

  private column(): number {
    return this.accept(":") ? this.number() : 0;
  }

  private closed(location: Location): Location {
    this.skipToClose();
    return location;
  }

  /** Goes past the end of the innermost open bracket. */
  private skipToClose(): void {
    for (let depth = 1; depth > 0 && this.next !== "";) {
      const token = this.take();
      depth += Number(OPENERS.has(token)) - Number(CLOSERS.has(token));
    }
  }

  private accept(token: string): boolean {
    return this.next === token && this.take() === token;
  }

  private take(): string {
    const taken = this.next;
    this.end = TOKEN.lastIndex = this.nextEnd;
    this.next = TOKEN.exec(this.text)![1];
    this.nextEnd = TOKEN.lastIndex;
    return taken;
  }
}

/** The location that a text starts with, in `loc(…)` or bare, and where it ends. Aliases are not followed. */
export function leadingLocation(text: string): { location: Location; end: number } {
  const parser = new LocationParser(text);
  return { location: parser.location(), end: parser.end };
}

/** Unknown for a text that is none. */
export function parseLocation(text: string): Location {
  return new LocationParser(text).location();
}

/** A location and all those inside it, in the order of its text. */
export function locationsIn(outermost: Location): Location[] {
  const found: Location[] = [];
  const add = (location: Location): void => {
    found.push(location);
    if (location.kind === "name") add(location.inner);
    if (location.kind === "callSite") [location.callee, location.caller].forEach(add);
    if (location.kind === "fused") location.parts.forEach(add);
  };
  add(outermost);
  return found;
}
