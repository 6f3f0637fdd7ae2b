"""Writes what the TFLite converter supports: the limits of each op's builtin, and the ops that Select TF ops has.

    PYTHON scripts/tflite/generate_support.py INCLUDE

PYTHON has PyPI's TensorFlow for Linux. INCLUDE is the `include` folder of conda-forge's 2.18, which has the converter's
generated code. The limits only explain why the installed converter left an op, so they needn't be of its version.
"""

import ctypes
import json
import re
import sys
from pathlib import Path

import tensorflow

OUTPUT = Path(__file__).resolve().parents[2] / "server/src/dialects/tfl/conversion/support.json"
COMPILER = Path(sys.argv[1], "tensorflow/compiler/mlir")
IS_ALLOWED = "_ZN6tflite4flex19IsAllowlistedFlexOpERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEE"
REWRITERS = ("lite/transforms/generated_prepare_tf.inc", "tensorflow/transforms/generated_lower_tf.inc")
PATTERN = re.compile(r'RewritePattern\("tf\.(\w+)", \d+, context, \{(.*?)\}')
# They only adapt the operands of a pattern's main op.
HELPERS = {"cast", "reshape", "transpose", "pseudo_const", "no_value"}
# Patterns that are written by hand, and so are not in the generated code.
HAND_WRITTEN = {
    "ConcatV2": ["concatenation"],
    "Conv2D": ["conv_2d"],
    "Conv3D": ["conv_3d"],
    "Conv3DBackpropInputV2": ["conv_3d_transpose"],
    "DepthwiseConv2dNative": ["depthwise_conv_2d"],
    "MatMul": ["fully_connected"],
    "MatrixDiagV2": ["matrix_diag"],
    "MatrixDiagV3": ["matrix_diag"],
    "Pack": ["pack"],
    "Split": ["split"],
    "SplitV": ["split_v"],
    "Unpack": ["unpack"],
}
SPELLINGS = {
    r"complex type with (\d+)-bit float elements": r"complex<f\1>",
    r"32/64-bit signless integer": "i32 or i64",
    r"(\d+)-bit signless integer": r"i\1",
    r"(\d+)-bit unsigned integer": r"ui\1",
    r"(\d+)-bit float": r"f\1",
    r"bfloat16 type": "bf16",
    r"TFLite string type": "string",
}


def read(path):
    return (COMPILER / path).read_text()


def bodies(path, method):
    return dict(re.findall(rf"LogicalResult (\w+)::{method}\((.*?)^\}}\n(?=\n|::|\Z)", read(path), re.S | re.M))


def builtin_limits():
    """The element types and the highest rank of each builtin."""
    classes = re.findall(
        r'^class (\w+Op) : public.*?StringLiteral\("tfl\.(\w+)"\)', read("lite/ir/tfl_ops.h.inc"), re.S | re.M
    )
    parts = re.split(r"LogicalResult (\w+)::VerifyTflRuntimeConstraints", read("lite/runtime_verifiers.inc"))
    at_run_time = dict(zip(parts[1::2], parts[2::2]))
    invariants = bodies("lite/ir/tfl_ops.cc.inc", "verifyInvariantsImpl")
    for op_class, name in classes:
        checks = at_run_time.get(op_class, "")
        # A bias may be of any type, which says nothing of the data.
        listed = " or ".join(re.findall(r"tensor of (?!any type)(.*?) values", checks))
        if not listed or "tensor of any type" in checks.partition("but got")[0]:
            listed = "any"
        for words, spelling in SPELLINGS.items():
            listed = re.sub(words, spelling, listed)
        types = {each for each in listed.split(" or ") if " " not in each}
        rank = re.search(
            r"(?:operand 0 is at most |within the rank |between \[2, )(\d)", checks + invariants.get(op_class, "")
        )
        yield name, (types, rank and int(rank[1]))


def builtins():
    made = {name: set(ops) for name, ops in HAND_WRITTEN.items()}
    for name, results in PATTERN.findall(read("lite/transforms/generated_legalize_tf.inc")):
        made.setdefault(name, set()).update(re.findall(r"tfl\.(\w+)", results))
    limits = dict(builtin_limits())
    for name, ops in sorted(made.items()):
        own = [limits[op] for op in ops - HELPERS or ops]
        types = {each for op_types, _ in own for each in op_types}
        ranks = [rank for _, rank in own if rank]
        entry = {"types": None if "any" in types else " ".join(sorted(types)), "rank": max(ranks, default=None)}
        yield name, {key: value for key, value in entry.items() if value}


def select_ops():
    is_allowed = ctypes.CDLL(str(Path(tensorflow.__file__).parent / "libtensorflow_cc.so.2"))[IS_ALLOWED]
    is_allowed.restype = ctypes.c_bool
    for name in sorted(name for name in dir(tensorflow.raw_ops) if name[0].isupper()):
        characters = ctypes.create_string_buffer(name.encode())
        # A std::string of libstdc++: an address, a length, and room.
        if is_allowed((ctypes.c_size_t * 4)(ctypes.addressof(characters), len(name))):
            yield name


rewritten = sorted({name for path in REWRITERS for name, _ in PATTERN.findall(read(path))})
entries = ",\n".join(f"{json.dumps(name)}:{json.dumps(entry)}" for name, entry in builtins())
OUTPUT.write_text(
    f'{{"builtins":{{\n{entries}}},\n"rewritten":{json.dumps(rewritten)},\n"selectOps":{json.dumps(list(select_ops()))}}}\n'
)
