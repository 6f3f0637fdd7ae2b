import type { Attribute, AttributeMap, SymbolPath } from "./attributes";
import type { OldSpelling } from "./diagnostics";
import type { FunctionType, Type } from "./types";

/** An operand as it was read. The op's syntax gives it its type. */
export interface ParsedOperand {
  type: Type | undefined;
}

/** A block argument that an op's own syntax declares, as `func.func` does. */
export interface ParsedArgument {
  type: Type | undefined;
}

/** One block in which one op takes all the arguments, and the terminator takes that op's results. */
export interface ImpliedBody {
  readonly argumentTypes: readonly Type[];
  readonly opName: string;
  readonly resultTypes: readonly Type[];
  readonly terminator: string;
}

/** Reads tokens. Whatever is required and missing ends the op with a syntax error. */
export interface TokenReader {
  /** `token` is a punctuation mark or a keyword. */
  at(token: string): boolean;
  accept(token: string): boolean;
  expect(token: string): void;
  /** Reports what was expected in place of the next token. */
  failExpecting(what: string): never;
  /** Reports an error on the token that was just read. */
  failOnPrevious(message: string): never;
  /** One or more items with commas between them. */
  commaSeparated<T>(readItem: () => T): T[];
  /** Any number of items with commas between them, in brackets. */
  bracketed<T>(open: string, close: string, readItem: () => T): T[];
  /** The next token's text, or "" at the end. */
  peek(): string;
  /** Takes any one token, and returns its text. */
  readToken(): string;
  atKeyword(): boolean;
  atInteger(): boolean;
  atString(): boolean;
  atSymbol(): boolean;
  /** A bare name. With `among`, one of those. */
  readKeyword(among?: readonly string[]): string;
  readInteger(): number;
  /** An integer or a floating-point number, as written, with its sign. */
  readNumber(): string;
  /** A string with no type after it. */
  readString(): Attribute;
  readSymbolReference(): SymbolPath;
  readType(): Type;
  readFunctionType(): FunctionType;
  readAttribute(): Attribute;
  readDictionary(): AttributeMap;
  /** Skips a `<…>` of any content, and returns its text. */
  readAngledText(): string;
  /** The text of the tokens that `read` takes. */
  capture(read: () => void): string;
}

/** What an op's custom syntax can read, and how it says what the op is. */
export interface OpParser extends TokenReader {
  /** The attributes that were read so far. */
  readonly attributes: AttributeMap;
  /** True when the next line is indented further than the op, as its body would be. */
  readonly atDeeperLine: boolean;

  /** Whether the catalog has an op of this name. */
  isKnownOp(name: string): boolean;
  atOperand(): boolean;
  readOperand(): ParsedOperand;
  /** Possibly none. It leaves a comma that no operand follows. */
  readOperands(): ParsedOperand[];
  /** `%name: type`. */
  readArgument(): ParsedArgument;
  /** `%name`, whose type the syntax gives later. */
  readArgumentName(): ParsedArgument;
  /** An argument that has no text of its own. Its name is that of `named`, and then `suffix`. */
  addCompanionArgument(named: ParsedArgument, suffix: string): ParsedArgument;
  /** `^name`. */
  readSuccessor(): void;
  /** A number of values, within the parser's limit. */
  readCount(what: string): number;
  /** `@name`, as the symbol that this op defines. */
  readSymbolName(): void;
  /** An optional `loc(…)` after an argument. */
  readArgumentLocation(argument: ParsedArgument | undefined): void;
  /** An optional dictionary, whose entries become the op's attributes. */
  readAttributes(): void;
  /** The same arguments may be given for several regions, as `stablehlo.while` does. */
  readRegion(entryArguments?: readonly ParsedArgument[]): void;
  /** A region with no block and no text, as a function's declaration has. */
  addEmptyRegion(): void;
  /** A region that has no text, such as the reducer of `applies stablehlo.add`. */
  addImpliedRegion(body: ImpliedBody): void;
  /** One generic op, as the whole of a region. Returns its result types. */
  readWrappedOp(): readonly Type[];

  setAttribute(name: string, value: Attribute): void;
  /** Operands keep the order in which they were read, unless this gives another. */
  orderOperands(operands: readonly ParsedOperand[]): void;
  /** Reports an error unless there is one type for each operand. */
  setOperandTypes(operands: readonly ParsedOperand[], types: readonly Type[]): void;
  setResultTypes(types: readonly Type[]): void;
  /**
   * Reads the rest as unknown syntax, so that the op is never verified. Call it last, and before any region.
   * With `oldSpelling`, the op's name gets a hint.
   */
  guessRest(oldSpelling?: OldSpelling): void;
  /** Ends the op with a syntax error on its name. */
  reject(message: string): never;
}

export interface PrintedValue {
  readonly type: Type;
  /** Such as `%a#1`. */
  readonly name: string;
  /** An argument's ` loc(…)`, or nothing. */
  readonly location: string;
}

/** What an op's custom syntax prints from. The op has passed verification. */
export interface OpPrinter {
  readonly operands: readonly PrintedValue[];
  readonly resultTypes: readonly Type[];
  readonly attributes: AttributeMap;
  /** Such as `^bb1`. */
  readonly successors: readonly string[];
  readonly regionCount: number;
  /** The name of the one op in a region, if the author left the region implied and it still has that shape. */
  impliedOpName(region: number): string | undefined;
  /** The arguments of a region's entry block. Absent when the region has no block. */
  entryArguments(region: number): readonly PrintedValue[] | undefined;
  /** ` {…}` with the attributes other than `omitted`, or nothing when there are none. */
  readonly attributesText: (omitted?: readonly string[]) => string;
  /** In braces. An implicit terminator is left out unless the author wrote it. */
  regionText(region: number, options?: { entryArgumentsShown?: boolean }): string;
  /** The region as one generic op, if it only hands that op's results to its terminator. */
  wrappedOpText(region: number): string | undefined;
}

export interface OpSyntax {
  parse(parser: OpParser): void;
  /** The text after the op's name, or nothing if only the generic form can say this op. */
  print(printer: OpPrinter): string | undefined;
}
