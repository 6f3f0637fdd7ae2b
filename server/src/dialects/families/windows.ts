// Windows that slide over a tensor, as in convolutions and pooling.
import type { Size } from "../../core/inference";
import type { Finding } from "../../core/op";
import type { Refinement } from "../assemble";
import { firstFinding } from "../findings";
import { times } from "../kit/costs";
import { needRank, unfit } from "../kit/needs";
import { computes, type Cost, type Infer, type Reader } from "../kit/rules";
import { derived, productOf } from "../kit/sizes";
import type { Value } from "../kit/value";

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

/** TensorFlow's kernels find no place for a window that is a little too large, and fail on one that is far too large. */
export function needFit(input: Value, axis: number, window: Size, slide: Slide): Finding | undefined {
  const { stride, padding, dilation = 1 } = slide;
  const size = input.size(axis).value;
  if (padding === "same" || size === undefined || window.value === undefined || slide.inputDilation) return undefined;
  const reach = (window.value - 1) * dilation + 1;
  if (size + padding[0] + padding[1] - reach > -2 * stride) return undefined;
  return unfit(input, `let a window that spans ${reach} fit in dimension ${axis}`);
}

export interface Window extends Slide {
  readonly size: Size;
}

/** A window for each dimension of the first operand, or none for one that is left as it is. */
export type Pooling = readonly (Window | undefined)[];

export function inferPooling(describe: Reader<Pooling | undefined>): Infer {
  return ([input, ...others], results, op) => {
    const windows = describe([input, ...others], results, op);
    if (!windows) return undefined;
    return (
      needRank(input, windows.length) ??
      firstFinding(windows, (window, axis) => window && needFit(input, axis, window.size, window)) ?? {
        sizes: windows.map((window, axis) =>
          window ? places(input.size(axis), window.size, window) : input.size(axis),
        ),
        element: input.element,
      }
    );
  };
}

/** An operation for each element of each window. A gradient names the operand that has an element for each window. */
export function poolingCost(describe: Reader<Pooling | undefined>, pooledOperand?: number): Cost {
  return (operands, results, op) => {
    const sizes = describe(operands, results, op)?.flatMap((window) => window?.size ?? []);
    const pooled = pooledOperand === undefined ? results[0] : operands[pooledOperand];
    return sizes && times(pooled.count, productOf(sizes).value);
  };
}

export function pooling(describe: Reader<Pooling | undefined>): Refinement {
  return computes(inferPooling(describe), poolingCost(describe));
}
