import type { Attribute } from "../../../core/attributes";
import type { OpView } from "../../../core/op-view";
import { complexType, I1, I64, keywordType, surelyDiffer, type Type } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import { constant } from "../../families/constant";
import { shown } from "../../findings";
import { broadcastShape, elementOf, shapeOf, type Shape } from "../../shapes";
import { CHLO_BROADCASTING } from "../names";
import { elementsAreCompatible } from "../rules/support/elements";
import { badType, type Problems } from "../rules/support/problems";
import { hloRule } from "../rules/support/rule";
import { checkResultTypes, checkTensor, tensorOf } from "../rules/support/tensors";
import { raggedDot } from "./dots";
import { topK } from "./top-k";

// Operands that can't be broadcast together are no error in chlo. They only leave the result's shape open.

function broadcast(left: Shape | undefined, right: Shape | undefined): Shape | undefined {
  return left && right && broadcastShape(left, right);
}

/** broadcast_dimensions says where the dimensions of the lower rank lie among those of the higher. */
function binaryShape(op: OpView): Shape | undefined {
  const [lhs, rhs] = op.operandTypes.map(shapeOf);
  const placement = op.attribute("broadcast_dimensions");
  if (!lhs || !rhs || !placement || lhs.length === rhs.length) return broadcast(lhs, rhs);
  const [low, high] = lhs.length < rhs.length ? [lhs, rhs] : [rhs, lhs];
  const axes = integersOf(placement);
  if (axes?.length !== low.length || new Set(axes).size < axes.length) return undefined;
  if (axes.some((axis) => high[axis] === undefined)) return undefined;
  const raised = high.map(() => 1);
  axes.forEach((axis, index) => (raised[axis] = low[index]));
  return broadcastShape(raised, high);
}

function* checkResultShape(op: OpView, shape: Shape | undefined): Problems {
  const result = tensorOf(op.resultTypes[0]);
  if (result && shape) yield* checkTensor("the result", result, { shape });
}

function* checkElements(name: string, type: Type, expected: Type, reason: string): Problems {
  if (!elementsAreCompatible(elementOf(type), expected))
    yield badType(`${name} must have elements of ${shown(expected)}, ${reason}, but is ${shown(type)}`);
}

function* checkBinary(op: OpView): Problems {
  const [lhs, rhs] = op.operandTypes;
  yield* checkElements("rhs", rhs, elementOf(lhs), "as lhs does");
  yield* checkResultShape(op, binaryShape(op));
}

function* checkComplex(op: OpView): Problems {
  yield* checkBinary(op);
  yield* checkElements("the result", op.resultTypes[0], complexType(elementOf(op.operandTypes[0])), "to match lhs");
}

function* checkSelect(op: OpView): Problems {
  const [pred, onTrue, onFalse] = op.operandTypes;
  yield* checkElements("on_false", onFalse, elementOf(onTrue), "as on_true does");
  yield* checkResultShape(op, broadcast(broadcast(shapeOf(onTrue), shapeOf(onFalse)), shapeOf(pred)));
}

function typeOfScalar(value: Attribute | undefined): Type | undefined {
  if (value?.kind === "integer") return value.type ?? I64;
  if (value?.kind === "float") return value.type ?? keywordType("f64");
  return value?.kind === "boolean" ? I1 : undefined;
}

function* checkConstantLike(op: OpView): Problems {
  const [type, [result]] = [typeOfScalar(op.attribute("value")), op.resultTypes];
  if (type && surelyDiffer(type, elementOf(result)))
    yield badType(`the value must be an element of the result, ${shown(result)}, but its type is ${shown(type)}`);
}

function* checkConstant(op: OpView): Problems {
  const value = op.attribute("value");
  if (value && "type" in value && value.type) yield* checkResultTypes(op.resultTypes, [value.type]);
}

export const CHLO_RULES: Refinements = {
  ...each(CHLO_BROADCASTING, hloRule(checkBinary)),
  broadcast_complex: hloRule(checkComplex),
  broadcast_select: hloRule(checkSelect),
  constant: all(constant(), hloRule(checkConstant)),
  constant_like: hloRule(checkConstantLike),
  ragged_dot: raggedDot,
  top_k: topK,
};
