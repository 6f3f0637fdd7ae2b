import type { EngineError } from "../../engines/engine";
import type { Subject } from "../../previews/preview-service";
import type { PreviewError, Range } from "../../protocol/requests";
import { TextBuffer } from "../../text/buffer";
import { isHeaderlessDump } from "../../text/log-lines";
import type { Position, Span } from "../../text/span";
import type { OpenDocument } from "../open-documents";

/** A section as it was when a request came. The document may change while a pass runs. */
export class Snapshot {
  readonly version: number;
  readonly subject: Subject;
  /** `@name`, or `module`. */
  readonly subjectName: string;
  /** In the document. */
  readonly span: Span;
  private readonly firstLine: number;
  private buffer: TextBuffer | undefined;

  constructor(
    readonly document: OpenDocument,
    position: Position,
  ) {
    const { content, version } = document;
    const offset = content.buffer.offsetAt(position);
    const { start, end } = (this.span = content.sectionAround(offset));
    this.version = version;
    this.subject = {
      text: content.buffer.slice(start, end),
      offset: offset - start,
      isHeaderlessDump: isHeaderlessDump(document.uri),
    };
    this.subjectName = content.functionNameAt(offset) ?? "module";
    this.firstLine = content.buffer.positionAt(start).line;
  }

  /** From a span of the section to a range of the document. */
  rangeOf({ start, end }: Span): Range {
    const buffer = (this.buffer ??= new TextBuffer(this.subject.text));
    const inDocument = (at: number): Position => {
      const { line, character } = buffer.positionAt(at);
      return { line: this.firstLine + line, character };
    };
    return { start: inDocument(start), end: inDocument(end) };
  }

  errorsOf(errors: readonly EngineError[]): PreviewError[] {
    return errors.map(({ message, span }) => ({ message, ...(span && { range: this.rangeOf(span) }) }));
  }
}
