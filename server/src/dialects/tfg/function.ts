// tfg.func private generic @name(%arg: type {attributes}, …) -> (type {attributes}, …) attributes {…} {body}
import { dictionaryText, NO_ATTRIBUTES, stringAttribute, stringValue, UNIT } from "../../core/attributes";
import type { Attribute } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import type { OpParser, OpPrinter, ParsedArgument } from "../../core/op-syntax";
import { symbolText } from "../../core/strings";
import { functionType, typeText, type Type } from "../../core/types";
import { keywordDictionaryText, readKeywordDictionary } from "../../format/directives";
import { counted } from "../../text/wording";
import { all, facts, rule, syntax, type Refinements } from "../assemble";
import { arrayElements } from "../constants";
import { fault } from "../findings";
import { functionTypeOf, symbolOf } from "../func/signature";
import { verifyFunctionLike } from "../function-checks";
import { needYield } from "../region-checks";
import { castTo } from "./casts";
import { CONTROL, isControl, verifyControlsComeLast, verifyTokenCount } from "./control";
import { CONTROL_ATTRIBUTES, returnSyntax } from "./node-syntax";

export const GRAPH_FUNCTION = "tfg.func";
export const TOKEN_SUFFIX = ".ctl";

const VISIBILITIES = ["public", "private", "nested"];
const IN_SIGNATURE = ["sym_name", "sym_visibility", "generic", "function_type", "arg_attrs", "res_attrs"];
const NOTHING: Attribute = { kind: "dictionary", entries: NO_ATTRIBUTES };
const BODY = { index: 0, role: "body", terminator: "tfg.return" };

function readOwnAttributes(parser: OpParser): Attribute {
  return parser.at("{") ? { kind: "dictionary", entries: parser.readDictionary() } : NOTHING;
}

function readInput(parser: OpParser): { argument: ParsedArgument; own: Attribute }[] {
  const argument = parser.readArgument();
  const token = parser.addCompanionArgument(argument, TOKEN_SUFFIX);
  token.type = CONTROL;
  return [
    { argument, own: readOwnAttributes(parser) },
    { argument: token, own: NOTHING },
  ];
}

function parse(parser: OpParser): void {
  const visibility = VISIBILITIES.find((keyword) => parser.accept(keyword));
  if (visibility) parser.setAttribute("sym_visibility", stringAttribute(visibility));
  if (parser.accept("generic")) parser.setAttribute("generic", UNIT);
  parser.readSymbolName();
  const inputs = parser.bracketed("(", ")", () => readInput(parser)).flat();
  const results = parser.accept("->")
    ? parser.bracketed("(", ")", () => ({ type: parser.readType(), own: readOwnAttributes(parser) }))
    : [];
  const type = functionType(
    inputs.map(({ argument }) => argument.type!),
    results.map((result) => result.type),
  );
  parser.setAttribute("function_type", { kind: "type", type });
  parser.setAttribute("arg_attrs", { kind: "array", elements: inputs.map(({ own }) => own) });
  parser.setAttribute("res_attrs", { kind: "array", elements: results.map(({ own }) => own) });
  readKeywordDictionary(parser);
  parser.readRegion(inputs.map(({ argument }) => argument));
}

function print(printer: OpPrinter): string | undefined {
  const { attributes } = printer;
  const signature = attributes.get("function_type");
  const entry = printer.entryArguments(0);
  if (!entry || signature?.kind !== "type" || signature.type.kind !== "function") return undefined;
  if (entry.some(({ name }, index) => index % 2 === 1 && name !== entry[index - 1].name + TOKEN_SUFFIX))
    return undefined;
  const ownText = (name: string, index: number): string => {
    const list = attributes.get(name);
    const own = arrayElements(list)?.[index];
    return own?.kind === "dictionary" && own.entries.size > 0 ? ` ${dictionaryText(own.entries)}` : "";
  };
  const inputs = entry.flatMap(({ name, type }, index) =>
    index % 2 === 0 ? `${name}: ${typeText(type)}${ownText("arg_attrs", index)}` : [],
  );
  const results = signature.type.results.map((type, index) => typeText(type) + ownText("res_attrs", index));
  const visibility = stringValue(attributes.get("sym_visibility"));
  return [
    visibility ? ` ${visibility}` : "",
    attributes.has("generic") ? " generic" : "",
    ` ${symbolText([stringValue(attributes.get("sym_name"))!])}(${inputs.join(", ")})`,
    results.length > 0 ? ` -> (${results.join(", ")})` : "",
    keywordDictionaryText(printer, IN_SIGNATURE),
    ` ${printer.regionText(0, { entryArgumentsShown: true })}`,
  ].join("");
}

function verifyBody(op: OpView): Finding | undefined {
  const { results } = functionTypeOf(op)!;
  // Any number of control tokens may follow the results.
  const isResult = (type: Type, index: number): boolean => !isControl(type) || results.at(index)?.text === type.text;
  return needYield(op, BODY, results, `${symbolOf(op)} returns`, ({ operandTypes }) =>
    castTo(results, operandTypes.filter(isResult)),
  );
}

function verifyReturn(op: OpView): Finding | undefined {
  const list = op.attribute(CONTROL_ATTRIBUTES);
  const tokens = op.operandTypes.filter(isControl).length;
  if (list?.kind !== "array" || list.elements.length === tokens) return undefined;
  const message = `tfg.return has ${counted(tokens, "control token")}, but attributes for ${list.elements.length}. A token goes in square brackets, and data needs a type.`;
  return fault("invalid-attribute", message);
}

export const FUNCTION_OPS: Refinements = {
  func: all(
    facts({ defaultDialect: "tfg" }),
    syntax({ parse, print }),
    rule((op) => verifyFunctionLike(op) ?? verifyTokenCount(op, 0) ?? verifyBody(op)),
  ),
  return: all(
    syntax(returnSyntax),
    rule((op) => verifyControlsComeLast(op) ?? verifyReturn(op)),
  ),
};
