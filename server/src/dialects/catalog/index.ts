// Reads the catalog's entries as op definitions.
import { dialectOf } from "../../core/dialect";
import type { OpDefinition } from "../../core/op";
import type { OpSignature, Parameter } from "../../core/op-signature";
import type { ValueGroup } from "../../core/value-groups";
import { attributeDefinition } from "./attribute-definition";
import { impliedType } from "./declarations";
import { termAt, type DialectData, type GroupEntry, type OpEntry } from "./entries";
import { verifyRegions, verifySignature } from "./verify";
import { attributeConstraintText, effectsOf, rulesOf, typeConstraintText } from "./wording";

function regionKind({ regions, traits = [] }: OpEntry): OpDefinition["regionKind"] {
  if (traits.includes("HasOnlyGraphRegion")) return "graph";
  return regions && !traits.includes("NoTerminator") && !traits.includes("RegionKindInterface")
    ? "sequence"
    : undefined;
}

function signatureOf(entry: OpEntry, data: DialectData): OpSignature {
  const value = ({ name, count, type }: GroupEntry): Parameter => ({
    name,
    count,
    constraint: typeConstraintText(termAt(data, type)),
  });
  return {
    operands: entry.operands.map(value),
    results: entry.results.map(value),
    attributes: (entry.attributes ?? []).map(({ name, optional, value }) => ({
      name,
      count: optional ? "optional" : undefined,
      constraint: attributeConstraintText(termAt(data, value)),
    })),
    regions: (entry.regions ?? []).map(({ name, count }) => ({ name, count })),
    rules: rulesOf(entry),
    effects: effectsOf(entry),
  };
}

export interface Listing {
  readonly entry: OpEntry;
  /** Of its dialect, which has the terms that the entry refers to. */
  readonly data: DialectData;
}

interface ListedOp extends OpDefinition {
  readonly listing?: Listing;
}

/** What a definition was made from. Absent for an op that the catalog lacks. */
export function listingOf(definition: ListedOp | undefined): Listing | undefined {
  return definition?.listing;
}

function definitionOf(name: string, entry: OpEntry, data: DialectData): OpDefinition {
  const { operands, results, regions = [], traits = [], successors = 0, effects, resourceEffects } = entry;
  const descriptive: ListedOp = {
    name,
    listing: { entry, data },
    otherAttributeNames: entry.otherAttributes,
    effects,
    resourceEffects: resourceEffects && (() => resourceEffects),
    isSilentOnEffects: !effects && !entry.computesEffects,
    describe: () => signatureOf(entry, data),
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

export class Catalog {
  constructor(readonly dataOf: (dialect: string) => DialectData | undefined) {}

  op(name: string): OpDefinition | undefined {
    const [data, key] = this.placeOf(name) ?? [];
    const stored = data?.ops[key!];
    const entry = typeof stored === "string" ? (JSON.parse(stored) as OpEntry) : stored;
    return entry && definitionOf(name, entry, data!);
  }

  /** With the dialect's prefix. */
  opNames(dialect: string): string[] {
    return Object.keys(this.dataOf(dialect)?.ops ?? {}).map((name) => `${dialect}.${name}`);
  }

  /** Completion asks this of every op, so it parses no entry. */
  isOnlyInRuntime(name: string): boolean {
    const [data, key] = this.placeOf(name) ?? [];
    const entry = data?.ops[key!];
    return typeof entry === "string" ? entry.includes('"isUnregistered":true') : entry?.isUnregistered === true;
  }

  private placeOf(name: string): [data: DialectData, key: string] | undefined {
    const dialect = dialectOf(name);
    const [data, key] = [this.dataOf(dialect), name.slice(dialect.length + 1)];
    return data && Object.hasOwn(data.ops, key) ? [data, key] : undefined;
  }
}
