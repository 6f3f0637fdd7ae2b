// Finds what is under the cursor, and has it described.
import type { AnalyzedDocument } from "../../analysis/analyzed-document";
import { parseLocation } from "../../core/locations";
import { namePlace } from "../../syntax/positions";
import type { Span } from "../../text/span";
import { shortened } from "../../text/wording";
import { axisAt } from "../mesh-axes";
import { nameOn, targetOf, type Target } from "../names";
import { PlacedSection } from "../placed-section";
import { describeAlias, describeConstruct } from "./attributes";
import { constructAt } from "./constructs";
import { describeAxis } from "./distribution";
import { shownCode, type Description } from "./markup";
import { describeOp } from "./ops";
import { describeLocation } from "./origins";
import { describeSymbol } from "./symbols";
import { describeValue } from "./values";

export interface Hover extends Description {
  /** What is described. */
  readonly span: Span;
}

function describeTarget(target: Target): Description | undefined {
  const { section, place } = target;
  switch (target.kind) {
    case "value":
      return describeValue(target.definition, "index" in place ? Math.max(0, place.index) : -1, section);
    case "symbol":
      return describeSymbol(target);
    case "attributeAlias":
    case "typeAlias":
      return describeAlias(target.alias, section);
    case "block":
    case "resource":
      return undefined;
  }
}

function hoverOnName(site: PlacedSection, offset: number): Hover | undefined {
  const written = nameOn(site, offset);
  const target = written && targetOf(written);
  const described = target && describeTarget(target);
  return described && { ...described, span: site.spanOf(target.item, target.place) };
}

function hoverOnRest(site: PlacedSection, offset: number): Hover | undefined {
  const found = site.placeAt(offset);
  if (!found) return undefined;
  const { item, isIn } = found;
  if (item.kind === "op" && isIn(namePlace(item)))
    return { ...describeOp(item, site), span: site.spanOf(item, namePlace(item)) };
  const pretty = item.prettyLocations?.find(isIn);
  if (pretty) {
    const details = describeLocation(parseLocation(pretty.text), site);
    return { code: shortened(pretty.text), details, span: site.spanOf(item, pretty) };
  }
  const axis = axisAt(site.document, offset);
  const ofAxis = axis && describeAxis(axis);
  if (ofAxis) return { ...ofAxis, span: axis.span };
  const construct = constructAt(site, item, offset);
  const described = construct && describeConstruct(construct, item, site);
  return described && { ...described, span: { start: construct.start, end: construct.end } };
}

export function hoverAt(document: AnalyzedDocument, offset: number): Hover | undefined {
  const site = PlacedSection.at(document, offset);
  if (!site) return undefined;
  const named = hoverOnName(site, offset);
  const hover = named ?? hoverOnRest(site, offset);
  // Anything but a name would only repeat its own text.
  return hover && (named || hover.details.length > 0) ? { ...hover, code: shownCode(hover.code) } : undefined;
}
