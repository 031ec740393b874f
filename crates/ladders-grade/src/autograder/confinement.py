"""Confines the process in which a student's code is to run, and proves that this holds.

The code may then read Python's own files and the packages that are allowed, and use the working
folder. It has no other file, no network, no other process, and can send no signal.
"""

import importlib
import json
import os
import sys
from collections.abc import Callable


def confine(readable: list[str]) -> list[str]:
    """Applies each protection that this machine has, and tells why any other is missing."""
    try:
        if sys.platform == "linux":
            from . import linux

            protections = {
                "Landlock": lambda: linux.restrict_files(readable),
                "seccomp": linux.restrict_system_calls,
            }
        elif sys.platform == "darwin":
            from . import macos

            protections = {"Seatbelt": lambda: macos.restrict(readable)}
        else:
            return ["that takes Linux or macOS"]
    except ImportError:
        return ["this Python has no module ctypes"]

    gaps = []
    for name, protect in protections.items():
        try:
            protect()
        except OSError as fault:
            gaps.append(f"{name} is not available ({fault.strerror or fault})")
    return gaps


def pythons_own_files() -> list[str]:
    """The standard library. The folder of installed packages lies within it, and is left out."""
    paths = [path for path in sys.path if os.path.isfile(path)]
    for folder in filter(os.path.isdir, sys.path):
        names = set(os.listdir(folder)) - {"site-packages", "dist-packages"}
        paths += [os.path.join(folder, name) for name in names]
    if sys.platform == "linux":
        from . import linux

        paths += linux.libraries([path for path in paths if path.endswith(".so")])
    return [path for path in sorted(set(paths)) if os.path.dirname(path) not in paths]


def probe() -> dict[str, str]:
    """Confines this process, and tries to get out. It also tells later ones what they may read."""
    with open("outside", "w", encoding="ascii"):
        os.mkdir("inside")
    os.chdir("inside")
    readable = pythons_own_files()
    gaps = confine(readable)

    # If Python cannot work so confined, it ends here with no reply.
    importlib.import_module("random")
    sockets = importlib.import_module("_socket")
    attempts: dict[str, Callable[[], object]] = {
        "a test could still read a file": lambda: os.open("../outside", os.O_RDONLY),
        "a test could still open a socket": lambda: sockets.socket().bind(("127.0.0.1", 0)),
    }
    escapes = []
    for words, attempt in attempts.items():
        try:
            attempt()
            escapes.append(words)
        except OSError:
            continue
    return {"gaps": ", and ".join(gaps or escapes), "readable": json.dumps(readable)}
