// Compares prints that a compiler made before and after a pass. The later is written in the names of the earlier.
import { AnalyzedDocument } from "../analysis/analyzed-document";
import type { Dialects } from "../core/lints";
import { diffLines } from "../text/diff";
import { countChanges } from "./changes";
import { CONTEXT_LINES } from "./compare";
import type { Comparison } from "./comparison";
import type { Entry } from "./listing";
import { Input, Matcher } from "./matcher";

/** One function or module, or the data of some resources, without aliases and locations. A side is empty where it doesn't exist. */
export interface DumpPair {
  readonly before: string;
  readonly after: string;
}

export type DumpComparison = Pick<Comparison, "before" | "after" | "lines" | "added" | "removed">;

export function compareDumps(pairs: readonly DumpPair[], dialects: Dialects): DumpComparison {
  const [earlier, later]: Entry[][] = [[], []];
  const rewritten = pairs.map(({ before, after }): DumpPair => {
    if (before === after || before.startsWith("{-#")) return { before, after };
    const text = before || "\n";
    const input = new Input(text, new AnalyzedDocument(text, dialects, { splitsSections: false }));
    const matcher = new Matcher(input, text, false);
    const { result, written } = matcher.match(after);
    earlier.push(matcher.baseline.listing.root);
    later.push(result.root);
    // The prints differ, so a text that shows no difference has lost it.
    return { before, after: before && after && written && written.text !== before ? written.text : after };
  });
  return {
    before: rewritten.map(({ before }) => before).join(""),
    after: rewritten.map(({ after }) => after).join(""),
    lines: rewritten.flatMap(({ before, after }) => (before === after ? [] : diffLines(before, after, CONTEXT_LINES))),
    ...countChanges(earlier, later),
  };
}
