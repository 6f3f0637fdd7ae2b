// quant.qcast, quant.dcast and quant.scast.
import type { Finding } from "../../core/op";
import { counted } from "../../text/wording";
import { all, format, type Refinement, type Refinements } from "../assemble";
import { inferConversion } from "../families/elementwise";
import { shown } from "../findings";
import { free, perResultElement } from "../kit/costs";
import { badType, described } from "../kit/needs";
import { computes, typeRule, type Cost } from "../kit/rules";
import type { Value } from "../kit/value";
import { sizesAgree } from "../shapes";
import { isPerTensor, isQuantized, quantizedFieldsOf, storageOf, uniformOf } from "./quantized";

function needGranularity(value: Value): Finding | undefined {
  const [uniform, { shape }] = [uniformOf(value.type), value];
  if (!uniform || isPerTensor(uniform)) return undefined;
  if (value.type.kind !== "tensor") return badType(value, "have only one scale, as it is a scalar");
  if (!shape) return undefined;
  const { axis, blockAxes, scales } = uniform;
  const outside = (blockAxes ?? [axis!]).find((dimension) => dimension >= shape.length);
  if (outside !== undefined)
    return badType(value, `not be quantized along dimension ${outside}, as it has rank ${shape.length}`);
  if (axis === undefined || sizesAgree(shape[axis], scales.length)) return undefined;
  return badType(value, `have ${counted(shape[axis], "scale")} for dimension ${axis}, not ${scales.length}`);
}

function needExpressed(quantized: Value, real: Value): Finding | undefined {
  const fields = quantizedFieldsOf(quantized.type);
  if (!fields || fields.expressed === real.element.text) return undefined;
  return badType(quantized, `express ${shown(real.element)}`, described(real));
}

function needStorage(quantized: Value, stored: Value): Finding | undefined {
  const [width, { element }] = [storageOf(quantized.type)?.storageWidth, stored];
  if (width === undefined || element.kind !== "integer" || element.width === width) return undefined;
  return badType(stored, `have elements of ${width} bits`, described(quantized));
}

function cast(needOtherSide: (quantized: Value, other: Value) => Finding | undefined, cost: Cost): Refinement {
  return all(
    format("$input attr-dict ':' type($input) 'to' type($result)"),
    computes(inferConversion, cost),
    typeRule(([input], [result]) => {
      const [quantized, other] = isQuantized(input.type) ? [input, result] : [result, input];
      return needOtherSide(quantized, other) ?? needGranularity(quantized);
    }),
  );
}

export const CASTS: Refinements = {
  qcast: cast(needExpressed, perResultElement()),
  dcast: cast(needExpressed, perResultElement()),
  scast: cast(needStorage, free),
};
