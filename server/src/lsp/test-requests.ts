// Finding and running lit tests, and writing their CHECK lines.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { buffer as readAll } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import * as lsp from "vscode-languageserver/node";
import { excerptOf } from "../files/decode";
import { readText } from "../files/read";
import { UnreadableInput } from "../files/unreadable";
import { CannotRun } from "../lit/cannot-run";
import { runTest } from "../lit/run-test";
import type { TestFile } from "../lit/sandbox";
import { checkOffersAt, writeChecks } from "../lit/write-checks";
import * as protocol from "../protocol/tests";
import { TextBuffer } from "../text/buffer";
import { runLines } from "../text/lit-lines";
import { failed, invalid, toRange } from "./convert";
import type { CommandHandler, Host } from "./feature";
import { untilCancelled } from "./passes/pass-requests";
import { showMessage } from "./show-message";

/** A workspace may hold gigabytes of dumps, and RUN lines stand at the top. */
const SEARCHED_BYTES = 64 * 1024;

function pathOf(uri: string): string {
  return uri.startsWith("file:") ? fileURLToPath(uri) : uri;
}

async function beginningOf(uri: string): Promise<TextBuffer | undefined> {
  try {
    const path = fileURLToPath(uri);
    if (!(await stat(path)).isFile()) return undefined;
    return new TextBuffer(excerptOf(await readAll(createReadStream(path, { end: SEARCHED_BYTES - 1 }))));
  } catch {
    return undefined;
  }
}

async function findTests(
  { documents }: Host,
  uris: readonly string[],
  signal: AbortSignal,
): Promise<protocol.FoundTest[]> {
  const found: protocol.FoundTest[] = [];
  for (const uri of uris) {
    signal.throwIfAborted();
    const buffer = documents.get(uri)?.content.buffer ?? (await beginningOf(uri));
    const [first] = buffer ? runLines(buffer) : [];
    if (first) found.push({ uri, range: toRange(buffer!, first.span) });
  }
  return found;
}

/** A copy, since the document may change while the test runs. */
async function testAt({ documents }: Host, uri: string): Promise<TestFile> {
  const path = pathOf(uri);
  if (!documents.get(uri) && path === uri) throw failed("This test is neither open nor a file.");
  return { path, buffer: new TextBuffer(documents.get(uri)?.content.buffer.toString() ?? (await readText(path))) };
}

async function run(host: Host, uri: string, signal: AbortSignal): Promise<protocol.RunTestResult> {
  const test = await testAt(host, uri);
  const { verdict, reason, engines, failures } = await runTest(test, host.engines, signal);
  return {
    status: verdict,
    reason,
    engines: [...engines],
    failures: failures.map(({ message, span, excerpt }) => ({
      message,
      range: toRange(test.buffer, span),
      output: excerpt,
    })),
  };
}

async function write(host: Host, argument: protocol.WriteChecksArgument, signal: AbortSignal): Promise<null> {
  const { uri, version, position, prefix } = argument;
  const isCurrent = (): boolean => host.documents.get(uri)?.version === version;
  const changed = failed("The file has changed. Ask for its CHECK lines again.");
  const content = isCurrent() ? host.documents.get(uri)!.content : undefined;
  const offer =
    content && checkOffersAt(content, content.buffer.offsetAt(position)).find((each) => each.prefix === prefix);
  if (!offer) throw changed;
  const test = await testAt(host, uri);
  const { edits, note } = await writeChecks(offer, test, host.engines, host.dialects, signal);
  if (!isCurrent()) throw changed;
  const textEdits = edits.map(({ span, text }) => ({ range: toRange(test.buffer, span), newText: text }));
  const { applied } = await host.connection.workspace.applyEdit(
    host.client.workspace?.workspaceEdit?.documentChanges
      ? { documentChanges: [{ textDocument: { uri, version }, edits: textEdits }] }
      : { changes: { [uri]: textEdits } },
  );
  if (applied) showMessage(host.connection, lsp.MessageType.Info, note);
  return null;
}

function answering<T>(token: lsp.CancellationToken, work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  return untilCancelled(token, work).catch((error: unknown) => {
    throw error instanceof CannotRun || error instanceof UnreadableInput ? failed(error.message) : error;
  });
}

export function serveTestRequests(host: Host): void {
  const { connection } = host;
  connection.onRequest(protocol.FIND_TESTS_REQUEST, (params: protocol.FindTestsParams, token: lsp.CancellationToken) =>
    Array.isArray(params?.uris)
      ? answering(token, (signal) => findTests(host, params.uris, signal))
      : invalid("This needs a list of URIs."),
  );
  connection.onRequest(protocol.RUN_TEST_REQUEST, (params: protocol.RunTestParams, token: lsp.CancellationToken) =>
    typeof params?.uri === "string"
      ? answering(token, (signal) => run(host, params.uri, signal))
      : invalid("This needs a URI."),
  );
}

export function writeChecksCommand(host: Host): CommandHandler {
  return (argument, token) =>
    "position" in argument && lsp.Position.is(argument.position)
      ? answering(token, (signal) => write(host, argument as protocol.WriteChecksArgument, signal))
      : invalid("This needs a position.");
}
