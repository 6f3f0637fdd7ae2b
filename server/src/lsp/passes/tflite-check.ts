// The TFLite check, of a text or a model, with each op that stops it traced to the user's own line.
import * as lsp from "vscode-languageserver/node";
import { obstacleText } from "../../dialects/tfl/conversion/wording";
import type { Frame } from "../../ide/locations";
import { askConverter } from "../../models/converter";
import { CONVERT_REQUEST, type ConvertParams, type ConvertResult, type ModelObstacle } from "../../protocol/conversion";
import type { LinkedTfLiteResult } from "../../protocol/navigation";
import { TFLITE_REQUEST, type FlexOp } from "../../protocol/requests";
import type { Host } from "../feature";
import { KeptResults } from "./kept-results";
import type { OpenDocument } from "../open-documents";
import { subjectRequests, untilCancelled } from "./pass-requests";
import { Previews } from "./previews";
import { SourceFiles } from "../navigation/source-files";
import { pathOf, type WorkspaceFolders } from "../workspace-folders";

function framesOf({ content }: OpenDocument, { range }: FlexOp): readonly Frame[] {
  const destination = content.navigation.declaration(content.buffer.offsetAt(range.start));
  return destination?.kind === "source" ? destination.frames : [];
}

async function linked<Op extends ModelObstacle>(op: Op, frames: readonly Frame[], files: SourceFiles): Promise<Op> {
  const found = frames.length > 0 ? await files.first(frames) : undefined;
  const origin = found?.frame ?? frames.at(0);
  if (!origin) return op;
  const { file, line } = origin;
  const message = `${op.message} It comes from ${file}:${line}.`;
  return { ...op, message, source: { file, line }, sourceLocations: found?.locations };
}

export function serveTfLiteCheck(
  { connection, documents, engines, settings, dialects }: Host,
  workspace: WorkspaceFolders,
): void {
  const previews = new Previews(engines, new KeptResults(documents));
  subjectRequests(connection, documents)(TFLITE_REQUEST, async (snapshot, _, signal): Promise<LinkedTfLiteResult> => {
    const { document } = snapshot;
    const result = await previews.checkForTfLite(snapshot, signal);
    const isCurrent = document.version === snapshot.version;
    const files = new SourceFiles(document.uri, workspace, signal);
    return {
      ...result,
      flexOps: await Promise.all(
        result.flexOps.map((op) => linked(op, isCurrent ? framesOf(document, op) : [], files)),
      ),
    };
  });

  connection.onRequest(CONVERT_REQUEST, (params: ConvertParams, token: lsp.CancellationToken) => {
    const path = typeof params?.uri === "string" ? pathOf(params.uri) : undefined;
    if (path === undefined) return new lsp.ResponseError(lsp.ErrorCodes.InvalidParams, "This needs a file's URI.");
    return untilCancelled(token, async (signal): Promise<ConvertResult> => {
      const outcome = await askConverter(path, await settings.forEngines(), dialects, signal);
      if ("errors" in outcome) throw new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, outcome.errors[0].message);
      const files = new SourceFiles(params.uri, workspace, signal);
      const ops = outcome.value.ops.map(({ frames, ...op }) =>
        linked({ ...op, message: obstacleText(op) }, frames, files),
      );
      return { ...outcome.value, ops: await Promise.all(ops) };
    });
  });
}
