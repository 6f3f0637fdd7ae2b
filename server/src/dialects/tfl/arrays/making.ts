// Constants and variables, and ops that describe a tensor or make one from a description.
import { each, type Refinements } from "../../assemble";
import { constant } from "../../families/constant";
import { inferLike } from "../../families/elementwise";
import {
  filledLike,
  inferBroadcastArgs,
  inferFill,
  inferMultinomial,
  inferOneHot,
  inferRange,
  inferRank,
  inferSparseToDense,
  shaped,
  shapeVector,
} from "../../families/making";
import { moves } from "../../families/moving";
import { free } from "../../kit/costs";
import { costs } from "../../kit/rules";

export const MAKING: Refinements = {
  ...each(["pseudo_const", "pseudo_sparse_const"], constant()),
  ...each(["pseudo_qconst", "pseudo_sparse_qconst"], constant("value", "qtype")),
  ...each(["external_const", "no_value", "var_handle", "read_variable", "assign_variable"], costs(free)),
  densify: moves(inferLike),
  shape: moves(([input]) => shapeVector(input)),
  rank: moves(inferRank),
  broadcast_args: moves(inferBroadcastArgs),
  fill: moves(inferFill),
  zeros_like: moves(filledLike(0)),
  range: moves(inferRange),
  one_hot: moves(inferOneHot),
  sparse_to_dense: moves(inferSparseToDense),
  ...each(
    ["random_uniform", "random_standard_normal"],
    moves(([shape]) => shaped(shape)),
  ),
  multinomial: moves(inferMultinomial),
};
