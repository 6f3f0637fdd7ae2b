"""Lowers, compiles and exports small programs into a folder: make_programs.py FOLDER"""

import os
import sys
from pathlib import Path

folder = Path(sys.argv[1])
os.environ.update(
    JAX_PLATFORMS="cpu",
    JAX_DUMP_IR_TO=str(folder / "jax-dump"),
    XLA_FLAGS=f"--xla_force_host_platform_device_count=4 --xla_dump_to={folder}/xla-dump --xla_dump_hlo_pass_re=shardy",
)

import jax
import numpy
from jax.sharding import Mesh, NamedSharding, PartitionSpec

mesh = Mesh(numpy.array(jax.devices()).reshape(2, 2), ("data", "model"))
by_rows, by_columns = (NamedSharding(mesh, PartitionSpec(*axes)) for axes in (("data", None), (None, "model")))


def layer(x, w):
    return jax.lax.with_sharding_constraint(jax.nn.relu(x @ w), by_rows)


jitted = jax.jit(layer, in_shardings=(by_rows, by_columns), donate_argnums=0)
for rows in (8, 4):
    inputs = [jax.ShapeDtypeStruct(shape, "float32") for shape in ((rows, 16), (16, 16))]
    lowered = jitted.lower(*inputs)
    lowered.compile()
(folder / "layer.mlir").write_text(lowered.as_text(debug_info=True))
(folder / "layer.txt").write_text(jax.jit(jax.numpy.tanh).lower(inputs[0]).as_text("hlo"))
exported = jax.export.export(jitted)(*inputs)
(folder / "layer.mlirbc").write_bytes(exported.mlir_module_serialized)
(folder / "layer.exported").write_bytes(exported.serialize())
