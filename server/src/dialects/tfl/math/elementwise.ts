// Elementwise ops that their traits don't describe, or not in full.
import { stringValue } from "../../../core/attributes";
import { I32 } from "../../../core/types";
import { each, type Refinement, type Refinements } from "../../assemble";
import { ARITHMETIC, carrying, type Operation } from "../../families/arithmetic";
import {
  elementwise,
  inferBroadcast,
  inferBroadcastSelect,
  inferComparison,
  inferConversion,
  inferLike,
  inferRealPart,
  inferSelect,
  like,
  summation,
} from "../../families/elementwise";
import { described, needShape, unfit } from "../../kit/needs";
import { typeRule, type Check, type Infer } from "../../kit/rules";
import { shapesAgree } from "../../shapes";

/** For an op that may clamp what it computes. */
function unlessActivated(operation: Operation): Refinement {
  const inferElements = carrying(operation, inferBroadcast);
  return elementwise((operands, results, op) => {
    const isPlain = stringValue(op.attribute("fused_activation_function")) === "NONE";
    return (isPlain ? inferElements : inferBroadcast)(operands, results, op);
  });
}

/** The converter also writes it for operands that broadcast. */
const inferAnySelect: Infer = ([condition, x, y], results, op) => {
  const isPlain =
    shapesAgree(x.shape, y.shape) && (x.rank ?? 0) > 0 && (condition.rank ?? 2) <= 1 && condition.count !== 1;
  return (isPlain ? inferSelect : inferBroadcastSelect)([condition, x, y], results, op);
};

const checkPRelu: Check = ([input, alpha], [output]) => {
  const [shape, slopes] = [input.staticShape, alpha.staticShape];
  if (!shape) return undefined;
  if (
    slopes &&
    (slopes.length !== shape.length - 1 || slopes.some((size, axis) => ![1, shape[axis + 1]].includes(size)))
  )
    return unfit(alpha, "have each dimension of the input after the first, or 1 in its place", described(input));
  return output.staticShape && needShape(output, shape, () => described(input));
};

export const ELEMENTWISE: Refinements = {
  add: unlessActivated(ARITHMETIC.add),
  sub: unlessActivated(ARITHMETIC.subtract),
  mul: unlessActivated(ARITHMETIC.multiply),
  div: unlessActivated(ARITHMETIC.divide),
  floor_div: elementwise(inferBroadcast, ARITHMETIC.floorDivide),
  floor_mod: elementwise(inferBroadcast, ARITHMETIC.floorModulo),
  maximum: elementwise(inferBroadcast, ARITHMETIC.maximum),
  minimum: elementwise(inferBroadcast, ARITHMETIC.minimum),
  neg: elementwise(inferLike, ARITHMETIC.negate),
  equal: elementwise(inferComparison, ARITHMETIC.equal),
  not_equal: elementwise(inferComparison, ARITHMETIC.notEqual),
  less: elementwise(inferComparison, ARITHMETIC.less),
  less_equal: elementwise(inferComparison, ARITHMETIC.lessOrEqual),
  greater: elementwise(inferComparison, ARITHMETIC.greater),
  greater_equal: elementwise(inferComparison, ARITHMETIC.greaterOrEqual),
  logical_and: elementwise(inferBroadcast, ARITHMETIC.and),
  logical_or: elementwise(inferBroadcast, ARITHMETIC.or),
  logical_not: elementwise(inferLike, ARITHMETIC.not),
  select: elementwise(inferAnySelect, ARITHMETIC.select),
  select_v2: elementwise(inferBroadcastSelect, ARITHMETIC.select),
  cast: elementwise(inferConversion, ARITHMETIC.convert),
  ...each(["quantize", "dequantize", "NumericVerify"], elementwise(inferConversion)),
  ...each(["exp", "log", "fake_quant"], elementwise(inferLike)),
  ...each(["real", "imag", "complex_abs"], elementwise(inferRealPart)),
  bucketize: elementwise(([input]) => like(input, I32)),
  right_shift: elementwise(inferBroadcast),
  add_n: summation,
  prelu: typeRule(checkPRelu),
};
