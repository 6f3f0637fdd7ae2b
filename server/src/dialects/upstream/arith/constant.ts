// arith.constant {attributes} value : type
import { attributeText, integerValue, type Attribute } from "../../../core/attributes";
import { F64 } from "../../../core/elements/floats";
import type { OpSyntax } from "../../../core/op-syntax";
import { I1, I64, type Type } from "../../../core/types";
import { shortened } from "../../../text/wording";
import { all, syntax, type Refinement } from "../../assemble";
import { constant as constantOf } from "../../families/constant";
import { fault } from "../../findings";
import { badType, needType } from "../../kit/needs";
import { typeRule, type Check } from "../../kit/rules";
import { fixed } from "../../kit/sizes";
import { scalar } from "../integers";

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

const needValue: Check = (_, [result], op) => {
  const value = op.attribute("value");
  if (!value || value.kind === "dialect") return undefined;
  const [held, { type }] = [typeOfValue(value), result];
  if (!held) return fault("invalid-attribute", notAConstant(value));
  const hasSign = type.kind === "integer" && type.signedness !== "signless";
  return (
    needType(result, held, "its value is") ??
    (hasSign ? badType(result, `be signless, as i${type.width} is`) : undefined)
  );
};

/** The family's constants are tensors, and this one may be a single integer. */
const orScalar: Refinement = (definition) => ({
  ...definition,
  infer(op, known) {
    const value = integerValue(op.attribute("value"));
    if (!Number.isSafeInteger(value) || op.resultTypes[0]?.text === "i1") return definition.infer?.(op, known);
    return { results: [{ ...scalar(() => fixed(value!)), element: typeOfValue(op.attribute("value")!) }] };
  },
});

export const constant = all(syntax(constantSyntax), constantOf(), orScalar, typeRule(needValue));
