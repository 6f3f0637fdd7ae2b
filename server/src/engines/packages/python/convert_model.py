"""Asks the TFLite converter whether a model converts with builtin ops: convert_model.py KIND INPUT OUTPUT

one_job.py describes the messages. OUTPUT gets JSON: {converts, message, errors}, each error being
{op, message, code, step, calls: [{name, file, line, column}]}. The converted model is not kept.
"""

from __future__ import annotations

import json
import os
import sys
from types import ModuleType
from typing import TYPE_CHECKING, Callable

# Under PYTHONSAFEPATH, Python leaves out a script's own folder.
OWN_FOLDER = os.path.dirname(__file__)
sys.path.insert(0, OWN_FOLDER)

from one_job import run_job

if TYPE_CHECKING:
    from google.protobuf.message import Message
    from tensorflow.lite import TFLiteConverter

kind, source, target = sys.argv[1:]
folder = os.path.dirname(target)
os.environ.update(KERAS_BACKEND="tensorflow", KERAS_HOME=folder, TMPDIR=folder, CUDA_VISIBLE_DEVICES="-1")


def described(error: Message) -> dict:
    calls = [
        {"name": call.name, "file": call.source.filename, "line": call.source.line, "column": call.source.column}
        for call in error.location.call
    ]
    for call in calls:
        # A Keras model is traced from here, and this is not the user's code.
        if call["file"].startswith(OWN_FOLDER):
            call["file"] = ""
    return {
        "op": error.operator.name,
        "message": error.error_message,
        "code": error.ErrorCode.Name(error.error_code),
        "step": error.subcomponent,
        "calls": calls,
    }


def attempt(converter: TFLiteConverter) -> dict:
    """Any other exception comes from before the converter has seen the model, and so is no verdict."""
    from tensorflow.lite.python.convert_phase import ConverterError

    try:
        converter.convert()
    except ConverterError as error:
        # An error with no place only sums up the others.
        errors = [described(each) for each in error.errors if each.operator.name and each.location.call]
        return {"converts": False, "message": str(error)[:10_000], "errors": errors}
    return {"converts": True, "message": "", "errors": []}


def verdict_of(new_converter: Callable[[], TFLiteConverter]) -> dict:
    try:
        converter = new_converter()
    except ValueError as error:
        if "at least one signature" not in str(error):
            raise
        message = "It has no signature. Pass signatures= to tf.saved_model.save."
        return {"converts": False, "message": message, "errors": []}
    verdict = attempt(converter)
    if any("TensorList" in error["step"] for error in verdict["errors"]):
        # That pass ends the run before the other ops are looked at.
        converter = new_converter()
        converter._experimental_lower_tensor_list_ops = False
        verdict["errors"] += [error for error in attempt(converter)["errors"] if "TensorList" not in error["op"]]
    return verdict


def write_verdict(package: ModuleType) -> None:
    converters = package.tensorflow.lite.TFLiteConverter
    if kind == "keras":
        from keras_files import load_without_code

        model = load_without_code(source)
        verdict = verdict_of(lambda: converters.from_keras_model(model))
    else:
        tags = set(package.meta_graph_in(source).meta_info_def.tags)
        verdict = verdict_of(lambda: converters.from_saved_model(os.path.dirname(source), tags=tags))
    with open(target, "w", encoding="utf-8") as file:
        json.dump(verdict, file)


run_job("tensorflow_models", folder, write_verdict)
