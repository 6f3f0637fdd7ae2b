import * as lsp from "vscode-languageserver/node";
import { asLongAs, inSlices, type Work } from "../text/work";
import type { OpenDocument } from "./open-documents";
import { untilCancelled } from "./passes/pass-requests";

/** Other requests are answered meanwhile. An edit ends the work, and the client is told to ask again. */
export async function whileUnchanged<Result>(
  document: OpenDocument,
  work: Work<Result>,
  token: lsp.CancellationToken,
): Promise<Result> {
  const { version } = document;
  const guarded = asLongAs(() => document.version === version, work);
  const done = await untilCancelled(token, (cancellation) => inSlices(guarded, cancellation));
  if (!done) throw new lsp.ResponseError(lsp.LSPErrorCodes.ContentModified, "The text changed meanwhile. Try again.");
  return done.result;
}
