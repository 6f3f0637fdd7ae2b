"""Converts small models, sound and with an outlier in one layer, into a folder: make_models.py FOLDER"""

import os
import sys
from pathlib import Path

os.environ["TF_CPP_MIN_LOG_LEVEL"] = "3"

import numpy
import tensorflow as tf

folder = Path(sys.argv[1])
SHAPES = {"conv0": (3, 3, 3, 16), "conv1": (3, 3, 16, 16), "dense2": (256, 16), "dense3": (16, 8)}
IMAGE = tf.TensorSpec((None, 8, 8, 3), name="image")


def network(plant=lambda weights, biases: None):
    random = numpy.random.RandomState(0)
    weights = {name: random.normal(0, numpy.prod(shape[:-1]) ** -0.5, shape) for name, shape in SHAPES.items()}
    biases = {name: random.normal(0, 0.1, shape[-1]) for name, shape in SHAPES.items()}
    # The first channel of each hidden layer is always zero.
    for name in ("conv0", "conv1", "dense2"):
        weights[name][..., 0], biases[name][0] = 0, -1
    plant(weights, biases)

    def call(x):
        for name in SHAPES:
            w, b = weights[name].astype("float32"), biases[name].astype("float32")
            with tf.name_scope(name):
                if name == "dense2":
                    x = tf.reshape(tf.nn.avg_pool2d(x, 2, 2, "VALID"), (-1, 256))
                x = tf.nn.bias_add(tf.nn.conv2d(x, w, 1, "SAME") if "conv" in name else x @ w, b)
                x = tf.nn.softmax(x) if name == "dense3" else tf.nn.relu(x)
        return x

    return tf.function(call).get_concrete_function(IMAGE)


def large_bias(layer):
    """It stretches the range of the layer's result."""
    return lambda weights, biases: biases[layer].put(1, 300)


def large_weight(layer, size):
    """It meets only zeros, so the float model is unharmed."""
    return lambda weights, biases: weights[layer].put(range(1, 7), size)


def write(name, converter, kind="float"):
    random = numpy.random.RandomState(1)
    if kind != "float":
        converter.optimizations = [tf.lite.Optimize.DEFAULT]
    if kind == "int8":
        converter.representative_dataset = lambda: ([random.uniform(0, 4, (8, 8, 8, 3)).astype("f")] for _ in range(8))
        converter.inference_input_type, converter.inference_output_type = tf.int8, tf.uint8
    if kind == "float16":
        converter.target_spec.supported_types = [tf.float16]
    (folder / f"{name}.{kind}.tflite").write_bytes(converter.convert())


def converter_of(function):
    return tf.lite.TFLiteConverter.from_concrete_functions([function])


def past_float16(weights, biases):
    weights["conv1"] *= 1e7


for name, function, kinds in [
    ("sound", network(), ["int8", "dynamic", "float16"]),
    ("bias-conv0", network(large_bias("conv0")), ["int8"]),
    ("bias-dense2", network(large_bias("dense2")), ["int8"]),
    ("weight-conv1", network(large_weight("conv1", 50)), ["int8", "dynamic"]),
    ("weight-dense2", network(large_weight("dense2", 50)), ["dynamic"]),
    ("huge-conv1", network(past_float16), ["float16"]),
]:
    for kind in ["float", *kinds]:
        write(name, converter_of(function), kind)


class Odd(tf.Module):
    def __init__(self, shift):
        self.shift = shift

    @tf.function(input_signature=[tf.TensorSpec((None, 4), name="x")])
    def roots(self, x):
        return {"root": tf.sqrt(x + self.shift), "zero": tf.nn.relu(-tf.abs(x))}

    @tf.function(input_signature=[tf.TensorSpec((2,), tf.int32, name="ids")])
    def look_up(self, ids):
        return {"rows": tf.gather(tf.constant([1.0, 2.0, 3.0]) + self.shift, ids)}


for shift in (0, 1):
    odd, path = Odd(float(shift)), str(folder / f"odd{shift}")
    tf.saved_model.save(odd, path, {"roots": odd.roots, "look_up": odd.look_up})
    write(f"odd{shift}", tf.lite.TFLiteConverter.from_saved_model(path))

erf = tf.function(lambda x: tf.math.erf(tf.math.erf(x)) + 1).get_concrete_function(IMAGE)
flex, custom = converter_of(erf), converter_of(erf)
flex.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS, tf.lite.OpsSet.SELECT_TF_OPS]
custom.allow_custom_ops = True
write("flex", flex)
write("custom", custom)

image = numpy.random.RandomState(2).uniform(0, 4, (3, 8, 8, 3)).astype("float32")
numpy.savez(folder / "right.npz", image=image)
numpy.savez(folder / "bright.npz", image * 50)
numpy.savez(folder / "ids.npz", ids=numpy.array([2, 0], "int32"))
os._exit(0)
