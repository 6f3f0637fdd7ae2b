// tfl.add %a, %b {…} : type
// tfl.add(%a, %b) <{…}> {…} : (types) -> type
import { dictionaryText, stringAttribute } from "../../core/attributes";
import type { OpDefinition } from "../../core/op";
import type { OpParser, OpPrinter } from "../../core/op-syntax";
import { signatureText, typeText } from "../../core/types";
import { namesText } from "../../format/list-text";
import { each, facts, type Refinements } from "../assemble";
import { wrapperFacts } from "../tf-executor/wrapper";
import { CONTROL } from "./types";

const BINARY_OPS = [
  ...["add", "sub", "mul", "div", "floor_div", "pow", "squared_difference"],
  ...["greater", "greater_equal", "less", "less_equal", "not_equal", "logical_and", "logical_or"],
];

function parseLongForm(parser: OpParser): void {
  const operands = parser.bracketed("(", ")", () => parser.readOperand());
  if (parser.accept("<")) {
    if (!parser.at("{")) parser.failExpecting("'{'");
    parser.readAttributes();
    parser.expect(">");
  }
  parser.readAttributes();
  parser.expect(":");
  const { inputs, results } = parser.readFunctionType();
  parser.setOperandTypes(operands, inputs);
  parser.setResultTypes(results);
}

function parseShortForm(parser: OpParser): void {
  const operands = parser.readOperands();
  parser.readAttributes();
  parser.expect(":");
  const type = parser.readType();
  if (type.kind === "function") parser.reject("With a function type, the operands of this op go in parentheses.");
  parser.setOperandTypes(
    operands,
    Array.from(operands, () => type),
  );
  parser.setResultTypes([type]);
}

function print(printer: OpPrinter, propertyNames: readonly string[]): string {
  const { operands, resultTypes, attributes, attributesText } = printer;
  const names = namesText(operands);
  const [result] = resultTypes;
  if (operands.every(({ type }) => type.text === result.text))
    return ` ${names}${attributesText()} : ${typeText(result)}`;
  const properties = [...attributes].filter(([name]) => propertyNames.includes(name));
  const propertiesText = properties.length > 0 ? ` <${dictionaryText(properties)}>` : "";
  const signature = signatureText(
    operands.map(({ type }) => typeText(type)),
    [typeText(result)],
  );
  return `(${names})${propertiesText}${attributesText(propertyNames)} : ${signature}`;
}

function withBinarySyntax(definition: OpDefinition): OpDefinition {
  const propertyNames = (definition.attributes ?? []).map(({ name }) => name);
  return {
    ...definition,
    syntax: {
      parse: (parser) => (parser.at("(") ? parseLongForm(parser) : parseShortForm(parser)),
      print: (printer) => print(printer, propertyNames),
    },
  };
}

export const SYNTAX: Refinements = {
  basic_lstm: facts({ storedDefaults: { fused_activation_function: stringAttribute("TANH") } }),
  ...each(BINARY_OPS, withBinarySyntax),
  control_node: facts(wrapperFacts("controls", CONTROL)),
};
