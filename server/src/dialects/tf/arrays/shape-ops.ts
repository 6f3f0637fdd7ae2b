// Ops that give a tensor's shape, or make a tensor of a given shape.
import { elementCount } from "../../../core/literals";
import type { Finding } from "../../../core/op";
import { DYNAMIC, type Type } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { unchanged } from "../../families/elementwise";
import {
  filledLike,
  inferBroadcastArgs,
  inferFill,
  inferRange,
  inferRank,
  inferSize,
  shaped,
  shapeVector,
} from "../../families/making";
import { moves } from "../../families/moving";
import { firstFinding, shown } from "../../findings";
import { free } from "../../kit/costs";
import { badType, needCount, needOnePerDimension, needRank, needShape, unfit } from "../../kit/needs";
import { costs, refinedRule, typeRule, type Check, type Infer } from "../../kit/rules";
import type { Value } from "../../kit/value";
import { rankOf } from "../../shapes";
import { subtypesOf } from "../../tf-type/compatibility";
import { contentOf, shapeAttribute } from "./declared";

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

/** The op's attribute `shape` settles the result. */
const inferDeclared: Infer = (_operands, _results, op) => ({ sizes: shapeAttribute(op) });

export const SHAPE_OPS: Refinements = {
  ...each(
    ["Shape", "ShapeN"],
    all(
      typeRule(checkShapes),
      moves((inputs) => inputs.map(shapeVector)),
    ),
  ),
  VariableShape: all(
    typeRule(checkVariableShape),
    moves(([variable]) => shapeVector(contentOf(variable))),
  ),
  Size: all(
    typeRule((_, [size]) => needRank(size, 0)),
    moves(inferSize),
  ),
  Rank: moves(inferRank),
  BroadcastArgs: moves(inferBroadcastArgs),
  Fill: all(
    refinedRule(([shape, value]) => needRank(shape, 1) ?? needRank(value, 0)),
    moves(inferFill),
  ),
  Empty: moves(([shape]) => shaped(shape)),
  ZerosLike: moves(filledLike(0)),
  OnesLike: moves(filledLike(1)),
  Range: moves(inferRange),
  LinSpace: moves(([start, , count]) => ({ sizes: [count.entry()], element: start.element })),
  ...each(["PlaceholderV2", "ImmutableConst", "_ParallelConcatStart", "TPUDummyInput"], moves(inferDeclared)),
  ...each(["Placeholder", "FakeParam"], costs(free)),
  SetStaticDimensionBounds: all(
    typeRule(([input, bounds]) =>
      (input.rank ?? 0) > 2 ? unfit(input, "have rank 2 or less") : needOnePerDimension(bounds, input),
    ),
    moves(([input]) => unchanged(input)),
  ),
};
