// Which items an edit may have made right or wrong. The comment on `OpView` says what a verdict may depend on.
import { blocksOf } from "../syntax/positions";
import type { Splice } from "../syntax/reparse";
import { takesResultTypesFromBody } from "../syntax/result-types";
import { forEachItem, NONE, type Definition, type Item, type Op, type Region } from "../syntax/tree";
import { eachWithPauses, type Work } from "../text/work";
import type { NameRecord } from "./name-index";
import type { Names, Scope } from "./names";
import { isSymbolTable } from "./symbols";

export function changesControlFlow({ removed, added, neighbours }: Splice): boolean {
  const shapesIt = (item: Item): boolean => item.kind === "label" || (item.kind === "op" && item.successors.length > 0);
  return removed.some(shapesIt) || added.some(shapesIt) || neighbours.some(shapesIt);
}

function touchesEndOfBlock({ removed, added, neighbours }: Splice): boolean {
  return (
    neighbours.length < 2 || [removed, added, neighbours].some((items) => items.some(({ kind }) => kind === "label"))
  );
}

export class StaleItems {
  private readonly items = new Set<Item>();
  /** A signature can have thousands of arguments, so a value's users are found only when they are to be checked. */
  private values: Map<Scope, Set<string>> | undefined;

  constructor(
    private readonly names: Names,
    private readonly readThrough: WeakSet<Op>,
    /** The ops on which the verdicts of every op inside them depend. */
    private readonly watchedFromInside: readonly string[],
  ) {}

  get size(): number {
    for (const [scope, names] of this.values ?? NONE) for (const name of names) this.markValue(name, scope);
    return this.items.size;
  }

  mark(item: Item): void {
    this.items.add(item);
  }

  markAllIn(region: Region): void {
    region.items.forEach((item) => forEachItem(item, (inner) => this.items.add(inner)));
  }

  markUsersOfNames(items: ReadonlyMap<Item, Scope>): void {
    const seen = new Set<unknown>();
    for (const [item, itemScope] of items) {
      this.names.forEachName(item, itemScope, (index, name, scope, definition) => {
        if (!definition) return;
        if (index === scope?.values) return this.markValueLater(name, scope);
        const record = index.get(name);
        if (!record || seen.has(record)) return;
        seen.add(record);
        this.markBearers(record);
        // An op may name its callee through an alias, and then only the alias mentions it.
        if (index === this.names.symbols) this.markAliasUsers(record.users);
      });
    }
  }

  /** A header or a symbol can matter to any of these ops, and any other op to those that share an operand with it. */
  markFarSighted(ops: ReadonlySet<Op>, changed: readonly Item[], { keptRegions }: Splice): void {
    if (ops.size === 0) return;
    const isWide =
      keptRegions.size > 0 || changed.some((item) => item.kind === "label" || (item.kind === "op" && item.symbol));
    const used = new Set<string>(
      changed.flatMap((item) => (item.kind === "op" ? item.operands.map(({ name }) => name) : [])),
    );
    for (const op of ops) if (isWide || op.operands.some(({ name }) => used.has(name))) this.items.add(op);
  }

  /** Hands over the items, each once. */
  *drain(check: (item: Item) => void): Work<void> {
    for (const [scope, names] of this.values ?? NONE) {
      yield* eachWithPauses(names, (name) => {
        names.delete(name);
        this.markValue(name, scope);
      });
    }
    this.values = undefined;
    yield* eachWithPauses(this.items, (item) => {
      this.items.delete(item);
      if (!item.isRemoved) check(item);
    });
  }

  dropRemoved(): void {
    for (const item of this.items) if (item.isRemoved) this.items.delete(item);
    for (const scope of this.values?.keys() ?? NONE)
      if (scope.parent?.children.has(scope) === false) this.values!.delete(scope);
  }

  private markValueLater(name: string, scope: Scope): void {
    this.values ??= new Map();
    this.values.set(scope, (this.values.get(scope) ?? new Set<string>()).add(name));
  }

  private markValue(name: string, scope: Scope): void {
    const record = scope.values.get(name);
    if (record) this.markBearers(record);
    for (const child of scope.children) this.markValue(name, child);
  }

  private markBearers({ users, definitions }: NameRecord<Definition>): void {
    for (const user of users) this.items.add(user);
    for (const { item } of definitions) this.items.add(item);
  }

  private markAliasUsers(users: readonly Item[]): void {
    const aliases = new Set(users.filter((user) => user.kind === "alias"));
    for (const { definition } of aliases) {
      for (const user of (definition && this.names.aliases.get(definition.name)?.users) ?? NONE) {
        this.items.add(user);
        if (user.kind === "alias") aliases.add(user);
      }
    }
  }

  /** What depends on the splice through the tree's shape, not through a name. */
  markSurroundings(splice: Splice, hadDominators: boolean): void {
    const { region, removed, added, keptRegions, neighbours } = splice;
    for (const item of neighbours) this.items.add(item);
    const { owner } = region;
    const touchesEnd = touchesEndOfBlock(splice);
    if (owner && (touchesEnd || this.readThrough.has(owner))) this.items.add(owner);
    if (owner && touchesEnd && takesResultTypesFromBody(owner)) {
      this.markUsersOfNames(new Map([[owner, this.names.scopeOf(owner.region)]]));
    }
    if (changesControlFlow(splice)) {
      const hadBlocks = hadDominators || region.labels.length > 1;
      const changesLabels = removed.concat(added).some((item) => item.kind === "label");
      if (hadBlocks || changesLabels || region.labels[0] !== region.items.first) {
        this.markAllIn(region);
      }
    }
    const isWatched = (item: Item): boolean => item.kind === "op" && this.watchedFromInside.includes(item.name);
    for (const kept of keptRegions) {
      if (isWatched(kept.owner!) || removed.some(isWatched)) this.markAllIn(kept);
      if (isSymbolTable(kept)) kept.items.forEach((item) => this.items.add(item));
      for (const { label, last } of blocksOf(kept)) for (const item of [label, last]) if (item) this.items.add(item);
    }
  }
}
