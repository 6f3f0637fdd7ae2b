import * as vscode from "vscode";
import { GRAPH_REQUEST, type GraphKind, type GraphResult, type NodePlace } from "../../../server/src/protocol/dataflow";
import type { Position } from "../../../server/src/protocol/requests";
import { afterChanges, cursorOf, isServed, type Place } from "../editors";
import { EDIT_DELAY_MS, LatestRequest } from "../latest-request";
import { messageOf } from "../messages";
import { loadPage } from "../page-html";
import type { ServerLink } from "../server-link";
import { contains, nodeAt } from "./node-places";
import type { FromPage, ToPage } from "./page-messages";

const CURSOR_DELAY_MS = 120;
const TITLES: Readonly<Record<GraphKind, string>> = { dataflow: "Dataflow Graph", calls: "Call Graph" };
const BODY = `<header>
      <div id="caption"><strong id="title"></strong><span id="note" role="status">Laying out…</span></div>
      <button value="-" title="Zoom out (-)" aria-label="Zoom out">−</button>
      <button value="+" title="Zoom in (+)" aria-label="Zoom in">+</button>
      <button value="0" title="Show all (0)">Fit</button>
    </header>
    <svg id="frame" aria-label="Graph"><g></g></svg>
    <svg id="legend" aria-label="Legend"></svg>`;

export const GRAPH_VIEW_TYPE = "mlir-tf.graphPanel";

export function newGraphPanel(kind: GraphKind): vscode.WebviewPanel {
  const beside = { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true };
  return vscode.window.createWebviewPanel(GRAPH_VIEW_TYPE, TITLES[kind], beside, { retainContextWhenHidden: true });
}

export function kindOf({ title }: vscode.WebviewPanel): GraphKind {
  return title === TITLES.calls ? "calls" : "dataflow";
}

/** A graph beside the editor, which follows the cursor and the edits. */
export class GraphPanel {
  private place: Place;
  private column: vscode.ViewColumn | undefined;
  private collapsed: Position[] = [];
  /** Absent while the page shows no graph of this document. */
  private graph: GraphResult | undefined;
  private readonly request: LatestRequest<GraphResult | null>;

  constructor(
    private readonly link: ServerLink,
    private readonly panel: vscode.WebviewPanel,
    editor: vscode.TextEditor,
    extensionUri: vscode.Uri,
  ) {
    const kind = kindOf(panel);
    this.place = cursorOf(editor);
    this.column = editor.viewColumn;
    this.request = new LatestRequest(
      (signal) => link.read<GraphResult>(GRAPH_REQUEST, this.place, { kind, collapsed: this.collapsed }, signal),
      (graph) => (graph ? this.show(graph) : this.notify("There is no function here to draw.")),
      (error) => this.notify(messageOf(error)),
    );
    loadPage(this.panel.webview, extensionUri, "graph-page", BODY);
    const listeners = vscode.Disposable.from(
      this.panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message)),
      this.panel.onDidChangeViewState(() => this.isCurrent || this.refresh(0)),
      vscode.window.onDidChangeActiveTextEditor((active) => active && this.follow(active)),
      vscode.window.onDidChangeTextEditorSelection(({ textEditor }) => this.follow(textEditor)),
      vscode.workspace.onDidChangeTextDocument((event) => this.onEdit(event)),
      vscode.workspace.onDidCloseTextDocument(
        (closed) => closed === this.place.source && this.notify("The file is closed."),
      ),
    );
    this.panel.onDidDispose(() => {
      this.request.cancel();
      listeners.dispose();
    });
  }

  private follow(editor: vscode.TextEditor): void {
    if (!isServed(editor.document) || editor !== vscode.window.activeTextEditor) return;
    if (editor.document !== this.place.source) [this.graph, this.collapsed] = [undefined, []];
    this.place = cursorOf(editor);
    this.column = editor.viewColumn;
    const { graph } = this;
    if (!graph || !this.isCurrent) return this.refresh(graph ? EDIT_DELAY_MS : CURSOR_DELAY_MS);
    const node = this.nodeAtCursor(graph);
    this.post({ kind: "select", id: node?.id });
    const needsOtherNodes = graph.omission !== undefined && (!node || node.isAtBorder);
    if (needsOtherNodes || !contains(graph.range, this.pointInText)) this.refresh(CURSOR_DELAY_MS);
  }

  private get isCurrent(): boolean {
    return this.graph?.version === this.place.source.version;
  }

  /** A cursor in a line's indent means what follows it. */
  private get pointInText(): Position {
    const { source, anchor } = this.place;
    const { firstNonWhitespaceCharacterIndex } = source.lineAt(Math.min(anchor.line, source.lineCount - 1));
    return { line: anchor.line, character: Math.max(anchor.character, firstNonWhitespaceCharacterIndex) };
  }

  private nodeAtCursor({ nodes }: GraphResult): NodePlace | undefined {
    return nodeAt(nodes, this.pointInText);
  }

  /** A hidden panel catches up when it shows again. */
  private refresh(delayMs: number): void {
    if (this.panel.visible && !this.place.source.isClosed) this.request.schedule(delayMs);
    else this.graph = undefined;
  }

  private onEdit(event: vscode.TextDocumentChangeEvent): void {
    if (event.document !== this.place.source || event.contentChanges.length === 0) return;
    this.place = { ...this.place, anchor: afterChanges(this.place.anchor, event) };
    this.collapsed = this.collapsed.map((start) => afterChanges(start, event));
    this.refresh(EDIT_DELAY_MS);
  }

  private show(graph: GraphResult): void {
    this.graph = graph;
    const { title, omission, picture } = graph;
    this.post({ kind: "graph", title, omission, picture, selected: this.nodeAtCursor(graph)?.id });
  }

  private notify(text: string): void {
    this.request.cancel();
    this.graph = undefined;
    this.post({ kind: "notice", text });
  }

  private post(message: ToPage): void {
    void this.panel.webview.postMessage(message);
  }

  private receive(message: FromPage): void {
    if (message.kind === "ready") return this.refresh(0);
    const node = this.isCurrent ? this.graph!.nodes.find(({ id }) => id === message.id) : undefined;
    if (node && message.kind === "toggle") this.toggle(node);
    else if (node) void this.open(node);
  }

  /** An edit may have moved a mark along the op's first line. */
  private toggle(node: NodePlace): void {
    const { start } = node.range;
    const isOwn = (mark: Position): boolean => mark.line === start.line && nodeAt(this.graph!.nodes, mark) === node;
    const others = this.collapsed.filter((mark) => !isOwn(mark));
    this.collapsed = others.length < this.collapsed.length ? others : [...others, start];
    this.refresh(0);
  }

  private async open({ selectionRange }: NodePlace): Promise<void> {
    const { start } = this.link.client.protocol2CodeConverter.asRange(selectionRange);
    const selection = new vscode.Range(start, start);
    await vscode.window.showTextDocument(this.place.source, { viewColumn: this.column, selection });
  }
}
