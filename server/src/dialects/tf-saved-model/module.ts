// What must be unique in a module that is a SavedModel.
import { stringValue } from "../../core/attributes";
import type { Finding, OpView } from "../../core/op";
import { shortened } from "../../text/wording";
import { fault } from "../findings";
import { exportedNamesOf, INITIALIZER_TYPE, SESSION_INITIALIZER } from "./names";

/** Finds the first op that has a key which was seen before. */
function checkUnique(
  ops: readonly OpView[],
  keysOf: (op: OpView) => readonly string[],
  describe: (key: string) => string,
): Finding | undefined {
  const holders = new Map<string, OpView>();
  for (const op of ops) {
    for (const key of keysOf(op)) {
      const first = holders.get(key);
      if (first)
        return {
          ...fault("invalid-attribute", describe(shortened(key))),
          at: op,
          related: { op: first, message: "The first is here" },
        };
      holders.set(key, op);
    }
  }
  return undefined;
}

function initializerTypesOf(op: OpView): string[] {
  const type = stringValue(op.attribute(INITIALIZER_TYPE));
  return type === undefined ? [] : [type];
}

export function verifySavedModel(module: OpView): Finding | undefined {
  const ops = module.regions[0].blocks[0]?.ops() ?? [];
  return (
    checkUnique(ops, exportedNamesOf, (name) => `The name "${name}" is already exported.`) ??
    checkUnique(
      ops,
      ({ name }) => (name === SESSION_INITIALIZER ? [name] : []),
      (name) => `A SavedModel has at most one ${name}.`,
    ) ??
    checkUnique(ops, initializerTypesOf, (type) => `Only one function can have the ${INITIALIZER_TYPE} "${type}".`)
  );
}
