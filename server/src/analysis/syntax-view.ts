import { NO_ATTRIBUTES, type Attribute, type AttributeMap, type SymbolPath } from "../core/attributes";
import type { BlockView, OpDefinition, OpView, RegionView } from "../core/op";
import type { ImpliedBody } from "../core/op-syntax";
import type { Slot } from "../core/region-flow";
import type { Type } from "../core/types";
import { blocksOf, endsBlock, type BlockOutline } from "../syntax/positions";
import { appended, NONE, type Op, type Region, type ValueDefinition, type ValueUse } from "../syntax/tree";
import type { Context } from "./context";
import { resolveSymbol } from "./symbols";
import { resolveValue } from "./values";

const MOST_SOURCES = 4;

/** Absent for a block argument. */
export function definingOp(op: Op, operand: number, { names }: Context): Op | undefined {
  const definition = resolveValue(op, op.operands[operand].name, names.scopeOf(op.region))?.definition;
  return definition && definition.firstResult >= 0 ? (definition.item as Op) : undefined;
}

export function usesAliases(op: Op): boolean {
  return (
    op.mentions !== NONE &&
    op.mentions.some(({ name, defined }) => (name[0] === "#" || name[0] === "!") && defined !== "anywhere")
  );
}

/** The arguments that an op's own syntax declares for one of its regions. */
export function declaredArguments(region: Region): ValueDefinition[] {
  return region.owner?.arguments.filter((argument) => argument.holder === region) ?? [];
}

/** Absent for an argument of a block that is not the first of its region, or of unknown syntax. */
export function definedIn(definition: ValueDefinition, index: number): { op: Op; slot: Slot } | undefined {
  const { item, holder, firstResult } = definition;
  if (firstResult >= 0) return { op: item as Op, slot: { kind: "result", index: firstResult + Math.max(0, index) } };
  if (!("items" in holder) || !holder.owner || (item.kind === "label" && holder.items.first !== item)) return undefined;
  const position = (item.kind === "label" ? item.arguments : declaredArguments(holder)).indexOf(definition);
  return {
    op: holder.owner,
    slot: { kind: "argument", region: holder.owner.regions.indexOf(holder), index: position },
  };
}

/** Whether custom syntax adds a terminator to this block. */
export function hasImplicitTerminator({ owner }: Region, { last }: BlockOutline): boolean {
  const endsItself = last !== undefined && (last.kind !== "op" || last.isBroken || last.definition?.isTerminator);
  return owner?.form === "custom" && owner.definition?.implicitTerminator !== undefined && !endsItself;
}

/** Custom syntax makes a block even of empty braces, if the op must have one. */
export function blockOutlines(region: Region): BlockOutline[] {
  const blocks = blocksOf(region);
  const { form, definition } = region.owner ?? {};
  const mustHaveBlock = !region.owner || (form === "custom" && region.form !== "absent" && definition !== undefined);
  return blocks.length === 0 && mustHaveBlock ? [{ label: undefined, last: undefined }] : blocks;
}

/** An op of the syntax tree, as a verifier sees it. It is made for one check and then dropped. */
export class SyntaxView implements OpView {
  /** Something has read more than the op's own text and its `sources`, so its verdict holds for this op alone. */
  hasLookedAround = false;
  /** The ops that define its operands, as far as they were asked for, in that order. */
  sources: readonly { operand: number; view: SyntaxView | undefined }[] = NONE;
  private resolvedOperandTypes: readonly Type[] | undefined;
  private resolvedResultTypes: readonly Type[] | undefined;
  private resolvedAttributes: AttributeMap | undefined;
  private regionViews: RegionView[] | undefined;

  constructor(
    readonly op: Op,
    private readonly context: Context,
  ) {}

  get takesShortCuts(): boolean {
    return this.context.takesShortCuts;
  }

  get name(): string {
    return this.op.name;
  }

  get definition(): OpDefinition | undefined {
    return this.op.definition;
  }

  get isUnderstood(): boolean {
    const { op } = this;
    if (!op.isUnderstood || !op.resultTypes) return false;
    if (op.regions === NONE && !usesAliases(op)) return true;
    const hasAlias = (type: Type): boolean => type.hasAlias;
    if (this.operandTypes.some(hasAlias) || this.resultTypes.some(hasAlias)) return false;
    const isUnresolved = (value: Attribute): boolean =>
      value.kind === "alias" || ("type" in value && !!value.type?.hasAlias);
    return ![...this.attributes.values()].some(isUnresolved);
  }

  get operandTypes(): readonly Type[] {
    return (this.resolvedOperandTypes ??= this.typesOf(this.op.operands));
  }

  get resultTypes(): readonly Type[] {
    return (this.resolvedResultTypes ??= this.context.aliases.typeList(this.op.resultTypes ?? NONE));
  }

  get attributes(): AttributeMap {
    const { properties, attributes } = this.op;
    if (this.resolvedAttributes) return this.resolvedAttributes;
    const all = properties.size === 0 ? attributes : new Map([...attributes, ...properties]);
    return (this.resolvedAttributes = usesAliases(this.op) ? this.context.aliases.entries(all) : all);
  }

  get regions(): readonly RegionView[] {
    return (this.regionViews ??= this.op.regions.map((region) => ({
      blocks: region.impliedBody
        ? [this.impliedBlock(region.impliedBody)]
        : blockOutlines(region).map((outline, index) => this.blockView(region, outline, index === 0)),
    })));
  }

  get successorCount(): number {
    return this.op.successors.length;
  }

  get parent(): OpView | undefined {
    this.hasLookedAround = true;
    const { owner } = this.op.region;
    return owner && new SyntaxView(owner, this.context);
  }

  get endsBlock(): boolean {
    this.hasLookedAround = true;
    // Stray text after a terminator has its own error.
    return endsBlock(this.op) || this.op.region.items.after(this.op)!.isBroken;
  }

  successorArgumentTypes(successor: number): readonly Type[] | undefined {
    this.hasLookedAround = true;
    const { region, successors } = this.op;
    const label = this.context.names.scopeOf(region).blocks.get(successors[successor].name)?.heldBy(region)[0]?.item;
    return label?.kind === "label" && !label.isBroken ? this.typesOf(label.arguments) : undefined;
  }

  attribute(name: string): Attribute | undefined {
    const value = this.op.properties.get(name) ?? this.op.attributes.get(name);
    return value && usesAliases(this.op) ? this.context.aliases.attribute(value) : value;
  }

  definingOp(operand: number): OpView | undefined {
    const known = this.sources.find((source) => source.operand === operand);
    if (known) return known.view;
    const op = definingOp(this.op, operand, this.context);
    const view = op && new SyntaxView(op, this.context);
    if (this.sources.length < MOST_SOURCES) this.sources = appended(this.sources, { operand, view });
    else this.hasLookedAround = true;
    return view;
  }

  sourceOf(operand: number): { op: OpView; slot: Slot } | undefined {
    const definition = this.lookFar(operand);
    const source = definition && definedIn(definition, this.op.operands[operand].index);
    return source && { op: new SyntaxView(source.op, this.context), slot: source.slot };
  }

  hasOtherUses(operand: number): boolean {
    const { names } = this.context;
    const [own, definition] = [this.op.operands[operand], this.lookFar(operand)];
    const isOther = (use: ValueUse): boolean =>
      use !== own && !use.isGuess && use.name === own.name && Math.max(0, use.index) === Math.max(0, own.index);
    const scope = names.scopeOf(this.op.region);
    return (scope.values.get(own.name)!.users as Op[]).some(
      (user) => user.operands.some(isOther) && resolveValue(user, own.name, scope)?.definition === definition,
    );
  }

  lacksSymbol(path: SymbolPath): boolean {
    this.hasLookedAround = true;
    return !resolveSymbol(this.context.names.symbols, this.op, path);
  }

  lookUpSymbol(path: SymbolPath): OpView | undefined {
    this.hasLookedAround = true;
    const definition = resolveSymbol(this.context.names.symbols, this.op, path);
    const view = definition && new SyntaxView(definition.item as Op, this.context);
    return view?.isUnderstood ? view : undefined;
  }

  /** The definition of an operand, for a rule that reads more of it than an edit nearby would tell. */
  private lookFar(operand: number): ValueDefinition | undefined {
    const { op, context } = this;
    this.hasLookedAround = true;
    context.farSighted.add(op);
    return resolveValue(op, op.operands[operand].name, context.names.scopeOf(op.region))?.definition;
  }

  private typesOf(values: readonly { type: Type | undefined }[]): readonly Type[] {
    const types: Type[] = [];
    for (const { type } of values) if (type) types.push(this.context.aliases.type(type));
    return types;
  }

  private blockView(region: Region, outline: BlockOutline, isEntry: boolean): BlockView {
    const { label, last } = outline;
    const declared = isEntry ? declaredArguments(region) : NONE;
    const argumentTypes = this.typesOf(declared.length > 0 ? declared : (label?.arguments ?? NONE));
    const lastOp = last?.kind === "op" ? new SyntaxView(last, this.context) : undefined;
    const isWhole = !label?.isBroken && (last === undefined || last.kind === "op");
    const written = (): OpView[] => {
      this.context.readThrough.add(this.op);
      const ops: OpView[] = [];
      const { items } = region;
      for (
        let item = label ? items.after(label) : items.first;
        item && item.kind !== "label";
        item = items.after(item)
      ) {
        if (item.kind === "op") ops.push(new SyntaxView(item, this.context));
      }
      return ops;
    };
    if (!hasImplicitTerminator(region, outline)) return { argumentTypes, lastOp, isWhole, ops: written };
    const operandTypes = region.form === "wrapped" ? lastOp!.resultTypes : NONE;
    const terminator = this.impliedOp(this.op.definition!.implicitTerminator!, operandTypes, NONE);
    return { argumentTypes, lastOp: terminator, isWhole, ops: () => [...written(), terminator] };
  }

  private impliedBlock(body: ImpliedBody): BlockView {
    const [argumentTypes, resultTypes] = [body.argumentTypes, body.resultTypes].map((types) =>
      this.context.aliases.typeList(types),
    );
    const ops = [
      this.impliedOp(body.opName, argumentTypes, resultTypes),
      this.impliedOp(body.terminator, resultTypes, NONE),
    ];
    return { argumentTypes, lastOp: ops[1], isWhole: true, ops: () => ops };
  }

  /** An op inside this one that has no text. */
  private impliedOp(name: string, operandTypes: readonly Type[], resultTypes: readonly Type[]): OpView {
    const definition = this.context.dialects.op(name);
    return {
      name,
      definition,
      isUnderstood: true,
      operandTypes,
      resultTypes,
      attributes: NO_ATTRIBUTES,
      regions: NONE,
      successorCount: 0,
      parent: this,
      endsBlock: definition?.isTerminator ?? false,
      attribute: () => undefined,
      definingOp: () => undefined,
      lookUpSymbol: () => undefined,
    };
  }
}
