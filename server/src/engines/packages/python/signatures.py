"""Imports a SavedModel's signatures with no session. TensorFlow's own way runs the model's restore and init ops."""

from __future__ import annotations

import contextlib
import os
import re
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from typing import Tuple

import tensorflow
from tensorflow.core.framework.node_def_pb2 import NodeDef
from tensorflow.core.protobuf.meta_graph_pb2 import MetaGraphDef
from tensorflow.core.protobuf.saved_model_pb2 import SavedModel
from tensorflow.python import pywrap_mlir

PIPELINES = (
    "tf-standard-pipeline",
    "tf-saved-model-remove-vars-in-session-initializer",
    "func.func(tf-readonly-references-to-resources)",
    "tf-promote-var-handles-to-args",
)
SEMANTICS = "tf_saved_model.semantics"
UNBOUND_ARE_ALLOWED = ", tf_saved_model.under_construction"
VARIABLE_ARGUMENT = re.compile(r'(resource<(tensor<\S*>)>> \{[^{}]*)tf\.resource_name = "([^"]*)"')

# A node and one of its outputs.
Source = Tuple[NodeDef, int]


def assignments(
    nodes: Iterable[NodeDef], functions: dict, arguments: dict[str, Source]
) -> Iterator[tuple[str, tuple[bytes, bytes, int]]]:
    """Each variable that the nodes restore, with its key, slice and type in the checkpoint."""
    by_name = {node.name: node for node in nodes}

    def source(tensor: str) -> Source:
        name, *output = tensor.split(":")
        if name not in by_name:
            return arguments.get(name, (NodeDef(), 0))
        node = by_name[name]
        return source(node.input[0]) if node.op == "Identity" else (node, int(output[-1]) if output else 0)

    for node in by_name.values():
        if node.op.endswith("PartitionedCall"):
            callee = functions[node.attr["f"].func.name]
            given = {argument.name: source(tensor) for argument, tensor in zip(callee.signature.input_arg, node.input)}
            yield from assignments(callee.node_def, functions, given)
        elif node.op in ("Assign", "AssignVariableOp"):
            (variable, _), (reader, index) = map(source, node.input[:2])
            if reader.op == "RestoreV2":
                key, part = (
                    tensorflow.make_ndarray(source(each)[0].attr["value"].tensor) for each in reader.input[1:3]
                )
                name = variable.attr["shared_name"].s.decode() or variable.name
                yield name, (key[index], part[index], reader.attr["dtypes"].list.type[index])


def checkpoint_entries(graph: MetaGraphDef) -> dict[str, tuple[bytes, bytes, int]]:
    if not graph.saver_def.restore_op_name:
        return {}
    restoring = tensorflow.compat.v1.graph_util.extract_sub_graph(graph.graph_def, [graph.saver_def.restore_op_name])
    functions = {function.signature.name: function for function in graph.graph_def.library.function}
    return dict(assignments(restoring.node, functions, {}))


def stored_value(checkpoint: str, key: bytes, part: bytes, dtype: int) -> str:
    """As an attribute. It is imported as a constant, so that TensorFlow spells it."""
    [value] = tensorflow.raw_ops.RestoreV2(
        prefix=checkpoint, tensor_names=[key], shape_and_slices=[part], dtypes=[dtype]
    )
    graph = tensorflow.compat.v1.GraphDef()
    node = graph.node.add(name="value", op="Const")
    node.attr["dtype"].type = dtype
    node.attr["value"].tensor.CopyFrom(tensorflow.make_tensor_proto(value.numpy(), dtype))
    return re.search(
        r"value = (.* : tensor<\S*>)\}.* : \(\) ->", tensorflow.mlir.experimental.convert_graph_def(graph, "")
    )[1]


def with_weights(text: str, entries: dict[str, tuple[bytes, bytes, int]], checkpoint: str) -> str:
    types = {name: tensor_type for _, tensor_type, name in VARIABLE_ARGUMENT.findall(text) if name in entries}

    def bound(found: re.Match) -> str:
        before, _, name = found.groups()
        symbol = name if name.isidentifier() and name.isascii() else f'"{name}"'
        return f"{before}tf_saved_model.bound_input = @{symbol}" if name in types else found[0]

    text = VARIABLE_ARGUMENT.sub(bound, text)
    lines = []
    for name, entry in entries.items():
        # A variable that could not become an argument still names itself.
        if name in types or f'shared_name = "{name}"' in text:
            value = stored_value(checkpoint, *entry)
            fields = f'is_mutable, sym_name = "{name}", type = {types.get(name) or value.rpartition(" : ")[2]}'
            lines.append(f'  "tf_saved_model.global_tensor"() <{{{fields}, value = {value}}}> : () -> ()\n')
    body = re.search(r"^(?:module|.builtin.module).*\n", text, re.MULTILINE).end()
    return "".join([text[:body], *lines, text[body:]])


def import_signatures(graph: MetaGraphDef, folder: str, locations: bool) -> str:
    entries = checkpoint_entries(graph)
    # With a saver, the text would have a function that restores the variables.
    graph.ClearField("saver_def")
    with tempfile.TemporaryDirectory() as copy:
        with open(os.path.join(copy, "saved_model.pb"), "wb") as file:
            file.write(SavedModel(meta_graphs=[graph]).SerializeToString())
        if locations and os.path.isdir(os.path.join(folder, "debug")):
            shutil.copytree(os.path.join(folder, "debug"), os.path.join(copy, "debug"))
        tags = ",".join(graph.meta_info_def.tags)
        text = pywrap_mlir.experimental_convert_saved_model_v1_to_mlir_lite(copy, "", tags, True, locations)
    text = text.replace(SEMANTICS, SEMANTICS + UNBOUND_ARE_ALLOWED, 1)
    for pipeline in PIPELINES:
        # Each only makes the text easier to read.
        with contextlib.suppress(tensorflow.errors.OpError):
            text = tensorflow.mlir.experimental.run_pass_pipeline(text, pipeline, locations)
    text = with_weights(text, entries, os.path.join(folder, "variables", "variables"))
    return text if "tf.resource_name" in text else text.replace(UNBOUND_ARE_ALLOWED, "", 1)
