import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { documentAt } from "../editors";
import { EDIT_DELAY_MS } from "../latest-request";
import { messageOf } from "../messages";
import { registerCommand } from "../notifications";
import type { ServerLink } from "../server-link";

const START = { line: 0, character: 0 };

export interface PageKind {
  /** In the title of the tab, and in messages. */
  readonly title: string;
  readonly scheme: string;
  /** It answers with the page's `text`. */
  readonly request: string;
}

const GO_TO_LINE = "mlir-tf.goToSummaryLine";

function pageOf({ scheme, title }: PageKind, source: vscode.Uri): vscode.Uri {
  const query = Buffer.from(source.toString()).toString("base64url");
  return vscode.Uri.from({ scheme, path: `${source.path} (${title})`, query });
}

function sourceOf(query: string): vscode.Uri {
  return vscode.Uri.parse(Buffer.from(query, "base64url").toString());
}

function linksIn(page: vscode.TextDocument): vscode.DocumentLink[] {
  return Array.from(page.getText().matchAll(/(?<=\()line (\d+)(?=\))/g), ({ 0: text, 1: line, index }) => ({
    range: new vscode.Range(page.positionAt(index), page.positionAt(index + text.length)),
    target: vscode.Uri.from({
      scheme: "command",
      path: GO_TO_LINE,
      query: JSON.stringify([page.uri.query, Number(line)]),
    }),
    tooltip: "Go there",
  }));
}

/** In the editor that shows the source already, so that the summary stays in view. */
async function goToLine(query: string, line: number): Promise<void> {
  const source = sourceOf(query);
  const shown = vscode.window.visibleTextEditors.find(({ document }) => document === documentAt(source));
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.window.showTextDocument(source, { viewColumn: shown?.viewColumn ?? vscode.ViewColumn.One, selection });
}

export function registerPageLinks(): vscode.Disposable {
  return registerCommand(GO_TO_LINE, goToLine);
}

/** Read-only pages of plain text, one for each document, which follow its edits. */
export class SummaryPages implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly listeners: vscode.Disposable;

  constructor(
    private readonly link: ServerLink,
    private readonly kind: PageKind,
  ) {
    const { scheme } = kind;
    this.listeners = vscode.Disposable.from(
      this.changes,
      vscode.workspace.registerTextDocumentContentProvider(scheme, this),
      vscode.languages.registerDocumentLinkProvider({ scheme }, { provideDocumentLinks: linksIn }),
      vscode.workspace.onDidChangeTextDocument(
        ({ document, contentChanges }) => contentChanges.length > 0 && this.refresh(document),
      ),
      // A file may have changed on disk while it was closed.
      vscode.workspace.onDidOpenTextDocument((document) => this.refresh(document)),
    );
  }

  async provideTextDocumentContent(page: vscode.Uri): Promise<string> {
    try {
      const source = await vscode.workspace.openTextDocument(sourceOf(page.query));
      return (await this.link.read<{ text: string }>(this.kind.request, { source, anchor: START }))!.text;
    } catch (error) {
      // An edit has ended the count.
      if (error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified)
        return this.provideTextDocumentContent(page);
      return `There is no ${this.kind.title}. ${messageOf(error)}\n`;
    }
  }

  async show(source: vscode.Uri): Promise<void> {
    await vscode.window.showTextDocument(pageOf(this.kind, source), { viewColumn: vscode.ViewColumn.Beside });
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.listeners.dispose();
  }

  private refresh({ uri, languageId }: vscode.TextDocument): void {
    const page = languageId === "mlir" ? pageOf(this.kind, uri) : undefined;
    if (!page || !documentAt(page)) return;
    clearTimeout(this.timers.get(page.query));
    this.timers.set(
      page.query,
      setTimeout(() => this.changes.fire(page), EDIT_DELAY_MS),
    );
  }
}
