// Which functions an op runs, and facts about functions that depend on those of their callees.
import { symbolsIn } from "../../core/attributes";
import { FUNCTION } from "../../dialects/func/signature";
import { PassFailure, type Operation } from "../../ir/ir";
import type { SymbolTables } from "../../ir/symbol-table";

export function isCall(op: Operation): boolean {
  return op.definition?.traits?.includes("CallOpInterface") ?? false;
}

export function runsFunctions(op: Operation): boolean {
  return op.definition?.actsThrough === "callees" || isCall(op);
}

/** Refuses callees that aren't functions of the op's own module. TensorFlow's analyses skip a loop's condition. */
export function calleesOf(op: Operation, symbols: SymbolTables): Operation[] {
  const refusal = (): never => {
    throw new PassFailure(`The built-in engine can't follow this ${op.name} to a function of its module.`, op);
  };
  const followed = op.definition?.calls?.filter(({ runs }) => runs !== "condition") ?? refusal();
  return symbolsIn(followed.flatMap(({ attribute }) => op.attributes.get(attribute) ?? [])).map((path) => {
    const callee = path.length === 1 ? symbols.lookUp(op, path) : undefined;
    return callee?.name === FUNCTION && callee.regions[0].blocks.length <= 1 ? callee : refusal();
  });
}

/** One fact for each function, found callees first and without recursion, since a chain of calls may be long. */
export class FunctionFacts<Fact> {
  private readonly facts = new Map<Operation, Fact>();
  private readonly entered = new Set<Operation>();

  constructor(
    readonly symbols: SymbolTables,
    /** Whether `find` may ask for the facts of what an op runs. */
    private readonly isFollowed: (op: Operation) => boolean,
    private readonly find: (func: Operation) => Fact,
  ) {}

  ofCallees(caller: Operation): Fact[] {
    return calleesOf(caller, this.symbols).map((callee) => {
      if (!this.entered.has(callee)) this.visit(callee);
      const fact = this.facts.get(callee);
      if (fact !== undefined) return fact;
      // What TensorFlow finds for a cycle depends on where it happens to start.
      throw new PassFailure(`The built-in engine can't analyze this ${caller.name}, which is recursive.`, caller);
    });
  }

  private visit(root: Operation): void {
    const pending = [{ func: root, isReady: false }];
    for (let step = pending.pop(); step; step = pending.pop()) {
      const { func, isReady } = step;
      if (isReady) this.facts.set(func, this.find(func));
      if (this.entered.has(func)) continue;
      this.entered.add(func);
      pending.push({ func, isReady: true });
      for (const caller of func.postorder().filter((op) => runsFunctions(op) && this.isFollowed(op))) {
        for (const callee of calleesOf(caller, this.symbols)) pending.push({ func: callee, isReady: false });
      }
    }
  }
}
