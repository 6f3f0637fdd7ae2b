import type { Attribute, AttributeMap, SymbolPath } from "./attributes";
import type { DiagnosticCode, Severity } from "./diagnostics";
import type { OpDefinition } from "./op-definition";
import type { Type } from "./types";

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

/** The place of a value in an op. What a region has `handed` on is an operand of its terminator. */
export type Slot =
  | { readonly kind: "operand" | "result"; readonly index: number }
  | { readonly kind: "argument" | "handed"; readonly region: number; readonly index: number };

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
