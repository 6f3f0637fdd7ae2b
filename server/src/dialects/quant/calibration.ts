// The ops with which TensorFlow records what a quantizer needs: statistics, and regions with their own types.
import { attributeText, integerValue, type Attribute } from "../../core/attributes";
import { elementCount } from "../../core/literals";
import type { Finding, OpView } from "../../core/op";
import { DYNAMIC, surelyDiffer, type Type } from "../../core/types";
import { counted, shortened } from "../../text/wording";
import { rule, type Refinements } from "../assemble";
import { fault, shown } from "../findings";
import { elementOf, shapeOf, shapesAgree, shownShape, type Shape } from "../shapes";
import { isQuantized, quantizedFieldsOf } from "./quantized";

function checkStatistics(op: OpView, name: string, expected: Shape): Finding | undefined {
  const attribute = op.attribute(name);
  const type = attribute && "type" in attribute ? attribute.type : undefined;
  if (!type || (elementOf(type).kind === "float" && shapesAgree(shapeOf(type), expected))) return undefined;
  return fault(
    "invalid-attribute",
    `The ${name} of ${op.name} must be floats of the shape ${shownShape(expected)}, but is ${shown(type)}.`,
  );
}

/** A minimum and a maximum for the whole tensor, and for each element of the dimensions from `axis` on. */
function verifyStats(op: OpView): Finding | undefined {
  const [input] = op.operandTypes;
  if (input.kind !== "tensor")
    return { code: "type-mismatch", message: `${op.name} takes a tensor, not ${shown(input)}.` };
  const finding = checkStatistics(op, "layerStats", [2]);
  if (finding || !op.attribute("axisStats")) return finding;
  const axis = integerValue(op.attribute("axis"));
  if (axis === undefined)
    return {
      ...fault("invalid-attribute", `${op.name} has axisStats, so it needs the attribute 'axis'.`),
      missingAttribute: "axis",
    };
  const slice = axis < 0 ? undefined : input.shape?.slice(axis);
  return checkStatistics(op, "axisStats", [!slice || slice.includes(DYNAMIC) ? DYNAMIC : elementCount(slice), 2]);
}

/** A spec is the value's own element type, or a quantized type that expresses it. */
function specFits(spec: Attribute, value: Type): boolean {
  if (spec.kind !== "type" || spec.type.kind === "tensor" || spec.type.kind === "vector") return false;
  if (spec.type.hasAlias) return true;
  if (!isQuantized(spec.type)) return "shape" in value && !surelyDiffer(spec.type, value.element);
  const fields = quantizedFieldsOf(spec.type);
  return !fields || fields.expressed === elementOf(value).text;
}

function checkSpecs(op: OpView, name: string, noun: string, types: readonly Type[]): Finding | undefined {
  const specs = op.attribute(name);
  if (specs?.kind !== "array") return undefined;
  if (specs.elements.length !== types.length)
    return fault(
      "invalid-attribute",
      `${op.name} has ${counted(types.length, noun)}, but its ${name} has ${counted(specs.elements.length, "type")}.`,
    );
  const index = specs.elements.findIndex((spec, position) => !specFits(spec, types[position]));
  if (index < 0) return undefined;
  const spec = shortened(attributeText(specs.elements[index]));
  return fault(
    "invalid-attribute",
    `The ${name} of ${op.name} gives ${spec} for ${noun} #${index}, which doesn't describe the elements of ${shown(types[index])}.`,
  );
}

export const CALIBRATION: Refinements = {
  stats: rule(verifyStats),
  region: rule(
    (op) =>
      checkSpecs(op, "input_specs", "operand", op.operandTypes) ??
      checkSpecs(op, "output_specs", "result", op.resultTypes),
  ),
};
