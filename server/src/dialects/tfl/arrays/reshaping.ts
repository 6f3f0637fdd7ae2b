// Ops that keep a tensor's data, or repeat it, and change how it is laid out.
import type { Finding } from "../../../core/op";
import { all, type Refinements } from "../../assemble";
import { batchToSpace, inBlocks, regrouped, spaceToBatch } from "../../families/blocks";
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
  needPermutation,
  numberWidth,
} from "../../families/reshaping";
import { fault } from "../../findings";
import { badType, described, needOnePerDimension, unfit } from "../../kit/needs";
import { contextRule, needInferred, typeRule, type Check } from "../../kit/rules";
import { normalAxis } from "../../kit/sizes";
import type { Value } from "../../kit/value";
import { isPerTensor, isQuantized, storageOf, uniformOf } from "../../quant/quantized";

/** A quantized dimension moves with the data, and so changes the element type. */
function keepsElements({ type }: Value): boolean {
  const uniform = uniformOf(type);
  return !uniform || isPerTensor(uniform);
}

function needQuantizedAxis(input: Value, output: Value, permutation: readonly number[]): Finding | undefined {
  const [from, to] = [input, output].map(({ type }) => uniformOf(type)?.axis);
  if (from === undefined || to === undefined) return undefined;
  const source = normalAxis(permutation[to] ?? from, input.rank ?? 0);
  if (source === from) return undefined;
  const message = `The input of ${input.op.name} is quantized along dimension ${from}, but the result along ${to}, which is the input's dimension ${source}.`;
  return fault("type-mismatch", message);
}

const checkTranspose: Check = ([input, permutation], [output], op) => {
  const axes = permutation.integers();
  return (
    (input.staticShape && permutation.staticShape && needOnePerDimension(permutation, input)) ??
    (axes &&
      (needPermutation(permutation, input) ??
        (input.staticShape && output.staticShape && needInferred(op)) ??
        needQuantizedAxis(input, output, axes)))
  );
};

/** Plain numbers take at least a byte. */
function storedBits({ element }: Value): number | undefined {
  const width = numberWidth(element);
  return width === undefined ? storageOf(element)?.storageWidth : Math.max(width, 8);
}

const checkBitcast: Check = ([input], [output]) => {
  const shape = input.staticShape;
  if (!shape) return undefined;
  const [from, to] = [input, output].map(storedBits);
  if (from === undefined || to === undefined) {
    const other = from === undefined ? input : output;
    return isQuantized(other.type) ? undefined : badType(other, "hold integers, floats or quantized values");
  }
  if (Math.max(from, to) % Math.min(from, to) !== 0)
    return badType(output, `have elements whose width divides ${from} bits or is a multiple of that`, described(input));
  if (from >= to || shape.at(-1)! % (to / from) === 0) return undefined;
  return unfit(input, `end in a multiple of ${to / from}`, `so many elements make one of ${to} bits`);
};

export const RESHAPING: Refinements = {
  reshape: all(
    contextRule((operands, [output]) => checkReshape(operands, output, keepsElements(operands[0]))),
    moves(inferReshape),
  ),
  transpose: all(contextRule(checkTranspose), moves(inferTranspose)),
  bitcast: all(typeRule(checkBitcast), moves(inferBitcast)),
  squeeze: moves(inferSqueeze),
  expand_dims: moves(inferExpandDims),
  tile: moves(inferTile),
  broadcast_to: moves(inferBroadcastTo),
  space_to_batch_nd: moves(inBlocks(spaceToBatch)),
  batch_to_space_nd: moves(inBlocks(batchToSpace)),
  space_to_depth: moves(([input]) => regrouped(input, "depth")),
  depth_to_space: moves(([input]) => regrouped(input, "space")),
};
