// Where each of the dialect's attributes may stand, and what it holds.
import { attributeText, stringValue } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import { didYouMean, nearMiss, shortened } from "../../text/wording";
import { moduleOp } from "../builtin";
import { fault } from "../findings";
import { FUNCTION } from "../func/signature";
import { verifyFunction } from "./functions";
import { verifySavedModel } from "./module";
import {
  BOUND_INPUT,
  EXPORTED_NAMES,
  GLOBAL_TENSOR,
  INDEX_PATH,
  INITIALIZER_TYPE,
  PREFIX,
  SEMANTICS,
  slotAttributes,
  UNDER_CONSTRUCTION,
} from "./names";

const INITIALIZER_TYPES = ["restore_op", "init_op"];
const ON_SLOTS = [INDEX_PATH, BOUND_INPUT];
const KNOWN = [...ON_SLOTS, EXPORTED_NAMES, INITIALIZER_TYPE, SEMANTICS, UNDER_CONSTRUCTION];

function checkHolder(op: OpView, attribute: string, holders: readonly string[]): Finding | undefined {
  if (!op.attribute(attribute) || holders.includes(op.name)) return undefined;
  return fault("invalid-attribute", `${attribute} belongs on a ${holders.join(" or a ")}, not on a ${op.name}.`);
}

function checkExportedNames(op: OpView): Finding | undefined {
  const names = op.attribute(EXPORTED_NAMES);
  if (!names) return undefined;
  if (names.kind !== "array" || names.elements.some(({ kind }) => kind !== "string"))
    return fault(
      "invalid-attribute",
      `${EXPORTED_NAMES} must be a list of strings, but is ${shortened(attributeText(names))}.`,
    );
  const { parent } = op;
  if (parent && (!parent.isUnderstood || parent.attribute(SEMANTICS))) return undefined;
  const message = `An op with ${EXPORTED_NAMES} must stand directly in a module that has ${SEMANTICS}.`;
  return { code: "invalid-attribute", message, blamesParent: true };
}

function checkInitializerType(op: OpView): Finding | undefined {
  const type = op.attribute(INITIALIZER_TYPE);
  if (!type || INITIALIZER_TYPES.includes(stringValue(type) ?? "")) return undefined;
  const choices = INITIALIZER_TYPES.map((choice) => `"${choice}"`).join(" or ");
  return fault(
    "invalid-attribute",
    `${INITIALIZER_TYPE} must be ${choices}, but is ${shortened(attributeText(type))}.`,
  );
}

function checkNames(op: OpView): Finding | undefined {
  const slots = [...slotAttributes(op, "arg_attrs"), ...slotAttributes(op, "res_attrs")];
  const [own, onSlots] = [[op.attributes], slots].map((maps) =>
    maps.flatMap((map) => [...map.keys()].filter((name) => name.startsWith(PREFIX))),
  );
  const misplaced =
    own.find((name) => ON_SLOTS.includes(name)) ??
    onSlots.find((name) => KNOWN.includes(name) && !ON_SLOTS.includes(name));
  if (misplaced)
    return fault(
      "invalid-attribute",
      `${misplaced} belongs ${ON_SLOTS.includes(misplaced) ? "inside" : "outside"} a function's signature.`,
    );
  const unknown = [...own, ...onSlots].find((name) => !KNOWN.includes(name));
  if (!unknown) return undefined;
  // A later TensorFlow may have it.
  const advice = didYouMean(nearMiss(unknown, KNOWN));
  return {
    ...fault(
      "invalid-attribute",
      `${shortened(unknown)} is not known, and TensorFlow rejects the attributes of this dialect that it lacks.${advice}`,
    ),
    code: "dialect-attribute",
    severity: "warning",
  };
}

export function verifyAttributes(op: OpView): Finding | undefined {
  return (
    checkHolder(op, SEMANTICS, [moduleOp.name]) ??
    checkHolder(op, EXPORTED_NAMES, [FUNCTION, GLOBAL_TENSOR]) ??
    checkHolder(op, INITIALIZER_TYPE, [FUNCTION]) ??
    checkExportedNames(op) ??
    checkInitializerType(op) ??
    verifyFunction(op) ??
    (op.attribute(SEMANTICS) && verifySavedModel(op)) ??
    checkNames(op)
  );
}
