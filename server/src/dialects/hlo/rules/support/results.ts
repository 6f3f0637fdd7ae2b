// HLO's verifiers infer an op's results, with their elements and bounds, and compare.
import type { Finding, OpView } from "../../../../core/op";
import type { Type } from "../../../../core/types";
import { counted } from "../../../../text/wording";
import { all, type Refinement } from "../../../assemble";
import { objection } from "../../../families/moving";
import { fault, firstFinding, shown } from "../../../findings";
import { badType } from "../../../kit/needs";
import { computes, contextRule, needOutcome, type Check, type Cost, type Reader } from "../../../kit/rules";
import type { Value } from "../../../kit/value";
import { faultInBounds } from "../../bounds";
import { isRanked, needElements, needWithinBounds, typesAreCompatible, type Bounded } from "./tensors";

export type BoundedOutcome = Finding | Bounded | readonly (Bounded | undefined)[] | undefined;

export function isStablehlo(op: OpView): boolean {
  return op.name.startsWith("stablehlo.");
}

/** A check of an op whose types are all known, and whose bounds fit their tensors. */
export function onceResolved(check: Check): Refinement {
  return contextRule((operands, results, op) => {
    const types = [...op.resultTypes, ...op.operandTypes];
    if (types.some((type) => type.hasAlias)) return undefined;
    const clause = faultInBounds(types);
    return clause ? fault("invalid-type", `In ${op.name}, ${clause}.`) : check(operands, results, op);
  });
}

/** A check of an op that has only ranked tensors. Whether it may have other types is for the catalog to say. */
export function onceRanked(check: Check): Refinement {
  return onceResolved((operands, results, op) =>
    op.operandTypes.every(isRanked) && op.resultTypes.every(isRanked) ? check(operands, results, op) : undefined,
  );
}

export function needResultCount({ name, resultTypes: { length } }: OpView, count: number): Finding | undefined {
  return length === count
    ? undefined
    : fault("result-count", `${name} must have ${counted(count, "result")}, not ${length}.`);
}

export function needResults(op: OpView, results: readonly Value[], outcome: BoundedOutcome): Finding | undefined {
  if (!outcome || "message" in outcome) return outcome;
  const inferred = [outcome].flat().map((result): Bounded => result ?? { sizes: undefined });
  return (
    needResultCount(op, inferred.length) ??
    needOutcome(op, inferred) ??
    firstFinding(
      results,
      (result, index) => needElements(result, inferred[index].element) ?? needWithinBounds(result, inferred[index]),
    )
  );
}

/** For results that need not be tensors. */
export function needResultTypes(op: OpView, results: readonly Value[], types: readonly Type[]): Finding | undefined {
  return (
    needResultCount(op, types.length) ??
    firstFinding(results, (result, index) =>
      typesAreCompatible(result.type, types[index]) ? undefined : badType(result, `be ${shown(types[index])}`),
    )
  );
}

/** An op whose verifier rejects what contradicts `infer`. `check` is what else it asks, of operands that go together. */
export function verified(infer: Reader<BoundedOutcome>, cost: Cost, check?: Check): Refinement {
  return all(
    computes(infer, cost),
    onceRanked((operands, results, op) => {
      const outcome = infer(operands, results, op);
      return objection(outcome) ?? check?.(operands, results, op) ?? needResults(op, results, outcome);
    }),
  );
}
