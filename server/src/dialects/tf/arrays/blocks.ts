// Ops that move blocks between the spatial dimensions and the batch.
import { stringValue } from "../../../core/attributes";
import type { Finding } from "../../../core/op";
import { DYNAMIC } from "../../../core/types";
import { counted } from "../../../text/wording";
import { all, type Refinement, type Refinements } from "../../assemble";
import { batchToSpace, inBlocks, needWholeBlocks, regrouped, spaceToBatch, type Move } from "../../families/blocks";
import { moves } from "../../families/moving";
import { firstFinding, shown } from "../../findings";
import {
  briefList,
  described,
  integerOr,
  mapSize,
  needAtLeast,
  needRank,
  needRankAtLeast,
  needShape,
  unfit,
} from "../../kit/needs";
import { contextRule, typeRule, type Check, type Infer } from "../../kit/rules";
import { fixed } from "../../kit/sizes";
import type { Value } from "../../kit/value";

const IMAGE_RANK = 4;
const SPATIAL_AXES = [1, 2];

/** What is cropped or padded at both ends of a dimension. Spatial dimensions count from 1. */
function margin(margins: readonly number[], axis: number): number {
  return margins[2 * axis - 2] + margins[2 * axis - 1];
}

/** A row of two for each block dimension. TensorFlow checks this only of static shapes. */
function needMarginsFor(margins: Value, block: Value): Finding | undefined {
  const rows = block.staticShape?.[0];
  if (!margins.staticShape || rows === undefined) return undefined;
  return needShape(margins, [rows, 2], () => described(block));
}

function checkSpread(input: Value, crops: number[] | undefined, output: Value, block: number): Finding | undefined {
  if (!input.shape || !output.shape) return undefined;
  const [batch, , , depth] = input.shape;
  const reason = (): string =>
    `it spreads ${shown(input.type)} in blocks of ${block}${crops ? ` and crops ${briefList(crops)}` : ""}`;
  const inSpace = firstFinding(SPATIAL_AXES, (axis) => {
    const [whole, found] = [mapSize(input.shape![axis], (size) => size * block), output.shape![axis]];
    if (whole === DYNAMIC || found === DYNAMIC) return undefined;
    const expected = crops ? whole - margin(crops, axis) : whole;
    if (crops ? found === expected : found <= expected) return undefined;
    return unfit(output, `have ${crops ? "" : "at most "}${expected} in dimension ${axis}`, reason());
  });
  return inSpace ?? needShape(output, [mapSize(batch, (size) => size / block ** 2), DYNAMIC, DYNAMIC, depth], reason);
}

const checkBatchToSpace: Check = ([input, crops], [output], op) => {
  const block = integerOr(op, "block_size", 1);
  const amounts = crops.integers();
  const finding =
    needRank(input, IMAGE_RANK) ??
    needRank(output, IMAGE_RANK) ??
    needShape(crops, [2, 2]) ??
    needAtLeast(crops, amounts, 0);
  if (finding) return finding;
  if ((input.shape?.[0] ?? DYNAMIC) % block ** 2 > 0)
    return unfit(input, `have a batch that is a multiple of ${block ** 2}`, `block_size is ${block}`);
  return checkSpread(input, amounts?.length === 4 ? amounts : undefined, output, block);
};

const checkSpaceToBatch: Check = ([input, block, paddings]) => {
  const inShapes =
    needRank(block.refined(), 1) ??
    needRank(paddings.refined(), 2) ??
    needMarginsFor(paddings, block) ??
    (paddings.staticShape && needShape(paddings, [DYNAMIC, 2]));
  const blockRank = (block.staticShape ?? paddings.staticShape)?.[0];
  if (inShapes || blockRank === undefined) return inShapes;
  const [sizes, amounts] = [block.integers(), paddings.integers()];
  return (
    needRankAtLeast(input, blockRank + 1, `it has a batch and ${counted(blockRank, "block dimension")}`) ??
    needAtLeast(block, sizes, 1) ??
    needAtLeast(paddings, amounts, 0) ??
    (sizes && amounts && input.staticShape && needWholeBlocks(input, sizes.map(fixed), paddings))
  );
};

/** The first versions move square blocks of images. */
function inSquares(move: Move): Infer {
  return ([input, margins], _, op) => {
    const side = fixed(integerOr(op, "block_size", 1));
    return needRank(input, IMAGE_RANK) ?? move(input.atRank(IMAGE_RANK), [side, side], margins);
  };
}

function regrouping(into: "depth" | "space"): Refinement {
  return moves(([input], _, op) => {
    const format = stringValue(op.attribute("data_format")) ?? "NHWC";
    return format === "NHWC" || format === "NCHW" ? regrouped(input, into, format === "NHWC" ? 3 : 1) : undefined;
  });
}

export const BLOCKS: Refinements = {
  BatchToSpace: all(contextRule(checkBatchToSpace), moves(inSquares(batchToSpace))),
  BatchToSpaceND: all(
    typeRule(([, block, crops]) => needMarginsFor(crops, block)),
    moves(inBlocks(batchToSpace)),
  ),
  SpaceToBatch: moves(inSquares(spaceToBatch)),
  SpaceToBatchND: all(contextRule(checkSpaceToBatch), moves(inBlocks(spaceToBatch))),
  SpaceToDepth: regrouping("depth"),
  DepthToSpace: regrouping("space"),
};
