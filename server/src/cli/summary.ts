import { readText } from "../files/read";
import { summaryLines } from "../ide/dataflow/summary-text";
import { dialects } from "./dialects";
import { MlirDocument } from "../ide/mlir-document";
import { parseArguments, UsageError, wantsJson } from "./arguments";
import { printable } from "./messages";
import { print } from "./output";
import { reportLimits } from "./place";

export async function summary(words: readonly string[]): Promise<number> {
  const { positionals, flags } = parseArguments(words, { valued: ["format"] });
  const isJson = wantsJson(flags);
  if (positionals.length !== 1) throw new UsageError("summary needs one file, or - for standard input.");
  const document = new MlirDocument(await readText(positionals[0]), dialects);
  const found = document.dataflow.summary();
  const text = isJson ? JSON.stringify(found, undefined, 2) : summaryLines(found).map(printable).join("\n");
  await print(`${text}\n`);
  return reportLimits(positionals[0], document);
}
