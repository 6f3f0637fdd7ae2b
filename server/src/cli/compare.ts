import { NEVER_CANCELLED } from "../engines/cancellation";
import { STANDARD_INPUT } from "../files/read";
import { compareFiles } from "../numerics/compare-files";
import { percent, type Row } from "../numerics/report";
import { shortened } from "../text/wording";
import { parseArguments, UsageError, wantsJson } from "./arguments";
import { engineSettings } from "./engine-flag";
import { printable, tell } from "./messages";
import { print } from "./output";

function cellsOf({ name, op, relativeError, channelError, remark, isJump, signature, inB }: Row): string[] {
  return [
    `${signature === undefined ? "" : `${signature} `}${inB?.node ?? ""}`,
    op,
    percent(relativeError),
    channelError === undefined ? "" : percent(channelError),
    `${shortened(name)}${remark ? ` (${remark})` : ""}${isJump ? "  <- jumps here" : ""}`,
  ];
}

function tableLines(rows: readonly Row[]): string[] {
  const heading = [rows.some(({ inB }) => inB) ? "Node" : "", "Op", "Error", "Median channel", "Tensor"];
  const table = [heading, ...rows.map(cellsOf)];
  const widths = heading.map((_, column) => table.reduce((most, cells) => Math.max(most, cells[column].length), 0));
  const padded = (cell: string, column: number): string => (widths[column] > 0 ? cell.padEnd(widths[column] + 2) : "");
  return table.map((cells) => cells.map(padded).join("").trimEnd());
}

export async function compare(words: readonly string[]): Promise<number> {
  const { positionals, flags } = parseArguments(words, { valued: ["inputs", "format", "python", "time-limit"] });
  const isJson = wantsJson(flags);
  if (positionals.length !== 2)
    throw new UsageError("compare takes two models: the original, and then the changed one.");
  if (positionals.every((name) => name === STANDARD_INPUT)) throw new UsageError("Only one can be standard input.");
  const conditions = { inputs: flags.get("inputs"), settings: engineSettings(flags), cancellation: NEVER_CANCELLED };
  const { engine, rows, verdict, notes } = await compareFiles(positionals[0], positionals[1], conditions);
  const remarks = [`Ran both in ${engine}.`, ...notes, verdict];
  if (isJson) remarks.forEach(tell);
  const text = isJson
    ? JSON.stringify(rows, undefined, 2)
    : [...tableLines(rows), "", ...remarks].map(printable).join("\n");
  await print(`${text}\n`);
  return 0;
}
