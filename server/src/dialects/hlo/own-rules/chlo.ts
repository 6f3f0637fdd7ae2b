import type { Attribute } from "../../../core/attributes";
import type { Finding } from "../../../core/op";
import { complexType, I1, I64, keywordType, surelyDiffer, type Type } from "../../../core/types";
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { constant } from "../../families/constant";
import { broadcasted, elementwise, inferAlike, like } from "../../families/elementwise";
import { firstFinding, shown } from "../../findings";
import { needSameSize } from "../../kit/agreement";
import { free } from "../../kit/costs";
import { badType, described } from "../../kit/needs";
import { computes, type Check, type Infer, type Outcome } from "../../kit/rules";
import { broadcast, ONE } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { CHLO_BINARY, CHLO_BROADCASTING } from "../names";
import { onIntegers } from "../rules/elementwise";
import { listOf, needAxes, needOnePerAxis } from "../rules/support/lists";
import { needResults, needResultTypes, onceResolved } from "../rules/support/results";
import { isRanked, needElements } from "../rules/support/tensors";
import { raggedDot } from "./dots";
import { topK } from "./top-k";

const UNARY = `_asin_acos_kernel acos acosh asin asinh atan atanh bessel_i1e conj cosh digamma erf erf_inv erfc lgamma
  sinh square tan`.split(/\s+/);

/** broadcast_dimensions says where the dimensions of the lower rank lie among those of the higher. */
function placed(operands: readonly Value[], element: Type): Outcome {
  const [lhs, rhs] = operands;
  const isPlaced = operands.length === 2 && lhs.op.attribute("broadcast_dimensions");
  if (!isPlaced || !lhs.sizes || !rhs.sizes || lhs.rank === rhs.rank) return broadcasted(operands, element);
  const [low, high] = lhs.rank! < rhs.rank! ? [lhs, rhs] : [rhs, lhs];
  const axes = listOf(lhs.op, "broadcast_dimensions");
  if (!axes) return undefined;
  const raised = high.sizes!.map((_, axis) => (axes.values.includes(axis) ? low.size(axes.values.indexOf(axis)) : ONE));
  return (
    needOnePerAxis(axes, low) ??
    needAxes([axes], high) ??
    firstFinding(axes.values, (axis, index) =>
      [low.size(index).value, high.size(axis).value].includes(1)
        ? undefined
        : needSameSize(low, index, high, axis, "broadcasts"),
    ) ?? { sizes: broadcast(raised, high.sizes!), element }
  );
}

/** Operands that can't be broadcast together are no error in chlo. They only leave the result's shape open. */
function needBroadcastShape(result: Value): Finding | undefined {
  const inference = isRanked(result.type) ? result.op.definition?.infer?.(result.op) : undefined;
  const inferred = inference && "results" in inference ? inference.results[0] : undefined;
  return needResults(result.op, [result], { sizes: inferred?.sizes });
}

/** The last two operands have the same elements. */
const needBroadcast: Check = (operands, [result]) => {
  const [left, right] = operands.slice(-2);
  return needElements(right, left.element, described(left)) ?? needBroadcastShape(result);
};

function broadcasting(name: string, resultElement = (element: Type): Type => element): Refinement {
  const infer: Infer = (operands) => placed(operands, resultElement(operands[1].element));
  return all(elementwise(onIntegers(name.replace("broadcast_", ""), infer)), onceResolved(needBroadcast));
}

function typeOfScalar(value: Attribute | undefined): Type | undefined {
  if (value?.kind === "integer") return value.type ?? I64;
  if (value?.kind === "float") return value.type ?? keywordType("f64");
  return value?.kind === "boolean" ? I1 : undefined;
}

const needValueAsElement: Check = (_, [result], op) => {
  const type = typeOfScalar(op.attribute("value"));
  return type && surelyDiffer(type, result.element)
    ? badType(result, `have ${shown(type)} elements, as its value is one`)
    : undefined;
};

const needTypeOfValue: Check = (_, results, op) => {
  const value = op.attribute("value");
  return value && "type" in value && value.type ? needResultTypes(op, results, [value.type]) : undefined;
};

export const CHLO_RULES: Refinements = {
  ...each([...UNARY, ...CHLO_BINARY, "mulhi"], elementwise(inferAlike)),
  ...each(
    ["is_inf", "is_neg_inf", "is_pos_inf"],
    elementwise(([operand]) => like(operand, I1)),
  ),
  ...Object.fromEntries([...CHLO_BROADCASTING, "broadcast_select"].map((name) => [name, broadcasting(name)])),
  broadcast_compare: broadcasting("compare", () => I1),
  broadcast_complex: all(
    broadcasting("complex", complexType),
    onceResolved(([lhs], [result]) => needElements(result, complexType(lhs.element), described(lhs))),
  ),
  constant: all(constant(), onceResolved(needTypeOfValue)),
  constant_like: all(
    computes(([{ sizes }], _, op) => ({ sizes, element: typeOfScalar(op.attribute("value")) }), free),
    onceResolved(needValueAsElement),
  ),
  ragged_dot: raggedDot,
  top_k: topK,
};
