import * as lsp from "vscode-languageserver/node";
import JAX_PASSES from "../../engines/jax/known-passes.json";
import TENSORFLOW_PASSES from "../../engines/tensorflow/known-passes.json";
import { describeProposedOp } from "../../ide/editing/completion/describe-op";
import type { PassName } from "../../ide/editing/completion/passes";
import { RenameRefusal } from "../../ide/editing/rename";
import type { Signature } from "../../ide/editing/signature-help";
import type { TextEdit } from "../../ide/fixes/fix";
import { toMarkup } from "../../ide/reading/markup";
import { PASSES } from "../../passes";
import type { TextBuffer } from "../../text/buffer";
import { toCompletionList, type ItemData } from "../completion-items";
import { failed, toRange, toSpan } from "../convert";
import { aboutDocument, type FeatureFactory, type Host } from "../feature";

const WIDEST_INDENT = 16;

function passNames(): PassName[] {
  const builtIn = new Set(PASSES.map(({ name }) => name));
  const others = [...new Set([...TENSORFLOW_PASSES, ...JAX_PASSES])].filter((name) => !builtIn.has(name));
  return [...PASSES, ...others.map((name) => ({ name }))];
}

function toEdits(buffer: TextBuffer, edits: readonly TextEdit[]): lsp.TextEdit[] {
  return edits.map(({ span, text }) => ({ range: toRange(buffer, span), newText: text }));
}

function serveCompletion(host: Host): lsp.ServerCapabilities {
  const { connection, documents, client } = host;
  const readsMarkdown = client.textDocument?.completion?.completionItem?.documentationFormat?.includes("markdown");
  connection.onCompletion(
    aboutDocument(documents, ({ content }, { position }) => {
      const completions = content.editing.complete(content.buffer.offsetAt(position), passNames);
      return completions ? toCompletionList(content.buffer, completions, host) : null;
    }),
  );
  connection.onCompletionResolve((item) => {
    const opName = (item.data as ItemData | undefined)?.opName;
    const description = opName && describeProposedOp(opName, host.dialects);
    return description ? { ...item, documentation: toMarkup(description, readsMarkdown ?? false) } : item;
  });
  return { completionProvider: { triggerCharacters: [...'%^@#!".-'], resolveProvider: true } };
}

function serveSignatureHelp({ connection, documents, client }: Host): lsp.ServerCapabilities {
  const takesOffsets =
    client.textDocument?.signatureHelp?.signatureInformation?.parameterInformation?.labelOffsetSupport;
  const toInformation = ({ label, parameters, active }: Signature): lsp.SignatureInformation => ({
    label,
    parameters: parameters.map(({ start, end, description }) => ({
      label: takesOffsets ? [start, end] : label.slice(start, end),
      documentation: description,
    })),
    // Left out, it would mean the first.
    activeParameter: active ?? parameters.length,
  });
  connection.onSignatureHelp(
    aboutDocument(documents, ({ content }, { position }) => {
      const signatures = content.editing.signatures(content.buffer.offsetAt(position)).map(toInformation);
      return signatures.length > 0
        ? { signatures, activeSignature: 0, activeParameter: signatures[0].activeParameter }
        : null;
    }),
  );
  return { signatureHelpProvider: { triggerCharacters: ["(", ","], retriggerCharacters: [")", "{", "}", ":"] } };
}

/** The client shows the message of a request that fails. */
function unlessRefused<Result>(answer: () => Result): Result {
  try {
    return answer();
  } catch (error) {
    throw error instanceof RenameRefusal ? failed(error.message) : error;
  }
}

function serveRename({ connection, documents, client }: Host): lsp.ServerCapabilities {
  connection.onPrepareRename(
    aboutDocument(documents, ({ content: { buffer, editing } }, { position }) => {
      const { span, placeholder } = unlessRefused(() => editing.prepareRename(buffer.offsetAt(position)));
      return { range: toRange(buffer, span), placeholder };
    }),
  );
  connection.onRenameRequest(
    aboutDocument(documents, ({ uri, version, content: { buffer, editing } }, { position, newName }) => {
      const edits = toEdits(
        buffer,
        unlessRefused(() => editing.rename(buffer.offsetAt(position), newName)),
      );
      // With the version, a client refuses edits to a text that has changed since.
      return client.workspace?.workspaceEdit?.documentChanges
        ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
        : { changes: { [uri]: edits } };
    }),
  );
  return { renameProvider: client.textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true };
}

function serveFormatting({ connection, documents }: Host): lsp.ServerCapabilities {
  const format = aboutDocument(
    documents,
    ({ content }, params: lsp.DocumentFormattingParams & { range?: lsp.Range }) => {
      const { insertSpaces = true, tabSize } = params.options ?? {};
      const unit = insertSpaces ? " ".repeat(tabSize > 0 ? Math.min(tabSize, WIDEST_INDENT) : 2) : "\t";
      return toEdits(
        content.buffer,
        content.editing.format(unit, params.range && toSpan(content.buffer, params.range)),
      );
    },
  );
  connection.onDocumentFormatting(format);
  connection.onDocumentRangeFormatting(format);
  return { documentFormattingProvider: true, documentRangeFormattingProvider: true };
}

export const editing: FeatureFactory = (host) => ({
  capabilities: {
    ...serveCompletion(host),
    ...serveSignatureHelp(host),
    ...serveRename(host),
    ...serveFormatting(host),
  },
});
