"""TensorFlow's side of serve.py."""

from __future__ import annotations

import os

os.environ.update(TF_CPP_MIN_LOG_LEVEL="0", TF_CPP_VMODULE="error_util=1")

import hidden_passes
import tensorflow

run_pipeline = tensorflow.mlir.experimental.run_pass_pipeline


def load() -> tuple[str, str | None]:
    # The first run registers the passes that Python lists.
    run_pipeline("module {}", "", False)
    folder = os.path.dirname(tensorflow.__file__)
    try:
        hidden_passes.register(folder, lambda: run_pipeline("module {}", "canonicalize", False))
    except (hidden_passes.Unavailable, OSError) as error:
        return tensorflow.__version__, str(error)
    return tensorflow.__version__, None


def run(request: dict) -> tuple[str, str]:
    return run_pipeline(request["text"], request["pipeline"], request["locations"]), ""
