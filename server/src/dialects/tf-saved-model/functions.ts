// How a function's arguments and results are tied to a SavedModel's signatures and variables.
import { attributeText, stringValue, type Attribute, type AttributeMap } from "../../core/attributes";
import { bitWidth } from "../../core/literals";
import type { Finding, OpView } from "../../core/op";
import { symbolText } from "../../core/strings";
import { dialectType, surelyDiffer, tensorType, type FunctionType, type Type } from "../../core/types";
import { shortened } from "../../text/wording";
import { fault, shown } from "../findings";
import { signatureOf, symbolOf } from "../func/signature";
import {
  ASSET,
  BOUND_INPUT,
  EXPORTED_NAMES,
  exportedNamesOf,
  GLOBAL_TENSOR,
  INDEX_PATH,
  SEMANTICS,
  slotAttributes,
  UNDER_CONSTRUCTION,
} from "./names";

const RESOURCE_NAME = "tf.resource_name";

function isPathStep(step: Attribute): boolean {
  return (
    step.kind === "string" ||
    (step.kind === "integer" && (!step.type || step.type.hasAlias || bitWidth(step.type) === 64))
  );
}

function checkIndexPath(slot: string, path: Attribute | undefined): Finding | undefined {
  if (!path || (path.kind === "array" && path.elements.every(isPathStep))) return undefined;
  return fault(
    "invalid-attribute",
    `The ${INDEX_PATH} of ${slot} must be a list of strings and 64-bit integers, but is ${shortened(attributeText(path))}.`,
  );
}

/** The type in which a function receives a global tensor or an asset. */
function boundType(symbol: OpView): Type | undefined {
  if (symbol.name === ASSET) return tensorType([], dialectType("tf_type.string"));
  const held = symbol.attribute("type");
  return held?.kind === "type" ? tensorType([], dialectType("tf_type.resource", [held.type])) : undefined;
}

/** A symbol that can't be looked up may only have an error of its own. */
function isDeclaredBeside(op: OpView, name: string): boolean {
  const siblings = op.parent?.regions[0].blocks[0]?.ops() ?? [];
  return siblings.some((sibling) => stringValue(sibling.attribute("sym_name")) === name);
}

function checkBoundInput(
  op: OpView,
  slot: string,
  type: Type | undefined,
  bound: Attribute | undefined,
): Finding | undefined {
  if (!bound || !type) return undefined;
  if (bound.kind !== "symbol" || bound.path.length > 1)
    return fault(
      "invalid-attribute",
      `The ${BOUND_INPUT} of ${slot} must be a symbol such as @name, but is ${shortened(attributeText(bound))}.`,
    );
  const name = shortened(symbolText(bound.path));
  const symbol = op.lookUpSymbol(bound.path);
  if (!symbol) {
    if (isDeclaredBeside(op, bound.path[0])) return undefined;
    return { code: "undefined-symbol", message: `The ${slot} is bound to ${name}, which is not defined.` };
  }
  const related = { op: symbol, message: "Defined here" };
  if (symbol.name !== ASSET && symbol.name !== GLOBAL_TENSOR)
    return {
      ...fault(
        "invalid-attribute",
        `The ${slot} must be bound to a global tensor or an asset, but ${name} is a ${symbol.name}.`,
      ),
      related,
    };
  const expected = boundType(symbol);
  if (!expected || !surelyDiffer(type, expected)) return undefined;
  const message = `The ${slot} is bound to ${name}, so it must be ${shown(expected)}, but it is ${shown(type)}.`;
  return { code: "type-mismatch", message, related };
}

function checkExportedArguments(
  op: OpView,
  { inputs }: FunctionType,
  slots: readonly AttributeMap[],
): Finding | undefined {
  const isUnderConstruction = op.parent?.attribute(UNDER_CONSTRUCTION) !== undefined;
  const bindings = new Map<string, number>();
  for (const index of inputs.keys()) {
    const bound = slots[index]?.get(BOUND_INPUT);
    const badArgument = (what: string): Finding =>
      fault("invalid-attribute", `Argument #${index} of the exported function ${symbolOf(op)} ${what}.`);
    if (bound) {
      const name = bound.kind === "symbol" ? symbolText(bound.path) : attributeText(bound);
      if (bindings.has(name) && !isUnderConstruction)
        return badArgument(`is bound to ${shortened(name)}, as argument #${bindings.get(name)} already is`);
      bindings.set(name, index);
    } else if (slots[index]?.has(INDEX_PATH)) {
      if (bindings.size > 0) return badArgument(`has a ${INDEX_PATH}, so it must come before the bound inputs`);
    } else if (!slots[index]?.has(RESOURCE_NAME)) {
      return badArgument(`needs a ${INDEX_PATH} or a ${BOUND_INPUT}`);
    } else if (!isUnderConstruction) {
      return badArgument(`has only a ${RESOURCE_NAME}, which is enough only in a module that is ${UNDER_CONSTRUCTION}`);
    }
  }
  return undefined;
}

function checkExportedResults(
  op: OpView,
  { results }: FunctionType,
  slots: readonly AttributeMap[],
): Finding | undefined {
  const index = results.findIndex((_, position) => !slots[position]?.has(INDEX_PATH));
  return index < 0
    ? undefined
    : fault("invalid-attribute", `Result #${index} of the exported function ${symbolOf(op)} needs a ${INDEX_PATH}.`);
}

/** In a SavedModel, the public functions are exactly the exported ones. */
function checkVisibility(op: OpView, slots: readonly AttributeMap[]): Finding | undefined {
  const isPublic = (stringValue(op.attribute("sym_visibility")) ?? "public") === "public";
  const name = symbolOf(op);
  if (exportedNamesOf(op).length > 0)
    return isPublic ? undefined : fault("invalid-attribute", `${name} is exported, so it must be public.`);
  if (isPublic)
    return fault("invalid-attribute", `${name} has no ${EXPORTED_NAMES}, so in a SavedModel it must be private.`);
  const misplaced = [INDEX_PATH, BOUND_INPUT].find((attribute) => slots.some((slot) => slot.has(attribute)));
  return misplaced === undefined
    ? undefined
    : fault("invalid-attribute", `${name} is not exported, so its signature can't have a ${misplaced}.`);
}

export function verifyFunction(op: OpView): Finding | undefined {
  const signature = signatureOf(op);
  if (!signature) return undefined;
  const [inputs, results] = [slotAttributes(op, "arg_attrs"), slotAttributes(op, "res_attrs")];
  const name = symbolOf(op);
  for (const [index, attributes] of inputs.entries()) {
    const slot = `argument #${index} of ${name}`;
    const finding =
      checkIndexPath(slot, attributes.get(INDEX_PATH)) ??
      checkBoundInput(op, slot, signature.inputs[index], attributes.get(BOUND_INPUT));
    if (finding) return finding;
  }
  for (const [index, attributes] of results.entries()) {
    const slot = `result #${index} of ${name}`;
    if (attributes.has(BOUND_INPUT))
      return fault("invalid-attribute", `Only an argument can have a ${BOUND_INPUT}, but ${slot} has one.`);
    const finding = checkIndexPath(slot, attributes.get(INDEX_PATH));
    if (finding) return finding;
  }
  return (
    (op.attribute(EXPORTED_NAMES) &&
      (checkExportedArguments(op, signature, inputs) ?? checkExportedResults(op, signature, results))) ??
    (op.parent?.attribute(SEMANTICS) && checkVisibility(op, [...inputs, ...results]))
  );
}
