// Ops that make a tensor out of no data: constants, iotas and random numbers.
import type { Finding } from "../../../core/op";
import { integerType, surelyDiffer } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { constant } from "../../families/constant";
import { like } from "../../families/elementwise";
import { shaped } from "../../families/making";
import { shown } from "../../findings";
import { free, perResultElement } from "../../kit/costs";
import { badType, described, needOnePerDimension, needShape } from "../../kit/needs";
import { computes, costs, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";
import { isQuantized } from "../../quant/quantized";
import { needShapeOperand } from "./reshapes";
import { enumOf, integerOf } from "./support/attributes";
import { quantizationOf, storedBits } from "./support/elements";
import { needAxis } from "./support/lists";
import { isStablehlo, onceRanked, onceResolved, verified } from "./support/results";
import { isRanked } from "./support/tensors";

const UI32 = integerType(32, "unsigned");

const needConstant: Check = (_, [result], op) => {
  const value = op.attribute("value");
  const data = value && "literal" in value ? value.type : undefined;
  if (!data || !isRanked(data) || !isRanked(result.type)) return undefined;
  // A quantized constant holds the integers that it is stored as.
  const width = quantizationOf(result.element)?.storageWidth;
  const isMismatch = isQuantized(result.element)
    ? data.shape.join() !== result.type.shape.join() ||
      (width !== undefined && !isQuantized(data.element) && storedBits(data.element) !== width)
    : surelyDiffer(data, result.type);
  return isMismatch ? badType(result, `match its value, which is ${shown(data)}`) : undefined;
};

function needIotaAxis(result: Value): Finding | undefined {
  const axis = integerOf(result.op, "iota_dimension");
  return axis === undefined ? undefined : needAxis("iota_dimension", axis, result);
}

const needRng: Check = ([low, , sizes], [result], op) =>
  enumOf(op, "rng_distribution") === "NORMAL" && low.element.kind !== "float"
    ? badType(low, "have floats for a NORMAL distribution")
    : needOnePerDimension(sizes, result);

export const SOURCE_RULES: Refinements = {
  ...each(
    ["replica_id", "partition_id"],
    verified(() => ({ sizes: [], element: UI32 }), free),
  ),
  constant: all(constant(), onceResolved(needConstant)),
  dynamic_iota: all(
    computes(([sizes]) => shaped(sizes), free),
    onceRanked(([sizes], [result], op) =>
      isStablehlo(op) ? (needIotaAxis(result) ?? needShapeOperand(sizes, result)) : undefined,
    ),
  ),
  iota: all(
    costs(free),
    onceRanked((_, [result]) => needIotaAxis(result)),
  ),
  rng: verified(([, high, sizes]) => ({ sizes: sizes.elements(), element: high.element }), perResultElement(), needRng),
  rng_bit_generator: all(
    computes(
      ([state]) => [like(state), undefined],
      (_, [, output]) => output.count,
    ),
    onceRanked(([initial], [final]) => needShape(final, initial.shape, () => described(initial))),
  ),
};
