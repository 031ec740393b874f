"""Exceptions and warnings. The native module calls `error` and `warn`."""

import sys
import warnings
from types import FrameType


class Error(ValueError):
    """Bad input. The message names each fault and its cure, and `codes` their kinds."""

    codes: tuple[str, ...] = ()


class FileError(Error, OSError):
    """A file cannot be found, read or written."""


class GameWarning(UserWarning):
    """There is a result, but perhaps not the one that was meant. `code` is the kind of doubt."""

    code: str = ""


def error(faults: list[tuple[str, str]]) -> Error:
    codes = tuple(code for code, _ in faults)
    raised = (FileError if "file" in codes else Error)("\n".join(text for _, text in faults))
    raised.codes = codes
    return raised


def warn(code: str, text: str) -> None:
    """Issue a warning from the first line outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warning = GameWarning(text)
    warning.code = code
    warnings.warn(warning, stacklevel=level)
