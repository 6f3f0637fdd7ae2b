// while and optimization_barrier, whose results have the types of their operands.
import type { OpParser, OpPrinter, ParsedArgument, ParsedOperand } from "../../../core/op-syntax";
import type { Type } from "../../../core/types";
import { expectClause, keywordDictionaryText, readKeywordDictionary } from "../../../format/directives";
import { typesOf, typesText } from "../../../format/list-text";
import { syntax } from "../../assemble";
import { types } from "./signatures";

function readPassedTypes(parser: OpParser): Type[] {
  parser.expect(":");
  return parser.commaSeparated(() => parser.readType());
}

function areSame(left: readonly Type[], right: readonly Type[]): boolean {
  return left.length === right.length && left.every((type, index) => type.text === right[index].text);
}

function parseWhile(parser: OpParser): void {
  const carried: ParsedArgument[] = [];
  const operands: ParsedOperand[] = [];
  parser.expect("(");
  while (!parser.accept(")")) {
    carried.push(parser.readArgumentName());
    parser.expect("=");
    operands.push(parser.readOperand());
    if (!parser.accept(",") && !parser.at(")")) parser.failExpecting("',' or ')'");
  }
  const passed = operands.length > 0 ? readPassedTypes(parser) : [];
  parser.setOperandTypes(operands, passed);
  parser.setResultTypes(passed);
  carried.forEach((argument, index) => (argument.type = passed[index]));
  readKeywordDictionary(parser);
  for (const keyword of ["cond", "do"]) {
    expectClause(parser, keyword);
    parser.readRegion(carried);
  }
}

function printWhile(printer: OpPrinter): string | undefined {
  const [condition, body] = [printer.entryArguments(0), printer.entryArguments(1)];
  if (!condition || !body) return undefined;
  // The text has one name and one type for a value in both regions.
  const passed = typesOf(printer.operands);
  const typeLists = [printer.resultTypes, typesOf(condition), typesOf(body)];
  if (!typeLists.every((list) => areSame(list, passed))) return undefined;
  if (condition.some(({ name }, index) => name !== body[index].name)) return undefined;
  const bindings = printer.operands.map(({ name }, index) => `${body[index].name} = ${name}`);
  const [cond, loop] = [0, 1].map((region) => printer.regionText(region, { entryArgumentsShown: true }));
  const signature = passed.length > 0 ? ` : ${typesText(passed)}` : "";
  return `(${bindings.join(", ")})${signature}${keywordDictionaryText(printer, [])} cond ${cond} do ${loop}`;
}

export const whileLoop = syntax({ parse: parseWhile, print: printWhile });

/** `: a, b`, or `()` when there are no operands. */
export const barrierTypes = types(
  (parser, operandCount) => {
    if (operandCount > 0) {
      const passed = readPassedTypes(parser);
      return { inputs: passed, results: passed };
    }
    if (!parser.accept("(")) parser.failExpecting("operands, or '()' for none");
    parser.expect(")");
    return { inputs: [], results: [] };
  },
  ({ inputs, results }) => {
    if (!areSame(inputs, results)) return undefined;
    return inputs.length > 0 ? `: ${typesText(inputs)}` : "()";
  },
);
