// If, Case and While, against the functions that they name.
import { counted, shortened } from "../../text/wording";
import { all, each, facts, type Refinements } from "../assemble";
import { BRANCHES, calls, CONDITION_AND_BODY, THEN_AND_ELSE } from "../calls";
import { fault, firstFinding, shown } from "../findings";
import { areAllCastCompatible } from "../tf-type/compatibility";
import { calleeFault, checkedCalls, type Callee, type CalleeCheck } from "./callees";
import { checkLoop, needCompatible, resultsOf, type TypeList } from "./flows";
import { needRank } from "../kit/needs";
import { refinedRule } from "../kit/rules";

function argumentsOf(callee: Callee | undefined, role: string): TypeList | undefined {
  return (
    callee && {
      types: callee.type.inputs,
      noun: "argument",
      owner: `the ${role} ${callee.name}`,
      related: callee.related,
    }
  );
}

function returnsOf(callee: Callee | undefined, role: string): TypeList | undefined {
  return callee && { ...argumentsOf(callee, role)!, types: callee.type.results, noun: "result" };
}

const checkBranches: CalleeCheck = (callees, _, op) => {
  const branches = callees.filter((callee) => callee !== undefined);
  // The first operand picks the branch, and is not passed to it.
  const inputs: TypeList = { types: op.operandTypes.slice(1), noun: "input", owner: op.name };
  return (
    firstFinding(
      branches,
      (branch) =>
        needCompatible(inputs, argumentsOf(branch, "branch")) ??
        needCompatible(resultsOf(op), returnsOf(branch, "branch")),
    ) ??
    firstFinding(inputs.types, (_type, index) => {
      const taken = branches.map((branch) => branch.type.inputs[index]);
      if (areAllCastCompatible(taken)) return undefined;
      const types = shortened([...new Set(taken.map(shown))].join(" and "));
      const message = `No value fits argument #${index} of every branch of ${op.name}: they take ${types}.`;
      return fault("signature-mismatch", message);
    })
  );
};

const checkWhile: CalleeCheck = ([condition, body], _, op) => {
  if (condition && condition.type.results.length !== 1) {
    const found = counted(condition.type.results.length, "result");
    return calleeFault(
      condition,
      `The condition of ${op.name} must have 1 result, but ${condition.name} has ${found}.`,
    );
  }
  return checkLoop(op, {
    conditionArguments: argumentsOf(condition, "condition"),
    bodyArguments: argumentsOf(body, "body"),
    bodyResults: returnsOf(body, "body"),
  });
};

const ANALYZED = facts({ actsThrough: "callees" });

export const CONTROL_FLOW: Refinements = {
  If: all(checkedCalls(THEN_AND_ELSE, checkBranches), ANALYZED),
  Case: all(
    refinedRule(([index]) => needRank(index, 0)),
    checkedCalls(BRANCHES, checkBranches),
    ANALYZED,
  ),
  While: all(checkedCalls(CONDITION_AND_BODY, checkWhile), ANALYZED),
  // Only the runtime knows these, so nothing checks them.
  ...each(["StatelessIf", "XlaIf", "_If"], calls(...THEN_AND_ELSE)),
  StatelessCase: calls(...BRANCHES),
  ...each(["StatelessWhile", "XlaWhile", "_While"], calls(...CONDITION_AND_BODY)),
};
