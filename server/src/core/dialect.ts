import type { Attribute } from "./attributes";
import type { OldSpelling } from "./diagnostics";
import type { Fields } from "./fields";
import type { Finding, OpDefinition, OpView, Verifier } from "./op";
import type { TokenReader } from "./op-syntax";
import type { Type } from "./types";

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
