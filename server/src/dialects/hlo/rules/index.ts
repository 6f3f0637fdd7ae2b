import type { Refinements } from "../../assemble";
import { einsum } from "../../families/einsum";
import type { HloDialectName } from "../names";
import { BATCH_NORM_RULES } from "./batch-norm";
import { BROADCAST_RULES } from "./broadcasts";
import { CALL_RULES } from "./calls";
import { COLLECTIVE_RULES } from "./collectives";
import { CONTROL_FLOW_RULES } from "./control-flow";
import { CONVOLUTION_RULES } from "./convolutions";
import { DOT_RULES } from "./dots";
import { ELEMENTWISE_RULES } from "./elementwise";
import { INDEXING_RULES } from "./indexing";
import { JOIN_RULES } from "./joins";
import { LINEAR_ALGEBRA_RULES } from "./linear-algebra";
import { FLAT_LIST_RULES, OLD_ARRAY_HINTS } from "./old-arrays";
import { QUANTIZATION_RULES } from "./quantization";
import { REDUCTION_RULES } from "./reductions";
import { RESHAPE_RULES } from "./reshapes";
import { SLICE_RULES } from "./slices";
import { SOURCE_RULES } from "./sources";
import { TRANSFER_RULES } from "./transfers";
import { TUPLE_RULES } from "./tuples";

/** For the ops that StableHLO and MHLO share. */
const SHARED_RULES = [
  FLAT_LIST_RULES,
  BATCH_NORM_RULES,
  BROADCAST_RULES,
  CALL_RULES,
  COLLECTIVE_RULES,
  CONTROL_FLOW_RULES,
  CONVOLUTION_RULES,
  DOT_RULES,
  ELEMENTWISE_RULES,
  INDEXING_RULES,
  JOIN_RULES,
  LINEAR_ALGEBRA_RULES,
  QUANTIZATION_RULES,
  REDUCTION_RULES,
  RESHAPE_RULES,
  SLICE_RULES,
  SOURCE_RULES,
  TRANSFER_RULES,
  TUPLE_RULES,
];

export function rulesOf(dialect: HloDialectName): Refinements[] {
  // An op has one finding, so the hints come last, where they hide no error.
  if (dialect === "stablehlo") return [...SHARED_RULES, { unary_einsum: einsum("einsum_config") }, OLD_ARRAY_HINTS];
  return dialect === "mhlo" ? SHARED_RULES : [];
}
