"""Writes small models of each kind, and the errors of converting others, into the current folder."""

import os
import traceback

import numpy
import tensorflow as tf


class Dense(tf.Module):
    def __init__(self):
        self.weights = tf.Variable(numpy.arange(128 * 128, dtype="float32").reshape(128, 128))

    @tf.function(input_signature=[tf.TensorSpec([1, 128])])
    def apply(self, x):
        return tf.nn.relu(tf.matmul(x, self.weights))


dense = Dense()
tf.saved_model.save(dense, "saved model")
# The importer of objects refuses a function that was traced twice.
dense.either = tf.function(lambda x: x)
dense.either(tf.ones([1])), dense.either(tf.ones([2]))
tf.saved_model.save(dense, "traced twice", dense.apply)
with open("model.tflite", "wb") as file:
    file.write(tf.lite.TFLiteConverter.from_saved_model("saved model").convert())

with tf.Graph().as_default() as graph, tf.compat.v1.Session() as session:
    x = tf.compat.v1.placeholder(tf.float32, [2])
    y = tf.sin(x)
    tf.io.write_graph(graph, ".", "graph.pb", as_text=False)
    tf.io.write_graph(graph, ".", "graph.pbtxt")
    with open("wide.pbtxt", "w", encoding="utf-16") as wide:
        wide.write(str(graph.as_graph_def()))
    z = y + tf.compat.v1.get_variable("bias", [2])
    session.run(tf.compat.v1.global_variables_initializer())
    tf.compat.v1.saved_model.simple_save(session, "old", {"x": x}, {"z": z})

# Each way in which loading a model runs a part of it writes a file here.
for name, has_resources in (("busy", True), ("busy references", False)):
    with tf.Graph().as_default() as graph, tf.compat.v1.Session() as session:
        x = tf.compat.v1.placeholder(tf.float32, [2])
        bias = tf.compat.v1.get_variable("bias", initializer=[1.5, 2.5], use_resource=has_resources)
        halves = tf.compat.v1.fixed_size_partitioner(2)
        counting = tf.compat.v1.constant_initializer(7)
        table = tf.compat.v1.get_variable(
            "table", [4], initializer=counting, partitioner=halves, use_resource=has_resources
        )
        url = "file://" + os.path.abspath("ran by folding")
        gain = tf.raw_ops.DebugNanCount(input=tf.constant(2.0), tensor_name="gain:0", debug_urls=[url])
        z = x * tf.cast(gain, tf.float32) + bias + tf.reduce_sum(tf.convert_to_tensor(table))
        session.run(tf.compat.v1.global_variables_initializer())
        saver = tf.compat.v1.train.Saver({"renamed": bias, "table": table}, sharded=True)
        restore = graph.get_operation_by_name(saver.saver_def.restore_op_name)
        saver.saver_def.restore_op_name = tf.group(
            restore, tf.io.write_file(os.path.abspath("ran by restoring"), "")
        ).name
        builder = tf.compat.v1.saved_model.Builder(name)
        builder.add_meta_graph_and_variables(
            session,
            ["serve"],
            {"serving_default": tf.compat.v1.saved_model.predict_signature_def({"x": x}, {"z": z})},
            main_op=tf.io.write_file(os.path.abspath("ran by starting"), ""),
            saver=saver,
        )
        builder.save()


@tf.function(input_signature=[tf.TensorSpec([2, 2])])
def needs_flex(x):
    return tf.linalg.det(x * [1.0, 2.0])


@tf.function(jit_compile=True)
def needs_strings(x):
    return tf.strings.length(tf.strings.as_string(x))


FAILURES = {
    "converter": lambda: tf.lite.TFLiteConverter.from_concrete_functions(
        [needs_flex.get_concrete_function()]
    ).convert(),
    "xla": lambda: needs_strings(tf.ones([2])),
}
for name, fail in FAILURES.items():
    try:
        fail()
    except Exception as error:
        with open(name + ".txt", "w") as printed, open(name + "-repr.txt", "w") as escaped:
            printed.write(traceback.format_exc())
            escaped.write(repr(error))
