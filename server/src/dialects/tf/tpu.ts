// Ops that feed and run TPU programs.
import { elementCount } from "../../core/literals";
import type { Finding, OpView } from "../../core/op";
import { counted } from "../../text/wording";
import type { Refinements } from "../assemble";
import { integersOf } from "../constants";
import { like } from "../families/elementwise";
import { moves } from "../families/moving";
import { isResource } from "../tf-type/compatibility";
import { badAttribute, briefList, isSet, needCount } from "../kit/needs";
import { SCALAR } from "../kit/outcomes";
import { typeRule, type Check } from "../kit/rules";

const NOT_UPDATED = -1;

function needIndexPerResource(op: OpView, name: string, least: number): Finding | undefined {
  const indices = integersOf(op.attribute(name));
  const resources = op.operandTypes.filter(isResource).length;
  if (!indices) return undefined;
  if (indices.length !== resources)
    return badAttribute(op, name, briefList(indices), `have ${counted(resources, "element")}, one for each resource`);
  return indices.some((index) => index < least)
    ? badAttribute(op, name, briefList(indices), `hold nothing below ${least}`)
    : undefined;
}

const checkPartitionedInput: Check = (_operands, _results, op) => {
  if (isSet(op, "is_packed")) return needCount(op, "operand", 1, "it is packed");
  const cuts = integersOf(op.attribute("partition_dims")) ?? [];
  // With no partition_dims the input is replicated, any number of times.
  if (cuts.length === 0) return undefined;
  return needCount(op, "operand", elementCount(cuts), `partition_dims is ${briefList(cuts)}`);
};

export const TPU: Refinements = {
  TPUExecuteAndUpdateVariables: typeRule(
    (_operands, _results, op) =>
      needIndexPerResource(op, "device_var_reads_indices", 0) ??
      needIndexPerResource(op, "device_var_updates_indices", NOT_UPDATED),
  ),
  TPUReplicatedOutput: moves(([input], results) => results.map(() => like(input))),
  TPUCompilationResult: moves(() => SCALAR),
  TPUPartitionedInputV2: typeRule(checkPartitionedInput),
};
