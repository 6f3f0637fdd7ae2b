import type { Finding, OpView } from "../../../core/op";
import { DYNAMIC, type Type } from "../../../core/types";
import { all, type Refinement, type Refinements } from "../../assemble";
import { unchanged } from "../../families/elementwise";
import { fault, firstFinding, shown } from "../../findings";
import { free } from "../../kit/costs";
import { badType, needRank, needShape } from "../../kit/needs";
import { computes, costs, type Check } from "../../kit/rules";
import { fixed, UNKNOWN } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { CHOICE, flowing, WHILE } from "../../region-flows";
import type { Shape } from "../../shapes";
import { boundsOf, limitsOf } from "../bounds";
import { badSignature, bodyOf, needArity, needPredicate, type Body } from "./support/regions";
import { needResultCount, needResultTypes, onceResolved } from "./support/results";
import { isRanked, needElements, needWithinBounds, typesAreCompatible } from "./support/tensors";

/** `source` is what sets the expectation, with its verb. */
function needCompatible(
  body: Body,
  side: "takes" | "returns",
  expected: readonly Type[],
  source: string,
): Finding | undefined {
  const index = body[side].findIndex((type, position) => !typesAreCompatible(type, expected[position]));
  if (index < 0) return undefined;
  const which = side === "takes" ? `argument #${index} of ${body.name}` : `value #${index} that ${body.name} returns`;
  return badSignature(`${which} is ${shown(body[side][index])}, but ${source} ${shown(expected[index])}`);
}

/** The largest size in each dimension, where all are known. */
function largest(shapes: readonly Shape[]): Shape {
  return shapes.reduce((left, right) =>
    left.map((size, axis) => ([size, right[axis]].includes(DYNAMIC) ? DYNAMIC : Math.max(size, right[axis]))),
  );
}

/** The result may be any one of the choices. MLIR merges their bounds only if the first has some. */
function needAnyOf(result: Value, choices: readonly Type[]): Finding | undefined {
  const reason = (): string => `a branch returns ${shown(choices[0])}`;
  if (!isRanked(result.type) || !choices.every(isRanked))
    return choices.some((choice) => typesAreCompatible(result.type, choice))
      ? undefined
      : badType(result, "be of the same kind", reason());
  const shape = largest(choices.map((choice) => choice.shape));
  const limits = boundsOf(choices[0]) && largest(choices.map((choice) => limitsOf(choice)!));
  return (
    needShape(result, shape, reason) ??
    needElements(result, choices[0].element, reason()) ??
    needWithinBounds(result, { sizes: shape.map((size) => (size === DYNAMIC ? UNKNOWN : fixed(size))), limits })
  );
}

function needBranches(op: OpView, results: readonly Value[], role: (index: number) => string): Finding | undefined {
  if (op.regions.length === 0) return fault("structure", `${op.name} needs at least 1 branch.`);
  const branches = op.regions.map((_, index) => bodyOf(op, index, role(index)));
  if (!branches.every((branch) => branch !== undefined)) return undefined;
  const expected = branches[0].returns;
  return (
    firstFinding(
      branches,
      (branch) =>
        needArity(branch, 0, expected.length) ?? needCompatible(branch, "returns", expected, `${role(0)} returns`),
    ) ??
    needResultCount(op, expected.length) ??
    firstFinding(results, (result, index) =>
      needAnyOf(
        result,
        branches.map(({ returns }) => returns[index]),
      ),
    )
  );
}

function choice(role: (index: number) => string): Refinement {
  return all(
    flowing(CHOICE),
    onceResolved(([selector], results, op) => needRank(selector, 0) ?? needBranches(op, results, role)),
  );
}

const needLoop: Check = (_, results, op) => {
  const [carried, source] = [op.operandTypes, "the loop carries"];
  const [condition, body] = [bodyOf(op, 0, "the condition"), bodyOf(op, 1, "the body")];
  return (
    (condition &&
      (needArity(condition, carried.length, 1) ??
        needCompatible(condition, "takes", carried, source) ??
        needPredicate(condition))) ??
    (body &&
      (needArity(body, carried.length, carried.length) ??
        needCompatible(body, "takes", carried, source) ??
        needCompatible(body, "returns", carried, source))) ??
    needResultTypes(op, results, carried)
  );
};

export const CONTROL_FLOW_RULES: Refinements = {
  case: choice((index) => `branch #${index}`),
  if: choice((index) => (index === 0 ? "the true branch" : "the false branch")),
  optimization_barrier: all(
    computes((operands) => operands.map((operand) => unchanged(operand)), free),
    onceResolved((_, results, op) => needResultTypes(op, results, op.operandTypes)),
  ),
  return: costs(free),
  while: all(flowing(WHILE), onceResolved(needLoop)),
};
