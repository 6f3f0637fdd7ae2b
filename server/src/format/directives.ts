// The elements of a format. Each holds both its parse and its print, so the two can't drift apart.
import { attributeText, stringValue } from "../core/attributes";
import type { OldSpelling } from "../core/diagnostics";
import type { AttributeDefinition } from "../core/op";
import type { OpParser, OpPrinter, ParsedOperand, PrintedValue } from "../core/op-syntax";
import { symbolText } from "../core/strings";
import type { Type } from "../core/types";
import type { ValueGroup } from "../core/value-groups";
import { counted, shortened } from "../text/wording";
import { functionTypeText, namesText, typesText } from "./list-text";

const GLUE = "~";

/** These take the place of the op's own groups, so that one format serves ops whose groups differ. */
export const ALL_OPERANDS: ValueGroup = { name: "all-operands", count: "many" };
export const ALL_RESULTS: ValueGroup = { name: "all-results", count: "many" };

/** What has been read so far, by the name of the operand or result group. */
export interface Reading {
  readonly parser: OpParser;
  readonly operands: Map<ValueGroup, ParsedOperand[]>;
  readonly types: Map<ValueGroup, readonly Type[]>;
  /** A directive sets this when an alias hides the types. The rest of the op is then guessed. */
  hasHiddenTypes?: boolean;
}

export interface Writing {
  readonly printer: OpPrinter;
  readonly operands: ReadonlyMap<ValueGroup, readonly PrintedValue[]>;
  readonly types: ReadonlyMap<ValueGroup, readonly Type[]>;
  /** The attributes that the format writes outside its dictionary. */
  readonly named: readonly string[];
}

export interface Directive {
  parse(reading: Reading): void;
  /** Nothing when only the generic form can say what the op has here. */
  print(writing: Writing): string | undefined;
  /** Whether the text has this next. Only a directive with this can begin an optional group. */
  isNext?(parser: OpParser): boolean;
  /** Whether the op has this. Only a directive with this can decide whether its group is printed. */
  isPresent?(writing: Writing): boolean;
  /** The earlier syntax that the text has in its place, if any. The rest of the op is then guessed. */
  oldSpellingAt?(parser: OpParser): OldSpelling | undefined;
}

/** A directive of a dialect's own, which a format names as `custom(name)`. */
export interface CustomDirective extends Directive {
  /** The attributes that it writes, which the dictionary then leaves out. */
  readonly attributes?: readonly string[];
  /** The operand and result groups whose types it gives. */
  readonly typedGroups?: readonly ValueGroup[];
  /** It reads the operands into `ALL_OPERANDS`. */
  readonly readsAllOperands?: boolean;
}

/** Leaves out the blank before the next element. */
export const glue: Directive = { parse: () => undefined, print: () => GLUE };

export function literal(text: string): Directive {
  return { parse: ({ parser }) => parser.expect(text), print: () => text, isNext: (parser) => parser.at(text) };
}

/** A line that continues the op with the wrong clause is at fault itself, and not the line before it. */
export function expectClause(parser: OpParser, keyword: string): void {
  if (parser.at(keyword) || !parser.atDeeperLine || parser.peek().startsWith("%")) return parser.expect(keyword);
  parser.failOnPrevious(`Expected '${keyword}', but found '${shortened(parser.readToken())}'.`);
}

/** `keyword =`. */
export function key(keyword: string): Directive {
  return {
    parse({ parser }) {
      expectClause(parser, keyword);
      parser.expect("=");
    },
    print: () => `${keyword} =`,
    isNext: (parser) => parser.at(keyword),
  };
}

export function operandGroup(group: ValueGroup): Directive {
  return {
    parse({ parser, operands }) {
      if (group.count === "many") operands.set(group, parser.readOperands());
      else operands.set(group, group.count && !parser.atOperand() ? [] : [parser.readOperand()]);
    },
    print: ({ operands }) => namesText(operands.get(group)!),
    isNext: (parser) => parser.atOperand(),
    isPresent: ({ operands }) => operands.get(group)!.length > 0,
  };
}

/** However many there are. The op's verifier counts them. */
export const allOperands: CustomDirective = {
  ...operandGroup(ALL_OPERANDS),
  readsAllOperands: true,
  parse({ parser, operands }) {
    operands.set(ALL_OPERANDS, parser.atOperand() ? parser.commaSeparated(() => parser.readOperand()) : []);
  },
};

/** All of the op's operands, which are exactly this many. */
export function countedOperands(count: number): CustomDirective {
  return {
    ...allOperands,
    parse({ parser, operands }) {
      const read: ParsedOperand[] = [];
      while (read.length < count) {
        if (read.length > 0) parser.expect(",");
        read.push(parser.readOperand());
      }
      operands.set(ALL_OPERANDS, read);
    },
    print: ({ printer }) => (printer.operands.length === count ? namesText(printer.operands) : undefined),
  };
}

export function typesOf(group: ValueGroup): Directive {
  return {
    parse({ parser, types }) {
      types.set(group, group.count === "many" ? parser.commaSeparated(() => parser.readType()) : [parser.readType()]);
    },
    print: ({ types }) => typesText(types.get(group)!),
    isPresent: ({ types }) => types.get(group)!.length > 0,
  };
}

export function functionalType(inputs: ValueGroup, results: ValueGroup): Directive {
  return {
    parse({ parser, types }) {
      const type = parser.readFunctionType();
      types.set(inputs, type.inputs).set(results, type.results);
    },
    print: ({ types }) => functionTypeText(types.get(inputs)!, types.get(results)!),
    isPresent: ({ types }) => types.get(inputs)!.length + types.get(results)!.length > 0,
  };
}

/** A function type whose inputs are the types of these groups, one after another. */
export function wholeFunctionalType(inputs: readonly ValueGroup[], results: ValueGroup): Directive {
  return {
    parse({ parser, operands, types }) {
      const type = parser.readFunctionType();
      let next = 0;
      for (const group of inputs) types.set(group, type.inputs.slice(next, (next += operands.get(group)?.length ?? 0)));
      if (next !== type.inputs.length)
        parser.reject(`This op has ${counted(next, "operand")}, but types for ${type.inputs.length}.`);
      types.set(results, type.results);
    },
    print: ({ types }) =>
      functionTypeText(
        inputs.flatMap((group) => types.get(group)!),
        types.get(results)!,
      ),
  };
}

export function attribute({ name, kind }: AttributeDefinition): Directive {
  return {
    parse({ parser }) {
      if (kind === "symbol") parser.setAttribute(name, { kind, path: parser.readSymbolReference() });
      else parser.setAttribute(name, kind === "string" ? parser.readString() : parser.readAttribute());
    },
    print: ({ printer }) => attributeText(printer.attributes.get(name)!),
    isPresent: ({ printer }) => printer.attributes.has(name),
  };
}

export const symbolName: Directive = {
  parse: ({ parser }) => parser.readSymbolName(),
  print: ({ printer }) => symbolText([stringValue(printer.attributes.get("sym_name"))!]),
  isNext: (parser) => parser.atSymbol(),
  isPresent: ({ printer }) => printer.attributes.has("sym_name"),
};

export const attributeDictionary: Directive = {
  parse: ({ parser }) => parser.readAttributes(),
  print: ({ printer, named }) => printer.attributesText(named).trimStart(),
};

/** `attributes {…}`, for a dictionary that could be taken for the region after it. */
export function readKeywordDictionary(parser: OpParser): void {
  if (!parser.accept("attributes")) return;
  if (!parser.at("{")) parser.failExpecting("'{'");
  parser.readAttributes();
}

export function keywordDictionaryText(printer: OpPrinter, omitted: readonly string[]): string {
  const dictionary = printer.attributesText(omitted);
  return dictionary && ` attributes${dictionary}`;
}

export const keywordDictionary: Directive = {
  parse: ({ parser }) => readKeywordDictionary(parser),
  print: ({ printer, named }) => keywordDictionaryText(printer, named).trimStart(),
};

export function region(index: number): Directive {
  return { parse: ({ parser }) => parser.readRegion(), print: ({ printer }) => printer.regionText(index) };
}

/** Any number of regions, with commas between them. */
export const regions: Directive = {
  parse({ parser }) {
    if (parser.at("{")) parser.commaSeparated(() => parser.readRegion());
  },
  print: ({ printer }) => Array.from({ length: printer.regionCount }, (_, at) => printer.regionText(at)).join(", "),
};

export function successor(index: number): Directive {
  return { parse: ({ parser }) => parser.readSuccessor(), print: ({ printer }) => printer.successors[index] };
}

/** With the spacing that MLIR uses. Nothing if one of them can't say what the op has. */
export function printAll(directives: readonly Directive[], writing: Writing): string | undefined {
  let text = "";
  let previous = "";
  let isGlued = false;
  for (const directive of directives) {
    const piece = directive.print(writing);
    if (piece === undefined) return undefined;
    if (piece !== "" && piece !== GLUE) {
      text += isGlued || isTight(previous, piece) ? piece : ` ${piece}`;
      previous = piece;
    }
    isGlued = piece === GLUE;
  }
  return text;
}

function isTight(previous: string, piece: string): boolean {
  if (/^[([<]$/.test(previous) || /^[)\]>]$|^,/.test(piece)) return true;
  return previous === "" ? piece[0] === "(" : piece === "(" && !/^[:=,]$|^->$|^\w+ =$/.test(previous);
}

export function optionalGroup(members: readonly Directive[], anchor: Directive): Directive {
  return {
    parse(reading) {
      if (members[0].isNext!(reading.parser)) for (const member of members) member.parse(reading);
    },
    print: (writing) => (anchor.isPresent!(writing) ? printAll(members, writing)?.trimStart() : ""),
  };
}
