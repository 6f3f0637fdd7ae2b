// Convolutions, whichever way their tensors are laid out.
import type { Inferred, Size } from "../../core/inference";
import { times } from "../kit/costs";
import { derived, UNKNOWN } from "../kit/sizes";
import type { Value } from "../kit/value";
import { places, type Slide } from "./windows";

/** Where a tensor keeps its dimensions. A filter's `batch` is its output feature. */
export interface Layout {
  readonly batch: number;
  readonly feature: number;
  readonly spatial: readonly number[];
}

export interface Convolution {
  readonly input: Layout;
  readonly filter: Layout;
  readonly output: Layout;
  /** One for each spatial dimension. */
  readonly slides: readonly Slide[];
  /** If it isn't the filter's output feature, as in a depthwise convolution. */
  readonly features?: Size;
  readonly batchGroups?: number;
}

export function convolved(input: Value, filter: Value, convolution: Convolution): Inferred {
  const { output, slides, features, batchGroups = 1 } = convolution;
  const sizes = Array<Size>(input.rank ?? slides.length + 2).fill(UNKNOWN);
  sizes[output.batch] = derived([input.size(convolution.input.batch)], (batch) => batch / batchGroups);
  sizes[output.feature] = features ?? filter.size(convolution.filter.batch);
  output.spatial.forEach((axis, index) => {
    const window = filter.size(convolution.filter.spatial[index]);
    sizes[axis] = places(input.size(convolution.input.spatial[index]), window, slides[index]);
  });
  return { sizes, element: input.element };
}

/** Each element of the output takes a multiply-add for each weight of its feature. The gradients cost the same. */
export function convolutionCost(filter: Value, output: Value, outputFeature: number): number | undefined {
  const features = output.size(outputFeature).value;
  const total = times(2, output.count, filter.count);
  return total && features && total / features;
}
