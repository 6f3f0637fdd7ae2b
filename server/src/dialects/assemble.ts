// A dialect is its catalog, refined op by op with what data can't say: custom syntax and rules.
import type { Dialect } from "../core/dialect";
import type { OpDefinition, Verifier } from "../core/op";
import { detached } from "../core/strings";
import type { OpSyntax } from "../core/op-syntax";
import { withFormat, type FormatOptions } from "../format/compile";
import type { Catalog } from "./catalog";

export type DialectSource = (catalog: Catalog) => Dialect;

export type Refinement = (definition: OpDefinition) => OpDefinition;

/** By the op's name without its dialect. */
export type Refinements = Readonly<Record<string, Refinement>>;

export interface DialectHooks extends Omit<Dialect, "name" | "op" | "opNames" | "isOnlyInRuntime"> {
  /** Draws conclusions from an op's catalog entry, before the tables refine it. */
  readonly everyOp?: Refinement;
}

export function facts(added: Partial<OpDefinition>): Refinement {
  return (definition) => ({ ...definition, ...added });
}

/** A rule runs once the op agrees with its catalog entry, and with the rules before it. */
export function rule(verify: Verifier): Refinement {
  return (definition) => ({ ...definition, verify: (op) => definition.verify?.(op) ?? verify(op) });
}

export function format(text: string, options?: FormatOptions): Refinement {
  return (definition) => withFormat(text, definition, options);
}

export function syntax(custom: OpSyntax): Refinement {
  return facts({ syntax: custom });
}

export function all(...refinements: Refinement[]): Refinement {
  return (definition) => refinements.reduce((refined, refine) => refine(refined), definition);
}

/** One refinement for a family of ops. */
export function each(names: readonly string[], refinement: Refinement): Refinements {
  return Object.fromEntries(names.map((name) => [name, refinement]));
}

/** Ops that are written out in full. */
export function described(definitions: readonly OpDefinition[]): Refinements {
  return Object.fromEntries(definitions.map((op) => [op.name.slice(op.name.indexOf(".") + 1), facts(op)]));
}

/** An op's definition is put together when a text first uses it. Tables that take work to build come as a function. */
export function assemble(
  name: string,
  tables: readonly Refinements[] | (() => readonly Refinements[]),
  { everyOp = (definition) => definition, ...hooks }: DialectHooks = {},
): DialectSource {
  const parts = (): readonly Refinements[] => (typeof tables === "function" ? (tables = tables()) : tables);
  return (catalog) => {
    const definitions = new Map<string, OpDefinition>();
    return {
      ...hooks,
      name,
      op(written) {
        const known = definitions.get(written);
        if (known) return known;
        const opName = detached(written);
        const shortName = opName.slice(name.length + 1);
        const refinements = parts()
          .filter((part) => Object.hasOwn(part, shortName))
          .map((part) => part[shortName]);
        const base = catalog.op(opName);
        if (!base && refinements.length === 0) return undefined;
        const definition = all(everyOp, ...refinements)(base ?? { name: opName });
        definitions.set(opName, definition);
        return definition;
      },
      opNames() {
        const refined = parts().flatMap((part) => Object.keys(part).map((shortName) => `${name}.${shortName}`));
        return [...new Set([...catalog.opNames(name), ...refined])];
      },
      isOnlyInRuntime: (opName) => catalog.isOnlyInRuntime(opName),
    };
  };
}
