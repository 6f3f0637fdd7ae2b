// The forms of control flow that hold their code in regions.
import type { Finding, OpView } from "../../core/op";
import { I1, surelyDiffer, tensorType, type Type } from "../../core/types";
import { segmentSizes } from "../../core/value-groups";
import { counted } from "../../text/wording";
import { all, facts, rule, type Refinements } from "../assemble";
import { fault, firstFinding, shown, terminatorOf } from "../findings";
import { CHOICE, WHILE } from "../region-flows";
import { checkLoop, needCompatible, resultsOf, type TypeList } from "./flows";
import { needRank } from "../kit/needs";
import { refinedRule, type Check } from "../kit/rules";

const YIELD = "tf.Yield";
const PREDICATE = tensorType([], I1);

function yieldOf(op: OpView, region: number): OpView | undefined {
  const terminator = terminatorOf(op, region);
  return terminator?.name === YIELD ? terminator : undefined;
}

function yielded(op: OpView, region: number, role: string): TypeList | undefined {
  const terminator = yieldOf(op, region);
  if (!terminator) return undefined;
  const related = { op: terminator, message: `The end of ${role}` };
  return { types: terminator.operandTypes, noun: "result", owner: role, related };
}

function argumentTypes(op: OpView, region: number): readonly Type[] | undefined {
  return op.regions[region].blocks[0]?.argumentTypes;
}

function argumentsOf(op: OpView, region: number, role: string): TypeList | undefined {
  const types = argumentTypes(op, region);
  return types && { types, noun: "argument", owner: role };
}

function checkBranches(op: OpView, roleOf: (region: number) => string): Finding | undefined {
  return firstFinding(op.regions, (_, region) => needCompatible(resultsOf(op), yielded(op, region, roleOf(region))));
}

const checkCase: Check = ([index], _, op) =>
  op.regions.length === 0
    ? fault("structure", `${op.name} needs a region for each branch, but has none.`)
    : (needRank(index, 0) ?? checkBranches(op, (region) => `branch #${region}`));

/** What the condition must do with the values that it yields, if it doesn't. */
function conditionDemand(terminator: OpView, taken: readonly Type[]): string | undefined {
  const [predicate, ...forwarded] = terminator.operandTypes;
  if (!predicate || (forwarded.length > 0 && forwarded.length !== taken.length)) {
    const found = counted(terminator.operandTypes.length, "value");
    return `yield a tensor<i1>, alone or followed by its ${counted(taken.length, "argument")}, but it yields ${found}`;
  }
  if (surelyDiffer(predicate, PREDICATE)) return `yield a tensor<i1> first, but it yields ${shown(predicate)}`;
  // Only the ops inside the loop may bear on its verdict.
  const isComputed = (operand: number): boolean =>
    terminator.definingOp(operand)?.parent?.name === terminator.parent?.name;
  const changed = forwarded.findIndex((type, index) => surelyDiffer(type, taken[index]) || isComputed(index + 1));
  return changed < 0 ? undefined : `pass its arguments on unchanged, but it yields another value for #${changed}`;
}

function verifyWhile(op: OpView): Finding | undefined {
  const terminator = yieldOf(op, 0);
  const demand = terminator && conditionDemand(terminator, argumentTypes(op, 0)!);
  if (demand) {
    const related = { op: terminator, message: "The end of the condition" };
    return { code: "signature-mismatch", message: `The condition of ${op.name} must ${demand}.`, related };
  }
  return checkLoop(op, {
    conditionArguments: argumentsOf(op, 0, "the condition"),
    bodyArguments: argumentsOf(op, 1, "the body"),
    bodyResults: yielded(op, 1, "the body"),
  });
}

/** `init` yields a state, which `next` and `finalize` take before their own arguments. Only counts are checked. */
function verifyGenerator(op: OpView): Finding | undefined {
  const mismatch = (region: string, found: string, expected: string): Finding =>
    fault("signature-mismatch", `The ${region} region of ${op.name} ${found}, but ${expected}.`);
  const passed = segmentSizes(op.attributes, "operand")?.[0];
  const taken = argumentTypes(op, 0)?.length;
  if (passed !== undefined && taken !== undefined && passed !== taken)
    return mismatch("init", `has ${counted(taken, "argument")}`, `the op passes it ${passed}`);
  const state = yieldOf(op, 0)?.operandTypes.length;
  if (state === undefined) return undefined;
  const initYields = `the init region yields ${counted(state, "value")}`;
  return firstFinding(["next", "finalize"], (name, index) => {
    const count = argumentTypes(op, index + 1)?.length ?? state;
    return count < state ? mismatch(name, `has ${counted(count, "argument")}`, initYields) : undefined;
  });
}

export const REGION_CONTROL_FLOW: Refinements = {
  IfRegion: all(
    facts({ regionFlow: CHOICE, actsThrough: "regions" }),
    rule((op) => checkBranches(op, (region) => `the ${region === 0 ? "then" : "else"} branch`)),
  ),
  CaseRegion: all(facts({ regionFlow: CHOICE, actsThrough: "regions" }), refinedRule(checkCase)),
  WhileRegion: all(facts({ regionFlow: WHILE, actsThrough: "regions" }), rule(verifyWhile)),
  GeneratorDatasetRegion: rule(verifyGenerator),
};
