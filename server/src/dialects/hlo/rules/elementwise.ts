import type { Finding } from "../../../core/op";
import { complexType, I1, type Type } from "../../../core/types";
import { type Refinement, type Refinements } from "../../assemble";
import { ARITHMETIC, carrying, type Operation } from "../../families/arithmetic";
import { elementwise, inferConversion, inferLike, like } from "../../families/elementwise";
import { needSameShapes } from "../../kit/agreement";
import { perResultElement } from "../../kit/costs";
import { needElementsOf } from "../../kit/needs";
import { type Check, type Infer } from "../../kit/rules";
import { merged } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { isQuantized } from "../../quant/quantized";
import { boundsOf } from "../bounds";
import { BINARY } from "../names";
import { needQuantizedSum } from "./quantization";
import { enumOf } from "./support/attributes";
import { realPart } from "./support/elements";
import { isStablehlo, verified } from "./support/results";
import { needWithinBounds, tightestLimits, withBounds, type Bounded } from "./support/tensors";

const UNARY = `cbrt ceil cosine count_leading_zeros exponential exponential_minus_one floor log log_plus_one logistic
  negate not popcnt reduce_precision round_nearest_afz round_nearest_even rsqrt sign sine sqrt tan tanh`.split(/\s+/);

const OPERATIONS: Readonly<Record<string, Operation | undefined>> = ARITHMETIC;

const COMPARISONS: Readonly<Record<string, Operation | undefined>> = {
  EQ: ARITHMETIC.equal,
  NE: ARITHMETIC.notEqual,
  LT: ARITHMETIC.less,
  LE: ARITHMETIC.lessOrEqual,
  GT: ARITHMETIC.greater,
  GE: ARITHMETIC.greaterOrEqual,
};

/** Adds the elements of small integer results, if the op of this name is one that programs compute sizes with. */
export function onIntegers(name: string, infer: Infer): Infer {
  if (name !== "compare") return OPERATIONS[name] ? carrying(OPERATIONS[name], infer) : infer;
  return (operands, results, op) => {
    const comparison = COMPARISONS[enumOf(op, "comparison_direction") ?? ""];
    return (comparison ? carrying(comparison, infer) : infer)(operands, results, op);
  };
}

function verifiedAs(name: string, infer: Infer, check?: Check): Refinement {
  return verified(onIntegers(name, infer), perResultElement(), check);
}

function mapping(resultElement: (element: Type) => Type): Infer {
  return ([operand]) => ({ ...withBounds(operand), element: resultElement(operand.element) });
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

const binary: Infer = ([lhs, rhs]) => mergedWith(lhs, rhs);

/** StableHLO's add alone may mix tensors that are quantized per tensor and per axis. */
const needAddends: Check = ([lhs, rhs], [result], op) => {
  if (!isStablehlo(op)) return undefined;
  const hasQuantized = [lhs, rhs, result].some(({ element }) => isQuantized(element));
  return hasQuantized ? needQuantizedSum(lhs, rhs, result) : needElementsOf(rhs, lhs);
};

function needScalarOrSameShape(value: Value, model: Value): Finding | undefined {
  return value.rank === 0 ? undefined : needSameShapes([model, value]);
}

/** MHLO's forgets the bounds. */
const compare: Infer = ([lhs], _, op) =>
  isStablehlo(op) ? withBounds(lhs, (value) => like(value, I1)) : like(lhs, I1);

const clamp: Infer = ([min, operand, max]) =>
  needScalarOrSameShape(min, operand) ?? needScalarOrSameShape(max, operand) ?? like(operand);

const select: Infer = ([pred, onTrue, onFalse]) => needScalarOrSameShape(pred, onTrue) ?? mergedWith(onTrue, onFalse);

export const ELEMENTWISE_RULES: Refinements = {
  ...Object.fromEntries(UNARY.map((name) => [name, elementwise(onIntegers(name, inferLike))])),
  ...Object.fromEntries(BINARY.map((name) => [name, verifiedAs(name, binary)])),
  ...Object.fromEntries(["abs", "real", "imag"].map((name) => [name, verifiedAs(name, mapping(realPart))])),
  add: verifiedAs("add", binary, needAddends),
  clamp: verifiedAs("clamp", clamp),
  compare: verifiedAs("compare", compare),
  complex: verifiedAs("complex", mapping(complexType)),
  convert: elementwise(inferConversion, ARITHMETIC.convert),
  is_finite: verifiedAs(
    "is_finite",
    mapping(() => I1),
  ),
  select: verifiedAs("select", select, ([, onTrue, onFalse]) => needElementsOf(onFalse, onTrue)),
};
