// What each op may do to each resource, as TensorFlow judges it when it adds control edges.
import { integerValue, stringValue } from "../../core/attributes";
import type { Effect, Setting } from "../../core/effects";
import { FETCH, YIELD } from "../../dialects/tf-executor";
import type { Operation, Value } from "../../ir/ir";
import { SymbolTables } from "../../ir/symbol-table";
import { calleesOf, FunctionFacts, isCall, runsFunctions } from "./callees";
import { declaredEffects, holdsResource, mayHaveEffects, MUST_EXECUTE, type DeclaredEffect } from "./declared-effects";
import { passedArguments, ResourceAliases, UNKNOWN_RESOURCE, type Resource } from "./resource-aliases";

/** Whatever is more than only reading or only allocating counts as writing. */
export type Access = "reads" | "allocates" | "writes";
export type Accesses = ReadonlyMap<Resource, Access>;

const NONE: Accesses = new Map();
const ANYTHING: Accesses = new Map([[UNKNOWN_RESOURCE, "writes"]]);

/** Sends and receives are ordered only among those of one channel, whatever else happens. */
export function isChannel(resource: Resource): boolean {
  return typeof resource === "string" && /^(?:Send|Recv) /.test(resource);
}

function record(accesses: Map<Resource, Access>, resource: Resource, effect: Effect): void {
  const earlier = accesses.get(resource) ?? effect;
  accesses.set(resource, earlier === effect && effect !== "frees" ? effect : "writes");
}

function combined(parts: readonly Accesses[]): Map<Resource, Access> {
  const all = new Map<Resource, Access>();
  for (const part of parts) for (const [resource, access] of part) record(all, resource, access);
  return all;
}

function isOnResourceValue(effect: DeclaredEffect): effect is DeclaredEffect & { value: Value } {
  return effect.value !== undefined && holdsResource(effect.value);
}

/** Which resource of a kind an op's own effect is on. Absent when that effect orders nothing. */
function instanceOf(op: Operation, kind: string): Resource | undefined {
  const instance = op.definition?.resourceInstance;
  if (instance === "own") return op;
  if (instance === "none" || kind === MUST_EXECUTE) return undefined;
  // Ordering tokens take the place of the order among all collectives.
  if (kind === "CollectiveReduceOrdering" && op.operands.some(holdsResource)) return undefined;
  const setting = (name: string): Setting =>
    stringValue(op.attributes.get(name)) ?? integerValue(op.attributes.get(name));
  return `${kind} ${instance?.(setting).join(";") ?? ""}`;
}

function isLoopCondition({ definition }: Operation, region: number): boolean {
  return definition?.regionFlow?.runs(region) === "condition";
}

export class SideEffects {
  private readonly symbols = new SymbolTables();
  private readonly passed = passedArguments(this.symbols);
  private readonly aliases = new Map<Operation, ResourceAliases>();
  private readonly ofFunctions: FunctionFacts<Accesses> = new FunctionFacts(this.symbols, mayHaveEffects, (func) =>
    this.visibleToCallers(func.children),
  );

  /** `func` is the function that holds the op. In a loop's condition, TensorFlow misses effects that use no value. */
  of(op: Operation, func: Operation, isInCondition = false): Accesses {
    if (!mayHaveEffects(op) || this.callsDeclaration(op)) return NONE;
    if (op.definition?.actsThrough === "regions") {
      const inner = op.regions.flatMap(({ blocks }, index) => {
        const isCondition = isLoopCondition(op, index);
        return blocks[0].ops.slice(0, -1).map((child) => this.of(child, func, isInCondition || isCondition));
      });
      return combined(inner);
    }
    const accesses = new Map(isInCondition ? NONE : this.withoutValues(op));
    const declared = declaredEffects(op) ?? [];
    const onValues = declared.filter(isOnResourceValue);
    const described = new Set(onValues.map(({ value }) => value));
    const others = op.operands.concat(op.results).filter((value) => holdsResource(value) && !described.has(value));
    for (const { value, effect } of [...onValues, ...others.map((value) => ({ value, effect: "writes" as const }))]) {
      for (const resource of this.aliasesIn(func).of(value)) record(accesses, resource, effect);
    }
    return accesses.size > 0 || declared.length > 0 ? accesses : ANYTHING;
  }

  /** TensorFlow takes a function for pure if it finds no op with effects in it, and it counts a graph as such an op. */
  private callsDeclaration(op: Operation): boolean {
    return isCall(op) && !calleesOf(op, this.symbols)[0].body;
  }

  private aliasesIn(func: Operation): ResourceAliases {
    if (!this.aliases.has(func)) this.aliases.set(func, new ResourceAliases(func, this.passed));
    return this.aliases.get(func)!;
  }

  /** A caller sees only the effects that go through no resource value. */
  private visibleToCallers(ops: readonly Operation[]): Map<Resource, Access> {
    const acting = ops.filter((op) => ![YIELD, FETCH].includes(op.name) && mayHaveEffects(op));
    return combined(acting.map((op) => this.withoutValues(op)));
  }

  private withoutValues(op: Operation): Accesses {
    if (runsFunctions(op)) return combined(this.ofFunctions.ofCallees(op));
    if (op.definition?.actsThrough === "regions")
      return this.visibleToCallers(isLoopCondition(op, 0) ? op.regions[1].blocks[0].ops : op.children);
    const declared = declaredEffects(op);
    if (!declared?.length) return ANYTHING;
    const accesses = this.visibleToCallers(op.children);
    for (const one of declared) {
      const resource = isOnResourceValue(one) ? undefined : instanceOf(op, one.resource);
      if (resource) record(accesses, resource, one.effect);
    }
    return accesses;
  }
}
