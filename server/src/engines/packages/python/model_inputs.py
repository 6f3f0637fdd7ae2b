"""The inputs of a run: those of an .npz, or seeded random ones."""

from __future__ import annotations

import math
import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

import numpy

MOST_SAMPLES = 8
# Large tensors give a steady error from one sample.
ENOUGH_ELEMENTS = 200_000
MOST_ELEMENTS = 1 << 28
# An image needs room for its windows.
DYNAMIC_BATCH, DYNAMIC_SIZE = 1, 32


class InputError(Exception):
    pass


class Input(NamedTuple):
    # Messages use the first.
    names: list[str]
    # Any may be given. Random values have the first.
    types: list[numpy.dtype]
    # With -1 for a dynamic size. None when the rank is unknown.
    shape: list[int] | None
    # Of random values. Both ends count.
    bounds: tuple[float, float]

    def __str__(self) -> str:
        return f"'{self.names[0]}' ({described(self.types[0], self.shape)})"


def described(dtype: numpy.dtype, shape: list[int] | None) -> str:
    sizes = "any shape" if shape is None else f"[{', '.join('?' if size < 0 else str(size) for size in shape)}]"
    return f"{dtype.name} {sizes}"


def expectation(inputs: list[Input]) -> str:
    shown = [*map(str, inputs[:12]), *([f"and {len(inputs) - 12} more"] if len(inputs) > 12 else [])]
    return f"Expected: {', '.join(shown) or 'no inputs'}."


def read_arrays(path: str, inputs: list[Input]) -> dict[str, numpy.ndarray]:
    if not zipfile.is_zipfile(path):
        raise InputError(f"The inputs are not an .npz, as numpy.savez(FILE, name=array) writes. {expectation(inputs)}")
    arrays = {}
    with zipfile.ZipFile(path) as archive:
        for member in archive.namelist():
            name = re.sub(r"\.npy$", "", member)
            try:
                arrays[name] = numpy.lib.format.read_array(archive.open(member), allow_pickle=False)
            except Exception as error:
                why = (
                    "holds Python objects, which are never unpickled"
                    if "pickle" in str(error)
                    else f"is no array: {error}"
                )
                raise InputError(f"'{name}' of the inputs {why}. {expectation(inputs)}") from None
    return arrays


def key_of(wanted: Input, position: int, arrays: dict[str, numpy.ndarray]) -> str | None:
    """numpy.savez numbers the arrays that it gets without names."""
    return next((name for name in (*wanted.names, f"arr_{position}") if name in arrays), None)


def fitted(array: numpy.ndarray, wanted: Input) -> numpy.ndarray:
    array = array.astype(array.dtype.newbyteorder("="), order="C", copy=False)
    # An .npz keeps only the bytes of a type that NumPy lacks, such as bfloat16.
    if array.dtype.kind == "V" == wanted.types[0].kind and array.itemsize == wanted.types[0].itemsize:
        array = array.view(wanted.types[0])
    has_shape = wanted.shape is None or (
        len(wanted.shape) == array.ndim and all(size in (-1, given) for size, given in zip(wanted.shape, array.shape))
    )
    if has_shape and array.dtype in wanted.types:
        return array
    given, expected = described(array.dtype, array.shape), described(wanted.types[0], wanted.shape)
    cure = f" Convert it with .astype('{wanted.types[0].name}')." if has_shape else ""
    raise InputError(f"The input '{wanted.names[0]}' is {given}. Expected: {expected}.{cure}")


def given_sample(arrays: dict[str, numpy.ndarray], inputs: list[Input], others: set[str]) -> list[numpy.ndarray]:
    """`others` are the names that another signature takes."""
    keys = [key_of(wanted, position, arrays) for position, wanted in enumerate(inputs)]
    lacking = [f"lack '{wanted.names[0]}'" for wanted, key in zip(inputs, keys) if key is None]
    unknown = [f"have '{name}', which is no input" for name in arrays if name not in keys and name not in others]
    if lacking or unknown:
        raise InputError(f"The inputs {', and '.join(lacking[:1] + unknown[:1])}. {expectation(inputs)}")
    return [fitted(arrays[key], wanted) for wanted, key in zip(inputs, keys)]


def random_shape(wanted: Input) -> list[int]:
    if wanted.shape is None or wanted.types[0].kind in "SU":
        raise InputError(f"The input {wanted} can't be made up. Give it in an .npz.")
    return [size if size >= 0 else DYNAMIC_SIZE if axis else DYNAMIC_BATCH for axis, size in enumerate(wanted.shape)]


def random_samples(inputs: list[Input]) -> Iterator[list[numpy.ndarray]]:
    shapes = [random_shape(wanted) for wanted in inputs]
    elements = sum(map(math.prod, shapes))
    if elements > MOST_ELEMENTS:
        raise InputError(f"The inputs have {elements:,} elements, past the limit of {MOST_ELEMENTS:,} random ones.")
    random = numpy.random.RandomState(0)

    def drawn(wanted: Input, shape: list[int]) -> numpy.ndarray:
        (low, high), dtype = wanted.bounds, wanted.types[0]
        if dtype.kind == "b" or "int" in dtype.name:
            return numpy.asarray(random.randint(0, 2 if dtype.kind == "b" else high + 1, shape)).astype(dtype)
        values = random.uniform(low, high, shape)
        return numpy.asarray(values + 1j * random.uniform(low, high, shape) if dtype.kind == "c" else values).astype(
            dtype
        )

    for _ in range(max(1, min(MOST_SAMPLES, ENOUGH_ELEMENTS // elements)) if elements else 1):
        yield [drawn(wanted, shape) for wanted, shape in zip(inputs, shapes)]
