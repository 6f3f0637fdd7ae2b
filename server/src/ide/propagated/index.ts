// What Shardy's propagation found, at its places in the author's text.
import type { SectionAnalysis } from "../../analysis/section-analysis";
import { SyntaxView } from "../../analysis/syntax-view";
import type { Dialects } from "../../core/lints";
import { isLoop } from "../../core/region-flow";
import { manualAxesWithin } from "../../dialects/facts/sharding/shardy";
import { shapeOf } from "../../dialects/shapes";
import { namePlace } from "../../syntax/positions";
import type { Op, ValueDefinition } from "../../syntax/tree";
import type { Span } from "../../text/span";
import { entryArguments, valuesNamed } from "../dataflow/values";
import { printable } from "../reading/markup";
import { isOp, operandOf, valueNamed, writtenType, type Value } from "../shapes/passages";
import { isResharding, shardingHint } from "../shardings";
import { Counterparts, ReadText } from "./counterparts";

const REPLICATED = "replicated";
const UNKNOWN = "?";
/** The `:2` after a name of several results, or the `#1` after a use of one. */
const NUMBER_AFTER_NAME = /^(?:\s*:\s*\d+(?=\s*[=,])|#\d+)?/;
const LONGEST_NUMBER = 20;

export interface Propagation {
  readonly text: string;
  /** The engine's results, with locations: after propagation, and after reshards have been made explicit too. */
  readonly propagated: string;
  readonly resharded: string | undefined;
}

export interface ShardingLabel {
  readonly span: Span;
  readonly label: string;
}

export interface Reshard extends ShardingLabel {
  readonly message: string;
}

/** Each in the order of the text. Both are empty if no value has a sharding of Shardy's. */
export interface PropagatedShardings {
  readonly shardings: readonly ShardingLabel[];
  readonly reshards: readonly Reshard[];
}

/** Once propagation has run, a value without a sharding is whole on each device. Absent where that doesn't hold. */
function labelOf(value: Value, analysis: SectionAnalysis): string | undefined {
  const { source } = value;
  const region = isOp(source) ? source.region : "items" in source.holder ? source.holder : undefined;
  const owner = region ? region.owner : ((source as ValueDefinition).item as Op);
  let written = shardingHint(value, analysis);
  if (!written && !isOp(source) && owner && !owner.symbol) {
    // What a loop carries is sharded as its result is.
    const index = entryArguments(region ?? owner.regions[0]).indexOf(source);
    if (!isLoop(owner.definition?.regionFlow) || index < 0) return undefined;
    written = shardingHint({ source: owner, index }, analysis);
  }
  const manual = owner ? manualAxesWithin(new SyntaxView(owner, analysis)) : [];
  if (manual.length === 0) return printable(written ?? REPLICATED);
  const local = `manual ${manual.map(({ name }) => name).join("×")}`;
  return printable(written && written !== REPLICATED ? `${written} ${local}` : local);
}

class AuthorsValues {
  /** A value has several where its function is called with several, or where it is a constant with several users. */
  private readonly labels = new Map<Value["source"], Set<string>[]>();
  isAnySharded = false;

  constructor(
    private readonly author: ReadText,
    private readonly counterparts: Counterparts,
  ) {
    for (const [op, authorsOps] of counterparts.authorsOps) for (const own of authorsOps) this.takeOp(op, own);
  }

  labelsOf({ source, index }: Value): ReadonlySet<string> {
    return this.labels.get(source)?.[index] ?? new Set();
  }

  list(): ShardingLabel[] {
    const definitions = this.author.ops.flatMap((op) => [...op.results, ...op.regions.flatMap(entryArguments)]);
    // The regions of a loop share the names of their arguments.
    const distinct = new Map(definitions.map((each) => [this.author.site.spanOf(each.item, each).start, each]));
    return [...distinct.values()].flatMap((definition) => {
      const values = valuesNamed(definition).map(({ index }) => valueNamed(definition, index));
      const labels = values.map((value) => [...this.labelsOf(value)].join(" or "));
      const isWorthShowing = (value: Value, at: number): boolean =>
        labels[at] !== "" &&
        (!!shapeOf(writtenType(value, this.author.site.analysis))?.length ||
          !/^(?:replicated|manual)/.test(labels[at]));
      if (!values.some(isWorthShowing)) return [];
      const span = withNumber(this.author, this.author.site.spanOf(definition.item, definition));
      return { span, label: labels.map((label) => label || UNKNOWN).join("; ") };
    });
  }

  private takeOp(op: Op, own: Op): void {
    op.resultTypes?.forEach((_, index) => this.take({ source: op, index }, { source: own, index }));
    // A copy of a function has the location of a call, so arguments go by the ops inside.
    if (own !== own.region.items.last) return;
    const [passed, ownPassed] = [op, own].map(({ region }) => entryArguments(region));
    if (passed.length !== ownPassed.length) return;
    passed.forEach((source, at) => this.take({ source, index: 0 }, { source: ownPassed[at], index: 0 }));
  }

  private take(value: Value, { source, index }: Value): void {
    const { analysis } = this.counterparts;
    const label = labelOf(value, analysis);
    if (label === undefined) return;
    this.isAnySharded ||= shardingHint(value, analysis) !== undefined;
    const known = this.labels.get(source) ?? [];
    this.labels.set(source, known);
    (known[index] ??= new Set()).add(label);
  }
}

function withNumber({ text }: ReadText, { start, end }: Span): Span {
  return { start, end: end + NUMBER_AFTER_NAME.exec(text.slice(end, end + LONGEST_NUMBER))![0].length };
}

/** At an op's name if it moves its own result, and at an operand that the op needs in another sharding. */
function reshardsIn(author: ReadText, counterparts: Counterparts, values: AuthorsValues): Reshard[] {
  const { analysis } = counterparts;
  const { site } = author;
  const found = new Map<string, Reshard>();
  const add = (span: Span, label: string, message: string): unknown =>
    found.set(`${span.start} ${message}`, { span, label, message });
  const label = (value: Value | undefined): string => (value && labelOf(value, analysis)) ?? UNKNOWN;
  const moves = ({ source }: Value): boolean =>
    isOp(source) && isResharding(source, analysis) && label(operandOf(source, 0, analysis)) !== UNKNOWN;

  function addAtOp(own: Op, from: string, to: string, subject: string): void {
    const span = site.spanOf(own, namePlace(own));
    if (from === to) add(span, "all-reduce", "Each device has a partial result here, so an all-reduce combines them.");
    else add(span, `from ${from}`, `${subject} is resharded from ${from} to ${to}.`);
  }

  function addAlongRoute(route: readonly Value[], own: Op, position: number): void {
    const used = operandOf(own, position, site.analysis);
    const shown = used ? values.labelsOf(used) : new Set();
    let at = 0;
    for (; at + 1 < route.length; at++) {
      const [from, to] = [label(route[at]), label(route[at + 1])];
      if (!moves(route[at + 1])) continue;
      if (!used || !isOp(used.source) || (shown.has(from) && from !== to)) break;
      addAtOp(used.source, from, to, "Once computed, the result");
    }
    if (!route.slice(at + 1).some(moves)) return;
    const [from, to] = [label(route[at]), label(route.at(-1))];
    const span = withNumber(author, site.spanOf(own, own.operands[position]));
    add(span, `to ${to}`, `${printable(site.textOf(span))} is resharded from ${from} to ${to} for this op.`);
  }

  for (const [op, authorsOps] of counterparts.authorsOps) {
    const result = { source: op, index: 0 };
    for (const own of authorsOps) {
      own.operands.forEach((_, position) => addAlongRoute(counterparts.routeTo(op, position), own, position));
      if (moves(result)) addAtOp(own, label(operandOf(op, 0, analysis)), label(result), "The operand");
    }
  }
  return [...found.values()];
}

function inOrder<T extends ShardingLabel>(labels: T[]): T[] {
  return labels.sort((left, right) => left.span.start - right.span.start);
}

export function propagatedShardings(
  { text, propagated, resharded }: Propagation,
  dialects: Dialects,
): PropagatedShardings {
  const author = new ReadText(text, dialects);
  const counterpartsIn = (result: string): Counterparts => new Counterparts(author, new ReadText(result, dialects));
  const values = new AuthorsValues(author, counterpartsIn(propagated));
  if (!values.isAnySharded) return { shardings: [], reshards: [] };
  const reshards = resharded === undefined ? [] : reshardsIn(author, counterpartsIn(resharded), values);
  return { shardings: inOrder(values.list()), reshards: inOrder(reshards) };
}
