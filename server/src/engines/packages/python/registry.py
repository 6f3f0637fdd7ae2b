"""Lists MLIR's registered passes, which no exported function does, by finding their records in this process's heap.

A record is an llvm::StringMapEntry of a PassRegistryEntry. In words, with libstdc++: the key's length, the name and the
description (four each, starting with an address and a length), two std::functions (four each), and then the key.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import BinaryIO

import numpy

WORD = 8
KEY_AT = 17 * WORD
LONGEST_NAME = 120
LONGEST_DESCRIPTION = 4000
NAME = re.compile(rb"[A-Za-z][\w.-]+")
CHUNK = 1 << 22


def heap_chunks() -> Iterator[tuple[int, int]]:
    with open("/proc/self/maps") as maps:
        areas = [line.split() for line in maps]
    for area in areas:
        if area[1] == "rw-p" and area[5:] in ([], ["[heap]"]):
            start, end = (int(bound, 16) for bound in area[0].split("-"))
            yield from ((at, min(CHUNK + KEY_AT + LONGEST_NAME + WORD, end - at)) for at in range(start, end, CHUNK))


def registered_passes() -> dict[str, str]:
    """{name: description}. Empty on a system where the records can't be found."""
    try:
        with open("/proc/self/mem", "rb", buffering=0) as memory:
            return dict(record for chunk in list(heap_chunks()) for record in records_in(memory, *chunk))
    except OSError:
        return {}


def read(memory: BinaryIO, address: int, size: int) -> bytes:
    try:
        memory.seek(address)
        return memory.read(size)
    except (OSError, OverflowError, ValueError):
        return b""


def records_in(memory: BinaryIO, start: int, size: int) -> Iterator[tuple[str, str]]:
    data = read(memory, start, size)
    words = numpy.frombuffer(data, numpy.uint64, len(data) // WORD)
    lengths = words[: -KEY_AT // WORD]
    fits = (lengths > 1) & (lengths <= LONGEST_NAME) & (lengths == words[2 : 2 + len(lengths)])
    for index in numpy.flatnonzero(fits).tolist():
        length, name_at, _, _, _, text_at, text_length = words[index : index + 7].tolist()
        key_at = index * WORD + KEY_AT
        key = data[key_at : key_at + length]
        if NAME.fullmatch(key) and text_length <= LONGEST_DESCRIPTION and read(memory, name_at, length) == key:
            yield key.decode(), " ".join(read(memory, text_at, text_length).decode(errors="replace").split())
