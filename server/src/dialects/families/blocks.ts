// Ops that move blocks between the spatial dimensions and the batch or the depth.
import type { Size } from "../../core/inference";
import type { Finding } from "../../core/op";
import { counted } from "../../text/wording";
import { firstFinding } from "../findings";
import { integerOr, needAtLeast, needRank, needRankAtLeast, needShape, unfit } from "../kit/needs";
import type { Infer, Outcome } from "../kit/rules";
import { derived, fixed, productOf, sumOf, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";
import { edgesIn, paddedSize } from "./padding";

/** Moves blocks of these sizes, with a row of `margins` for each. */
export type Move = (input: Value, blocks: Sizes, margins: Value) => Outcome;

function quotient(size: Size, block: Size): Size {
  return derived([size, block], (whole, part) => whole / part);
}

function needMultiple(input: Value, axis: number, size: Size, block: Size): Finding | undefined {
  if (!size.value || !block.value || size.value % block.value === 0) return undefined;
  const padding = size.value === input.size(axis).value ? "" : `, which is ${size.value} with its padding`;
  return unfit(input, `divide into blocks of ${block.value} in dimension ${axis}${padding}`);
}

function needBlocksFit(input: Value, { length }: Sizes, margins: Value): Finding | undefined {
  return (
    needRankAtLeast(input, length + 1, `it has a batch and ${counted(length, "block dimension")}`) ??
    needShape(margins, [length, 2]) ??
    needAtLeast(margins, margins.integers(), 0)
  );
}

function paddedSpace(input: Value, blocks: Sizes, paddings: Value): Sizes {
  return edgesIn(paddings, blocks.length).map((edges, index) => paddedSize(input.size(index + 1), edges));
}

export function needWholeBlocks(input: Value, blocks: Sizes, paddings: Value): Finding | undefined {
  return firstFinding(paddedSpace(input, blocks, paddings), (size, index) =>
    needMultiple(input, index + 1, size, blocks[index]),
  );
}

export const spaceToBatch: Move = (input, blocks, paddings) => {
  const spatial = paddedSpace(input, blocks, paddings);
  return (
    needBlocksFit(input, blocks, paddings) ??
    needWholeBlocks(input, blocks, paddings) ?? {
      sizes: input.sizes && [
        productOf([input.size(0), ...blocks]),
        ...spatial.map((size, index) => quotient(size, blocks[index])),
        ...input.sizes.slice(blocks.length + 1),
      ],
      element: input.element,
    }
  );
};

export const batchToSpace: Move = (input, blocks, crops) => {
  const spatial = edgesIn(crops, blocks.length).map(({ low, high }, index) =>
    derived([productOf([input.size(index + 1), blocks[index]]), sumOf([low, high])], (size, cut) => size - cut),
  );
  const [batch, volume] = [input.size(0), productOf(blocks)];
  return (
    needBlocksFit(input, blocks, crops) ??
    firstFinding(spatial, ({ value = 0 }, index) =>
      value < 0 ? unfit(input, `have enough in dimension ${index + 1} for what is cropped`) : undefined,
    ) ??
    needMultiple(input, 0, batch, volume) ?? {
      sizes: input.sizes && [quotient(batch, volume), ...spatial, ...input.sizes.slice(blocks.length + 1)],
      element: input.element,
    }
  );
};

/** The sizes of a block are the second operand. */
export function inBlocks(move: Move): Infer {
  return ([input, block, margins]) => {
    const blocks = block.elements();
    const unknown = { sizes: input.shape?.map(() => block.entry()), element: input.element };
    return (
      needRank(block, 1) ?? needAtLeast(block, block.integers(), 1) ?? (blocks ? move(input, blocks, margins) : unknown)
    );
  };
}

/** Of images, whose depth is their second dimension or their last. The depth takes or gives square blocks. */
export function regrouped(input: Value, into: "depth" | "space", depthAxis: 1 | 3 = 3): Outcome {
  const side = fixed(integerOr(input.op, "block_size", 0));
  if (side.value! < 1) return undefined;
  const sizes = input.atRank(4).sizes!;
  const factor = (axis: number): Size => (axis === depthAxis ? productOf([side, side]) : side);
  const shrinks = (axis: number): boolean => axis > 0 && (axis === depthAxis) === (into === "space");
  return (
    needRank(input, 4) ??
    firstFinding(sizes, (size, axis) =>
      shrinks(axis) ? needMultiple(input, axis, size, factor(axis)) : undefined,
    ) ?? {
      sizes: sizes.map((size, axis) =>
        axis === 0 ? size : shrinks(axis) ? quotient(size, factor(axis)) : productOf([size, factor(axis)]),
      ),
      element: input.element,
    }
  );
}
