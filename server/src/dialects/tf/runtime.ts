// Ops that hand work to the TFRT and IFRT runtimes.
import type { Finding, OpView } from "../../core/op";
import { counted } from "../../text/wording";
import type { Refinements } from "../assemble";
import { integersOf } from "../constants";
import { fault, firstFinding } from "../findings";
import { FUNCTION, symbolOf } from "../func/signature";
import { isResource } from "../tf-type/compatibility";
import { attributeSubject, badAttribute, badType, briefList, lengthOf, needCount } from "../kit/needs";
import { typeRule, type Check } from "../kit/rules";

const IFRT_CALL = "tf.IfrtCall";
const IFRT_PROGRAM_ID = "tfrt_ifrt_serving.program_id";

const checkIfrtCall: Check = (operands, results, op) => {
  const resource = [...operands, ...results].find((value) => isResource(value.type));
  if (resource) return badType(resource, "not be a resource");
  const indices = integersOf(op.attribute("variable_arg_indices")) ?? [];
  if (indices.every((index, position) => index > (indices[position - 1] ?? -1))) return undefined;
  return badAttribute(op, "variable_arg_indices", briefList(indices), "rise strictly, from 0 or more");
};

const checkGetResource: Check = (_operands, _results, op) => {
  const expected = lengthOf(op, "indices");
  return firstFinding(["shared_name", "container"], (name) => {
    const found = lengthOf(op, name);
    if (found === undefined || expected === undefined || found === expected) return undefined;
    const message = `${attributeSubject(op, name)} has ${counted(found, "element")}, but 'indices' has ${expected}.`;
    return fault("invalid-attribute", message);
  });
};

/** It is checked from the function, because a call's verdict can't depend on what is around it. */
export function verifyIfrtProgram(op: OpView): Finding | undefined {
  if (op.name !== FUNCTION || !op.attribute(IFRT_PROGRAM_ID)) return undefined;
  const call = op.regions[0].blocks.flatMap((block) => block.ops()).find(({ name }) => name === IFRT_CALL);
  const message = `${symbolOf(op)} is an IFRT program, so it can't hold a ${IFRT_CALL}.`;
  return call && { code: "structure", message, at: call };
}

export const RUNTIME: Refinements = {
  IfrtCall: typeRule(checkIfrtCall),
  _TfrtGetResource: typeRule(checkGetResource),
  PwStreamResults: typeRule((operands, _, op) =>
    needCount(op, "operand", lengthOf(op, "names") ?? operands.length, "it takes one for each of its names"),
  ),
};
