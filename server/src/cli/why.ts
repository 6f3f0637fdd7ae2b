import type { Explanation } from "../ide/shapes";
import { NOTHING_UNKNOWN, subjectOfLoss } from "../protocol/shapes";
import type { TextBuffer } from "../text/buffer";
import { withoutPausing } from "../text/work";
import { UsageError, wantsJson } from "./arguments";
import { printable } from "./messages";
import { print } from "./output";
import { openPlace, parsePlaceAndFlags } from "./place";

const USAGE = "why needs one FILE:LINE or FILE:LINE:COLUMN.";
/** Of a longer chain, the text has this many links at each end. */
const LINKS_AT_AN_END = 12;

type PlacedLoss = ReturnType<typeof placedLoss>;

function placedLoss(
  { chain, cause }: Explanation,
  buffer: TextBuffer,
): {
  chain: (Omit<Explanation["chain"][number], "span"> & { line: number; column: number })[];
  cause: string;
} {
  const links = chain.map(({ span, ...link }) => {
    const { line, character } = buffer.positionAt(span.start);
    return { ...link, line: line + 1, column: character + 1 };
  });
  return { chain: links, cause };
}

function lossLines(loss: PlacedLoss, file: string): string[] {
  const links = loss.chain.map(
    ({ line, column, name, type, part, source }) =>
      `  ${file}:${line}:${column}: ${part} of ${name ?? "the result"} (${source}): ${type}`,
  );
  const left = links.length - 2 * LINKS_AT_AN_END;
  if (left > 1) links.splice(LINKS_AT_AN_END, left, `  … ${left} more, which --format json lists`);
  return [`${subjectOfLoss(loss)} is lost on line ${loss.chain.at(-1)!.line}. ${loss.cause}`, ...links];
}

export async function why(words: readonly string[]): Promise<number> {
  const { place, flags } = parsePlaceAndFlags(words, { valued: ["format"] }, USAGE);
  const isJson = wantsJson(flags);
  const { file, document, offset } = await openPlace(place, flags);
  if (offset === undefined) throw new UsageError(USAGE);
  const losses = withoutPausing(document.shapes.explain(offset))?.map((loss) => placedLoss(loss, document.buffer));
  if (!losses) throw new UsageError(`There is no value at ${place}.`);
  const text = losses.map((loss) => lossLines(loss, file).map(printable).join("\n")).join("\n\n");
  await print(`${isJson ? JSON.stringify(losses, undefined, 2) : text || NOTHING_UNKNOWN}\n`);
  return 0;
}
