import { join } from "node:path";
import { version } from "../../../package.json";
import { dialects } from "./dialects";
import { PreviewRunner } from "../previews/preview-runner";
import { serveOverStdio } from "../lsp/server";
import { parseArguments, UsageError } from "./arguments";

export function lsp(words: readonly string[]): number {
  // Editors pass their process's id, which the LSP library reads for itself.
  const { positionals } = parseArguments(words, { switches: ["stdio"], valued: ["clientProcessId"] });
  if (positionals.length > 0) throw new UsageError(`lsp takes no file, but got '${positionals[0]}'.`);
  serveOverStdio(new PreviewRunner(join(__dirname, "worker.js")), dialects, version);
  return 0;
}
