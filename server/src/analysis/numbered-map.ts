import { NONE } from "../syntax/tree";

const MOST_STEMS = 8;
const MOST_DIGITS = 7;
const ZERO = "0".charCodeAt(0);
/** A list may have this many places for each name in the map. */
const MOST_ROOM = 16;

/** The names that differ only in the number at their end. */
class Family<T> {
  private readonly listed: (T | undefined)[] = [];
  /** Those whose numbers would leave the list nearly empty. */
  private outliers: Map<number, T> | undefined = undefined;

  constructor(readonly stem: string) {}

  get(number: number): T | undefined {
    return (number < this.listed.length ? this.listed[number] : undefined) ?? this.outliers?.get(number);
  }

  add(number: number, member: T, room: number): void {
    if (number < room) this.listed[number] = member;
    else (this.outliers ??= new Map()).set(number, member);
  }

  delete(number: number): void {
    if (!this.outliers?.delete(number)) this.listed[number] = undefined;
  }
}

/** Where the number at the end of a name starts. Zeros before it belong to the stem, since `%01` is not `%1`. */
function startOfNumber(text: string, start: number, end: number): number {
  let found = end;
  for (let at = end - 1; at > start && at >= end - MOST_DIGITS; at--) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) break;
    if (digit > 0 || at === end - 1) found = at;
  }
  return found;
}

function numberIn(text: string, start: number, end: number): number {
  let number = 0;
  for (let at = start; at < end; at++) number = number * 10 + text.charCodeAt(at) - ZERO;
  return number;
}

/**
 * A map from names. MLIR prints values as `%12`, `%arg3` and `%cst_7`, and to find those in a list by their number takes
 * neither a string of their own nor a hash.
 */
export class NumberedMap<T> {
  size = 0;
  private families: readonly Family<T>[] = NONE;
  private others: Map<string, T> | undefined = undefined;

  /** With no short cuts it has no families, and is a plain map. */
  constructor(private readonly takesShortCuts: boolean = true) {}

  /** The name may be a part of a text. With `make`, it is added if it is missing. */
  find(text: string, start: number, end: number, make?: () => T): T | undefined {
    const split = startOfNumber(text, start, end);
    const family = split < end ? this.familyOf(text, start, split, make !== undefined) : undefined;
    const number = family ? numberIn(text, split, end) : 0;
    const found = family ? family.get(number) : this.others?.get(text.slice(start, end));
    if (found !== undefined || !make) return found;
    const made = make();
    this.size++;
    if (family) family.add(number, made, this.size * MOST_ROOM);
    else (this.others ??= new Map()).set(text.slice(start, end), made);
    return made;
  }

  /** The name must be there. */
  delete(name: string): void {
    this.size--;
    if (this.others?.delete(name)) return;
    const split = startOfNumber(name, 0, name.length);
    this.familyOf(name, 0, split, false)!.delete(numberIn(name, split, name.length));
  }

  private familyOf(text: string, start: number, end: number, adds: boolean): Family<T> | undefined {
    const { families } = this;
    for (let index = 0; index < families.length; index++) {
      const { stem } = families[index];
      if (stem.length === end - start && text.startsWith(stem, start)) return families[index];
    }
    if (!adds || !this.takesShortCuts || families.length === MOST_STEMS) return undefined;
    const family = new Family<T>(text.slice(start, end));
    this.families = [...families, family];
    return family;
  }
}
