"""Writes one model as MLIR text for mlir-tf: import_model.py PACKAGE KIND INPUT OUTPUT [--locations]

one_job.py describes the messages. PACKAGE_models.py has `version`, and `IMPORTERS` by kind.
"""

import os
import sys
from types import ModuleType

# Under PYTHONSAFEPATH, Python leaves out a script's own folder.
sys.path.insert(0, os.path.dirname(__file__))

from one_job import run_job

name, kind, source, target, *flags = sys.argv[1:]


def write_text(package: ModuleType) -> None:
    text = package.IMPORTERS[kind](source, "--locations" in flags)
    with open(target, "w", encoding="utf-8", newline="") as file:
        file.write(text)
        if text and not text.endswith("\n"):
            file.write("\n")


run_job(f"{name}_models", os.path.dirname(target), write_text)
