"""Runs two models on the same inputs for mlir-tf: compare_models.py RUNTIME FOLDER

RUNTIME_runs.py has `version` and `compare(job)`, which turns the folder's job.json into its answer.json.
one_job.py describes the messages, and numerics/ the two files.
"""

import json
import os
import sys
from pathlib import Path
from types import ModuleType

# Under PYTHONSAFEPATH, Python leaves out a script's own folder.
sys.path.insert(0, os.path.dirname(__file__))

from one_job import run_job

name, folder = sys.argv[1:]


def compare(runtime: ModuleType) -> None:
    answer = runtime.compare(json.loads(Path(folder, "job.json").read_bytes()))
    Path(folder, "answer.json").write_text(json.dumps(answer, allow_nan=False))


run_job(f"{name}_runs", folder, compare)
