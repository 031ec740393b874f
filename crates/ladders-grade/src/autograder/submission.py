"""Finds the student's file, and parses it."""

import ast
import re
import sys
import warnings
from importlib.util import decode_source
from pathlib import PurePosixPath
from typing import Any, NamedTuple

MOST_BYTES = 256 * 1024


class File(NamedTuple):
    # Its path within what was handed in.
    name: str
    # Only the start of a file that is too long, and nothing of one that is no code.
    contents: bytes


class Unreadable(Exception):
    """Why there is nothing to check, in words for the student. The first line is for the teacher too."""


def copy_numbers(path: str, assignment: dict[str, Any]) -> list[int] | None:
    """`[]` for the course's name in any case, `[1]` for `chutes (1).py`, and `None` for another name."""
    found = re.match(assignment["file_pattern"], PurePosixPath(path).name)
    return (
        [int(number) for number in re.findall(r"\d+", found[1].replace("%20", ""))]
        if found
        else None
    )


def candidates(files: list[File], assignment: dict[str, Any]) -> list[File]:
    """The files of the course's name, or of it but for case or a number. The likeliest comes first."""
    name, starter = assignment["file"], assignment["starter"]
    marks = [file.name for file in files if file.name.endswith("/pyvenv.cfg")]
    # After `python -m venv .`, the student's own files lie beside these.
    environments = tuple(
        f"{mark.removesuffix('pyvenv.cfg')}{part}/".lower()
        for mark in marks
        for part in assignment["parts_of_environment"]
    )
    own = sorted(
        file
        for file in files
        if not re.search(r"(^|/)(\.|__)", file.name)
        and not file.name.lower().startswith(environments)
    )
    named = [file for file in own if copy_numbers(file.name, assignment) is not None]
    if not named:
        found = ", ".join(file.name for file in own[:5]) or "nothing"
        raise Unreadable(f"There is no {name}. Found: {found}.\nName your file exactly {name}.")

    def likelihood(file: File) -> tuple[object, ...]:
        is_worked_on = file.contents.split() != starter.encode().split()
        is_exact = PurePosixPath(file.name).name == name
        return is_worked_on, is_exact, -file.name.count("/"), copy_numbers(file.name, assignment)

    return sorted(named, key=likelihood, reverse=True)


def advice_on_name(files: list[File], assignment: dict[str, Any]) -> str:
    """The first of the files is the one that is checked."""
    name = assignment["file"]
    own = PurePosixPath(files[0].name).name
    if len(files) > 1:
        return f"{files[0].name} was taken for {name}, and {files[1].name} was not checked. Keep only one."
    if copy_numbers(own, assignment) is None:
        return f"Handed in as {own}, this file would not be found. Name it {name}."
    return "" if own == name else f"{own} was taken for {name}. It is best to rename it."


def decode(file: File, name: str) -> str:
    if file.name.lower().endswith(".ipynb"):
        raise Unreadable(f"This is a notebook. Save its code as {name}.")
    if file.name.lower().endswith(".zip"):
        raise Unreadable(
            "This zip file cannot be opened. It is damaged, has a password, or is past 64 MiB."
        )
    if len(file.contents) > MOST_BYTES:
        raise Unreadable("The file is past the limit of 256 KiB. Hand in only your own code.")
    if b"\0" in file.contents:
        raise Unreadable("The file is not plain text. In your editor, save it as UTF-8.")
    try:
        source = decode_source(file.contents)
        # A few encodings can spell what is no letter at all.
        source.encode()
    except (SyntaxError, LookupError, ValueError) as fault:
        words = "Python cannot read the file's letters. In your editor, save it as UTF-8."
        raise Unreadable(f"{words}\n{place_of(fault)}") from None
    return source


def place_of(fault: Exception) -> str:
    if not isinstance(fault, UnicodeDecodeError):
        return f"Python says: {fault}."
    line = fault.object.count(b"\n", 0, fault.start) + 1
    return f"Line {line} has the first letter that is not in {fault.encoding.upper()}."


def too_new(line: int, what: str, minor: int) -> str:
    return (
        f"The file needs a later Python than the course's, which is 3.{minor}.\n"
        f"Line {line}: {what}.\n"
        f"It may run for you, but it is marked as on Python 3.{minor}. Write that line in another way."
    )


def parse(source: str, minor: int) -> ast.Module:
    is_read_here = False
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # The parser alone lets some faults through, such as a `return` outside a function.
            compile(source, "<student>", "exec", dont_inherit=True)
            is_read_here = True
            return ast.parse(source, feature_version=(3, minor))
    except SyntaxError as fault:
        line = fault.lineno or 1
        if is_read_here:
            raise Unreadable(too_new(line, fault.msg, minor)) from None
        shown = "".join(source.split("\n")[line - 1 : line]).strip()
        cause = f"Line {line}: {type(fault).__name__}: {fault.msg}\n    {shown}".rstrip()
        cause += "\n" + on_versions(fault.msg, minor)
    except (ValueError, RecursionError, MemoryError) as fault:
        cause = f"{type(fault).__name__}: {fault}"
    raise Unreadable(
        f"Python cannot read the file, so nothing in it can be checked.\n{cause}".rstrip()
    )


def on_versions(message: str, minor: int) -> str:
    own = sys.version_info.minor
    if own < minor:
        return f"This is Python 3.{own}. The course allows 3.{minor}, which may be able to read it."
    if own < 12 and "f-string" in message:
        return (
            f"The course has Python 3.{minor}. Before 3.12, an f-string may not have its own kind of"
            " quotes, or a backslash, within its braces."
        )
    return ""
