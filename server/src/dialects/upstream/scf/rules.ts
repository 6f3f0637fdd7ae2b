import { integerValue } from "../../../core/attributes";
import type { Finding, OpView } from "../../../core/op";
import type { Type } from "../../../core/types";
import { counted } from "../../../text/wording";
import { constantOperand, integersOf } from "../../constants";
import { compareTypeLists, fault, firstFinding } from "../../findings";
import { badConstant } from "../../kit/needs";
import { needIndexList, type SegmentedCheck } from "../../kit/segments";
import type { Value } from "../../kit/value";
import { argumentsOf, needArguments, needYield, type RegionContract } from "../../region-checks";
import { INDEX } from "../common-syntax";
import { STATIC_BOUNDS } from "./loop-syntax";

const YIELD = "scf.yield";
const RESULTS = "the op's results have";

const BODY: RegionContract = { index: 0, role: "body", terminator: YIELD };
const THEN: RegionContract = { index: 0, role: "then region", terminator: YIELD };
const ELSE: RegionContract = { index: 1, role: "else region", terminator: YIELD };
const BEFORE: RegionContract = { index: 0, role: "first region", terminator: "scf.condition" };
const AFTER: RegionContract = { index: 1, role: "do region", terminator: YIELD };

function verifyResults(op: OpView, initial: readonly Type[]): Finding | undefined {
  const authority = "its initial values have";
  return compareTypeLists({ found: op.resultTypes, expected: initial, noun: "result", owner: op.name, authority });
}

function verifyBranch(op: OpView, region: RegionContract): Finding | undefined {
  return needArguments(op, region, [], "the op passes it") ?? needYield(op, region, op.resultTypes, RESULTS);
}

export function verifyIf(op: OpView): Finding | undefined {
  if (op.regions[1].blocks.length > 0) return verifyBranch(op, THEN) ?? verifyBranch(op, ELSE);
  if (op.resultTypes.length === 0) return verifyBranch(op, THEN);
  return fault("structure", "An scf.if that has results needs an else region.");
}

export function verifyIndexSwitch(op: OpView): Finding | undefined {
  const list = op.attribute("cases");
  const cases = list?.kind === "denseArray" ? list.literals : [];
  if (cases.length !== op.regions.length - 1) {
    const message = `scf.index_switch has ${counted(op.regions.length - 1, "region")} besides the default, but case values for ${cases.length}.`;
    return fault("invalid-attribute", message);
  }
  const seen = new Set<string>();
  const repeated = cases.find((value) => seen.has(value) || !seen.add(value));
  if (repeated !== undefined) return fault("invalid-attribute", `scf.index_switch has the case ${repeated} twice.`);
  return firstFinding(op.regions, (_, index) =>
    verifyBranch(op, { index, role: `region #${index}`, terminator: YIELD }),
  );
}

export function verifyExecuteRegion(op: OpView): Finding | undefined {
  const { blocks } = op.regions[0];
  if (blocks.length === 0) return fault("structure", "The region of scf.execute_region needs at least one block.");
  return (
    needArguments(op, BODY, [], "the op passes it") ??
    firstFinding(blocks, ({ lastOp }) => {
      if (lastOp?.name !== YIELD || !lastOp.isUnderstood) return undefined;
      return compareTypeLists({
        found: lastOp.operandTypes,
        expected: op.resultTypes,
        noun: "value",
        owner: "an scf.yield in scf.execute_region",
        authority: RESULTS,
        related: { op: lastOp, message: "The scf.yield" },
      });
    })
  );
}

export function verifyFor(op: OpView): Finding | undefined {
  const [counter, , , ...initial] = op.operandTypes;
  return (
    verifyResults(op, initial) ??
    needArguments(op, BODY, [counter, ...initial], "the counter and the initial values have") ??
    needYield(op, BODY, initial, "the loop carries")
  );
}

export function verifyWhile(op: OpView): Finding | undefined {
  const afterCondition = (condition: OpView): Type[] => condition.operandTypes.slice(1);
  return (
    needArguments(op, BEFORE, op.operandTypes, "the initial values have") ??
    needYield(op, BEFORE, op.resultTypes, RESULTS, afterCondition) ??
    needYield(op, BEFORE, argumentsOf(op, 1), "the do region takes", afterCondition) ??
    needYield(op, AFTER, op.operandTypes, "the loop carries")
  );
}

const typesOf = (values: readonly Value[]): Type[] => values.map(({ type }) => type);

export const verifyParallel: SegmentedCheck = ([lower, upper, steps, initial], _, op) => {
  if (steps.length === 0 || lower.length !== steps.length || upper.length !== steps.length) {
    const message = `scf.parallel needs equally many lower bounds, upper bounds and steps, and at least one, but has ${lower.length}, ${upper.length} and ${steps.length}.`;
    return fault("operand-count", message);
  }
  const endsAsOfOld = op.regions[0].blocks[0]?.lastOp?.name === YIELD && initial.length === 0;
  const body = endsAsOfOld ? BODY : { ...BODY, terminator: "scf.reduce" };
  return (
    firstFinding(steps, needPositive) ??
    verifyResults(op, typesOf(initial)) ??
    needArguments(op, body, typesOf(steps), "the steps have") ??
    needYield(op, body, op.resultTypes, RESULTS)
  );
};

function needPositive(step: Value): Finding | undefined {
  const value = integerValue(constantOperand(step.op, step.index)) ?? 1;
  return value > 0 ? undefined : badConstant(step, value, "be positive, as it is a step");
}

export function verifyReduce(op: OpView): Finding | undefined {
  const { operandTypes, regions } = op;
  if (operandTypes.length !== regions.length) {
    const message = `scf.reduce has ${counted(operandTypes.length, "operand")}, but regions for ${regions.length}.`;
    return fault("structure", message);
  }
  return firstFinding(operandTypes, (type, index) => {
    const region = { index, role: `region #${index}`, terminator: "scf.reduce.return" };
    return (
      needArguments(op, region, [type, type], "a reduction of its operand takes") ??
      needYield(op, region, [type], "its operand has")
    );
  });
}

export const verifyForall: SegmentedCheck = (groups, _, op) => {
  const rank = integersOf(op.attribute(STATIC_BOUNDS[0]))?.length ?? 0;
  const mapping = op.attribute("mapping");
  if (mapping?.kind === "array" && mapping.elements.length > 0 && mapping.elements.length < rank) {
    const message = `scf.forall has ${counted(rank, "counter")}, but a mapping for ${mapping.elements.length}.`;
    return fault("invalid-attribute", message);
  }
  const expected = [...Array<Type>(rank).fill(INDEX), ...typesOf(groups[3])];
  return (
    firstFinding(STATIC_BOUNDS, (name, index) => needIndexList(op, name, rank, groups[index].length)) ??
    verifyResults(op, typesOf(groups[3])) ??
    needArguments(op, BODY, expected, "the counters and the shared outputs have")
  );
};
