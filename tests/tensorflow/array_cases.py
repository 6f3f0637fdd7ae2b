"""Prints generated ops that move data, with what TensorFlow infers of them and what they give when they run.

    array_cases.py SEED ROUNDS

Each case is a line of JSON. The generators aim near the edge of what is valid, so many cases don't run.
"""

import inspect
import json
import random
import sys

import numpy as np
import tensorflow as tf

pick, between = random.choice, random.randint
ELEMENTS = {"int32": "i32", "int64": "i64", "int8": "i8", "float32": "f32", "bool": "i1"}
RENAMED = {("Squeeze", "axis"): "squeeze_dims"}


def ints(values):
    return np.array(values, np.int32)


def numbers(shape, low, high):
    return np.random.randint(low, high + 1, shape, np.int32)


def data(*shape):
    return numbers(shape, 0, 9)


def sizes(rank=None):
    return [pick([0, 1, 1, 2, 2, 3, 4, 4, 6]) for _ in range(between(0, 3) if rank is None else rank)]


def near(shape):
    return [size + (random.random() < 0.05) for size in shape]


def axis(x, added=0):
    return between(-x.ndim - added - (random.random() < 0.1), max(x.ndim + added - 1, 0))


def shuffled(items):
    return random.sample(list(items), len(items))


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


def type_text(tensor):
    shape = ["*"] if tensor.shape.rank is None else ["?" if size is None else size for size in tensor.shape]
    return "x".join(map(str, [*shape, ELEMENTS[tensor.dtype.name]]))


def apply(name, operands, attributes, convert):
    op = getattr(tf.raw_ops, name)
    inputs = dict(zip(inspect.signature(op).parameters, tf.nest.map_structure(convert, operands)))
    try:
        return tf.nest.flatten(op(**inputs, **attributes))
    except (ValueError, tf.errors.OpError):
        return None


def case(name):
    operands = list(GENERATORS[name](data(*sizes())))
    attributes = operands.pop() if isinstance(operands[-1], dict) else {}
    texts = []

    def blurred(operand):
        array = ints(operand)
        if isinstance(operand, int) or (array.size <= 8 and random.random() < 0.75):
            tensor = tf.constant(array)
            texts.append(f"{type_text(tensor)} = {array.tolist() if array.size else ' '}")
        else:
            shape = [None if random.random() < 0.25 else size for size in array.shape]
            tensor = tf.compat.v1.placeholder(array.dtype, None if random.random() < 0.15 else shape)
            texts.append(type_text(tensor))
        return tensor

    with tf.Graph().as_default():
        inferred = apply(name, operands, attributes, blurred)
    results = apply(name, operands, attributes, tf.constant)
    return {
        "name": name,
        "operands": texts,
        "attributes": {RENAMED.get((name, key), key): value for key, value in attributes.items() if key != "type"},
        "inferred": inferred and [type_text(tensor) for tensor in inferred],
        "results": results
        and [{"type": type_text(each), "elements": each.numpy().ravel().tolist()} for each in results],
    }


random.seed(int(sys.argv[1]))
np.random.seed(int(sys.argv[1]))
for op_name in list(GENERATORS) * int(sys.argv[2]):
    print(json.dumps(case(op_name)))
