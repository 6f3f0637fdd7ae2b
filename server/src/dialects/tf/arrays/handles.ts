// Ops that make or read resources and tensor lists.
import type { Finding } from "../../../core/op-view";
import { each, type Refinements } from "../../assemble";
import { isResource, subtypesOf } from "../../tf-type/compatibility";
import { badType, needRank, needScalarOrVector } from "../../kit/needs";
import { refinedRule, typeRule } from "../../kit/rules";
import type { Value } from "../../kit/value";

/** TensorFlow derives the op's `dtype` from the subtype. */
function needOneSubtype(handle: Value): Finding | undefined {
  if (subtypesOf(handle.type).length === 1) return undefined;
  const example = `tensor<!tf_type.${isResource(handle.type) ? "resource" : "variant"}<tensor<2xf32>>>`;
  return badType(handle, `have exactly one subtype, as in ${example}`);
}

export const HANDLES: Refinements = {
  VarHandleOp: typeRule((_, [handle]) => needOneSubtype(handle)),
  ...each(
    ["EmptyTensorList", "TensorListReserve"],
    refinedRule(
      ([elementShape, count], [list]) => needOneSubtype(list) ?? needScalarOrVector(elementShape) ?? needRank(count, 0),
    ),
  ),
  TensorListStack: refinedRule(([, elementShape]) => needScalarOrVector(elementShape)),
};
