// The ways to say what an op demands, and what it computes.
import {
  contradiction,
  withInferred,
  type Inference,
  type Inferred,
  type Knowledge,
  type Size,
} from "../../core/inference";
import type { Finding, OpView } from "../../core/op";
import { DYNAMIC } from "../../core/types";
import { splitIntoGroups, type ValueGroup } from "../../core/value-groups";
import { inWords } from "../../text/wording";
import { facts, rule, type Refinement } from "../assemble";
import { fault, firstFinding, shown } from "../findings";
import { subject } from "./needs";
import { Value } from "./value";

/** Reads an op through its operands and results. */
export type Reader<Result> = (operands: Value[], results: Value[], op: OpView) => Result;

export type Check = Reader<Finding | undefined>;

/** What is wrong with the operands, else the result, or each of several. Absent when it can't tell. */
export type Outcome = Finding | Inferred | readonly (Inferred | undefined)[] | undefined;

/** It may read the number of the results and their elements, and never their shapes. */
export type Infer = Reader<Outcome>;

export type Cost = Reader<number | undefined>;

function read<Result>(reader: Reader<Result>, op: OpView, known: Knowledge = op): Result {
  return reader(
    known.operandTypes.map((type, index) => new Value(op, "operand", index, type, known)),
    known.resultTypes.map((type, index) => new Value(op, "result", index, type, known)),
    op,
  );
}

/** For a check that reads constants, callees or regions. */
export function contextRule(check: Check): Refinement {
  return rule((op) => read(check, op));
}

/** For a check that takes a constant's own type for the operand's, as TensorFlow's tests of rank mostly do. */
export function refinedRule(check: Check): Refinement {
  return contextRule((operands, results, op) =>
    check(
      operands.map((operand) => operand.refined()),
      results,
      op,
    ),
  );
}

/** For a check that reads only types and attributes, so that one verdict serves every op with the same. */
export function typeRule(check: Check): Refinement {
  return (definition) => ({
    ...definition,
    verifySignature: (op) => definition.verifySignature?.(op) ?? read(check, op),
  });
}

function hasEnough(groups: readonly ValueGroup[] = [], { length }: readonly unknown[]): boolean {
  return length >= groups.length || length >= groups.filter(({ count }) => !count).length;
}

/** Features ask about ops that were rejected too. Nothing verifies an op that only the runtime knows. */
function hasItsValues({ definition, operandTypes, resultTypes }: OpView): boolean {
  if (!definition?.unregistered)
    return hasEnough(definition?.operands, operandTypes) && hasEnough(definition?.results, resultTypes);
  const { operands, results } = definition.unregistered;
  return !!(splitIntoGroups(operands, operandTypes) && splitIntoGroups(results, resultTypes));
}

function onceItHasItsValues<Result>(reader: Reader<Result>): (op: OpView, known?: Knowledge) => Result | undefined {
  return (op, known) => (hasItsValues(op) ? read(reader, op, known) : undefined);
}

function isNegative({ value = 0 }: Size): boolean {
  return value < 0;
}

function inferenceFrom(outcome: Outcome): Inference | undefined {
  if (!outcome) return undefined;
  if ("message" in outcome) return { conflict: outcome.message };
  const results = "sizes" in outcome ? [outcome] : outcome;
  // Operands that lead to a negative size are wrong in some way that the op's description doesn't name.
  return results.some((result) => result?.sizes?.some(isNegative)) ? undefined : { results };
}

/**
 * What an op computes. Where its text contradicts that, it gets a warning, or an error if a rule says `needInferred`.
 * With no `cost`, the op is reported as left uncounted.
 */
export function computes(infer: Infer, cost?: Cost): Refinement {
  const outcomeOf = onceItHasItsValues(infer);
  return facts({
    infer: (op, known) => inferenceFrom(outcomeOf(op, known)),
    cost: cost && onceItHasItsValues(cost),
  });
}

/** For an op of whose results nothing can be inferred. */
export function costs(cost: Cost): Refinement {
  return facts({ cost: onceItHasItsValues(cost) });
}

const MOST_OPERANDS_SHOWN = 3;

function contradicted(op: OpView, index: number, inferred: Inferred | undefined): Finding | undefined {
  const type = op.resultTypes[index];
  const where = inferred && contradiction(type, inferred);
  if (where === undefined) return undefined;
  const result = new Value(op, "result", index, type);
  const [found, sizes] = [result.shape!, inferred!.sizes!];
  const operands = op.operandTypes.slice(0, MOST_OPERANDS_SHOWN).map(shown);
  if (op.operandTypes.length > operands.length) operands.push("more");
  const source = operands.length > 0 ? `from ${inWords(operands, "and")} the op gives` : "the op gives";
  const difference =
    where === "rank"
      ? `the ranks ${found.length} and ${sizes.length} don't agree`
      : `${found[where]} and ${sizes[where].value ?? DYNAMIC} don't agree in dimension ${where}`;
  const expected = shown(withInferred(type, inferred!));
  return fault("shape-mismatch", `${subject(result)} is ${shown(type)}, but ${source} ${expected}: ${difference}.`);
}

/** Infers, and compares: the operands go together, and each result has the shape that they imply. */
export function needInferred(op: OpView): Finding | undefined {
  const inference = op.definition?.infer?.(op);
  if (!inference) return undefined;
  if ("conflict" in inference) return fault("shape-mismatch", inference.conflict);
  return needOutcome(op, inference.results);
}

/** Like `needInferred`, for a verifier that infers less than is known, or that checks more on the way. */
export function needOutcome(op: OpView, outcome: Outcome): Finding | undefined {
  if (!outcome || "message" in outcome) return outcome;
  const results = "sizes" in outcome ? [outcome] : outcome;
  return firstFinding(op.resultTypes, (_, index) => contradicted(op, index, results[index]));
}

/** For an op whose verifier rejects all that contradicts its inference. */
export const enforced: Refinement = rule(needInferred);
