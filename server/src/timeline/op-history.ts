// Which steps made and removed an op. Only the functions that changed are read.
import type { Dialects } from "../core/lints";
import { summarised } from "../matching/summarise";
import { withoutLocations } from "../matching/verbatim";
import type { Work } from "../text/work";
import type { Change, Part } from "./dump";
import { opNamesOn, WRAPS } from "./op-lines";
import { linesIn, Spellings } from "./part-text";
import { withoutNames } from "./sameness";
import type { Step } from "./step";
import type { Watcher } from "./watcher";

export interface OpQuery {
  /** Such as `tf.Relu`. A name without a dialect stands for that op of any. */
  readonly name: string;
  /** The line of one such op. */
  readonly line?: string;
}

export interface OpEvent {
  readonly step: Step;
  /** Negative when ops were removed. */
  readonly growth: number;
  /** False when the ops had come or gone by the time of the step, and no dump shows which pass did that. */
  readonly isByStep: boolean;
}

export interface OpHistory {
  readonly events: OpEvent[];
  /** For only the ops that are written like the line, apart from the names of values. */
  readonly exactEvents: OpEvent[];
}

type Counts = Record<keyof OpHistory, number>;

/** An op stays the same op when it is unwrapped, or when a diff has summarised its data. */
function shapeOf(line: string): string {
  const short = summarised(withoutLocations(line.trim()));
  const wraps = short.indexOf(WRAPS);
  return withoutNames(wraps < 0 ? short.replace(/^%[^="]*= /, "") : short.slice(short.indexOf('"', wraps)));
}

class OpCounter {
  private readonly spellings = new Spellings();
  /** The result of one step is often the start of a later one. */
  private readonly counts = new Map<Part, Counts>();
  private readonly shape: string | undefined;
  private readonly word: string;

  constructor(
    private readonly query: OpQuery,
    private readonly dialects: Dialects,
  ) {
    this.shape = query.line && shapeOf(query.line);
    this.word = query.name.slice(query.name.lastIndexOf(".") + 1);
  }

  *growthIn(changes: readonly Change[]): Work<Counts> {
    const growth: Counts = { events: 0, exactEvents: 0 };
    for (const change of changes) {
      const [before, after] = [yield* this.countIn(change.before), yield* this.countIn(change.after)];
      growth.events += after.events - before.events;
      growth.exactEvents += after.exactEvents - before.exactEvents;
    }
    return growth;
  }

  private isMeant(name: string): boolean {
    return name === this.query.name || (this.word === this.query.name && name.endsWith(`.${this.word}`));
  }

  private *countIn(part: Part | undefined): Work<Counts> {
    const counts: Counts = { events: 0, exactEvents: 0 };
    if (!part || this.counts.has(part)) return this.counts.get(part!) ?? counts;
    const spelling = this.spellings.of(part.dump);
    for (const lines of linesIn(part.dump, part.ranges)) {
      for (const line of lines) {
        if (!line.includes(this.word) && !line.includes(WRAPS)) continue;
        if (!opNamesOn(line.trimStart(), this.dialects).some((name) => this.isMeant(name))) continue;
        counts.events++;
        if (this.shape && shapeOf(spelling.plain(line)) === this.shape) counts.exactEvents++;
      }
      yield;
    }
    this.counts.set(part, counts);
    return counts;
  }
}

export function* opHistory(
  steps: readonly Step[],
  query: OpQuery,
  dialects: Dialects,
  { onProgress }: Watcher,
): Work<OpHistory> {
  const counter = new OpCounter(query, dialects);
  const history: OpHistory = { events: [], exactEvents: [] };
  for (const [index, step] of steps.entries()) {
    for (const isByStep of [false, true]) {
      const growth = yield* counter.growthIn(isByStep ? step.changes : step.found);
      for (const list of ["events", "exactEvents"] as const)
        if (growth[list] !== 0) history[list].push({ step, growth: growth[list], isByStep });
    }
    onProgress?.(index / steps.length);
  }
  return history;
}
