// The text that a value depends on, or that depends on it, and so the text to fade.
import type { Item, Region, ValueDefinition } from "../../syntax/tree";
import { placedItems } from "../../syntax/positions";
import { groupBy } from "../../text/group-by";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";
import type { PlacedSection } from "../placed-section";
import { Dependences, type Direction, type Point } from "./dependences";
import { bodyAround, countOps, standsApart, titleOf, type Focus } from "./focus";
import { eachWithPauses, isTimeToPause, type Work } from "../../text/work";
import { Needs } from "./symbols";
import { entryArguments, isTerminator, resultsOf, valueText } from "./values";

export interface Slice {
  /** Such as `%sum`. */
  readonly subject: string;
  /** Of the ops in the function, how many are in the slice. */
  readonly kept: number;
  readonly total: number;
  readonly faded: Span[];
}

function subjectOf({ item, values }: Focus): string {
  if (values.length > 0) return shortened(values.length === 1 ? valueText(values[0]) : values[0].definition.name);
  if (item.kind !== "op") return shortened((item.kind === "label" && item.definition?.name) || "the block");
  return item.results.length > 0 ? shortened(item.results[0].name) : titleOf(item);
}

/** The comments and empty lines after an item don't stand for it. */
export function canSlice({ section, item }: Focus, offset: number): boolean {
  if (section.buffer.linesAround({ start: offset, end: offset }).start >= section.spanOf(item).end) return false;
  return item.kind === "label" || (item.kind === "op" && !item.definition?.isSymbolTable);
}

/** A function stands for its returns, or for its arguments. */
function startsOf({ item, values }: Omit<Focus, "section">, dependences: Dependences, direction: Direction): Point[] {
  if (values.length > 0) return values.map((value) => dependences.ofValue(value));
  const ofArguments = (definitions: readonly ValueDefinition[]): Point[] =>
    definitions.map((definition) => dependences.ofValue({ definition, index: 0 }));
  if (item.kind !== "op")
    return [dependences.ofItem(item), ...ofArguments((item.kind === "label" && item.arguments) || [])];
  if (item.region.form === "wrapped") return startsOf({ item: item.region.owner!, values }, dependences, direction);
  if (!standsApart(item))
    return [dependences.ofItem(item), ...resultsOf(item).map((value) => dependences.ofValue(value))];
  if (direction === "forward") return ofArguments(item.regions.flatMap(entryArguments));
  const items = item.regions.flatMap((region) => [...region.items]);
  return items.filter((inner) => inner.kind === "op" && isTerminator(inner)).map((exit) => dependences.ofItem(exit));
}

/** Finds what is left when the kept items are taken out, with neighbours joined. */
class Fader {
  readonly faded: Span[] = [];
  private visited = 0;

  constructor(
    private readonly section: PlacedSection,
    private readonly kept: ReadonlySet<Item>,
    private readonly keptWhole: ReadonlySet<Item>,
    private readonly keptArguments: ReadonlySet<ValueDefinition | undefined>,
  ) {}

  *visit(region: Region, start: number): Work<void> {
    let run: Span | undefined;
    for (const { item, start: from, end } of placedItems(region, start)) {
      if (this.keptWhole.has(item) || this.kept.has(item)) run = undefined;
      else if (run) run.end = end;
      else this.faded.push((run = { start: from, end }));
      if (this.kept.has(item) && !this.keptWhole.has(item)) yield* this.enter(item, from);
      if (isTimeToPause(++this.visited)) yield;
    }
  }

  private *enter(item: Item, start: number): Work<void> {
    const all = item.kind === "op" || item.kind === "label" ? item.arguments : [];
    // One piece of text may define several arguments, such as `%x` and `%x.ctl`.
    for (const together of groupBy(all, ({ offset }) => offset).values()) {
      if (together.every((argument) => !argument.isGuess && !this.keptArguments.has(argument)))
        this.faded.push(this.section.spanOf(item, together[0]));
    }
    for (const region of item.kind === "op" ? item.regions : []) {
      yield* this.visit(region, start + region.offset);
      start += region.width;
    }
  }
}

export function* sliceOf(focus: Focus, direction: Direction): Work<Slice> {
  const { section, item } = focus;
  const { analysis } = section;
  const body = bodyAround(item);
  const dependences = yield* Dependences.of(body, section, direction);
  const kept = new Set([body.holder ?? item]);
  const keptDefinitions = new Set<ValueDefinition | undefined>();
  yield* eachWithPauses(yield* dependences.reach(startsOf(focus, dependences, direction)), (point) => {
    if (point.item) kept.add(point.item);
    keptDefinitions.add(point.definition);
  });

  const needs = new Needs(body.holder ?? item, analysis);
  if (direction === "backward") yield* eachWithPauses(kept, (inner) => needs.addOwn(inner));
  const keptWhole = new Set([...needs.items, ...Array.from(needs.resources, (resource) => resource.item)]);
  if (body.holder) keptWhole.delete(body.holder);
  yield* eachWithPauses(kept, ({ region: { owner } }) => owner && kept.add(owner));

  const fader = new Fader(section, kept, keptWhole, keptDefinitions);
  yield* fader.visit(analysis.section.root, section.start);
  const faded = fader.faded.sort((left, right) => left.start - right.start);
  yield;
  const counts = { kept: countOps(body.regions, (op) => kept.has(op)), total: countOps(body.regions) };
  return { subject: subjectOf(focus), ...counts, faded };
}
