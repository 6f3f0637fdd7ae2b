// Recurrent cells and layers.
import { stringValue } from "../../../core/attributes";
import { each, type Refinement, type Refinements } from "../../assemble";
import { like } from "../../families/elementwise";
import { rowForEach, weighing } from "../../families/recurrent";
import { needRanks } from "../../kit/agreement";
import { computes, type Infer } from "../../kit/rules";
import { derived, either } from "../../kit/sizes";

/** Each result has a row as wide as the state for each row of the input. The state follows the input, and the bias of some `gates` comes last. */
function layer(input: number, rank: number, weights: readonly number[], gates: number): Refinement {
  return computes(
    (operands, results) => {
      const [x, state] = operands.slice(input);
      const width = either(
        state.size(1),
        derived([operands.at(-1)!.size(0)], (biases) => biases / gates),
      );
      return needRanks([x, state], rank, 2) ?? results.map(() => rowForEach(x.atRank(rank), width));
    },
    weighing(input, weights),
  );
}

/** The results are the gradients of the operands in these places. */
function gradientsOf(...places: (number | undefined)[]): Infer {
  return (operands) => places.map((place) => (place === undefined ? undefined : like(operands[place])));
}

const inferCudnn: Infer = ([input, state], _, op) => {
  const directions = stringValue(op.attribute("direction")) === "bidirectional" ? 2 : 1;
  const width = derived([state.size(2)], (units) => directions * units);
  const output = { sizes: [input.size(0), input.size(1), width], element: input.element };
  return needRanks([input, state], 3, 3) ?? [output, like(state.atRank(3))];
};

export const RECURRENT: Refinements = {
  LSTMBlockCell: layer(0, 2, [3], 4),
  GRUBlockCell: layer(0, 2, [2, 3], 1),
  ...each(["BlockLSTM", "BlockLSTMV2"], layer(1, 3, [4], 4)),
  LSTMBlockCellGrad: computes(gradientsOf(1, undefined, 4, 5, 6), weighing(0, [7])),
  GRUBlockCellGrad: computes(gradientsOf(0, 1, 1), weighing(0, [2, 3])),
  ...each(["BlockLSTMGrad", "BlockLSTMGradV2"], computes(gradientsOf(1, 2, 3, 4, 5, 6, 7, 8), weighing(1, [4], 2))),
  ...each(["CudnnRNN", "CudnnRNNV2", "CudnnRNNV3"], computes(inferCudnn, weighing(0, [3]))),
  ...each(
    ["CudnnRNNBackprop", "CudnnRNNBackpropV2", "CudnnRNNBackpropV3"],
    computes(gradientsOf(0, 1, 2, 3), weighing(0, [3], 2)),
  ),
};
