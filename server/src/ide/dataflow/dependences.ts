// What depends on what in one function: through operands, regions, branches and state.
import type { SectionAnalysis } from "../../analysis/section-analysis";
import { SyntaxView } from "../../analysis/syntax-view";
import { isLoop, type RegionPorts } from "../../core/region-flow";
import { holdsState, sharedStateName } from "../../dialects/facts/dataflow";
import type { Item, Label, Op, Region, ValueDefinition } from "../../syntax/tree";
import { resolve } from "../names";
import type { PlacedSection } from "../placed-section";
import { standsApart, type Body } from "./focus";
import { State, useOfState } from "./state";
import { eachWithPauses, isTimeToPause, type Work } from "../../text/work";
import { entryArguments, isTerminator, resultsOf, typeOfValue, usedValue, type Value } from "./values";

export type Direction = "backward" | "forward";

/** A model has a million links, most of them one to a point, so they are chained and not kept in arrays. */
interface Link {
  readonly to: Point;
  readonly next: Link | undefined;
}

/** A value, or the fact that an op or a block runs. */
export class Point {
  links: Link | undefined = undefined;

  constructor(
    /** The text that stands for it. */
    readonly item: Item | undefined,
    readonly isHandle = false,
    readonly definition?: ValueDefinition,
  ) {}
}

interface Surroundings {
  /** That the op around is done. */
  readonly done: Point;
  readonly loop: Op | undefined;
}

export class Dependences {
  /** For each op, the latest writes to the state that it reads or writes. */
  writesBefore: ReadonlyMap<Op, readonly Op[]> = new Map();
  /** For an op whose results come round a loop, the op that sends them. */
  readonly feeders = new Map<Op, Op>();
  private readonly items = new Map<Item, Point>();
  private readonly values = new Map<ValueDefinition, Point[]>();
  private readonly state = new State<Point | string>();
  private readonly analysis: SectionAnalysis;
  private opsAdded = 0;

  private constructor(
    private readonly section: PlacedSection,
    private readonly direction?: Direction,
  ) {
    this.analysis = section.analysis;
  }

  /** With no `direction`, it finds only the writes and the feeders. */
  static *of({ holder, regions }: Body, section: PlacedSection, direction?: Direction): Work<Dependences> {
    const found = new Dependences(section, direction);
    for (const region of regions) yield* found.addRegion(region, { done: new Point(holder), loop: undefined });
    found.writesBefore = found.state.latestWrites();
    for (const [op, writes] of found.writesBefore)
      for (const write of writes) found.link(found.ofItem(write), found.ofItem(op));
    return found;
  }

  ofItem(item: Item): Point {
    let point = this.items.get(item);
    if (!point) this.items.set(item, (point = new Point(item)));
    return point;
  }

  ofValue(value: Value): Point {
    const { definition, index } = value;
    let points = this.values.get(definition);
    if (!points) this.values.set(definition, (points = new Array<Point>(1)));
    if (points[index]) return points[index];
    const type = typeOfValue(value, this.section);
    return (points[index] = new Point(definition.item, !!type && holdsState(type), definition));
  }

  /** The starts, and all that they reach. */
  *reach(starts: readonly Point[]): Work<Set<Point>> {
    const reached = new Set(starts);
    yield* eachWithPauses(reached, ({ links }) => {
      for (let link = links; link; link = link.next) reached.add(link.to);
    });
    return reached;
  }

  private link(from: Point | undefined, to: Point | undefined): void {
    if (!from || !to) return;
    if (this.direction === "forward") from.links = { to, next: from.links };
    if (this.direction === "backward") to.links = { to: from, next: to.links };
  }

  /** `to` may be the very value that `from` is. */
  private readonly pair = (from: readonly Point[], to: readonly Point[]): void => {
    from.forEach((source, index) => {
      this.link(source, to[index]);
      if (source?.isHandle && to[index]?.isHandle) this.state.merge(source, to[index]);
    });
  };

  private readonly join = (from: readonly Point[], to: readonly Point[]): void => {
    for (const source of from) for (const target of to) this.link(source, target);
  };

  private ofArguments(definitions: readonly ValueDefinition[]): Point[] {
    return definitions.map((definition) => this.ofValue({ definition, index: 0 }));
  }

  private resultsOf(op: Op): Point[] {
    return resultsOf(op).map((value) => this.ofValue(value));
  }

  private operandsOf(op: Op): Point[] {
    return op.operands.map((use) => {
      const value = usedValue(op, use, this.analysis);
      return value ? this.ofValue(value) : new Point(undefined);
    });
  }

  private *addRegion(region: Region, around: Surroundings): Work<RegionPorts<Point>> {
    const ports = { runs: new Point(undefined), arguments: this.ofArguments(entryArguments(region)), handed: [] };
    const handed: Point[] = ports.handed;
    const surroundings = region.labels.length > 1 ? { ...around, loop: around.loop ?? region.owner } : around;
    let block = ports.runs;
    this.join([block], ports.arguments);
    for (const item of region.items) {
      if (item.kind === "label") {
        block = this.ofItem(item);
        this.link(ports.runs, block);
        this.join([block], this.ofArguments(item.arguments));
      } else if (item.kind === "op" && !standsApart(item)) {
        this.link(block, this.ofItem(item));
        if (isTimeToPause(++this.opsAdded)) yield;
        if (region.form === "wrapped") yield* this.addOp(item, this.handWrapped(item, handed), surroundings);
        else if (item.successors.length > 0) this.addBranch(item);
        else if (item.regions.length === 0 && isTerminator(item)) this.addExit(item, block, handed, surroundings);
        else yield* this.addOp(item, this.resultsOf(item), surroundings);
      }
    }
    return ports;
  }

  /** Each operand goes its own way, so a terminator has a point for each. */
  private addExit(terminator: Op, block: Point, handed: Point[], { done, loop }: Surroundings): void {
    const operands = this.operandsOf(terminator);
    const own = operands.map(({ isHandle }) => new Point(terminator, isHandle));
    this.pair(operands, own);
    this.join([block], own);
    this.join(own, [this.ofItem(terminator)]);
    own.forEach(({ isHandle }, index) => (handed[index] ??= new Point(undefined, isHandle)));
    this.pair(own, handed);
    this.link(this.ofItem(terminator), done);
    // Whoever gets a buffer or a variable sees what was written to it. What only looks like a terminator may write.
    const writes = !terminator.definition?.isTerminator;
    for (const handle of own) if (handle.isHandle) this.state.access({ op: terminator, handle, loop, writes });
  }

  /** The results of a wrapped op have no names. */
  private handWrapped(op: Op, handed: Point[]): Point[] {
    for (const type of op.resultTypes ?? []) handed.push(new Point(op, holdsState(this.analysis.aliases.type(type))));
    return handed;
  }

  /** The operands that decide come first, and then the arguments of each block in turn. */
  private addBranch(branch: Op): void {
    const labels = branch.successors.flatMap(
      (mention) => resolve(branch, mention, this.analysis)?.item ?? [],
    ) as Label[];
    const received = labels.flatMap((label) => this.ofArguments(label.arguments));
    const operands = this.operandsOf(branch);
    const deciding = operands.length - received.length;
    const isRegular = branch.isUnderstood && deciding >= 0;
    this.join(isRegular ? operands.slice(0, deciding) : operands, [this.ofItem(branch)]);
    for (const label of labels) this.link(this.ofItem(branch), this.ofItem(label));
    this.join([this.ofItem(branch)], this.resultsOf(branch));
    if (!isRegular) return;
    const passed = operands.slice(deciding).map(({ isHandle }) => new Point(branch, isHandle));
    this.pair(operands.slice(deciding), passed);
    this.pair(passed, received);
  }

  private *addOp(op: Op, results: readonly Point[], around: Surroundings): Work<void> {
    const runs = this.ofItem(op);
    const operands = this.operandsOf(op);
    this.link(runs, around.done);
    this.join([runs], results);
    const flow = op.regions.length > 0 && op.isUnderstood ? op.definition?.regionFlow : undefined;
    if (!flow?.connect) {
      this.join(operands, [runs]);
      this.addState(op, operands, results, around.loop);
    }
    const source = op.definition?.feedback === "sink" ? operands[0]?.item : undefined;
    if (source?.kind === "op") {
      this.feeders.set(source, op);
      this.link(runs, this.ofItem(source));
    }
    if (op.regions.length === 0) return;

    const done = new Point(op);
    const loop = around.loop ?? (flow?.connect && !isLoop(flow) ? undefined : op);
    const regions: RegionPorts<Point>[] = [];
    for (const region of op.regions) regions.push(yield* this.addRegion(region, { done, loop }));
    for (const region of regions) this.link(runs, region.runs);
    this.link(done, around.done);
    if (flow?.connect) {
      const { pair, join } = this;
      return flow.connect({ runs, done, operands, results, regions, pair, join }, new SyntaxView(op, this.analysis));
    }
    const handedOn = new Point(op);
    for (const region of regions) {
      this.join(region.handed, [handedOn]);
      this.join([handedOn], region.arguments);
    }
    this.join([done, handedOn], results);
  }

  private addState(op: Op, operands: readonly Point[], results: readonly Point[], loop: Op | undefined): void {
    const taken = operands.filter(({ isHandle }) => isHandle);
    const givesHandle = results.some(({ isHandle }) => isHandle);
    const name = givesHandle || op.mentions.length > 0 ? sharedStateName(new SyntaxView(op, this.analysis)) : undefined;
    const use = useOfState(op);
    for (const handle of name && !givesHandle ? [name] : taken)
      if (use) this.state.access({ op, handle, loop, writes: use === "writes" });
    if (!givesHandle) return;
    const isPositional = operands.length === results.length;
    results.forEach((result, index) => {
      const sources = name ? [name] : isPositional && operands[index].isHandle ? [operands[index]] : taken;
      if (result.isHandle) for (const source of sources) this.state.merge(source, result);
    });
  }
}
