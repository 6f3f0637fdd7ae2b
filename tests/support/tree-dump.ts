// Everything that a document knows, as plain data, so that two can be compared.
import { expect } from "vitest";
import { AnalyzedDocument } from "../../server/src/analysis/analyzed-document";
import { dictionaryText } from "../../server/src/core/attributes";
import { findDefinition, findReferences } from "../../server/src/ide/names";
import { outline } from "../../server/src/ide/outline";
import type { Item, Place, Region } from "../../server/src/syntax/tree";
import { dialects } from "./dialects";

const named = (list: readonly (Place & { name: string })[]) =>
  list.map(({ name, offset, length }) => `${name}@${offset}+${length}`);

function dumpItem(item: Item): object {
  const { kind, width, trailing, isBroken, problems, mentions, oldSpellings } = item;
  const common = { kind, width, trailing, isBroken, problems, mentions, oldSpellings };
  if (item.kind !== "op") return common;
  return {
    ...common,
    name: `${item.form} ${item.name}@${item.nameOffset}+${item.nameLength} ${item.definition?.name}`,
    location: item.location,
    numbers: [
      item.results.map(({ firstResult, count }) => [firstResult, count]),
      item.operands.map(({ index }) => index),
    ],
    names: named([...item.results, ...item.arguments, ...item.operands, ...(item.symbol ? [item.symbol] : [])]),
    types: [item.operands.map((use) => use.type?.text), item.resultTypes?.map((type) => type.text)],
    attributes: [item.properties, item.attributes].map((entries) => dictionaryText([...entries])),
    regions: item.regions.map((region) => ({ isOwned: region.owner === item, ...dumpRegion(region) })),
  };
}

function dumpRegion({ form, lead, offset, isClosed, labels, defaultDialect, items }: Region): object {
  return { form, lead, offset, isClosed, defaultDialect, labels: labels.length, items: [...items].map(dumpItem) };
}

/** What the short cuts are held against. */
export function referenceFor(text: string, options = {}, known = dialects) {
  return new AnalyzedDocument(text, known, { ...options, takesShortCuts: false });
}

/** For plain data. Comparing the texts first is much quicker when they are the same. */
export function expectSame(found: unknown, expected: unknown, message?: string) {
  if (JSON.stringify(found) !== JSON.stringify(expected)) expect(found, message).toEqual(expected);
}

export function dumpTree({ syntax }: AnalyzedDocument) {
  return [...syntax.sections].map(({ width, root }) => ({ width, ...dumpRegion(root) }));
}

export function dumpDocument(document: AnalyzedDocument) {
  const text = document.buffer.toString();
  const names = Array.from(text.matchAll(/[%@^#!]/g), ({ index }) => index);
  return {
    text,
    // First, since the rest unpacks every op.
    diagnostics: document.diagnostics(),
    sections: dumpTree(document),
    outline: outline(document),
    navigation: names.map((offset) =>
      JSON.stringify([findDefinition(document, offset), findReferences(document, offset, false)]),
    ),
  };
}
