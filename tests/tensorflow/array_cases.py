"""Generators of the ops that make, move or select data."""

import tensorflow as tf
from operands import axis, between, data, ints, near, numbers, pick, shuffled, sizes


def strided(x):
    n = between(1, x.ndim + 1)
    masks = {f"{name}_mask": between(0, 2**n) * between(0, 1) for name in ["begin", "end", "new_axis", "shrink_axis"]}
    bounds = [numbers(n, -4, 4), numbers(n, -5, 6), ints([pick([1, 1, 1, 2, -1, -3]) for _ in range(n)])]
    return x, *bounds, {**masks, "ellipsis_mask": pick([0, 0, 1 << between(0, n)])}


def concat(x):
    at = axis(x)
    other = [between(0, 3) if index - at in (0, x.ndim) else size for index, size in enumerate(x.shape)]
    return [x, data(*near(other))], ints(at)


def gather(x):
    batch = between(0, min(x.ndim, 1))
    return x, numbers(near(x.shape[:batch]) + sizes(), 0, 0), ints(axis(x)), {"batch_dims": batch}


def scatter(x):
    outer, depth = sizes(between(0, 2)), between(0, x.ndim)
    return numbers([*outer, depth], 0, 0), data(*near([*outer, *x.shape[depth:]]))


def blocks(x):
    n = between(1, 2)
    return data(pick([2, 4]), *x.shape), numbers(n, 1, 2), numbers([n, 2], 0, 1)


def band():
    return ints(sorted(numbers(between(1, 2), -2, 2)))


# Each takes a tensor, and gives an op's operands, and perhaps its attributes after them.
# A plain integer stays a constant, where TensorFlow would infer wrong sizes from an unknown one.
GENERATORS = {
    **dict.fromkeys(["Shape", "Size", "Rank", "ZerosLike", "Where", "Unique", "Diag", "DiagPart"], lambda x: [x]),
    **dict.fromkeys(["MatrixDiag", "MatrixDiagPart"], lambda x: [x]),
    "Fill": lambda x: (ints(x.shape), data()),
    "Range": lambda _: (numbers((), -5, 5), numbers((), -5, 9), numbers((), -2, 3)),
    "Reshape": lambda x: (x, ints([pick([size, size, -1]) for size in shuffled(near(x.shape))][: between(1, 4)])),
    "Squeeze": lambda x: (x, {"axis": [axis(x) for _ in range(between(0, 2))]}),
    "ExpandDims": lambda x: (x, ints(axis(x, 1))),
    "Transpose": lambda x: (x, ints([at - pick([0, 0, x.ndim]) for at in shuffled(near(range(x.ndim)))])),
    "Tile": lambda x: (x, numbers(near([x.ndim]), 0, 3)),
    "BroadcastTo": lambda x: (x, ints(sizes(between(0, 1)) + [3 if size == 1 else size for size in near(x.shape)])),
    "BroadcastArgs": lambda x: (ints(x.shape), ints(sizes())),
    "Bitcast": lambda x: (x, {"type": pick([tf.int8, tf.int64, tf.float32])}),
    "ConcatV2": concat,
    "Pack": lambda x: ([x, data(*near(x.shape))], {"axis": axis(x, 1)}),
    "Unpack": lambda x: (x, {"num": between(1, 2), "axis": axis(x)}),
    "Split": lambda x: (ints(axis(x)), x, {"num_split": between(1, 3)}),
    "SplitV": lambda x: (x, numbers(2, -1, 2), axis(x), {"num_split": 2}),
    "Slice": lambda x: (x, numbers(x.ndim, 0, 1), numbers(near([x.ndim]), -1, 2)),
    "StridedSlice": strided,
    "Pad": lambda x: (x, numbers(near([x.ndim, 2]), 0, 2)),
    "GatherV2": gather,
    "GatherNd": lambda x: (x, scatter(x)[0]),
    "ScatterNd": lambda x: (*scatter(x), ints(x.shape)),
    "TensorScatterAdd": lambda x: (x, *scatter(x)),
    "OneHot": lambda x: (x, numbers((), -1, 4), data(), data(), {"axis": between(-1, 3)}),
    "TopKV2": lambda x: (x, numbers((), 0, 3)),
    "ReverseV2": lambda x: (x, ints([axis(x)])),
    "UniqueV2": lambda x: (x, ints([axis(x)][: between(0, 3)])),
    "DynamicPartition": lambda x: (x, numbers(near(x.shape[: between(0, 2)]), 0, 1), {"num_partitions": 2}),
    "DynamicStitch": lambda x: ([ints([0, 2]), ints(1)], [data(2, *x.shape), data(*near(x.shape))]),
    "SpaceToBatchND": blocks,
    "BatchToSpaceND": blocks,
    **dict.fromkeys(["SpaceToDepth", "DepthToSpace"], lambda _: (data(*sizes(4)), {"block_size": 2})),
    "MatrixSetDiag": lambda x: (x, data(*near([*x.shape[:-2], min(x.shape[-2:], default=0)]))),
    "MatrixDiagV3": lambda x: (data(*x.shape, 2, 3), band(), pick([-1, -1, 6]), pick([-1, -1, 5]), data()),
    "MatrixDiagPartV3": lambda x: (x, band(), data()),
}
