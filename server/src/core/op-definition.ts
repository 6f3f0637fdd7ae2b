import type { Attribute, AttributeMap } from "./attributes";
import type { CalleeDefinition } from "./calls";
import type { OldSpelling } from "./diagnostics";
import type { Effects } from "./effects";
import type { Fields } from "./fields";
import type { Computation } from "./inference";
import type { OpSignature } from "./op-signature";
import type { OpSyntax, TokenReader } from "./op-syntax";
import type { Finding, OpView, Verifier } from "./op-view";
import type { RegionFlow } from "./region-flow";
import type { Type } from "./types";

export type { Effect } from "./effects";

/** One operand or result, or a run of them. */
export interface ValueGroup {
  readonly name: string;
  /** One, unless given. */
  readonly count?: "optional" | "many";
  /** The type that custom syntax implies when it doesn't write one. */
  readonly impliedType?: Type;
}

export interface AttributeDefinition {
  readonly name: string;
  readonly kind?: Attribute["kind"];
  readonly optional?: boolean;
  /** A valid value, for a fix to insert. */
  readonly example?: string;
  /** The strings that it may be, with their quotes. */
  readonly cases?: readonly string[];
  /** The type of the number, or of each element, if only one is allowed. */
  readonly valueType?: Type;
  /** Which attribute of a dialect it must be, such as `mhlo.precision`. */
  readonly dialectName?: string;
}

/** What is known of an op. Whatever is left out is not checked. */
export interface OpDefinition extends Computation<OpView>, Effects {
  readonly name: string;
  readonly operands?: readonly ValueGroup[];
  readonly results?: readonly ValueGroup[];
  /** MLIR shares an op's values equally among its lists, unless the op gives their sizes. For this op that is untrue. */
  readonly hasUnequalLists?: boolean;
  readonly attributes?: readonly AttributeDefinition[];
  /** Attributes that it may carry but doesn't declare, such as the `T` that TensorFlow derives from an operand. */
  readonly otherAttributeNames?: readonly string[];
  /** The defaults that MLIR stores in an op as it reads it. Any other default differs from its own value written out. */
  readonly storedDefaults?: Readonly<Record<string, Attribute>>;
  readonly regionCount?: number;
  readonly successorCount?: number;
  /** Under MLIR's names, such as `IsCommutative`. */
  readonly traits?: readonly string[];
  /** For an op that only TensorFlow's runtime knows. MLIR accepts it in any form, so these are never checked. */
  readonly unregistered?: { readonly operands: readonly ValueGroup[]; readonly results: readonly ValueGroup[] };
  readonly syntax?: OpSyntax;

  readonly isTerminator?: boolean;
  /** Its regions can't use values from outside. */
  readonly isIsolated?: boolean;
  readonly isSymbolTable?: boolean;
  /** It defines a symbol that has a visibility. */
  readonly isSymbol?: boolean;
  /** What its regions are. In a `sequence` a value is defined before it is used; in a `graph`, anywhere. */
  readonly regionKind?: "sequence" | "graph";
  readonly hasSingleBlocks?: boolean;
  /** The op that ends each of its blocks, which its custom syntax may leave out. */
  readonly implicitTerminator?: string;
  /** What ended its blocks in older versions, and is still let pass. */
  readonly formerTerminator?: string;
  readonly parents?: readonly string[];
  /** The dialect of ops written with no dialect inside its custom syntax. */
  readonly defaultDialect?: string;
  /** Attributes whose symbols MLIR's verifier requires to exist. */
  readonly resolvedSymbols?: readonly string[];
  /** Its rules were the same in the days of the old spellings, so they hold in such text too. */
  readonly isTimeless?: boolean;
  /** The `@name` after the op's name is a function of the runtime, not a symbol. */
  readonly namesForeignTarget?: boolean;

  /** The attributes that name what it runs. `facts/callees.ts` adds those that their names give away. */
  readonly calls?: readonly CalleeDefinition[];
  /** The op's own name calls the function that has this one, if there is one. */
  readonly calleeInName?: string;
  readonly regionFlow?: RegionFlow;
  /** A pair that closes a loop: what the sink takes comes out of the source, which defines the sink's first operand. */
  readonly feedback?: "source" | "sink";

  /** Its catalog entry, in words. */
  describe?(): OpSignature;
  /** For custom syntax that takes the result types from the operand types of its terminator. */
  resultTypesFromBody?(yielded: readonly Type[], attributes: AttributeMap): Type[];
  /** Reads only the op's types and attributes, so its verdict is kept for every op that has the same. */
  readonly verifySignature?: Verifier;
  /** Runs only when all of the above holds. */
  readonly verify?: Verifier;
  /** Checks an op directly inside this one, by its name. */
  verifyChild?(childName: string): Finding | undefined;
}

export interface ParsedAttribute {
  /** Absent when an alias hides some of them. */
  readonly fields: Fields | undefined;
  readonly references?: readonly Attribute[];
}

export interface Dialect {
  readonly name: string;
  op(name: string): OpDefinition | undefined;
  /** Every op that is known of it, with the dialect's prefix. */
  opNames(): readonly string[];
  /** TensorFlow's runtime knows the op, but this dialect doesn't declare it. */
  isOnlyInRuntime(name: string): boolean;
  /**
   * Reads what follows `#dialect.mnemonic`, or `#dialect<mnemonic` when `isInsideBrackets`. Returns nothing, having
   * read nothing, for an attribute that it doesn't know.
   */
  parseAttribute?(mnemonic: string, reader: TokenReader, isInsideBrackets: boolean): ParsedAttribute | undefined;
  /** Checks an attribute whose name starts with this dialect's, on an op of any dialect. */
  verifyAttribute?(op: OpView, name: string): Finding | undefined;
  /** Checks this dialect's attributes on a module or a function, and on a function's arguments and results. */
  readonly verifySymbol?: Verifier;
  /** Reads what follows `!dialect.mnemonic`. Returns nothing, having read nothing, for a type it doesn't know. */
  parseType?(mnemonic: string, reader: TokenReader, hasBody: boolean): Type | undefined;
  /** A function's argument `%a` also defines `%a` followed by this. */
  readonly argumentCompanion?: string;
}

/** What a name in custom syntax stands for. */
export interface ResolvedOpName {
  readonly name: string;
  readonly definition: OpDefinition | undefined;
  readonly oldSpelling?: OldSpelling;
  /** For an old spelling, today's name, if that takes the same syntax. */
  readonly currentName?: string;
  /** Set when no MLIR accepts the name here. These are the names that it would accept. */
  readonly alternatives?: readonly string[];
}

/** The dialects, as the layers below them see them. */
export interface DialectRegistry {
  readonly moduleOp: OpDefinition;
  readonly all: readonly Dialect[];
  dialect(name: string): Dialect | undefined;
  op(name: string): OpDefinition | undefined;
  /** `defaultDialect` is absent inside an op whose syntax is unknown. */
  resolveCustomOp(written: string, defaultDialect: string | undefined, nextToken: string): ResolvedOpName;
  /** The default dialect inside custom syntax that names none. */
  defaultDialectWithin(outer: string | undefined): string | undefined;
  /** True for a name with no dialect that is an op in some version of MLIR. */
  isBareOpName(written: string): boolean;
  /** For a type or an attribute whose dialect has been renamed, as `tf` was to `tf_type`. */
  renamedDialect(name: string, sigil: "!" | "#"): string | undefined;
}

export function dialectOf(name: string): string {
  const dot = name.indexOf(".");
  return dot < 0 ? name : name.slice(0, dot);
}

/**
 * Splits values among groups. Those that vary share the spare values equally, unless `sizes` gives each group's own.
 * Absent when the count can't fit.
 */
export function splitIntoGroups<T>(
  groups: readonly ValueGroup[],
  values: readonly T[],
  givenSizes?: readonly number[],
): T[][] | undefined {
  // Most ops have one value in each group.
  if (!givenSizes && values.length === groups.length) return values.map((value) => [value]);
  const sizes = givenSizes ?? equalSizes(groups, values.length);
  const fits = ({ count }: ValueGroup, index: number): boolean =>
    sizes[index] === 1 || (count !== undefined && sizes[index] === 0) || (count === "many" && sizes[index] > 1);
  const total = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length !== groups.length || total !== values.length || !groups.every(fits)) return undefined;
  let next = 0;
  return sizes.map((size) => values.slice(next, (next += size)));
}

/** What doesn't divide equally goes to the first group that varies. */
function equalSizes(groups: readonly ValueGroup[], total: number): number[] {
  const varying = groups.filter((group) => group.count);
  const spare = total - groups.length + varying.length;
  const share = Math.floor(spare / varying.length);
  const rest = spare - share * varying.length;
  return groups.map((group) => (group === varying[0] ? share + rest : group.count ? share : 1));
}

/** The size of each group, for an op that lists them in `operandSegmentSizes` or `resultSegmentSizes`. */
export function segmentSizes(attributes: AttributeMap, noun: "operand" | "result"): number[] | undefined {
  const sizes = attributes.get(`${noun}SegmentSizes`) ?? attributes.get(`${noun}_segment_sizes`);
  return sizes?.kind === "denseArray" ? sizes.literals.map(Number) : undefined;
}
