import type * as lsp from "vscode-languageserver/node";
import type { Dialects } from "../core/lints";
import { MlirDocument } from "../ide/mlir-document";
import { PastLimit } from "../text/limits";
import { toSpan } from "./convert";

export interface OpenDocument {
  readonly uri: string;
  version: number;
  content: MlirDocument;
  /** Why its text could not be taken. The content is then empty, and stays so until the whole text is sent again. */
  refusal?: string;
  /** How long its latest change held up the server. */
  latestChangeMs?: number;
}

/** The documents that the client has open, kept in step with its edits. */
export class OpenDocuments {
  private readonly byUri = new Map<string, OpenDocument>();
  private readonly listeners: ((uri: string) => void)[] = [];

  constructor(private readonly dialects: Dialects) {}

  /** After a document opens, changes or closes. */
  onDidChange(listener: (uri: string) => void): void {
    this.listeners.push(listener);
  }

  get(uri: string): OpenDocument | undefined {
    return this.byUri.get(uri);
  }

  uris(): string[] {
    return [...this.byUri.keys()];
  }

  open({ uri, version, text }: lsp.TextDocumentItem): void {
    this.byUri.set(uri, { uri, version, ...read(text, uri, this.dialects) });
    this.announce(uri);
  }

  change({ textDocument, contentChanges }: lsp.DidChangeTextDocumentParams): void {
    const document = this.byUri.get(textDocument.uri);
    if (!document) return;
    document.version = textDocument.version;
    const started = performance.now();
    for (const change of contentChanges) {
      if (!("range" in change && change.range)) Object.assign(document, read(change.text, document.uri, this.dialects));
      else if (!document.refusal) applyEdit(document, change.range, change.text);
    }
    document.latestChangeMs = performance.now() - started;
    this.announce(document.uri);
  }

  refuse(uri: string, refusal: string): void {
    this.byUri.set(uri, {
      uri,
      version: this.byUri.get(uri)?.version ?? 0,
      content: new MlirDocument("", this.dialects),
      refusal,
    });
    this.announce(uri);
  }

  close(uri: string): void {
    this.byUri.delete(uri);
    this.announce(uri);
  }

  private announce(uri: string): void {
    for (const listener of this.listeners) listener(uri);
  }
}

function read(text: string, uri: string, dialects: Dialects): Pick<OpenDocument, "content" | "refusal"> {
  try {
    return { content: new MlirDocument(text, dialects, uri), refusal: undefined };
  } catch (error) {
    const refusal = error instanceof PastLimit ? error.message : `mlir-tf could not read this text: ${String(error)}`;
    return { content: new MlirDocument("", dialects), refusal };
  }
}

function applyEdit(document: OpenDocument, range: lsp.Range, text: string): void {
  const { buffer, dialects } = document.content;
  const replaced = toSpan(buffer, range);
  try {
    document.content.edit(replaced, text);
  } catch {
    // The buffer takes an edit first, so it is right even where the tree is half changed.
    document.content = new MlirDocument("", dialects);
    Object.assign(document, read(buffer.toString(), document.uri, dialects));
  }
}
