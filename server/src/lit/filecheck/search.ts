// Finds a pattern as POSIX does: the leftmost match, then the longest, in which earlier parts take all that they can.
import type { Work } from "../../text/work";
import type { Span } from "../../text/span";
import { CannotRun } from "../cannot-run";
import { Automaton, type Subject } from "./automaton";
import { lowerCase, type Regex } from "./regex";

const MOST_ATOMS = 2000;
const LINE_FEED = 10;

/** A regular expression, or the index of an earlier part whose text must come again. */
export type Part = Regex | number;

export interface Found extends Span {
  /** What each part matched, if that was asked for. */
  readonly parts?: readonly Span[];
}

function atomsOf(regex: Regex): Regex[] {
  return regex.kind === "sequence" ? regex.items.flatMap(atomsOf) : [regex];
}

function crossesLines(regex: Regex): boolean {
  if (regex.kind === "text") return regex.text.includes("\n");
  if (regex.kind === "set") return regex.members[LINE_FEED] === 1;
  if (regex.kind === "repeat") return crossesLines(regex.item);
  return regex.kind !== "anchor" && regex.items.some(crossesLines);
}

class Search {
  private readonly atoms: Part[] = [];
  /** The first atom of each part, and then the number of atoms. */
  private readonly firstAtoms = [0];
  private readonly automata = new Map<Regex, Automaton>();
  private readonly refersBack: boolean;
  /** Lets a part that refers back match whatever its original could. */
  private readonly loose: Regex;

  constructor(
    private readonly parts: readonly Part[],
    private readonly subject: Subject,
    private readonly wantsParts: boolean,
  ) {
    for (const part of parts) {
      for (const atom of typeof part === "number" ? [part] : atomsOf(part)) this.atoms.push(atom);
      this.firstAtoms.push(this.atoms.length);
    }
    this.refersBack = parts.some((part) => typeof part === "number");
    this.loose = {
      kind: "sequence",
      items: parts.map((part) => (typeof part === "number" ? parts[part] : part) as Regex),
    };
  }

  *first(): Work<Found | undefined> {
    const { text } = this.subject;
    if (crossesLines(this.loose)) return yield* this.firstBetween(0, text.length);
    // Only a line that has all the plain text of the pattern can match.
    const needed = this.atoms.flatMap((atom) =>
      typeof atom !== "number" && atom.kind === "text" ? this.cased(atom.text) : [],
    );
    const longest = needed.reduce((left, right) => (right.length > left.length ? right : left), "");
    for (let from = 0; from <= text.length;) {
      const at = text.indexOf(longest, from);
      if (at < 0) break;
      const start = at === 0 ? 0 : text.lastIndexOf("\n", at - 1) + 1;
      const lineEnd = text.indexOf("\n", at);
      const line = text.slice(start, lineEnd < 0 ? text.length : lineEnd);
      const found =
        needed.every((piece) => line.includes(piece)) && (yield* this.firstBetween(start, start + line.length));
      if (found) return found;
      from = start + line.length + 1;
    }
    return undefined;
  }

  private cased(text: string): string {
    return this.subject.ignoresCase ? lowerCase(text) : text;
  }

  private automatonOf(regex: Regex): Automaton {
    if (!this.automata.has(regex)) this.automata.set(regex, new Automaton(regex, this.subject));
    return this.automata.get(regex)!;
  }

  private *firstBetween(from: number, limit: number): Work<Found | undefined> {
    while (from <= limit) {
      const candidate = yield* this.automatonOf(this.loose).scan(from, limit, limit);
      if (!candidate) break;
      const { start, ends } = candidate;
      for (const end of ends.reverse()) {
        if (!this.refersBack && !this.wantsParts) return { start, end };
        const cuts = yield* this.divide(start, end);
        if (cuts) return { start, end, parts: this.parts.map((_, part) => this.spanIn(cuts, part)) };
      }
      from = start + 1;
    }
    return undefined;
  }

  private spanIn(cuts: readonly number[], part: number): Span {
    return { start: cuts[this.firstAtoms[part]], end: cuts[this.firstAtoms[part + 1]] };
  }

  /** Where an atom that starts at the last of the cuts can end. */
  private *endsOf(atom: Part, cuts: readonly number[], limit: number): Work<number[]> {
    const { text } = this.subject;
    const at = cuts.at(-1)!;
    if (typeof atom !== "number" && atom.kind !== "text")
      return (yield* this.automatonOf(atom).scan(at, at, limit))?.ends ?? [];
    const textAt = ({ start, end }: Span): string => text.slice(start, end);
    const wanted = typeof atom === "number" ? textAt(this.spanIn(cuts, atom)) : this.cased(atom.text);
    return at + wanted.length <= limit && text.startsWith(wanted, at) ? [at + wanted.length] : [];
  }

  /** Where each atom starts, if together they can match exactly this stretch. */
  private *divide(start: number, end: number): Work<number[] | undefined> {
    const { atoms } = this;
    const { budget } = this.subject;
    if (atoms.length > MOST_ATOMS) throw new CannotRun(`A pattern is past the limit of ${MOST_ATOMS} parts.`);
    const referred = atoms.filter((atom) => typeof atom === "number");
    const cuts: number[] = [];
    const visited = new Set<string>();
    // For each cut, the places that are still to be tried. The last is the best.
    const choices = [[start]];
    while (choices.length > 0) {
      if (budget.takesPause()) yield;
      budget.spend(10);
      const index = choices.length - 1;
      const at = choices[index].pop();
      if (at === undefined) {
        choices.pop();
        continue;
      }
      cuts.length = index;
      cuts.push(at);
      if (index === atoms.length && at === end) return cuts;
      const ends = index < atoms.length ? yield* this.endsOf(atoms[index], cuts, end) : [];
      if (ends.length === 0) continue;
      const state = [index, at, ...referred.flatMap((part) => Object.values(this.spanIn(cuts, part)))].join();
      if (visited.has(state)) continue;
      budget.spend(100);
      visited.add(state);
      choices.push(ends);
    }
    return undefined;
  }
}

export function* search(parts: readonly Part[], subject: Subject, wantsParts: boolean): Work<Found | undefined> {
  const [only] = parts;
  if (parts.length > 1 || typeof only === "number" || only.kind !== "text")
    return yield* new Search(parts, subject, wantsParts).first();
  const start = subject.text.indexOf(subject.ignoresCase ? lowerCase(only.text) : only.text);
  const span = { start, end: start + only.text.length };
  return start < 0 ? undefined : { ...span, parts: [span] };
}
