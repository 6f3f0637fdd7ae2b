// Meshes, and their axes, which are strings and so are in no index of names.
import type { AnalyzedDocument } from "../analysis/analyzed-document";
import type { SectionAnalysis } from "../analysis/section-analysis";
import { findSymbol } from "../analysis/symbols";
import { SyntaxView } from "../analysis/syntax-view";
import { symbolsIn } from "../core/attributes";
import { unquote } from "../core/strings";
import { axisWords, mayNameAxes, type MeshInWords } from "../dialects/facts/sharding/axis-words";
import { meshDefinedBy, type Mesh } from "../dialects/facts/sharding/shardy";
import { symbolNameOf } from "../syntax/dialect-body";
import { ownTokens } from "../syntax/own-tokens";
import * as T from "../syntax/tokens";
import type { Token } from "../syntax/tokens";
import { forEachItem, type Item, type Op } from "../syntax/tree";
import type { Span } from "../text/span";
import { PlacedSection } from "./placed-section";

/** A signature of thousands of arguments is within this, and a large constant is not. */
const LONGEST_SCANNED = 2_000_000;

/** One axis's name, where it is written. */
export interface WrittenAxis {
  readonly section: PlacedSection;
  readonly item: Item;
  /** With its quotes. */
  readonly span: Span;
  readonly name: string;
  /** The op that defines its mesh, or the offset of a mesh that is written in place. */
  readonly mesh: Op | number;
  readonly isDefinition: boolean;
}

export function meshOfOp(op: Op | undefined, analysis: SectionAnalysis): Mesh | undefined {
  return op?.isUnderstood ? meshDefinedBy(new SyntaxView(op, analysis)) : undefined;
}

export function meshNamed(name: string, user: Item, analysis: SectionAnalysis): Mesh | undefined {
  return meshOfOp(findSymbol(analysis.names.symbols, user, [name])?.item as Op | undefined, analysis);
}

function meshOps(names: readonly string[], user: Item, { analysis }: Pick<PlacedSection, "analysis">): Op[] {
  const found = [...new Set(names)].map(
    (name) => findSymbol(analysis.names.symbols, user, [name])?.item as Op | undefined,
  );
  return found.filter((op): op is Op => meshOfOp(op, analysis) !== undefined);
}

/** Those that the item can name. */
export function meshesInSight(item: Item, site: Pick<PlacedSection, "analysis">): Op[] {
  const names = Array.from(site.analysis.names.symbols.definedNames(), (name) => name.slice(1));
  return meshOps(names, item, site);
}

/** The ops that may define the mesh, the likeliest first. `tokens` are the item's. */
export function meshesMeant(
  mesh: MeshInWords,
  tokens: readonly Token[],
  item: Item,
  site: Pick<PlacedSection, "analysis">,
): Op[] {
  if (mesh.kind === "inline") return [];
  if (mesh.kind === "defined") return [item as Op];
  if (mesh.kind === "named") return meshOps([symbolNameOf(tokens[mesh.at])], item, site);
  const written = tokens.filter(({ tokenType }) => tokenType === T.SymbolName).map(symbolNameOf);
  const aliased = item.kind === "op" ? symbolsIn(new SyntaxView(item, site.analysis).attributes.values()).flat() : [];
  const own = meshOps([...written, ...aliased], item, site);
  return own.length > 0 ? own : meshesInSight(item, site);
}

function mayHaveAxes(item: Item): boolean {
  if (item.kind !== "op") return item.kind === "alias" && item.attribute?.kind !== "location";
  return item.mentions.some(({ path }) => path) || mayNameAxes(item.name, item.attributes.keys());
}

function axesIn(item: Item, section: PlacedSection): WrittenAxis[] {
  const inRegions = item.kind === "op" ? item.regions.reduce((sum, { width }) => sum + width, 0) : 0;
  if (!mayHaveAxes(item) || item.width - inRegions > LONGEST_SCANNED) return [];
  const tokens = ownTokens(section.buffer, section.start, item);
  const words = tokens.map(({ image }) => image);
  const found = axisWords(words, item.kind === "op" ? item.definition : undefined);
  const inPlace = found.find(({ mesh }) => mesh.kind === "inline")?.mesh;
  const candidates = new Map<MeshInWords, Op[]>();
  return found.flatMap(({ at, mesh: written, isDefinition }) => {
    const { image, tokenType, startOffset: start, end } = tokens[at];
    if (tokenType !== T.StringLiteral) return [];
    const name = unquote(image);
    const meant = written.kind === "implied" ? (inPlace ?? written) : written;
    if (!candidates.has(meant)) candidates.set(meant, meshesMeant(meant, tokens, item, section));
    const hasAxis = (op: Op): boolean =>
      meshOfOp(op, section.analysis)?.axes.some((axis) => axis.name === name) ?? false;
    const mesh = meant.kind === "inline" ? tokens[meant.at].startOffset : candidates.get(meant)!.find(hasAxis);
    return mesh === undefined ? [] : { section, item, span: { start, end }, name, mesh, isDefinition };
  });
}

export function axisAt(document: AnalyzedDocument, offset: number): WrittenAxis | undefined {
  const section = PlacedSection.at(document, offset);
  const item = section?.itemAt(offset);
  // An editor asks at each move of the cursor, so nothing is scanned where no quote is near.
  if (!item || !document.buffer.slice(Math.max(0, offset - 200), offset + 1).includes('"')) return undefined;
  return axesIn(item, section!).find(({ span }) => span.start <= offset && offset < span.end);
}

/** Each axis of the same mesh, where the mesh defines it. */
export function definedBeside({ section, item, mesh }: WrittenAxis): WrittenAxis[] {
  return axesIn(typeof mesh === "number" ? item : mesh, section).filter(
    (axis) => axis.isDefinition && axis.mesh === mesh,
  );
}

export function axisDefinition(axis: WrittenAxis): WrittenAxis | undefined {
  return definedBeside(axis).find(({ name }) => name === axis.name);
}

/** With its definition, in the order of the text. */
export function axisOccurrences({ section, item, mesh, name }: WrittenAxis): WrittenAxis[] {
  const all: WrittenAxis[][] = [];
  const search = (each: Item): unknown =>
    all.push(axesIn(each, section).filter((axis) => axis.name === name && axis.mesh === mesh));
  if (typeof mesh === "number") search(item);
  else section.analysis.section.root.items.forEach((outer) => forEachItem(outer, search));
  return all.flat().sort((left, right) => left.span.start - right.span.start);
}
