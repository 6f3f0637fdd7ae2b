"""Registers the passes that TensorFlow's library exports but its Python package leaves out."""

from __future__ import annotations

import ctypes
import mmap
import os
import re
import signal
import struct
import sys
from functools import partial
from typing import Callable

LIBRARY = "libtensorflow_cc.so.2"
# mlir::registerPass(const std::function<std::unique_ptr<Pass>()> &), as libstdc++ spells it.
REGISTER_PASS = "_ZN4mlir12registerPassERKSt8functionIFSt10unique_ptrINS_4PassESt14default_deleteIS2_EEvEE"
FACTORY = re.compile(r"_ZN\w*\d[Cc]reate\w*PassEv")
REGISTRAR = re.compile(r"_ZN\w*\d[Rr]egister\w*(?:Pass|Passes|Pipeline|Pipelines)Ev")
DYNAMIC_SYMBOLS = 11
GLOBAL_FUNCTION = 0x12
TRIAL_SECONDS = 30
MOST_CLASHES = 20

Step = Callable[[], object]


class Unavailable(Exception):
    pass


def exported_functions(path: str) -> list[str]:
    """Read from the ELF file itself, since a user may have no `nm`."""
    with open(path, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as image:
        if image[:6] != b"\x7fELF\x02\x01":
            raise Unavailable("its library is not 64-bit little-endian ELF")
        table_at, entry_size, count = struct.unpack_from("<Q10xHH", image, 0x28)
        sections = [struct.unpack_from("<4xI16xQQI", image, table_at + index * entry_size) for index in range(count)]
        _, start, size, link = next(section for section in sections if section[0] == DYNAMIC_SYMBOLS)
        names_at = sections[link][1]
        return [
            image[names_at + name : image.find(b"\0", names_at + name)].decode()
            for name, kind, section in struct.iter_unpack("<IBxH16x", image[start : start + size])
            if kind == GLOBAL_FUNCTION and section != 0
        ]


def address_of(function: Step) -> int | None:
    return ctypes.cast(function, ctypes.c_void_p).value


def registrations(package_folder: str) -> list[Step]:
    path = os.path.join(package_folder, LIBRARY)
    if not sys.platform.startswith("linux") or not os.path.exists(path):
        raise Unavailable(f"they can be reached only through {LIBRARY} on Linux")
    library = ctypes.CDLL(path)
    # The look-up also searches libtensorflow_framework, where PyPI's builds have it.
    if not hasattr(library, REGISTER_PASS):
        raise Unavailable("its library does not export mlir::registerPass")
    # A std::function's manager copies and destroys its state. These have none, so any harmless function will do.
    manager = address_of(ctypes.CDLL(None).getpid)

    def register_factory(name: str) -> None:
        # Two words of state, the manager, and the function to call.
        library[REGISTER_PASS]((ctypes.c_void_p * 4)(0, 0, manager, address_of(library[name])))

    exports = sorted(name for name in exported_functions(path) if "Pass" in name or "Pipeline" in name)
    factories = [partial(register_factory, name) for name in filter(FACTORY.fullmatch, exports)]
    return factories + [library[name] for name in filter(REGISTRAR.fullmatch, exports)]


def steps_survived(steps: list[Step]) -> int:
    """Tried in a forked process, because a second pass under one name aborts."""
    reading, writing = os.pipe()
    pid = os.fork()
    if pid == 0:
        try:
            signal.alarm(TRIAL_SECONDS)
            for step in steps:
                step()
                os.write(writing, b".")
        finally:
            os._exit(0)
    os.close(writing)
    with os.fdopen(reading, "rb") as marks:
        count = len(marks.read())
    os.waitpid(pid, 0)
    return count


def register(package_folder: str, check: Step) -> None:
    """Leaves out each that aborts. `check` must still work afterwards."""
    steps = registrations(package_folder)
    for _ in range(MOST_CLASHES):
        survived = steps_survived([*steps, check])
        if survived > len(steps):
            for step in steps:
                step()
            return
        if survived == len(steps):
            break
        del steps[survived]
    raise Unavailable("registering them failed in a trial")
