// The ops that stand for XLA's own ways to slice, pad and gather.
import { each, type Refinement, type Refinements } from "../../assemble";
import { integersOf } from "../../constants";
import { inferLike } from "../../families/elementwise";
import { moves } from "../../families/moving";
import { padded } from "../../families/padding";
import { perDimension } from "../../families/reshaping";
import { inferUpdateSlice, needInside } from "../../families/slicing";
import { firstFinding } from "../../findings";
import { free, perOperandElement } from "../../kit/costs";
import { needOnePerDimension } from "../../kit/needs";
import { dimensionFields } from "../../kit/protobuf";
import { computes, costs, type Infer } from "../../kit/rules";
import { derived, without } from "../../kit/sizes";

/** The fields of XLA's GatherDimensionNumbers. */
const GATHER = { offset: 1, collapsed: 2, indexVector: 4, operandBatching: 5 };

/** The dimensions of a slice stand at the offset dimensions, and those of the indices fill the others. */
const inferGather: Infer = ([input, indices, sliceSizes], _, op) => {
  const fields = dimensionFields(op.attribute("dimension_numbers"));
  const slice = perDimension(sliceSizes, input);
  if (!fields || !slice || !indices.sizes) return undefined;
  const offsets = without(slice, [...fields[GATHER.collapsed], ...fields[GATHER.operandBatching]]);
  const sizes = without(indices.sizes, [fields[GATHER.indexVector][0] ?? 0]);
  if (offsets.length !== fields[GATHER.offset].length) return undefined;
  fields[GATHER.offset].forEach((axis, index) => sizes.splice(axis, 0, offsets[index]));
  return { sizes, element: input.element };
};

const inferDynamicSlice: Infer = ([input, , sliceSizes]) => {
  const sizes = perDimension(sliceSizes, input);
  return (
    needOnePerDimension(sliceSizes, input) ??
    needInside(input, false, (axis) => sizes![axis].value ?? 0) ?? { sizes, element: input.element }
  );
};

const inferXlaPad: Infer = ([input, , ...amounts]) => {
  const [lows, highs, interiors] = amounts.map((list) => perDimension(list, input));
  if (!lows || highs?.length !== lows.length || interiors?.length !== lows.length) return undefined;
  return (
    firstFinding(amounts, (list) => needOnePerDimension(list, input)) ??
    padded(
      input,
      lows.map((low, axis) => ({ low, high: highs[axis], interior: interiors[axis] })),
    )
  );
};

/** An op that cuts a tensor into a grid of tiles, or joins those. The attribute has their number in each dimension. */
function tiling(attribute: string, change: (size: number, tiles: number, padding: number) => number): Refinement {
  return moves(([input], results, op) => {
    const [tiles, paddings] = [attribute, "paddings"].map((name) => integersOf(op.attribute(name)));
    if (!input || !tiles || tiles.length !== (input.rank ?? tiles.length)) return undefined;
    const sizes = tiles.map((count, axis) =>
      derived([input.size(axis)], (size) => change(size, count, paddings?.[axis] ?? 0)),
    );
    return results.map(() => ({ sizes, element: input.element }));
  });
}

export const XLA_ARRAYS: Refinements = {
  XlaGather: moves(inferGather),
  XlaScatter: computes(inferLike, perOperandElement(1, 2)),
  XlaDynamicSlice: moves(inferDynamicSlice),
  XlaDynamicUpdateSlice: moves(inferUpdateSlice),
  XlaPad: moves(inferXlaPad),
  XlaSplitND: tiling("num_splits", (size, tiles, padding) => (size + padding) / tiles),
  XlaConcatND: tiling("num_concats", (size, tiles, padding) => size * tiles - padding),
  ...each(
    [
      ...["ReadVariableXlaSplitND", "AssignVariableXlaConcatND", "XlaSpmdFullToShardShape", "XlaSpmdShardToFullShape"],
      "XlaRemoveDynamicDimensionSize",
    ],
    costs(free),
  ),
};
