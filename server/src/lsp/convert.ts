// From the server's plain data to LSP's.
import * as lsp from "vscode-languageserver/node";
import type { Diagnostic, Severity } from "../core/diagnostics";
import type { OfferedFix } from "../ide/fixes";
import type { OutlineEntry } from "../ide/outline";
import type { TextBuffer } from "../text/buffer";
import type { Span } from "../text/span";

const SEVERITIES: Readonly<Record<Severity, lsp.DiagnosticSeverity>> = {
  error: lsp.DiagnosticSeverity.Error,
  warning: lsp.DiagnosticSeverity.Warning,
  hint: lsp.DiagnosticSeverity.Hint,
};

const SYMBOL_KINDS: Readonly<Record<OutlineEntry["kind"], lsp.SymbolKind>> = {
  module: lsp.SymbolKind.Module,
  function: lsp.SymbolKind.Function,
  symbol: lsp.SymbolKind.Variable,
  alias: lsp.SymbolKind.Constant,
};

/** For a request whose parameters make no sense. */
export function invalid(message: string): lsp.ResponseError {
  return new lsp.ResponseError(lsp.ErrorCodes.InvalidParams, message);
}

/** For a request that made sense, and could not be met. */
export function failed(message: string): lsp.ResponseError {
  return new lsp.ResponseError(lsp.LSPErrorCodes.RequestFailed, message);
}

export function toRange(buffer: TextBuffer, { start, end }: Span): lsp.Range {
  return { start: buffer.positionAt(start), end: buffer.positionAt(end) };
}

export function toSpan(buffer: TextBuffer, range: lsp.Range): Span {
  const [start, end] = [buffer.offsetAt(range.start), buffer.offsetAt(range.end)];
  return { start: Math.min(start, end), end: Math.max(start, end) };
}

export function toDiagnostic(buffer: TextBuffer, uri: string, diagnostic: Diagnostic): lsp.Diagnostic {
  const { span, severity, code, message, related } = diagnostic;
  const relatedInformation = related.map((place) => ({
    location: { uri, range: toRange(buffer, place.span) },
    message: place.message,
  }));
  return {
    range: toRange(buffer, span),
    severity: SEVERITIES[severity],
    code,
    source: "mlir-tf",
    message,
    ...(code === "unused-function" && { tags: [lsp.DiagnosticTag.Unnecessary] }),
    ...(related.length > 0 && { relatedInformation }),
  };
}

export function toCodeAction(buffer: TextBuffer, uri: string, fix: OfferedFix): lsp.CodeAction {
  const edits = fix.edits.map(({ span, text }) => ({ range: toRange(buffer, span), newText: text }));
  return {
    title: fix.title,
    kind: lsp.CodeActionKind.QuickFix,
    diagnostics: [toDiagnostic(buffer, uri, fix.diagnostic)],
    isPreferred: fix.isPreferred,
    edit: { changes: { [uri]: edits } },
  };
}

export function toDocumentSymbol(buffer: TextBuffer, entry: OutlineEntry): lsp.DocumentSymbol {
  return {
    name: entry.name,
    detail: entry.detail,
    kind: SYMBOL_KINDS[entry.kind],
    range: toRange(buffer, entry.span),
    selectionRange: toRange(buffer, entry.nameSpan),
    children: entry.children.map((child) => toDocumentSymbol(buffer, child)),
  };
}
