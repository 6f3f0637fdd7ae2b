// Chooses the ops that an extracted slice keeps.
//
// A wrapper, such as an island or a launch, is opened: it keeps only the ops and results that are needed. Any other op
// with regions is kept whole, unless the target is inside it. Then it is left behind: the needed ops move out of it, and
// its block arguments become parameters. An enclosure, such as a manual computation, stays around the needed ops instead.
import { requireMemory } from "../../../text/limits";
import type { SectionAnalysis } from "../../../analysis/section-analysis";
import { SyntaxView } from "../../../analysis/syntax-view";
import type { OpView } from "../../../core/op";
import type { Enclosure, Wrapper } from "../../../core/region-flow";
import type { Type } from "../../../core/types";
import { holdsState, isControlType } from "../../../dialects/facts/dataflow";
import { itemStart, labelOf } from "../../../syntax/positions";
import { forEachItem, type Item, type Op, type Region } from "../../../syntax/tree";
import type { ValueDefinition, ValueUse } from "../../../syntax/tree";
import type { PlacedSection } from "../../placed-section";
import type { Dependences } from "../dependences";
import { regionOf } from "../focus";
import { useOfState } from "../state";
import {
  entryArguments,
  hasError,
  isArgument,
  resultsOf,
  terminatorOf,
  typeOfValue,
  usedValue,
  type Value,
} from "../values";

/** Where a slice ends. */
export interface Target {
  readonly region: Region;
  /** The op, or for an argument the label of its block. */
  readonly item: Item | undefined;
  readonly values: readonly Value[];
  /** The op is wanted for itself, not only for these values. */
  readonly isWholeOp: boolean;
}

export interface Parameter {
  readonly name: string;
  /** Absent for a name that is never defined. */
  readonly value: Value | undefined;
  readonly type: Type;
}

export function wrapperOf({ definition }: Op): Wrapper | undefined {
  return definition?.regionFlow?.wrapper;
}

export function isWrapper(op: Op): boolean {
  const [region] = op.regions;
  if (!wrapperOf(op) || !op.isUnderstood || op.regions.length !== 1) return false;
  return region.labels.every((label) => label === region.items.first && label.arguments.length === 0);
}

export function enclosureOf(op: Op | undefined): Enclosure<OpView> | undefined {
  return op?.definition?.regionFlow?.enclosure;
}

export class Selection {
  /** Those that are kept whole, and the opened wrappers. */
  readonly ops = new Set<Op>();
  /** For each opened wrapper, the results that it keeps, by their number. */
  readonly openedResults = new Map<Op, Set<number>>();
  /** For each enclosure around the target, the positions of the arguments that it keeps. */
  readonly enclosures = new Map<Op, Set<number>>();
  /** By the definition, or by a name that has none. Each holds a parameter at each index that is used. */
  readonly parameters = new Map<ValueDefinition | string, Parameter[]>();
  /** The ops with errors whose results became parameters. */
  readonly cut = new Set<Op>();
  /** For each region around the target, the item in it that holds the target. */
  readonly path = new Map<Region, Item | undefined>();
  /** An op that was to be left behind, but is needed after all, as when a loop goes round it. */
  obstacle: Op | undefined;
  private readonly analysis: SectionAnalysis;
  private readonly pending: (() => void)[] = [];
  private readonly seenWrites = new Set<Op>();
  private readonly followedWrites = new Set<Op>();

  /** Unless it `rewrites`, every op stays in `top` as it is. */
  constructor(
    private readonly target: Target,
    readonly top: Region,
    private readonly dependences: () => Dependences,
    private readonly section: PlacedSection,
    private readonly rewrites: boolean,
  ) {
    this.analysis = section.analysis;
    const { region, item, values, isWholeOp } = target;
    this.path.set(region, item);
    for (let op = region.owner; op && !this.path.has(top); op = op.region.owner) this.path.set(op.region, op);
    for (const [inner] of this.path) if (inner !== top && isWrapper(inner.owner!)) this.keep(inner.owner!);
    for (const [inner] of this.path) if (inner !== top && enclosureOf(inner.owner)) this.enter(inner.owner!);
    for (const value of values) this.needValue(value, undefined);
    if (isWholeOp) this.needAllOf(item as Op);
    this.settle();
  }

  add(op: Op): void {
    this.keep(op);
    this.settle();
  }

  /** The writes that a kept op may see the outcome of, but that are not kept. */
  omittedWrites(): Op[] {
    return [...this.seenWrites].filter((write) => !this.ops.has(this.unitOf(write)!));
  }

  typeOf(value: Value): Type | undefined {
    return typeOfValue(value, this.section) ?? this.parameters.get(value.definition)?.[value.index]?.type;
  }

  isLeftBehind(op: Op): boolean {
    return op.regions.some((region) => this.path.has(region)) && !isWrapper(op);
  }

  /** One that has an error, or can't hand on the target, is needed whole. */
  private enter(op: Op): void {
    this.enclosures.set(op, new Set());
    const view = new SyntaxView(op, this.analysis);
    const types = this.target.values.map((value) => typeOfValue(value, this.section));
    const isFaulty = this.analysis.faulty.has(op) && hasError(op, this.analysis);
    if (isFaulty || !types.every((type) => type && enclosureOf(op)!.canHandOn(view, type))) this.obstacle ??= op;
  }

  /** Whether an enclosure stands between the region and the function's parameters. */
  private isEnclosed({ owner }: Region): boolean {
    return owner !== undefined && (this.enclosures.has(owner) || this.isEnclosed(owner.region));
  }

  /** An enclosure's argument comes from its operand. Any other can't be a parameter, so its op is needed whole. */
  private needEnclosedArgument(definition: ValueDefinition): void {
    const region = regionOf(definition);
    const op = region.owner!;
    const [kept, position] = [this.enclosures.get(op), entryArguments(region).indexOf(definition)];
    if (!kept || !op.operands[position]) return void (this.obstacle ??= op);
    kept.add(position);
    this.needUse(op, op.operands[position], op);
  }

  private settle(): void {
    for (let step = this.pending.pop(); step; step = this.pending.pop()) step();
  }

  private isOpen(region: Region): boolean {
    if (this.path.has(region)) return true;
    const { owner, form } = region;
    return this.rewrites && !!owner && form !== "wrapped" && isWrapper(owner) && this.isOpen(owner.region);
  }

  /** The op itself, or the op around it that can only be kept whole. Absent outside the function. */
  private unitOf(op: Op | undefined): Op | undefined {
    while (op && !this.isOpen(op.region)) op = op.region.owner;
    return op;
  }

  private keep(op: Op): void {
    if (this.ops.has(op)) return;
    requireMemory();
    const holder = this.path.get(op.region);
    const comesLate = holder?.kind === "op" && this.isLeftBehind(holder) && itemStart(op) >= itemStart(holder);
    if (comesLate) return void (this.obstacle = holder);
    this.ops.add(op);
    const { owner } = op.region;
    if (owner && this.isOpenedWrapper(owner)) this.keep(owner);
    if (this.isOpenedWrapper(op)) {
      this.openedResults.set(op, new Set());
      this.pending.push(() => this.needInputs(op, op));
    } else {
      this.pending.push(() => forEachItem(op, (inner) => inner.kind === "op" && this.needInputs(inner, op)));
    }
  }

  private isOpenedWrapper(op: Op): boolean {
    return this.rewrites && op.regions.length > 0 && isWrapper(op) && this.isOpen(op.regions[0]);
  }

  private needAllOf(op: Op): void {
    if (op.definition?.isTerminator && this.rewrites) return this.needInputs(op, op);
    this.keep(op);
    if (!this.isOpenedWrapper(op)) return;
    const terminator = terminatorOf(op.regions[0]);
    if (terminator && wrapperOf(op)!.takesTokens) this.needInputs(terminator, op);
    else this.needContents(op);
  }

  private needContents({ regions: [region] }: Op): void {
    region.items.forEach((item) => item.kind === "op" && item !== terminatorOf(region) && this.needAllOf(item));
  }

  private needInputs(op: Op, unit: Op): void {
    for (const use of op.operands) this.needUse(op, use, unit);
    if (!this.mayHaveHiddenInputs(op)) return;
    const feeder = this.unitOf(this.dependences().feeders.get(op));
    if (feeder) this.keep(feeder);
    this.needWrites(op);
  }

  /** Finding writes and feeders costs the whole function, and most ops can have neither. */
  private mayHaveHiddenInputs(op: Op): boolean {
    const takesState = op.operands.some(({ type }) => !type || holdsState(this.analysis.aliases.type(type)));
    return (
      takesState ||
      op.definition?.feedback === "source" ||
      (useOfState(op) !== undefined && op.mentions.some(({ path }) => path))
    );
  }

  /** A write on a path that the target doesn't take is passed over, and so is one in a later round of a loop. */
  private needWrites(op: Op): void {
    for (const write of this.dependences().writesBefore.get(op) ?? []) {
      const unit = this.unitOf(write);
      if (unit) this.seenWrites.add(write);
      if (!unit || itemStart(write) > itemStart(op) || this.followedWrites.has(write)) continue;
      this.followedWrites.add(write);
      if (this.isOnTheWay(unit) && !this.hasError(unit)) this.keep(unit);
      else this.pending.push(() => this.needWrites(write));
    }
  }

  private isOnTheWay(unit: Op): boolean {
    let outer = unit;
    while (!this.path.has(outer.region)) outer = outer.region.owner!;
    const holder = this.path.get(outer.region);
    if (this.isLeftBehind(unit) || !holder) return false;
    if (outer.region.labels.length === 0) return true;
    const dominators = this.analysis.dominators(outer.region);
    return dominators.isReachable(holder) && dominators.dominates(labelOf(outer), holder);
  }

  private needUse(op: Op, use: ValueUse, unit: Op): void {
    const value = usedValue(op, use, this.analysis);
    if (!value) return void (use.type && this.addParameter(use.name, Math.max(0, use.index), undefined, use.type));
    const region = regionOf(value.definition);
    const isInside = !this.isOpen(region) && this.unitOf(region.owner) === unit;
    if (!isInside) this.needValue(value, use.type);
  }

  private needValue(value: Value, usedAs: Type | undefined): void {
    const { definition, index } = value;
    const op = definition.item as Op;
    const type = typeOfValue(value, this.section) ?? usedAs;
    const isEnclosed = this.enclosures.size > 0 && this.isEnclosed(regionOf(definition));
    if (isEnclosed && isArgument(definition)) return this.needEnclosedArgument(definition);
    const isOutside = isArgument(definition) || !this.isOpen(op.region);
    const isCut = !isOutside && !isEnclosed && this.rewrites && !!type && op !== this.target.item && this.hasError(op);
    if (isCut) this.cut.add(op);
    if (isOutside || isCut) return void (type && this.addParameter(definition.name, index, value, type));
    this.keep(op);
    const results = this.openedResults.get(op);
    const number = definition.firstResult + index;
    if (!results || results.has(number)) return;
    results.add(number);
    this.pending.push(() => {
      const terminator = terminatorOf(op.regions[0]);
      const handed = isControlType(type) ? undefined : terminator?.operands[number];
      if (handed) this.needUse(terminator!, handed, op);
      else this.needContents(op);
    });
  }

  private addParameter(name: string, index: number, value: Value | undefined, type: Type): void {
    const key = value?.definition ?? name;
    if (!this.parameters.has(key)) this.parameters.set(key, []);
    this.parameters.get(key)![index] ??= { name, value, type };
  }

  /** An opened wrapper gets a new terminator and new types, and its ops are judged one by one. */
  private hasError(op: Op): boolean {
    return !this.isOpenedWrapper(op) && hasError(op, this.analysis);
  }
}

/** What a slice of the whole op returns: its results, or for a terminator its operands. */
export function outputsOf(op: Op, analysis: SectionAnalysis): Value[] {
  if (!op.definition?.isTerminator) return resultsOf(op);
  return op.operands.flatMap((use) => usedValue(op, use, analysis) ?? []);
}
