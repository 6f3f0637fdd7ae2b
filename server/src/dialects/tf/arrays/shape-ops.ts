// Ops that give a tensor's shape, or make a tensor of a given shape.
import { elementCount } from "../../../core/literals";
import type { Finding } from "../../../core/op-view";
import { DYNAMIC, type Type } from "../../../core/types";
import type { Refinements } from "../../assemble";
import { firstFinding, shown } from "../../findings";
import { rankOf } from "../../shapes";
import { subtypesOf } from "../../tf-type/compatibility";
import { badType, needCount, needOnePerDimension, needRank, needShape, unfit } from "../../kit/needs";
import { refinedRule, typeRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

function needShapeVector(result: Value, measured: Type | undefined): Finding | undefined {
  // TensorFlow lets a vector of any length stand for the shape of a scalar.
  const length = rankOf(measured) || DYNAMIC;
  return needRank(result, 1) ?? needShape(result, [length], () => `it is the shape of ${shown(measured!)}`);
}

const checkShapes: Check = (inputs, results, op) =>
  needCount(op, "result", inputs.length, "it gives the shape of each operand") ??
  firstFinding(results, (result, index) => needShapeVector(result, inputs[index].type));

const checkVariableShape: Check = ([variable], [result]) => {
  if (elementCount(variable.staticShape ?? []) !== 1) return unfit(variable, "hold exactly one resource");
  const subtypes = subtypesOf(variable.type);
  if (subtypes.length > 1) return badType(variable, "have at most one subtype");
  return needShapeVector(result, subtypes[0]);
};

export const SHAPE_OPS: Refinements = {
  Shape: typeRule(checkShapes),
  ShapeN: typeRule(checkShapes),
  VariableShape: typeRule(checkVariableShape),
  Size: typeRule((_, [size]) => needRank(size, 0)),
  Fill: refinedRule(([shape, value]) => needRank(shape, 1) ?? needRank(value, 0)),
  RandomUniform: refinedRule(([shape]) => needRank(shape, 1)),
  SetStaticDimensionBounds: typeRule(([input, bounds]) =>
    (input.rank ?? 0) > 2 ? unfit(input, "have rank 2 or less") : needOnePerDimension(bounds, input),
  ),
};
