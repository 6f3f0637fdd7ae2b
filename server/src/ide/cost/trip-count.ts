// How often a loop runs, where its condition follows from counters with constant starts and steps.
import { SyntaxView } from "../../analysis/syntax-view";
import { passedTo } from "../../core/passed-to";
import type { Op, Region, ValueDefinition } from "../../syntax/tree";
import { entryArguments } from "../dataflow/values";
import { handedBy, invocationsOf, operandOf, writtenType, type Value } from "../shapes/passages";
import { mayHoldSizes } from "../shapes/facts";
import { Propagation } from "../shapes/propagation";

/** By its position among the values that the loop carries. */
type Counters = ReadonlyMap<number, number>;

interface Loop {
  readonly condition: Region;
  readonly body: Region;
  /** Those that the condition's arguments start from. */
  readonly operands: readonly (number | undefined)[];
}

const MOST_TRIPS = 2 ** 40;

function loopOf(op: Op, { analysis }: Propagation): Loop | undefined {
  const flow = op.definition?.regionFlow;
  const invocations = flow ? [] : invocationsOf(op, analysis);
  const [condition, body] = (["condition", "body"] as const).map(
    (role) =>
      op.regions.find((_, index) => flow?.runs(index) === role) ??
      invocations.find(({ runs }) => runs === role)?.func?.regions[0],
  );
  if (!condition || !body) return undefined;
  if (!flow) return { condition, body, operands: invocations[0].operands ?? [] };
  const view = new SyntaxView(op, analysis);
  const slots = entryArguments(body).map((_, index) => passedTo(view, { kind: "argument", region: 1, index }));
  // Where the condition hands on values of its own, the counters are not simply the body's.
  const forwards = slots.flat().some(({ kind }) => kind === "handed");
  const isItsArgument = (index: number): boolean =>
    handedBy(condition, index + 1, analysis)[0]?.source === entryArguments(condition)[index];
  return {
    condition,
    body,
    operands: slots.map((_, index) => (!forwards || isItsArgument(index) ? index : undefined)),
  };
}

function scalarOf(value: Value | undefined, propagation: Propagation): number | undefined {
  const type = value && writtenType(value, propagation.analysis);
  const elements = type && mayHoldSizes(type) ? propagation.factOf(value)?.elements : undefined;
  return elements?.length === 1 ? elements[0] : undefined;
}

/** What a region hands on in some positions, when it is given these counters. */
function run(region: Region, counters: Counters, positions: number[], outer: Propagation): (number | undefined)[] {
  const { analysis, passages } = outer;
  const assumed = new Map<ValueDefinition, number[]>();
  entryArguments(region).forEach((argument, at) => counters.has(at) && assumed.set(argument, [counters.get(at)!]));
  const round = new Propagation(analysis, passages, assumed);
  return positions.map((position) => {
    const handed = handedBy(region, position, analysis);
    return handed.length === 1 ? scalarOf(handed[0], round) : undefined;
  });
}

/** Absent unless it is known. It looks at a few rounds only, and checks in each that the steps still hold. */
export function tripCount(op: Op, propagation: Propagation): number | undefined {
  const loop = loopOf(op, propagation);
  if (!loop) return undefined;
  const starts = new Map<number, number>();
  loop.operands.forEach((operand, position) => {
    const start =
      operand === undefined ? undefined : scalarOf(operandOf(op, operand, propagation.analysis), propagation);
    if (start !== undefined) starts.set(position, start);
  });
  const after = (counters: Counters): Counters => {
    const positions = [...counters.keys()];
    const next = run(loop.body, counters, positions, propagation);
    return new Map(positions.flatMap((position, at) => (next[at] === undefined ? [] : [[position, next[at]]])));
  };
  const second = after(starts);
  const third = after(second);
  const steps = [...third].flatMap(([position, value]) => {
    const [start, step] = [starts.get(position)!, value - second.get(position)!];
    return start + step === second.get(position) ? [{ position, start, step }] : [];
  });
  const countersAt = (round: number): Counters =>
    new Map(steps.map(({ position, start, step }) => [position, start + round * step]));

  const goesOnAt = (round: number): boolean | undefined => {
    const [verdict] = run(loop.condition, countersAt(round), [0], propagation);
    if (verdict === undefined || round === 0) return verdict === undefined ? undefined : verdict !== 0;
    const [reached, expected] = [after(countersAt(round - 1)), countersAt(round)];
    return steps.every(({ position }) => reached.get(position) === expected.get(position)) ? verdict !== 0 : undefined;
  };
  // The loop goes on in every round before `low`, and stops by `high`.
  let [low, high] = [0, Infinity];
  while (low < high) {
    const round = high === Infinity ? 2 * low : Math.floor((low + high) / 2);
    const goesOn = round < MOST_TRIPS ? goesOnAt(round) : undefined;
    if (goesOn === undefined) return undefined;
    if (goesOn) low = round + 1;
    else high = round;
  }
  return low;
}
