import { AnalyzedDocument } from "../analysis/analyzed-document";
import type { ReportOptions } from "../analysis/report";
import type { Diagnostic } from "../core/diagnostics";
import type { Dialects } from "../core/lints";
import type { TextBuffer } from "../text/buffer";
import { isHeaderlessDump } from "../text/log-lines";
import type { Span } from "../text/span";
import type { Work } from "../text/work";
import { Dataflow } from "./dataflow";
import { Editing } from "./editing";
import { fixesAt, type OfferedFix } from "./fixes";
import { functionAt, functionName } from "./functions";
import { findDefinition, findReferences } from "./names";
import { Navigation } from "./navigation";
import { functionsWithBodies, outline, type OutlineEntry } from "./outline";
import { ownPipelines, type OwnPipeline } from "./own-pipelines";
import { reportQuantization } from "./quantization";
import type { QuantizationReport } from "./quantization/report";
import { Reading } from "./reading";
import { Shapes } from "./shapes";

/** Everything that an editor can ask of one text: offsets in, plain data out. */
export class MlirDocument {
  readonly navigation: Navigation;
  readonly reading: Reading;
  readonly editing: Editing;
  readonly dataflow: Dataflow;
  readonly shapes: Shapes;
  private readonly analyzed: AnalyzedDocument;

  /** `path`, which may be a URI, can tell that the text is a dump. */
  constructor(
    text: string,
    readonly dialects: Dialects,
    path: string = "",
  ) {
    this.analyzed = new AnalyzedDocument(text, dialects, { isDump: isHeaderlessDump(path) });
    this.navigation = new Navigation(this.analyzed);
    this.reading = new Reading(this.analyzed);
    this.editing = new Editing(this.analyzed);
    this.dataflow = new Dataflow(this.analyzed);
    this.shapes = new Shapes(this.analyzed);
  }

  /** For reading only. Change the text with `edit`. */
  get buffer(): TextBuffer {
    return this.analyzed.buffer;
  }

  edit(replaced: Span, text: string): void {
    this.analyzed.edit(replaced, text);
  }

  /** Does the long part of `diagnostics`. It can't go on after an edit, but what it has done stays done. */
  check(): Work<void> {
    return this.analyzed.check();
  }

  diagnostics(options?: ReportOptions): Diagnostic[] {
    return this.analyzed.diagnostics(options);
  }

  fixes(span: Span, options: ReportOptions = {}): OfferedFix[] {
    return fixesAt(this.analyzed, span, options);
  }

  definition(offset: number): Span | undefined {
    return findDefinition(this.analyzed, offset);
  }

  references(offset: number, includesDefinition: boolean): Span[] {
    return findReferences(this.analyzed, offset, includesDefinition);
  }

  outline(): OutlineEntry[] {
    return outline(this.analyzed);
  }

  /** The functions that a pass can be previewed on. */
  functions(): OutlineEntry[] {
    return functionsWithBodies(this.outline());
  }

  functionNameAt(offset: number): string | undefined {
    const func = functionAt(this.analyzed, offset);
    return func && functionName(func);
  }

  quantization(): Work<QuantizationReport> {
    return reportQuantization(this.analyzed);
  }

  ownPipelines(): OwnPipeline[] {
    return ownPipelines(this.buffer);
  }

  sections(): Span[] {
    const { syntax } = this.analyzed;
    return Array.from(syntax.sections, (section) => this.sectionAround(syntax.startOf(section)));
  }

  sectionAround(offset: number): Span {
    const { syntax } = this.analyzed;
    const section = syntax.sectionAt(offset);
    const start = section ? syntax.startOf(section) : 0;
    return { start, end: start + (section?.width ?? 0) };
  }
}
