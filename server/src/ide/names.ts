// What is under the cursor, and its references: for values, blocks, symbols, aliases and resources alike.
import type { AnalyzedDocument } from "../analysis/analyzed-document";
import type { Scope } from "../analysis/names";
import type { SectionAnalysis } from "../analysis/section-analysis";
import { findSymbol } from "../analysis/symbols";
import { bindingAt, resolveValue } from "../analysis/values";
import type { Alias, Definition, Item, Mention, Op, ValueDefinition, ValueUse } from "../syntax/tree";
import type { Span } from "../text/span";
import { axisAt, axisDefinition, axisOccurrences } from "./mesh-axes";
import { PlacedSection } from "./placed-section";
import { kindOfName } from "./sigils";

export type Use = ValueUse | Mention;

export function definitionsOf(item: Item): readonly Definition[] {
  if (item.kind === "op")
    return [
      ...item.results,
      ...item.arguments.filter(({ isGuess }) => !isGuess),
      ...(item.symbol ? [item.symbol] : []),
    ];
  if (item.kind === "filler") return item.resources;
  return [...(item.definition ? [item.definition] : []), ...(item.kind === "label" ? item.arguments : [])];
}

export function usesOf(item: Item): readonly Use[] {
  return item.kind === "op" ? [...item.operands, ...item.mentions] : item.mentions;
}

export function resolve(item: Item, use: Use, analysis: SectionAnalysis): Definition | undefined {
  const scope = analysis.names.scopeOf(item.region);
  if ("index" in use) {
    return (
      (item.kind === "op" ? bindingAt(item, use, scope) : undefined) ?? resolveValue(item, use.name, scope)?.definition
    );
  }
  if (use.path) return findSymbol(analysis.names.symbols, item, use.path);
  return kindOfName(use.name) === "block"
    ? scope.blocks.get(use.name)?.heldBy(item.region)[0]
    : analysis.aliases.definition(use.name);
}

/** What a name stands for. Features switch on its kind. */
export type Named =
  | { readonly kind: "value"; readonly definition: ValueDefinition }
  | { readonly kind: "symbol"; readonly definition: Definition; readonly op: Op }
  | { readonly kind: "attributeAlias" | "typeAlias"; readonly definition: Definition; readonly alias: Alias }
  | { readonly kind: "block" | "resource"; readonly definition: Definition };

export function namedBy(definition: Definition): Named {
  const kind = kindOfName(definition.name);
  switch (kind) {
    case "value":
      return { kind, definition: definition as ValueDefinition };
    case "symbol":
      return { kind, definition, op: definition.item as Op };
    case "attributeAlias":
    case "typeAlias":
      return { kind, definition, alias: definition.item as Alias };
    case "block":
    case "resource":
      return { kind, definition };
  }
}

export interface WrittenName {
  readonly section: PlacedSection;
  readonly item: Item;
  readonly place: Definition | Use;
}

/** A name in the text, with what it stands for. */
export type Target = WrittenName & Named;

/** The name that has the character at an offset. */
export function nameOn(section: PlacedSection, offset: number): WrittenName | undefined {
  const found = section.placeAt(offset);
  const place = found && (definitionsOf(found.item).find(found.isIn) ?? usesOf(found.item).find(found.isIn));
  return place && { section, item: found.item, place };
}

/** The cursor is on a name also when it is just after it. */
export function nameAt(document: AnalyzedDocument, offset: number): WrittenName | undefined {
  const section = PlacedSection.at(document, offset);
  return section && (nameOn(section, offset) ?? nameOn(section, offset - 1));
}

/** Absent for a name that is not defined. */
export function targetOf(written: WrittenName): Target | undefined {
  const { section, item, place } = written;
  const definition = "holder" in place ? place : resolve(item, place, section.analysis);
  return definition && { ...written, ...namedBy(definition) };
}

export function targetAt(document: AnalyzedDocument, offset: number): Target | undefined {
  const written = nameAt(document, offset);
  return written && targetOf(written);
}

export function definitionSpan({ section, definition }: Target): Span {
  return section.spanOf(definition.item, definition);
}

function valueUsers(scope: Scope, name: string): Item[] {
  return [...(scope.values.get(name)?.users ?? []), ...[...scope.children].flatMap((child) => valueUsers(child, name))];
}

function possibleUsers({ kind, definition }: Named, { names }: SectionAnalysis): readonly Item[] {
  const { name, item } = definition;
  const scope = names.scopeOf(item.region);
  switch (kind) {
    case "value":
      return valueUsers(
        item.kind === "op" && definition.firstResult < 0 ? names.scopeInside(item, scope) : scope,
        name,
      );
    case "block":
      return scope.blocks.get(name)!.users;
    case "symbol":
      return names.symbols.get(name)!.users;
    case "attributeAlias":
    case "typeAlias":
    case "resource":
      return names.aliases.get(name)!.users;
  }
}

/** In the order of the text. */
export function referencesTo(target: Target, includesDefinition: boolean): Span[] {
  const { definition, section } = target;
  const spans = includesDefinition ? [definitionSpan(target)] : [];
  for (const user of new Set(possibleUsers(target, section.analysis))) {
    for (const use of usesOf(user)) {
      const isDefinition = user === definition.item && use.offset === definition.offset;
      if (use.name === definition.name && !isDefinition && resolve(user, use, section.analysis) === definition)
        spans.push(section.spanOf(user, use));
    }
  }
  return spans.sort((left, right) => left.start - right.start);
}

export function findDefinition(document: AnalyzedDocument, offset: number): Span | undefined {
  const target = targetAt(document, offset);
  const axis = target ? undefined : axisAt(document, offset);
  return target ? definitionSpan(target) : axis && axisDefinition(axis)?.span;
}

export function findReferences(document: AnalyzedDocument, offset: number, includesDefinition: boolean): Span[] {
  const target = targetAt(document, offset);
  if (target) return referencesTo(target, includesDefinition);
  const axis = axisAt(document, offset);
  const found = axis ? axisOccurrences(axis) : [];
  return found.filter(({ isDefinition }) => includesDefinition || !isDefinition).map(({ span }) => span);
}
