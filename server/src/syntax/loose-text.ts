import { TextBuffer } from "../text/buffer";
import type { Span } from "../text/span";
import { Scanner } from "./scanner";
import * as T from "./tokens";
import type { Token } from "./tokens";

const CLOSERS: Readonly<Record<string, string | undefined>> = { "<": ">", "(": ")", "[": "]", "{": "}" };
const LOC = tokenStarts(/\bloc\b/);
const BEFORE_A_VALUE = "=,[(<";

/** What stands for a token, and for the text after it up to `end`. */
export type Replacement = readonly [text: string, end: number];

/** Makes a pattern for `find`, which must also come upon every string to step over it. */
export function tokenStarts({ source }: RegExp): RegExp {
  return new RegExp(`"|${source}`, "g");
}

/** The scanner's view of a text that has no tree: a line of a log, or a part of an op. */
export class LooseText {
  private readonly scanner: Scanner;

  constructor(readonly text: string) {
    this.scanner = new Scanner(new TextBuffer(text, Infinity), text.length);
  }

  /** The first from an offset on. */
  tokenAt(offset: number): Token {
    this.scanner.seek(offset);
    return this.scanner.next();
  }

  tokens(): Token[] {
    const tokens: Token[] = [];
    for (let token = this.tokenAt(0); token.tokenType !== T.END; token = this.scanner.next()) tokens.push(token);
    return tokens;
  }

  /** The next token that begins where a pattern matches, outside strings. Far quicker than reading each. */
  find(starts: RegExp, from: number = 0): Token | undefined {
    for (let at = from; ;) {
      starts.lastIndex = at;
      const found = starts.exec(this.text);
      if (!found) return undefined;
      const token = this.tokenAt(found.index);
      if (found[0] !== '"') return token;
      at = token.end;
    }
  }

  /** The offset after the bracket that closes the token at an offset. Nothing, if that opens none. */
  bracketEnd(offset: number): number | undefined {
    const { image: open } = this.tokenAt(offset);
    const close = open.length === 1 && CLOSERS[open];
    if (!close) return undefined;
    for (let depth = 1; ;) {
      const { image, tokenType, end } = this.scanner.next();
      depth += Number(image === open) - Number(image === close);
      if (depth === 0 || tokenType === T.END) return end;
    }
  }

  replaced(starts: RegExp, replace: (token: Token) => Replacement | undefined): string {
    let [replaced, from] = ["", 0];
    for (let token = this.find(starts); token; token = this.find(starts, Math.max(from, token.end))) {
      const change = replace(token);
      if (!change) continue;
      replaced += this.text.slice(from, token.startOffset) + change[0];
      from = change[1];
    }
    return replaced + this.text.slice(from);
  }

  /** Each `loc(…)` that follows an op or an argument, and so is no attribute's value. */
  trailingLocations(): Span[] {
    const spans: Span[] = [];
    for (let token = this.find(LOC), end; token; token = this.find(LOC, end ?? token.end)) {
      const start = token.startOffset;
      end = this.tokenAt(token.end).tokenType === T.LeftParen ? this.bracketEnd(token.end) : undefined;
      let before = start - 1;
      while (this.text[before] === " ") before--;
      if (end && !BEFORE_A_VALUE.includes(this.text[before])) spans.push({ start, end });
    }
    return spans;
  }
}
