import { stringAttribute, symbolsIn } from "../../core/attributes";
import { symbolText } from "../../core/strings";
import { moduleOp } from "../../dialects/builtin";
import { FUNCTION } from "../../dialects/func/signature";
import { PassFailure, type Operation } from "../../ir/ir";
import type { Rewriter } from "../../ir/rewriter";
import { SymbolTables } from "../../ir/symbol-table";
import { shortened } from "../../text/wording";
import type { Pass } from "../pass";
import { isCall } from "../shared/callees";
import { opsInSymbolScope, renameReferences } from "../shared/symbol-uses";

/** Shared callees of shared callees multiply, and a function that names itself outside a call is copied for ever. */
const MOST_COPIED_OPS = 200_000;

/** As in MLIR's call graph, tf.If and tf.While are no calls. */
function functionsCalledBy(func: Operation, symbols: SymbolTables): Operation[] {
  return opsInSymbolScope(func)
    .filter(isCall)
    .flatMap((call) => {
      const inherent = call.definition!.calls?.[0];
      const callee = inherent && call.attributes.get(inherent.attribute);
      return (callee?.kind === "symbol" && symbols.lookUp(call, callee.path)) || [];
    });
}

/** A function that calls itself, directly or through others. */
function findRecursive(module: Operation, symbols: SymbolTables): Operation | undefined {
  const isOnPath = new Map<Operation, boolean>();
  const path = [
    {
      func: module,
      callees: module
        .postorder()
        .filter((op) => op.name === FUNCTION)
        .reverse(),
    },
  ];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const func = top.callees.pop();
    if (!func) isOnPath.set(path.pop()!.func, false);
    else if (isOnPath.get(func)) return func;
    else if (!isOnPath.has(func)) {
      isOnPath.set(func, true);
      path.push({ func, callees: functionsCalledBy(func, symbols) });
    }
  }
  return undefined;
}

class Duplicator {
  /** For each function, its place in the module and the ops that name it, in order. */
  private readonly functions = new Map<Operation, { readonly position: number; readonly users: Set<Operation> }>();
  private readonly shared = new Set<Operation>();
  /** MLIR numbers the copies of all functions with one counter. */
  private nextSuffix = 0;
  private copiedOps = 0;

  constructor(
    private readonly module: Operation,
    private readonly symbols: SymbolTables,
    private readonly rewriter: Rewriter,
  ) {}

  /** The names and the order of the copies follow from working in rounds, each on the uses that it began with. */
  run(): void {
    const ops = this.module.children;
    for (const op of ops) if (op.name === FUNCTION) this.addFunction(op);
    for (const op of ops.flatMap(opsInSymbolScope)) this.addUses(op);
    while (this.shared.size > 0) {
      const round = [...this.shared].map((func) => {
        const { position, users } = this.functions.get(func)!;
        return { func, position, laterUsers: [...users].slice(1) };
      });
      this.shared.clear();
      for (const { func, laterUsers } of round.sort((left, right) => left.position - right.position)) {
        for (const user of laterUsers) this.giveOwnCopy(func, user);
      }
    }
  }

  private addFunction(func: Operation): void {
    this.functions.set(func, { position: this.functions.size, users: new Set() });
  }

  private addUses(op: Operation): void {
    for (const path of symbolsIn(op.attributes.values())) {
      const func = this.symbols.lookUp(this.module, path);
      const users = func && this.functions.get(func)?.users.add(op);
      if (users && users.size > 1) this.shared.add(func);
    }
  }

  private freeName(stem: string): string {
    for (;;) {
      const name = `${stem}_${this.nextSuffix++}`;
      if (!this.symbols.lookUp(this.module, [name])) return name;
    }
  }

  private giveOwnCopy(func: Operation, user: Operation): void {
    const name = func.symbolName!;
    this.copiedOps += func.postorder().length;
    if (this.copiedOps > MOST_COPIED_OPS) {
      throw new PassFailure(
        `Giving each use of ${shortened(symbolText([name]))} its own function goes past the built-in engine's limit of ${MOST_COPIED_OPS.toLocaleString("en")} copied ops.`,
        func,
      );
    }
    const copy = this.rewriter.clone(func, this.module.body);
    this.rewriter.setAttribute(copy, "sym_name", stringAttribute(this.freeName(name)));
    this.rewriter.setAttribute(copy, "sym_visibility", stringAttribute("private"));
    this.symbols.add(copy);
    this.addFunction(copy);

    const { users } = this.functions.get(func)!;
    for (const op of opsInSymbolScope(user)) {
      if (!users.delete(op)) continue;
      renameReferences(op, name, copy.symbolName!, this.rewriter);
      this.addUses(op);
    }
    for (const op of opsInSymbolScope(copy)) this.addUses(op);
  }
}

export const allFuncsOneUse: Pass = {
  name: "tf-guarantee-all-funcs-one-use",
  summary: "Copies functions until no two ops refer to the same one",
  anchor: moduleOp.name,
  run(module, rewriter) {
    const symbols = new SymbolTables();
    const recursive = findRecursive(module, symbols);
    if (recursive) {
      const name = shortened(symbolText([recursive.symbolName!]));
      throw new PassFailure(
        `${name} is recursive, so no number of copies would give each function one use.`,
        recursive,
      );
    }
    new Duplicator(module, symbols, rewriter).run();
  },
};
