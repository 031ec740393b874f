"""The system calls that a student's code may make on Linux, as a filter for seccomp.

Any other call fails as a `PermissionError`. None of these opens a socket, starts or signals a
process, or changes a file's owner, mode or dates.
"""

import errno
import os
import struct
import sys

# For each machine, its place in the pairs of numbers below, and the kernel's AUDIT_ARCH for it.
MACHINES = {"x86_64": (0, 0xC000003E), "aarch64": (1, 0xC00000B7)}

# Arm has only the newer forms of some calls.
ALLOWED = {
    # Files that are open already.
    "read": (0, 63),
    "write": (1, 64),
    "readv": (19, 65),
    "writev": (20, 66),
    "pread64": (17, 67),
    "pwrite64": (18, 68),
    "lseek": (8, 62),
    "close": (3, 57),
    "dup": (32, 23),
    "dup2": (33, None),
    "dup3": (292, 24),
    "fstat": (5, 80),
    "fsync": (74, 82),
    "ftruncate": (77, 46),
    "getdents64": (217, 61),
    # Paths. Landlock decides where these may change anything.
    "mkdir": (83, None),
    "mkdirat": (258, 34),
    "rename": (82, None),
    "renameat": (264, 38),
    "rmdir": (84, None),
    "unlink": (87, None),
    "unlinkat": (263, 35),
    "access": (21, None),
    "faccessat": (269, 48),
    "lstat": (6, None),
    "stat": (4, None),
    "newfstatat": (262, 79),
    "statx": (332, 291),
    "readlink": (89, None),
    "readlinkat": (267, 78),
    "getcwd": (79, 17),
    "chdir": (80, 49),
    # Memory.
    "brk": (12, 214),
    "mmap": (9, 222),
    "mprotect": (10, 226),
    "mremap": (25, 216),
    "munmap": (11, 215),
    "madvise": (28, 233),
    "futex": (202, 98),
    # Clocks and chance.
    "clock_gettime": (228, 113),
    "clock_getres": (229, 114),
    "gettimeofday": (96, 169),
    "times": (100, 153),
    "getrusage": (98, 165),
    "setitimer": (38, 103),
    "getrandom": (318, 278),
    # The process itself.
    "getpid": (39, 172),
    "gettid": (186, 178),
    "getuid": (102, 174),
    "geteuid": (107, 175),
    "getgid": (104, 176),
    "getegid": (108, 177),
    "uname": (63, 160),
    "sched_getaffinity": (204, 123),
    "rt_sigaction": (13, 134),
    "rt_sigprocmask": (14, 135),
    "rt_sigreturn": (15, 139),
    "sigaltstack": (131, 132),
    "restart_syscall": (219, 128),
    "exit": (60, 93),
    "exit_group": (231, 94),
}

# Landlock guards reading and writing. A file that is opened for neither could still be emptied.
OPEN_BITS = os.O_ACCMODE | os.O_TRUNC
OPEN_MODES = [
    os.O_RDONLY,
    os.O_WRONLY,
    os.O_RDWR,
    os.O_WRONLY | os.O_TRUNC,
    os.O_RDWR | os.O_TRUNC,
]
# F_DUPFD, F_GETFD, F_SETFD, F_GETFL, F_SETFL and F_DUPFD_CLOEXEC. Others can send a signal.
FCNTL_COMMANDS = [0, 1, 2, 3, 4, 1030]

# Each has its numbers, the argument that is looked at, the bits of it, and what they may be.
ALLOWED_IF = {
    "open": ((2, None), 1, OPEN_BITS, OPEN_MODES),
    "openat": ((257, 56), 2, OPEN_BITS, OPEN_MODES),
    "fcntl": ((72, 25), 1, 0xFFFFFFFF, FCNTL_COMMANDS),
}

# The instructions of classic BPF, and where the kernel's `seccomp_data` has each field.
LOAD, AND, JUMP_IF_EQUAL, RETURN = 0x20, 0x54, 0x15, 0x06
NUMBER_AT, ARCHITECTURE_AT, ARGUMENTS_AT = 0, 4, 16


def instruction(code: int, value: int, skip_if_so: int = 0, skip_if_not: int = 0) -> bytes:
    return struct.pack("=HBBI", code, skip_if_so, skip_if_not, value)


ALLOW = instruction(RETURN, 0x7FFF0000)
DENY = instruction(RETURN, 0x00050000 | errno.EACCES)


def if_equal(value: int, then: list[bytes]) -> list[bytes]:
    return [instruction(JUMP_IF_EQUAL, value, skip_if_not=len(then)), *then]


def filter_for(machine: str) -> list[bytes]:
    if machine not in MACHINES or sys.maxsize < 1 << 32:
        raise OSError("there is a filter only for a 64-bit Python on x86-64 or Arm")
    column, architecture = MACHINES[machine]

    # A program can also make the calls of another architecture, which have other numbers.
    program = [instruction(LOAD, ARCHITECTURE_AT)]
    program += [instruction(JUMP_IF_EQUAL, architecture, skip_if_so=1), DENY]
    program += [instruction(LOAD, NUMBER_AT)]
    for numbers in ALLOWED.values():
        if (number := numbers[column]) is not None:
            program += if_equal(number, [ALLOW])
    for numbers, argument, bits, values in ALLOWED_IF.values():
        check = [instruction(LOAD, ARGUMENTS_AT + 8 * argument), instruction(AND, bits)]
        for value in values:
            check += if_equal(value, [ALLOW])
        if (number := numbers[column]) is not None:
            program += if_equal(number, [*check, DENY])
    return [*program, DENY]
