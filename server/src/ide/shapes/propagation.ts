// Follows inference along the dataflow, for the values that are asked about and no others.
import type { SectionAnalysis } from "../../analysis/section-analysis";
import { SyntaxView } from "../../analysis/syntax-view";
import { verifyOp } from "../../analysis/verify";
import { stringValue } from "../../core/attributes";
import type { Knowledge } from "../../core/inference";
import type { Type } from "../../core/types";
import type { Op, ValueDefinition } from "../../syntax/tree";
import { isTimeToPause, withoutPausing, type Work } from "../../text/work";
import { regionOf } from "../dataflow/focus";
import { hasError } from "../dataflow/values";
import { isPartlyUnknown, joined, mayHoldSizes, refined, saySame, type Fact } from "./facts";
import { isOp, operandOf, Passages, ValueMap, writtenType, type Passage, type Value } from "./passages";

/** How one fact, or those of all of an op's results, follow from others. It yields each value that it needs first. */
type Step = Generator<Value | undefined, void>;

/** A value that a loop carries, while it is taken to stay as it starts. */
interface Trial {
  /** Those whose facts rest on that. */
  readonly dependents: Value[];
  /** Those that wait for others since it began. */
  readonly waiting: ValueMap<boolean>;
}

/** Bounds the work on loops that carry many values. Past this many wrong guesses in one search, none is made. */
const MOST_RETRIES = 200;

/** It holds until the next edit. */
export class Propagation {
  private readonly facts = new ValueMap<Fact>();
  /** The innermost is the last. */
  private readonly trials: Trial[] = [];
  /** The most that may still hold of a carried value, after a guess was wrong. */
  private readonly weakened = new ValueMap<Fact>();
  private retries = 0;

  /** `assumed` gives the elements of some arguments, as in one round of a loop. */
  constructor(
    readonly analysis: SectionAnalysis,
    readonly passages: Passages = new Passages(analysis),
    private readonly assumed?: ReadonlyMap<ValueDefinition, Fact["elements"]>,
  ) {}

  factOf(value: Value): Fact | undefined {
    return this.facts.get(value) ?? withoutPausing(this.solve(value));
  }

  /** Absent when the value has no type. It doesn't recurse, since a chain of ops may be of any length. */
  *solve(wanted: Value): Work<Fact | undefined> {
    const outermost = new ValueMap<boolean>();
    const stack: Step[] = [];
    const visit = (value: Value | undefined): void => {
      const waiting = this.trials.at(-1)?.waiting ?? outermost;
      // A value that is met again while it waits is on a cycle, and counts as what its type says.
      if (!value || this.facts.get(value) || waiting.get(value)) return;
      const type = writtenType(value, this.analysis);
      if (!type || !(isPartlyUnknown(type) || mayHoldSizes(type))) return;
      waiting.set(value, true);
      stack.push(this.stepTo(value, type));
    };
    this.retries = 0;
    visit(wanted);
    for (let done = 0; stack.length > 0;) {
      const needed = stack.at(-1)!.next();
      if (needed.done) stack.pop();
      else visit(needed.value);
      // No other request may see a guess.
      if (this.trials.length === 0 && isTimeToPause(++done)) yield;
    }
    return this.current(wanted);
  }

  /** What an op's `infer` and `cost` may go by. Absent when the op is not known to be right. */
  knowledgeOf(op: Op): Knowledge | undefined {
    if (!this.isSound(op)) return undefined;
    const resultTypes = op.resultTypes!.map((_, index) => this.typeOf({ source: op, index })!);
    return { ...this.operandKnowledge(op, (value) => this.factOf(value)), resultTypes };
  }

  /** It spares a static value the search for its elements. */
  typeOf(value: Value): Type | undefined {
    const type = writtenType(value, this.analysis);
    return isPartlyUnknown(type) ? this.factOf(value)?.type : type;
  }

  /** Absent unless inference says more than the value's own type. */
  betterTypeOf(value: Value): Type | undefined {
    const type = this.typeOf(value);
    return type?.text === writtenType(value, this.analysis)?.text ? undefined : type;
  }

  private current(value: Value | undefined): Fact | undefined {
    const fact = value && this.facts.get(value);
    const type = value && !fact ? writtenType(value, this.analysis) : undefined;
    return type ? { type } : fact;
  }

  private record(value: Value, fact: Fact): void {
    this.facts.set(value, fact);
    this.trials.at(-1)?.dependents.push(value);
  }

  private isSound(op: Op): boolean {
    const { analysis } = this;
    const view = new SyntaxView(op, analysis);
    if (!view.isUnderstood || view.operandTypes.length !== op.operands.length || hasError(op, analysis)) return false;
    // Text of the old spellings has not been verified.
    return !analysis.isLegacy || !verifyOp(view, { dialects: undefined, parent: op.region.owner });
  }

  private *stepTo(value: Value, type: Type): Step {
    const { source } = value;
    if (isOp(source) && source.definition?.infer)
      return this.isSound(source) ? yield* this.inference(source) : this.record(value, { type });
    if (!isOp(source) && this.assumed?.has(source))
      return this.record(value, { type, elements: this.assumed.get(source) });
    const passage = isOp(source) || this.isCalledOnlyHere(source) ? this.passages.into(value) : undefined;
    // What is assumed of one round says nothing of the others.
    if (!passage || (passage.initial && this.assumed)) return this.record(value, { type });
    if (passage.initial) return yield* this.roundLoop(value, type, passage);
    yield* passage.from;
    if (!this.facts.get(value)) this.record(value, joined(type, this.factsOf(passage)));
  }

  private factsOf({ from }: Passage): (Fact | undefined)[] {
    return from.map((value) => this.current(value));
  }

  /** Guesses that a carried value stays as it starts, and weakens the guess until a round bears it out. */
  private *roundLoop(value: Value, type: Type, passage: Passage): Step {
    // Its start depends on itself if one function is called both before the loop and within it.
    this.record(value, { type });
    yield passage.initial;
    while (this.retries < MOST_RETRIES) {
      const start = this.current(passage.initial);
      const guess = joined(type, [start, this.weakened.get(value) ?? start]);
      if (saySame(guess, { type })) break;
      const trial: Trial = { dependents: [], waiting: new ValueMap() };
      this.trials.push(trial);
      this.record(value, guess);
      yield* passage.from;
      this.trials.pop();
      const found = joined(type, [guess, ...this.factsOf(passage)]);
      if (saySame(found, guess)) return trial.dependents.forEach((held) => this.trials.at(-1)?.dependents.push(held));
      for (const dependent of trial.dependents) this.facts.set(dependent, undefined);
      this.weakened.set(value, found);
      this.retries++;
    }
    this.record(value, { type });
  }

  /** Whoever loads the module may call a public function with any shapes. */
  isCalledOnlyHere(argument: ValueDefinition): boolean {
    const { owner } = regionOf(argument);
    return (
      !owner?.symbol || stringValue(new SyntaxView(owner, this.analysis).attribute("sym_visibility")) === "private"
    );
  }

  private operandKnowledge(op: Op, factOf: (value: Value) => Fact | undefined): Omit<Knowledge, "resultTypes"> {
    const factAt = (position: number): Fact | undefined => {
      const operand = operandOf(op, position, this.analysis);
      return operand && factOf(operand);
    };
    const { operandTypes } = new SyntaxView(op, this.analysis);
    return {
      operandTypes: operandTypes.map((type, at) => (isPartlyUnknown(type) ? (factAt(at)?.type ?? type) : type)),
      elementsOf: (position) => factAt(position)?.elements,
    };
  }

  private *inference(op: Op): Step {
    for (const position of op.operands.keys()) yield operandOf(op, position, this.analysis);
    const view = new SyntaxView(op, this.analysis);
    const { resultTypes } = view;
    const knowledge = { ...this.operandKnowledge(op, (value) => this.current(value)), resultTypes };
    const inference = op.definition!.infer!(view, knowledge);
    resultTypes.forEach((written, index) => {
      const inferred = inference && "results" in inference ? inference.results[index] : undefined;
      const type = refined(written, inferred);
      const elements = mayHoldSizes(type) ? inferred?.elements?.()?.map(({ value }) => value) : undefined;
      this.record({ source: op, index }, { type, elements, inferred });
    });
  }
}

const latest = new WeakMap<SectionAnalysis, { revision: number; propagation: Propagation }>();

/** What has been worked out stays known until the section is edited. */
export function propagationIn(analysis: SectionAnalysis): Propagation {
  const { revision } = analysis;
  if (!analysis.takesShortCuts || latest.get(analysis)?.revision !== revision)
    latest.set(analysis, { revision, propagation: new Propagation(analysis) });
  return latest.get(analysis)!.propagation;
}
