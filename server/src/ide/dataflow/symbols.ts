// The functions, other symbols, aliases and resources that some items need.
import type { SectionAnalysis } from "../../analysis/section-analysis";
import { findSymbol } from "../../analysis/symbols";
import { symbolsIn, type Attribute } from "../../core/attributes";
import { forEachItem, type Definition, type Item, type Op } from "../../syntax/tree";
import { callsOf, type Call } from "../calls";
import { resolve } from "../names";
import { kindOfName } from "../sigils";
import { opsAround } from "./focus";

const ALIAS_NAME = /[#!][\w$.-]+/g;

export class Needs {
  /** Symbols and aliases. A symbol in a nested module brings that module. */
  readonly items = new Set<Item>();
  readonly resources = new Set<Definition>();
  /** The first call of each function that is left out, or that the text doesn't define, as in a section of a log. */
  readonly absentCallees = new Map<string, Call>();
  private readonly around: ReadonlySet<Op>;
  private readonly pending: Item[] = [];

  /** `home` is a function, or an op that stands in a module. */
  constructor(
    private readonly home: Item,
    private readonly analysis: SectionAnalysis,
    private readonly leavesOut: (callee: Op) => boolean = () => false,
  ) {
    this.around = new Set(opsAround(home));
  }

  /** What an item names in its own text, without its regions. */
  addOwn(item: Item): void {
    this.read(item);
    this.settle();
  }

  addWhole(item: Item): void {
    this.pending.push(item);
    this.settle();
  }

  /** For text that is in no tree. */
  addAliasesIn(text: string): void {
    for (const [name] of text.matchAll(ALIAS_NAME)) this.add(this.analysis.aliases.definition(name)?.item);
    this.settle();
  }

  /** For attributes that are in no tree. */
  addSymbolsIn(attributes: Iterable<Attribute>): void {
    for (const path of symbolsIn(attributes)) this.add(findSymbol(this.analysis.names.symbols, this.home, path)?.item);
    this.settle();
  }

  private settle(): void {
    for (let item = this.pending.pop(); item; item = this.pending.pop()) forEachItem(item, (inner) => this.read(inner));
  }

  private read(item: Item): void {
    const calls = item.kind === "op" ? callsOf(item, this.analysis) : [];
    for (const call of calls) {
      const [name, ...nested] = call.path;
      if (this.absentCallees.has(name) || (call.callee && this.items.has(call.callee))) continue;
      if (nested.length === 0 && (!call.callee || this.leavesOut(call.callee))) this.absentCallees.set(name, call);
      else this.add(call.callee);
    }
    for (const mention of item.mentions) {
      const isSettled =
        kindOfName(mention.name) === "block" || (mention.path && this.absentCallees.has(mention.path[0]));
      const definition = isSettled ? undefined : resolve(item, mention, this.analysis);
      if (definition?.item.kind === "filler") this.resources.add(definition);
      else this.add(definition?.item);
    }
  }

  private add(item: Item | undefined): void {
    while (item?.region.owner && !this.around.has(item.region.owner)) {
      if (item.region.owner === this.home) return;
      item = item.region.owner;
    }
    if (!item || this.items.has(item) || this.around.has(item as Op)) return;
    this.items.add(item);
    this.pending.push(item);
  }
}
