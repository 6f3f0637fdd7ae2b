// Ops that keep a tensor's elements and change how they are laid out.
import { bitWidth, elementCount } from "../../../core/literals";
import type { Finding } from "../../../core/op-view";
import type { Type } from "../../../core/types";
import { counted } from "../../../text/wording";
import type { Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import { shown } from "../../findings";
import { shapesAgree, type Shape } from "../../shapes";
import {
  badConstant,
  briefList,
  described,
  mapSize,
  needAtLeast,
  needAxesAttribute,
  needConstantAxes,
  needElementsOf,
  needOnePerDimension,
  needRank,
  needSameRank,
  needShape,
  unfit,
} from "../../kit/needs";
import { contextRule, typeRule, type Check } from "../../kit/rules";
import type { Value } from "../../kit/value";

/** Absent when it is unknown, or too large to count exactly. */
function knownCount(shape: Shape | undefined): number | undefined {
  const count = shape && elementCount(shape);
  return Number.isSafeInteger(count) ? count : undefined;
}

function needSameCount(output: Value, input: Value): Finding | undefined {
  const [found, expected] = [knownCount(output.staticShape), knownCount(input.staticShape)];
  if (found === undefined || expected === undefined || found === expected) return undefined;
  return unfit(output, `have ${counted(expected, "element")}, not ${found}`, described(input));
}

function checkConstantReshape(input: Value, shape: Value, sizes: number[], output: Value): Finding | undefined {
  const inSizes = needAtLeast(shape, sizes, -1);
  if (inSizes) return inSizes;
  if (sizes.indexOf(-1) !== sizes.lastIndexOf(-1)) return badConstant(shape, briefList(sizes), "hold at most one -1");
  // Zeros on both sides cancel, so that the size left open can still be worked out.
  const cancelsZeros = sizes.includes(0) && input.staticShape?.includes(0);
  const total = knownCount(cancelsZeros ? input.staticShape!.filter((size) => size > 0) : input.staticShape);
  const given = knownCount(sizes.filter((size) => size > 0));
  const isWorkedOut = sizes.includes(-1) && total !== undefined && given !== undefined;
  if (isWorkedOut && !cancelsZeros && total % given !== 0) {
    const demand = `have sizes whose product divides ${total}, because ${described(input)}`;
    return badConstant(shape, briefList(sizes), demand);
  }
  const expected = isWorkedOut ? sizes.map((size) => (size === -1 ? Math.floor(total / given) : size)) : sizes;
  return needShape(output, expected, () => `its ${shape.label} is ${briefList(sizes)}`);
}

const checkReshape: Check = ([input, shape], [output]) => {
  const finding = needRank(shape, 1) ?? needSameCount(output, input) ?? (output.shape && needElementsOf(output, input));
  if (finding) return finding;
  const sizes = shape.shape && shape.integers();
  if (sizes) return checkConstantReshape(input, shape, sizes, output);
  return shape.staticShape && needRank(output, shape.staticShape[0], described(shape));
};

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

function numberWidth(type: Type): number | undefined {
  return type.kind === "integer" || type.kind === "float" ? bitWidth(type) : undefined;
}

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

export const RESHAPING: Refinements = {
  Reshape: contextRule(checkReshape),
  Transpose: contextRule(checkTranspose),
  Tile: contextRule(checkTile),
  Bitcast: typeRule(checkBitcast),
  Squeeze: typeRule(([input], _, op) =>
    needAxesAttribute("squeeze_dims", integersOf(op.attribute("squeeze_dims")) ?? [], input),
  ),
  InvertPermutation: typeRule(([permutation]) => needRank(permutation, 1)),
  DataFormatVecPermute: typeRule(checkFormatVector),
};
