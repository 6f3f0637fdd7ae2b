// Ops that read or write parts of a tensor, or pad it.
import { counted } from "../../../text/wording";
import { all, each, type Refinements } from "../../assemble";
import { inferMatrixDiag, inferMatrixSetDiag } from "../../families/diagonals";
import {
  gathered,
  gatheredNd,
  inferReverse,
  inferReverseSequence,
  inferScatterNd,
  inferTopK,
  inferUnique,
  inferWhere,
} from "../../families/indexing";
import { axisAttribute, moves } from "../../families/moving";
import { inferPad } from "../../families/padding";
import { needCountOfRank, perDimension } from "../../families/reshaping";
import { inferSlice, inferStridedSlice, inferUpdateSlice, needInside, TO_THE_END } from "../../families/slicing";
import { firstFinding } from "../../findings";
import { perOperandElement } from "../../kit/costs";
import { briefShape, described, needAtLeast, needRank, needShape, unfit } from "../../kit/needs";
import { computes, contextRule, typeRule, type Check, type Infer } from "../../kit/rules";
import { derived } from "../../kit/sizes";
import { shapesAgree } from "../../shapes";

const checkSlice: Check = ([input, begin, size]) => {
  const [begins, sizes] = [begin.integers(), size.integers()];
  return (
    (input.staticShape &&
      begin.staticShape &&
      size.staticShape &&
      firstFinding([begin, size], (list) => needCountOfRank(list, input))) ??
    needAtLeast(begin, begins, 0) ??
    needAtLeast(size, sizes, TO_THE_END) ??
    (input.staticShape && begins && sizes && needInside(input, true, (axis) => begins[axis] + Math.max(sizes[axis], 0)))
  );
};

const checkStridedSlice: Check = ([input, ...bounds]) => {
  const tooLong = bounds.find((bound) => (bound.shape?.[0] ?? 0) > (input.rank ?? Infinity));
  return tooLong && unfit(tooLong, `have at most ${counted(input.rank!, "element")}`, described(input));
};

const checkGather: Check = ([params]) =>
  params.element.text === "!tf_type.string" ? needRank(params, 1, "it holds strings") : undefined;

/** The updates have the shape of the indices without their last dimension, and then that of one slice. */
const checkScatterNd: Check = ([indices, updates, shape], [output]) => {
  if (!indices.staticShape?.length || !updates.staticShape) return undefined;
  const [outer, depth] = [indices.staticShape.slice(0, -1), indices.staticShape.at(-1)!];
  const reason = (): string => described(indices);
  if (!shapesAgree(updates.staticShape.slice(0, outer.length), outer))
    return unfit(updates, `have a shape that starts with ${briefShape(outer)}`, reason());
  const rank = depth + updates.rank! - outer.length;
  if (shape.staticShape?.length && shape.staticShape[0] !== rank)
    return unfit(shape, `have ${counted(rank, "element")}`, `${reason()} and ${described(updates)}`);
  const requested = shape.integers();
  const finding = (shape.staticShape && needRank(output, rank)) ?? needAtLeast(shape, requested, 1);
  if (finding || requested?.length !== rank) return finding;
  return (
    needShape(updates, [...outer, ...requested.slice(depth)], reason) ??
    (output.staticShape && needShape(output, requested))
  );
};

const inferDilate: Infer = ([input, dilations]) => ({
  sizes: perDimension(dilations, input)?.map((factor, axis) =>
    derived([input.size(axis), factor], (size, step) => (size - 1) * step + 1),
  ),
  element: input.element,
});

export const SLICING: Refinements = {
  slice: all(contextRule(checkSlice), moves(inferSlice)),
  strided_slice: all(typeRule(checkStridedSlice), moves(inferStridedSlice)),
  dynamic_update_slice: moves(inferUpdateSlice),
  gather: all(
    typeRule(checkGather),
    moves(([params, indices], _, op) => gathered(params, indices, axisAttribute(op))),
  ),
  gather_nd: moves(([params, indices]) => gatheredNd(params, indices)),
  // It may dequantize the rows.
  embedding_lookup: moves(([lookup, { sizes }]) => ({ sizes: sizes?.toSpliced(0, 1, lookup.size(0)) })),
  scatter_nd: all(contextRule(checkScatterNd), computes(inferScatterNd, perOperandElement(1, 1))),
  ...each(["pad", "padv2", "mirror_pad"], moves(inferPad)),
  dilate: moves(inferDilate),
  reverse_v2: moves(inferReverse),
  reverse_sequence: moves(inferReverseSequence),
  matrix_diag: moves(inferMatrixDiag),
  matrix_set_diag: moves(inferMatrixSetDiag),
  where: moves(inferWhere),
  unique: moves(inferUnique),
  topk_v2: moves(inferTopK),
};
