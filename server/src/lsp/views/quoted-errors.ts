import { parse } from "node:path";
import { pathToFileURL } from "node:url";
import type { Dialects } from "../../core/lints";
import { findInFolders, findNamesakes } from "../../files/sources";
import { readQuotedError } from "../../ide/quoted-error";
import { MOST_CHARACTERS, type ErrorMark, type ReadErrorResult } from "../../protocol/views";
import { TextBuffer } from "../../text/buffer";
import { toRange } from "../convert";

const NO_ERROR = "This text holds no error of a converter or compiler. Copy the whole message, with its notes.";

async function uriOf(file: string, folders: readonly string[], cancellation: AbortSignal): Promise<string | undefined> {
  // TensorFlow prints some absolute paths without their first slash.
  const likely = await findInFolders(file, [...folders, parse(process.cwd()).root]);
  const paths = likely ? [likely] : await findNamesakes(file, folders, cancellation);
  return paths.length === 1 ? pathToFileURL(paths[0]).href : undefined;
}

export async function errorView(
  pasted: string,
  dialects: Dialects,
  folders: readonly string[],
  cancellation: AbortSignal,
): Promise<ReadErrorResult> {
  if (pasted.length > MOST_CHARACTERS)
    return { error: `The text is past the limit of ${MOST_CHARACTERS / 2 ** 20} MiB.` };
  const quoted = readQuotedError(pasted, dialects);
  if (!quoted) return { error: NO_ERROR };
  const buffer = new TextBuffer(quoted.text);
  const uris = new Map<string, string | undefined>();
  const marks: ErrorMark[] = [];
  for (const { span, severity, message, source } of quoted.marks) {
    const mark: ErrorMark = { range: toRange(buffer, span), severity, message };
    if (source) {
      const { file, line } = source.frame;
      if (!uris.has(file)) uris.set(file, await uriOf(file, folders, cancellation));
      mark.source = { file, line, uri: uris.get(file), madeTheOp: source.madeTheOp };
    }
    marks.push(mark);
  }
  // The compiler has said what is wrong. What else a check would find may come only of the module's being absent.
  return { text: quoted.text, hiddenCodes: "all", marks };
}
