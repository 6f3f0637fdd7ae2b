// Ops into which MLIR writes the default of an attribute that their text leaves out.
import { stringAttribute } from "../../core/attributes";
import { facts, type Refinements } from "../assemble";

export const STORED_DEFAULTS: Refinements = {
  IfrtLoadVariable: facts({ storedDefaults: { used_by_host: { kind: "boolean", value: false } } }),
  StringFormat: facts({ storedDefaults: { strtemplate: stringAttribute("%s"), placeholder: stringAttribute("%s") } }),
  VarHandleOp: facts({ storedDefaults: { container: stringAttribute(""), shared_name: stringAttribute("") } }),
  XlaSharding: facts({ storedDefaults: { sharding: stringAttribute("") } }),
};
