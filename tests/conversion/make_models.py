"""Saves the models of conversion.test.ts in a folder. A comment `# stops: OP` marks a line that stops the converter."""

import os
import sys
from pathlib import Path

import keras
import tensorflow as tf

os.chdir(sys.argv[1])


@tf.function
def helper(value):
    for _ in range(2):
        value = tf.math.erf(value)  # stops: tf.Erf
    return value


def stopped(model, x):
    wide = tf.tanh(tf.cast(x, tf.float64))  # stops: tf.Tanh
    deep = tf.transpose(tf.reshape(tf.tile(x, [32, 1]), [2] * 9))  # stops: tf.Transpose
    rolled = tf.roll(tf.boolean_mask(x, x > 0), 1, 0)  # stops: tf.Roll
    custom = tf.math.bessel_i0e(x)  # stops: tf.BesselI0e
    for _ in tf.range(tf.cast(x[0, 0], tf.int32)):
        x = tf.linalg.inv(x)  # stops: tf.MatrixInverse
    return helper(x @ model.weight), wide, deep, rolled, custom


def converting(model, x):
    """Each line has an op that no builtin stands for, and that the converter gets rid of."""
    tf.linalg.det(x)
    tf.debugging.assert_positive(x)
    x = x * tf.math.erf(model.weight)
    x = tf.nn.gelu(x)
    x = tf.cond(model.weight[0, 0] > 5, lambda: tf.linalg.cholesky(x), lambda: x + 1)
    x = tf.map_fn(tf.tanh, x)
    return tf.nn.conv2d(x[None, None], tf.ones([1, 1, 1, 2]), 1, "SAME", data_format="NCHW")


def save(function):
    model = tf.Module()
    model.weight = tf.Variable(tf.reshape(tf.range(16.0), [4, 4]))
    model.call = tf.function(lambda x: function(model, x), input_signature=[tf.TensorSpec([4, 4])])
    name = function.__name__
    tf.saved_model.save(model, name, model.call, tf.saved_model.SaveOptions(save_debug_info=True))
    Path(f"{name}.mlir").write_text(tf.mlir.experimental.convert_saved_model(name, "", show_debug_info=True))


save(stopped)
save(converting)
layers = keras.layers
pooled = [layers.MaxPooling3D(2, name="shrink"), layers.Reshape([2, 4]), layers.LSTM(2, name="memory")]
keras.Sequential([keras.Input([4, 4, 4, 1]), *pooled]).save("stopped.keras")
keras.Sequential([keras.Input([4]), layers.Dense(2, activation="relu")]).save("converting.h5")
with_code = keras.Sequential([keras.Input([4]), layers.Lambda(lambda x: x + 1, output_shape=(4,), name="own")])
with_code.save("code.h5")
