"""Reads a JSON list of [text, pipeline], and writes for each {"printed": …}, {"error": …} or {} if TensorFlow aborts."""

import contextlib
import json
import os
import sys
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing import get_context

import tensorflow as tf

sys.path.insert(0, os.path.join(os.path.dirname(__file__), "../../server/src/engines/packages/python"))
import hidden_passes

run_pipeline = tf.mlir.experimental.run_pass_pipeline


def run(text, pipeline):
    try:
        # Whether an island prints as `wraps` depends on locations, which only a second print evens out.
        return {"printed": run_pipeline(run_pipeline(text, pipeline), "")}
    except tf.errors.OpError as error:
        return {"error": error.message}


run_pipeline("module {}", "")
with contextlib.suppress(hidden_passes.Unavailable):
    hidden_passes.register(os.path.dirname(tf.__file__), lambda: run_pipeline("module {}", "canonicalize"))
answers = []
pool = None
for job in json.load(sys.stdin):
    pool = pool or ProcessPoolExecutor(1, get_context("fork"))
    try:
        answers.append(pool.submit(run, *job).result())
    except BrokenProcessPool:
        answers.append({})
        pool = None
if pool:
    pool.shutdown()
json.dump(answers, sys.stdout)
sys.stdout.flush()
# Some builds abort while they unload.
os._exit(0)
