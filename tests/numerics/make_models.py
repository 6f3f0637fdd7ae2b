"""Converts small models into a folder: make_models.py FOLDER

Starting TensorFlow takes seconds, so one model has a signature for each outlier, and one for none.
"""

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

    return tf.function(call, input_signature=[IMAGE])


def large_bias(layer):
    """It stretches the range of the layer's result."""
    return lambda weights, biases: biases[layer].put(1, 300)


def large_weight(layer, size):
    """It meets only zeros, so the float model is unharmed."""
    return lambda weights, biases: weights[layer].put(range(1, 7), size)


def past_float16(weights, biases):
    weights["conv1"] *= 1e7


def write(name, converter):
    (folder / f"{name}.tflite").write_bytes(converter.convert())


def saved(name, module, signatures):
    tf.saved_model.save(module, str(folder / name), signatures)
    return lambda: tf.lite.TFLiteConverter.from_saved_model(str(folder / name))


networks = {
    "sound": network(),
    "bias_conv0": network(large_bias("conv0")),
    "bias_dense2": network(large_bias("dense2")),
    "weight_conv1": network(large_weight("conv1", 50)),
    "weight_dense2": network(large_weight("dense2", 50)),
    "huge_conv1": network(past_float16),
}
new_converter = saved("networks", tf.Module(), networks)
write("float", new_converter())
int8, dynamic, float16 = converters = [new_converter() for _ in range(3)]
images = numpy.random.RandomState(1).uniform(0, 4, (64, 8, 8, 3)).astype("float32")
int8.representative_dataset = lambda: ((key, {"image": images}) for key in networks)
int8.inference_input_type, int8.inference_output_type = tf.int8, tf.uint8
float16.target_spec.supported_types = [tf.float16]
for name, converter in zip(("int8", "dynamic", "float16"), converters):
    converter.optimizations = [tf.lite.Optimize.DEFAULT]
    write(name, converter)


class Odd(tf.Module):
    def __init__(self, shift):
        self.shift = shift

    @tf.function(input_signature=[tf.TensorSpec((None, 4), name="x")])
    def roots(self, x):
        return {"root": tf.sqrt(x + self.shift), "zero": tf.nn.relu(-tf.abs(x))}

    @tf.function(input_signature=[tf.TensorSpec((2,), tf.int32, name="ids")])
    def look_up(self, ids):
        return {"rows": tf.gather(tf.constant([1.0, 2.0, 3.0]) + self.shift, ids)}


for shift in (2, 0):
    odd = Odd(float(shift))
    write(f"shift{shift}", saved(f"odd{shift}", odd, {"roots": odd.roots, "look_up": odd.look_up})())

erf = tf.function(lambda x: tf.math.erf(x)).get_concrete_function(tf.TensorSpec((1, 5), name="x"))
flex = tf.lite.TFLiteConverter.from_concrete_functions([erf])
flex.target_spec.supported_ops = [tf.lite.OpsSet.SELECT_TF_OPS]
write("flex", flex)

numpy.savez(folder / "x.npz", x=numpy.array([[-1, 2, 7, 14]] * 3, "float32"))
os._exit(0)
