import * as lsp from "vscode-languageserver/node";
import { quantizationLines } from "../../ide/quantization/text";
import type { SubjectParams } from "../../protocol/requests";
import * as protocol from "../../protocol/tflite";
import type { FeatureFactory } from "../feature";
import { findNode } from "../views/nodes";
import { whileUnchanged } from "../while-unchanged";

export const tflite: FeatureFactory = ({ connection, documents }) => {
  connection.onRequest<protocol.FindNodeResult, void>(
    protocol.FIND_NODE_REQUEST,
    (params: protocol.FindNodeParams): protocol.FindNodeResult => {
      if (!Array.isArray(params?.uris)) throw new lsp.ResponseError(lsp.ErrorCodes.InvalidParams, "uris is a list.");
      return findNode(documents, params);
    },
  );
  connection.onRequest(
    protocol.QUANTIZATION_REQUEST,
    async (params: SubjectParams, token: lsp.CancellationToken): Promise<protocol.QuantizationResult> => {
      const document = documents.get(params?.textDocument?.uri);
      if (!document) throw new lsp.ResponseError(lsp.ErrorCodes.InvalidParams, "This needs an open document.");
      const report = await whileUnchanged(document, document.content.quantization(), token);
      return { ...report, text: `${quantizationLines(report).join("\n")}\n` };
    },
  );
  return {};
};
