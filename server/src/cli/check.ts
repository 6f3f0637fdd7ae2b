import { WARNING_CODES, type Diagnostic } from "../core/diagnostics";
import { dialects } from "./dialects";
import { MlirDocument } from "../ide/mlir-document";
import type { TextBuffer } from "../text/buffer";
import { counted } from "../text/wording";
import { parseArguments, UsageError, wantsJson } from "./arguments";
import { forEachFile } from "./each-file";
import { placed, quoted } from "./messages";
import { print } from "./output";

function asText(file: string, buffer: TextBuffer, { span, severity, code, message, related }: Diagnostic): string {
  const notes = related.map((place) => placed(file, buffer, place.span, "note", place.message));
  return placed(file, buffer, span, severity, `${message} [${code}]`) + quoted(buffer, span) + notes.join("");
}

/** As an element of an indented array. */
function asRecord(file: string, buffer: TextBuffer, { span, severity, code, message }: Diagnostic): string {
  const { line, character } = buffer.positionAt(span.start);
  const record = { file, line: line + 1, column: character + 1, severity, code, message };
  return JSON.stringify([record], undefined, 2).slice("[".length, -"\n]".length);
}

function* eachAs<T>(items: readonly T[], textOf: (item: T) => string): Generator<string> {
  for (const item of items) yield textOf(item);
}

function warningCodes(list: string | undefined): Set<string> {
  const codes = new Set(list?.split(","));
  const unknown = [...codes].find((code) => !(WARNING_CODES as readonly string[]).includes(code));
  if (unknown === undefined) return codes;
  throw new UsageError(`There is no warning '${unknown}'. The warnings are ${WARNING_CODES.join(", ")}.`);
}

export async function check(words: readonly string[]): Promise<number> {
  const { positionals, flags } = parseArguments(words, { valued: ["format"], lists: ["disable-warning"] });
  const disabledWarnings = warningCodes(flags.get("disable-warning"));
  const isJson = wantsJson(flags);
  if (positionals.length === 0) throw new UsageError("check needs a file, a folder, or - for standard input.");

  const counts = { files: 0, errors: 0, records: 0 };
  const areAllRead = await forEachFile(positionals, async (file, text) => {
    const document = new MlirDocument(text, dialects, file);
    const diagnostics = document.diagnostics({ disabledWarnings });
    counts.files++;
    counts.errors += diagnostics.filter(({ severity }) => severity === "error").length;
    await print(
      eachAs(diagnostics, (diagnostic) => {
        if (!isJson) return asText(file, document.buffer, diagnostic);
        return (counts.records++ === 0 ? "[" : ",") + asRecord(file, document.buffer, diagnostic);
      }),
    );
  });
  if (isJson) await print(counts.records === 0 ? "[]\n" : "\n]\n");
  else process.stderr.write(`${counted(counts.errors, "error")} in ${counted(counts.files, "file")}\n`);
  return !areAllRead ? 2 : counts.errors > 0 ? 1 : 0;
}
