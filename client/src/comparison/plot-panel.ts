import * as vscode from "vscode";
import type { Report, Row } from "../../../server/src/protocol/report";
import { loadPage } from "../page-html";
import { nameOf } from "../views/addresses";
import type { FromPage, ToPage } from "./page-messages";

const VIEW_TYPE = "mlir-tf.comparisonPanel";
const GO_TO_NODE = "mlir-tf.goToNode";
const BODY = `<header><strong id="title"></strong><p id="verdict" role="status"></p><p id="notes"></p></header>
    <svg id="plot" aria-hidden="true"></svg>
    <p id="legend"><span class="whole">Relative error</span><span class="channel">In the median channel</span></p>
    <div id="scroller"><table role="grid" tabindex="0" aria-label="Error by layer">
      <thead><tr><th>Node</th><th>Op</th><th>Error</th><th>Channel</th><th>Tensor</th></tr></thead><tbody></tbody>
    </table></div>`;

function goToOp(model: vscode.Uri, { inB }: Row): void {
  if (!inB) return;
  const { name, subgraph, node } = inB;
  const target = node === undefined ? { tensor: name } : { node };
  void vscode.commands.executeCommand(GO_TO_NODE, { model, subgraph, ...target });
}

/** It doesn't come back after a reload, which would run the models unasked. */
export function showPlot(a: vscode.Uri, b: vscode.Uri, report: Report, extensionUri: vscode.Uri): void {
  const options = { retainContextWhenHidden: true, enableFindWidget: true };
  // The model's text opens in the first column.
  const panel = vscode.window.createWebviewPanel(VIEW_TYPE, `Error of ${nameOf(b)}`, vscode.ViewColumn.Two, options);
  const content: ToPage = { title: `${nameOf(b)} against ${nameOf(a)}, in ${report.engine}`, report };
  const listener = panel.webview.onDidReceiveMessage((message: FromPage) => {
    if (message.kind === "ready") void panel.webview.postMessage(content);
    else if (report.rows[message.row]) goToOp(b, report.rows[message.row]);
  });
  panel.onDidDispose(() => listener.dispose());
  loadPage(panel.webview, extensionUri, "plot-page", BODY);
}
