// Ops that keep a tensor's elements and change how they are laid out.
import { all, type Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import { inferLike, like } from "../../families/elementwise";
import { moves } from "../../families/moving";
import {
  checkReshape,
  inferBitcast,
  inferBroadcastTo,
  inferExpandDims,
  inferReshape,
  inferSqueeze,
  inferTile,
  inferTranspose,
  numberWidth,
  perDimension,
} from "../../families/reshaping";
import { shown } from "../../findings";
import { perOperandElement } from "../../kit/costs";
import {
  briefList,
  described,
  mapSize,
  needAtLeast,
  needAxesAttribute,
  needConstantAxes,
  needOnePerDimension,
  needRank,
  needSameRank,
  needShape,
  unfit,
} from "../../kit/needs";
import { computes, contextRule, typeRule, type Check, type Infer } from "../../kit/rules";
import { derived } from "../../kit/sizes";
import { shapesAgree } from "../../shapes";

const checkTranspose: Check = ([input, permutation], [output]) => {
  const inRanks = needRank(permutation, 1) ?? needSameRank(output, input);
  const { shape } = input;
  if (inRanks || !shape || !output.shape || !permutation.staticShape) return inRanks;
  const axes = permutation.integers();
  const finding = needOnePerDimension(permutation, input) ?? needConstantAxes(permutation, axes, input);
  if (finding || axes?.length !== shape.length) return finding;
  const expected = axes.map((axis) => shape.at(axis)!);
  return needShape(output, expected, () => `it permutes ${shown(input.type)} by ${briefList(axes)}`);
};

const checkTile: Check = ([input, multiples], [output]) => {
  const inRanks = needOnePerDimension(multiples, input) ?? needSameRank(output, input);
  const factors = inRanks || !output.shape ? undefined : multiples.integers();
  if (!factors || factors.length !== input.rank) return inRanks;
  const expected = input.shape!.map((size, axis) => mapSize(size, (known) => known * factors[axis]));
  return (
    needAtLeast(multiples, factors, 0) ??
    needShape(output, expected, () => `it repeats ${shown(input.type)} by ${briefList(factors)}`)
  );
};

/** The side with the narrower elements has one more dimension, which holds the pieces of a wide element. */
const checkBitcast: Check = ([input], [output]) => {
  const [from, to] = [numberWidth(input.element), numberWidth(output.element)];
  if (!from || !to || !input.staticShape || !output.staticShape) return undefined;
  const [narrow, wide] = from < to ? [input, output] : [output, input];
  const pieces = Math.max(from, to) / Math.min(from, to);
  if (!Number.isInteger(pieces))
    return unfit(narrow, `have elements whose width divides ${Math.max(from, to)} bits`, described(wide));
  return needShape(narrow, pieces === 1 ? wide.shape : [...wide.shape!, pieces], () => described(wide));
};

const FORMAT_VECTOR_SHAPES = [[2], [4], [4, 2]];

const checkFormatVector: Check = ([input]) =>
  FORMAT_VECTOR_SHAPES.some((shape) => shapesAgree(input.shape, shape))
    ? undefined
    : unfit(input, "have the shape [2], [4] or [4, 2]");

/** The sum of the copies that a tile made. */
const inferTileGrad: Infer = ([input, multiples]) => ({
  sizes: perDimension(multiples, input)?.map((factor, axis) =>
    derived([input.size(axis), factor], (size, copies) => size / copies),
  ),
  element: input.element,
});

export const RESHAPING: Refinements = {
  Reshape: all(
    contextRule((operands, [output]) => checkReshape(operands, output)),
    moves(inferReshape),
  ),
  QuantizedReshape: moves(inferReshape),
  Transpose: all(contextRule(checkTranspose), moves(inferTranspose)),
  ConjugateTranspose: moves(inferTranspose),
  Tile: all(contextRule(checkTile), moves(inferTile)),
  TileGrad: computes(inferTileGrad, perOperandElement()),
  BroadcastTo: moves(inferBroadcastTo),
  Bitcast: all(typeRule(checkBitcast), moves(inferBitcast)),
  Squeeze: all(
    typeRule(([input], _, op) =>
      needAxesAttribute("squeeze_dims", integersOf(op.attribute("squeeze_dims")) ?? [], input),
    ),
    moves(inferSqueeze),
  ),
  ExpandDims: moves(inferExpandDims),
  InvertPermutation: all(
    typeRule(([permutation]) => needRank(permutation, 1)),
    moves(([permutation]) => like(permutation.atRank(1))),
  ),
  DataFormatVecPermute: all(typeRule(checkFormatVector), moves(inferLike)),
  DataFormatDimMap: moves(inferLike),
};
