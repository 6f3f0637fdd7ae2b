// Ops on batches of images, with their channels last.
import type { Size } from "../../core/inference";
import { I32 } from "../../core/types";
import { needRanks, needSameSize } from "../kit/agreement";
import { times } from "../kit/costs";
import { needRank, needShape } from "../kit/needs";
import type { Cost, Infer, Outcome } from "../kit/rules";
import type { Value } from "../kit/value";

/** For each element of the result, a multiply-add for each of the pixels that it is made of. */
export const BILINEAR_STEPS = 8;

/** `size` holds the new height and width. */
export function resized(images: Value, size: Value, batch: Size = images.size(0)): Outcome {
  return needRank(images, 4) ?? needShape(size, [2]) ?? { sizes: [batch, ...size.entries(2), images.size(3)] };
}

export const inferResize: Infer = ([images, size]) => resized(images, size);

/** The indices of the boxes that are kept, perhaps their scores, and how many they are. */
export function suppressed([boxes, scores]: readonly Value[], kept: Size, resultCount: number): Outcome {
  const [indices, count] = [[kept], []].map((sizes) => ({ sizes, element: I32 }));
  const others = resultCount > 2 ? [{ sizes: [kept], element: scores.element }, count] : [count];
  return (
    needRanks([boxes, scores], 2, 1) ?? needSameSize(boxes, 0, scores, 0) ?? [indices, ...others].slice(0, resultCount)
  );
}

/** At most, each box is compared with each. */
export const suppressionCost: Cost = ([, scores]) => times(scores.count, scores.count);
