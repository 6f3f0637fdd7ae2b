import * as lsp from "vscode-languageserver/node";
import type { ReportOptions } from "../../analysis/report";
import type { Diagnostic } from "../../core/diagnostics";
import { PastLimit } from "../../text/limits";
import { asLongAs, inSlices, letOthersIn, SLICE_MS, type Work } from "../../text/work";
import { toCodeAction, toDiagnostic } from "../convert";
import type { FeatureFactory } from "../feature";
import { untilCancelled } from "../passes/pass-requests";

const MOST_DIAGNOSTICS = 1000;

function refused(message: string): Diagnostic {
  return { span: { start: 0, end: 0 }, severity: "warning", code: "limit", message, related: [] };
}

/** Answers a client that pulls, and pushes to one that doesn't. */
export const diagnostics: FeatureFactory = ({ connection, documents, settings, client }) => {
  const reportOptions = (): ReportOptions => ({ most: MOST_DIAGNOSTICS, disabledWarnings: settings.disabledWarnings });

  /** After an edit it goes on with whatever waits then. */
  function* check(uri: string): Work<void> {
    for (;;) {
      const document = documents.get(uri);
      if (!document) return;
      const { content, version } = document;
      const isCurrent = (): boolean => documents.get(uri)?.content === content && document.version === version;
      try {
        if (yield* asLongAs(isCurrent, content.check())) return;
      } catch (error) {
        if (!(error instanceof PastLimit)) throw error;
        documents.refuse(uri, error.message);
      }
    }
  }

  /** They are for the version that the document has when they are done. */
  const diagnosticsOf = async (uri: string, cancellation?: AbortSignal): Promise<lsp.PublishDiagnosticsParams> => {
    if ((documents.get(uri)?.latestChangeMs ?? 0) > SLICE_MS) await letOthersIn();
    await inSlices(check(uri), cancellation);
    const document = documents.get(uri);
    if (!document) return { uri, diagnostics: [] };
    const { content, refusal, version } = document;
    const found = refusal ? [refused(refusal)] : content.diagnostics(reportOptions());
    return { uri, version, diagnostics: found.map((each) => toDiagnostic(content.buffer, uri, each)) };
  };

  const beingPushed = new Set<string>();
  const push = (uri: string): void => {
    if (client.textDocument?.diagnostic || beingPushed.has(uri)) return;
    beingPushed.add(uri);
    diagnosticsOf(uri)
      .finally(() => beingPushed.delete(uri))
      .then((params) => connection.sendDiagnostics(params))
      .catch((error: unknown) => connection.console.error(`No diagnostics for ${uri}: ${String(error)}`));
  };

  documents.onDidChange(push);
  settings.onDidChangeWarnings(() => {
    for (const uri of documents.uris()) push(uri);
    if (client.workspace?.diagnostics?.refreshSupport) void connection.languages.diagnostics.refresh();
  });
  connection.languages.diagnostics.on(async ({ textDocument }, token) => ({
    kind: "full",
    items: (await untilCancelled(token, (cancellation) => diagnosticsOf(textDocument.uri, cancellation))).diagnostics,
  }));

  return {
    capabilities: { diagnosticProvider: { interFileDependencies: false, workspaceDiagnostics: false } },
    codeActions: ({ uri, content }, span) =>
      content.fixes(span, reportOptions()).map((fix) => toCodeAction(content.buffer, uri, fix)),
  };
};
