import { tupleType } from "../../../core/types";
import { counted } from "../../../text/wording";
import { all, type Refinements } from "../../assemble";
import { free } from "../../kit/costs";
import { badAttribute } from "../../kit/needs";
import { costs, type Check } from "../../kit/rules";
import { integerOf } from "./support/attributes";
import { needResultTypes, onceResolved } from "./support/results";

const needTupleElement: Check = ([{ type }], results, op) => {
  const index = integerOf(op, "index");
  if (type.kind !== "tuple" || index === undefined) return undefined;
  if (type.elements[index]) return needResultTypes(op, results, [type.elements[index]]);
  return badAttribute(op, "index", index, `name one of the tuple's ${counted(type.elements.length, "element")}`);
};

export const TUPLE_RULES: Refinements = {
  get_tuple_element: all(costs(free), onceResolved(needTupleElement)),
  tuple: all(
    costs(free),
    onceResolved((_, results, op) => needResultTypes(op, results, [tupleType(op.operandTypes)])),
  ),
};
