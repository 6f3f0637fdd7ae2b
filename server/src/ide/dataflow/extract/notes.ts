// The comments that say where an extracted slice differs from what its source does.
import { isLoop } from "../../../core/region-flow";
import { itemStart, labelOf } from "../../../syntax/positions";
import type { Item, Op } from "../../../syntax/tree";
import { quote } from "../../../core/strings";
import { shortened } from "../../../text/wording";
import type { PlacedSection } from "../../placed-section";
import { shortList } from "../../reading/short-text";
import { valueText, type Value } from "../values";
import { enclosureOf, type Selection } from "./selection";

export function byPosition(left: Item, right: Item): number {
  return itemStart(left) - itemStart(right);
}

/** Escaped, since a line break in a name would end the comment. */
function mentionOf(op: Op, section: PlacedSection): string {
  return `${shortened(quote(op.name).slice(1, -1))} on line ${section.lineOf(op)}`;
}

function leftBehindNote(op: Op, section: PlacedSection): string {
  const enclosure = enclosureOf(op);
  if (enclosure) return `// The ${mentionOf(op, section)} keeps only what is needed. ${enclosure.note}`;
  const meaning = isLoop(op.definition?.regionFlow) ? "one round of that loop" : "one run of its region";
  return `// The ${mentionOf(op, section)} is left out, so this is ${meaning}. A slice of that op keeps it.`;
}

export function wideningNote(op: Op, section: PlacedSection): string {
  return `// What was asked for can't leave the ${mentionOf(op, section)}, so this is the slice of that op.`;
}

export function keptSignatureNote(func: Op, section: PlacedSection): string {
  return `// The ${mentionOf(func, section)} keeps its signature, so this is also the slice of what it returns.`;
}

export function untypedNotes(outputs: readonly Value[], selection: Selection): string[] {
  const untyped = outputs.filter((value) => !selection.typeOf(value));
  if (untyped.length === 0) return [];
  return [`// The text gives no type for ${shortList(untyped, valueText)}, so the slice returns no such value.`];
}

export function omissionNotes(selection: Selection, section: PlacedSection): string[] {
  const around = [...selection.path].reverse().flatMap(([region, item]) => {
    const label = item && labelOf(item);
    const isBranchedTo = label && label !== region.items.first;
    return [
      ...(isBranchedTo ? [`// The branches to the block on line ${section.lineOf(label)} are left out.`] : []),
      ...(item?.kind === "op" && selection.isLeftBehind(item) ? [leftBehindNote(item, section)] : []),
    ];
  });
  const cuts = [...selection.cut]
    .sort(byPosition)
    .map((op) => `// The op on line ${section.lineOf(op)} has an error, so its results are arguments here.`);
  const writes = selection.omittedWrites().sort(byPosition);
  const lines = shortList(writes, (write) => String(section.lineOf(write)));
  const subject = writes.length > 1 ? `writes on lines ${lines} are` : `write on line ${lines} is`;
  return [...around, ...cuts, ...(writes.length > 0 ? [`// The ${subject} left out, so a read may differ.`] : [])];
}
