import type * as lsp from "vscode-languageserver/node";
import * as protocol from "../../protocol/views";
import { readsMarkdownHovers, type FeatureFactory } from "../feature";
import { untilCancelled } from "../passes/pass-requests";
import type { FileViews } from "../views/file-views";

/** All of it is loaded on first use, since most sessions never ask for a view. */
export const views: FeatureFactory = ({ connection, dialects, documents, settings, client, folders }) => {
  let files: FileViews | undefined;
  const fileViews = async (): Promise<FileViews> => {
    const { FileViews } = await import("../views/file-views");
    return (files ??= new FileViews(settings, dialects));
  };
  const answer = <Params, Result>(
    method: string,
    work: (params: Params, stop: AbortSignal) => Promise<Result>,
  ): void => {
    connection.onRequest(method, (params: Params, token: lsp.CancellationToken) =>
      untilCancelled(token, (stop) => work(params, stop)),
    );
  };

  answer(protocol.IMPORT_REQUEST, async (params: protocol.ViewParams, stop) =>
    (await fileViews()).import(params, stop),
  );
  answer(protocol.ELIDE_REQUEST, async (params: protocol.ViewParams, stop) => (await fileViews()).elide(params, stop));
  answer(protocol.READ_ERROR_REQUEST, async ({ text }: protocol.ReadErrorParams, stop) => {
    const { errorView } = await import("../views/quoted-errors");
    return errorView(String(text), dialects, folders.paths, stop);
  });
  documents.onDidChange((uri) => files && !documents.get(uri) && files.forget(uri));

  return {
    hover({ uri, content }, offset) {
      const view = files?.get(uri);
      const readsMarkdown = readsMarkdownHovers(client);
      return view && import("../views/elided-hover").then((it) => it.elidedHover(view, content, offset, readsMarkdown));
    },
  };
};
