import type { OpView } from "../../../core/op-view";
import { DYNAMIC, type Type } from "../../../core/types";
import { all, each, type Refinements } from "../../assemble";
import { shown } from "../../findings";
import { CHOICE, flowing, FOR_EACH_ELEMENT, WHILE } from "../../region-flows";
import type { Shape } from "../../shapes";
import { badSignature, type Problems } from "./support/problems";
import { bodyOf, checkArity, checkReturnsPredicate } from "./support/regions";
import { hloRule } from "./support/rule";
import {
  checkRank,
  checkResultCount,
  checkResultTypes,
  checkTensor,
  isStatic,
  tensorOf,
  typesAreCompatible,
  withBoundsIf,
  type Inferred,
  type Tensor,
} from "./support/tensors";

/** `describe` names the place of one of `found`, and `source` is what sets the expectation, with its verb. */
function* checkCompatible(
  found: readonly Type[],
  expected: readonly Type[],
  describe: (index: number) => string,
  source: string,
): Problems {
  const index = found.findIndex((type, position) => !typesAreCompatible(type, expected[position]));
  if (index >= 0)
    yield badSignature(`${describe(index)} is ${shown(found[index])}, but ${source} ${shown(expected[index])}`);
}

/** What is known of a tensor that may be any one of these. */
function anyOf(tensors: readonly Tensor[]): Inferred {
  const merged = (key: "shape" | "limits"): Shape =>
    tensors[0][key].map((_, axis) => {
      const sizes = tensors.map((tensor) => tensor[key][axis]);
      return isStatic(sizes) ? sizes.reduce((left, right) => Math.max(left, right)) : DYNAMIC;
    });
  return withBoundsIf(tensors[0], { shape: merged("shape"), limits: merged("limits"), element: tensors[0].element });
}

function* checkBranches(op: OpView, selectorName: string, branchName: (index: number) => string): Problems {
  const selector = tensorOf(op.operandTypes[0]);
  if (selector) yield* checkRank(selectorName, selector, 0);
  if (op.regions.length === 0) yield { code: "structure", message: "there must be at least 1 branch" };
  const branches = op.regions.map((_, index) => bodyOf(op, index, branchName(index)));
  if (!branches.every((branch) => branch !== undefined)) return;
  const [first] = branches;
  for (const branch of branches) {
    yield* checkArity(branch, 0, first.returns.length);
    yield* checkCompatible(
      branch.returns,
      first.returns,
      (index) => `value #${index} of ${branch.name}`,
      `${first.name} returns`,
    );
  }
  yield* checkResultCount(op.resultTypes.length, first.returns.length);
  for (const [index, type] of op.resultTypes.entries()) {
    const [result, ...choices] = [type, ...branches.map(({ returns }) => returns[index])].map(tensorOf);
    if (result && choices.every((choice) => choice !== undefined))
      yield* checkTensor(`result #${index}`, result, anyOf(choices));
    else if (!branches.some(({ returns }) => typesAreCompatible(type, returns[index])))
      yield badSignature(
        `result #${index} is ${shown(type)}, but ${first.name} returns ${shown(first.returns[index])}`,
      );
  }
}

function* checkWhile(op: OpView): Problems {
  const carried = op.operandTypes;
  const [condition, body] = [bodyOf(op, 0, "the condition"), bodyOf(op, 1, "the body")];
  const source = "the loop carries";
  if (condition) {
    yield* checkArity(condition, carried.length, 1);
    yield* checkCompatible(condition.takes, carried, (index) => `argument #${index} of the condition`, source);
    yield* checkReturnsPredicate(condition);
  }
  if (body) {
    yield* checkArity(body, carried.length, carried.length);
    yield* checkCompatible(body.takes, carried, (index) => `argument #${index} of the body`, source);
    yield* checkCompatible(body.returns, carried, (index) => `value #${index} that the body returns`, source);
  }
  yield* checkResultTypes(op.resultTypes, carried);
}

export const CONTROL_FLOW_RULES: Refinements = {
  case: all(
    flowing(CHOICE),
    hloRule((op) => checkBranches(op, "the index", (index) => `branch #${index}`)),
  ),
  if: all(
    flowing(CHOICE),
    hloRule((op) => checkBranches(op, "pred", (index) => (index === 0 ? "the true branch" : "the false branch"))),
  ),
  optimization_barrier: hloRule((op) => checkResultTypes(op.resultTypes, op.operandTypes)),
  while: all(flowing(WHILE), hloRule(checkWhile)),
  ...each(
    ["all_reduce", "map", "reduce", "reduce_scatter", "reduce_window", "scatter", "select_and_scatter", "sort"],
    flowing(FOR_EACH_ELEMENT),
  ),
};
