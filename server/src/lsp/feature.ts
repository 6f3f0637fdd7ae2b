// What a group of requests is given, and what it adds to the requests that several groups answer.
import type * as lsp from "vscode-languageserver/node";
import type { Dialects } from "../core/lints";
import type { InitializationOptions } from "../protocol/requests";
import type { Span } from "../text/span";
import type { EngineHost } from "./engine-host";
import type { OpenDocument, OpenDocuments } from "./open-documents";
import type { ClientSettings } from "./settings";
import type { WorkspaceFolders } from "./workspace-folders";

export interface Host {
  readonly connection: lsp.Connection;
  readonly dialects: Dialects;
  readonly documents: OpenDocuments;
  readonly settings: ClientSettings;
  readonly engines: EngineHost;
  readonly client: lsp.ClientCapabilities;
  readonly options: InitializationOptions;
  readonly folders: WorkspaceFolders;
}

type Awaitable<T> = T | Promise<T>;

export type CommandHandler = (argument: object, token: lsp.CancellationToken) => unknown;

export interface Feature {
  readonly capabilities?: lsp.ServerCapabilities;
  /** The first feature with an answer gives it. */
  definition?(
    document: OpenDocument,
    offset: number,
    token: lsp.CancellationToken,
  ): Awaitable<lsp.Definition | undefined>;
  /** The first feature with an answer gives it. */
  hover?(document: OpenDocument, offset: number, token: lsp.CancellationToken): Awaitable<lsp.Hover | undefined>;
  codeActions?(document: OpenDocument, span: Span): lsp.CodeAction[];
  /** What its code actions run, by name. */
  readonly commands?: Readonly<Record<string, CommandHandler>>;
  codeLenses?(document: OpenDocument): lsp.CodeLens[];
  /** Called at shutdown, and again when the process ends. */
  dispose?(): void;
}

/** Called while the client initializes. It registers the requests that are its alone. */
export type FeatureFactory = (host: Host) => Feature;

/** A request about a document that isn't open has no answer. */
export function aboutDocument<Params extends { textDocument: { uri: string } }, Result>(
  documents: OpenDocuments,
  answer: (document: OpenDocument, params: Params, token: lsp.CancellationToken) => Result,
): (params: Params, token: lsp.CancellationToken) => Result | null {
  return (params, token) => {
    const document = documents.get(params.textDocument.uri);
    return document ? answer(document, params, token) : null;
  };
}

export function readsMarkdownHovers(client: lsp.ClientCapabilities): boolean {
  return client.textDocument?.hover?.contentFormat?.includes("markdown") ?? true;
}
