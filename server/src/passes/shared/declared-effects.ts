// What an op says of its own side effects, before anything is known of which resources its values stand for.
import { integerValue } from "../../core/attributes";
import { dialectOf } from "../../core/dialect";
import type { Effect, Program, ResourceEffect } from "../../core/effects";
import { I1 } from "../../core/types";
import { segmentSizes, splitIntoGroups } from "../../core/value-groups";
import { isResource } from "../../dialects/tf-type/compatibility";
import { PassFailure, type Operation, type Value } from "../../ir/ir";

export interface DeclaredEffect {
  readonly effect: Effect;
  /** A kind of resource, such as `Variable` or `RandomGenerator`. */
  readonly resource: string;
  /** The operand or result that holds the resource, if one does. */
  readonly value?: Value;
}

/** No real resource: an effect on it only keeps an op from being pruned. */
export const MUST_EXECUTE = "MustExecute";

export function holdsResource({ type }: Value): boolean {
  return type !== undefined && isResource(type);
}

function programEffects(op: Operation, { resource, updates }: Program): DeclaredEffect[] {
  const args = op.definition!.operands!.findIndex(({ name }) => name === "args");
  const values = valueGroups(op, "operand")[args];
  const onVariables = values.filter(holdsResource).map((value, index): DeclaredEffect => ({
    effect: !updates || updates(op.attributes, index) ? "writes" : "reads",
    resource: "Variable",
    value,
  }));
  return [{ effect: "writes", resource }, ...onVariables];
}

function valueGroups(op: Operation, noun: "operand" | "result"): Value[][] {
  const key = `${noun}s` as const;
  const groups = splitIntoGroups(op.definition![key]!, op[key], segmentSizes(op.attributes, noun));
  if (groups) return groups;
  throw new PassFailure(`The built-in engine can't tell the groups of ${key} of this ${op.name} apart.`, op);
}

function listedEffects(op: Operation, resourceEffects: readonly ResourceEffect[]): DeclaredEffect[] {
  return resourceEffects.flatMap(({ effect, resource, operand, result }) => {
    const group = operand ?? result;
    if (group === undefined) return { effect, resource };
    const values = valueGroups(op, operand === undefined ? "result" : "operand")[group];
    return values.map((value) => ({ effect, resource, value }));
  });
}

/** Absent for an op that declares nothing, and so may do anything. Refuses an op whose declaration isn't known. */
export function declaredEffects(op: Operation): DeclaredEffect[] | undefined {
  const { definition, name } = op;
  if (!op.template) {
    if (definition?.effects?.length === 0) return [];
    if (definition?.resourceEffects) return listedEffects(op, definition.resourceEffects(op.attributes));
    if (definition?.program) return programEffects(op, definition.program);
    if (definition?.isSilentOnEffects ?? dialectOf(name) === "tf") return undefined;
  }
  throw new PassFailure(`The built-in engine doesn't know the side effects of ${name}.`, op);
}

export function mustExecute({ attributes, definition }: Operation): boolean {
  if (!definition?.effects?.length) return false;
  return definition.resourceEffects?.(attributes).some(({ resource }) => resource === MUST_EXECUTE) ?? false;
}

/** What its `is_stateless` attribute says. */
export function statelessness({ attributes }: Operation): boolean | undefined {
  const flag = attributes.get("is_stateless");
  if (flag?.kind === "integer" && flag.type?.text === I1.text) return integerValue(flag) !== 0;
  return flag?.kind === "boolean" ? flag.value : undefined;
}

function isEffectFree(op: Operation): boolean {
  if (op.definition?.traits?.includes("HasRecursiveMemoryEffects")) return op.children.every(isEffectFree);
  return declaredEffects(op)?.length === 0;
}

export function mayHaveEffects(op: Operation): boolean {
  return !isEffectFree(op) && !(dialectOf(op.name) === "tf" && statelessness(op));
}
