import type { Refinement, Refinements } from "../../assemble";
import { firstFinding } from "../../findings";
import { needSameShapes, needSameSize } from "../../kit/agreement";
import { perOperandElement } from "../../kit/costs";
import { integerOf } from "./support/attributes";
import { needAxis } from "./support/lists";
import { verified } from "./support/results";
import { withBounds } from "./support/tensors";

/** After the first operand come `vectorCount` that have a value for each feature. */
function batchNorm(vectorCount: number, hasFeatureResults: boolean, operationsPerElement: number): Refinement {
  return verified(([operand, ...others], _, op) => {
    const axis = integerOf(op, "feature_index");
    if (axis === undefined) return undefined;
    const perFeature = withBounds(operand, (value) => ({ sizes: [value.size(axis)], element: value.element }));
    return (
      firstFinding(others.slice(vectorCount), (gradient) => needSameShapes([operand, gradient])) ??
      needSameShapes(others.slice(0, vectorCount)) ??
      needAxis("feature_index", axis, operand) ??
      needSameSize(operand, axis, others[0], 0) ??
      (hasFeatureResults ? [withBounds(operand), perFeature, perFeature] : withBounds(operand))
    );
  }, perOperandElement(operationsPerElement));
}

// XLA expands these before it counts. Normalizing takes 4 operations, and the mean and the variance 3 more.
export const BATCH_NORM_RULES: Refinements = {
  batch_norm_grad: batchNorm(3, true, 10),
  batch_norm_inference: batchNorm(4, false, 4),
  batch_norm_training: batchNorm(2, true, 7),
};
