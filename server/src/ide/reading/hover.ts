// Finds what is under the cursor, and has it described.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { parseLocation } from "../../core/locations";
import { itemAt, namePlace } from "../../syntax/positions";
import type { Definition, Item, Place, ValueDefinition } from "../../syntax/tree";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";
import { definitionsOf, resolve, usesOf } from "../names";
import { PlacedSection } from "../placed-section";
import { describeAlias, describeConstruct } from "./attributes";
import { constructAt } from "./constructs";
import { shownCode, type Description } from "./markup";
import { describeOp } from "./ops";
import { describeLocation } from "./origins";
import { describeSymbol } from "./symbols";
import { describeValue } from "./values";

export interface Hover extends Description {
  /** What is described. */
  readonly span: Span;
}

/** `place` is the name in `user`: a use of the definition, or the definition itself. */
function describeName(definition: Definition, user: Item, place: Place, site: PlacedSection): Description | undefined {
  const { item } = definition;
  if ("firstResult" in definition)
    return describeValue(
      definition as ValueDefinition,
      "index" in place ? Math.max(0, place.index as number) : -1,
      site,
    );
  if (item.kind === "alias") return describeAlias(item, site);
  return item.kind === "op" ? describeSymbol(item, user, place, site) : undefined;
}

function hoverOnName(item: Item, covers: (place: Place) => boolean, site: PlacedSection): Hover | undefined {
  const own = definitionsOf(item).find(covers);
  const use = usesOf(item).find(covers);
  const definition = own ?? (use && resolve(item, use, site.analysis));
  const described = definition && describeName(definition, item, (own ?? use)!, site);
  return described && { ...described, span: site.spanOf(item, (own ?? use)!) };
}

function hoverOnPrettyLocation(item: Item, covers: (place: Place) => boolean, site: PlacedSection): Hover | undefined {
  const pretty = item.prettyLocations?.find(covers);
  if (!pretty) return undefined;
  const details = describeLocation(parseLocation(pretty.text), site);
  return { code: shortened(pretty.text), details, span: site.spanOf(item, pretty) };
}

function hoverOnRest(item: Item, isOnOpName: boolean, offset: number, site: PlacedSection): Hover | undefined {
  if (item.kind === "op" && isOnOpName) return { ...describeOp(item, site), span: site.spanOf(item, namePlace(item)) };
  const construct = constructAt(site, item, offset);
  const described = construct && describeConstruct(construct, item, site);
  return described && { ...described, span: { start: construct.start, end: construct.end } };
}

export function hoverAt(document: AnalyzedDocument, offset: number): Hover | undefined {
  const site = PlacedSection.at(document, offset);
  const found = site && itemAt(site.analysis.section.root, offset - site.start);
  if (!site || !found) return undefined;
  const { item } = found;
  const covers = (place: Place): boolean => place.offset <= found.offset && found.offset < place.offset + place.length;
  const named = hoverOnName(item, covers, site);
  const hover =
    named ??
    hoverOnPrettyLocation(item, covers, site) ??
    hoverOnRest(item, item.kind === "op" && covers(namePlace(item)), offset, site);
  // Anything but a name would only repeat its own text.
  return hover && (named || hover.details.length > 0) ? { ...hover, code: shownCode(hover.code) } : undefined;
}
