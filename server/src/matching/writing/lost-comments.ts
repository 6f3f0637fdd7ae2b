// No comment of the author's is lost. One that has no op to move with gets a line of its own, where its line was.
import { DIALECT_IN_FUNCTIONS } from "../../dialects/texts/dumps";
import { LooseText } from "../../syntax/loose-text";
import { indexedDiff, linesOf, type DiffLine } from "../../text/diff";

const RESULTS = /^\s*%/;
const OP_NAME = new RegExp(String.raw`^\s*(?:%[^="]*=\s*)?"?(?:${DIALECT_IN_FUNCTIONS}\.)?([\w$.]+|\})`);

export interface LostComment {
  /** With its indentation. */
  readonly text: string;
  readonly inputLine: number;
  /** The line of the result that it goes before. */
  readonly before: number;
}

function commentOf(line: string): string | undefined {
  if (!line.includes("//")) return undefined;
  const start = line.indexOf("//", new LooseText(line).tokens().at(-1)?.end);
  return start < 0 ? undefined : line.slice(start).trimEnd();
}

function indentOf(line: string | undefined): string {
  return /^[ \t]*/.exec(line ?? "")![0];
}

function addedAfter(diff: readonly DiffLine[], removedAt: number): number {
  let start = removedAt;
  while (diff[start]?.kind === "removed") start++;
  let end = start;
  while (diff[end]?.kind === "added") end++;
  return end - start;
}

class Tally {
  private readonly counts = new Map<string, number>();

  constructor(comments: readonly (string | undefined)[]) {
    for (const comment of comments) if (comment) this.counts.set(comment, (this.counts.get(comment) ?? 0) + 1);
  }

  /** Returns whether there was one left. */
  take(comment: string): boolean {
    const count = this.counts.get(comment) ?? 0;
    this.counts.set(comment, count - 1);
    return count > 0;
  }
}

/** In order. Without `sharesWords` the result is in an engine's own, and the names of ops alone line the two up. */
export function lostComments(input: readonly string[], result: string, sharesWords: boolean): LostComment[] {
  const comments = input.map(commentOf);
  if (!comments.some(Boolean)) return [];
  const output = linesOf(result);
  const present = output.map(commentOf);
  const all = new Tally(present);
  if (comments.every((comment) => !comment || all.take(comment))) return [];

  const keysOf = (lines: readonly string[], side: string): readonly string[] =>
    sharesWords ? lines : lines.map((line) => OP_NAME.exec(line)?.[1] ?? side);
  const diff = indexedDiff(keysOf(input, "-"), keysOf(output, "+"), Infinity);
  const moved = new Tally(diff.map(({ kind, index }) => (kind === "added" ? present[index!] : undefined)));
  const lost: LostComment[] = [];
  let [inputLine, before] = [0, 0];
  /** The first of the removed lines in hand, and how many lines took their place. */
  let [first, replacements] = [0, 0];
  diff.forEach(({ kind }, at) => {
    if (kind === "removed" && diff[at - 1]?.kind !== "removed")
      [first, replacements] = [inputLine, addedAfter(diff, at)];
    const comment = kind === "added" ? undefined : comments[inputLine];
    if (comment && !(kind === "same" ? present[before] === comment : moved.take(comment))) {
      const indent = indentOf(sharesWords ? input[first] : output[before]);
      // What replaces the first line stands for all that is nested in it, but not for the ops after it.
      const isLater = sharesWords && inputLine > first && indentOf(input[inputLine]) === indent;
      const place = before + (isLater && RESULTS.test(input[first]) ? replacements : 0);
      lost.push({ text: indent + comment, inputLine, before: Math.max(place, lost.at(-1)?.before ?? 0) });
    }
    if (kind !== "added") inputLine++;
    if (kind !== "removed") before++;
  });
  return lost;
}
