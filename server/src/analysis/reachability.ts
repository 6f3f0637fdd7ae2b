import { stringValue } from "../core/attributes";
import type { Item, Op } from "../syntax/tree";
import { groupBy } from "../text/group-by";
import type { NameIndex } from "./name-index";
import { isSymbolTable } from "./symbols";

function isPrivateFunction(item: Item): boolean {
  if (item.kind !== "op" || !item.isUnderstood || !item.definition?.isSymbol || item.definition.isSymbolTable)
    return false;
  const isFunction = item.properties.has("function_type") || item.attributes.has("function_type");
  const visibility = item.properties.get("sym_visibility") ?? item.attributes.get("sym_visibility");
  return isFunction && stringValue(visibility) === "private" && isSymbolTable(item.region);
}

/** A text of only private functions is a fragment, such as one function of a dump. Its callers are elsewhere. */
function hasEntryPoint({ region }: Op): boolean {
  for (const item of region.items) if (item.kind === "op" && !isPrivateFunction(item)) return true;
  return false;
}

/**
 * The private functions that nothing public leads to. It goes by name alone, so where two modules share a name, a use
 * of either keeps both.
 */
export function unreachedFunctions(symbols: NameIndex): Op[] {
  const names = [...symbols.definedNames()];
  const candidates = new Set(
    names.flatMap((name) => symbols.get(name)!.definitions.map(({ item }) => item)).filter(isPrivateFunction),
  );
  if (candidates.size === 0) return [];

  const reached = new Set<string>();
  const callees = new Map<string, string[]>();
  for (const name of names) {
    for (const user of symbols.get(name)!.users) {
      let caller: Item | undefined = user;
      while (caller && !candidates.has(caller)) caller = caller.region.owner;
      const callerName = (caller as Op | undefined)?.symbol!.name;
      if (callerName === undefined) reached.add(name);
      else if (callees.has(callerName)) callees.get(callerName)!.push(name);
      else callees.set(callerName, [name]);
    }
  }
  for (const name of reached) for (const callee of callees.get(name) ?? []) reached.add(callee);

  const entryPoints = new Map<Op["region"], boolean>();
  return ([...candidates] as Op[]).filter((op) => {
    if (reached.has(op.symbol!.name)) return false;
    if (!entryPoints.has(op.region)) entryPoints.set(op.region, hasEntryPoint(op));
    return entryPoints.get(op.region);
  });
}

/** The callees that the ops directly in a module's functions name by a string. The name index knows only symbols. */
function namedByStrings({ items }: Op["region"]): Set<string | undefined> {
  const names = new Set<string | undefined>();
  const note = (op: Item): void => {
    if (op.kind !== "op" || !op.definition?.calls) return;
    for (const { attribute, isString } of op.definition.calls) {
      if (isString) names.add(stringValue(op.properties.get(attribute) ?? op.attributes.get(attribute)));
    }
  };
  items.forEach((func) => func.kind === "op" && func.symbol && func.regions[0]?.items.forEach(note));
  return names;
}

/** What such a function calls in turn is not known here, so a module that has one gets no verdict. */
export function withoutThoseNamedByStrings(unreached: readonly Op[]): Op[] {
  return [...groupBy(unreached, ({ region }) => region)].flatMap(([region, functions]) => {
    const named = namedByStrings(region);
    return functions.some(({ symbol }) => named.has(symbol!.name.slice(1))) ? [] : functions;
  });
}
