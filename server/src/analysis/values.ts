// Which definition a value's name means at a place.
import type { Type } from "../core/types";
import type { OpTemplate } from "../syntax/op-template";
import { offsetInRegion } from "../syntax/positions";
import type { Item, Op, Region, ValueDefinition, ValueUse } from "../syntax/tree";
import { lastAtOrBefore } from "../text/span";
import type { NameRecord } from "./name-index";

/** As much of a scope as it takes to look a value up. */
interface Scope {
  readonly parent: Scope | undefined;
  readonly values: {
    definitionsOf(name: string): Pick<NameRecord<ValueDefinition>, "definitions" | "heldBy"> | undefined;
  };
}

export interface ValueResolution {
  readonly definition: ValueDefinition;
  /** The user, or the op around it that stands in the same region as the definition. */
  readonly ancestor: Item;
  /** The innermost op between the two that shuts out values from outside. */
  readonly isolator: Op | undefined;
}

function positionIn(region: Region, definition: ValueDefinition): number {
  return definition.item.region === region ? offsetInRegion(definition.item) : -1;
}

/** Where a name is defined twice, the latest before the user is the likeliest meant. */
function closest(definitions: readonly ValueDefinition[], user: Item): ValueDefinition | undefined {
  if (definitions.length <= 1) return definitions[0];
  const positionAt = (index: number): number => positionIn(user.region, definitions[index]);
  return definitions[Math.max(0, lastAtOrBefore(definitions.length, positionAt, offsetInRegion(user) - 1))];
}

/** `scope` is that of the user's region. */
export function resolveValue(user: Item, name: string, scope: Scope): ValueResolution | undefined {
  let guess: ValueResolution | undefined;
  let isolator: Op | undefined;
  let record = scope.values.definitionsOf(name);
  for (let ancestor: Item | undefined = user; ancestor; ancestor = ancestor.region.owner) {
    const owner: Op | undefined = ancestor.region.owner;
    const definition =
      record && (closest(record.heldBy(ancestor.region), ancestor) ?? (owner && record.heldBy(owner)[0]));
    if (definition && !definition.isGuess) {
      // Unknown syntax that names a value before the value exists binds that name itself.
      const isLater = positionIn(ancestor.region, definition) >= offsetInRegion(ancestor);
      return guess && (isLater || isolator) ? guess : { definition, ancestor, isolator };
    }
    if (definition) guess = { definition, ancestor, isolator };
    if (owner?.definition?.isIsolated) isolator ??= owner;
    if (owner?.startsScope) record = (scope = scope.parent!).values.definitionsOf(name);
  }
  return guess;
}

/** The argument that a name in an op's own unknown syntax binds, unless it uses a value from outside. */
export function bindingAt(op: Op, use: ValueUse, scope: Scope): ValueDefinition | undefined {
  const binding = use.isGuess ? op.arguments.find((argument) => argument.offset === use.offset) : undefined;
  if (!binding?.isGuess) return binding;
  const outer = resolveValue(op, use.name, scope);
  const isVisible =
    outer && !outer.isolator && positionIn(outer.ancestor.region, outer.definition) < offsetInRegion(outer.ancestor);
  return isVisible ? undefined : binding;
}

/** The definition that this one repeats, if MLIR would refuse the two together. `scope` is where this one is held. */
export function earlierDefinition(definition: ValueDefinition, scope: Scope): ValueDefinition | undefined {
  const { name, holder, item } = definition;
  let record = scope.values.definitionsOf(name);
  const first = record!.heldBy(holder)[0];
  if (first !== definition) return first.isGuess ? undefined : first;
  if (record!.definitions.length === 1 && !scope.parent?.parent && !scope.parent?.values.definitionsOf(name))
    return undefined;

  for (let op = holder === item.region ? item.region.owner : (item as Op); op; op = op.region.owner) {
    // Unknown syntax may let its regions reuse names.
    if (!op.isUnderstood) return undefined;
    if (op.startsScope && op.regions.length > 0) record = (scope = scope.parent!).values.definitionsOf(name);
    const outer = record?.heldBy(op.region)[0];
    if (outer && !outer.isGuess && positionIn(op.region, outer) < offsetInRegion(op)) return outer;
  }
  return undefined;
}

export function hasRightResultCount({ results, resultTypes }: Op | OpTemplate): boolean {
  if (results.length === 0 || !resultTypes) return true;
  const last = results[results.length - 1];
  return last.firstResult + last.count === resultTypes.length;
}

/** As written, with its aliases. Absent when unknown. */
export function definedType(definition: ValueDefinition, index: number): Type | undefined {
  if (definition.firstResult < 0) return definition.type;
  const op = definition.item as Op;
  return hasRightResultCount(op) ? op.resultTypes?.[definition.firstResult + Math.max(0, index)] : undefined;
}
