// Reads the catalog's entries as op definitions.
import { dialectOf, type OpDefinition, type ValueGroup } from "../../core/op-definition";
import type { OpSignature, Parameter } from "../../core/op-signature";
import { attributeDefinition } from "./attribute-definition";
import { impliedType } from "./declarations";
import { dialectData, termAt, type DialectData, type GroupEntry, type OpEntry } from "./entries";
import { verifyRegions, verifySignature } from "./verify";
import { attributeConstraintText, effectsOf, rulesOf, typeConstraintText } from "./wording";

function regionKind({ regions, traits = [] }: OpEntry): OpDefinition["regionKind"] {
  if (traits.includes("HasOnlyGraphRegion")) return "graph";
  return regions && !traits.includes("NoTerminator") && !traits.includes("RegionKindInterface")
    ? "sequence"
    : undefined;
}

function signatureOf(opName: string, entry: OpEntry): OpSignature {
  const value = ({ name, count, type }: GroupEntry): Parameter => ({
    name,
    count,
    constraint: typeConstraintText(opName, type),
  });
  return {
    operands: entry.operands.map(value),
    results: entry.results.map(value),
    attributes: (entry.attributes ?? []).map(({ name, optional, value }) => ({
      name,
      count: optional ? "optional" : undefined,
      constraint: attributeConstraintText(opName, value),
    })),
    regions: (entry.regions ?? []).map(({ name, count }) => ({ name, count })),
    rules: rulesOf(entry),
    effects: effectsOf(entry),
  };
}

function definitionOf(name: string, entry: OpEntry, data: DialectData): OpDefinition {
  const { operands, results, regions = [], traits = [], successors = 0, effects, resourceEffects } = entry;
  const descriptive: OpDefinition = {
    name,
    otherAttributeNames: entry.otherAttributes,
    effects,
    resourceEffects: resourceEffects && (() => resourceEffects),
    isSilentOnEffects: !effects && !entry.computesEffects,
    describe: () => signatureOf(name, entry),
  };
  if (entry.isUnregistered) return { ...descriptive, unregistered: { operands, results } };
  const valueGroup = ({ name, count, type }: GroupEntry): ValueGroup => ({
    name,
    count,
    impliedType: impliedType(termAt(data, type)),
  });
  return {
    ...descriptive,
    traits,
    operands: operands.map(valueGroup),
    results: results.map(valueGroup),
    attributes: (entry.attributes ?? []).map((attribute) => attributeDefinition(attribute, name, data)),
    regionCount: regions.some((region) => region.count) ? undefined : regions.length,
    successorCount: successors === "many" ? undefined : successors,
    regionKind: regionKind(entry),
    hasSingleBlocks: traits.includes("SingleBlock"),
    implicitTerminator: entry.terminator,
    parents: entry.parents,
    isTerminator: traits.includes("IsTerminator"),
    isIsolated: traits.includes("IsIsolatedFromAbove"),
    isSymbol: traits.includes("SymbolOpInterface"),
    isSymbolTable: traits.includes("SymbolTable"),
    verifySignature: (op) => verifySignature(op, entry, data),
    verify: entry.regions && ((op) => verifyRegions(op, entry, data)),
  };
}

function placeOf(name: string): { ops: DialectData["ops"]; key: string } | undefined {
  const dialect = dialectOf(name);
  const ops = dialectData(dialect)?.ops;
  const key = name.slice(dialect.length + 1);
  return ops && Object.hasOwn(ops, key) ? { ops, key } : undefined;
}

export function catalogEntry(name: string): OpEntry | undefined {
  const place = placeOf(name);
  const entry = place?.ops[place.key];
  return typeof entry === "string" ? (place!.ops[place!.key] = JSON.parse(entry) as OpEntry) : entry;
}

/** The runtime knows it, but its dialect doesn't. Completion asks this of every op, so it parses no entry. */
export function isOnlyInRuntime(name: string): boolean {
  const place = placeOf(name);
  const entry = place?.ops[place.key];
  return typeof entry === "string" ? entry.includes('"isUnregistered":true') : entry?.isUnregistered === true;
}

export function catalogOp(name: string): OpDefinition | undefined {
  const entry = catalogEntry(name);
  return entry && definitionOf(name, entry, dialectData(dialectOf(name))!);
}

/** With the dialect's prefix. */
export function catalogOpNames(dialect: string): string[] {
  return Object.keys(dialectData(dialect)?.ops ?? {}).map((name) => `${dialect}.${name}`);
}
