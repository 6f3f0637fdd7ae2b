// Fourier transforms of the last dimensions of a tensor.
import type { Refinement } from "../assemble";
import { times } from "../kit/costs";
import { needRankAtLeast, needShape } from "../kit/needs";
import { computes, type Outcome } from "../kit/rules";
import { derived, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";
import { like } from "./elementwise";

/** As XLA counts it: four multiply-adds for each element and each halving of a length. */
function transformCost(signal: Value, dimensions: number): number | undefined {
  const halvings = signal.staticShape?.slice(-dimensions).map((length) => Math.floor(Math.log2(Math.max(length, 1))));
  return halvings && times(8, signal.count, ...halvings);
}

export function complexTransform(dimensions: number): Refinement {
  return computes(
    ([input]) => needRankAtLeast(input, dimensions) ?? like(input),
    ([input]) => transformCost(input, dimensions),
  );
}

function transformed(input: Value, lengths: Value, sizes: Sizes): Outcome {
  return (
    needRankAtLeast(input, sizes.length) ??
    needShape(lengths, [sizes.length]) ?? { sizes: input.sizes?.toSpliced(-sizes.length, sizes.length, ...sizes) }
  );
}

/** The second operand holds the lengths. The spectrum of a real signal is symmetric, so half of it is left out. */
export function realTransform(dimensions: number): Refinement {
  return computes(
    ([input, lengths]) => {
      const sizes = lengths.entries(dimensions);
      const half = derived(sizes.slice(-1), (length) => length && Math.floor(length / 2) + 1);
      return transformed(input, lengths, sizes.with(-1, half));
    },
    ([input]) => transformCost(input, dimensions),
  );
}

export function inverseRealTransform(dimensions: number): Refinement {
  return computes(
    ([input, lengths]) => transformed(input, lengths, lengths.entries(dimensions)),
    (_, [signal]) => transformCost(signal, dimensions),
  );
}
