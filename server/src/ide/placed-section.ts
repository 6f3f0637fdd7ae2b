import type { AnalyzedDocument } from "../analysis/analyzed-document";
import type { SectionAnalysis } from "../analysis/section-analysis";
import { itemAt, itemSpan, itemStart, namePlace, offsetInItem, placeSpan } from "../syntax/positions";
import type { Item, Op, Place, Section } from "../syntax/tree";
import type { TextBuffer } from "../text/buffer";
import type { Span } from "../text/span";

/** One section, with its offsets counted from the start of the document. It holds until the next edit. */
export class PlacedSection {
  readonly buffer: TextBuffer;
  readonly start: number;
  private analyzed: SectionAnalysis | undefined;

  constructor(
    readonly document: AnalyzedDocument,
    private readonly section: Section,
  ) {
    this.buffer = document.buffer;
    this.start = document.syntax.startOf(section);
  }

  static at(document: AnalyzedDocument, offset: number): PlacedSection | undefined {
    const section = document.syntax.sectionAt(offset);
    return section && new PlacedSection(document, section);
  }

  static all(document: AnalyzedDocument): PlacedSection[] {
    return Array.from(document.syntax.sections, (section) => new PlacedSection(document, section));
  }

  get end(): number {
    return this.start + this.section.width;
  }

  get analysis(): SectionAnalysis {
    return (this.analyzed ??= this.document.analysisOf(this.section));
  }

  itemAt(offset: number): Item | undefined {
    return itemAt(this.section.root, offset - this.start)?.item;
  }

  /** The innermost item at an offset, and a test for those of its places that the offset is in. */
  placeAt(offset: number): { item: Item; isIn: (place: Place) => boolean } | undefined {
    const found = itemAt(this.section.root, offset - this.start);
    if (!found) return undefined;
    return {
      item: found.item,
      isIn: (place) => place.offset <= found.offset && found.offset < place.offset + place.length,
    };
  }

  /** Of the whole item, unless a place in it is given. */
  spanOf(item: Item, place?: Place): Span {
    const { start, end } = place ? placeSpan(item, place) : itemSpan(item);
    return { start: this.start + start, end: this.start + end };
  }

  nameSpanOf(op: Op): Span {
    return this.spanOf(op, op.symbol ?? namePlace(op));
  }

  textOf({ start, end }: Span): string {
    return this.buffer.slice(start, end);
  }

  /** Counted from 1. `offset` is that of a place in the item. */
  lineOf(item: Item, offset: number = 0): number {
    return this.buffer.positionAt(this.start + itemStart(item) + offsetInItem(item, offset)).line + 1;
  }
}
