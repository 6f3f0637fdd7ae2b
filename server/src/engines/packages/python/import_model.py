"""Writes one model as MLIR text for mlir-tf: import_model.py PACKAGE KIND INPUT OUTPUT [--locations]

Standard output gets lines of JSON: {kind: "ready", version} or {kind: "unavailable", reason}, and then {kind: "done"} or
{kind: "error", message}. If neither comes, the package aborted, and standard error says why.
Nothing is written outside the folder of OUTPUT. PACKAGE_models.py has `version`, and `IMPORTERS` by kind.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
import tempfile

# Under PYTHONSAFEPATH, Python leaves out a script's own folder.
sys.path.insert(0, os.path.dirname(__file__))

from confinement import confine_to
from lifetime import end_with_parent, leave_no_core_file

# A package prints as it pleases, so the messages get a descriptor of their own.
channel = os.fdopen(os.dup(1), "w")
os.dup2(2, 1)


def send(kind: str, **fields: object) -> None:
    print("\n" + json.dumps({"kind": kind, **fields}), file=channel, flush=True)


def main(name: str, kind: str, source: str, target: str, *flags: str) -> None:
    end_with_parent()
    leave_no_core_file()
    try:
        package = importlib.import_module(f"{name}_models")
        send("ready", version=package.version)
    except Exception as error:
        return send("unavailable", reason=f"{type(error).__name__}: {error}")
    confine_to(os.path.dirname(target))
    tempfile.tempdir = os.getcwd()
    print("mlir-tf: importing", file=sys.stderr, flush=True)
    try:
        text = package.IMPORTERS[kind](source, "--locations" in flags)
        with open(target, "w", encoding="utf-8", newline="") as file:
            file.write(text)
            if text and not text.endswith("\n"):
                file.write("\n")
    except Exception as error:
        return send("error", message=getattr(error, "message", None) or str(error))
    send("done")


main(*sys.argv[1:])
# TensorFlow takes a second to shut down in good order.
os._exit(0)
