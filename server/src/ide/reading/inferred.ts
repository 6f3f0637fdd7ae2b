// What inference adds to a hover: a value's type and where its sizes were lost, and an op's cost.
import { withoutPausing } from "../../text/work";
import type { Op } from "../../syntax/tree";
import { amount } from "../constants/size";
import { flopsOf, ModelCost, SHORTFALLS } from "../cost/model-cost";
import { flopsText } from "../cost/op-cost";
import { standsApart } from "../dataflow/focus";
import { faceOf } from "../dataflow/values";
import type { PlacedSection } from "../placed-section";
import { partName, traceLoss, unknownsOf } from "../shapes/loss";
import { isOp, type Value } from "../shapes/passages";
import { propagationIn } from "../shapes/propagation";
import { code, labelled, type Line } from "./markup";
import { shortType } from "./short-text";

const MOST_LOSSES = 4;

export function describeShape(value: Value, site: PlacedSection): Line[] {
  const propagation = propagationIn(site.analysis);
  const inferred = propagation.betterTypeOf(value);
  const losses = unknownsOf(value, propagation)
    .slice(0, MOST_LOSSES)
    .flatMap((unknown) => {
      const { chain, cause } = withoutPausing(traceLoss(unknown, propagation));
      const { source } = chain.at(-1)!.value;
      // An argument's own type says as much.
      if (chain.length === 1 && !isOp(source) && !propagation.passages.into(value)) return [];
      const line = isOp(source) ? site.lineOf(source) : site.lineOf(source.item, source.offset);
      return [labelled(`Lost ${partName(unknown)}`, `on line ${line}. ${cause}`)];
    });
  return inferred ? [labelled("Inferred", code(shortType(inferred))), ...losses] : losses;
}

/** Absent for an op that computes nothing, and for one whose cost is unknown. */
export function costLine(op: Op, site: PlacedSection): Line | undefined {
  if (standsApart(op)) return undefined;
  const step = withoutPausing(new ModelCost(propagationIn(site.analysis)).stepOf(faceOf(op)));
  const { trips, shortfall, inner } = step;
  const flops = flopsOf(step);
  if (flops === 0) return undefined;
  const rounds = trips === undefined ? "" : `, in ${amount(trips, "round")}`;
  const isShort = shortfall || inner.some(({ run }) => run.isShort);
  return labelled(
    "Cost",
    `${isShort ? "at least " : ""}${flopsText(flops)}${rounds}`,
    shortfall ? ` (${SHORTFALLS[shortfall]})` : "",
  );
}
