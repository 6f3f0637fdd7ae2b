"""JAX's side of compare_models.py: StableHLO on the CPU. numerics/stablehlo.ts describes the job."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# No accelerator is claimed, and no setting of the user's dumps or caches.
os.environ.update(JAX_PLATFORMS="cpu", JAX_ENABLE_X64="1", JAX_ENABLE_COMPILATION_CACHE="0")
# The program runs only a few times, and fusing a large one's ops takes minutes.
os.environ["XLA_FLAGS"] = "--xla_disable_hlo_passes=fusion --xla_backend_optimization_level=0"

import jax_bindings

# isort: split
import jax
import ml_dtypes
import numpy
from differences import Difference
from jax._src.sharding_impls import GSPMDSharding
from jax.extend.backend import get_backend, get_compile_options
from jax_bindings import ir, run_passes, session
from model_inputs import Input, given_sample, random_samples, read_arrays

version = f"JAX {jax_bindings.version}"

MOST_DEVICES = 64
INTEGER_BOUNDS, REAL_BOUNDS = (0, 7), (-1, 1)
TYPE_NAMES = (
    (r"^i1$", "bool"),
    (r"^s?i(?=\d)", "int"),
    (r"^ui", "uint"),
    (r"^bf", "bfloat"),
    (r"^f(\d)E", r"float\1_e"),
    (r"^f(?=\d)", "float"),
    (r"^complex<f32>", "complex64"),
    (r"^complex<f64>", "complex128"),
)


def dtype_of(type_: ir.Type) -> numpy.dtype:
    with suppress(TypeError, ValueError):
        name = str(ir.RankedTensorType(type_).element_type)
        for pattern, replacement in TYPE_NAMES:
            name = re.sub(pattern, replacement, name)
        return numpy.dtype(name.lower())
    raise ValueError(f"Only ranked tensors of plain numbers can be passed or compared, and not {type_}.")


def shape_of(type_: ir.Type) -> list[int]:
    return [max(size, -1) for size in ir.RankedTensorType(type_).shape]


def entry_of(module: ir.Module, wanted: str | None) -> ir.Operation:
    functions = {op.attributes["sym_name"].value: op for op in module.body if op.operation.name == "func.func"}
    if wanted is not None and wanted not in functions:
        raise ValueError(f"It has no function @{wanted}.")
    public = [name for name, op in functions.items() if "private" not in str(attribute(op, "sym_visibility"))]
    if wanted is None and "main" not in functions and len(public) != 1:
        raise ValueError("It needs a function @main, or just one public function.")
    return functions[wanted or ("main" if "main" in functions else public[0])]


def attribute(op: ir.Operation, name: str) -> ir.Attribute | None:
    return op.attributes[name] if name in op.attributes else None


def make_main(module: ir.Module, entry: ir.Operation) -> None:
    """XLA runs @main, and converts every other function that is left."""
    for op in module.body:
        if op.operation.name != "func.func":
            continue
        old = op.attributes["sym_name"].value
        new = "main" if op == entry else "mlir_tf.main" if old == "main" else old
        op.attributes["sym_visibility"] = ir.StringAttr.get("public" if op == entry else "private")
        if new != old:
            op.attributes["sym_name"] = ir.StringAttr.get(new)

            ir.SymbolTable.replace_all_symbol_uses(old, new, module.operation)
    run_passes("symbol-dce", module)


def constrain_collectives(module: ir.Module) -> None:
    """XLA takes none of Shardy's reshards and collectives. They keep the whole tensor's value, so it may choose its own."""
    found = []

    def visit(op: ir.Operation) -> ir.WalkResult:
        if op.name == "sdy.reshard" or (op.name.startswith("sdy.") and "out_sharding" in op.attributes):
            found.append(op)
        return ir.WalkResult.ADVANCE

    module.operation.walk(visit)
    for op in found:
        sharding = {"sharding": op.attributes["sharding" if op.name == "sdy.reshard" else "out_sharding"]}
        place = {"loc": op.location, "ip": ir.InsertionPoint(op)}
        constraint = ir.Operation.create("sdy.sharding_constraint", [op.result.type], [*op.operands], sharding, **place)
        op.result.replace_all_uses_with(constraint.result)
        op.erase()


def devices_for(text: str) -> int:
    """As many as the module says, or as its largest mesh or sharding has."""
    lists = re.findall(r"(?:sdy\.mesh @\S+ = |mesh)<\[([^\]]*)\]", text)
    counts = [math.prod(map(int, re.findall(r'"\s*=\s*(\d+)', each))) for each in lists]
    counts += [math.prod(map(int, each.split(","))) for each in re.findall(r"devices=\[([\d,]+)\]", text)]
    return max([1, *counts, *map(int, re.findall(r"mhlo\.num_partitions = (\d+)", text))])


class Program:
    def __init__(self, file: dict, function: str | None) -> None:
        self.name, self.source, self.function = file["name"], file["text"].encode(errors="replace"), function
        self.executable = None
        with self.parsed() as (module, entry):
            signature = entry.attributes["function_type"].value
            self.signature = [str(each) for each in signature.inputs]
            self.inputs = [self.input(*each) for each in enumerate(entry.regions[0].blocks[0].arguments)]
            self.results = [self.result(value) for value in [*entry.regions[0].blocks[-1].operations][-1].operands]
            text = module.operation.get_asm(large_elements_limit=16)
        self.devices, self.uses_shardy = devices_for(text), "sdy." in text
        if self.devices > MOST_DEVICES:
            raise ValueError(f"{self.name} needs {self.devices} devices, past the limit of {MOST_DEVICES}.")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            raise ValueError(f"{self.name} doesn't run in {version}: {error}") from None

    @contextmanager
    def parsed(self) -> Iterator[tuple[ir.Module, ir.Operation]]:
        with self.blamed(), session(self.source, False):
            module = ir.Module.parse(self.source)
            entry = entry_of(module, self.function)
            if not len(entry.regions[0].blocks):
                raise ValueError("The function has no body.")
            yield module, entry

    @staticmethod
    def input(position: int, argument: ir.Value) -> Input:
        dtype = dtype_of(argument.type)
        located = re.match(r'loc\("([^"]+)"[()]', str(argument.location))
        names = [*(located.groups() if located else []), f"arg{position}"]
        return Input(names, [dtype], shape_of(argument.type), INTEGER_BOUNDS if "int" in dtype.name else REAL_BOUNDS)

    @staticmethod
    def result(value: ir.Value) -> dict:
        dtype = dtype_of(value.type)
        is_exact = dtype.kind == "b" or "int" in dtype.name
        op = "argument" if isinstance(value.owner, ir.Block) else value.owner.operation.name
        return {"op": op, "epsilon": 0 if is_exact else float(ml_dtypes.finfo(dtype).eps)}

    def compile(self, sample: list[numpy.ndarray]) -> None:
        with self.parsed() as (module, entry):
            make_main(module, entry)
            constrain_collectives(module)
            if any(-1 in each.shape for each in self.inputs):
                arguments = zip(sample, entry.regions[0].blocks[0].arguments)
                types = ",".join(
                    f"tensor<{''.join(f'{n}x' for n in a.shape)}{b.type.element_type}>" for a, b in arguments
                )
                run_passes(f"stablehlo-refine-arguments{{types='{types}'}},stablehlo-refine-shapes", module)
                run_passes("func.func(stablehlo-canonicalize-dynamism)", module)
            text = module.operation.get_asm()
        devices = jax.devices()[: self.devices]
        options = get_compile_options(1, len(devices), numpy.array([devices]))
        options.executable_build_options.use_shardy_partitioner = self.uses_shardy
        with self.blamed():
            self.executable = get_backend().compile_and_load(text, devices, options)

    def run(self, sample: list[numpy.ndarray]) -> list[numpy.ndarray]:
        if not self.executable:
            self.compile(sample)
        devices, executable = jax.devices()[: self.devices], self.executable
        with self.blamed():
            if len(devices) == 1:
                results = executable.execute_sharded([jax.device_put(each.copy(), devices[0]) for each in sample])
                return [numpy.asarray(shards[0]) for shards in results.disassemble_into_single_device_arrays()]
            places = [GSPMDSharding(devices, each) for each in executable.get_parameter_shardings() or []]
            results = executable.execute_sharded([jax.device_put(a.copy(), place) for a, place in zip(sample, places)])
            shards = results.disassemble_into_single_device_arrays()
            return [joined(*each) for each in zip(shards, executable.get_output_shardings() or [])]


def joined(shards: list[jax.Array], proto: object) -> numpy.ndarray:
    sharding = GSPMDSharding([shard.device for shard in shards], proto)
    tiles = [*proto.tile_assignment_dimensions, *[1] * shards[0].ndim]
    shape = tuple(size * count for size, count in zip(shards[0].shape, tiles))
    return numpy.asarray(jax.make_array_from_single_device_arrays(shape, sharding, shards))


def common_input(position: int, programs: list[Program]) -> Input:
    """A pass may have refined a size."""
    first, second = (program.inputs[position] for program in programs)
    sizes = list(zip(first.shape, second.shape))
    if first.types != second.types or len(first.shape) != len(second.shape) or any(-1 < a != b > -1 for a, b in sizes):
        types = " and ".join(f"{program.signature[position]} in {program.name}" for program in programs)
        raise ValueError(f"The two take different inputs: argument {position} is {types}.")
    return first._replace(shape=[max(pair) for pair in sizes])


def compare(job: dict) -> dict:
    first, second = programs = [Program(file, job.get("function")) for file in job["files"]]
    for noun in ("inputs", "results"):
        if len(getattr(first, noun)) != len(getattr(second, noun)):
            counts = " and ".join(f"{len(getattr(program, noun))} in {program.name}" for program in programs)
            raise ValueError(f"The two have different numbers of {noun}: {counts}.")
    jax.config.update("jax_num_cpu_devices", max(first.devices, second.devices))
    # JAX readies LAPACK's kernels only as it lowers a call of one.
    if any(b"lapack_" in program.source for program in programs):
        jax.jit(jax.numpy.linalg.cholesky).lower(numpy.eye(2))
    inputs = [common_input(position, programs) for position in range(len(first.inputs))]
    samples = (
        [given_sample(read_arrays(job["inputs"], inputs), inputs, set())]
        if job["inputs"]
        else [*random_samples(inputs)]
    )
    differences = [Difference() for _ in first.results]
    for sample in samples:
        for difference, *pair in zip(differences, first.run(sample), second.run(sample)):
            difference.add(*pair)
    return {
        "samples": len(samples),
        "dynamicShapes": [values.shape for values, each in zip(samples[0], inputs) if -1 in each.shape],
        "devices": max(first.devices, second.devices),
        "results": [{**result, "difference": each.figures()} for result, each in zip(first.results, differences)],
    }
