// Ops that draw random numbers. As in XLA, drawing counts as no arithmetic.
import { all, each, type Refinement, type Refinements } from "../../assemble";
import { inferLike, like } from "../../families/elementwise";
import { inferMultinomial, listedSizes, needSizeList, shaped } from "../../families/making";
import { moves } from "../../families/moving";
import { free } from "../../kit/costs";
import { needRank } from "../../kit/needs";
import { costs, refinedRule, type Infer } from "../../kit/rules";
import { fixed, ONE } from "../../kit/sizes";

function shapedBy(operand: number): Refinement {
  return moves((operands) => shaped(operands[operand]));
}

/** Samples of the given shape, for each of the distributions that the second operand describes. */
const inferSamples: Infer = ([shape, parameters]) => {
  const sizes = listedSizes(shape);
  return needSizeList(shape) ?? { sizes: parameters.sizes && sizes?.concat(parameters.sizes) };
};

export const RANDOM: Refinements = {
  RandomUniform: all(
    refinedRule(([shape]) => needRank(shape, 1)),
    shapedBy(0),
  ),
  ...each(
    [
      ...[
        "RandomUniformInt",
        "RandomStandardNormal",
        "TruncatedNormal",
        "ParameterizedTruncatedNormal",
        "NonDeterministicInts",
      ],
      ...["Uniform", "UniformInt", "UniformFullInt", "Normal"].flatMap((name) => [
        `StatelessRandom${name}`,
        `StatelessRandom${name}V2`,
      ]),
      ...["StatelessTruncatedNormal", "StatelessTruncatedNormalV2", "StatelessParameterizedTruncatedNormal"],
      ...["StatelessRandomBinomial", "StatelessRandomPoisson", "StatelessRandomGammaV2", "StatelessRandomGammaV3"],
    ],
    shapedBy(0),
  ),
  StatefulStandardNormal: shapedBy(1),
  ...each(
    ["StandardNormalV2", "TruncatedNormal", "Uniform", "UniformInt", "UniformFullInt", "RandomBinomial"].map(
      (name) => `Stateful${name}`,
    ),
    shapedBy(2),
  ),
  ...each(["RandomGamma", "RandomPoisson", "RandomPoissonV2"], moves(inferSamples)),
  ...each(["Multinomial", "StatelessMultinomial"], moves(inferMultinomial)),
  ...each(["RandomShuffle", "StatelessShuffle"], moves(inferLike)),
  XlaRngBitGenerator: moves(([, state, shape]) => needSizeList(shape) ?? [like(state), { sizes: listedSizes(shape) }]),
  ...each(
    ["StatelessRandomGetKeyCounter", "StatelessRandomGetKeyCounterAlg"],
    moves(() => [{ sizes: [ONE] }, { sizes: [fixed(2)] }, { sizes: [] }]),
  ),
  StatelessRandomGetAlg: moves(() => ({ sizes: [] })),
  ...each(["RngReadAndSkip", "RngSkip"], costs(free)),
};
