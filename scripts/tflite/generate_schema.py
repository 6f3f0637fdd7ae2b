"""Writes the tables of the .tflite format, from the schema as an installed TensorFlow has it compiled.

    PYTHON scripts/tflite/generate_schema.py

Use the newest TensorFlow at hand. The schema only grows, so its tables read older files too.
"""

import ast
import importlib.metadata
import importlib.util
import json
import re
from pathlib import Path

OUTPUT = Path(__file__).resolve().parents[2] / "server/src/tflite/schema.json"
CREDIT = "From schema.fbs of TensorFlow {}. Copyright The TensorFlow Authors, under the Apache License 2.0."
FIRST_SLOT = 4


def snake_case(name: str) -> str:
    return re.sub(r"(?<=.)([A-Z])", r"_\1", name).lower()


def type_read_by(code: str) -> str:
    if "_tab.Union" in code:
        return "union"
    if table := re.search(r"obj = (\w+)\(\)", code):
        return table[1]
    return "string" if "_tab.String" in code else re.search(r"_tab\.Get\([\w.]+\.(\w+)Flags", code)[1].lower()


def fields_of(table: ast.ClassDef) -> dict[str, list]:
    """By name: the field's number, its type, which for a vector is in brackets, and a default other than 0."""
    fields: dict[int, tuple[str, list]] = {}
    for method in table.body:
        code = ast.unparse(method)
        slot = re.search(r"_tab\.Offset\((\d+)\)", code)
        number = slot and (int(slot[1]) - FIRST_SLOT) // 2
        # The first method for a slot is its accessor. Others give a vector's length and the like.
        if slot and number not in fields:
            is_vector = len(method.args.args) > 1
            default = None if is_vector else ast.literal_eval(method.body[-1].value)
            read = type_read_by(code)
            entry = [number, f"[{read}]" if is_vector else read, *([default] if default else [])]
            fields[number] = (snake_case(method.name), entry)
    return dict(fields.values())


def main() -> None:
    package = Path(importlib.util.find_spec("tensorflow").origin).parent
    version = importlib.metadata.version(importlib.metadata.packages_distributions()["tensorflow"][0])
    module = ast.parse((package / "lite/python/schema_py_generated.py").read_text(encoding="utf-8"))
    enums, tables = {}, {}
    for each in (node for node in module.body if isinstance(node, ast.ClassDef)):
        if all(isinstance(line, ast.Assign) for line in each.body):
            cases = {ast.literal_eval(line.value): line.targets[0].id for line in each.body}
            enums[each.name] = [cases.get(value) for value in range(max(cases) + 1)]
        elif "__slots__" in ast.unparse(each.body[0]):
            tables[each.name] = fields_of(each)

    def lines(entries: dict) -> str:
        return ",\n".join(f'"{name}":{json.dumps(entry, separators=(",", ":"))}' for name, entry in entries.items())

    credit = json.dumps(CREDIT.format(version))
    OUTPUT.write_text(f'{{"credit":{credit},\n"enums":{{\n{lines(enums)}\n}},\n"tables":{{\n{lines(tables)}\n}}}}\n')


if __name__ == "__main__":
    main()
