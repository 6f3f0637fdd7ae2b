// How each kind of name is written. Features ask here, and never look at a name's first character.
import { quoteUnlessBare, symbolText } from "../core/strings";
import { RESOURCE_SIGIL } from "../syntax/tree";

const SIGILS = {
  value: "%",
  block: "^",
  symbol: "@",
  attributeAlias: "#",
  typeAlias: "!",
  resource: RESOURCE_SIGIL,
} as const;

export type NameKind = keyof typeof SIGILS;

const KINDS = new Map<string, NameKind>(Object.entries(SIGILS).map(([kind, sigil]) => [sigil, kind as NameKind]));
const LAST_WORD = /(?:%[\w$.-]*(?:#\d*)?|[\^#!][\w$.-]*|@?[\w$.]*)$/;

/** For a name as the tree holds it. */
export function kindOfName(name: string): NameKind {
  return KINDS.get(name[0])!;
}

/** For a word of the text, where a resource has no sigil. A dialect's attribute or type starts as an alias does. */
export function kindOfWord(word: string): Exclude<NameKind, "resource"> | undefined {
  const kind = KINDS.get(word[0]);
  return kind === "resource" ? undefined : kind;
}

export function withSigil(kind: NameKind, bare: string): string {
  return SIGILS[kind] + bare;
}

export function withoutSigil(name: string): string {
  return name.slice(1);
}

/** A name as the tree holds it, in the way that the text writes it. */
export function spelled(name: string): string {
  const kind = kindOfName(name);
  if (kind === "symbol") return symbolText([withoutSigil(name)]);
  return kind === "resource" ? quoteUnlessBare(withoutSigil(name)) : name;
}

/** The name or bare word that a text ends with. It may be empty. */
export function lastWordOf(text: string): string {
  return LAST_WORD.exec(text)![0];
}

/** Whether a `-` would go on this word of the text. */
export function takesDashes(word: string): boolean {
  const kind = kindOfWord(word);
  return kind !== undefined && kind !== "symbol";
}

/** Whether it is a value such as `%12`. */
export function isNumberedValue(name: string): boolean {
  return /^%\d+$/.test(name);
}
