// Windows that slide over a tensor, as in convolutions and pooling.
import type { Size } from "../../core/inference";
import { derived } from "../kit/sizes";

/** How a window moves along one dimension. */
export interface Slide {
  readonly stride: number;
  /** "same" pads so that the window has a place at each stride. */
  readonly padding: "same" | readonly [low: number, high: number];
  readonly dilation?: number;
  readonly inputDilation?: number;
}

function dilated(size: number, factor: number = 1): number {
  return size === 0 ? 0 : (size - 1) * factor + 1;
}

/** In how many places the window fits. */
export function places(input: Size, window: Size, { stride, padding, dilation, inputDilation }: Slide): Size {
  if (padding === "same") return derived([input], (size) => Math.ceil(size / stride));
  return derived([input, window], (size, width) => {
    const spare = dilated(size, inputDilation) + padding[0] + padding[1] - dilated(width, dilation);
    return spare < 0 ? 0 : Math.floor(spare / stride) + 1;
  });
}
