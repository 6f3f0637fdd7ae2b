"""Prints generated ops, with what TensorFlow infers of them and what they give when they run.

    run_cases.py SEED ROUNDS

Each case is a line of JSON. The generators aim near the edge of what is valid, so many cases don't run.
"""

import inspect
import json
import random
import sys

import array_cases
import math_cases
import numpy as np
import tensorflow as tf
from operands import data, ints, sizes

GENERATORS = array_cases.GENERATORS | math_cases.GENERATORS
ELEMENTS = {"int32": "i32", "int64": "i64", "int8": "i8", "float32": "f32", "bool": "i1", "complex64": "complex<f32>"}
RENAMED = {("Squeeze", "axis"): "squeeze_dims"}
TYPE_ATTRIBUTES = {"type", "DstT", "Tout"}


def holds_integers(array):
    return array.dtype.kind in "ib"


def integers_in(array):
    return array.ravel().astype(int).tolist() if holds_integers(array) else None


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
        array = ints(operand) if isinstance(operand, int) else np.asarray(operand)
        if isinstance(operand, int) or (holds_integers(array) and array.size <= 8 and random.random() < 0.75):
            tensor = tf.constant(array)
            texts.append(f"{type_text(tensor)} = {json.dumps(array.tolist()) if array.size else ' '}")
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
        "attributes": {
            RENAMED.get((name, key), key): value for key, value in attributes.items() if key not in TYPE_ATTRIBUTES
        },
        "inferred": inferred and [type_text(tensor) for tensor in inferred],
        "results": results and [{"type": type_text(each), "elements": integers_in(each.numpy())} for each in results],
    }


random.seed(int(sys.argv[1]))
np.random.seed(int(sys.argv[1]))
for op_name in list(GENERATORS) * int(sys.argv[2]):
    print(json.dumps(case(op_name)))
