// Goes through the ops of a text in their order, and fills in the report.
import { SyntaxView } from "../../analysis/syntax-view";
import { uniformOf } from "../../dialects/quant/quantized";
import { elementOf } from "../../dialects/shapes";
import { hasFixedRange, observedRange, quantizationRole } from "../../dialects/tfl/quantization";
import type { Item, Op, ValueDefinition } from "../../syntax/tree";
import { groupBy } from "../../text/group-by";
import { markInLine } from "../../tflite/marks";
import { standsApart } from "../dataflow/focus";
import {
  faceOf,
  isArgument,
  isTerminator,
  resultsOf,
  typeOfValue,
  usedValue,
  valueText,
  type Value,
} from "../dataflow/values";
import type { PlacedSection } from "../placed-section";
import type { FloatStretch, Named, SuspectScale, TensorRange } from "./report";
import { doubtBeside, doubtsOf, rangeOf } from "./scales";

/** An op that computes in float. Those of one stretch come to have the same leader. */
interface FloatOp {
  readonly named: FloatStretch["ops"][number];
  readonly after: Named[];
  readonly before: Named[];
  leader?: FloatOp;
}

/** What is known of a value. */
interface Known {
  readonly named: Named;
  readonly isFloat: boolean;
  /** It doesn't depend on the model's inputs. */
  readonly isConstant: boolean;
  /** It is a quantized tensor, or a constant that is stored as one. */
  readonly isQuantized: boolean;
  readonly range?: TensorRange;
  readonly floatOp?: FloatOp;
}

function leaderOf(op: FloatOp): FloatOp {
  let leader = op;
  while (leader.leader) leader = leader.leader;
  for (let next = op; next.leader;) [next.leader, next] = [leader, next.leader];
  return leader;
}

export class Survey {
  readonly tensors: TensorRange[] = [];
  readonly suspects: SuspectScale[] = [];
  readonly floatOps: FloatOp[] = [];
  quantizedOps = 0;
  private readonly known = new Map<ValueDefinition, Known[]>();

  constructor(private readonly section: PlacedSection) {}

  stretches(): FloatStretch[] {
    const distinct = (all: Named[]): Named[] => [...new Set(all)].sort((left, right) => left.line - right.line);
    return Array.from(groupBy(this.floatOps, leaderOf).values(), (ops) => ({
      after: distinct(ops.flatMap(({ after }) => after)),
      ops: ops.map(({ named }) => named),
      before: distinct(ops.flatMap(({ before }) => before)),
    }));
  }

  visit(item: Item): void {
    if (item.kind !== "op" || item.region.form === "wrapped" || standsApart(item)) return;
    const { analysis } = this.section;
    const op = faceOf(item);
    const operands = op.operands.flatMap((use) => this.knownOf(usedValue(op, use, analysis)) ?? []);
    const inputs = operands.filter(({ isConstant }) => !isConstant);
    const role = quantizationRole(op.name);
    const tensorNames = this.tensorNamesOf(item);
    const values = resultsOf(item);
    const named = {
      value: values[0] ? valueText(values[0]) : "",
      op: op.name,
      tensor: tensorNames[0],
      line: this.section.lineOf(item),
    };
    if (role === "quantizes" || isTerminator(op)) for (const { floatOp } of inputs) floatOp?.before.push(named);

    const isConstant = role ? inputs.length === 0 : op.operands.length === 0 && op.regions.length === 0;
    const hasQuantizedWeights = operands.some((operand) => operand.isConstant && operand.isQuantized);
    const results = values.map((value, index) => {
      const own = index === 0 ? named : { ...named, value: valueText(value), tensor: tensorNames[index] };
      const known = this.describe(value, own, isConstant);
      return isConstant && hasQuantizedWeights ? { ...known, isQuantized: true } : known;
    });
    let floatOp: FloatOp | undefined;
    if (role === "observes" && operands[0] && results[0]) {
      this.observe(op, operands[0]);
      results[0] = operands[0];
    } else if (!role && !isConstant && !isTerminator(op)) {
      const active = [...inputs, ...results];
      if (active.some(({ isFloat }) => isFloat)) floatOp = this.addFloatOp({ ...named, hasQuantizedWeights }, inputs);
      else if (active.some(({ isQuantized }) => isQuantized)) this.quantizedOps++;
    }
    const ranges = inputs.flatMap(({ range }) => range ?? []);
    for (const [index, result] of results.entries()) {
      const doubt = result.range && !hasFixedRange(op.name) && doubtBeside(result.range, ranges);
      if (doubt) this.suspects.push({ ...result.named, ...doubt });
      this.remember(values[index], floatOp && result.isFloat ? { ...result, floatOp } : result);
    }
  }

  private tensorNamesOf(item: Op): readonly string[] {
    const { start } = this.section.spanOf(item);
    return markInLine(this.section.textOf(this.section.buffer.linesAround({ start, end: start })))?.names ?? [];
  }

  private remember({ definition, index }: Value, known: Known): Known {
    if (!this.known.has(definition)) this.known.set(definition, []);
    return (this.known.get(definition)![index] = known);
  }

  private knownOf(value: Value | undefined): Known | undefined {
    const known = value && this.known.get(value.definition)?.[value.index];
    if (known || !value || !isArgument(value.definition)) return known;
    const { item, offset } = value.definition;
    const named = { value: valueText(value), op: "", line: this.section.lineOf(item, offset) };
    return this.remember(value, this.describe(value, named, false));
  }

  private describe(value: Value, named: Named, isConstant: boolean): Known {
    const type = typeOfValue(value, this.section);
    const uniform = type && uniformOf(type);
    const range = uniform && { ...named, isConstant, ...rangeOf(uniform) };
    if (range) this.tensors.push(range);
    for (const doubt of uniform ? doubtsOf(uniform) : []) this.suspects.push({ ...named, ...doubt });
    return { named, isFloat: !!type && elementOf(type).kind === "float", isConstant, isQuantized: !!uniform, range };
  }

  private observe(op: Op, { named, isConstant }: Known): void {
    const view = new SyntaxView(op, this.section.analysis);
    const range = op.isUnderstood && observedRange((name) => view.attribute(name));
    if (!range) return;
    const storage = elementOf(view.resultTypes[0]).text;
    this.tensors.push({ ...named, isConstant, storage, min: range[0], max: range[1], channels: 1 });
  }

  private addFloatOp(named: FloatOp["named"], inputs: readonly Known[]): FloatOp {
    const added: FloatOp = { named, after: [], before: [] };
    for (const input of inputs.filter(({ isFloat }) => isFloat)) {
      if (!input.floatOp) added.after.push(input.named);
      else if (leaderOf(input.floatOp) !== added) leaderOf(input.floatOp).leader = added;
    }
    this.floatOps.push(added);
    return added;
  }
}
