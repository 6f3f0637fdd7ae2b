import type { Attribute, AttributeMap, SymbolPath } from "../core/attributes";
import type { OpDefinition, OpView, RegionView } from "../core/op";
import type { Slot } from "../core/region-flow";
import type { Type } from "../core/types";
import { Operation, type Value } from "./ir";
import type { SymbolTables } from "./symbol-table";

function typesOf(values: readonly Value[]): Type[] {
  const types = values.map((value) => value.type);
  return (types.includes(undefined) ? types.filter(Boolean) : types) as Type[];
}

/** An op of the IR, as a verifier sees it. */
export class IrView implements OpView {
  private knownOperandTypes: readonly Type[] | undefined = undefined;
  private knownResultTypes: readonly Type[] | undefined = undefined;
  private regionViews: readonly RegionView[] | undefined = undefined;

  constructor(
    readonly op: Operation,
    private readonly symbols: SymbolTables,
  ) {}

  get operandTypes(): readonly Type[] {
    return (this.knownOperandTypes ??= typesOf(this.op.operands));
  }

  get resultTypes(): readonly Type[] {
    return (this.knownResultTypes ??= typesOf(this.op.results));
  }

  get name(): string {
    return this.op.name;
  }

  get definition(): OpDefinition | undefined {
    return this.op.definition;
  }

  get isUnderstood(): boolean {
    return !this.op.template && this.op.operands.every((operand) => operand.type);
  }

  get attributes(): AttributeMap {
    return this.op.attributes;
  }

  get regions(): readonly RegionView[] {
    return (this.regionViews ??= this.op.regions.map(({ blocks }) => ({
      blocks: blocks.map((block) => ({
        argumentTypes: typesOf(block.arguments),
        lastOp: this.view(block.last),
        isWhole: true,
        ops: () => block.ops.map((op) => new IrView(op, this.symbols)),
      })),
    })));
  }

  get successorCount(): number {
    return this.op.successors.length;
  }

  get parent(): OpView | undefined {
    return this.view(this.op.parent);
  }

  get endsBlock(): boolean {
    return this.op.next === undefined;
  }

  attribute(name: string): Attribute | undefined {
    return this.op.attributes.get(name);
  }

  definingOp(operand: number): OpView | undefined {
    const value = this.op.operands[operand];
    const { owner } = value;
    return owner instanceof Operation && (!owner.template || owner.results.includes(value))
      ? this.view(owner)
      : undefined;
  }

  sourceOf(operand: number): { op: OpView; slot: Slot } | undefined {
    const value = this.op.operands[operand];
    const { owner } = value;
    if (owner instanceof Operation)
      return { op: this.view(owner)!, slot: { kind: "result", index: owner.results.indexOf(value) } };
    const { region } = owner;
    if (region.blocks[0] !== owner) return undefined;
    const slot = { region: region.owner.regions.indexOf(region), index: owner.arguments.indexOf(value) };
    return { op: this.view(region.owner)!, slot: { kind: "argument", ...slot } };
  }

  hasOtherUses(operand: number): boolean {
    const { users } = this.op.operands[operand];
    return users.size > 1 || [...users][0][1] > 1;
  }

  lacksSymbol(path: SymbolPath): boolean {
    return !this.symbols.lookUp(this.op, path);
  }

  lookUpSymbol(path: SymbolPath): OpView | undefined {
    const view = this.view(this.symbols.lookUp(this.op, path));
    return view?.isUnderstood ? view : undefined;
  }

  private view(op: Operation | undefined): OpView | undefined {
    return op && new IrView(op, this.symbols);
  }
}
