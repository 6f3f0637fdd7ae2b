// A backward slice as a module of its own, for a bug report.
import { SyntaxView } from "../../../analysis/syntax-view";
import { dictionaryText } from "../../../core/attributes";
import { symbolText } from "../../../core/strings";
import { calleeType } from "../../../dialects/facts/callees";
import { isControlType, licensesExports, outlivesSignature } from "../../../dialects/facts/dataflow";
import { licensesOps } from "../../../dialects/facts/foreign-ops";
import { FUNCTION, signatureOf } from "../../../dialects/func/signature";
import { namePlace, regionStart } from "../../../syntax/positions";
import type { Definition, Item, Op, Region } from "../../../syntax/tree";
import { meshOfOp } from "../../mesh-axes";
import type { PlacedSection } from "../../placed-section";
import { withoutSigil, withSigil } from "../../sigils";
import { Dependences } from "../dependences";
import { bodyAround, opsAround, regionOf, type Body, type Focus } from "../focus";
import { withoutPausing } from "../../../text/work";
import { Needs } from "../symbols";
import { hasError, terminatorOf, typeOfValue, valuesNamed } from "../values";
import { FunctionWriter } from "./function-writer";
import { byPosition, keptSignatureNote, omissionNotes, untypedNotes, wideningNote } from "./notes";
import { indented, linesOf } from "./op-text";
import { reprinted } from "./pretty-locations";
import { isWrapper, outputsOf, Selection, type Target } from "./selection";

/** The unknown ops between a function and its module, from the inside out. It may not be allowed outside them. */
function containersOf(func: Op): Op[] {
  const around = [...opsAround(func)];
  const end = around.findIndex(({ definition, regions }) => definition !== undefined || regions.length !== 1);
  return end < 0 ? around : around.slice(0, end);
}

class Extraction {
  private readonly section: PlacedSection;
  private readonly body: Body;
  private readonly needs: Needs;
  private readonly notes: string[] = [];
  private found: Dependences | undefined;
  private readonly dependences = (): Dependences =>
    (this.found ??= withoutPausing(Dependences.of(this.body, this.section)));

  constructor(private readonly focus: Focus) {
    this.section = focus.section;
    this.body = bodyAround(focus.item);
    const { analysis } = this.section;
    const isFaulty = (callee: Op): boolean =>
      callee.name === FUNCTION && callee !== this.body.holder && hasError(callee, analysis);
    this.needs = new Needs(this.body.holder ?? focus.item, analysis, isFaulty);
  }

  text(): string {
    const { item, values } = this.focus;
    const { holder, regions } = this.body;
    const isRewritten = holder?.name === FUNCTION && (item !== holder || values.length > 0) && regions.length === 1;
    const own = isRewritten ? this.asNewFunction(holder) : this.inPlace();
    const containers = holder && !isRewritten ? containersOf(holder) : [];
    for (const container of containers) this.needs.addOwn(container);
    const head = this.moduleHead(holder ?? item, isRewritten);
    const declarations = this.declarations();
    const needed = [...this.needs.items].sort(byPosition);
    const lines = (items: readonly Item[]): string[] => items.flatMap((other) => linesOf(this.section, other));
    const aliases = needed.filter(({ kind }) => kind === "alias");
    const lastOp = [...this.section.analysis.section.root.items].findLast(({ kind }) => kind === "op")!;
    const isLate = (alias: Item): boolean => byPosition(alias, lastOp) > 0;
    const ops = needed.filter(({ kind }) => kind === "op");
    const contained = containers.reduce(
      (inner, op) => this.around(op, [...inner, ...lines(ops.filter(({ region }) => region.owner === op))]),
      own,
    );
    const others = ops.filter(({ region }) => !containers.includes(region.owner!));
    const isMesh = (other: Item): boolean => meshOfOp(other as Op, this.section.analysis) !== undefined;
    const [meshes, rest] = [others.filter(isMesh), others.filter((other) => !isMesh(other))];
    const text = [
      ...lines(aliases.filter((alias) => !isLate(alias))),
      head,
      ...indented([...lines(meshes), ...contained, ...lines(rest), ...declarations]),
      "}",
      ...lines(aliases.filter(isLate)),
      ...this.resources(),
      "",
    ].join("\n");
    const hasPretty = [item, holder].some((op) => op?.prettyLocations);
    return [...this.notes, hasPretty ? reprinted(text, this.section.analysis.dialects) : text].join("\n");
  }

  private wholeOp(op: Op): Target {
    const unit = op.region.form === "wrapped" ? op.region.owner! : op;
    return { region: unit.region, item: unit, values: outputsOf(unit, this.section.analysis), isWholeOp: true };
  }

  private target(): Target {
    const { item, values } = this.focus;
    const asked = item.kind === "label" && values.length === 0 ? item.arguments.flatMap(valuesNamed) : values;
    const definition = asked[0]?.definition;
    const isLocal = definition && bodyAround(definition.item).holder === this.body.holder;
    if (!isLocal && item.kind === "op") return this.wholeOp(item);
    const [own, region] = isLocal ? [definition.item, regionOf(definition)] : [item, item.region];
    return { region, item: own.region === region ? own : undefined, values: asked, isWholeOp: false };
  }

  /** Ops may need the op around them if that is unknown or a terminator. Then the slice is of that op. */
  private liftable(target: Target, top: Region): Target {
    let holding: Op | undefined;
    for (let { region } = target; region !== top && region.owner; { region } = region.owner) {
      const { owner } = region;
      const isKnown =
        owner.isUnderstood && owner.definition?.regionKind === "sequence" && !owner.definition.isTerminator;
      if (!isKnown && !isWrapper(owner)) holding = owner;
    }
    return holding ? this.wholeOp(holding) : target;
  }

  private asNewFunction(func: Op): string[] {
    const [top] = func.regions;

    const asked = this.target();
    let target = this.liftable(asked, top);
    let selection = new Selection(target, top, this.dependences, this.section, true);
    while (selection.obstacle) {
      target = this.wholeOp(selection.obstacle);
      selection = new Selection(target, top, this.dependences, this.section, true);
    }
    if (target !== asked) this.notes.push(wideningNote(target.item as Op, this.section));
    this.notes.push(...omissionNotes(selection, this.section));
    const outputs = target.values.filter((value) => !isControlType(typeOfValue(value, this.section)));
    this.notes.push(...untypedNotes(outputs, selection));

    return new FunctionWriter(this.section, func, selection, outputs, this.needs).write(
      () => `${this.functionKeyword()} ${symbolText([this.functionName(func)])}`,
    );
  }

  /** Old text spells it `func`. */
  private functionKeyword(): string {
    const { holder } = this.body;
    return holder?.name === FUNCTION && holder.form === "custom"
      ? this.section.textOf(this.section.spanOf(holder, namePlace(holder)))
      : FUNCTION;
  }

  private declarations(): string[] {
    const viewOf = (op: Op): SyntaxView => new SyntaxView(op, this.section.analysis);
    return [...this.needs.absentCallees].flatMap(([name, { op, attribute, callee }]) => {
      const symbol = symbolText([name]);
      const type = signatureOf(callee && viewOf(callee)) ?? (attribute && calleeType(viewOf(op), attribute));
      if (callee) this.notes.push(`// ${symbol} has an error, so its body is left out.`);
      if (type) this.needs.addAliasesIn(type.text);
      return type ? `${this.functionKeyword()} private ${symbol}${type.text}` : [];
    });
  }

  /** A function that calls itself is needed whole, under its own name. */
  private functionName(func: Op): string {
    const { symbols } = this.section.analysis.names;
    let name = func.symbol ? withoutSigil(func.symbol.name) : "main";
    if (this.needs.items.has(func)) while (symbols.get(withSigil("symbol", name))) name += "_slice";
    return name;
  }

  /** Any other kind of function keeps its signature, and so also what it returns. */
  private inPlace(): string[] {
    const { section, needs, body, focus } = this;
    const { holder, regions } = body;
    const [top] = regions;
    const unit = [focus.item, ...opsAround(focus.item)].find((item) => item.region === top);
    if (holder?.symbol && unit) this.notes.push(keptSignatureNote(holder, section));
    const canPrune = regions.length === 1 && top.labels.every((label) => label === top.items.first);
    if (holder && (unit?.kind !== "op" || !canPrune || !holder.isUnderstood)) {
      needs.addWhole(holder);
      needs.items.delete(holder);
      return linesOf(section, holder);
    }
    if (unit?.kind !== "op") return [];
    const target = { region: top, item: unit, values: [], isWholeOp: true };
    const selection = new Selection(target, top, this.dependences, section, false);
    const terminator = holder && terminatorOf(top);
    if (terminator) selection.add(terminator);
    const kept = [...top.items].filter((item) => item.kind === "label" || selection.ops.has(item as Op));
    for (const item of kept) needs.addWhole(item);
    for (const item of [...kept, holder]) if (item) needs.items.delete(item);
    const lines = kept.flatMap((item) => linesOf(section, item));
    if (!holder) return lines;
    needs.addOwn(holder);
    needs.items.delete(holder);
    return this.around(holder, lines);
  }

  /** The text of an op with one region, with other lines in that region. */
  private around(op: Op, lines: readonly string[]): string[] {
    const { section } = this;
    const [region] = op.regions;
    const { start, end } = section.spanOf(op);
    const inside = section.start + regionStart(region);
    return [section.buffer.slice(start, inside), ...indented(lines), section.buffer.slice(inside + region.width, end)];
  }

  private moduleHead(home: Item, isRewritten: boolean): string {
    const module = [...opsAround(home)].find(({ definition }) => definition?.isSymbolTable);
    const attributes = module ? [...new SyntaxView(module, this.section.analysis).attributes] : [];
    const kept = attributes.filter(
      ([name]) => outlivesSignature(name) || licensesOps(name) || (!isRewritten && licensesExports(name)),
    );
    const head = kept.length === 0 ? "module {" : `module attributes ${dictionaryText(kept)} {`;
    this.needs.addAliasesIn(head);
    return head;
  }

  private resources(): string[] {
    const entry = (resource: Definition): string => {
      const { start, end } = this.section.spanOf(resource.item, resource);
      const text = this.section.buffer.slice(start, this.section.spanOf(resource.item).end);
      return text.slice(0, text.indexOf('"', text.indexOf('"', end - start) + 1) + 1);
    };
    const entries = Array.from(this.needs.resources, entry).map((text, index, all) =>
      index + 1 < all.length ? `${text},` : text,
    );
    if (entries.length === 0) return [];
    const builtin = ["builtin: {", ...indented(entries), "}"];
    return ["", "{-#", ...indented(["dialect_resources: {", ...indented(builtin), "}"]), "#-}"];
  }
}

export function extractSlice(focus: Focus): string {
  return new Extraction(focus).text();
}
