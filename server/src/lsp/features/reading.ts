import * as lsp from "vscode-languageserver/node";
import type { HintSettings, InlayHint } from "../../ide/reading/inlay-hints";
import { toMarkup } from "../../ide/reading/markup";
import { TOKEN_MODIFIERS, TOKEN_TYPES, type SemanticToken } from "../../ide/reading/semantic-tokens";
import { SETTINGS_SECTION } from "../../protocol/requests";
import type { TextBuffer } from "../../text/buffer";
import { toRange, toSpan } from "../convert";
import { aboutDocument, readsMarkdownHovers, type FeatureFactory, type Host } from "../feature";
import { whileUnchanged } from "../while-unchanged";

/** Editors ask for all tokens after each edit. A longer text is served by ranges, if the client asks for those. */
const MOST_LINES_FOR_ALL_TOKENS = 2000;

function encodeTokens(buffer: TextBuffer, tokens: readonly SemanticToken[]): lsp.SemanticTokens {
  const builder = new lsp.SemanticTokensBuilder();
  for (const { start, end, type, modifiers } of tokens) {
    const { line, character } = buffer.positionAt(start);
    const bits = modifiers.reduce((all, modifier) => all | (1 << TOKEN_MODIFIERS.indexOf(modifier)), 0);
    builder.push(line, character, end - start, TOKEN_TYPES.indexOf(type), bits);
  }
  return { data: builder.build().data };
}

function serveSemanticTokens({ connection, documents, client }: Host): void {
  const asksForRanges = Boolean(client.textDocument?.semanticTokens?.requests?.range);
  // After any answer, even null, VS Code takes its tokens for complete and stops asking for ranges.
  const refusal = (): lsp.ResponseError<void> =>
    new lsp.ResponseError(lsp.LSPErrorCodes.ServerCancelled, "The text is too long for all its tokens. Ask by range.");

  connection.languages.semanticTokens.on(
    aboutDocument(documents, ({ content: { buffer, reading } }) => {
      if (asksForRanges && buffer.positionAt(buffer.length).line > MOST_LINES_FOR_ALL_TOKENS) return refusal();
      const { tokens, isCut } = reading.semanticTokens({ start: 0, end: buffer.length });
      return asksForRanges && isCut ? refusal() : encodeTokens(buffer, tokens);
    }),
  );
  connection.languages.semanticTokens.onRange(
    aboutDocument(documents, ({ content: { buffer, reading } }, { range }) =>
      encodeTokens(buffer, reading.semanticTokens(toSpan(buffer, range)).tokens),
    ),
  );
}

function toInlayHint(buffer: TextBuffer, { kind, offset, label, tooltip }: InlayHint): lsp.InlayHint {
  const hint = { position: buffer.positionAt(offset), label, tooltip };
  if (kind === "type") return { ...hint, kind: lsp.InlayHintKind.Type };
  return kind === "operand"
    ? { ...hint, kind: lsp.InlayHintKind.Parameter, paddingRight: true }
    : { ...hint, paddingLeft: true };
}

/** Asked for each time, so that a folder's own settings count. A client that can't be asked gives them at the start. */
async function hintSettings({ connection, settings, options }: Host, scopeUri: string): Promise<HintSettings> {
  const section = `${SETTINGS_SECTION}.inlayHints`;
  const asked = settings.canBeAsked && connection.workspace.getConfiguration({ scopeUri, section }).catch(() => null);
  const chosen: Partial<HintSettings> = { ...(options as { inlayHints?: object }).inlayHints, ...(await asked) };
  return {
    operandNames: chosen.operandNames !== false,
    inheritedDevices: chosen.inheritedDevices !== false,
    inferredTypes: chosen.inferredTypes !== false,
  };
}

export const reading: FeatureFactory = (host) => {
  const readsMarkdown = readsMarkdownHovers(host.client);
  serveSemanticTokens(host);
  host.connection.languages.inlayHint.on(
    aboutDocument(host.documents, async (document, { range }, token) => {
      const settings = await hintSettings(host, document.uri);
      const { buffer, reading } = document.content;
      const hints = await whileUnchanged(
        document,
        reading.inlayHintsWithPauses(toSpan(buffer, range), settings),
        token,
      );
      return hints.map((hint) => toInlayHint(buffer, hint));
    }),
  );
  return {
    capabilities: {
      inlayHintProvider: true,
      semanticTokensProvider: {
        legend: { tokenTypes: [...TOKEN_TYPES], tokenModifiers: [...TOKEN_MODIFIERS] },
        full: true,
        range: true,
      },
    },
    async hover(document, offset, token) {
      const { content } = document;
      const hover = await whileUnchanged(document, content.reading.hoverWithPauses(offset), token);
      return hover && { contents: toMarkup(hover, readsMarkdown), range: toRange(content.buffer, hover.span) };
    },
  };
};
