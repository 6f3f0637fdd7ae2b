import * as lsp from "vscode-languageserver/node";
import type { Dialects } from "../core/lints";
import { SMALL_FUNCTION } from "../dialects/texts/tensorflow";
import type { PreviewRunner } from "../previews/preview-runner";
import { MlirDocument } from "../ide/mlir-document";
import {
  ENVIRONMENT_NOTIFICATION,
  type Environment,
  SETTINGS_SECTION,
  type Settings,
  type InitializationOptions,
} from "../protocol/requests";
import { serveCodeActions } from "./code-actions";
import { connectOverStdio } from "./connection";
import { EngineHost } from "./engine-host";
import { aboutDocument, type Feature, type Host } from "./feature";
import { FEATURES } from "./features";
import { OpenDocuments } from "./open-documents";
import { ClientSettings } from "./settings";
import { WorkspaceFolders } from "./workspace-folders";

async function firstAnswer<Answer>(
  features: readonly Feature[],
  ask: (feature: Feature) => Answer | undefined | Promise<Answer | undefined>,
): Promise<Answer | null> {
  for (const feature of features) {
    // Waiting for an answer that is already there would let an edit come in between.
    const asked = ask(feature);
    const answer = asked instanceof Promise ? await asked : asked;
    if (answer) return answer;
  }
  return null;
}

function serveSharedRequests({ connection, documents }: Host, features: readonly Feature[]): lsp.ServerCapabilities {
  connection.onDefinition(
    aboutDocument(documents, (document, { position }, token) => {
      const offset = document.content.buffer.offsetAt(position);
      return firstAnswer(features, (feature) => feature.definition?.(document, offset, token));
    }),
  );
  connection.onHover(
    aboutDocument(documents, (document, { position }, token) => {
      const offset = document.content.buffer.offsetAt(position);
      return firstAnswer(features, (feature) => feature.hover?.(document, offset, token));
    }),
  );
  connection.onCodeLens(
    aboutDocument(documents, (document) => features.flatMap((feature) => feature.codeLenses?.(document) ?? [])),
  );
  return {
    positionEncoding: lsp.PositionEncodingKind.UTF16,
    textDocumentSync: { openClose: true, change: lsp.TextDocumentSyncKind.Incremental },
    definitionProvider: true,
    hoverProvider: true,
  };
}

function followSettings({ connection, dialects, settings, client }: Host): void {
  connection.onInitialized(() => {
    // The parser is built, and the usual dialect loaded, while the client is still sending its first document.
    new MlirDocument(SMALL_FUNCTION, dialects).diagnostics();
    if (client.workspace?.didChangeConfiguration?.dynamicRegistration) {
      void connection.client
        .register(lsp.DidChangeConfigurationNotification.type, { section: SETTINGS_SECTION })
        .catch(() => undefined);
    }
    settings.ask();
  });
  connection.onDidChangeConfiguration((change) => {
    const sent = (change.settings as Record<string, Settings> | null)?.[SETTINGS_SECTION];
    if (sent) settings.take(sent);
    else settings.ask();
    if (client.workspace?.inlayHint?.refreshSupport) connection.languages.inlayHint.refresh().catch(() => undefined);
  });
  connection.onNotification(ENVIRONMENT_NOTIFICATION, (environment: Environment) =>
    settings.takeEnvironment(environment),
  );
}

/** Handlers only delegate. */
export function serveOverStdio(runner: PreviewRunner, dialects: Dialects, version: string): void {
  const documents = new OpenDocuments(dialects);
  const connection = connectOverStdio((uri, reason) => documents.refuse(uri, reason));
  connection.onInitialize((params): lsp.InitializeResult => {
    const { capabilities: client, rootUri, workspaceFolders } = params;
    const options = (params.initializationOptions as InitializationOptions | null | undefined) ?? {};
    const folders = new WorkspaceFolders(
      connection,
      workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []),
    );
    const settings = new ClientSettings(connection, folders);
    settings.canBeAsked = client.workspace?.configuration === true;
    settings.take(options);
    settings.takeEnvironment(options);

    connection.onDidOpenTextDocument(({ textDocument }) => documents.open(textDocument));
    connection.onDidChangeTextDocument((change) => documents.change(change));
    connection.onDidCloseTextDocument(({ textDocument }) => documents.close(textDocument.uri));

    const engines = new EngineHost(connection, settings, runner, dialects, version);
    const host: Host = { connection, dialects, documents, settings, engines, client, options, folders };
    followSettings(host);

    const features = FEATURES.map((make) => make(host));
    const dispose = (): void => features.forEach((feature) => feature.dispose?.());
    connection.onShutdown(dispose);
    process.once("exit", dispose);

    const capabilities = { ...serveSharedRequests(host, features), ...serveCodeActions(host, features) };
    for (const feature of features) Object.assign(capabilities, feature.capabilities);
    return { serverInfo: { name: "mlir-tf", version }, capabilities };
  });
  connection.listen();
}
