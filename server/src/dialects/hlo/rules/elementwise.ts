import type { Finding } from "../../../core/op-view";
import { complexType, I1, type Type } from "../../../core/types";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { alike, like } from "../../families/elementwise";
import { needSameShapes } from "../../kit/agreement";
import { perResultElement } from "../../kit/costs";
import { needElementsOf } from "../../kit/needs";
import { computes, type Check } from "../../kit/rules";
import { merged, pairwise } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { isQuantized } from "../../quant/quantized";
import { boundsOf } from "../bounds";
import { BINARY } from "../names";
import { needQuantizedSum } from "./quantization";
import { realPart } from "./support/elements";
import { extended, isStablehlo, onceRanked, verified } from "./support/results";
import { needWithinBounds, tightestLimits, withBounds, type Bounded } from "./support/tensors";

const UNARY = `cbrt ceil cosine count_leading_zeros exponential exponential_minus_one floor log log_plus_one logistic
  negate not popcnt reduce_precision round_nearest_afz round_nearest_even rsqrt sign sine sqrt tan tanh`.split(/\s+/);

/** What programs with dynamic shapes compute their sizes with. */
const ON_SIZES: Readonly<Record<string, (left: number, right: number) => number>> = {
  add: (left, right) => left + right,
  divide: (left, right) => Math.trunc(left / right),
  maximum: Math.max,
  minimum: Math.min,
  multiply: (left, right) => left * right,
  subtract: (left, right) => left - right,
};

/** For an op whose traits verify it. */
export const keepsType: Refinement = computes((operands) => alike(operands), perResultElement());

function elementMapping(resultElement: (element: Type) => Type): Refinement {
  return verified(
    ([operand]) => ({ ...withBounds(operand), element: resultElement(operand.element) }),
    perResultElement(),
  );
}

/** The result has every size that either has. MLIR merges their bounds only if the first has some. */
function mergedWith(left: Value, right: Value): Finding | Bounded {
  const limits = boundsOf(left.type) && tightestLimits([left, right]);
  return (
    needSameShapes([left, right]) ??
    needWithinBounds(right, withBounds(left)) ?? {
      sizes: merged([left.sizes, right.sizes]),
      limits,
      element: left.element,
    }
  );
}

function binary(name: string): Refinement {
  const compute = ON_SIZES[name];
  return verified(([lhs, rhs]) => {
    const elements: Bounded["elements"] = compute && (() => pairwise(lhs.elements(), rhs.elements(), compute));
    return extended(mergedWith(lhs, rhs), { elements });
  }, perResultElement());
}

/** StableHLO's add alone may mix tensors that are quantized per tensor and per axis. */
const needAddends: Check = ([lhs, rhs], [result], op) => {
  if (!isStablehlo(op)) return undefined;
  const hasQuantized = [lhs, rhs, result].some(({ element }) => isQuantized(element));
  return hasQuantized ? needQuantizedSum(lhs, rhs, result) : needElementsOf(rhs, lhs);
};

function needScalarOrSameShape(value: Value, model: Value): Finding | undefined {
  return value.rank === 0 ? undefined : needSameShapes([model, value]);
}

const convert = computes(([operand], [result]) => {
  const holdsAnySize = /^(?:u?i(?:32|64)|index)$/.test(result.element.text);
  return { sizes: operand.sizes, elements: holdsAnySize ? () => operand.elements() : undefined };
}, perResultElement());

export const ELEMENTWISE_RULES: Refinements = {
  ...each(UNARY, keepsType),
  ...Object.fromEntries(BINARY.map((name) => [name, binary(name)])),
  ...each(["abs", "real", "imag"], elementMapping(realPart)),
  add: all(onceRanked(needAddends), binary("add")),
  clamp: verified(
    ([min, operand, max]) =>
      needScalarOrSameShape(min, operand) ?? needScalarOrSameShape(max, operand) ?? like(operand),
    perResultElement(),
  ),
  compare: verified(([lhs]) => like(lhs, I1), perResultElement()),
  complex: elementMapping(complexType),
  convert,
  is_finite: elementMapping(() => I1),
  select: verified(
    ([pred, onTrue, onFalse]) => needScalarOrSameShape(pred, onTrue) ?? mergedWith(onTrue, onFalse),
    perResultElement(),
    ([, onTrue, onFalse]) => needElementsOf(onFalse, onTrue),
  ),
};
