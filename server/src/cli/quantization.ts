import { readText, STANDARD_INPUT } from "../files/read";
import { MlirDocument } from "../ide/mlir-document";
import { quantizationLines } from "../ide/quantization/text";
import { isTfliteFile } from "../models/kinds";
import { elidedTextOf } from "../models/with-builtin";
import { withoutPausing } from "../text/work";
import { parseArguments, UsageError, wantsJson } from "./arguments";
import { dialects } from "./dialects";
import { printable } from "./messages";
import { print } from "./output";
import { reportLimits } from "./place";

async function textOf(path: string): Promise<string> {
  const isModel = path !== STANDARD_INPUT && (await isTfliteFile(path));
  return isModel ? elidedTextOf(path, dialects) : readText(path);
}

export async function quantization(words: readonly string[]): Promise<number> {
  const { positionals, flags } = parseArguments(words, { valued: ["format"] });
  const isJson = wantsJson(flags);
  if (positionals.length !== 1)
    throw new UsageError("quantization needs one .tflite or MLIR file, or - for standard input.");
  const document = new MlirDocument(await textOf(positionals[0]), dialects);
  const report = withoutPausing(document.quantization());
  await print(
    `${isJson ? JSON.stringify(report, undefined, 2) : quantizationLines(report).map(printable).join("\n")}\n`,
  );
  return reportLimits(positionals[0], document) || Number(report.unread.length > 0);
}
