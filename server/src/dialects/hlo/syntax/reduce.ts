// reduce(%input init: %start), … [applies OP] across dimensions = […] {…} : type [reducer(%a: t, %b: t) … {body}]
import { dialectOf } from "../../../core/dialect";
import type { OpParser, OpPrinter, ParsedArgument, ParsedOperand, PrintedValue } from "../../../core/op-syntax";
import { tensorType, typeText, type Type } from "../../../core/types";
import { expectClause } from "../../../format/directives";
import { functionTypeText, typesOf } from "../../../format/list-text";
import { didYouMean, nearMiss, shortened } from "../../../text/wording";
import { syntax, type Refinement } from "../../assemble";
import { elementOf } from "../../shapes";
import type { HloDialectName } from "../names";
import { bareListText, readList } from "./values";

const COMMUTATIVE = ["add", "and", "maximum", "minimum", "multiply", "or", "xor"];

/** The text pairs each input with its accumulator. The op and its block have all inputs first. */
function unpaired<T>(pairs: readonly (readonly [T, T])[]): T[] {
  return [...pairs.map(([first]) => first), ...pairs.map(([, second]) => second)];
}

function paired<T>(values: readonly T[]): [T, T][] {
  const half = values.length / 2;
  return values.slice(0, half).map((first, index) => [first, values[half + index]]);
}

function readOperandPair(parser: OpParser): [ParsedOperand, ParsedOperand] {
  parser.expect("(");
  const input = parser.readOperand();
  parser.expect("init");
  parser.expect(":");
  const start = parser.readOperand();
  parser.expect(")");
  return [input, start];
}

function readOperands(parser: OpParser): ParsedOperand[] {
  const pairs: [ParsedOperand, ParsedOperand][] = [];
  // Versions differ on whether commas between the pairs are needed.
  while (parser.at("(")) {
    pairs.push(readOperandPair(parser));
    parser.accept(",");
  }
  return unpaired(pairs);
}

function readAppliedOp(parser: OpParser, dialect: HloDialectName): string {
  const name = parser.readKeyword();
  const choices = COMMUTATIVE.map((op) => `${dialect}.${op}`);
  if (choices.includes(name)) return name;
  const meant = nearMiss(name, choices);
  // An op that the catalog lacks may be commutative.
  if (dialectOf(name) === dialect && !parser.isKnownOp(name) && meant === undefined) return name;
  return parser.failOnPrevious(
    `${dialect}.reduce applies a commutative binary op of its own dialect, not ${shortened(name)}.${didYouMean(meant)}`,
  );
}

function readReducer(parser: OpParser): void {
  const readArgument = (): ParsedArgument => {
    const argument = parser.readArgument();
    parser.readArgumentLocation(argument);
    return argument;
  };
  const pairs: [ParsedArgument, ParsedArgument][] = [];
  parser.expect("reducer");
  while (parser.accept("(")) {
    const first = readArgument();
    parser.expect(",");
    pairs.push([first, readArgument()]);
    parser.expect(")");
  }
  parser.readRegion(unpaired(pairs));
}

function scalarOf(input: Type): Type {
  return tensorType([], elementOf(input));
}

function parse(parser: OpParser, dialect: HloDialectName): void {
  const operands = readOperands(parser);
  const opName = parser.accept("applies") ? readAppliedOp(parser, dialect) : undefined;
  expectClause(parser, "across");
  expectClause(parser, "dimensions");
  parser.expect("=");
  parser.setAttribute("dimensions", readList(parser, dialect));
  parser.readAttributes();
  parser.expect(":");
  const signature = parser.readFunctionType();
  parser.orderOperands(operands);
  parser.setOperandTypes(operands, signature.inputs);
  parser.setResultTypes(signature.results);
  if (opName === undefined) return readReducer(parser);
  const [input] = signature.inputs;
  if (!input) parser.reject(`${dialect}.reduce needs an input, from whose type that of ${opName} follows.`);
  if (input.kind === "alias") return parser.guessRest();
  const scalar = scalarOf(input);
  const terminator = `${dialect}.return`;
  parser.addImpliedRegion({ argumentTypes: [scalar, scalar], opName, resultTypes: [scalar], terminator });
}

function argumentText({ name, type, location }: PrintedValue): string {
  return `${name}: ${typeText(type)}${location}`;
}

function print(printer: OpPrinter): string | undefined {
  const { operands } = printer;
  const entry = printer.entryArguments(0);
  const dimensions = bareListText(printer.attributes.get("dimensions"));
  if (!entry || !dimensions || operands.length % 2 !== 0 || entry.length % 2 !== 0) return undefined;
  const head = paired(operands).map(([input, start]) => `(${input.name} init: ${start.name})`);
  const signature = functionTypeText(typesOf(operands), printer.resultTypes);
  const tail = `across dimensions = ${dimensions}${printer.attributesText(["dimensions"])} : ${signature}`;
  const applied = printer.impliedOpName(0);
  if (applied && entry[0].type.text === scalarOf(operands[0].type).text)
    return `${head.join(", ")} applies ${applied} ${tail}`;
  const pairs = paired(entry).map((pair) => `(${pair.map(argumentText).join(", ")})`);
  return `${head.join(", ")} ${tail} reducer${pairs.join(" ")} ${printer.regionText(0, { entryArgumentsShown: true })}`;
}

export function reduce(dialect: HloDialectName): Refinement {
  return syntax({ parse: (parser) => parse(parser, dialect), print });
}
