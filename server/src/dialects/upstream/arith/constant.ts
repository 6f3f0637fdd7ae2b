// arith.constant {attributes} value : type
import { attributeText, type Attribute } from "../../../core/attributes";
import type { OpSyntax } from "../../../core/op-syntax";
import type { Finding, OpView } from "../../../core/op-view";
import { I1, I64, keywordType, surelyDiffer, type Type } from "../../../core/types";
import { shortened } from "../../../text/wording";
import { all, rule, syntax } from "../../assemble";
import { constant as constantOf } from "../../families/constant";
import { shown } from "../../findings";

const F64 = keywordType("f64");

/** Absent for an attribute that is neither a number nor elements. */
function typeOfValue(value: Attribute): Type | undefined {
  switch (value.kind) {
    case "boolean":
      return I1;
    case "integer":
      return value.type ?? I64;
    case "float":
      return value.type ?? F64;
    case "dense":
    case "sparse":
    case "resource":
      return value.type;
    default:
      return undefined;
  }
}

function notAConstant(value: Attribute): string {
  return `The value of arith.constant must be a number or elements, but is ${shortened(attributeText(value))}.`;
}

const constantSyntax: OpSyntax = {
  parse(parser) {
    parser.readAttributes();
    // The type of an alias, or of a dialect's attribute, can't be told from the text here.
    if (parser.peek().startsWith("#")) return parser.guessRest();
    const value = parser.readAttribute();
    parser.setAttribute("value", value);
    parser.setResultTypes([typeOfValue(value) ?? parser.reject(notAConstant(value))]);
  },
  print: ({ attributes, attributesText }) => `${attributesText(["value"])} ${attributeText(attributes.get("value")!)}`,
};

function verifyConstant(op: OpView): Finding | undefined {
  const value = op.attribute("value");
  const [result] = op.resultTypes;
  if (!value || !result || value.kind === "dialect") return undefined;
  const type = typeOfValue(value);
  if (!type) return { code: "invalid-attribute", message: notAConstant(value) };
  if (surelyDiffer(type, result)) {
    const message = `The result of arith.constant is ${shown(result)}, but its value is ${shown(type)}.`;
    return { code: "type-mismatch", message };
  }
  if (result.kind !== "integer" || result.signedness === "signless") return undefined;
  const message = `arith.constant makes signless integers only. Write i${result.width} for ${result.text}.`;
  return { code: "invalid-type", message };
}

export const constant = all(syntax(constantSyntax), constantOf(), rule(verifyConstant));
