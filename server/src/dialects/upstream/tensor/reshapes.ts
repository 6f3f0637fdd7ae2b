// tensor.collapse_shape and tensor.expand_shape, where each dimension on one side is a run of those on the other.
import { elementCount } from "../../../core/literals";
import type { Finding } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { counted } from "../../../text/wording";
import { all, type Refinements } from "../../assemble";
import { arrayElements, integersOf } from "../../constants";
import { fault, firstFinding, shown } from "../../findings";
import { free } from "../../kit/costs";
import { briefShape, needElementsOf, needRank, unfit } from "../../kit/needs";
import { costs, typeRule } from "../../kit/rules";
import { needIndexList } from "../../kit/segments";
import type { Value } from "../../kit/value";

function needRuns(expanded: Value, collapsed: Value): Finding | undefined {
  const [{ op, shape: many }, few] = [expanded, collapsed.shape];
  const runs = arrayElements(op.attribute("reassociation"))?.map((run) => integersOf(run) ?? []);
  if (!many || !few || !runs) return undefined;
  const misfit = needRank(collapsed, runs.length, `the op has ${counted(runs.length, "group")}`);
  if (misfit || runs.length === 0) return misfit;
  const listed = runs.flat();
  if (listed.length !== many.length || listed.some((dimension, index) => dimension !== index)) {
    const message = `The groups of ${op.name} must list each of the ${many.length} dimensions of ${shown(expanded.type)} once, in order.`;
    return fault("invalid-attribute", message);
  }
  return firstFinding(runs, (run, index) => {
    const sizes = run.map((dimension) => many[dimension]);
    const expected = sizes.includes(DYNAMIC) ? DYNAMIC : elementCount(sizes);
    if (expected === few[index]) return undefined;
    return unfit(
      collapsed,
      `have the size ${expected === DYNAMIC ? "?" : expected} in dimension ${index}`,
      `its group has the sizes ${briefShape(sizes)}`,
    );
  });
}

export const RESHAPE_RULES: Refinements = {
  collapse_shape: all(
    costs(free),
    typeRule(([source], [result]) => needRuns(source, result) ?? needElementsOf(result, source)),
  ),
  expand_shape: all(
    costs(free),
    typeRule(
      ([source, ...sizes], [result], op) =>
        result.shape &&
        (needIndexList(op, "static_output_shape", result.shape.length, sizes.length) ??
          needRuns(result, source) ??
          needElementsOf(result, source)),
    ),
  ),
};
