"""Keeps a package from writing outside a folder. Folding a constant runs an op's kernel, and some kernels write files."""

import ctypes
import os
import struct
import sys

# Linux's Landlock.
CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
ASK_VERSION = PATH_BENEATH = 1
NO_NEW_PRIVILEGES = 38
WRITE_FILE, MAKE_OR_REMOVE, MOVE, TRUNCATE = 0x2, 0x1FF0, 0x2000, 0x4000
BIND_OR_CONNECT = 0x3


def confine_to(folder: str) -> None:
    """Relative paths then lead into it on every system. Where Landlock is, no other write or connection succeeds."""
    os.chdir(folder)
    if not sys.platform.startswith("linux"):
        return
    libc = ctypes.CDLL(None)
    version = libc.syscall(CREATE_RULESET, None, 0, ASK_VERSION)
    if version < 1:
        return
    writes = WRITE_FILE | MAKE_OR_REMOVE | (MOVE if version >= 2 else 0) | (TRUNCATE if version >= 3 else 0)
    handled = struct.pack("QQ", writes, BIND_OR_CONNECT if version >= 4 else 0)
    rules = libc.syscall(CREATE_RULESET, handled, len(handled), 0)
    for path, rights in ((".", writes), (os.devnull, WRITE_FILE)):
        libc.syscall(ADD_RULE, rules, PATH_BENEATH, struct.pack("=Qi", rights, os.open(path, os.O_PATH)), 0)
    libc.prctl(NO_NEW_PRIVILEGES, 1, 0, 0, 0)
    libc.syscall(RESTRICT_SELF, rules, 0)
