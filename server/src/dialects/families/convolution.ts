// Convolutions, whichever way their tensors are laid out.
import type { Inferred, Size } from "../../core/inference";
import type { Finding } from "../../core/op";
import { DYNAMIC } from "../../core/types";
import { firstFinding, shown } from "../findings";
import { needRanks } from "../kit/agreement";
import { times } from "../kit/costs";
import { described, needShape, unfit } from "../kit/needs";
import type { Infer, Reader } from "../kit/rules";
import { derived, shapeFrom, UNKNOWN } from "../kit/sizes";
import type { Value } from "../kit/value";
import { needFit, places, type Slide } from "./windows";

/** Where a tensor keeps its dimensions. A filter's `batch` is its output feature. */
export interface Layout {
  readonly batch: number;
  readonly feature: number;
  readonly spatial: readonly number[];
}

function axesFrom(first: number, rank: number): number[] {
  return Array.from({ length: rank - 2 }, (_, index) => first + index);
}

/** NHWC, or OHWI for a filter. */
export function featuresLast(rank: number): Layout {
  return { batch: 0, feature: rank - 1, spatial: axesFrom(1, rank) };
}

/** NCHW, or OIHW for a filter. */
export function featuresFirst(rank: number): Layout {
  return { batch: 0, feature: 1, spatial: axesFrom(2, rank) };
}

/** HWIO. */
export function spaceFirst(rank: number): Layout {
  return { batch: rank - 1, feature: rank - 2, spatial: axesFrom(0, rank) };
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

/** The input's features divide into groups of the filter's. */
export function needWholeGroups(input: Value, filter: Value, convolution: Convolution): Finding | undefined {
  const channels = input.size(convolution.input.feature).value;
  const perGroup = filter.size(convolution.filter.feature).value;
  if (!channels || !perGroup || channels % perGroup === 0) return undefined;
  return unfit(input, `have a multiple of ${perGroup} channels, not ${channels}`, described(filter));
}

function needFilterFits(input: Value, filter: Value, convolution: Convolution): Finding | undefined {
  return firstFinding(convolution.slides, (slide, index) =>
    needFit(input, convolution.input.spatial[index], filter.size(convolution.filter.spatial[index]), slide),
  );
}

/** What the verifiers of tf and tfl check. They leave a dimension alone unless they know the filter's size in it. */
export function needConvolved(
  input: Value,
  filter: Value,
  output: Value,
  convolution: Convolution,
): Finding | undefined {
  const expected = shapeFrom(convolved(input, filter, convolution).sizes!);
  convolution.output.spatial.forEach((axis, index) => {
    const window = filter.size(convolution.filter.spatial[index]).value;
    const { padding, dilation = 1 } = convolution.slides[index];
    if (window === undefined || (window === 0 && dilation > 1 && padding !== "same")) expected[axis] = DYNAMIC;
  });
  const reason = (): string => {
    const strides = convolution.slides.map(({ stride }) => stride).join(" by ");
    const padding = convolution.slides.map(({ padding }) => [padding].flat().join("+")).join(" by ");
    return `it convolves ${shown(input.type)} with ${shown(filter.type)}, with strides ${strides} and padding ${padding}`;
  };
  return needFilterFits(input, filter, convolution) ?? needShape(output, expected, reason);
}

/** For an op that convolves its first two operands. */
export function inferConvolution(describe: Reader<Convolution | undefined>): Infer {
  return (operands, results, op) => {
    const [input, filter] = operands;
    const convolution = describe(operands, results, op);
    if (!convolution) return undefined;
    const rank = convolution.slides.length + 2;
    return (
      needRanks(operands, rank, rank) ??
      needWholeGroups(input, filter, convolution) ??
      needFilterFits(input, filter, convolution) ??
      convolved(input, filter, convolution)
    );
  };
}
