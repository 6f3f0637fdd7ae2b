// Ops that work on each element by itself.
import type { Inferred } from "../../core/inference";
import type { Type } from "../../core/types";
import { needBroadcastable, needSameShapes } from "../kit/agreement";
import type { Outcome } from "../kit/rules";
import { broadcast, merged } from "../kit/sizes";
import type { Value } from "../kit/value";

/** The result has the operand's shape. */
export function like(operand: Value, element: Type = operand.element): Inferred {
  return { sizes: operand.sizes, element };
}

/** The result is the operand. */
export function unchanged(operand: Value, element: Type = operand.element): Inferred {
  return { sizes: operand.sizes, element, elements: () => operand.elements() };
}

/** The operands and the result have one shape. */
export function alike(operands: readonly Value[], element: Type | undefined = operands[0]?.element): Outcome {
  return needSameShapes(operands) ?? { sizes: merged(operands.map(({ sizes }) => sizes)), element };
}

/** The operands are broadcast against each other, by NumPy's rule. */
export function broadcasted(operands: readonly Value[], element: Type = operands[0].element): Outcome {
  const shapes = operands.map(({ sizes }) => sizes);
  const sizes = shapes.every((shape) => shape !== undefined) ? shapes.reduce(broadcast) : undefined;
  return needBroadcastable(operands) ?? { sizes, element };
}
