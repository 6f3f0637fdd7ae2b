import { assemble, type DialectSource } from "../assemble";
import { HLO_DIALECT_NAMES } from "./names";
import { OWN_HOOKS, OWN_RULES } from "./own-rules";
import { rulesOf } from "./rules";
import { FORMS, hooksOf } from "./syntax";

export const HLO_DIALECTS: DialectSource[] = HLO_DIALECT_NAMES.map((name) =>
  assemble(name, () => [FORMS[name](), ...OWN_RULES[name], ...rulesOf(name)], { ...hooksOf(name), ...OWN_HOOKS[name] }),
);
