// What python/tflite_runs.py is asked to do with two models.
import { isConversion, isFlex } from "../dialects/tfl/node-roles";
import type { Subgraph, Tensor, TfliteModel } from "../tflite/model";
import { inWords } from "../text/wording";
import { shapeText } from "./difference";
import { NotCompared } from "./runtime";
import { mayHaveOneShape, pairTensors, type Pairs } from "./tensor-pairs";

const NUMBERS = /^(?:BOOL|U?INT(?:8|16|32|64)|FLOAT\d+|COMPLEX\d+)$/;
/** An integer is often an index, and these two are in every range. */
const INTEGER_BOUNDS = [0, 1];
const REAL_BOUNDS = [-1, 1];

export interface NamedModel extends TfliteModel {
  readonly name: string;
}

interface End {
  /** Its name in the signature, or else the tensor's. */
  readonly key: string;
  readonly index: number;
}

/** A way to call a model. */
export interface Entry {
  readonly signature: string | null;
  readonly subgraph: number;
  readonly graph: Subgraph;
  readonly inputs: readonly End[];
  readonly outputs: readonly End[];
}

export interface Run {
  /** The inputs of both are in one order. */
  readonly entries: readonly [Entry, Entry];
  /** Only those that are measured. */
  readonly pairs: Pairs;
  /** Of those, the ones that B's outputs come from. */
  readonly outputs: ReadonlySet<number>;
}

function mainEntry({ subgraphs: [graph] }: TfliteModel): Entry {
  const endsOf = (tensors: readonly number[]): End[] =>
    tensors.map((index) => ({ key: graph.tensors[index].name, index }));
  return { signature: null, subgraph: 0, graph, inputs: endsOf(graph.inputs), outputs: endsOf(graph.outputs) };
}

function signedEntries({ signatures, subgraphs }: TfliteModel): Entry[] {
  return signatures.map(({ signature_key: signature, subgraph_index: subgraph, inputs, outputs }) => {
    const graph = subgraphs[subgraph];
    const endsOf = (given: typeof inputs, order: readonly number[]): End[] =>
      given
        .map(({ name, tensor_index }) => ({ key: name, index: tensor_index }))
        .sort((left, right) => order.indexOf(left.index) - order.indexOf(right.index));
    return {
      signature,
      subgraph,
      graph,
      inputs: endsOf(inputs, graph.inputs),
      outputs: endsOf(outputs, graph.outputs),
    };
  });
}

function pairedEntries(a: NamedModel, b: NamedModel): (readonly [Entry, Entry])[] {
  const [ofA, ofB] = [a, b].map(signedEntries);
  if (ofA.length === 0 || ofB.length === 0) return [[mainEntry(a), mainEntry(b)]];
  if (ofA.length === 1 && ofB.length === 1) return [[ofA[0], ofB[0]]];
  const common = ofA.flatMap((first) =>
    ofB.filter(({ signature }) => signature === first.signature).map((second) => [first, second] as const),
  );
  if (common.length > 0) return common;
  const listed = (entries: Entry[]): string =>
    inWords(
      entries.map(({ signature }) => `'${signature}'`),
      "and",
    );
  throw new NotCompared(
    `The two have no signature in common: ${a.name} has ${listed(ofA)}, and ${b.name} ${listed(ofB)}.`,
  );
}

/** B's, in the order of A's: by name if all have theirs, or else as they stand. */
function aligned(ofA: readonly End[], ofB: readonly End[]): readonly End[] {
  const named = ofA.flatMap(({ key }) => ofB.filter((end) => end.key === key));
  return named.length === ofA.length && named.length === ofB.length ? named : ofB;
}

function isQuantized({ quantization, type }: Tensor): boolean {
  return type.includes("INT") && (quantization?.scale.length ?? 0) > 0;
}

export function holdsReals(tensor: Tensor): boolean {
  return isQuantized(tensor) || /FLOAT|COMPLEX/.test(tensor.type);
}

function inputsText({ graph, inputs }: Entry): string {
  const texts = inputs.map(({ key, index }) => {
    const { type, shape } = graph.tensors[index];
    return `'${key}' (${type.toLowerCase()} ${shapeText(shape ?? [])})`;
  });
  return inWords(texts, "and") || "nothing";
}

function takeSameInputs(a: Entry, b: Entry): boolean {
  const isAlike = (first: Tensor, second: Tensor): boolean =>
    mayHaveOneShape(first, second) && (first.type === second.type || (holdsReals(first) && holdsReals(second)));
  return (
    a.inputs.length === b.inputs.length &&
    a.inputs.every(({ index }, position) => isAlike(a.graph.tensors[index], b.graph.tensors[b.inputs[position].index]))
  );
}

/** The delegate shows only what leaves it. */
function hiddenIn({ operators, outputs }: Subgraph): Set<number> {
  const shown = new Set([...outputs, ...operators.flatMap((op) => (isFlex(op) ? [] : op.inputs))]);
  return new Set(operators.flatMap((op) => (isFlex(op) ? op.outputs.filter((each) => !shown.has(each)) : [])));
}

function runOf(a: Entry, b: Entry): Run {
  const ends: Pairs = new Map(b.inputs.map(({ index }, position) => [index, a.inputs[position].index]));
  const outputs = a.outputs.length === b.outputs.length ? aligned(a.outputs, b.outputs) : [];
  for (const [position, { index }] of outputs.entries()) {
    const ofA = a.outputs[position].index;
    if (mayHaveOneShape(a.graph.tensors[ofA], b.graph.tensors[index])) ends.set(index, ofA);
  }
  const all = pairTensors(a.graph, b.graph, ends);
  const [hiddenInA, hiddenInB] = [a.graph, b.graph].map(hiddenIn);
  // Where a float comes in, or an integer turns into one, nothing is lost.
  const exact = new Set(
    [...b.graph.inputs, ...b.graph.operators.filter(isConversion).flatMap((op) => op.outputs)].filter(
      (index) => index >= 0 && !isQuantized(b.graph.tensors[index]),
    ),
  );
  const isMeasured = ([ofB, ofA]: [number, number]): boolean =>
    [a.graph.tensors[ofA], b.graph.tensors[ofB]].every(({ type }) => NUMBERS.test(type)) &&
    !(hiddenInA.has(ofA) || hiddenInB.has(ofB) || exact.has(ofB));
  const pairs = new Map([...all].filter(isMeasured));
  const results = new Set(b.outputs.map(({ index }) => all.get(index)));
  return { entries: [a, b], pairs, outputs: new Set([...pairs.keys()].filter((ofB) => results.has(pairs.get(ofB)))) };
}

/** Throws a `NotCompared`. */
export function runsOf(a: NamedModel, b: NamedModel): Run[] {
  return pairedEntries(a, b).map(([first, given]) => {
    const second = { ...given, inputs: aligned(first.inputs, given.inputs) };
    if (takeSameInputs(first, second)) return runOf(first, second);
    const both = `${a.name} takes ${inputsText(first)}, and ${b.name} takes ${inputsText(second)}`;
    throw new NotCompared(`The two take different inputs: ${both}. Compare two forms of one model.`);
  });
}

function numpyType({ type }: Tensor): string {
  return type === "STRING" ? "bytes" : type.toLowerCase();
}

function tensorJob({ tensors }: Subgraph, index: number): object {
  const tensor = tensors[index];
  const { scale = [], zero_point = [], quantized_dimension = 0 } = (isQuantized(tensor) && tensor.quantization) || {};
  const zeroPoints = zero_point.length > 0 ? zero_point : [0];
  return { index, type: numpyType(tensor), scales: scale, zeroPoints, axis: quantized_dimension };
}

/** The range that an input was calibrated for. Values outside it would be clipped, and blamed on the model. */
function calibratedRange({ tensors, operators }: Subgraph, index: number): number[] | undefined {
  const conversions = operators.filter((op) => isConversion(op) && op.inputs[0] === index);
  const quantized = [index, ...conversions.flatMap((op) => op.outputs)].map((each) => tensors[each]).find(isQuantized);
  if (!quantized) return undefined;
  const { scale, zero_point } = quantized.quantization!;
  const count = 2 ** Number(/\d+/.exec(quantized.type));
  const least = quantized.type.startsWith("U") ? 0 : -count / 2;
  return [least, least + count - 1].map((step) => (step - (zero_point[0] ?? 0)) * scale[0]);
}

function inputJob([a, b]: Run["entries"], position: number): object {
  const [endA, endB] = [a.inputs[position], b.inputs[position]];
  const [first, second] = [a.graph.tensors[endA.index], b.graph.tensors[endB.index]];
  const range = calibratedRange(b.graph, endB.index) ?? calibratedRange(a.graph, endA.index);
  return {
    names: [endA.key, first.name, endB.key, second.name],
    // An input that A takes quantized may be given either way.
    types: [...(isQuantized(first) ? ["float32"] : []), numpyType(first)],
    quantized: tensorJob(a.graph, endA.index),
    shape: first.shape?.map((size, axis) => Math.max(size, second.shape?.[axis] ?? size)) ?? second.shape ?? [],
    bounds: range ?? (holdsReals(first) ? REAL_BOUNDS : INTEGER_BOUNDS),
  };
}

export function runJob({ entries, pairs }: Run): object {
  const [a, b] = entries;
  return {
    inputs: a.inputs.map((_, position) => inputJob(entries, position)),
    sides: entries.map(({ signature, subgraph, graph, inputs }) => ({
      signature,
      subgraph,
      inputs: inputs.map(({ key, index }) => ({ key, ...tensorJob(graph, index) })),
    })),
    pairs: Array.from(pairs, ([ofB, ofA]) => [tensorJob(a.graph, ofA), tensorJob(b.graph, ofB)]),
  };
}
