// Parts of nested tuples, as aliases and prefetches name them.
import type { Fields } from "../../../../core/fields";
import type { Finding, OpView } from "../../../../core/op";
import { surelyDiffer, tupleType, type Type } from "../../../../core/types";
import { counted } from "../../../../text/wording";
import { arrayElements } from "../../../constants";
import { fault, firstFinding, shown } from "../../../findings";
import { badAttribute } from "../../../kit/needs";
import { fieldsOf, numberField } from "./attributes";
import { listField } from "./lists";

/** Absent if the indices lead nowhere. */
export function partAt(whole: Type, path: readonly number[]): Type | undefined {
  return path.reduce<Type | undefined>(
    (part, index) => (part?.kind === "tuple" ? part.elements[index] : undefined),
    whole,
  );
}

/** Several results count as one tuple of them. */
export function outputOf({ resultTypes }: OpView): Type {
  return resultTypes.length === 1 ? resultTypes[0] : tupleType(resultTypes);
}

function needAlias(op: OpView, alias: Fields, differ: typeof surelyDiffer): Finding | undefined {
  const index = numberField(alias, "operand_index");
  const [operand, output] = [op.operandTypes[index], outputOf(op)];
  if (!operand)
    return badAttribute(
      op,
      "operand_index",
      index,
      `name one of the op's ${counted(op.operandTypes.length, "operand")}`,
    );
  const [fromPath, toPath] = [
    listField(op, alias, "operand_tuple_indices"),
    listField(op, alias, "output_tuple_indices"),
  ];
  const [from, to] = [partAt(operand, fromPath.values), partAt(output, toPath.values)];
  if (!from) return fromPath.unfit(`lead to a part of ${shown(operand)}`);
  if (!to) return toPath.unfit(`lead to a part of ${shown(output)}`);
  if (!differ(from, to)) return undefined;
  return fault(
    "type-mismatch",
    `In ${op.name}, an output of ${shown(to)} can't be an alias of an operand of ${shown(from)}.`,
  );
}

export function needAliases(op: OpView, differ = surelyDiffer): Finding | undefined {
  const aliases = arrayElements(op.attribute("output_operand_aliases"))?.map(fieldsOf);
  return firstFinding(aliases, (alias) => alias && needAlias(op, alias, differ));
}
