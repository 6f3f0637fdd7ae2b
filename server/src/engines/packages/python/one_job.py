"""What the scripts share that do one job for mlir-tf, in a process of their own.

Standard output gets lines of JSON: {kind: "ready", version} or {kind: "unavailable", reason}, and then
{kind: "done", value} or {kind: "error", message}. If neither comes, the package aborted, and standard error says why.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
import tempfile
from types import ModuleType
from typing import Callable, NoReturn

from confinement import confine_to
from lifetime import end_with_parent, leave_no_core_file

# A package prints as it pleases, so the messages get a descriptor of their own.
channel = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)


def send(kind: str, **fields: object) -> None:
    print("\n" + json.dumps({"kind": kind, **fields}), file=channel, flush=True)


def end(kind: str, **fields: object) -> NoReturn:
    send(kind, **fields)
    # TensorFlow takes a second to shut down in good order.
    os._exit(0)


def run_job(name: str, folder: str, work: Callable[[ModuleType], object]) -> NoReturn:
    """Hands `work` the module of that name, which has `version`. Nothing is written outside the folder."""
    end_with_parent()
    leave_no_core_file()
    try:
        module = importlib.import_module(name)
        send("ready", version=module.version)
    except Exception as error:
        end("unavailable", reason=f"{type(error).__name__}: {error}")
    confine_to(folder)
    tempfile.tempdir = os.getcwd()
    print("mlir-tf: working", file=sys.stderr, flush=True)
    try:
        value = work(module)
    except Exception as error:
        end("error", message=getattr(error, "message", None) or str(error))
    end("done", value=value)
