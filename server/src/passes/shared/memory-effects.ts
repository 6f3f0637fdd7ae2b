// Effects as MLIR's own passes see them. TensorFlow's analysis of resources is finer: see side-effects.ts.
import { dialectOf } from "../../core/dialect";
import type { Effect } from "../../core/effects";
import { PassFailure, type Operation } from "../../ir/ir";

const ANY_EFFECT: readonly Effect[] = ["reads", "writes", "allocates", "frees"];
/** These take ops that nothing defines, and MLIR assumes the worst of such an op. */
const OPEN_DIALECTS = new Set(["tf", "tfg"]);

/** False for an op of which the real pass may know more than the catalog does. */
export function isModelled(op: Operation): boolean {
  return !op.template && (op.definition !== undefined || OPEN_DIALECTS.has(dialectOf(op.name)));
}

export function isRegistered({ definition }: Operation): boolean {
  return definition !== undefined && !definition.unregistered;
}

export function hasTrait(op: Operation, trait: string): boolean {
  return op.definition?.traits?.includes(trait) ?? false;
}

export function unknownEffects(op: Operation): PassFailure {
  return new PassFailure(`The built-in engine doesn't know what side effects ${op.name} has.`, op);
}

/** Without those of the ops inside it. */
export function ownEffects(op: Operation): readonly Effect[] {
  if (!isModelled(op)) throw unknownEffects(op);
  const declared = op.definition?.effects ?? op.definition?.effectsFrom?.(op.attributes);
  return declared ?? (hasTrait(op, "HasRecursiveMemoryEffects") ? [] : ANY_EFFECT);
}

/** Whether the op, or one inside it whose effects count as its own, has an effect that `matters`. */
export function hasEffect(op: Operation, matters: (effect: Effect) => boolean = () => true): boolean {
  if (ownEffects(op).some(matters)) return true;
  return hasTrait(op, "HasRecursiveMemoryEffects") && op.children.some((child) => hasEffect(child, matters));
}

export function isTerminator(op: Operation): boolean {
  if (isModelled(op)) return op.definition?.isTerminator ?? false;
  return !op.next && op.parent?.definition?.regionKind === "sequence";
}

/** Nothing uses it, and it does no more than read, or allocate its own results. */
export function isTriviallyDead(op: Operation): boolean {
  if (op.results.some((result) => result.users.size > 0) || isTerminator(op) || op.definition?.isSymbol) return false;
  // MLIR keeps an op that it doesn't define even if the runtime calls it stateless, since it might be a terminator.
  if (isModelled(op) && !isRegistered(op)) return false;
  return !hasEffect(op, (effect) => effect === "writes" || effect === "frees");
}
