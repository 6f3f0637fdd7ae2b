// Pieces of syntax that several of these dialects share.
import type { Dialect } from "../../core/dialect";
import type { OpDefinition } from "../../core/op";
import type { OpParser, PrintedValue } from "../../core/op-syntax";
import { dialectType, keywordType, type Type } from "../../core/types";
import type { CustomDirective } from "../../format/directives";
import { functionTypeText, typesOf, typesText } from "../../format/list-text";
import { nearMiss } from "../../text/wording";
import { all, format, rule, syntax, type Refinement } from "../assemble";
import { functionSyntax } from "../func/function-syntax";
import { verifyDeclarationIsHidden, verifyFunctionLike } from "../function-checks";

export const INDEX = keywordType("index");

/** `-> type` or `-> (types)`, or nothing. */
export function readArrowTypes(parser: OpParser): Type[] {
  if (!parser.accept("->")) return [];
  return parser.at("(") ? parser.bracketed("(", ")", () => parser.readType()) : [parser.readType()];
}

export function arrowTypesText(types: readonly Type[]): string {
  return types.length > 0 ? ` -> (${typesText(types)})` : "";
}

/** A format's directive for the results of an op that has one group of them. */
export function arrowTypes({ results }: OpDefinition): CustomDirective {
  const [group] = results!;
  return {
    typedGroups: [group],
    parse: ({ parser, types }) => void types.set(group, readArrowTypes(parser)),
    print: ({ printer }) => arrowTypesText(printer.resultTypes).trimStart(),
  };
}

export function functionalTypeText(operands: readonly PrintedValue[], results: readonly Type[]): string {
  return functionTypeText(typesOf(operands), results);
}

/** An op that is written and checked as `func.func` is. */
export const functionLike = all(syntax(functionSyntax), rule(verifyFunctionLike), rule(verifyDeclarationIsHidden));

/** The syntax of a terminator that hands on its one group of operands. */
export const handsOnOperands: Refinement = (definition) => {
  const [{ name }] = definition.operands!;
  return format(`attr-dict ($${name}^ ':' type($${name}))?`)(definition);
};

/** Reads the types of a dialect in which none has parameters. */
export function plainTypes(dialect: string, mnemonics: readonly string[]): Dialect["parseType"] {
  return (mnemonic, reader, hasBody) => {
    if (mnemonics.includes(mnemonic)) return hasBody ? undefined : dialectType(`${dialect}.${mnemonic}`);
    const meant = nearMiss(mnemonic, mnemonics);
    if (meant === undefined) return undefined;
    return reader.failOnPrevious(`There is no type !${dialect}.${mnemonic}. Did you mean !${dialect}.${meant}?`);
  };
}
