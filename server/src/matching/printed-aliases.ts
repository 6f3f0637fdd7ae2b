// An engine makes up its aliases, and numbers them anew in each print. So they are replaced by what they stand for.
import { replaceTokens } from "./scanning";

// An alias can double a text at each step.
const LONGEST_EXPANSION = 1_000_000;
const DEEPEST_EXPANSION = 1000;
const DEFINITION = /^([#!][\w$.-]+) = (.*)\n?/gm;
const MENTION = /"|[#!][\w$.-]+/g;
const LOCATION = "loc(";

export class PrintedAliases {
  /** The text without the definitions. */
  readonly rest: string;
  isPastLimit = false;
  private readonly definitions = new Map<string, string>();
  private readonly expansions = new Map<string, string>();
  private depth = 0;

  /** `authors` has the author's aliases, by the text that they stand for. Those are used where they fit. */
  constructor(
    printed: string,
    private readonly authors: ReadonlyMap<string, string>,
  ) {
    this.rest = printed.replace(DEFINITION, (_, name: string, value: string) => {
      this.definitions.set(name, value);
      return "";
    });
  }

  /** Expands ` loc(…)`. */
  location(text: string): string {
    const value = text.startsWith(" loc(#") ? this.valueOf(text.slice(" loc(".length, -1)) : undefined;
    return value === undefined ? this.expand(text, true) : ` ${value}`;
  }

  expand(text: string, isInLocation: boolean = false): string {
    if (!text.includes("#") && !text.includes("!")) return text;
    return replaceTokens(text, MENTION, (name, start) => {
      const value = this.valueOf(name);
      if (value === undefined) return undefined;
      const end = start + name.length;
      if (!value.startsWith(LOCATION)) return [this.authors.get(value) ?? value, end];
      return [isInLocation ? value.slice(LOCATION.length, -1) : value, end];
    });
  }

  private valueOf(name: string): string | undefined {
    const definition = this.definitions.get(name);
    if (definition === undefined || this.isPastLimit) return undefined;
    if (!definition.includes("#") && !definition.includes("!")) return definition;
    let value = this.expansions.get(name);
    if (value !== undefined) return value;
    if (++this.depth > DEEPEST_EXPANSION) this.isPastLimit = true;
    value = this.expand(definition, definition.startsWith(LOCATION));
    this.depth--;
    if (value.length > Math.max(LONGEST_EXPANSION, 2 * definition.length)) this.isPastLimit = true;
    this.expansions.set(name, value);
    return value;
  }
}
