// Takes the steps of a check file through an input.
import type { Work } from "../../text/work";
import type { Span } from "../../text/span";
import { Budget } from "./automaton";
import type { Check, Step } from "./check-file";
import type { CheckOptions } from "./options";
import { BadPattern, lowerCase } from "./regex";
import type { Variables } from "./variables";

/** A check that doesn't hold. Its places count in the input. */
export class Mismatch extends Error {
  constructor(
    message: string,
    readonly check: Check,
    readonly searched: Span,
    /** Where the pattern matched, though it must not. */
    readonly found?: number,
  ) {
    super(message);
  }
}

type Report = (mismatch: Mismatch, stretch: Span) => void;

function* attempt<Result>(work: Work<Result>, stretch: Span, report: Report): Work<Result | undefined> {
  try {
    return yield* work;
  } catch (error) {
    if (!(error instanceof Mismatch)) throw error;
    return void report(error, stretch);
  }
}

export class Matcher {
  private readonly cased: string;
  private readonly budget = new Budget();

  constructor(
    private readonly input: string,
    private readonly switches: CheckOptions["switches"],
    private readonly variables: Variables,
  ) {
    this.cased = switches.has("ignore-case") ? lowerCase(input) : input;
  }

  /**
   * Labels cut the input into stretches, each of which has its own checks and at most one mismatch. `report` is called
   * while the variables are as the check saw them, with the stretch.
   */
  *run(steps: readonly Step[], report: Report): Work<void> {
    let [first, start] = [0, 0];
    for (const [index, { ordered }] of steps.entries()) {
      if (ordered && ordered.kind !== "LABEL") continue;
      const rest = { start, end: this.input.length };
      const end = ordered ? (yield* attempt(this.require(ordered, rest), rest, report))?.end : rest.end;
      if (end === undefined) return;
      if (first > 0 && this.switches.has("enable-var-scope")) this.variables.forgetLocals();
      yield* attempt(this.takeAll(steps.slice(first, index + 1), { start, end }), { start, end }, report);
      [first, start] = [index + 1, end];
    }
  }

  private *find(check: Check, within: Span): Work<Span | undefined> {
    const { start, end } = within;
    const subject = {
      text: this.cased.slice(start, end),
      ignoresCase: this.switches.has("ignore-case"),
      budget: this.budget,
    };
    try {
      this.budget.spend(10);
      yield;
      const found = yield* check.pattern.find(subject, this.input.slice(start, end));
      // An empty line is found by the line break before it.
      return found && { start: start + found.start + Number(check.kind === "EMPTY"), end: start + found.end };
    } catch (error) {
      throw error instanceof BadPattern ? new Mismatch(`can't be matched. ${error.message}`, check, within) : error;
    }
  }

  private *require(check: Check, within: Span, complaint: string = "has no match."): Work<Span> {
    const found = yield* this.find(check, within);
    if (!found) throw new Mismatch(complaint, check, within);
    return found;
  }

  private *forbid(checks: readonly Check[], within: Span): Work<void> {
    for (const check of checks) {
      const found = yield* this.find(check, within);
      if (found) throw new Mismatch("matches, and must not.", check, within, found.start);
    }
  }

  private *takeAll(steps: readonly Step[], { start, end }: Span): Work<void> {
    for (const step of steps) start = yield* this.take(step, { start, end });
  }

  /** Returns where the next step starts. */
  private *take({ loose, ordered }: Step, { start, end }: Span): Work<number> {
    let forbidden: Check[] = [];
    let group: Span[] = [];
    for (const [index, check] of loose.entries()) {
      if (check.kind === "NOT") {
        forbidden.push(check);
        continue;
      }
      group.push(yield* this.unclaimedMatch(check, { start, end }, group));
      group.sort((left, right) => left.start - right.start);
      if (loose[index + 1]?.kind === "DAG") continue;
      yield* this.forbid(forbidden, { start, end: group[0].start });
      start = group.reduce((last, match) => Math.max(last, match.end), start);
      [forbidden, group] = [[], []];
    }
    const match = ordered ? yield* this.orderedMatch(ordered, { start, end }) : { start: end, end };
    yield* this.forbid(forbidden, { start, end: match.start });
    return match.end;
  }

  /** The DAG checks of one group match in any order, but no two on the same text. */
  private *unclaimedMatch(check: Check, within: Span, claimed: readonly Span[]): Work<Span> {
    let match = yield* this.require(check, within);
    if (this.switches.has("allow-deprecated-dag-overlap")) return match;
    for (const other of claimed) {
      if (match.start >= other.end || other.start >= match.end) continue;
      const complaint = "matches only what another check of its group has matched.";
      match = yield* this.require(check, { start: other.end, end: within.end }, complaint);
    }
    return match;
  }

  private *orderedMatch(check: Check, within: Span): Work<Span> {
    const first = yield* this.require(check, within);
    let { end } = first;
    for (let count = 1; count < check.count; count++) {
      end = (yield* this.require(check, { start: end, end: within.end }, `has only ${count} of its matches.`)).end;
    }
    if (check.kind === "SAME" || check.kind === "NEXT" || check.kind === "EMPTY") {
      const breaks = this.input.slice(within.start, first.start).split("\n", 3).length - 1;
      const place = check.kind === "SAME" ? "the line of" : "the line after";
      if (breaks !== Number(check.kind !== "SAME")) {
        throw new Mismatch(`matches, but not on ${place} the previous match.`, check, within, first.start);
      }
    }
    return { start: first.start, end };
  }
}
