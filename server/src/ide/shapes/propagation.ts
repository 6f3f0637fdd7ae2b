// Follows inference along the dataflow, for the values that are asked about and no others.
import type { SectionAnalysis } from "../../analysis/section-analysis";
import { SyntaxView } from "../../analysis/syntax-view";
import { verifyOp } from "../../analysis/verify";
import { stringValue } from "../../core/attributes";
import { contradiction, withInferred, type Inferred, type Knowledge } from "../../core/inference";
import { elementCount } from "../../core/literals";
import { DYNAMIC, type Type } from "../../core/types";
import { fixed, MOST_DIMENSIONS, UNKNOWN } from "../../dialects/kit/sizes";
import { elementOf, shapeOf, staticShapeOf } from "../../dialects/shapes";
import type { Op, ValueDefinition } from "../../syntax/tree";
import { isTimeToPause, withoutPausing, type Work } from "../../text/work";
import { regionOf } from "../dataflow/focus";
import { hasError } from "../dataflow/values";
import { isOp, operandOf, Passages, writtenType, type Value } from "./passages";

/** What is known of a value, which is at least what its type says. */
export interface Fact {
  readonly type: Type;
  /** Of a small tensor of integers. */
  readonly elements?: readonly (number | undefined)[];
  /** For the result of an op that computes it. */
  readonly inferred?: Inferred;
}

export function isPartlyUnknown(type: Type | undefined): boolean {
  return type?.kind === "tensor" && !staticShapeOf(type);
}

export function mayHoldSizes(type: Type): boolean {
  const { kind } = elementOf(type);
  const shape = "shape" in type ? staticShapeOf(type) : [];
  return (kind === "integer" || kind === "index") && (!shape || elementCount(shape) <= MOST_DIMENSIONS);
}

function commonTo<T>(lists: readonly (readonly T[] | undefined)[], unknown: T): T[] | undefined {
  const [first] = lists;
  if (!first || lists.some((list) => list?.length !== first.length)) return undefined;
  return first.map((entry, index) => (lists.every((list) => list![index] === entry) ? entry : unknown));
}

function refined(type: Type, inferred: Inferred | undefined): Type {
  return inferred && contradiction(type, inferred) === undefined ? withInferred(type, inferred) : type;
}

/** For a value that is one of `others`. */
function joined(type: Type, others: readonly (Fact | undefined)[]): Fact {
  const shapes = others.map((other) => shapeOf(other?.type));
  const sizes = commonTo(shapes, DYNAMIC)?.map((size) => (size === DYNAMIC ? UNKNOWN : fixed(size)));
  const elements = others.map((other) => other?.elements);
  return { type: refined(type, { sizes }), elements: commonTo(elements, undefined) };
}

/** How one fact, or those of all of an op's results, follow from others. */
interface Step {
  readonly inputs: readonly (Value | undefined)[];
  conclude(): void;
}

/** It holds until the next edit. */
export class Propagation {
  private readonly facts = new Map<Value["source"], (Fact | undefined)[]>();

  /** `assumed` gives the elements of some arguments, as in one round of a loop. */
  constructor(
    readonly analysis: SectionAnalysis,
    readonly passages: Passages = new Passages(analysis),
    private readonly assumed?: ReadonlyMap<ValueDefinition, Fact["elements"]>,
  ) {}

  factOf(value: Value): Fact | undefined {
    return this.known(value) ?? withoutPausing(this.solve(value));
  }

  /** Absent when the value has no type. It doesn't recurse, since a chain of ops may be of any length. */
  *solve(wanted: Value): Work<Fact | undefined> {
    const open = new Map<Value["source"], Set<number>>();
    const stack: { step: Step; next: number }[] = [];
    const visit = (value: Value | undefined): void => {
      // A value that is met again while it waits is on a cycle, and counts as what its type says.
      if (!value || this.known(value) || open.get(value.source)?.has(value.index)) return;
      const type = writtenType(value, this.analysis);
      if (!type || !(isPartlyUnknown(type) || mayHoldSizes(type))) return;
      open.set(value.source, (open.get(value.source) ?? new Set<number>()).add(value.index));
      stack.push({ step: this.stepTo(value, type), next: 0 });
    };
    visit(wanted);
    for (let done = 0; stack.length > 0;) {
      const top = stack.at(-1)!;
      if (top.next < top.step.inputs.length) visit(top.step.inputs[top.next++]);
      else stack.pop()!.step.conclude();
      if (isTimeToPause(++done)) yield;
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

  private known({ source, index }: Value): Fact | undefined {
    return this.facts.get(source)?.[index];
  }

  private current(value: Value | undefined): Fact | undefined {
    const type = value && !this.known(value) ? writtenType(value, this.analysis) : undefined;
    return type ? { type } : value && this.known(value);
  }

  private record({ source, index }: Value, fact: Fact): void {
    const facts = this.facts.get(source) ?? [];
    facts[index] = fact;
    this.facts.set(source, facts);
  }

  private isSound(op: Op): boolean {
    const { analysis } = this;
    const view = new SyntaxView(op, analysis);
    if (!view.isUnderstood || view.operandTypes.length !== op.operands.length || hasError(op, analysis)) return false;
    // Text of the old spellings has not been verified.
    return !analysis.isLegacy || !verifyOp(view, { dialects: undefined, parent: op.region.owner });
  }

  private stepTo(value: Value, type: Type): Step {
    const { source } = value;
    const settled = (fact: Fact): Step => ({ inputs: [], conclude: () => this.record(value, fact) });
    if (isOp(source) && source.definition?.infer)
      return this.isSound(source) ? this.inference(source) : settled({ type });
    if (!isOp(source) && this.assumed?.has(source)) return settled({ type, elements: this.assumed.get(source) });
    const passage = isOp(source) || this.isCalledOnlyHere(source) ? this.passages.into(value) : undefined;
    if (!passage || passage.isCarried) return settled({ type });
    const conclude = (): void =>
      this.record(
        value,
        joined(
          type,
          passage.from.map((input) => this.current(input)),
        ),
      );
    return { inputs: passage.from, conclude };
  }

  /** Whoever loads the module may call a public function with any shapes. */
  private isCalledOnlyHere(argument: ValueDefinition): boolean {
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

  private inference(op: Op): Step {
    const conclude = (): void => {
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
    };
    const inputs = op.operands.map((_, position) => operandOf(op, position, this.analysis));
    return { inputs, conclude };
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
