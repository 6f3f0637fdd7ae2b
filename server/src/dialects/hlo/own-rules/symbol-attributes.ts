// mhlo's attributes on modules and on the arguments of functions.
import { stringValue, type Attribute } from "../../../core/attributes";
import type { Fields } from "../../../core/fields";
import type { Finding, OpView } from "../../../core/op";
import { surelyDiffer, type FunctionType, type Type } from "../../../core/types";
import { counted, shortened } from "../../../text/wording";
import { arrayElements } from "../../constants";
import { shown } from "../../findings";
import { FUNCTION, signatureOf } from "../../func/signature";
import { briefList } from "../../kit/needs";
import { elementOf, shapeOf, shapesAgree } from "../../shapes";
import { integersField, numberField } from "../rules/support/attributes";
import { partAt } from "../rules/support/tuples";

const MODULE = "builtin.module";
const PREFETCHES = "mhlo.cross_program_prefetches";
const SHARDINGS = "mhlo.spmd_parameters_sharding";

function fieldsIf(name: string, value: Attribute): Fields | undefined {
  return value.kind === "dialect" && value.name === name ? value.fields : undefined;
}

function leafCount(type: Type): number {
  return type.kind === "tuple" ? type.elements.reduce((sum, element) => sum + leafCount(element), 0) : 1;
}

// Each of these gives what is wrong as a clause, since whose attribute it is comes first in the sentence.

const NO_ARRAY = "the value must be an array";

function deadEnd(name: string, path: readonly number[], whole: Type): string {
  return `${name} is ${briefList(path)}, which leads to no part of ${shown(whole)}`;
}

function faultInAlias(argument: Type, { results }: FunctionType, alias: Fields): string | undefined {
  const [[index, ...resultPath], path] = [integersField(alias, "result_index"), integersField(alias, "tuple_indices")];
  if (!results[index])
    return `result_index names result #${index}, but the function has ${counted(results.length, "result")}`;
  const [from, to] = [partAt(argument, path), partAt(results[index], resultPath)];
  if (!from) return deadEnd("tuple_indices", path, argument);
  if (!to) return deadEnd("the rest of result_index", resultPath, results[index]);
  if (!surelyDiffer(elementOf(from), elementOf(to)) && shapesAgree(shapeOf(from), shapeOf(to))) return undefined;
  return `a result of ${shown(to)} can't reuse an argument of ${shown(from)}`;
}

function faultOnArgument(name: string, value: Attribute, argument: Type, signature: FunctionType): string | undefined {
  if (name !== "mhlo.parameter_replication") {
    const alias = fieldsIf("mhlo.result_alias", value);
    return alias && faultInAlias(argument, signature, alias);
  }
  if (value.kind !== "array") return NO_ARRAY;
  const [{ length }, leaves] = [value.elements, leafCount(argument)];
  if (length <= 1 || length === leaves) return undefined;
  return `there are ${length} values, but ${shown(argument)} has ${counted(leaves, "buffer")}`;
}

function faultInPrefetch(value: Attribute, inputs: readonly Type[]): string | undefined {
  const prefetch = fieldsIf("mhlo.cross_program_prefetch", value);
  if (!prefetch) return undefined;
  const [index, path] = [numberField(prefetch, "parameter"), integersField(prefetch, "indices")];
  if (!inputs[index]) return `parameter is ${index}, but @main has ${counted(inputs.length, "argument")}`;
  return partAt(inputs[index], path) ? undefined : deadEnd("indices", path, inputs[index]);
}

function faultAgainstMain(name: string, elements: readonly Attribute[], module: OpView): string | undefined {
  const ops = module.regions[0]?.blocks[0]?.ops() ?? [];
  const main = ops.find((op) => op.name === FUNCTION && stringValue(op.attribute("sym_name")) === "main");
  if (!main && ops.every((op) => op.isUnderstood)) return "the module must have a function @main";
  const signature = signatureOf(main);
  if (!signature || signature.hasAlias) return undefined;
  const { inputs } = signature;
  if (name === SHARDINGS && elements.length !== inputs.length)
    return `${counted(elements.length, "sharding")} can't serve @main, which has ${counted(inputs.length, "argument")}`;
  return elements.map((element) => faultInPrefetch(element, inputs)).find(Boolean);
}

function faultOnSymbol(name: string, value: Attribute, op: OpView): string | undefined {
  if (op.name === MODULE && fieldsIf("mhlo.result_alias", value))
    return "the value is a #mhlo.result_alias, which belongs on an argument of a function";
  if (name !== PREFETCHES && name !== SHARDINGS) return undefined;
  if (value.kind !== "array") return NO_ARRAY;
  if (name === PREFETCHES && value.elements.length === 0) return undefined;
  if (op.name !== MODULE) return "the attribute is out of place, as it belongs on a module";
  return faultAgainstMain(name, value.elements, op);
}

/** A tool that lacks mhlo accepts its attributes unchecked, unless their values are of mhlo too. */
function needsMhlo(value: Attribute): boolean {
  return (arrayElements(value) ?? [value]).some(({ kind }) => kind === "dialect");
}

function checkMhloAttributes(
  attributes: Iterable<[string, Attribute]>,
  owner: string,
  check: (name: string, value: Attribute) => string | undefined,
): Finding | undefined {
  for (const [name, value] of attributes) {
    const clause = name.startsWith("mhlo.") ? check(name, value) : undefined;
    if (!clause) continue;
    const weight = needsMhlo(value) ? {} : ({ code: "dialect-attribute", severity: "warning" } as const);
    return { code: "invalid-attribute", ...weight, message: `In ${shortened(name)} of ${owner}, ${clause}.` };
  }
  return undefined;
}

function verifyArguments(op: OpView): Finding | undefined {
  const [signature, dictionaries] = [signatureOf(op), op.attribute("arg_attrs")];
  if (!signature || signature.hasAlias || dictionaries?.kind !== "array") return undefined;
  for (const [index, argument] of signature.inputs.entries()) {
    const dictionary = dictionaries.elements[index];
    if (dictionary?.kind !== "dictionary") continue;
    const finding = checkMhloAttributes(dictionary.entries, `argument #${index}`, (name, value) =>
      faultOnArgument(name, value, argument, signature),
    );
    if (finding) return finding;
  }
  return undefined;
}

export function verifyMhloAttributes(op: OpView): Finding | undefined {
  return (
    checkMhloAttributes(op.attributes, `this ${op.name}`, (name, value) => faultOnSymbol(name, value, op)) ??
    verifyArguments(op)
  );
}
