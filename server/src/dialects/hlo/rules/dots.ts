import type { Attribute } from "../../../core/attributes";
import type { Fields } from "../../../core/fields";
import type { Finding, OpView } from "../../../core/op";
import { all, type Refinements } from "../../assemble";
import { arrayElements } from "../../constants";
import { einsum } from "../../families/einsum";
import { multiplied, productCost, type AxisPair, type Product } from "../../families/product";
import { firstFinding } from "../../findings";
import { badAttribute, unfit } from "../../kit/needs";
import { amended } from "../../kit/outcomes";
import { computes, needOutcome, type Check, type Cost, type Infer, type Outcome } from "../../kit/rules";
import type { Value } from "../../kit/value";
import { needQuantizedDot } from "./quantization";
import { fieldsOf } from "./support/attributes";
import { listField, needAxes, needSameLength, type List } from "./support/lists";
import { onceRanked } from "./support/results";

/** Each has the list of lhs, then that of rhs. */
export interface DotNumbers {
  readonly batch: readonly List[];
  readonly contracted: readonly List[];
}

export function dotNumbersIn(op: OpView, fields: Fields): DotNumbers {
  const [batch, contracted] = ["batching", "contracting"].map((role) =>
    ["lhs", "rhs"].map((side) => listField(op, fields, `${side}_${role}_dimensions`)),
  );
  return { batch, contracted };
}

export function dotNumbersOf(op: OpView): DotNumbers | undefined {
  const fields = fieldsOf(op.attribute("dot_dimension_numbers"));
  return fields && dotNumbersIn(op, fields);
}

function productIn({ batch, contracted }: DotNumbers): Product {
  const pairs = ([left, right]: readonly List[]): AxisPair[] =>
    left.values.map((axis, index) => [axis, right.values[index]]);
  return { batch: pairs(batch), contracted: pairs(contracted) };
}

/** The result may have any elements. */
function shapeOfProduct(lhs: Value, rhs: Value, product: Product): Outcome {
  return amended(multiplied(lhs, rhs, product), ({ sizes }) => ({ sizes }));
}

function contraction(lhs: Value, rhs: Value, numbers: DotNumbers): Outcome {
  const { batch, contracted } = numbers;
  return (
    firstFinding([lhs, rhs], (operand, side) => needAxes([batch[side], contracted[side]], operand)) ??
    firstFinding([batch, contracted], ([left, right]) => needSameLength(right, left)) ??
    shapeOfProduct(lhs, rhs, productIn(numbers))
  );
}

/** MLIR takes the sizes of the batch from lhs alone. */
export function contractionAsVerified(lhs: Value, rhs: Value, numbers: DotNumbers): Outcome {
  const batch = numbers.batch[0].values.map((axis) => lhs.size(axis));
  return amended(contraction(lhs, rhs, numbers), ({ sizes }) => ({
    sizes: sizes?.map((size, axis) => batch[axis] ?? size),
  }));
}

export const dotGeneralCost: Cost = ([lhs, rhs], [result], op) => {
  const numbers = dotNumbersOf(op);
  return numbers && productCost(lhs, rhs, result, productIn(numbers));
};

function precisionsOf(op: OpView): readonly Attribute[] {
  return arrayElements(op.attribute("precision_config")) ?? [];
}

export function needPrecisionCount(op: OpView): Finding | undefined {
  const { length } = precisionsOf(op);
  if (length <= 2) return undefined;
  return badAttribute(op, "precision_config", `a list of ${length}`, "have at most a value for lhs and one for rhs");
}

function needDefaultPrecision(op: OpView): Finding | undefined {
  const raised = precisionsOf(op)
    .map((precision) => fieldsOf(precision)?.value)
    .find((value) => value && value !== "DEFAULT");
  if (!raised || !op.attribute("algorithm")) return undefined;
  return badAttribute(op, "precision_config", String(raised), "be DEFAULT, because an algorithm fixes the precision");
}

const LAST_WITH_FIRST: Product = { contracted: [[-1, 0]], batch: [] };

const dot: Infer = ([lhs, rhs]) =>
  firstFinding([lhs, rhs], (operand) =>
    [1, 2].includes(operand.rank ?? 1) ? undefined : unfit(operand, "be a vector or a matrix"),
  ) ?? shapeOfProduct(lhs, rhs, LAST_WITH_FIRST);

const needDotGeneral: Check = ([lhs, rhs], [result], op) => {
  const numbers = dotNumbersOf(op);
  return (
    needPrecisionCount(op) ??
    needDefaultPrecision(op) ??
    (numbers &&
      (needOutcome(op, contractionAsVerified(lhs, rhs, numbers)) ??
        needQuantizedDot(lhs, rhs, result, numbers.contracted[1].values)))
  );
};

export const DOT_RULES: Refinements = {
  einsum: einsum("einsum_config"),
  dot: all(
    computes(dot, ([lhs, rhs], [result]) => productCost(lhs, rhs, result, LAST_WITH_FIRST)),
    onceRanked((operands, results, op) => needPrecisionCount(op) ?? needOutcome(op, dot(operands, results, op))),
  ),
  dot_general: all(
    computes(([lhs, rhs], _, op) => {
      const numbers = dotNumbersOf(op);
      return numbers && contraction(lhs, rhs, numbers);
    }, dotGeneralCost),
    onceRanked(needDotGeneral),
  ),
};
