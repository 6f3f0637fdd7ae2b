// tf.Const, whose result may say less than its value does.
import { surelyDiffer, type Type } from "../../../core/types";
import { all, type Refinements } from "../../assemble";
import { constant, heldType } from "../../families/constant";
import { shown } from "../../findings";
import { badType, briefShape, unfit } from "../../kit/needs";
import { typeRule, type Check } from "../../kit/rules";
import { broadcastShape, shapeOf } from "../../shapes";
import { isResource, isVariant, withoutRef } from "../../tf-type/compatibility";

function elementsAgree(held: Type, result: Type): boolean {
  if (held.kind !== "tensor" || result.kind !== "tensor") return !surelyDiffer(held, result);
  const areHandles = [held, result].every((type) => isResource(type) || isVariant(type));
  return areHandles || !surelyDiffer(withoutRef(held.element), withoutRef(result.element));
}

/** TensorFlow asks only that the two shapes can be broadcast. */
const checkConstant: Check = (_, [result], op) => {
  const held = heldType(op.attribute("value"));
  if (held && !elementsAgree(held, result.type)) return badType(result, `match its value, which is a ${shown(held)}`);
  const shape = shapeOf(held);
  if (!shape || !result.shape || broadcastShape(shape, result.shape)) return undefined;
  return unfit(result, `have the shape ${briefShape(shape)}`, "its value does");
};

export const CONSTANT: Refinements = {
  Const: all(typeRule(checkConstant), constant()),
  HostConst: constant(),
};
