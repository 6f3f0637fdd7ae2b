"""Writes .tflite files into a folder, and beside each what TensorFlow's importer makes of it.

Some come from the real converter. The rest hold what it doesn't write, and are put together from the schema's classes.
"""

import os
import sys
import traceback
from pathlib import Path

import flatbuffers
import numpy as np
import tensorflow as tf
from flatbuffers import flexbuffers
from tensorflow.compiler.mlir.lite.python import wrap_converter
from tensorflow.lite.python import schema_py_generated as schema

RANDOM = np.random.default_rng(0)
OPS = tf.lite.OpsSet


def weights(*shape):
    return RANDOM.normal(size=shape).astype(np.float32)


def convert(function, *specs, owner=None, **settings):
    concrete = tf.function(function, autograph=False).get_concrete_function(*specs)
    converter = tf.lite.TFLiteConverter.from_concrete_functions([concrete], owner or tf.Module())
    for name, value in settings.items():
        setattr(converter.target_spec if name.startswith("supported") else converter, name, value)
    return converter.convert()


def many_ops(x, image, volume, numbers, flags):
    raw, nn, math = tf.raw_ops, tf.nn, tf.math
    unary = [tf.abs, math.ceil, tf.cos, tf.sin, tf.exp, tf.floor, math.log, tf.negative, tf.round, math.rsqrt, tf.sqrt]
    unary += [tf.square, tf.sign, tf.tanh, tf.sigmoid, nn.relu, nn.relu6, nn.elu, nn.softmax, nn.log_softmax, nn.gelu]
    unary += [nn.leaky_relu, tf.transpose, tf.linalg.diag, tf.zeros_like, math.cumsum, tf.shape, tf.argmax, tf.argmin]
    binary = [tf.add, tf.subtract, tf.multiply, tf.divide, tf.pow, tf.maximum, tf.minimum, tf.atan2, math.floormod]
    binary += [math.floordiv, math.squared_difference, tf.equal, tf.not_equal, tf.less, tf.less_equal, tf.greater]
    reductions = [tf.reduce_sum, tf.reduce_mean, tf.reduce_max, tf.reduce_min, tf.reduce_prod]
    segments = [math.unsorted_segment_max, math.unsorted_segment_min, math.unsorted_segment_prod]
    y, spectrum = tf.reverse(x, [0]), tf.signal.rfft2d(x)
    return [
        [op(x) for op in unary],
        [op(x, y) for op in [*binary, tf.greater_equal, tf.matmul]],
        [op(x, 1, keepdims=True) for op in reductions],
        [op(x, numbers, 3) for op in [*segments, math.unsorted_segment_sum]],
        [tf.reduce_any(flags), tf.reduce_all(flags), flags & ~flags[::-1], flags | np.array([True, False, True, True])],
        [tf.where(flags), tf.where(flags, x, y), raw.Select(condition=x > 1, x=x, y=y), tf.add_n([x, y, x])],
        [tf.concat([x, y], 1), tf.stack([x, y], 1), tf.unstack(x), tf.split(x, 2), tf.split(x, [1, 3], 1), x[1:, ::2]],
        [tf.slice(x, numbers[:2], [1, 1]), tf.tile(x, [2, 1]), tf.gather(x, numbers, axis=1), tf.one_hot(numbers, 5)],
        [tf.gather_nd(x, numbers[:, None]), tf.scatter_nd(numbers[:, None], x, [8, 4]), tf.unique(numbers)],
        [tf.pad(x, [[1, 1], [0, 2]], mode) for mode in ["CONSTANT", "REFLECT", "SYMMETRIC"]],
        [tf.pad(x, [[1, 1], [0, 2]], constant_values=2), math.top_k(x, 2), tf.reverse_sequence(x, numbers, 1, 0)],
        [math.segment_sum(x, numbers), tf.linalg.set_diag(x, y[0]), tf.fill(numbers, 1.0), tf.range(numbers[0])],
        [tf.broadcast_to(x, numbers), tf.broadcast_dynamic_shape(numbers, numbers[:2]), tf.bitcast(x, tf.int32)],
        [tf.bitwise.bitwise_xor(numbers, 3), tf.bitwise.right_shift(numbers, 1), tf.cast(x, tf.int64)],
        [raw.Bucketize(input=x, boundaries=[0.1, 2.5]), tf.random.uniform([2], seed=7), tf.random.normal([2])],
        [tf.random.categorical(x, 2), math.real(spectrum), math.imag(spectrum), tf.abs(spectrum * (1 + 2j))],
        [tf.clip_by_value(x, 0, 1), tf.clip_by_value(y, -1, 1), x * nn.relu6(x + 3) * (1 / 6), nn.l2_normalize(x, -1)],
        [raw.SparseToDense(sparse_indices=numbers, output_shape=[9], sparse_values=x[0], default_value=0.0)],
        [tf.image.non_max_suppression_with_scores(x, y[0], 2, soft_nms_sigma=0.5)],
        [nn.conv2d(image, weights(3, 3, 4, 2), [1, 2, 1, 1], "VALID"), nn.lrn(image, 2, 0.5, 0.25, 0.75)],
        [nn.depthwise_conv2d(image, weights(3, 3, 4, 2), [1] * 4, "SAME"), nn.max_pool2d(image, (2, 3), 2, "SAME")],
        [nn.avg_pool2d(image, 2, (1, 2), "VALID"), nn.depth_to_space(image, 2), nn.space_to_depth(image, 2)],
        [nn.conv2d_transpose(image, weights(3, 3, 2, 4), [1, 16, 16, 2], 2), tf.image.resize(image, [3, 5])],
        [tf.image.resize(image, [3, 5], "nearest"), tf.space_to_batch(image, [2, 2], [[0, 0], [0, 0]])],
        [tf.batch_to_space(tf.tile(image, [4, 1, 1, 1]), [2, 2], [[0, 0], [0, 0]])],
        [nn.conv3d(volume, weights(2, 2, 2, 2, 3), [1, 1, 2, 1, 1], "SAME")],
        [nn.conv3d_transpose(volume, weights(2, 2, 2, 3, 2), [1, 8, 8, 8, 3], 2)],
    ]


def stateful():
    owner = tf.Module()
    owner.total = tf.Variable(weights(4))
    owner.table = tf.lookup.StaticHashTable(tf.lookup.KeyValueTensorInitializer(["a", 'é"'], np.int64([1, 2])), -1)

    def loop(x):
        doubled = tf.while_loop(lambda x: tf.reduce_sum(x) < 9, lambda x: [x * 2], [x])[0]
        return owner.total.assign_add(tf.cond(x[0] > 0, lambda: tf.sin(doubled), lambda: tf.math.erf(x)))

    owner.loop = tf.function(loop, [tf.TensorSpec([4])], autograph=False)
    owner.find = tf.function(lambda key: [owner.table[key], owner.table.size()], [tf.TensorSpec([None], tf.string)])
    folder = str(Path(sys.argv[1], "stateful"))
    tf.saved_model.save(owner, folder, {"loop": owner.loop, "find": owner.find})
    converter = tf.lite.TFLiteConverter.from_saved_model(folder)
    converter.target_spec.supported_ops = [OPS.TFLITE_BUILTINS, OPS.SELECT_TF_OPS]
    return converter.convert()


def converted():
    image, kernel, matrix = tf.TensorSpec([1, 8, 8, 4]), weights(3, 3, 4, 12), weights(768, 16)
    pruned = matrix * (RANDOM.random((192, 1, 16)) > 0.9).repeat(4, 1).reshape(768, 16)

    def pruned_layers(x):
        return after(x, pruned)

    def layers(x):
        return after(x, matrix)

    def after(x, matrix):
        features = tf.nn.relu(tf.nn.conv2d(x, kernel, 1, "SAME") + weights(12))
        return tf.nn.softmax(tf.reshape(tf.sin(features), [1, -1]) @ matrix)

    small = {"optimizations": [tf.lite.Optimize.DEFAULT]}
    calibrated = {**small, "representative_dataset": lambda: ([weights(1, 8, 8, 4)] for _ in range(2))}
    wide = [OPS.EXPERIMENTAL_TFLITE_BUILTINS_ACTIVATIONS_INT16_WEIGHTS_INT8, OPS.TFLITE_BUILTINS]
    inputs = [([4, 4],), ([1, 8, 8, 4],), ([1, 4, 4, 4, 2],), ([4], tf.int32), ([4], tf.bool)]
    sparse = [tf.lite.Optimize.EXPERIMENTAL_SPARSITY]
    return {
        "many-ops": convert(
            lambda *given: tf.nest.flatten(many_ops(*given)), *(tf.TensorSpec(*each) for each in inputs)
        ),
        "stateful": stateful(),
        "int8": convert(layers, image, **calibrated),
        "int16": convert(layers, image, **calibrated, supported_ops=wide),
        "calibrated": convert(layers, image, **calibrated, _experimental_calibrate_only=True),
        "dynamic-range": convert(layers, image, **small),
        "float16": convert(layers, image, **small, supported_types=[tf.float16]),
        "sparse": convert(pruned_layers, image, optimizations=sparse),
        "sparse-int8": convert(pruned_layers, image, optimizations=sparse + small["optimizations"]),
        "buffers-after": convert(layers, image, _experimental_use_buffer_offset=True),
    }


class Builder:
    """A model whose nodes take new inputs, unless they are given tensors."""

    def __init__(self):
        self.model = schema.ModelT(3, [], [], buffers=[schema.BufferT()], metadata=[])
        self.start("main")

    def start(self, name):
        self.graph = schema.SubGraphT([], [], [], [], name)
        self.model.subgraphs.append(self.graph)

    def buffer(self, data):
        self.model.buffers.append(schema.BufferT(np.frombuffer(bytes(data), np.uint8)))
        return len(self.model.buffers) - 1

    def tensor(self, shape, kind="FLOAT32", data=None, **fields):
        number, buffer = len(self.graph.tensors), 0 if data is None else self.buffer(data)
        name = f"{self.graph.name}/{number}"
        self.graph.tensors.append(
            schema.TensorT(shape, getattr(schema.TensorType, kind), buffer, name, hasRank=True, **fields)
        )
        return number

    def input(self, shape, kind="FLOAT32", **fields):
        self.graph.inputs.append(self.tensor(shape, kind, **fields))
        return self.graph.inputs[-1]

    def node(self, code, inputs, outputs, table=None, **options):
        number = getattr(schema.BuiltinOperator, code)
        self.model.operatorCodes.append(schema.OperatorCodeT(min(number, 127), builtinCode=number))
        inputs = [each if isinstance(each, int) else self.input(each) for each in inputs]
        outputs = [each if isinstance(each, int) else self.tensor(each) for each in outputs]
        op = schema.OperatorT(len(self.model.operatorCodes) - 1, inputs, outputs)
        if table and hasattr(schema.BuiltinOptions, table):
            op.builtinOptionsType, op.builtinOptions = (
                getattr(schema.BuiltinOptions, table),
                getattr(schema, f"{table}T")(**options),
            )
        elif table:
            op.builtinOptions2Type, op.builtinOptions2 = (
                getattr(schema.BuiltinOptions2, table),
                getattr(schema, f"{table}T")(**options),
            )
        self.graph.operators.append(op)
        self.graph.outputs += outputs
        return outputs[0]

    def hlo(self, name, inputs, outputs, **options):
        table = f"Stablehlo{name.title().replace('_', '')}Options" if options else None
        return self.node(f"STABLEHLO_{name}", inputs, outputs, table, **options)

    def bytes(self):
        builder = flatbuffers.Builder()
        builder.Finish(self.model.Pack(builder), b"TFL3")
        return bytes(builder.Output())


def scaled(*scales, axis=0):
    return {
        "quantization": schema.QuantizationParametersT(
            scale=scales, zeroPoint=[0] * len(scales), quantizedDimension=axis
        )
    }


def rare_builtins():
    b = Builder()

    def state(shape):
        return b.tensor(shape, isVariable=True)

    def cell(peepholes=(-1, -1, -1), projection=(-1, -1)):
        return [[3, 2]] * 4 + [[3, 3]] * 4 + list(peepholes) + [[3]] * 4 + list(projection)

    b.node(
        "LSTM",
        [[1, 2], *cell(), state([1, 3]), state([1, 3])],
        [[1, 3]],
        "LSTMOptions",
        cellClip=0.1,
        fusedActivationFunction=4,
    )
    b.node(
        "LSTM", [[1, 2], [1, 3], [12, 5], [12], [1, 3]], [[1, 3], [1, 3], [1, 5], [1, 12]], "LSTMOptions", kernelType=1
    )
    inputs = [[1, 5, 2], *cell(), state([1, 3]), state([1, 3])]
    b.node("UNIDIRECTIONAL_SEQUENCE_LSTM", inputs, [[1, 5, 3]], "UnidirectionalSequenceLSTMOptions", projClip=2)
    calibration = schema.QuantizationParametersT([-1.5], [2.1])
    b.graph.operators[-1].intermediates = [b.tensor([0], quantization=calibration) for _ in range(5)]
    inputs = [[5, 1, 2], *cell([[3]] * 3, [[3, 3], [3]]) * 2, *(state([1, 3]) for _ in range(4))]
    b.node("BIDIRECTIONAL_SEQUENCE_LSTM", inputs, [[5, 1, 3]] * 2, "BidirectionalSequenceLSTMOptions")
    b.node(
        "UNIDIRECTIONAL_SEQUENCE_RNN",
        [[1, 5, 2], [3, 2], [3, 3], [3], state([1, 3])],
        [[1, 5, 3]],
        "SequenceRNNOptions",
    )
    b.node("SVDF", [[1, 2], [4, 2], [4, 5], [2], state([1, 20])], [[1, 2]], "SVDFOptions", rank=2)
    b.node("FAKE_QUANT", [[2]], [[2]], "FakeQuantOptions", min=-1, max=0.3, numBits=8)
    b.node("RESHAPE", [[2, 3]], [[6]], "ReshapeOptions", newShape=[-1])
    b.node("RESHAPE", [[2, 3]], [[3, 2]], "ReshapeOptions", newShape=[3, 2])
    b.node("RESHAPE", [[2, 3], b.tensor([1, 2], "INT32", np.int32([3, 2]))], [[3, 2]])
    b.node("SQUEEZE", [[1, 3]], [[3]], "SqueezeOptions", squeezeDims=[0])
    b.node("EXPAND_DIMS", [[3], b.input([], "INT32")], [[1, 3]])
    b.node("RANK", [[3]], [b.tensor([], "INT32")])
    b.node("DILATE", [[3], b.tensor([1], "INT32", np.int32([2])), []], [[5]], "DilateOptions")
    b.node("DYNAMIC_UPDATE_SLICE", [[3], [1], b.input([1], "INT32")], [[3]])
    b.node(
        "NON_MAX_SUPPRESSION_V4",
        [[3, 4], [3], b.input([], "INT32"), [], []],
        [b.tensor([2], "INT32"), b.tensor([], "INT32")],
    )
    b.node(
        "FULLY_CONNECTED",
        [[1, 21], b.tensor([7, 21], "INT4", RANDOM.bytes(74), **scaled(0.5))],
        [[1, 7]],
        "FullyConnectedOptions",
    )
    b.node("DEQUANTIZE", [b.tensor([3], "INT4", b"\x8f\x07", **scaled(0.5))], [[3]])
    b.node("DEQUANTIZE", [b.tensor([3], "UINT8", b"\x01\x80\xff", **scaled(0.5))], [[3]])
    shared = b.tensor([2, 2], "INT8", b"\x01\x02\x03\xff", **scaled(0.5, 0.0))
    b.node("EMBEDDING_LOOKUP", [b.input([3], "INT32"), shared], [[3, 2]])
    for _ in range(3):
        b.node("DEQUANTIZE", [shared], [[2, 2]])
    slope, codes = b.tensor([2], "INT8", b"\x01\x02", **scaled(0.5)), b.input([2, 2], "INT8", **scaled(0.5))
    b.node("PRELU", [codes, slope], [b.tensor([2, 2], "INT8", **scaled(0.5))])
    b.node(
        "BATCH_MATMUL",
        [codes, b.tensor([2, 2], "INT8", b"1234", **scaled(0.5))],
        [b.tensor([2, 2], "INT8", **scaled(0.5))],
        "BatchMatMulOptions",
    )
    b.node("ADD", [[3], b.tensor([3], data=np.float32([np.nan, np.inf, -0.0]))], [[3]], "AddOptions")
    for kind, size in {
        "BFLOAT16": 2,
        "FLOAT16": 2,
        "FLOAT64": 8,
        "UINT16": 2,
        "UINT32": 4,
        "INT64": 8,
        "COMPLEX64": 8,
    }.items():
        b.node("CAST", [b.tensor([2], kind, RANDOM.bytes(2 * size))], [[2]])
    b.node("CAST", [b.tensor([11, 11], "BOOL", RANDOM.random(121) > 0.5)], [[11, 11]])
    return b.bytes()


def ordered():
    b = Builder()
    for code in ["SIN", "COS", "EXP"]:
        b.node(code, [[2]], [[2]])
    b.model.metadata.append(schema.MetadataT("model_control_dependencies", b.buffer([1, 1, 1, 0, 4])))
    return b.bytes()


def stablehlo():
    b = Builder()
    index, flag = b.input([], "INT32"), b.input([2], "BOOL")
    for name in "LOGISTIC ABS COSINE EXPONENTIAL FLOOR LOG NEGATE RSQRT TANH".split():
        b.hlo(name, [[2]], [[2]])
    for name in "ADD DIVIDE MULTIPLY MAXIMUM MINIMUM POWER REMAINDER SUBTRACT".split():
        b.hlo(name, [[2], [2]], [[2]])
    for name in ["AND", "OR"]:
        b.hlo(name, [index, index], [b.tensor([], "INT32")])
    b.hlo("RESHAPE", [[2]], [[1, 2]])
    b.hlo("CLAMP", [[2]] * 3, [[2]])
    b.hlo("SELECT", [flag, [2], [2]], [[2]])
    b.hlo("CONVERT", [index], [[]])
    b.hlo("DYNAMIC_UPDATE_SLICE", [[4], [2], index], [[4]])
    b.hlo("CONCATENATE", [[2], [3]], [[5]], dimension=0)
    b.hlo("BROADCAST_IN_DIM", [[]], [[2]], broadcastDimensions=[])
    b.hlo("SLICE", [[4]], [[2]], startIndices=[0], limitIndices=[4], strides=[2])
    b.hlo("DYNAMIC_SLICE", [[4], index], [[2]], sliceSizes=[2])
    b.hlo("PAD", [[2], []], [[6]], edgePaddingLow=[1], edgePaddingHigh=[2], interiorPadding=[1])
    b.hlo("IOTA", [], [[2]], iotaDimension=0)
    b.hlo("TRANSPOSE", [[2, 3]], [[3, 2]], permutation=[1, 0])
    for kind in range(3):
        b.hlo("COMPARE", [[2], [2]], [b.tensor([2], "BOOL")], comparisonDirection=kind + 2, compareType=kind)
    for precision in [[], [0, 0], [2, 1]]:
        b.hlo(
            "DOT_GENERAL",
            [[2, 3], [3, 4]],
            [[2, 4]],
            lhsContractingDimensions=[1],
            rhsContractingDimensions=[0],
            precisionConfig=precision,
        )
    layout = dict(
        inputFeatureDimension=2, outputFeatureDimension=2, kernelInputFeatureDimension=1, kernelOutputFeatureDimension=2
    )
    layout |= dict(
        inputSpatialDimensions=[1],
        outputSpatialDimensions=[1],
        kernelSpatialDimensions=[0],
        featureGroupCount=1,
        batchGroupCount=1,
    )
    b.hlo("CONVOLUTION", [[1, 4, 2], [3, 2, 5]], [[1, 2, 5]], **layout, windowReversal=[False])
    b.hlo(
        "CONVOLUTION",
        [[1, 4, 2], [3, 2, 5]],
        [[1, 2, 5]],
        **layout,
        windowReversal=[True],
        windowStrides=[2],
        padding=[1, 0],
    )
    rows = b.input([2, 1], "INT32")
    b.hlo(
        "GATHER",
        [[4, 3], rows],
        [[2, 3]],
        offsetDims=[1],
        collapsedSliceDims=[0],
        startIndexMap=[0],
        indexVectorDim=1,
        sliceSizes=[1, 3],
    )
    scatter = dict(
        updateWindowDims=[1], insertedWindowDims=[0], scatterDimsToOperandDims=[0], indexVectorDim=1, uniqueIndices=True
    )
    b.hlo("SCATTER", [[4, 3], rows, [2, 3]], [[4, 3]], **scatter, updateComputationSubgraphIndex=1)
    b.hlo("REDUCE", [[4], []], [[]], dimensions=[0], bodySubgraphIndex=2)
    window = dict(windowDimensions=[2], windowStrides=[2], baseDilations=[1], windowDilations=[1], padding=[0, 0])
    b.hlo("REDUCE_WINDOW", [[4], []], [[2]], **window, bodySubgraphIndex=3)
    b.hlo("SORT", [[4]], [[4]], dimension=0, isStable=True, comparatorSubgraphIndex=4)
    b.hlo("WHILE", [[], []], [[], []], condSubgraphIndex=5, bodySubgraphIndex=6)
    b.hlo(
        "RNG_BIT_GENERATOR", [b.input([2], "UINT64")], [b.tensor([2], "UINT64"), b.tensor([3], "UINT32")], algorithm=2
    )
    extra = list(flexbuffers.Dumps({"mode": "fast"}))
    b.hlo("CUSTOM_CALL", [[2]], [[2]], callTargetName="mine", backendConfig="x", apiVersion=1, customAttributes=extra)
    pair = {"TENSOR_SHAPE": [1, 2], "TENSOR_TYPE": schema.TensorType.INT32, "TENSOR_DATA": [4, 5]}
    extra = list(
        flexbuffers.Dumps(
            {"axes": [1, -2], "eps": 0.5, "epsilon": 2.0, "on": True, "mode": "fast", "_TENSOR_V1_pair": pair}
        )
    )
    b.node(
        "STABLEHLO_COMPOSITE",
        [[], []],
        [[]],
        "StableHLOCompositeOptions",
        name="my.add",
        decompositionSubgraphIndex=7,
        compositeAttributes=extra,
    )
    for number in range(1, 8):
        b.start(f"part{number}")
        if number in (4, 5):
            b.hlo("COMPARE", [[], []], [b.tensor([], "BOOL")], comparisonDirection=5)
        else:
            b.hlo("ADD", [[], []], [[]])
        if number == 6:
            b.graph.outputs.append(0)
    return b.bytes()


def write_import(path):
    """In a child, since the importer aborts on some files."""
    if os.fork() == 0:
        try:
            path.with_suffix(".mlir").write_text(wrap_converter.wrapped_flat_buffer_file_to_mlir(str(path), True))
        finally:
            os._exit(0)
    os.wait()


def node_error(content, kernels, shape):
    interpreter = tf.lite.Interpreter(model_content=content, experimental_op_resolver_type=kernels)
    interpreter.resize_tensor_input(0, shape)
    try:
        interpreter.allocate_tensors()
    except RuntimeError:
        return traceback.format_exc()
    raise AssertionError("The runtime took an input of the wrong size.")


def main():
    models = {**converted(), "rare-builtins": rare_builtins(), "ordered": ordered(), "stablehlo": stablehlo()}
    for name, content in models.items():
        path = Path(sys.argv[1], f"{name}.tflite")
        path.write_bytes(content)
        write_import(path)
    resolvers = tf.lite.experimental.OpResolverType
    own = node_error(models["int8"], resolvers.BUILTIN_WITHOUT_DEFAULT_DELEGATES, [1, 8, 8, 3])
    Path(sys.argv[1], "node-error.txt").write_text(own)
    Path(sys.argv[1], "delegate-error.txt").write_text(node_error(models["int8"], resolvers.AUTO, [1, 5, 5, 4]))


if __name__ == "__main__":
    main()
