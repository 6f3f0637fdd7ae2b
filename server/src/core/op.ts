// What is known of a kind of op, and what its rules see of one. Each refers to the other.
import type { Attribute, AttributeMap, SymbolPath } from "./attributes";
import type { CalleeDefinition } from "./calls";
import type { DiagnosticCode, Severity } from "./diagnostics";
import type { Effects } from "./effects";
import type { Computation } from "./inference";
import type { OpSignature } from "./op-signature";
import type { OpSyntax } from "./op-syntax";
import type { RegionFlow, Slot } from "./region-flow";
import type { Type } from "./types";
import type { ValueGroup } from "./value-groups";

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
  readonly calls?: readonly CalleeDefinition<OpView>[];
  /** The op's own name calls the function that has this one, if there is one. */
  readonly calleeInName?: string;
  readonly regionFlow?: RegionFlow<OpView>;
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

/**
 * What a verifier sees of an op, in the syntax tree and in the IR alike. Aliases are resolved.
 *
 * An edit re-verifies only the ops near it, so a verdict may depend on these and nothing else:
 * - the op, the arguments of its blocks, and the ops directly in them, without what is inside those;
 * - the ops that define its operands, and the symbols that it names, without their regions;
 * - its parent's name, or all of the parent if the op ends a block or the parent is a symbol table;
 * - the ops around it that are `watchedFromInside`, without their regions;
 * - what `sourceOf` and `hasOtherUses` tell, with the symbols that a source names. An op that asks these is looked at
 *   after each edit, so keep them for rare ops.
 */
export interface OpView {
  readonly name: string;
  readonly definition: OpDefinition | undefined;
  /** False when the syntax was guessed or has an error. Then only the name can be trusted. */
  readonly isUnderstood: boolean;
  readonly operandTypes: readonly Type[];
  readonly resultTypes: readonly Type[];
  /** Properties included. */
  readonly attributes: AttributeMap;
  readonly regions: readonly RegionView[];
  readonly successorCount: number;
  /** Absent at the top level of the text. */
  readonly parent: OpView | undefined;
  readonly endsBlock: boolean;
  /** False when its document takes none, so that a rule must keep no cache either. */
  readonly takesShortCuts?: boolean;
  /** The argument types of a block that it branches to, if they are known. */
  successorArgumentTypes?(successor: number): readonly Type[] | undefined;
  attribute(name: string): Attribute | undefined;
  /** Absent for a block argument. */
  definingOp(operand: number): OpView | undefined;
  /** Where an operand is defined: as a result of an op, or as an argument of the first block of one of its regions. */
  sourceOf?(operand: number): { readonly op: OpView; readonly slot: Slot } | undefined;
  /** Whether an operand's value is surely used elsewhere too. */
  hasOtherUses?(operand: number): boolean;
  /** Whether nothing defines the symbol. */
  lacksSymbol?(path: SymbolPath): boolean;
  /** Absent when the symbol is undefined, or when its op is not understood. */
  lookUpSymbol(path: SymbolPath): OpView | undefined;
}

export interface RegionView {
  readonly blocks: readonly BlockView[];
}

export interface BlockView {
  readonly argumentTypes: readonly Type[];
  /** Absent in an empty block. */
  readonly lastOp: OpView | undefined;
  /** Costs the size of the block at each edit in it, so keep it for small regions and for modules. */
  ops(): readonly OpView[];
  /** False when its label or its end has a syntax error. */
  readonly isWhole: boolean;
}

export type Verifier = (op: OpView) => Finding | undefined;

/** What a verifier found wrong with an op. */
export interface Finding {
  readonly code: DiagnosticCode;
  readonly message: string;
  /** An error, unless given. */
  readonly severity?: Severity;
  /** An op directly in this one's regions, if the fault shows best there. */
  readonly at?: OpView;
  /** The attribute at fault, on whose name it then shows. */
  readonly attribute?: string;
  /** The required attribute that the op lacks, for a fix to add. */
  readonly missingAttribute?: string;
  /** The symbol that is not defined, so that a near miss of it can be offered. */
  readonly missingSymbol?: SymbolPath;
  /** It is about what the op stands in, which a dump of the op alone doesn't show. */
  readonly blamesParent?: boolean;
  readonly related?: { readonly op: OpView; readonly message: string };
}
