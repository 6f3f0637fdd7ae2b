// Writes a selection of ops as a function of its own.
import type { SectionAnalysis } from "../../../analysis/section-analysis";
import { definedIn, SyntaxView } from "../../../analysis/syntax-view";
import { dictionaryText, type Attribute } from "../../../core/attributes";
import { quote } from "../../../core/strings";
import { signatureText, typeText } from "../../../core/types";
import { isControlType, outlivesSignature } from "../../../dialects/facts/dataflow";
import { resultShardingEntries, shardingEntries } from "../../../dialects/facts/sharding/shardy";
import { itemStart, labelOf } from "../../../syntax/positions";
import { forEachItem, type Item, type Op, type Region } from "../../../syntax/tree";
import type { ValueDefinition, ValueUse } from "../../../syntax/tree";
import { definitionsOf } from "../../names";
import type { PlacedSection } from "../../placed-section";
import { parseType } from "../../reading/fragments";
import { isNumberedValue, withoutSigil, withSigil } from "../../sigils";
import { regionOf } from "../focus";
import type { Needs } from "../symbols";
import { entryArguments, resultsOf, terminatorOf, typeOfValue, usedValue, valuesNamed, valueText } from "../values";
import type { Value } from "../values";
import { indented, linesOf } from "./op-text";
import { enclosureOf, wrapperOf, type Parameter, type Selection } from "./selection";

/** A value as the new text spells it. */
interface Typed {
  readonly name: string;
  readonly type: string;
}

/** The lines of a region, and the values by which the target's leave it. */
interface Written {
  readonly lines: string[];
  readonly outputs: readonly Typed[];
}

const names = (values: readonly Typed[]): string => values.map(({ name }) => name).join(", ");
const types = (values: readonly Typed[]): string[] => values.map(({ type }) => type);

function terminatorText(name: string, operands: readonly Typed[]): string {
  return operands.length === 0 ? name : `${name} ${names(operands)} : ${types(operands).join(", ")}`;
}

function attributesText(entries: Iterable<readonly [string, Attribute]>, open = "", close = ""): string {
  const text = dictionaryText(entries);
  return text === "{}" ? "" : ` ${open}${text}${close}`;
}

export class FunctionWriter {
  private readonly analysis: SectionAnalysis;
  /** How often each name is defined in the old function. */
  private readonly definedCount = new Map<string, number>();
  private readonly nextSuffix = new Map<string, number>();
  private readonly newNames = new Map<ValueDefinition | string, string[]>();
  /** The text before the `=` of each opened wrapper. */
  private readonly resultNames = new Map<Op, string[]>();
  private readonly parameters: string[];

  constructor(
    private readonly section: PlacedSection,
    private readonly func: Op,
    private readonly selection: Selection,
    private readonly outputs: readonly Value[],
    private readonly needs: Needs,
  ) {
    this.analysis = section.analysis;
    forEachItem(func, (item) => {
      // Custom syntax may declare one name for several of its regions.
      for (const name of new Set(definitionsOf(item).map((definition) => definition.name)))
        this.definedCount.set(name, (this.definedCount.get(name) ?? 0) + 1);
    });
    this.parameters = this.nameParameters();
    for (const [op, kept] of selection.openedResults) this.nameResults(op, kept);
  }

  /** `head` is asked for last, when all that the body needs is known. */
  write(head: () => string): string[] {
    const { lines, outputs } = this.region(this.selection.top);
    const typed = outputs.map(({ name, type }) => type + this.attributesText(this.returnedSharding(name)));
    const isBare = typed.every((text, at) => text === outputs[at].type);
    const list = isBare ? signatureText([], typed).slice("()".length) : ` -> (${typed.join(", ")})`;
    const results = outputs.length === 0 ? "" : list;
    const signature = this.generated(`(${this.parameters.join(", ")})${results}`);
    return [`${head()}${signature} {`, ...indented([...lines, terminatorText("return", outputs)]), "}"];
  }

  private generated(text: string): string {
    this.needs.addAliasesIn(text);
    return text;
  }

  private attributesText(entries: readonly (readonly [string, Attribute])[]): string {
    this.needs.addSymbolsIn(entries.map(([, value]) => value));
    return attributesText(entries);
  }

  /** The sharding with which the old function returns a value of this name. */
  private returnedSharding(name: string): [string, Attribute][] {
    const end = terminatorOf(this.selection.top);
    const position = end?.operands.findIndex((use) => this.operand(end, use).name === name) ?? -1;
    const isSame = this.outputs.every(({ definition }) => regionOf(definition) === this.selection.top);
    return position >= 0 && isSame ? resultShardingEntries(new SyntaxView(this.func, this.analysis), position) : [];
  }

  /** A value that becomes a parameter keeps its sharding. */
  private shardingOf(value: Value | undefined): [string, Attribute][] {
    const source = value && definedIn(value.definition, value.index);
    return source ? shardingEntries(new SyntaxView(source.op, this.analysis), source.slot) : [];
  }

  private freshName(wish: string): string {
    const stem = isNumberedValue(wish) ? withSigil("value", `v${withoutSigil(wish)}`) : wish;
    let [name, suffix] = [stem, this.nextSuffix.get(stem) ?? 0];
    while (this.definedCount.has(name)) name = `${stem}_${suffix++}`;
    this.nextSuffix.set(stem, suffix);
    this.definedCount.set(name, 1);
    return name;
  }

  private nameParameters(): string[] {
    const own = new Map(entryArguments(this.selection.top).map((definition, index) => [definition, index]));
    const slots = new SyntaxView(this.func, this.analysis).attribute("arg_attrs");
    const position = (key: ValueDefinition | string): number => own.get(key as ValueDefinition) ?? own.size;
    const declare = (key: ValueDefinition | string, { name, value, type }: Parameter, index: number): string => {
      const isOwn = own.has(key as ValueDefinition);
      const isUnique =
        value?.definition.count === 1 &&
        this.definedCount.get(name) === 1 &&
        !this.selection.ops.has(value.definition.item as Op);
      const newName = isOwn || isUnique ? name : this.freshName(name);
      this.newNames.get(key)![index] = newName;
      const slot = isOwn && slots?.kind === "array" ? slots.elements[position(key)] : undefined;
      const entries = slot?.kind === "dictionary" ? [...slot.entries].filter(([key]) => outlivesSignature(key)) : [];
      return `${newName}: ${typeText(type)}${this.attributesText(isOwn ? entries : this.shardingOf(value))}`;
    };
    return [...this.selection.parameters]
      .sort(([left], [right]) => position(left) - position(right))
      .flatMap(([key, parameters]) => {
        this.newNames.set(key, []);
        return parameters.flatMap((parameter, index) => declare(key, parameter, index));
      });
  }

  /** Each name keeps those of its values that are needed, under new numbers. */
  private nameResults(op: Op, kept: Set<number>): void {
    const groups: string[] = [];
    const hasToken = wrapperOf(op)!.hasToken;
    if (hasToken && op.results.length > 0) kept.add(resultsOf(op).length - 1);
    for (const definition of op.results) {
      const { firstResult, count } = definition;
      const indices = valuesNamed(definition).flatMap(({ index }) => (kept.has(firstResult + index) ? index : []));
      const isOnlyToken = hasToken && count > 1 && definition === op.results.at(-1) && indices.length === 1;
      const name = isOnlyToken ? this.freshName("%control") : definition.name;
      const newNames: string[] = [];
      indices.forEach((index, place) => (newNames[index] = indices.length > 1 ? `${name}#${place}` : name));
      this.newNames.set(definition, newNames);
      if (indices.length > 0) groups.push(indices.length > 1 ? `${name}:${indices.length}` : name);
    }
    this.resultNames.set(op, hasToken && groups.length === 0 ? [this.freshName("%control")] : groups);
  }

  private readonly renamed = (op: Op, use: ValueUse): string | undefined =>
    this.newNames.get(usedValue(op, use, this.analysis)?.definition ?? use.name)?.[Math.max(0, use.index)];

  /** Nothing, if its type is unknown. */
  private typed(value: Value): Typed[] {
    const type = this.selection.typeOf(value);
    const name = this.newNames.get(value.definition)?.[value.index] ?? valueText(value);
    return type ? [{ name, type: typeText(type) }] : [];
  }

  private operand(op: Op, use: ValueUse): Typed {
    const name = this.renamed(op, use) ?? (use.index < 0 ? use.name : `${use.name}#${use.index}`);
    return { name, type: use.type ? typeText(use.type) : "none" };
  }

  /** A block may stand in the text before one that dominates it. */
  private inOrder(region: Region): Item[] {
    const { ops, path } = this.selection;
    const items = [...region.items].filter((item) => ops.has(item as Op) || item === path.get(region));
    if (region.labels.length === 0) return items;
    const dominators = this.analysis.dominators(region);
    const comesFirst = (left: Item, right: Item): number =>
      Number(dominators.isReachable(right) && dominators.dominates(labelOf(left), right));
    return items.sort(
      (left, right) => comesFirst(right, left) - comesFirst(left, right) || itemStart(left) - itemStart(right),
    );
  }

  private region(region: Region): Written {
    const { selection } = this;
    const lines: string[][] = [];
    let outputs: readonly Typed[] | undefined;
    for (const op of this.inOrder(region)) {
      if (op.kind !== "op") continue;
      const entered = op.regions.find((inner) => selection.path.has(inner));
      if (selection.openedResults.has(op) || entered) {
        const inner = selection.openedResults.has(op) ? this.wrapper(op) : this.enclosed(op, this.region(entered!));
        lines.push(inner.lines);
        if (entered) outputs = inner.outputs;
      } else if (selection.ops.has(op)) {
        this.needs.addWhole(op);
        lines.push(linesOf(this.section, op, this.renamed));
      }
    }
    outputs ??= selection.path.has(region) ? this.outputs.flatMap((value) => this.typed(value)) : [];
    return { lines: lines.flat(), outputs };
  }

  /** Any op but an enclosure is left behind. */
  private enclosed(op: Op, inner: Written): Written {
    const kept = this.selection.enclosures.get(op);
    if (!kept) return inner;
    const { terminator, around } = enclosureOf(op)!;
    const { aliases, dialects } = this.analysis;
    const parameters = entryArguments(op.regions[0]);
    const inputs = [...kept]
      .sort((left, right) => left - right)
      .map((index) => ({
        index,
        operand: this.operand(op, op.operands[index]).name,
        argument: parameters[index].name,
      }));
    const handed = types(inner.outputs).map((text) => aliases.type(parseType(text, dialects)!));
    const { open, close, resultTypes } = around(new SyntaxView(op, this.analysis), inputs, handed);
    const outputs = resultTypes.map((type) => ({ name: this.freshName("%result"), type: typeText(type) }));
    const body = indented([...inner.lines, terminatorText(terminator, inner.outputs)]);
    this.needs.addOwn(op);
    return {
      lines: [(outputs.length > 0 ? `${names(outputs)} = ` : "") + open, ...body, close + op.location],
      outputs,
    };
  }

  private wrapper(op: Op): Written {
    const { terminator, hasToken } = wrapperOf(op)!;
    const [region] = op.regions;
    const { lines, outputs: inner } = this.region(region);
    const old = terminatorOf(region);
    const numbers = this.selection.openedResults.get(op)!;
    const dataCount = (op.resultTypes?.length ?? 0) - (hasToken ? 1 : 0);
    const kept = old?.operands.filter((_, number) => number < dataCount && numbers.has(number)) ?? [];
    const handed = [...inner, ...kept.map((use) => this.operand(old!, use))];
    const outputs = inner.map(({ type }) => ({ name: this.freshName("%result"), type }));

    const operands = op.operands.map((use) => this.operand(op, use));
    const results = [...outputs.map(({ name }) => name), ...this.resultNames.get(op)!].join(", ");
    const resultTypes = op.resultTypes ?? [];
    const keptTypes = resultTypes.filter((_, number) => number >= dataCount || numbers.has(number)).map(typeText);
    const [open, close] =
      op.form === "custom"
        ? [`${op.name}${operands.length > 0 ? `(${names(operands)})` : ""} {`, `}${attributesText(op.attributes)}`]
        : [
            `${quote(op.name)}(${names(operands)})${attributesText(op.properties, "<", ">")} ({`,
            `})${attributesText(op.attributes)} : ${signatureText(types(operands), [...types(outputs), ...keptTypes])}`,
          ];
    const end = this.generated(terminatorText(terminator, [...handed, ...this.tokensFetched(op, inner.length > 0)]));
    this.needs.addOwn(op);
    return {
      lines: [(results && `${results} = `) + open, ...indented([...lines, end]), close + op.location],
      outputs,
    };
  }

  /** A graph waits for those kept ops that it waited for, and for a target that gives it no value. */
  private tokensFetched(graph: Op, hasOutputs: boolean): Typed[] {
    if (!wrapperOf(graph)!.takesTokens) return [];
    const [region] = graph.regions;
    const fetch = terminatorOf(region);
    const target = this.selection.path.get(region);
    const candidates = [
      ...(fetch?.operands.flatMap((use) => usedValue(fetch, use, this.analysis) ?? []) ?? []),
      ...(target?.kind === "op" && !hasOutputs ? resultsOf(target).slice(-1) : []),
    ];
    const tokens = candidates
      .filter((value) => this.selection.ops.has(value.definition.item as Op))
      .filter((value) => isControlType(typeOfValue(value, this.section)))
      .flatMap((value) => this.typed(value));
    return [...new Map(tokens.map((token) => [token.name, token])).values()];
  }
}
