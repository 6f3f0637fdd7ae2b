// Products in Einstein's notation, such as `...ij,...jk->...ik`.
import { stringValue } from "../../core/attributes";
import type { Size } from "../../core/inference";
import type { Finding } from "../../core/op";
import type { Refinement } from "../assemble";
import { firstFinding } from "../findings";
import { needSameSize } from "../kit/agreement";
import { times } from "../kit/costs";
import { needRank, needRankAtLeast } from "../kit/needs";
import { computes, type Outcome } from "../kit/rules";
import { broadcast, either, MOST_DIMENSIONS, productOf, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";

/** The labels of one tensor. `after` are those after its ellipsis, if it has one. */
interface Term {
  readonly before: string;
  readonly after: string | undefined;
}

interface Equation {
  readonly inputs: readonly Term[];
  readonly output: Term;
}

type Dimension = readonly [operand: Value, axis: number];

function readTerm(text: string): Term | undefined {
  const match = text.length <= MOST_DIMENSIONS ? /^([a-z]*)(?:\.\.\.([a-z]*))?$/i.exec(text) : null;
  return match ? { before: match[1], after: match[2] } : undefined;
}

/** Absent unless it suits the operands, and its output has only labels that they have. */
function readEquation(text: string | undefined, operands: readonly Value[]): Equation | undefined {
  const sides = text?.split("->");
  if (sides?.length !== 2) return undefined;
  const [inputs, output] = [sides[0].split(",").map(readTerm), readTerm(sides[1])];
  if (!output || inputs.length !== operands.length || !inputs.every((term) => term !== undefined)) return undefined;
  return [...labelsOf(output)].every((label) => sides[0].includes(label)) ? { inputs, output } : undefined;
}

function labelsOf({ before, after = "" }: Term): string {
  return before + after;
}

function dimensionsByLabel(operands: readonly Value[], { inputs }: Equation): Map<string, Dimension[]> {
  const dimensions = new Map<string, Dimension[]>();
  inputs.forEach((term, operand) =>
    [...labelsOf(term)].forEach((label, index, { length }) => {
      const axis = index < term.before.length ? index : index - length;
      dimensions.set(label, [...(dimensions.get(label) ?? []), [operands[operand], axis]]);
    }),
  );
  return dimensions;
}

function sizeOf(dimensions: readonly Dimension[]): Size {
  return dimensions.map(([operand, axis]) => operand.size(axis)).reduce(either);
}

/** The dimensions that an operand's ellipsis stands for. */
function elidedAxes({ shape }: Value, { before, after }: Term): number[] | undefined {
  if (after === undefined) return [];
  return shape && [...shape.keys()].slice(before.length, shape.length - after.length);
}

function elidedSizes(operands: readonly Value[], { inputs }: Equation): Sizes | undefined {
  const shapes = operands.map((operand, index) =>
    elidedAxes(operand, inputs[index])?.map((axis) => operand.size(axis)),
  );
  return shapes.every((shape) => shape !== undefined) ? shapes.reduce<Sizes>(broadcast, []) : undefined;
}

function needElidedBroadcast([left, right]: readonly Value[], { inputs }: Equation): Finding | undefined {
  const [first, second] = right
    ? [left, right].map((operand, index) => elidedAxes(operand, inputs[index])?.reverse())
    : [];
  return firstFinding(first?.slice(0, second?.length ?? 0), (axis, index) =>
    left.size(axis).value === 1 || right.size(second![index]).value === 1
      ? undefined
      : needSameSize(left, axis, right, second![index], "broadcasts"),
  );
}

function summed(operands: readonly Value[], equation: Equation): Outcome {
  const { inputs, output } = equation;
  const dimensions = dimensionsByLabel(operands, equation);
  const conflict =
    firstFinding(inputs, (term, index) =>
      (term.after === undefined ? needRank : needRankAtLeast)(operands[index], labelsOf(term).length),
    ) ??
    firstFinding([...dimensions], ([label, places]) => {
      const [first, ...others] = places.filter(([operand, axis]) => operand.size(axis).value !== undefined);
      const verb = labelsOf(output).includes(label) ? "pairs" : "contracts";
      return firstFinding(others, (other) => needSameSize(...first, ...other, verb));
    }) ??
    needElidedBroadcast(operands, equation);
  if (conflict) return conflict;
  const labelled = (labels: string = ""): Sizes => [...labels].map((label) => sizeOf(dimensions.get(label)!));
  const elided = output.after === undefined ? [] : elidedSizes(operands, equation);
  return {
    sizes: elided && [...labelled(output.before), ...elided, ...labelled(output.after)],
    element: operands[0].element,
  };
}

/** An operation for each combination of the labels' values, if it multiplies, and another if it sums. */
function summingCost(operands: readonly Value[], equation: Equation): number | undefined {
  const dimensions = dimensionsByLabel(operands, equation);
  const sums = [...dimensions.keys()].some((label) => !labelsOf(equation.output).includes(label));
  const elided = elidedSizes(operands, equation);
  const combinations = elided && productOf([...elided, ...[...dimensions.values()].map(sizeOf)]).value;
  return times(operands.length - 1 + Number(sums), combinations);
}

/** The attribute holds the equation. */
export function einsum(attribute: string): Refinement {
  return computes(
    (operands, _, op) => {
      const equation = readEquation(stringValue(op.attribute(attribute)), operands);
      return equation && summed(operands, equation);
    },
    (operands, _, op) => {
      const equation = readEquation(stringValue(op.attribute(attribute)), operands);
      return equation && summingCost(operands, equation);
    },
  );
}
