// The whole text that Apply writes, and where the ops are in it.
import { lineStarts } from "../../text/diff";
import { lastAtOrBefore, type Span } from "../../text/span";
import type { Entry } from "../listing";
import { lostComments, type LostComment } from "./lost-comments";
import type { Input } from "../matcher";
import { withoutInputLocations } from "../verbatim";
import type { Written } from "./writer";

export type LineRange = readonly [first: number, last: number];

export class ResultText {
  readonly text: string;
  readonly origins: (Span | undefined)[] = [];
  private readonly comments: LostComment[];

  /** Without `written`, it is the engine's own `output`. */
  constructor(
    input: Input,
    inputLines: readonly string[],
    output: string,
    private readonly written: Written | undefined,
  ) {
    const text = written?.text ?? withoutInputLocations(output, input.listing).replace(/\r?\n/g, input.newline);
    this.comments = lostComments(inputLines, text, written !== undefined);
    const starts = this.comments.length > 0 ? lineStarts(text) : [];
    let [whole, line] = ["", 0];
    const copyUpTo = (end: number): void => {
      whole += text.slice(starts[line] ?? (line === 0 ? 0 : text.length), starts[end]);
      for (; line < end; line++) if (written) this.origins.push(written.origins[line]);
    };
    for (const comment of this.comments) {
      copyUpTo(comment.before);
      const lacksBreak = comment.before === starts.length && !whole.endsWith("\n");
      whole += `${lacksBreak ? input.newline : ""}${comment.text}${input.newline}`;
      if (written) this.origins.push(undefined);
    }
    copyUpTo(Math.max(starts.length, written?.origins.length ?? 0));
    this.text = whole;
  }

  /** Of an op that has a symbol. The comments that go just before it are its own from `firstInputLine` on. */
  linesOf(entry: Entry, firstInputLine: number = Infinity): LineRange {
    const { comments } = this;
    const countUpTo = (line: number): number => lastAtOrBefore(comments.length, (at) => comments[at].before, line) + 1;
    const [first, last] = this.written!.lines.get(entry)!;
    let above = countUpTo(first);
    while (comments[above - 1]?.before === first && comments[above - 1].inputLine >= firstInputLine) above--;
    return [first + above, last + countUpTo(last)];
  }
}
