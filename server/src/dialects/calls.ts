// The ways of calling that several ops share.
import { PLAIN_CALLEE, type CalleeDefinition, type Passing } from "../core/calls";
import type { OpView } from "../core/op";
import { functionType, I1, tensorType } from "../core/types";
import { facts, type Refinement } from "./assemble";

export function calls(...callees: CalleeDefinition<OpView>[]): Refinement {
  return facts({ calls: callees });
}

/** The callee takes a slice of the op's operands, and gives its results. */
export function passes(start = 0, end?: number): (op: OpView) => Required<Passing> {
  return ({ operandTypes, resultTypes }) => ({
    type: functionType(operandTypes.slice(start, end), resultTypes),
    operands: [...operandTypes.keys()].slice(start, end),
    results: [...resultTypes.keys()],
  });
}

export function plainCall(attribute: string, role = PLAIN_CALLEE, passing = passes()): CalleeDefinition<OpView> {
  return { attribute, role, runs: "once", passing };
}

/** The first operand picks the branch, and is not passed to it. */
function branch(attribute: string, role: string): CalleeDefinition<OpView> {
  return { attribute, role, runs: "alternative", passing: passes(1) };
}

export const THEN_AND_ELSE = [branch("then_branch", "the then branch"), branch("else_branch", "the else branch")];
export const BRANCHES = [branch("branches", "branch #")];

export const CONDITION_AND_BODY: CalleeDefinition<OpView>[] = [
  {
    attribute: "cond",
    role: "the loop's condition",
    runs: "condition",
    passing: ({ operandTypes }) => ({
      type: functionType(operandTypes, [tensorType([], I1)]),
      operands: [...operandTypes.keys()],
      results: [],
    }),
  },
  { attribute: "body", role: "the loop's body", runs: "body", passing: passes() },
];
