import * as vscode from "vscode";
import { LSPErrorCodes, ResponseError } from "vscode-languageclient/node";
import { SUMMARY_REQUEST, type SummaryResult } from "../../../server/src/protocol/dataflow";
import { documentAt } from "../editors";
import { EDIT_DELAY_MS } from "../latest-request";
import { messageOf } from "../messages";
import { registerCommand } from "../notifications";
import type { ServerLink } from "../server-link";

const SCHEME = "mlir-tf-summary";
const GO_TO_LINE = "mlir-tf.goToSummaryLine";
const START = { line: 0, character: 0 };

function pageOf(source: vscode.Uri): vscode.Uri {
  const query = Buffer.from(source.toString()).toString("base64url");
  return vscode.Uri.from({ scheme: SCHEME, path: `${source.path} (summary)`, query });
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

/** Read-only pages of plain text, one for each document, which follow its edits. */
export class SummaryPages implements vscode.TextDocumentContentProvider, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<vscode.Uri>();
  readonly onDidChange = this.changes.event;
  private readonly timers = new Map<string, NodeJS.Timeout>();
  private readonly listeners = vscode.Disposable.from(
    this.changes,
    vscode.workspace.registerTextDocumentContentProvider(SCHEME, this),
    vscode.languages.registerDocumentLinkProvider({ scheme: SCHEME }, { provideDocumentLinks: linksIn }),
    registerCommand(GO_TO_LINE, goToLine),
    vscode.workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) => contentChanges.length > 0 && this.refresh(document),
    ),
    // A file may have changed on disk while it was closed.
    vscode.workspace.onDidOpenTextDocument((document) => this.refresh(document)),
  );

  constructor(private readonly link: ServerLink) {}

  async provideTextDocumentContent(page: vscode.Uri): Promise<string> {
    try {
      const source = await vscode.workspace.openTextDocument(sourceOf(page.query));
      return (await this.link.read<SummaryResult>(SUMMARY_REQUEST, { source, anchor: START }))!.text;
    } catch (error) {
      // An edit has ended the count.
      if (error instanceof ResponseError && error.code === LSPErrorCodes.ContentModified)
        return this.provideTextDocumentContent(page);
      return `There is no summary. ${messageOf(error)}\n`;
    }
  }

  async show(source: vscode.Uri): Promise<void> {
    await vscode.window.showTextDocument(pageOf(source), { viewColumn: vscode.ViewColumn.Beside });
  }

  dispose(): void {
    for (const timer of this.timers.values()) clearTimeout(timer);
    this.listeners.dispose();
  }

  private refresh({ uri, languageId }: vscode.TextDocument): void {
    const page = languageId === "mlir" ? pageOf(uri) : undefined;
    if (!page || !documentAt(page)) return;
    clearTimeout(this.timers.get(page.query));
    this.timers.set(
      page.query,
      setTimeout(() => this.changes.fire(page), EDIT_DELAY_MS),
    );
  }
}
