"""Confinement on Linux: Landlock guards the files, and seccomp all the rest.

Both bind the calling process for good, and neither needs a privilege or a namespace.
https://docs.kernel.org/userspace-api/landlock.html
https://docs.kernel.org/userspace-api/seccomp_filter.html
"""

import ctypes
import os
import stat
import struct
import sys

from . import system_calls

LIBC = ctypes.CDLL(None, use_errno=True)

PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38
SECCOMP_MODE_FILTER = 2

# Landlock's system calls have these numbers on every CPU.
CREATE_RULESET = 444
ADD_RULE = 445
RESTRICT_SELF = 446
RULE_PATH_BENEATH = 1

# Only the rights of Landlock's first version are used, so that every kernel since 5.13 does the
# same. What later versions add (truncation, ioctl, sockets, signals), the filter denies.
ALL_RIGHTS = (1 << 13) - 1
WRITE_FILE = 1 << 1
READ_FILE = 1 << 2
READ_DIR = 1 << 3
REMOVE_DIR = 1 << 4
REMOVE_FILE = 1 << 5
MAKE_DIR = 1 << 7
MAKE_REG = 1 << 8
USE_FOLDER = WRITE_FILE | READ_FILE | READ_DIR | REMOVE_DIR | REMOVE_FILE | MAKE_DIR | MAKE_REG


def libraries(modules: list[str]) -> list[str]:
    """The shared libraries that these compiled modules need, found by loading them."""
    for module in modules:
        try:
            ctypes.CDLL(module)
        except OSError:
            # It lacks a library, and so could not be imported in any case.
            continue
    with open("/proc/self/maps", "rb") as maps:
        mapped = {os.fsdecode(line.split(maxsplit=5)[-1].strip()) for line in maps}
    return ["/etc/ld.so.cache", *(path for path in mapped if ".so" in os.path.basename(path))]


def restrict_files(readable: list[str]) -> None:
    """Leaves the `readable` files and folders, and the use of the working folder."""
    rules = [(path, READ_FILE | READ_DIR) for path in readable]
    rules += [(folder, READ_DIR) for folder in sys.path]
    rules += [(os.devnull, READ_FILE | WRITE_FILE), (".", USE_FOLDER)]

    handled = struct.pack("=Q", ALL_RIGHTS)
    ruleset = call("syscall", CREATE_RULESET, handled, len(handled), 0)
    for path, rights in rules:
        if os.path.exists(path):
            allow(ruleset, path, rights)
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call("syscall", RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def allow(ruleset: int, path: str, rights: int) -> None:
    opened = os.open(path, os.O_PATH)
    if not stat.S_ISDIR(os.fstat(opened).st_mode):
        rights &= READ_FILE | WRITE_FILE
    if rights:
        call("syscall", ADD_RULE, ruleset, RULE_PATH_BENEATH, struct.pack("=Qi", rights, opened), 0)
    os.close(opened)


def restrict_system_calls() -> None:
    instructions = system_calls.filter_for(os.uname().machine)
    code = ctypes.create_string_buffer(b"".join(instructions))
    program = struct.pack("HP", len(instructions), ctypes.addressof(code))
    call("prctl", PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0)
    call("prctl", PR_SET_SECCOMP, SECCOMP_MODE_FILTER, program, 0, 0)


def call(function: str, *arguments: int | bytes) -> int:
    """Calls the C library. Left to itself, ctypes would pass a number in 32 bits."""
    widened = [ctypes.c_long(value) if isinstance(value, int) else value for value in arguments]
    result: int = getattr(LIBC, function)(*widened)
    if result < 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result
