"""Confinement on macOS: a Seatbelt profile that denies by default."""

import ctypes
import os
import sys

PROFILE = r"""
(version 1)
(deny default)
(deny process-info*)
(allow process-info-pidinfo (target self))
(allow file-read-metadata)
(allow sysctl-read (sysctl-name-prefix "hw.") (sysctl-name-prefix "kern.os")
    (sysctl-name "kern.hostname" "kern.version"))
(allow file-read* file-map-executable (regex #"\.dylib$")
    (subpath "/usr/lib") (subpath "/System/Library") {readable})
(allow file-read* {listed})
(allow file-read* file-write-data (literal "/dev/null"))
(allow file-read* file-write-data file-write-create file-write-unlink {scratch})
"""


def restrict(readable: list[str]) -> None:
    """Leaves the `readable` files and folders, and the use of the working folder."""
    profile = PROFILE.format(
        readable=" ".join(rule("subpath", path) for path in readable),
        listed=" ".join(rule("literal", folder) for folder in sys.path),
        scratch=rule("subpath", "."),
    )
    cause = ctypes.c_char_p()
    if ctypes.CDLL(None).sandbox_init(
        os.fsencode(profile), ctypes.c_uint64(0), ctypes.byref(cause)
    ):
        raise OSError(os.fsdecode(cause.value or b""))


def rule(kind: str, path: str) -> str:
    """Seatbelt compares paths once their links are resolved."""
    escaped = os.path.realpath(path).replace("\\", "\\\\").replace('"', '\\"')
    return f'({kind} "{escaped}")'
