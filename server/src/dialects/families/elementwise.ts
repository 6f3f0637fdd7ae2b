// Ops that work on each element by itself.
import type { Inferred } from "../../core/inference";
import { I1, type Type } from "../../core/types";
import type { Refinement } from "../assemble";
import { firstFinding } from "../findings";
import { needBroadcastable, needSameShapes, needSameSize } from "../kit/agreement";
import { perResultElement, times } from "../kit/costs";
import { amended } from "../kit/outcomes";
import { computes, type Infer, type Outcome } from "../kit/rules";
import { broadcast, either, merged } from "../kit/sizes";
import type { Value } from "../kit/value";
import { carrying, type Operation } from "./arithmetic";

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

export const inferLike: Infer = ([operand]) => like(operand);

/** The result has the first operand's shape, and elements of its own choice. */
export const inferConversion: Infer = ([{ sizes }]) => ({ sizes });

export const inferRealPart: Infer = ([input]) =>
  like(input, input.element.kind === "complex" ? input.element.element : input.element);

export const inferAlike: Infer = (operands) => alike(operands);

export const inferBroadcast: Infer = (operands) => broadcasted(operands);

export const inferComparison: Infer = (operands) => broadcasted(operands, I1);

export const inferBroadcastSelect: Infer = (operands) => broadcasted(operands, operands[1].element);

/** The condition is a scalar, or chooses rows, or has the shape of the values. */
export const inferSelect: Infer = ([condition, ...values]) =>
  amended(alike((condition.rank ?? 0) > 1 ? [...values, condition] : values), ({ sizes, element }) => {
    if (condition.rank !== 1 || !sizes?.length) return { sizes, element };
    const conflict = firstFinding(values, (value) => needSameSize(condition, 0, value, 0));
    return conflict ?? { sizes: sizes.with(0, either(sizes[0], condition.size(0))), element };
  });

/** An op that takes one operation for each element of its result. */
export function elementwise(infer: Infer, operation?: Operation): Refinement {
  return computes(operation ? carrying(operation, infer) : infer, perResultElement());
}

/** The sum of any number of operands. */
export const summation: Refinement = computes(inferAlike, ({ length }, [sum]) =>
  times(Math.max(length - 1, 0), sum.count),
);

const SAME_SHAPE = ["SameOperandsAndResultShape", "SameOperandsAndResultTypeResolveRef"];

/** An op whose traits tie its result's shape to its operands' is elementwise, unless a table says otherwise. */
export const elementwiseByTraits: Refinement = (definition) => {
  const { traits = [] } = definition;
  if (traits.includes("ResultsBroadcastableShape")) return elementwise(inferBroadcast)(definition);
  return traits.some((trait) => SAME_SHAPE.includes(trait)) ? elementwise(inferAlike)(definition) : definition;
};
