// What follows a directive's colon.
import type { Work } from "../../text/work";
import type { Span } from "../../text/span";
import type { Subject } from "./automaton";
import { blocksOf, type Block } from "./blocks";
import * as numbers from "./numbers";
import { BadPattern, literal, readRegex, type Regex } from "./regex";
import { search, type Part } from "./search";
import type { Variables } from "./variables";

const LAST_GROUP_TO_REFER_TO = 9;

export interface PatternStyle {
  /** From 1. Absent on the command line. */
  readonly line: number | undefined;
  readonly isLiteral: boolean;
  readonly ignoresCase: boolean;
  /** Regular expressions for what must stand before and after it. */
  readonly margins?: readonly [string, string];
}

/** Reading and finding throw a `BadPattern`. */
export class Pattern {
  /** The variables whose values it takes from earlier lines. */
  readonly uses = new Set<string>();
  /** Where the variables that it defines took their values, in the subject of its last match. */
  readonly captured = new Map<string, Span>();
  /** Whether it defines a string or substitutes anything, which a label may not. */
  hasVariables = false;
  /** A function gives text that is known only when its turn comes. */
  private readonly parts: (Part | (() => string))[] = [];
  private readonly ownStrings = new Map<string, { part: number; group: number }>();
  private readonly ownNumbers = new Map<string, { part: number; format: numbers.NumberFormat; isNew: boolean }>();
  private groups = 0;

  constructor(
    text: string,
    private readonly style: PatternStyle,
    private readonly variables: Variables,
  ) {
    if (style.isLiteral) {
      this.parts.push(literal(text));
      return;
    }
    if (style.margins) this.parts.push(this.regex(style.margins[0]));
    for (const block of blocksOf(text)) this.addBlock(block);
    if (style.margins) this.parts.push(this.regex(style.margins[1]));
  }

  /** Its plain text, with the values that its variables now have. */
  get knownTexts(): string[] {
    const plain = this.parts.flatMap((part) => (typeof part === "object" && part.kind === "text" ? part.text : []));
    return [...plain, ...[...this.uses].flatMap((name) => this.variables.strings.get(name) ?? [])];
  }

  /** A match gives values to the variables that it defines. They are cut from `original`, which has its own case. */
  *find(subject: Subject, original: string): Work<Span | undefined> {
    const parts = this.parts.map((part) => (typeof part === "function" ? literal(part()) : part));
    // To FileCheck, a pattern of nothing but empty variables is invalid.
    if (this.parts.every((part) => typeof part === "function" && part() === "")) return undefined;
    const found = yield* search(parts, subject, this.ownStrings.size + this.ownNumbers.size > 0);
    if (!found) return undefined;
    for (const [name, { part }] of [...this.ownStrings, ...this.ownNumbers])
      this.captured.set(name, found.parts![part]);
    const textOf = (part: number): string => original.slice(found.parts![part].start, found.parts![part].end);
    for (const [name, { part }] of this.ownStrings) this.variables.strings.set(name, textOf(part));
    for (const [name, { part, format }] of this.ownNumbers) {
      this.variables.numbers.set(name, numbers.numberValue(textOf(part), format));
    }
    return found;
  }

  private regex(source: string): Regex {
    const { regex, groups } = readRegex(source, this.style.ignoresCase);
    this.groups += groups;
    return regex;
  }

  private addBlock({ kind, content }: Block): void {
    if (kind === "unclosed") throw new BadPattern("A '{{' or a '[[' is not closed. For plain brackets, use {LITERAL}.");
    if (kind === "text") this.parts.push(literal(content));
    else if (kind === "regex") {
      this.groups += Number(content.includes("|"));
      this.parts.push(this.regex(content));
    } else if (content[0] === "#") this.addNumber(content.slice(1));
    else if (/^@LINE(?:[+-]\d+)?$/.test(content)) this.addNumber(content);
    else this.addString(content);
  }

  private addString(content: string): void {
    const [, name, source] = /^([^:]*)(?::(.*))?$/s.exec(content)!;
    if (numbers.VARIABLE_NAME.exec(name)?.[0] !== name) {
      throw new BadPattern(`'${name}' is no name for a variable. For plain brackets, use {LITERAL}.`);
    }
    this.hasVariables = true;
    const own = this.ownStrings.get(name);
    if (source !== undefined) {
      this.variables.declareString(name);
      this.ownStrings.set(name, { part: this.parts.length, group: ++this.groups });
      this.parts.push(source ? this.regex(source) : literal(""));
    } else if (own) {
      if (own.group > LAST_GROUP_TO_REFER_TO) {
        throw new BadPattern(`A line can use only the first ${LAST_GROUP_TO_REFER_TO} groups that it defines itself.`);
      }
      this.parts.push(own.part);
    } else {
      this.uses.add(name);
      this.parts.push(() => this.variables.strings.get(name) ?? numbers.undefinedVariable(name));
    }
  }

  private addNumber(content: string): void {
    const { format, defines, evaluate } = numbers.readNumericBlock(content, {
      line: this.style.line,
      formatOf: (name) => {
        if (this.ownNumbers.get(name)?.isNew)
          throw new BadPattern(`${name} can't be used on the line that first defines it.`);
        this.uses.add(name);
        return this.variables.formatOf(name);
      },
    });
    if (defines !== undefined) {
      const isNew = this.variables.declareNumber(defines, format);
      this.ownNumbers.set(defines, { part: this.parts.length, format, isNew });
      this.groups++;
    }
    this.hasVariables ||= evaluate !== undefined;
    if (evaluate) this.parts.push(() => numbers.numberText(evaluate(this.variables.numbers), format));
    else this.parts.push(this.regex(numbers.anyNumber(format)));
  }
}
