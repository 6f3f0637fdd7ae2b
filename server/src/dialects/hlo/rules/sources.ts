// Ops that make a tensor out of no data: constants, iotas and random numbers.
import type { OpView } from "../../../core/op-view";
import { DYNAMIC, integerType, surelyDiffer } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { constant } from "../../families/constant";
import { shown } from "../../findings";
import { isQuantized } from "../../quant/quantized";
import { checkAxis, constantList, enumOf, integerOf } from "./support/attributes";
import { quantizationOf, storedBits } from "./support/elements";
import { badType, type Problems } from "./support/problems";
import { hloRule, isStablehlo, tensorRule, type TensorOp } from "./support/rule";
import { checkLengthIsRank, checkShapeOperand } from "./support/shape-operands";
import { checkResults, checkSameShape, tensorOf } from "./support/tensors";

const UI32 = integerType(32, "unsigned");

function* checkConstant(op: OpView): Problems {
  const value = op.attribute("value");
  const written = value && "literal" in value ? value.type : undefined;
  const [data, result] = [written && tensorOf(written), tensorOf(op.resultTypes[0])];
  if (!data || !result) return;
  // A quantized constant holds the integers that it is stored as.
  const width = quantizationOf(result.element)?.storageWidth;
  const isMismatch = isQuantized(result.element)
    ? data.shape.join() !== result.shape.join() ||
      (width !== undefined && !isQuantized(data.element) && storedBits(data.element) !== width)
    : surelyDiffer(data.type, result.type);
  if (isMismatch) yield badType(`the value is ${shown(data.type)}, but the result is ${shown(result.type)}`);
}

function* checkIota({ op, results: [result] }: TensorOp): Problems {
  const axis = integerOf(op, "iota_dimension");
  if (axis !== undefined) yield* checkAxis("iota_dimension", axis, result.shape.length, "the result");
}

function* checkDynamicIota(iota: TensorOp): Problems {
  if (!isStablehlo(iota.op)) return;
  yield* checkIota(iota);
  yield* checkShapeOperand(iota, 0, "output_shape");
}

function* checkRng({ op, operands: [low, high, sizes], results: [result] }: TensorOp): Problems {
  if (enumOf(op, "rng_distribution") === "NORMAL" && low.element.kind !== "float")
    yield badType(`a NORMAL distribution needs floats, but a is ${shown(low.type)}`);
  yield* checkLengthIsRank("shape", sizes, "the result", result);
  const shape = constantList(op, 2, "shape", result.shape.length)?.values ?? result.shape.map(() => DYNAMIC);
  yield* checkResults([result], [{ shape, element: high.element }]);
}

export const SOURCE_RULES: Refinements = {
  ...each(
    ["replica_id", "partition_id"],
    tensorRule(({ results }) => checkResults(results, [{ shape: [], element: UI32 }])),
  ),
  constant: all(constant(), hloRule(checkConstant)),
  dynamic_iota: tensorRule(checkDynamicIota),
  iota: tensorRule(checkIota),
  rng: tensorRule(checkRng),
  rng_bit_generator: tensorRule(({ operands: [initial], results: [final] }) =>
    checkSameShape("output_state", final, "initial_state", initial),
  ),
};
