// Decides whether two prints show the same IR. Indentation, aliases, locations and the names of values and blocks
// don't count. The cheap tests come first, and each stops at the first difference.
import { LooseText, outsideStrings } from "../syntax/loose-text";
import type { Work } from "../text/work";
import { BLOCK_LENGTH } from "./blocks";
import type { Part, Ranges } from "./dump";
import { linesIn, type Spelling, type Spellings } from "./part-text";
import { changedResources } from "./resources";

const NAME = outsideStrings(/[%^][\w$.-]+/);
/** What follows a name where it is defined: a block's or an argument's colon, or the `=` after a list of results. */
const DEFINING = /:(?!\d)|(?::\d+)?(?:, %[\w$.-]+(?::\d+)?){0,100} = /y;

export type Verdict = "same" | "different" | "unknown";

/** `onName` hears each name that is taken out. */
export function withoutNames(line: string, onName?: (name: string, end: number) => void): string {
  return new LooseText(line).replaced(NAME, ({ image: name, end }) => {
    onName?.(name, end);
    return [name[0], end];
  });
}

function sharedLength(left: string, right: string): number {
  let [same, most] = [0, Math.min(left.length, right.length)];
  while (same < most) {
    const middle = (same + most + 1) >> 1;
    if (left.slice(same, middle) === right.slice(same, middle)) same = middle;
    else most = middle - 1;
  }
  return same;
}

/** V8 replaces by a pattern several times faster than by a string. */
function marginPattern(indent: number): RegExp {
  return new RegExp(`\n${" ".repeat(indent)}`, "g");
}

/** Passes over the lines that differ in no more than the parts' own indentation. Returns what is left of each, if any is. */
function* afterSharedLines(left: Part, right: Part): Work<Ranges[] | undefined> {
  const [[leftStart, leftEnd], [rightStart, rightEnd]] = [left.ranges, right.ranges];
  const [leftMargin, rightMargin] = [left, right].map(({ indent }) => `\n${" ".repeat(indent)}`);
  let [leftAt, rightAt] = [leftStart + left.indent, rightStart + right.indent];
  let [leftLine, rightLine] = [leftStart, rightStart];
  while (leftAt < leftEnd) {
    const read = left.dump.source.read(leftAt, Math.min(leftEnd, leftAt + BLOCK_LENGTH));
    const lineBreak = leftAt + read.length < leftEnd ? read.lastIndexOf("\n") : -1;
    const text = lineBreak > 0 ? read.slice(0, lineBreak) : read;
    const expected = leftMargin === rightMargin ? text : text.replace(marginPattern(left.indent), rightMargin);
    const actual = right.dump.source.read(rightAt, Math.min(rightEnd, rightAt + expected.length));
    if (text[0] === "\n" && actual[0] === "\n") [leftLine, rightLine] = [leftAt, rightAt];
    if (actual !== expected) {
      const shared = leftMargin === rightMargin ? text.lastIndexOf("\n", sharedLength(text, actual) - 1) : -1;
      if (shared > 0) [leftLine, rightLine] = [leftAt + shared, rightAt + shared];
      break;
    }
    [leftAt, rightAt] = [leftAt + text.length, rightAt + actual.length];
    if (leftAt < leftEnd) yield;
  }
  if (leftAt === leftEnd && rightAt === rightEnd) return undefined;
  return [
    [leftLine, leftEnd],
    [rightLine, rightEnd],
  ];
}

function* everyLinePair(
  [left, right]: readonly Part[],
  [leftRanges, rightRanges]: readonly Ranges[],
  agree: (left: string, right: string) => boolean,
): Work<boolean> {
  const others = linesIn(right.dump, rightRanges);
  let [batch, at]: [string[] | undefined, number] = [[], 0];
  const next = (): string | undefined => {
    for (; batch?.length === at; at = 0) batch = others.next().value as string[] | undefined;
    return batch?.[at++];
  };
  for (const lines of linesIn(left.dump, leftRanges)) {
    for (const line of lines) {
      const other = next();
      if (other === undefined || !agree(line.trimStart(), other.trimStart())) return false;
    }
    yield;
  }
  return next() === undefined;
}

/** Pairs the names of two prints. Regions side by side use the same names, so a definition starts afresh. */
class Renaming {
  private readonly forward = new Map<string, string>();
  private readonly backward = new Map<string, string>();
  private readonly usedEarly = new Set<string>();

  /** The lines differ in nothing but names. */
  fits(left: string, right: string): boolean {
    const others: string[] = [];
    withoutNames(right, (name) => others.push(name));
    let [fits, index] = [true, 0];
    withoutNames(left, (name, end) => {
      DEFINING.lastIndex = end;
      fits &&= this.pair(name, others[index++], name[0] === "^" ? end === name.length : DEFINING.test(left));
    });
    return fits;
  }

  private pair(name: string, other: string, isDefinition: boolean): boolean {
    const isPaired = this.forward.get(name) === other && this.backward.get(other) === name;
    if (isDefinition ? this.usedEarly.delete(name) : this.forward.has(name) || this.backward.has(other))
      return isPaired;
    if (!isDefinition) this.usedEarly.add(name);
    this.forward.set(name, other);
    this.backward.set(other, name);
    return true;
  }
}

function* isSameIr(
  parts: readonly Part[],
  rest: readonly Ranges[],
  [first, second]: readonly Spelling[],
): Work<boolean> {
  const hasSameAliases = first.definitions === second.definitions;
  let isRenamed = false;
  const isAlike = yield* everyLinePair(parts, rest, (leftLine, rightLine) => {
    if (hasSameAliases && leftLine === rightLine) return true;
    const [left, right] = [first.plain(leftLine), second.plain(rightLine)];
    if (left === right) return true;
    isRenamed = true;
    return withoutNames(left) === withoutNames(right);
  });
  if (!isAlike || !isRenamed) return isAlike;
  const renaming = new Renaming();
  return yield* everyLinePair(parts, [parts[0].ranges, parts[1].ranges], (left, right) => renaming.fits(left, right));
}

export function* compareParts(before: Part, after: Part, spellings: Spellings): Work<Verdict> {
  // A compiler prints IR that doesn't verify in the generic form, which can't be held against the custom one.
  if (before.isCut || after.isCut || before.isGeneric !== after.isGeneric) return "unknown";
  if (before.ops !== after.ops) return "different";
  const spelled = [spellings.of(before.dump), spellings.of(after.dump)];
  const isUnbroken = before.ranges.length === 2 && after.ranges.length === 2;
  const isSkippable = isUnbroken && spelled[0].definitions === spelled[1].definitions;
  const rest = isSkippable ? yield* afterSharedLines(before, after) : [before.ranges, after.ranges];
  if (rest && !(yield* isSameIr([before, after], rest, spelled))) return "different";
  return (yield* changedResources(before, after)).length > 0 ? "different" : "same";
}
