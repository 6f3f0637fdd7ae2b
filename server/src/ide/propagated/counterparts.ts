// Which op of the author's each op of Shardy's result stands for. Shardy copies functions, splits and merges constants,
// and gives an op that it adds the location of a neighbour, so a location alone doesn't tell.
import { AnalyzedDocument } from "../../analysis/analyzed-document";
import type { SectionAnalysis } from "../../analysis/section-analysis";
import type { Dialects } from "../../core/lints";
import { itemStart } from "../../syntax/positions";
import { forEachItem, type Op } from "../../syntax/tree";
import { lineStarts } from "../../text/diff";
import { locationOfOp, originOf } from "../locations";
import { PlacedSection } from "../placed-section";
import { isOp, operandOf, type Value } from "../shapes/passages";

/** What an engine's result calls the author's text. */
const INPUT_FILE = "-";

/** A text of one section. */
export class ReadText {
  readonly site: PlacedSection;
  readonly ops: Op[] = [];

  constructor(
    readonly text: string,
    dialects: Dialects,
  ) {
    const document = new AnalyzedDocument(text || "\n", dialects, { splitsSections: false });
    [this.site] = PlacedSection.all(document);
    for (const top of document.syntax.sections.first!.root.items)
      forEachItem(top, (item) => item.kind === "op" && this.ops.push(item));
  }
}

function dialectOf({ name }: Op): string {
  return name.split(".", 1)[0];
}

/** Shardy turns a constant into one of its own, and a constraint into a reshard. */
function canStandFor(op: Op, own: Op): boolean {
  if (op.operands.length !== own.operands.length || op.regions.length !== own.regions.length) return false;
  return op.name === own.name || op.operands.length === 0 || dialectOf(op) === dialectOf(own);
}

export class Counterparts {
  readonly analysis: SectionAnalysis;
  /** The author's ops, for each of the result that Shardy didn't add. */
  readonly authorsOps = new Map<Op, Set<Op>>();

  constructor(author: ReadText, result: ReadText) {
    const analysis = (this.analysis = result.site.analysis);
    const byOffset = new Map(author.ops.map((op) => [itemStart(op) + op.nameOffset, op]));
    const starts = lineStarts(author.text);
    const origins = new Map<Op, Op | undefined>();
    for (const op of result.ops) {
      const location = locationOfOp(op);
      const frames = location ? originOf(location, analysis).stacks.flat() : [];
      const place = frames.find(({ file }) => file === INPUT_FILE);
      origins.set(op, place && byOffset.get(starts[place.line - 1] + place.column - 1));
    }
    const pairs: [Op, Op][] = [];
    for (const [op, own] of origins) {
      const source = op.operands.length === 1 ? operandOf(op, 0, analysis)?.source : undefined;
      const followsItsOrigin = source && isOp(source) && origins.get(source) === own;
      if (own && !followsItsOrigin && canStandFor(op, own) && this.add(op, own)) pairs.push([op, own]);
    }
    // Of constants that were merged, only one has left its location. The others are found through their users.
    for (const [op, own] of pairs) {
      own.operands.forEach((_, position) => {
        const source = this.routeTo(op, position).at(0)?.source;
        const ownSource = operandOf(own, position, author.site.analysis)?.source;
        if (!source || !ownSource || !isOp(source) || !isOp(ownSource)) return;
        const isTwin = origins.get(source)?.name === ownSource.name && canStandFor(source, ownSource);
        if (isTwin && this.add(source, ownSource)) pairs.push([source, ownSource]);
      });
    }
  }

  /** The value that an operand comes from, and then each that Shardy's added ops make of it. */
  routeTo(op: Op, position: number): Value[] {
    const route: Value[] = [];
    for (let value = operandOf(op, position, this.analysis); value;) {
      const { source } = value;
      const isAdded = isOp(source) && !this.authorsOps.has(source) && source.operands.length === 1;
      const isCircular = route.some((later) => later.source === source);
      route.unshift(value);
      value = isAdded && !isCircular ? operandOf(source, 0, this.analysis) : undefined;
    }
    return route;
  }

  /** Returns whether the pair is new. */
  private add(op: Op, own: Op): boolean {
    const known = this.authorsOps.get(op) ?? new Set();
    this.authorsOps.set(op, known);
    return known.size < known.add(own).size;
  }
}
