import { randomUUID } from "node:crypto";
import * as vscode from "vscode";

/** None of the user's text may be in `body`. The page can load the two files of its folder in dist/, and nothing else. */
export function loadPage(webview: vscode.Webview, extensionUri: vscode.Uri, name: string, body: string): void {
  const folder = vscode.Uri.joinPath(extensionUri, "dist", name);
  const [script, style] = ["main.js", "style.css"].map((file) =>
    webview.asWebviewUri(vscode.Uri.joinPath(folder, file)),
  );
  const nonce = randomUUID();
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [folder] };
  webview.html = `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8" />
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'nonce-${nonce}'; style-src 'nonce-${nonce}'; base-uri 'none'; form-action 'none'" />
    <link rel="stylesheet" nonce="${nonce}" href="${style}" />
  </head>
  <body>
    ${body}
    <script nonce="${nonce}" src="${script}"></script>
  </body>
</html>`;
}
