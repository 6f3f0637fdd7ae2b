// Most lines of a print are an earlier one with other names. Those are set aside, and only the first is parsed.
import type { Entry } from "./listing";

const GENERIC_OP = / +((?:(%[\w$.-]+)(?::(\d+))? = )?)("[\w$.]+")\(([^)\n]*)\)(?= )/y;
const DIFFERS_BY_OP = /[%^]|\/\/| loc\(/;
const LOCATION = " loc(";

/** The first line with some op name, attributes and types. */
export interface Model {
  /** Its op's span in the shortened text. */
  readonly start: number;
  readonly end: number;
  entry: Entry | undefined;
}

export interface Repeat {
  readonly model: Model;
  readonly head: string;
  /** The name of its results, if it has any. */
  readonly name: string | undefined;
  readonly count: number;
  readonly operands: string;
  readonly location: string;
}

export interface Shortened {
  readonly text: string;
  /** By the offset in `text` of the first character that isn't blank after them. */
  readonly repeats: ReadonlyMap<number, readonly Repeat[]>;
}

export function withoutRepeats(printed: string): Shortened {
  const models = new Map<string, Map<string, Model | undefined>>();
  const repeats = new Map<number, Repeat[]>();
  const kept: string[] = [];
  let run: Repeat[] = [];
  let [keptFrom, removed] = [0, 0];

  const repeatOn = (start: number, end: number): Repeat | undefined => {
    GENERIC_OP.lastIndex = start;
    const found = GENERIC_OP.exec(printed);
    if (!found || printed[end - 1] === "{") return undefined;
    const { 1: head, 2: name, 3: count, 4: opName, 5: operands } = found;
    const tail = printed.slice(GENERIC_OP.lastIndex, end);
    const locationStart = tail.lastIndexOf(LOCATION);
    // An attribute may hold a location too, but then the op's types come after it.
    const isLocated = locationStart >= 0 && !tail.includes(") -> ", locationStart);
    const [rest, location] = isLocated ? [tail.slice(0, locationStart), tail.slice(locationStart)] : [tail, ""];
    const kind = isLocated ? opName : `${opName}.`;
    const alike = models.get(kind) ?? models.set(kind, new Map()).get(kind)!;
    const model = alike.get(rest);
    if (!model && !alike.has(rest)) {
      const opStart = printed.indexOf(head || opName, start) - removed;
      alike.set(rest, DIFFERS_BY_OP.test(rest) ? undefined : { start: opStart, end: end - removed, entry: undefined });
    }
    // A region of unknown syntax is told by its first op.
    if (!model || printed[start - 2] === "{") return undefined;
    return { model, head, name, count: count ? Number(count) : 1, operands, location };
  };

  for (let start = 0, end = printed.indexOf("\n"); end >= 0; start = end + 1, end = printed.indexOf("\n", start)) {
    const repeat = repeatOn(start, end);
    if (repeat) {
      if (run.length === 0) kept.push(printed.slice(keptFrom, start));
      run.push(repeat);
      removed += end + 1 - start;
      keptFrom = end + 1;
    } else if (run.length > 0) {
      let next = start;
      while (printed[next] === " ") next++;
      repeats.set(next - removed, run);
      run = [];
    }
  }
  if (run.length > 0) return { text: printed, repeats: new Map() };
  return { text: kept.join("") + printed.slice(keptFrom), repeats };
}
