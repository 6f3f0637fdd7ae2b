// The functions that an op names. Where its definition doesn't describe an attribute, the attribute's name does.
import { stringValue, symbolsIn, type SymbolPath } from "../../core/attributes";
import { PLAIN_CALLEE, roleAt, type CalleeDefinition, type Passing, type Running } from "../../core/calls";
import type { OpDefinition, OpView } from "../../core/op";
import { functionType, type FunctionType } from "../../core/types";
import { shortened } from "../../text/wording";
import { BRANCHES, CONDITION_AND_BODY, THEN_AND_ELSE } from "../calls";
import { arrayElements } from "../constants";
import { IMPLEMENTS } from "../lints/composites";

const ROLES: Readonly<Record<string, string>> = {
  called_computations: "called computation #",
  comparator: "the comparator",
  computation: "the reducer",
  custom_computation: "the custom computation",
  dataset_factory: "the dataset's factory",
  f: PLAIN_CALLEE,
  finalize_func: "the finalizer",
  func: PLAIN_CALLEE,
  function: "the function compiled by XLA",
  function_list: "function # that the StableHLO module calls",
  gradient: "the gradient",
  init_func: "the initializer",
  initializers: "initializer #",
  key_func: "the key function",
  next_func: "the generator of each element",
  predicate: "the predicate",
  reduce_func: "the reducer",
  reducer: "the reducer",
  scatter: "the scatter function",
  select: "the select function",
  shape_inference_graph: "the shape inference graph",
  update_computation: "the update function",
};

function ownSignature({ operandTypes, resultTypes }: OpView): Passing {
  return { type: functionType(operandTypes, resultTypes) };
}

/** A name doesn't tell which operand becomes which argument. */
const GUESSES: readonly CalleeDefinition<OpView>[] = [
  ...Object.entries(ROLES).map(([attribute, role]): CalleeDefinition<OpView> => ({ attribute, role, runs: "unknown" })),
  ...[...THEN_AND_ELSE, ...BRANCHES, ...CONDITION_AND_BODY].map((callee) => ({ ...callee, passing: undefined })),
  { attribute: "_entry_function", role: "the entry of the StableHLO module", runs: "once" },
  { attribute: "called_computation", role: "the asynchronous computation", runs: "once" },
  { attribute: "callee", role: PLAIN_CALLEE, runs: "unknown", passing: ownSignature },
  { attribute: "decomposition", role: "the composite's decomposition", runs: "unknown", passing: ownSignature },
];

/** The symbols in these only describe the op. */
const DESCRIPTIVE = [IMPLEMENTS, "arg_attrs", "res_attrs"];

export function mayNameCallees(attribute: string): boolean {
  return !DESCRIPTIVE.includes(attribute);
}

/** Absent when the attribute isn't known to hold a callee. */
export function calleeDefinition(
  op: OpDefinition | undefined,
  attribute: string,
): CalleeDefinition<OpView> | undefined {
  const isAsked = (callee: CalleeDefinition<OpView>): boolean => callee.attribute === attribute;
  return op?.calls?.find(isAsked) ?? GUESSES.find(isAsked);
}

/** For a function in an attribute that isn't known to hold one. */
export function vagueRole(attribute: string | undefined): string {
  return attribute === undefined ? PLAIN_CALLEE : `the function in ${shortened(attribute)}`;
}

/** The type that the function in an attribute must have, where the op alone settles that. */
export function calleeType(op: OpView, attribute: string): FunctionType | undefined {
  return op.isUnderstood ? calleeDefinition(op.definition, attribute)?.passing?.(op).type : undefined;
}

export interface Callee extends Passing {
  readonly attribute: string;
  readonly path: SymbolPath;
  readonly role: string;
  readonly runs: Running;
}

/** Those in the attributes that are known to hold callees, whether or not the module defines them. */
export function calleesOf(op: OpView): Callee[] {
  if (!op.isUnderstood) return [];
  return [...op.attributes].flatMap(([attribute, value]) => {
    const callee = calleeDefinition(op.definition, attribute);
    if (!callee) return [];
    const spelled = callee.isString ? stringValue(value) : undefined;
    const listed = arrayElements(value) ?? [value];
    const paths = spelled === undefined ? listed.flatMap((one) => symbolsIn([one]).slice(0, 1)) : [[spelled]];
    const shared = { attribute, runs: callee.runs, ...callee.passing?.(op) };
    return paths.map((path, position) => ({ ...shared, path, role: roleAt(callee, position) }));
  });
}

/** The name of the code outside the module that a custom op runs. */
export function customTarget(op: OpView): string | undefined {
  return stringValue(op.attribute(op.name.startsWith("tfl.") ? "custom_code" : "call_target_name"));
}
