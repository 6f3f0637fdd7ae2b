// What ops ask of quantized element types.
import { elementCount } from "../../../core/literals";
import type { Finding } from "../../../core/op";
import { surelyDiffer } from "../../../core/types";
import { all, type Refinements } from "../../assemble";
import { elementwise, inferConversion } from "../../families/elementwise";
import { fault, firstFinding, shown } from "../../findings";
import { perResultElement } from "../../kit/costs";
import { badType, described, needElementsOf } from "../../kit/needs";
import { differ } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { isQuantized, type Uniform } from "../../quant/quantized";
import { quantizationOf } from "./support/elements";
import { onceRanked, verified } from "./support/results";

type PerAxis = Uniform & { readonly axis: number };

function uniform(value: Value): Uniform | undefined {
  return quantizationOf(value.element);
}

function granularity({ axis }: Uniform): string {
  return axis === undefined ? "per tensor" : `along dimension ${axis}`;
}

function needSameStorage(value: Value, model: Value): Finding | undefined {
  const { storageWidth } = uniform(model)!;
  if (uniform(value)!.storageWidth === storageWidth) return undefined;
  return badType(value, `be stored in ${storageWidth} bits, as its ${model.label} is`);
}

/** It stands for the same real type as `model`, which need not be quantized. */
function needExpresses(value: Value, model: Value): Finding | undefined {
  const expected = isQuantized(model.element) ? uniform(model)?.expressed : model.element.text;
  if (!expected || (uniform(value)?.expressed ?? expected) === expected) return undefined;
  return badType(value, `express ${expected}, to match its ${model.label}`);
}

function needQuantizedAxis(value: Value, axis: number | undefined, role: string): Finding | undefined {
  if (axis === undefined || (uniform(value)?.axis ?? axis) === axis) return undefined;
  return badType(value, `be quantized along dimension ${axis}, which is ${role}`);
}

function needBothQuantized(left: Value, right: Value): Finding | undefined {
  if (isQuantized(left.element) === isQuantized(right.element)) return undefined;
  const [plain, quantized] = isQuantized(left.element) ? [right, left] : [left, right];
  return badType(plain, `be quantized, as its ${quantized.label} is`);
}

function needGranularityOf(result: Value, model: Value): Finding | undefined {
  if (uniform(result)!.axis === uniform(model)!.axis) return undefined;
  return badType(result, `be quantized ${granularity(uniform(model)!)}, as its ${model.label} is`);
}

export function needQuantizedSum(lhs: Value, rhs: Value, result: Value): Finding | undefined {
  if (![lhs, rhs, result].every(uniform)) return needBothQuantized(lhs, rhs) ?? needBothQuantized(lhs, result);
  const perAxis = [lhs, rhs].filter((operand) => uniform(operand)!.axis !== undefined);
  return (
    firstFinding([rhs, result], (other) => needSameStorage(other, lhs) ?? needExpresses(other, lhs)) ??
    firstFinding(perAxis.length > 0 ? perAxis : [lhs], (operand) => needGranularityOf(result, operand))
  );
}

/** For a product of an input and weights. The weights alone may be quantized, or all three tensors. */
function needQuantizedProduct(lhs: Value, rhs: Value, result: Value): Finding | undefined {
  if (!isQuantized(rhs.element)) return needBothQuantized(rhs, lhs) ?? needBothQuantized(rhs, result);
  const mixed = needBothQuantized(lhs, result);
  if (mixed || !uniform(rhs)) return mixed;
  if (!isQuantized(lhs.element)) return needExpresses(rhs, lhs) ?? needElementsOf(result, lhs);
  if (!uniform(lhs) || !uniform(result)) return undefined;
  return (
    needSameStorage(rhs, lhs) ??
    needExpresses(rhs, lhs) ??
    needExpresses(result, lhs) ??
    (uniform(rhs)!.axis === undefined ? needGranularityOf(result, rhs) : undefined)
  );
}

export function needQuantizedDot(
  lhs: Value,
  rhs: Value,
  result: Value,
  contracted: readonly number[],
): Finding | undefined {
  const weights = uniform(rhs);
  const offset = weights?.zeroPoints.find((point) => point !== 0);
  if (offset !== undefined) return badType(rhs, `have the zero point 0, not ${offset}`);
  if (weights?.axis !== undefined && contracted.includes(weights.axis))
    return badType(rhs, `not be quantized along dimension ${weights.axis}, which is contracted`);
  return needQuantizedProduct(lhs, rhs, result);
}

export function needQuantizedConvolution(
  [lhs, rhs]: Value[],
  result: Value,
  kernelFeature: number,
  resultFeature: number,
): Finding | undefined {
  return (
    needQuantizedAxis(rhs, kernelFeature, "its output feature") ??
    needQuantizedAxis(result, resultFeature, "its feature") ??
    needQuantizedProduct(lhs, rhs, result)
  );
}

/** An op that only moves elements keeps a per-tensor type. `perAxis` checks the other kind. */
function needMoved(
  operand: Value,
  result: Value,
  perAxis: (from: PerAxis, to: PerAxis) => Finding | undefined,
): Finding | undefined {
  const [from, to] = [uniform(operand), uniform(result)];
  if (!from || !to || (from.axis === undefined) !== (to.axis === undefined)) return undefined;
  if (from.axis !== undefined) return perAxis(from as PerAxis, to as PerAxis);
  if (!surelyDiffer(operand.element, result.element)) return undefined;
  return badType(result, `keep the operand's elements, ${shown(operand.element)}`);
}

/** `source` gives the slice of the operand that a slice of the result comes from. */
function needScalesKept(
  result: Value,
  from: PerAxis,
  to: PerAxis,
  source = (slice: number) => slice,
): Finding | undefined {
  return firstFinding(["scales", "zeroPoints"] as const, (key) => {
    const slice = to[key].findIndex((value, index) => value !== (from[key][source(index)] ?? value));
    if (slice < 0) return undefined;
    const which = `${key === "scales" ? "scale" : "zero point"} #${slice}`;
    return fault(
      "type-mismatch",
      `In ${result.op.name}, ${which} of the result must be the operand's, ${from[key][source(slice)]}, but is ${to[key][slice]}.`,
    );
  });
}

const MOVED_AXIS = "where the operand's quantized one goes";

export function needQuantizedTranspose(
  operand: Value,
  result: Value,
  permutation: readonly number[],
): Finding | undefined {
  return needMoved(
    operand,
    result,
    (from, to) =>
      needScalesKept(result, from, to) ?? needQuantizedAxis(result, permutation.indexOf(from.axis), MOVED_AXIS),
  );
}

export function needQuantizedBroadcast(operand: Value, result: Value, targets: readonly number[]): Finding | undefined {
  return needMoved(
    operand,
    result,
    (from, to) =>
      needQuantizedAxis(result, targets[from.axis], MOVED_AXIS) ??
      (operand.size(from.axis).value === 1 ? needScalesKept(result, from, to, () => 0) : undefined),
  );
}

function needSlicesKept(operand: Value, from: number, result: Value, to: number): Finding | undefined {
  if (differ(operand.size(from), result.size(to)))
    return badType(result, `keep the size of the quantized dimension, ${operand.size(from).value}`);
  if (!operand.staticShape || !result.staticShape) return undefined;
  const outer = elementCount(operand.staticShape.slice(0, from));
  if (elementCount(result.staticShape.slice(0, to)) === outer) return undefined;
  return badType(result, `keep the product of the sizes before the quantized dimension, ${outer}`);
}

export function needQuantizedReshape(operand: Value, result: Value): Finding | undefined {
  return needMoved(
    operand,
    result,
    (from, to) => needScalesKept(result, from, to) ?? needSlicesKept(operand, from.axis, result, to.axis),
  );
}

export const QUANTIZATION_RULES: Refinements = {
  uniform_quantize: all(
    elementwise(inferConversion),
    onceRanked(([operand], [result]) => needExpresses(result, operand)),
  ),
  uniform_dequantize: verified(inferConversion, perResultElement(), ([operand], [result]) => {
    const expressed = uniform(operand)?.expressed ?? result.element.text;
    return expressed === result.element.text
      ? undefined
      : badType(result, `have ${expressed} elements`, described(operand));
  }),
};
