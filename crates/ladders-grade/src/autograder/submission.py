"""Finds the student's file, and parses it."""

import ast
import os
import warnings
from pathlib import Path

NAME = "chutes.py"
MOST_BYTES = 256 * 1024
NOT_CODE = {
    ".ipynb": f"This is a notebook. Save its code as {NAME}.",
    ".zip": "This is a zip file. Unzip it first.",
}


class Unreadable(Exception):
    """Why there is nothing to check, in words for the student."""


def read(path: Path) -> bytes:
    if path.suffix in NOT_CODE and not path.is_dir():
        raise Unreadable(NOT_CODE[path.suffix])
    try:
        with (find(path) if path.is_dir() else path).open("rb") as file:
            source = file.read(MOST_BYTES + 1)
    except OSError as cause:
        raise Unreadable(f"The file cannot be read: {cause.strerror}.") from None
    if len(source) > MOST_BYTES:
        raise Unreadable("The file is past the limit of 256 KiB. Hand in only your own code.")
    return source


def find(folder: Path) -> Path:
    """The file of the right name that is least deep in the folder."""
    files: list[Path] = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if not is_clutter(Path(parent, name))]
        files += (Path(parent, name) for name in names if not name.startswith("."))
    # A link could lead to a file that the student may not read.
    files = sorted(file for file in files if file.is_file() and not file.is_symlink())
    if right := [file for file in files if file.name == NAME]:
        return min(right, key=lambda file: len(file.parts))
    found = ", ".join(str(file.relative_to(folder)) for file in files[:5]) or "nothing"
    raise Unreadable(f"There is no {NAME}. Found: {found}.\nName your file exactly {NAME}.")


def is_clutter(folder: Path) -> bool:
    return folder.name.startswith((".", "__")) or os.path.exists(folder / "pyvenv.cfg")


def parse(source: bytes) -> ast.Module:
    if b"\0" in source:
        raise Unreadable("The file is not plain text. Save it as Python code, in UTF-8.")
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # The parser alone lets some faults through, such as a `return` outside a function.
            compile(source, NAME, "exec", dont_inherit=True)
            return ast.parse(source, NAME)
    except SyntaxError as fault:
        place = f"Line {fault.lineno}: " if fault.lineno else ""
        lines = source.decode("utf-8-sig", "replace").splitlines()
        shown = "".join(lines[(fault.lineno or 0) - 1 : fault.lineno or 0]).strip()
        cause = f"{place}{type(fault).__name__}: {fault.msg}\n    {shown}".rstrip()
    except (ValueError, RecursionError, MemoryError) as fault:
        cause = f"{type(fault).__name__}: {fault}"
    raise Unreadable(f"Python cannot read the file, so nothing in it can be checked.\n{cause}")
