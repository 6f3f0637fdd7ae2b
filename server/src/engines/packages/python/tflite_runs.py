"""TFLite's side of compare_models.py. numerics/tflite-job.ts describes the job."""

from __future__ import annotations

import importlib.util
import re

import numpy
from differences import Difference
from model_inputs import Input, InputError, given_sample, random_samples, read_arrays

# TensorFlow comes first, since only it may have the Flex ops.
if importlib.util.find_spec("tensorflow") or not importlib.util.find_spec("ai_edge_litert"):
    import tensorflow

    Interpreter, Resolver = tensorflow.lite.Interpreter, tensorflow.lite.experimental.OpResolverType
    version = f"TensorFlow {tensorflow.__version__}"
else:
    import ai_edge_litert
    from ai_edge_litert.interpreter import Interpreter
    from ai_edge_litert.interpreter import OpResolverType as Resolver

    version = f"LiteRT {ai_edge_litert.__version__}"


def along_axis(tensor: dict, key: str, rank: int) -> numpy.ndarray:
    values = numpy.array(tensor[key], float)
    return (
        values[0] if len(values) == 1 else values.reshape([-1 if axis == tensor["axis"] else 1 for axis in range(rank)])
    )


def real(values: numpy.ndarray, tensor: dict) -> numpy.ndarray:
    if not tensor["scales"] or values.dtype.kind not in "iu":
        return values
    return (values - along_axis(tensor, "zeroPoints", values.ndim)) * along_axis(tensor, "scales", values.ndim)


def stored(values: numpy.ndarray, tensor: dict) -> numpy.ndarray:
    if tensor["type"] == "bytes":
        return values
    if tensor["scales"]:
        limits = numpy.iinfo(tensor["type"])
        steps = numpy.round(values / along_axis(tensor, "scales", values.ndim))
        values = numpy.clip(steps + along_axis(tensor, "zeroPoints", values.ndim), limits.min, limits.max)
    return numpy.asarray(values).astype(tensor["type"])


class Model:
    def __init__(self, file: dict, side: dict) -> None:
        self.name, self.side = file["name"], side
        self.path, self.interpreter = file["path"], None

    def run(self, sample: list[numpy.ndarray]) -> None:
        try:
            self.invoke([stored(values, tensor) for values, tensor in zip(sample, self.side["inputs"])])
        except (RuntimeError, ValueError) as error:
            flex = re.search(r"Select TensorFlow op.*\((Flex\w+)\)", str(error), re.DOTALL)
            why = (
                f"it has {flex[1]}, and this interpreter has no Flex ops. That of TensorFlow 2.18 has."
                if flex
                else error
            )
            raise RuntimeError(f"{self.name} doesn't run in {version}: {why}") from None

    def invoke(self, arrays: list[numpy.ndarray]) -> None:
        # A delegate keeps the tensors between its ops to itself.
        interpreter = self.interpreter = self.interpreter or Interpreter(
            model_path=self.path,
            experimental_preserve_all_tensors=True,
            experimental_op_resolver_type=Resolver.BUILTIN_WITHOUT_DEFAULT_DELEGATES,
        )
        inputs = list(zip(self.side["inputs"], arrays))
        if self.side["signature"] is not None:
            interpreter.get_signature_runner(self.side["signature"])(**{each["key"]: array for each, array in inputs})
            return
        for tensor, array in inputs:
            interpreter.resize_tensor_input(tensor["index"], array.shape)
        interpreter.allocate_tensors()
        for tensor, array in inputs:
            interpreter.set_tensor(tensor["index"], array)
        interpreter.invoke()

    def read(self, tensor: dict) -> numpy.ndarray | None:
        try:
            return real(numpy.asarray(self.interpreter.get_tensor(tensor["index"], self.side["subgraph"])), tensor)
        except ValueError:
            return None


def inputs_of(run: dict) -> list[Input]:
    return [
        Input(each["names"], [*map(numpy.dtype, each["types"])], each["shape"], each["bounds"])
        for each in run["inputs"]
    ]


def measure(files: list[dict], run: dict, samples: list[list[numpy.ndarray]]) -> dict:
    models = [Model(file, side) for file, side in zip(files, run["sides"])]
    differences = [Difference() for _ in run["pairs"]]
    for sample in samples:
        for model in models:
            model.run([real(values, each["quantized"]) for values, each in zip(sample, run["inputs"])])
        for position, pair in enumerate(run["pairs"]):
            first, second = (model.read(tensor) for model, tensor in zip(models, pair))
            if first is None or second is None:
                differences[position] = None
            elif differences[position]:
                differences[position].add(first, second)
    return {
        "samples": len(samples),
        "dynamicShapes": [
            values.shape for values, each in zip(samples[0], run["inputs"]) if -1 in (each["shape"] or [])
        ],
        "differences": [each and each.figures() for each in differences],
    }


def compare(job: dict) -> list[dict]:
    wanted = [inputs_of(run) for run in job["runs"]]
    arrays = job["inputs"] and read_arrays(job["inputs"], wanted[0])
    names = {name for inputs in wanted for each in inputs for name in each.names}
    answers = []
    for run, inputs in zip(job["runs"], wanted):
        try:
            samples = [given_sample(arrays, inputs, names)] if job["inputs"] else list(random_samples(inputs))
            answers.append(measure(job["files"], run, samples))
        except (InputError, RuntimeError) as error:
            answers.append({"refusal": str(error)})
    return answers
