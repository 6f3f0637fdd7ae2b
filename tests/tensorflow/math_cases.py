"""Generators of the ops that compute."""

import contextlib
import inspect

import numpy as np
import tensorflow as tf
from operands import axis, between, data, ints, near, numbers, pick, sizes

EQUATIONS = [
    "ij,jk->ik",
    "...ij,...jk->...ik",
    "i...j,j...->...i",
    "bij,bj->b",
    "ii->i",
    "ij->ji",
    "i,j->ij",
    "...i->...",
]


def floats(*shape):
    return np.asarray(np.random.random(shape), np.float32)


def flags(*shape):
    return np.asarray(numbers(shape, 0, 1), bool)


def solid(rank):
    """Sizes with no zero, on which some kernels abort."""
    return [between(1, 6) for _ in range(rank)]


def partner(shape):
    """A shape that mostly broadcasts with this one."""
    return [pick([size, size, 1]) for size in near(shape)][between(0, len(shape)) :]


def coin(*names):
    return {name: pick([False, True]) for name in names}


def laid_out(batch, spatial, channels, data_format):
    return [batch, channels, *spatial] if data_format.startswith("NC") else [batch, *spatial, channels]


def window(rank, paddings=("SAME", "VALID"), **steps):
    """The attributes of a window. `steps` gives the greatest entry of each list."""
    spatial = "DHW"[5 - rank :]
    data_format = pick([f"N{spatial}C", f"N{spatial}C", f"NC{spatial}"])
    attributes = {"data_format": data_format, "padding": pick(paddings)}
    for name, most in steps.items():
        attributes[name] = laid_out(1, [between(1, most) for _ in spatial], 1, data_format)
    if attributes["padding"] == "EXPLICIT":
        edges = laid_out([0, 0], [[between(0, 1), between(0, 1)] for _ in spatial], [0, 0], data_format)
        attributes["explicit_paddings"] = [edge for pair in edges for edge in pair]
    return attributes


def image(channels, attributes):
    data_format = attributes["data_format"]
    # Pooling in three dimensions crashes where its result would be empty.
    spatial = solid(2) if len(data_format) == 4 else numbers(3, 2, 5)
    return floats(*laid_out(between(1, 2), spatial, channels, data_format))


def convolution(rank):
    attributes = window(rank, ["SAME", "VALID", "EXPLICIT"][: 7 - rank], strides=3, dilations=pick([1, 2]))
    return image(2, attributes), floats(*numbers(rank - 2, 1, 3), *near([2]), between(1, 3)), attributes


def pooling(rank, *paddings):
    attributes = window(rank, ["SAME", "VALID", *paddings], strides=3, ksize=3 if rank == 4 else 2)
    return image(2, attributes), attributes


def forward(name, generate):
    """A case that runs, with its result after its operands. The gradients' kernels abort on others."""
    op = getattr(tf.raw_ops, name)
    while True:
        *operands, attributes = generate()
        with contextlib.suppress(tf.errors.OpError):
            output = op(**dict(zip(inspect.signature(op).parameters, operands)), **attributes).numpy()
            if output.size:
                return *operands, output, attributes


def convolution_gradient(name, rank, of_input):
    x, weights, *rest = forward(name, lambda: convolution(rank))
    return (ints(x.shape), weights, *rest) if of_input else (x, ints(weights.shape), *rest)


def max_pool_gradient(_):
    x, output, attributes = forward("MaxPool", lambda: pooling(4))
    return x, output, output, attributes


def average_pool_gradient(_):
    x, *rest = forward("AvgPool", lambda: pooling(4))
    return ints(x.shape), *rest


def batch_product(x, *transposes):
    attributes = coin(*transposes)
    rows, depth, columns = sizes(3)
    left, right = [rows, depth], near([depth, columns])
    left, right = [shape[:: -1 if attributes[name] else 1] for shape, name in zip([left, right], transposes)]
    return floats(*x.shape, *left), floats(*partner(x.shape), *right), attributes


def einsum(x):
    equation, size = pick(EQUATIONS), dict(zip("bijk", sizes(4)))
    terms = equation.split("->")[0].replace("...", ".").split(",")
    shapes = [[n for label in term for n in (partner(x.shape) if label == "." else [size[label]])] for term in terms]
    return [floats(*near(shape)) for shape in shapes], {"equation": equation}


def batch_norm(_):
    attributes = {"data_format": pick(["NHWC", "NCHW", "NDHWC"]), **coin("is_training")}
    return image(3, attributes), floats(3), floats(3), floats(3), floats(*near([3])), attributes


def square(x, side=None):
    side = between(1, 3) if side is None else side
    return np.tile(np.eye(side, dtype=np.float32), [*x.shape, 1, 1])


def cell(*leading):
    batch, width, units = solid(3)
    x, state, peephole = floats(*leading, batch, width), floats(batch, units), floats(units)
    return x, state, state, floats(width + units, 4 * units), peephole, peephole, peephole, floats(4 * units)


def patches(_):
    steps = {name: [1, *numbers(2, 1, 2).tolist(), 1] for name in ["ksizes", "strides", "rates"]}
    return floats(*solid(4)), {**steps, "padding": pick(["SAME", "VALID"])}


def each(names, generator):
    return dict.fromkeys(names.split(), generator)


GENERATORS = {
    **each(
        "AddV2 Sub Mul Div FloorDiv FloorMod Maximum Less NotEqual BitwiseAnd",
        lambda x: (x - ints(4), numbers(partner(x.shape), -3, 3)),
    ),
    "Equal": lambda x: (x, data(*partner(x.shape)), coin("incompatible_shape_error")),
    "LogicalOr": lambda x: (flags(*x.shape), flags(*partner(x.shape))),
    "Cast": lambda x: (x * ints(30), {"DstT": pick([tf.int8, tf.int64, tf.bool])}),
    "Select": lambda x: (flags(*near(x.shape[: pick([0, 1, 3])])), x, data(*near(x.shape))),
    "SelectV2": lambda x: (flags(*partner(x.shape)), x, data(*partner(x.shape))),
    "AddN": lambda x: [[x, data(*near(x.shape))]],
    "Betainc": lambda x: [floats(*pick([x.shape, x.shape, ()])) for _ in range(3)],
    **each("Sum Prod Max", lambda x: (x, ints([axis(x) for _ in range(between(0, 2))]), coin("keep_dims"))),
    **each("ArgMax Cumsum", lambda x: (x, ints(axis(x)))),
    "UnsortedSegmentSum": lambda x: (x, numbers(near(x.shape[: between(0, 2)]), 0, 0), numbers((), 1, 3)),
    "SegmentSum": lambda x: (x, numbers(x.shape[:1], 0, 0)),
    "SparseSegmentSumWithNumSegments": lambda x: (floats(2, *x.shape), ints([0, 1]), ints([0, 0]), numbers((), 1, 3)),
    "DenseBincount": lambda _: (data(*solid(between(1, 2))), numbers((), 0, 4), floats(0)),
    "MatMul": lambda _: batch_product(data(), "transpose_a", "transpose_b"),
    **each("BatchMatMul BatchMatMulV2", lambda x: batch_product(x, "adj_x", "adj_y")),
    "Einsum": einsum,
    **each("Conv2D DepthwiseConv2dNative", lambda _: convolution(4)),
    "Conv3D": lambda _: convolution(5),
    "Conv2DBackpropInput": lambda _: convolution_gradient("Conv2D", 4, of_input=True),
    "Conv2DBackpropFilter": lambda _: convolution_gradient("Conv2D", 4, of_input=False),
    "MaxPool": lambda _: pooling(4, "EXPLICIT"),
    "AvgPool": lambda _: pooling(4),
    "MaxPool3D": lambda _: pooling(5),
    "MaxPoolGrad": max_pool_gradient,
    "AvgPoolGrad": average_pool_gradient,
    "ExtractImagePatches": patches,
    "BiasAdd": lambda x: (floats(*near([2, 2]), *x.shape, 2), floats(2), {"data_format": pick(["NHWC", "NCHW"])}),
    "BiasAddGrad": lambda x: (floats(2, 3, *x.shape, 4), {"data_format": pick(["NHWC", "NCHW"])}),
    "FusedBatchNormV3": batch_norm,
    "SoftmaxCrossEntropyWithLogits": lambda _: (floats(2, 3), floats(*partner([2, 3]))),
    "SparseSoftmaxCrossEntropyWithLogits": lambda _: (floats(2, 3), numbers(near([2]), 0, 2)),
    **each("ResizeBilinear ResizeNearestNeighbor", lambda _: (floats(*solid(4)), numbers(near([2]), 1, 4))),
    "CropAndResize": lambda _: (floats(*solid(4)), floats(3, 4), numbers(near([3]), 0, 0), numbers(2, 1, 4)),
    "NonMaxSuppressionV4": lambda _: (
        *[floats(3, 4), floats(*near([3])), numbers((), 0, 5), floats(), floats()],
        coin("pad_to_max_output_size"),
    ),
    "RFFT2D": lambda _: (floats(*solid(between(0, 1)), 6, 6), numbers(2, 1, 6)),
    "IRFFT": lambda _: (floats(*solid(between(0, 1)), 4).astype(np.complex64), numbers(1, 1, 6)),
    **each("Cholesky MatrixDeterminant Lu", lambda x: [square(x)]),
    **each("MatrixSolve MatrixTriangularSolve", lambda x: (square(x, 2), floats(*partner(x.shape), *near([2, 3])))),
    "Qr": lambda x: (floats(*x.shape, *solid(2)), coin("full_matrices")),
    "Svd": lambda x: (floats(*x.shape, *solid(2)), coin("full_matrices")),
    "LSTMBlockCell": lambda _: cell(),
}
