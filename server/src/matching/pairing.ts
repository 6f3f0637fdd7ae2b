// Finds, for each op of the result, the baseline's op that it is or replaces. A poor guess here makes a diff longer,
// and never wrong: the writer uses the author's text only where the engine printed the same.
import { locationsIn, parseLocation } from "../core/locations";
import { quote } from "../core/strings";
import type { Entry, Listing, Value } from "./listing";

/** The names and the places in a location, each as it would be written alone. */
function partsOf(location: string): string[] {
  return locationsIn(parseLocation(location)).flatMap((part) => {
    if (part.kind === "name") return quote(part.name);
    return part.kind === "file" ? `${quote(part.position.file)}:${part.position.line}:${part.position.column}` : [];
  });
}

/** Each key with its only owner, or with nothing if it has several. */
function addOwner(owners: Map<string, Entry | undefined>, key: string, entry: Entry): void {
  owners.set(key, owners.has(key) && owners.get(key) !== entry ? undefined : entry);
}

/** The baseline's ops by their locations. */
export class LocationIndex {
  private readonly whole = new Map<string, Entry | undefined>();
  private parts: Map<string, Entry | undefined> | undefined;

  constructor(private readonly baseline: Listing) {
    for (const entry of baseline.entries) if (entry.location.includes('"')) addOwner(this.whole, entry.location, entry);
  }

  /** A call site or a fused location leads to the first op that it names. */
  find(location: string): Entry | undefined {
    const exact = this.whole.get(location);
    if (exact || this.whole.has(location)) return exact;
    for (const part of partsOf(location)) {
      const owner = this.whole.get(` loc(${part})`) ?? this.byPart().get(part);
      if (owner) return owner;
    }
    return undefined;
  }

  private byPart(): Map<string, Entry | undefined> {
    if (this.parts) return this.parts;
    this.parts = new Map();
    for (const entry of this.baseline.entries) {
      for (const part of partsOf(entry.location)) addOwner(this.parts, part, entry);
    }
    return this.parts;
  }
}

class Pairing {
  private readonly claimed = new Set<Entry>();
  private readonly inherited = new Set<Value>();
  private readonly numbers = new Map<unknown, number>();

  constructor(
    private readonly result: Listing,
    private readonly baseline: Listing,
    private readonly locations: LocationIndex,
  ) {}

  run(): void {
    const { entries, root } = this.result;
    this.pair(root, this.baseline.root);
    this.pairSymbols(root);
    for (const entry of entries) {
      entry.origin ??= this.locations.find(entry.location);
      if (!entry.source && entry.origin?.shape === entry.shape && !entry.symbol) this.pair(entry, entry.origin);
    }
    // Of several ops made from one, the last gives its results.
    for (const entry of entries.toReversed()) {
      const { source, origin } = entry;
      if (!source && origin?.name === entry.name && !this.claimed.has(origin)) this.pair(entry, origin);
    }
    this.pairByContent(entries.filter((entry) => !entry.source && !entry.symbol));
    for (const entry of entries.toReversed()) this.pairReplacements(entry);
  }

  private pair(entry: Entry, source: Entry): void {
    entry.source = source;
    // A folded constant may be paired with an equal one, but it came from the op that was folded.
    if (!entry.origin || entry.symbol) entry.origin = source;
    this.claimed.add(source);
    if (entry.results.length === source.results.length)
      entry.results.forEach((value, index) => (value.source = source.results[index]));
    if (entry.bindings.length === 0) return;
    const byLocation = new Map(source.bindings.map((value) => [value.location, value]));
    const isByPosition = entry.bindings.length === source.bindings.length;
    if (!isByPosition && byLocation.size < source.bindings.length) return;
    entry.bindings.forEach(
      (value, index) => (value.source = isByPosition ? source.bindings[index] : byLocation.get(value.location)),
    );
  }

  private pairSymbols(table: Entry): void {
    const children = ({ bodies }: Entry): Entry[] =>
      bodies.flatMap(({ entries }) => entries.filter((entry) => entry.symbol));
    const byName = new Map(children(table.source!).map((entry) => [entry.symbol, entry]));
    for (const entry of children(table)) {
      const source = byName.get(entry.symbol);
      if (!source) continue;
      this.pair(entry, source);
      this.pairSymbols(entry);
    }
  }

  private numberOf(thing: unknown): number {
    if (!this.numbers.has(thing)) this.numbers.set(thing, this.numbers.size);
    return this.numbers.get(thing)!;
  }

  /** From the most telling to the least. */
  private keysOf(
    { shape, name, location }: Entry,
    scope: Entry | undefined,
    uses: readonly (Value | undefined)[],
  ): string[] {
    const operands = uses.map((value) => this.numberOf(value)).join();
    const [within, text, place] = [scope, shape, location].map((thing) => this.numberOf(thing));
    const isLocated = location.includes('"');
    return [
      `${within} ${text} ${place} (${operands})`,
      isLocated ? `${text} ${place}` : "",
      `${within} ${text} (${operands})`,
      isLocated ? `${within} ${name} at ${place}` : "",
      uses.length > 0 ? `${within} ${name} of (${operands})` : "",
      `${within} is ${text}`,
    ].filter(Boolean);
  }

  /** For ops whose locations are unknown or shared. */
  private pairByContent(unpaired: readonly Entry[]): void {
    const names = new Set(unpaired.map(({ name }) => name));
    const stacks = new Map<string, Entry[]>();
    for (const entry of this.baseline.entries.toReversed()) {
      if (!names.has(entry.name) || this.claimed.has(entry) || entry.symbol) continue;
      for (const key of this.keysOf(entry, entry.scope, entry.uses)) {
        if (stacks.has(key)) stacks.get(key)!.push(entry);
        else stacks.set(key, [entry]);
      }
    }
    for (const entry of unpaired) {
      const sources = entry.uses.map((value) => value.source);
      for (const key of this.keysOf(entry, entry.scope.source, sources)) {
        const stack = stacks.get(key) ?? [];
        while (stack.length > 0 && this.claimed.has(stack.at(-1)!)) stack.pop();
        if (stack.length === 0) continue;
        this.pair(entry, stack.pop()!);
        break;
      }
    }
  }

  /** The op that it came from, if it does that op's work alone. One that took in later ops has their operands too. */
  private rewrittenOrigin(entry: Entry): Entry | undefined {
    const { origin, results, uses, location } = entry;
    if (!origin || this.claimed.has(origin) || origin.location !== location) return undefined;
    const outside = uses.filter((value) => value.entry.origin !== origin);
    return origin.results.length === results.length && outside.length <= origin.uses.length ? origin : undefined;
  }

  /** What a user now takes in place of a value that has gone inherits its name, so the user's line stays as it was. */
  private pairReplacements(user: Entry): void {
    const { source } = user;
    if (!source) return;
    user.uses.forEach((value, index) => {
      const old: Value | undefined = source.uses[index];
      if (value.source || !old || this.inherited.has(old) || this.claimed.has(old.entry)) return;
      const { entry } = value;
      const isInPlace = user.name === source.name && user.uses.length === source.uses.length;
      if (!isInPlace && entry.origin !== old.entry) return;
      const position = entry.results.indexOf(value);
      const isAlike =
        position >= 0 && entry.results.length === old.entry.results.length && old.entry.results[position] === old;
      if (isAlike && !entry.source) return this.pair(entry, this.rewrittenOrigin(entry) ?? old.entry);
      // An argument with the name of a result would hide what the pass did.
      if (position < 0 && old.entry.results.includes(old)) return;
      value.source = old;
      this.inherited.add(old);
    });
  }
}

/** Sets `source` and `origin` throughout the result. */
export function pairWithBaseline(result: Listing, baseline: Listing, locations: LocationIndex): void {
  new Pairing(result, baseline, locations).run();
}
