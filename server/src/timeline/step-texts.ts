// The texts that a step's diff is made from: the functions that it changed, and nothing else.
import type { DumpPair } from "../matching/dumps";
import { summarised } from "../matching/summarise";
import { UnreadableInput } from "../files/unreadable";
import type { Work } from "../text/work";
import type { Dump, Part, Ranges } from "./dump";
import { linesIn, Spellings } from "./part-text";
import { changedResources, resourceLines } from "./resources";
import type { Step } from "./step";

/** VS Code's diff editor takes half of this for each side. */
const MOST_MEGABYTES = 100;

class TextReader {
  private readonly spellings = new Spellings();
  private length = 0;

  /** Moved to the margin, with large constants summarised. */
  *textOf(dump: Dump, ranges: Ranges): Work<string> {
    const spelling = this.spellings.of(dump);
    let [text, indent] = ["", -1];
    for (const lines of linesIn(dump, ranges)) {
      const plain = lines.map((line) => {
        const blanks = line.length - line.trimStart().length;
        if (indent < 0) indent = blanks;
        const unindented = spelling.plain(line.slice(Math.min(indent, blanks)));
        return `${summarised(dump.source.decoded(unindented))}\n`;
      });
      const added = plain.join("");
      if ((this.length += added.length) > MOST_MEGABYTES * 1e6)
        throw new UnreadableInput(`The IR of this step is past the limit of ${MOST_MEGABYTES} MB for a diff.`);
      text += added;
      yield;
    }
    return text;
  }

  *partText(part: Part | undefined): Work<string> {
    return part ? yield* this.textOf(part.dump, part.ranges) : "";
  }
}

function resourcesText(dump: Dump, names: ReadonlySet<string>): string {
  const entries: string[] = [];
  for (const [name, line] of resourceLines(dump))
    if (names.has(name)) entries.push(`      ${summarised(dump.source.decoded(line))}`);
  return `{-#\n  dialect_resources: {\n    builtin: {\n${entries.join(",\n")}\n    }\n  }\n#-}\n`;
}

/** A step with no known change has its own dump on both sides. */
export function* stepTexts({ changes, dump }: Step): Work<DumpPair[]> {
  const reader = new TextReader();
  if (changes.length === 0) {
    const text = yield* reader.textOf(dump, [dump.start, dump.end]);
    return [{ before: text, after: text }];
  }
  const pairs: DumpPair[] = [];
  const shown = new Set<string>();
  for (const { before, after } of changes) {
    pairs.push({ before: yield* reader.partText(before), after: yield* reader.partText(after) });
    if (!before || !after) continue;
    const names = new Set((yield* changedResources(before, after)).filter((name) => !shown.has(name)));
    for (const name of names) shown.add(name);
    if (names.size > 0)
      pairs.push({ before: resourcesText(before.dump, names), after: resourcesText(after.dump, names) });
  }
  return pairs;
}
