"""Reads a JSON list of [pipeline, text], and prints the outcomes. For an empty list, prints a sharded program."""

import json
import os
import sys

os.environ.update(JAX_PLATFORMS="cpu", XLA_FLAGS="--xla_force_host_platform_device_count=8")

import jax
import numpy
from jax._src.interpreters.mlir import make_ir_context
from jax.sharding import Mesh, NamedSharding
from jax.sharding import PartitionSpec as Spec
from jaxlib.mlir import ir, passmanager


def lowered() -> str:
    mesh = Mesh(numpy.array(jax.devices()).reshape(4, 2), ("data", "model"))

    def on_each_device(x: jax.Array, w: jax.Array) -> jax.Array:
        product = jax.lax.psum(x @ w, "model")
        return jax.lax.fori_loop(0, 3, lambda _, y: jax.numpy.tanh(y), product)

    def layer(x: jax.Array, w: jax.Array) -> jax.Array:
        specs = (Spec("data", "model"), Spec("model", None))
        y = jax.shard_map(on_each_device, mesh=mesh, in_specs=specs, out_specs=Spec("data", None))(x, w)
        z = jax.numpy.sin(y) + jax.numpy.sin(y)
        return jax.lax.with_sharding_constraint(y * z + z * y, NamedSharding(mesh, Spec(None, "model")))

    inputs = [jax.ShapeDtypeStruct(shape, "float32") for shape in ((8, 16), (16, 4))]
    by_rows = NamedSharding(mesh, Spec("data"))
    return jax.jit(layer, in_shardings=by_rows, out_shardings=by_rows).lower(*inputs).as_text(debug_info=True)


def after(pipeline: str, text: str) -> str | None:
    """None when the verifier rejects the text."""
    with make_ir_context() as context:
        context.enable_multithreading(False)
        try:
            module = ir.Module.parse(text)
        except ir.MLIRError:
            return None
        passmanager.PassManager.parse(f"builtin.module({pipeline})").run(module.operation)
        return str(module)


if __name__ == "__main__":
    jobs = json.load(sys.stdin)
    json.dump([after(*job) for job in jobs] if jobs else lowered(), sys.stdout)
