import { TextBuffer } from "../text/buffer";
import type { Span } from "../text/span";
import { Scanner } from "./scanner";
import * as T from "./tokens";
import type { Token } from "./tokens";

const CLOSERS: Readonly<Record<string, string | undefined>> = { "<": ">", "(": ")", "[": "]", "{": "}" };
/** Its start, or all of it if it is an alias; or a comment to step over. */
const LOCATION = outsideStrings(/\bloc *\((?:#\w+\))?|\/\/.*/);
const BEFORE_A_VALUE = "=,[(<";

export type Found = Pick<Token, "image" | "startOffset" | "end">;

/** What stands for something found, and for the text after it up to `end`. */
export type Replacement = readonly [text: string, end: number];

/** Makes a pattern for `find`. It takes a string without escapes whole, so that most lines need no scanner. */
export function outsideStrings({ source }: RegExp): RegExp {
  return new RegExp(String.raw`"(?:[^"\\\n]*")?|${source}`, "g");
}

/** The scanner's view of a text that has no tree: a line of a log, or a part of an op. */
export class LooseText {
  private made: Scanner | undefined;

  constructor(readonly text: string) {}

  private get scanner(): Scanner {
    return (this.made ??= new Scanner(new TextBuffer(this.text, Infinity), this.text.length));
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

  /** Far quicker than reading each token. */
  find(pattern: RegExp, from: number = 0): Found | undefined {
    for (let end = from; ;) {
      pattern.lastIndex = end;
      const found = pattern.exec(this.text);
      if (!found) return undefined;
      const { 0: image, index } = found;
      end = image === '"' ? this.tokenAt(index).end : pattern.lastIndex;
      if (image[0] !== '"') return { image, startOffset: index, end };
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

  replaced(pattern: RegExp, replace: (found: Found) => Replacement | undefined): string {
    let [replaced, from] = ["", 0];
    for (let found = this.find(pattern); found; found = this.find(pattern, Math.max(from, found.end))) {
      const change = replace(found);
      if (!change) continue;
      replaced += this.text.slice(from, found.startOffset) + change[0];
      from = change[1];
    }
    return replaced + this.text.slice(from);
  }

  /** Each `loc(…)` that follows an op or an argument, and so is no attribute's value. */
  trailingLocations(): Span[] {
    const spans: Span[] = [];
    for (let found = this.find(LOCATION); found;) {
      const { image, startOffset: start } = found;
      const end = image.startsWith("//") || image.endsWith(")") ? found.end : this.bracketEnd(found.end - 1)!;
      let before = start - 1;
      while (this.text[before] === " ") before--;
      if (image.startsWith("loc") && !BEFORE_A_VALUE.includes(this.text[before])) spans.push({ start, end });
      found = this.find(LOCATION, end);
    }
    return spans;
  }
}
