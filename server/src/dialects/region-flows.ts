// The ways of running regions that several dialects share.
import type { OpView } from "../core/op";
import type { Ports, RegionFlow } from "../core/region-flow";
import { facts, type Refinement } from "./assemble";

export function flowing(regionFlow: RegionFlow<OpView>): Refinement {
  return facts({ regionFlow });
}

/** The operands decide which region runs, or when, and that region gives the results. */
function connectChosen<Port>({ runs, done, operands, results, regions, pair, join }: Ports<Port>): void {
  join(operands, [runs]);
  for (const { handed } of regions) pair(handed, results);
  join([done], results.slice(Math.min(...regions.map(({ handed }) => handed.length))));
}

export const ONCE: RegionFlow<OpView> = { runs: () => "once", connect: connectChosen };

export const CHOICE: RegionFlow<OpView> = { runs: () => "alternative", connect: connectChosen };

export const forEachElement: Refinement = flowing({ runs: () => "element" });

/** A condition that hands on only its verdict leaves its arguments to the body. */
export const WHILE: RegionFlow<OpView> = {
  runs: (region) => (region === 0 ? "condition" : "body"),
  connect({ operands, results, regions: [condition, body = condition], pair, join }) {
    const carried = condition.handed.length > 1 ? condition.handed.slice(1) : condition.arguments;
    pair(operands, condition.arguments);
    pair(body.handed, condition.arguments);
    pair(carried, body.arguments);
    pair(carried, results);
    join(condition.handed.slice(0, 1), [body.runs, ...results]);
  },
};
