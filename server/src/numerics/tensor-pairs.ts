// Which tensor of A each tensor of B stands for. A name alone doesn't tell: the converter numbers the names that occur
// twice, the quantizer adds more, and a fused op has the names of all its parts, joined by `;`.
import { isConversion } from "../dialects/tfl/node-roles";
import type { Operator, Subgraph, Tensor } from "../tflite/model";

/** A's tensor by B's. */
export type Pairs = Map<number, number>;

/** In rising order. */
enum Likeness {
  None,
  /** One has all the parts of the other, and more. */
  Fused,
  Renumbered,
  Same,
}

/** The same op on the same operands outweighs any name. */
const SAME_STEP = Likeness.Same;
/** The digit after `_` is the layer's own, as in `dense_2`. The converter adds its number without one. */
const SUFFIX = /(?:_(?:de)?quantized|_int8|_float16)?(?<!_)\d{0,9}$/;

function stemsOf(name: string): string[] {
  return name.split(";").map((part) => part.replace(SUFFIX, ""));
}

function likenessOf(first: string, second: string): Likeness {
  if (first === second) return Likeness.Same;
  const [fewer, more] = [first, second].map((name) => new Set(stemsOf(name))).sort((x, y) => x.size - y.size);
  if (![...fewer].every((stem) => more.has(stem))) return Likeness.None;
  return fewer.size === more.size ? Likeness.Renumbered : Likeness.Fused;
}

export function mayHaveOneShape({ shape: first }: Tensor, { shape: second }: Tensor): boolean {
  if (!first || !second) return true;
  return (
    first.length === second.length && first.every((size, axis) => size === second[axis] || size < 0 || second[axis] < 0)
  );
}

class Graph {
  readonly givers = new Map<number, Operator>();
  private readonly users = new Map<number, Operator[]>();

  constructor(readonly subgraph: Subgraph) {
    for (const op of subgraph.operators) {
      // Conversions of weights are not layers.
      if (isConversion(op) && !this.isComputed(op.inputs[0])) continue;
      for (const tensor of op.outputs) this.givers.set(tensor, op);
      for (const tensor of this.operandsOf(op)) this.users.set(tensor, [...(this.users.get(tensor) ?? []), op]);
    }
  }

  /** The results of the ops that compute, in order. */
  get layers(): number[] {
    return [...this.givers].flatMap(([tensor, op]) => (isConversion(op) ? [] : tensor));
  }

  isComputed(tensor: number): boolean {
    return this.givers.has(tensor) || this.subgraph.inputs.includes(tensor);
  }

  unconverted(tensor: number): number {
    const seen = new Set<number>();
    let source = tensor;
    for (let op; (op = this.givers.get(source)) && isConversion(op) && !seen.has(source); source = op.inputs[0]) {
      seen.add(source);
    }
    return source;
  }

  /** Without the weights. */
  operandsOf(op: Operator): number[] {
    return op.inputs.filter((tensor) => this.isComputed(tensor)).map((tensor) => this.unconverted(tensor));
  }

  /** A later op does more of what the fused op of this name does. */
  isOnlyPartOf(tensor: number, fused: string): boolean {
    const { tensors } = this.subgraph;
    const isPart = (each: number): boolean => likenessOf(tensors[each].name, fused) !== Likeness.None;
    return (this.users.get(tensor) ?? []).some((op) => !isConversion(op) && op.outputs.some(isPart));
  }
}

/** `ends` pairs the inputs and the outputs. A conversion in B stands for what it converts. */
export function pairTensors(first: Subgraph, second: Subgraph, ends: Pairs): Pairs {
  const [a, b] = [new Graph(first), new Graph(second)];
  const pairs: Pairs = new Map();
  for (const [ofB, ofA] of ends) pairs.set(b.unconverted(ofB), a.unconverted(ofA));
  const taken = new Set(pairs.values());
  const byStem = new Map<string, Set<number>>();
  for (const tensor of a.layers) {
    for (const stem of stemsOf(first.tensors[tensor].name))
      byStem.set(stem, (byStem.get(stem) ?? new Set()).add(tensor));
  }

  /** Zero for no match. */
  function score(ofA: number, ofB: number): number {
    const [opA, opB] = [a.givers.get(ofA)!, b.givers.get(ofB)!];
    const [tensorA, tensorB] = [first.tensors[ofA], second.tensors[ofB]];
    if (taken.has(ofA) || !mayHaveOneShape(tensorA, tensorB)) return 0;
    const isSameOp = opA.name === opB.name && opA.outputs.indexOf(ofA) === opB.outputs.indexOf(ofB);
    const [operandsA, operandsB] = [a.operandsOf(opA), b.operandsOf(opB).map((each) => pairs.get(each))];
    const isSameStep = isSameOp && String(operandsA) === String(operandsB);
    const likeness = likenessOf(tensorA.name, tensorB.name);
    if (likeness === Likeness.Fused) {
      const isFusedInA = stemsOf(tensorA.name).length > stemsOf(tensorB.name).length;
      if (isFusedInA ? b.isOnlyPartOf(ofB, tensorA.name) : a.isOnlyPartOf(ofA, tensorB.name)) return 0;
    }
    if (likeness !== Likeness.None && isSameStep) return likeness + SAME_STEP;
    if (likeness === Likeness.Same) return likeness;
    // With neither the same name nor the same operands, it must be the only one that fits.
    return likeness !== Likeness.None && stemsOf(tensorB.name).some((stem) => byStem.get(stem)?.size === 1)
      ? likeness
      : 0;
  }

  for (const ofB of b.layers) {
    if (pairs.has(ofB)) continue;
    let best = { ofA: 0, score: 0 };
    for (const ofA of new Set(stemsOf(second.tensors[ofB].name).flatMap((stem) => [...(byStem.get(stem) ?? [])]))) {
      const candidate = { ofA, score: score(ofA, ofB) };
      if (candidate.score > best.score) best = candidate;
      if (best.score === Likeness.Same + SAME_STEP) break;
    }
    if (best.score === 0) continue;
    pairs.set(ofB, best.ofA);
    taken.add(best.ofA);
  }
  for (const [ofB, op] of b.givers) {
    const ofA = isConversion(op) ? pairs.get(b.unconverted(ofB)) : undefined;
    if (ofA !== undefined) pairs.set(ofB, ofA);
  }
  return pairs;
}
