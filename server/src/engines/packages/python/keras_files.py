"""Loads a Keras file without running code that it holds or names. Older versions of Keras have holes in their safe mode,
and none at all for .h5, so the file's description of the model is checked first."""

from __future__ import annotations

import json
import os
import re
import shutil
import zipfile
from collections.abc import Iterator

import h5py
import keras

WAY_OUT = "Load the model in your own program, call model.export(FOLDER), and check that folder."
OWN_PACKAGES = ("keras", "tf_keras", "keras_hub", "keras_cv", "keras_nlp")
PLAIN_FUNCTIONS = ("keras.ops", "keras.src.ops", "keras.activations", "keras.src.activations")
HOLD_CODE = ("__lambda__", "TorchModuleWrapper", "TFSMLayer")
UNKNOWN_OBJECT = re.compile(r"Could not locate \w+ '[^']*'")


def description_in(path: str) -> dict:
    if h5py.is_hdf5(path):
        with h5py.File(path, "r") as file:
            if "model_config" not in file.attrs:
                raise ValueError("it holds only weights, and no model")
            return json.loads(file.attrs["model_config"])
    if not zipfile.is_zipfile(path):
        raise ValueError("it is neither a zip archive nor HDF5. It may be cut off")
    with zipfile.ZipFile(path) as archive:
        if any(name.endswith(".npz") for name in archive.namelist()):
            raise ValueError(f"its weights are in an .npz, which may hold code. {WAY_OUT}")
        return json.loads(archive.read("config.json"))


def objects_in(value: object) -> Iterator[dict]:
    if isinstance(value, dict):
        yield value
    if isinstance(value, (dict, list)):
        for part in value.values() if isinstance(value, dict) else value:
            yield from objects_in(part)


def needs_code(entry: dict) -> bool:
    kind, module, config = entry.get("class_name"), str(entry.get("module") or "keras"), entry.get("config")
    if kind == "Lambda":
        function = config.get("function")
        is_plain = isinstance(function, dict) and str(function.get("module")).startswith(PLAIN_FUNCTIONS)
        return not is_plain or "output_shape_type" in config
    # Keras says that its own functions, such as activations, are of "builtins".
    is_own = module.split(".")[0] in OWN_PACKAGES or (module == "builtins" and kind == "function")
    return kind in HOLD_CODE or (kind is not None and not is_own)


def load_without_code(path: str) -> keras.Model:
    description = description_in(path)
    # Keras passes over the loss and the optimizer too, but only those of the outermost model.
    for entry in objects_in({**description, "compile_config": None}):
        if needs_code(entry):
            config = entry.get("config")
            name = config.get("name") if isinstance(config, dict) else config
            what = " ".join(str(part) for part in (entry["class_name"], name) if part)
            raise ValueError(f"{what} needs Python code that the file holds or names, which is never run. {WAY_OUT}")
    # Keras goes by the name.
    extension = ".h5" if h5py.is_hdf5(path) else ".keras"
    if not path.endswith(extension):
        path = shutil.copyfile(path, os.path.abspath(f"model{extension}"))
    try:
        return keras.models.load_model(path, compile=False, safe_mode=True)
    except (TypeError, ValueError) as error:
        # The whole message quotes the model's description, with the cause somewhere inside.
        unknown = UNKNOWN_OBJECT.search(str(error))
        cause = unknown[0] if unknown else str(error).split(". ")[0].strip()[:300]
        raise ValueError(f"{cause}. {WAY_OUT}") from None
