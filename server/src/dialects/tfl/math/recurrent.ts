// Recurrent cells and layers.
import type { Finding } from "../../../core/op";
import { all, type Refinements } from "../../assemble";
import { like } from "../../families/elementwise";
import { rowForEach, weighing } from "../../families/recurrent";
import { needRanks } from "../../kit/agreement";
import { briefShape, described, integerOr, isSet, needRankAtLeast, needShape, unfit } from "../../kit/needs";
import { computes, typeRule, type Check, type Infer } from "../../kit/rules";
import { derived, sumOf } from "../../kit/sizes";
import type { Value } from "../../kit/value";

// Places among an LSTM's operands. Those of a backward cell are further on.
const [INPUT_WEIGHTS, RECURRENT_WEIGHTS, OUTPUT_STATE, CELL_STATE, LAYER_NORM] = [4, 8, 18, 19, 21];
const MATRICES = [1, 2, 3, 4, 5, 6, 7, 8, 16];
const BACKWARD = 17;

function needElements(state: Value, count: number): Finding | undefined {
  return state.count === count ? undefined : unfit(state, `have ${count} elements`);
}

const checkLstm: Check = (operands) => {
  const [input, weights, recurrent, outputState, cellState, norm] = [
    0,
    INPUT_WEIGHTS,
    RECURRENT_WEIGHTS,
    OUTPUT_STATE,
    CELL_STATE,
    LAYER_NORM,
  ].map((place) => operands[place]);
  const shape = input.staticShape;
  if (!shape || shape.length < 2) return shape && needRankAtLeast(input, 2);
  if (![weights, recurrent, outputState, cellState].every(({ staticShape }) => staticShape)) return undefined;
  const [batch, cells, outputs] = [shape[shape.length === 2 ? 0 : 1], weights.shape![0], recurrent.shape![1]];
  const hasFittingNorm = norm.type.kind === "none" || norm.staticShape?.join() === String(cells);
  return (
    needRanks([weights, recurrent], 2, 2) ??
    needShape(weights, [cells, shape.at(-1)!], () => described(input)) ??
    needShape(recurrent, [cells, outputs], () => described(weights)) ??
    needElements(outputState, batch * outputs) ??
    needElements(cellState, batch * cells) ??
    (hasFittingNorm ? undefined : unfit(norm, `have the shape ${briefShape([cells])}`))
  );
};

/** The result keeps the input's time and batch, in either order. */
const checkSequenceLstm: Check = ({ 0: input, [OUTPUT_STATE]: state }, [output]) =>
  needRanks([input, state], 3, 2) ??
  (input.shape && state.shape && needShape(output, input.shape.with(2, state.shape[1]), () => described(state)));

const lstm = computes(
  (operands) => rowForEach(operands[0], operands[RECURRENT_WEIGHTS].size(1)),
  weighing(0, MATRICES),
);

const inferBidirectional: Infer = (operands, _, op) => {
  const widths = [0, BACKWARD].map((offset) => operands[RECURRENT_WEIGHTS + offset].size(1));
  return (isSet(op, "merge_outputs") ? [sumOf(widths)] : widths).map((width) => rowForEach(operands[0], width));
};

const inferSvdf: Infer = ([input, features], _, op) =>
  rowForEach(
    input,
    derived([features.size(0)], (filters) => filters / integerOr(op, "rank", 1)),
  );

export const RECURRENT: Refinements = {
  lstm: all(typeRule(checkLstm), lstm),
  unidirectional_sequence_lstm: all(typeRule(checkSequenceLstm), lstm),
  bidirectional_sequence_lstm: computes(
    inferBidirectional,
    weighing(0, [...MATRICES, ...MATRICES.map((place) => place + BACKWARD)]),
  ),
  basic_lstm: computes(([, output, , , state]) => [like(output), like(state)], weighing(0, [2])),
  unidirectional_sequence_rnn: computes(([input, weights]) => rowForEach(input, weights.size(0)), weighing(0, [1, 2])),
  svdf: computes(inferSvdf, weighing(0, [1, 2])),
};
