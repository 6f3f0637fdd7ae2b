// Ops that only move or pick values can't requantize them, so all their quantized tensors share one type.
import { surelyDiffer, type Type } from "../../../core/types";
import { each, type Refinement, type Refinements } from "../../assemble";
import { fault, shown } from "../../findings";
import { typeRule } from "../../kit/rules";
import { isQuantized, storageOf, uniformOf } from "../../quant/quantized";

const STRICT_OPS = [
  ...["add_n", "maximum", "minimum", "reduce_max", "reduce_min", "topk_v2", "select", "select_v2", "fill", "tile"],
  ...["average_pool_2d", "max_pool_2d", "resize_bilinear", "resize_nearest_neighbor", "pad", "padv2", "mirror_pad"],
  ...["batch_to_space_nd", "space_to_batch_nd", "depth_to_space", "space_to_depth", "expand_dims", "squeeze"],
  ...["gather", "gather_nd", "scatter_nd", "slice", "strided_slice", "pack", "unpack", "split", "split_v"],
];

/** Whether an op lets two different types stand together. */
type Exemption = (left: Type, right: Type) => boolean;

const bothUnsignedBytes: Exemption = (...types) =>
  types.map(storageOf).every((storage) => storage?.storageWidth === 8 && !storage.isSigned);

const differOnlyInAxis: Exemption = (...types) => {
  // Blocks move with the data, and their scales are reordered.
  if (types.every((type) => uniformOf(type)?.blockAxes)) return true;
  const [left, right] = types.map((type) => {
    const uniform = uniformOf(type);
    if (uniform?.axis === undefined) return undefined;
    return [uniform.storageWidth, uniform.expressed, uniform.scales, uniform.zeroPoints].join(";");
  });
  return left !== undefined && left === right;
};

function sameScales(isExempt?: Exemption): Refinement {
  return typeRule((operands, results, op) => {
    if (!op.operandTypes.some(isQuantized) && results.length < 2) return undefined;
    const [first, ...others] = [...operands, ...results].filter(({ element }) => isQuantized(element));
    const other = others.find(
      ({ element }) => surelyDiffer(element, first.element) && !isExempt?.(element, first.element),
    );
    if (!other) return undefined;
    const [one, another] = [first, other].map(({ label, element }) => `its ${label} has ${shown(element)}`);
    return fault(
      "type-mismatch",
      `The quantized tensors of ${op.name} must share their scale and zero point, but ${one} and ${another}.`,
    );
  });
}

export const SAME_SCALES: Refinements = {
  ...each(STRICT_OPS, sameScales()),
  ...each(["reshape", "transpose"], sameScales(differOnlyInAxis)),
  concatenation: sameScales(bothUnsignedBytes),
};
