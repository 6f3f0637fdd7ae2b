// The parts of an item's text that may differ between two prints of the same op, as the syntax tree places them.
import { LooseText } from "../syntax/loose-text";
import { offsetInItem, placedItems, type Placed } from "../syntax/positions";
import type { Label, Op, Place, Region, ValueDefinition } from "../syntax/tree";
import type { Span } from "../text/span";

export interface NameSlot extends Span {
  readonly kind: "name";
  readonly name: string;
  /** Which of a group's results it means. */
  readonly index: number;
  /** Set where it declares an argument, or in unknown syntax may do so. */
  readonly definition: ValueDefinition | undefined;
}

/** Between the braces, but for the entry block's label, which counts as the op's own text. */
export interface RegionSlot extends Span {
  readonly kind: "region";
  readonly region: Region;
  readonly label: string | undefined;
  readonly items: readonly Placed[];
}

export interface LocationSlot extends Span {
  readonly kind: "location";
}

export type Slot = NameSlot | RegionSlot | LocationSlot;

function addNames({ item, start }: Placed<Op | Label>, slots: Slot[]): void {
  const add = (place: Place, name: string, index: number, definition?: ValueDefinition): void => {
    const at = start + offsetInItem(item, place.offset);
    slots.push({ kind: "name", start: at, end: at + place.length, name, index, definition });
  };
  // One name may declare an argument of each region, and then lasts to the end of the last. It may imply longer ones.
  for (const argument of item.arguments.toReversed())
    if (argument.name.length === argument.length) add(argument, argument.name, 0, argument);
  if (item.kind === "label") return;
  for (const use of item.operands) add(use, use.name, Math.max(0, use.index));
  for (const mention of item.mentions) if (mention.name[0] === "^") add(mention, mention.name, 0);
}

/** The tree knows where an op's location is only because it comes last, and keeps none inside unknown syntax. */
function addLocations(text: string, { item, start, end }: Placed<Op | Label>, slots: Slot[]): void {
  if (item.kind === "op" && item.form !== "guessed" && item.arguments.length === 0) {
    const written = item.location.slice(" ".length);
    if (written && text.endsWith(written, end)) slots.push({ kind: "location", start: end - written.length, end });
    return;
  }
  const edges = [start, ...regionsOf(item, start).flatMap((region) => [region.start, region.end]), end];
  for (let index = 0; index < edges.length; index += 2) {
    const from = edges[index];
    for (const span of new LooseText(text.slice(from, edges[index + 1])).trailingLocations())
      slots.push({ kind: "location", start: from + span.start, end: from + span.end });
  }
}

function regionsOf(item: Op | Label, start: number): (Span & { region: Region })[] {
  let base = start;
  return (item.kind === "op" ? item.regions : []).map((region) => {
    const regionStart = base + region.offset;
    base += region.width;
    return { region, start: regionStart, end: regionStart + region.width };
  });
}

function addSlots(text: string, placed: Placed<Op | Label>, slots: Slot[]): void {
  addNames(placed, slots);
  addLocations(text, placed, slots);
  for (const { region, start, end } of regionsOf(placed.item, placed.start)) {
    if (region.form === "absent") continue;
    const items = placedItems(region, start);
    const label = items[0]?.item.kind === "label" ? (items.shift() as Placed<Label>) : undefined;
    if (label) addSlots(text, label, slots);
    if (region.form === "wrapped") addSlots(text, items[0] as Placed<Op>, slots);
    else
      slots.push({
        kind: "region",
        start: label?.end ?? start,
        end,
        region,
        items,
        label: label?.item.definition?.name,
      });
  }
}

/** In order, without an op's results. Those of a wrapped op count as its wrapper's. */
export function slotsOf(text: string, placed: Placed<Op | Label>): Slot[] {
  const slots: Slot[] = [];
  addSlots(text, placed, slots);
  // Of the things that one name is to the tree, the first that was added counts.
  return slots
    .sort((left, right) => left.start - right.start)
    .filter((slot, index) => index === 0 || slots[index - 1].end <= slot.start);
}
