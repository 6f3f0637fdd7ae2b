// Ops that read, write or find the elements of a tensor by their indices.
import type { Size } from "../../core/inference";
import type { Finding } from "../../core/op";
import { I64 } from "../../core/types";
import { counted } from "../../text/wording";
import { firstFinding, shown } from "../findings";
import { needSameSize } from "../kit/agreement";
import {
  briefShape,
  described,
  integerOr,
  needAtLeast,
  needAxesAttribute,
  needRank,
  needRankAtLeast,
  needShape,
  unfit,
} from "../kit/needs";
import type { Infer, Outcome } from "../kit/rules";
import { either, normalAxis, shapeFrom, UNKNOWN, type Sizes } from "../kit/sizes";
import type { Value } from "../kit/value";
import { like } from "./elementwise";
import { listedSizes, needSizeList, rankOf } from "./making";
import { axisIn, needAxis, type Axis } from "./moving";

/** The dimensions of the indices take the place of one of `params`, but for the `batch_dims` that both begin with. */
export function gathered(params: Value, indices: Value, along: Axis): Outcome {
  const { sizes, element, op } = params;
  const finding = needRankAtLeast(params, 1) ?? needAxis(along, params);
  if (finding || !sizes || !indices.sizes) return finding ?? { sizes: undefined, element };
  const batches = normalAxis(integerOr(op, "batch_dims", 0), indices.sizes.length);
  const axis = axisIn(along, sizes.length);
  if (batches < 0 || batches > indices.sizes.length || batches > (axis.value ?? sizes.length - 1)) return undefined;
  const shared = indices.sizes.slice(0, batches).map((size, batch) => either(sizes[batch], size));
  const picked = indices.sizes.slice(batches);
  const rest =
    axis.value === undefined
      ? [...sizes.slice(batches + 1), ...picked].map(() => axis)
      : [...sizes.slice(batches, axis.value), ...picked, ...sizes.slice(axis.value + 1)];
  const pick = (index: Size): Size =>
    index.value === undefined || index.value < 0 ? { ...index, value: undefined } : params.entry(index.value);
  return (
    firstFinding(shared, (_, batch) => needSameSize(params, batch, indices, batch)) ?? {
      sizes: [...shared, ...rest],
      element,
      elements: () => (sizes.length === 1 ? indices.elements()?.map(pick) : undefined),
    }
  );
}

/** The shape of the slices that indices pick out of a tensor. Their last dimension holds the coordinates of one. */
function slicesAt(indices: Value, whole: Sizes | undefined): Sizes | undefined {
  const depth = indices.size(-1).value;
  return whole && depth !== undefined ? [...indices.sizes!.slice(0, -1), ...whole.slice(depth)] : undefined;
}

export function gatheredNd(params: Value, indices: Value): Outcome {
  const depth = indices.size(-1).value ?? 0;
  return (
    needRankAtLeast(indices, 1) ??
    (depth > (params.rank ?? depth) ? needRankAtLeast(params, depth, described(indices)) : undefined) ?? {
      sizes: slicesAt(indices, params.sizes),
      element: params.element,
    }
  );
}

/** There is an update for each slice. How a vector of indices is read varies. */
export function needUpdates(whole: Sizes | undefined, indices: Value, updates: Value): Finding | undefined {
  if (!whole || (indices.rank ?? 0) < 2) return undefined;
  const target = (): string => `a tensor of the shape ${briefShape(shapeFrom(whole))}`;
  if ((indices.size(-1).value ?? 0) > whole.length)
    return unfit(indices, `have at most ${counted(whole.length, "coordinate")} in a row`, `they index ${target()}`);
  const slices = slicesAt(indices, whole);
  return slices && needShape(updates, shapeFrom(slices), () => `${shown(indices.type)} indexes ${target()}`);
}

export const inferScatterNd: Infer = ([indices, updates, shape]) => {
  const sizes = listedSizes(shape);
  return needSizeList(shape) ?? needUpdates(sizes, indices, updates) ?? { sizes, element: updates.element };
};

/** The coordinates of each element that is set. */
export const inferWhere: Infer = ([condition]) => ({ sizes: [UNKNOWN, rankOf(condition)], element: I64 });

/** The distinct elements, the place of each element among them, and perhaps how often each occurs. */
export const inferUnique: Infer = ([input]) =>
  needRank(input, 1) ?? [
    { sizes: [UNKNOWN], element: input.element },
    { sizes: [input.size(0)] },
    { sizes: [UNKNOWN] },
  ];

/** The `count` greatest of each row, and their indices. */
export function topOfRows(input: Value, count: Size): Outcome {
  if (input.rank === 0) return needRankAtLeast(input, 1);
  if ((count.value ?? 0) > (input.size(-1).value ?? Infinity))
    return unfit(input, `end in a dimension of ${count.value} or more`, "so many are taken of each row");
  const sizes = input.sizes?.with(-1, count);
  return [{ sizes, element: input.element }, { sizes }];
}

export const inferTopK: Infer = ([input, k]) => needAtLeast(k, k.integers(), 0) ?? topOfRows(input, k.entry());

/** The axes aren't read unless the elements are asked for, since the shape doesn't depend on them. */
export const inferReverse: Infer = ([input, axes]) => ({
  ...like(input),
  elements: () => (input.rank === 1 && axes.count === 1 ? input.elements()?.toReversed() : undefined),
});

export const inferReverseSequence: Infer = ([input, lengths], _, op) => {
  const batch = integerOr(op, "batch_dim", 0);
  return (
    needRank(lengths, 1) ??
    needAxesAttribute("batch_dim", batch, input) ??
    needAxesAttribute("seq_dim", integerOr(op, "seq_dim", 0), input) ??
    needSameSize(input, batch, lengths, 0) ??
    like(input)
  );
};
