// Matches a regular expression in time linear in the text, by following all its states at once.
import type { Work } from "../../text/work";
import { CannotRun } from "../cannot-run";
import { lowerCase, NOT_ASCII, type Anchor, type Regex } from "./regex";

const MOST_STATES = 1_000_000;
const MOST_STEPS = 100_000_000;
const STEPS_BETWEEN_PAUSES = 20_000;
const ACCEPTING = 0;

/** What is left of the work that one check of one text may take. */
export class Budget {
  private left = MOST_STEPS;
  private leftAtPause = MOST_STEPS;

  spend(steps: number): void {
    this.left -= steps;
    if (this.left < 0) throw new CannotRun(`Matching went past the limit of ${MOST_STEPS / 1e6} million steps.`);
  }

  /** True once in so many steps. */
  takesPause(): boolean {
    if (this.leftAtPause - this.left < STEPS_BETWEEN_PAUSES) return false;
    this.leftAtPause = this.left;
    return true;
  }
}

/** A stretch of text. Anchors take its ends for those of lines. */
export interface Subject {
  /** In lower case, if case is ignored. */
  readonly text: string;
  readonly ignoresCase: boolean;
  readonly budget: Budget;
}

/** With a `test` it takes one character. Without, it leads on at once, if its anchor holds. */
interface State {
  readonly test: number | Uint8Array | undefined;
  readonly anchor: Anchor | undefined;
  readonly next: number[];
}

function holds(anchor: Anchor, text: string, at: number): boolean {
  if (anchor === "lineStart") return at === 0 || text[at - 1] === "\n";
  if (anchor === "lineEnd") return at === text.length || text[at] === "\n";
  const [before, after] = [at - 1, at].map((index) => /\w/.test(text[index] ?? ""));
  return before !== after && after === (anchor === "wordStart");
}

export class Automaton {
  private readonly states: State[] = [{ test: undefined, anchor: undefined, next: [] }];
  private readonly entry: number;
  /** For each state, the last round in which it was reached. */
  private readonly reachedIn: Int32Array;
  private round = 0;

  constructor(
    regex: Regex,
    private readonly subject: Subject,
  ) {
    this.entry = this.build(regex, ACCEPTING);
    this.reachedIn = new Int32Array(this.states.length);
  }

  /** The leftmost start of a match from `from` to `lastStart`, with each end up to `limit` that it has, in order. */
  *scan(from: number, lastStart: number, limit: number): Work<{ start: number; ends: number[] } | undefined> {
    const { text, budget } = this.subject;
    let best: { start: number; ends: number[] } | undefined;
    // Pairs of a state and where its match began. The earlier start comes first, and so wins a state.
    let threads: number[] = [];
    const pending: number[] = [];
    const follow = (first: number, start: number, at: number): void => {
      for (let index: number | undefined = first; index !== undefined; index = pending.pop()) {
        if (this.reachedIn[index] === this.round) continue;
        this.reachedIn[index] = this.round;
        budget.spend(1);
        const { test, anchor, next } = this.states[index];
        if (test !== undefined) threads.push(index, start);
        else if (index === ACCEPTING && best?.start === start) best.ends.push(at);
        else if (index === ACCEPTING) best = { start, ends: [at] };
        else if (!anchor || holds(anchor, text, at)) for (const following of next) pending.push(following);
      }
    };
    this.round++;
    for (let at = from; ; at++) {
      if (budget.takesPause()) yield;
      const mayStart = !best && at <= lastStart;
      if (mayStart) follow(this.entry, at, at);
      if (at >= limit || (!mayStart && threads.length === 0)) return best;
      const code = text.charCodeAt(at);
      const waiting = threads;
      threads = [];
      this.round++;
      for (let index = 0; index < waiting.length && waiting[index + 1] <= (best?.start ?? at); index += 2) {
        const { test, next } = this.states[waiting[index]];
        const takes = typeof test === "number" ? test === code : test![Math.min(code, NOT_ASCII)];
        if (takes) follow(next[0], waiting[index + 1], at + 1);
      }
    }
  }

  private add(next: number[], test?: State["test"], anchor?: Anchor): number {
    if (this.states.length > MOST_STATES) throw new CannotRun(`A pattern is past the limit of ${MOST_STATES} states.`);
    return this.states.push({ test, anchor, next }) - 1;
  }

  /** The state that begins a match of `regex`, after which `next` follows. */
  private build(regex: Regex, next: number): number {
    this.subject.budget.spend(1);
    switch (regex.kind) {
      case "text": {
        const text = this.subject.ignoresCase ? lowerCase(regex.text) : regex.text;
        for (let at = text.length - 1; at >= 0; at--) next = this.add([next], text.charCodeAt(at));
        return next;
      }
      case "set":
        return this.add([next], regex.members);
      case "anchor":
        return this.add([next], undefined, regex.anchor);
      case "sequence":
        return regex.items.reduceRight((following, item) => this.build(item, following), next);
      case "choice":
        return this.add(regex.items.map((item) => this.build(item, next)));
      case "repeat": {
        let first = next;
        if (regex.most === Infinity) {
          first = this.add([next]);
          this.states[first].next.push(this.build(regex.item, first));
        } else {
          for (let spare = regex.least; spare < regex.most; spare++)
            first = this.add([next, this.build(regex.item, first)]);
        }
        for (let count = 0; count < regex.least; count++) first = this.build(regex.item, first);
        return first;
      }
    }
  }
}
