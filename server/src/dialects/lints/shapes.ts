import type { Finding, OpView } from "../../core/op";
import { needInferred } from "../kit/rules";
import { rankOf } from "../shapes";

/** Most ops of a model are elementwise, and their traits have had the verifier compare all that inference would. */
function isSettledByTraits({ definition, operandTypes, resultTypes }: OpView): boolean {
  if (!definition?.traits?.includes("ResultsBroadcastableShape")) return false;
  // The trait lets a result have more dimensions in front.
  const rank = rankOf(resultTypes[0]);
  return rank === undefined || operandTypes.some((type) => rankOf(type) === rank);
}

/** For an op that its verifier accepts. It would fail later, when shapes are inferred or when it runs. */
export function checkShapes(op: OpView): Finding | undefined {
  const finding = op.takesShortCuts !== false && isSettledByTraits(op) ? undefined : needInferred(op);
  return finding && { ...finding, code: "shape-conflict", severity: "warning" };
}
