import type * as lsp from "vscode-languageserver/node";
import { COMPARE_REQUEST, type CompareParams } from "../../protocol/numerics";
import type { FeatureFactory } from "../feature";
import { untilCancelled } from "../passes/pass-requests";

export const numerics: FeatureFactory = ({ connection, settings }) => {
  connection.onRequest(COMPARE_REQUEST, (params: CompareParams, token: lsp.CancellationToken): Promise<unknown> =>
    untilCancelled(token, async (cancellation) => {
      const { compareModels } = await import("../comparisons");
      return compareModels(params, { settings: await settings.forEngines(), cancellation });
    }),
  );
  return {};
};
