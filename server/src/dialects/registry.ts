import { dialectOf, type DialectRegistry, type ResolvedOpName } from "../core/dialect";
import type { Dialects } from "../core/lints";
import type { OpDefinition } from "../core/op";
import { builtin, moduleOp } from "./builtin";
import { Catalog } from "./catalog";
import { shippedData } from "./catalog/entries";
import { func, FUNC_OPS } from "./func";
import { HLO_DIALECTS } from "./hlo";
import { lintsFor } from "./lints";
import { QUANT_DIALECTS } from "./quant";
import { sdy } from "./sdy";
import { isStandardOp, resolveOldName, STANDARD } from "./standard";
import { tf } from "./tf";
import { tfDevice } from "./tf-device";
import { tfExecutor } from "./tf-executor";
import { tfSavedModel } from "./tf-saved-model";
import { movedToTfType, tfType } from "./tf-type";
import { tfg } from "./tfg";
import { tfl } from "./tfl";
import { UPSTREAM_DIALECTS } from "./upstream";

const TENSORFLOW_DIALECTS = [tf, tfType, tfExecutor, tfDevice, tfSavedModel, tfg, tfl];
const SOURCES = [builtin, func, ...TENSORFLOW_DIALECTS, ...QUANT_DIALECTS, ...HLO_DIALECTS, sdy, ...UPSTREAM_DIALECTS];

const OFTEN_BARE = [moduleOp, ...FUNC_OPS].map(({ name }) => name);

function resolveBareName(
  op: DialectRegistry["op"],
  written: string,
  defaultDialect: string | undefined,
  nextToken: string,
): ResolvedOpName {
  if (defaultDialect === undefined) return { name: written, definition: undefined };
  const definition = op(`${defaultDialect}.${written}`) ?? op(`builtin.${written}`);
  if (definition) return { name: definition.name, definition };
  const old = resolveOldName(written, nextToken);
  // Old text has `return` only inside an old `func`, and old ops outside one only at the top level.
  if (old && (defaultDialect === STANDARD || (defaultDialect === "builtin" && old.oldSpelling))) return old;
  if (defaultDialect === STANDARD) return { name: `${STANDARD}.${written}`, definition: undefined };
  // Other dialects may have ops that the catalog lacks.
  if (!["", "builtin", "func"].includes(defaultDialect))
    return { name: `${defaultDialect}.${written}`, definition: undefined };
  const here = OFTEN_BARE.filter((name) => dialectOf(name) === defaultDialect).map((name) => name.split(".")[1]);
  return { name: written, definition: undefined, alternatives: [...here, ...OFTEN_BARE] };
}

/** An entry point calls it once, and hands the result down. */
export function createDialects(catalog: Catalog = new Catalog(shippedData)): Dialects {
  const all = SOURCES.map((source) => source(catalog));
  const byName = new Map(all.map((dialect) => [dialect.name, dialect]));
  const op = (name: string): OpDefinition | undefined => byName.get(dialectOf(name))?.op(name);
  return {
    lints: lintsFor(byName.get("tf")!),
    moduleOp,
    all,
    op,
    dialect: (name) => byName.get(name),
    resolveCustomOp(written, defaultDialect, nextToken) {
      if (!written.includes(".")) return resolveBareName(op, written, defaultDialect, nextToken);
      return resolveOldName(written, nextToken) ?? { name: written, definition: op(written) };
    },
    defaultDialectWithin: (outer) => (outer === STANDARD || outer === undefined ? outer : ""),
    isBareOpName: (written) => written === "module" || isStandardOp(written),
    renamedDialect: (name, sigil) => (movedToTfType(name, sigil) ? "tf_type" : undefined),
  };
}
