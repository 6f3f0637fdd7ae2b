import { bitWidth } from "../../../core/literals";
import { all, each, type Refinements } from "../../assemble";
import { elementwise, inferAlike, inferConversion, unchanged } from "../../families/elementwise";
import { free } from "../../kit/costs";
import { badType, described, needOperands } from "../../kit/needs";
import { computes, costs, type Check } from "../../kit/rules";
import { fixed } from "../../kit/sizes";
import { needResultCount, needResultTypes, onceRanked, onceResolved, verified } from "../rules/support/results";
import { needAliases } from "../rules/support/tuples";
import { raggedDot, sparseDot } from "./dots";
import { topK } from "./top-k";

const handsOn = computes(([operand]) => unchanged(operand), free);

const needRandomBits: Check = ([operand, random]) => {
  const [wanted, found] = [bitWidth(operand.element), bitWidth(random.element)];
  // A data layout may give tf32 more bits than it uses.
  if (wanted === undefined || found === undefined || wanted === found || operand.element.text === "tf32")
    return undefined;
  return badType(random, `have elements of ${wanted} bits`, described(operand));
};

export const MHLO_RULES: Refinements = {
  ...each(["acos", "acosh", "asin", "asinh", "atanh", "cosh", "erf", "sinh"], elementwise(inferAlike)),
  ...each(["copy", "domain"], handsOn),
  ...each(["bitcast", "trace"], costs(free)),
  add_dependency: all(
    handsOn,
    onceResolved(([operand], results, op) => needResultTypes(op, results, [operand.type])),
  ),
  fusion: onceResolved((_, __, op) => needAliases(op)),
  minimum_broadcast_shapes: all(
    costs(free),
    onceResolved((shapes, _, op) => needOperands(op, 2) ?? needResultCount(op, shapes.length)),
  ),
  ragged_dot: raggedDot,
  sparse_dot: sparseDot,
  stochastic_convert: all(elementwise(inferConversion), onceRanked(needRandomBits)),
  topk: topK,
  "xla.rng_get_and_update_state": verified(() => ({ sizes: [fixed(2)] }), free),
};
