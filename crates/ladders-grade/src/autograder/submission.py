"""Finds the student's file, and parses it."""

import ast
import re
import sys
import warnings
from importlib.util import decode_source
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from . import notebook

MOST_BYTES = 256 * 1024
# With its pictures.
MOST_NOTEBOOK_BYTES = 64 << 20
SELF_CHECK = b'"""Checks your '
DRAFT = re.compile(r"(?i)(^|/)(drafts?|old|backup)/")


class File(NamedTuple):
    # Its path within what was handed in.
    name: str
    # Only the start of a file that is too long, and nothing of one that is no code.
    contents: bytes


class Unreadable(Exception):
    """Why there is nothing to check, in words for the student. The first line is for the teacher too."""


def has_courses_name(path: str, assignment: dict[str, Any]) -> bool:
    """In any letter case, or as a copy such as `chutes (1).py`."""
    return bool(re.match(assignment["file_pattern"], PurePosixPath(path).name))


def is_python(path: str, assignment: dict[str, Any]) -> bool:
    return path.lower().endswith(tuple(assignment["python_endings"]))


def is_notebook(path: str) -> bool:
    return path.lower().endswith(".ipynb")


def students_own(files: list[File], assignment: dict[str, Any]) -> list[File]:
    """Without what tools leave behind."""
    marks = [file.name for file in files if PurePosixPath(file.name).name == "pyvenv.cfg"]
    # After `python -m venv .`, the student's own files lie beside these.
    environments = tuple(
        f"{mark.removesuffix('pyvenv.cfg')}{part}/".lower()
        for mark in marks
        for part in assignment["parts_of_environment"]
    )
    return sorted(
        file
        for file in files
        if not re.search(r"(^|/)(\.|__MACOSX/|__pycache__/)", file.name)
        and not file.name.lower().startswith(environments)
    )


def is_worked_on(code: bytes, assignment: dict[str, Any]) -> bool:
    return code.split() not in ([], assignment["starter"].encode().split())


def candidates(files: list[File], assignment: dict[str, Any]) -> list[File]:
    """The files that may be the solution. The likeliest comes first.

    That is one of the course's name, or of it but for case, a number or the ending. If none of those
    has been worked on, it is the only file that has the course's first function, or the only Python.
    """
    name = assignment["file"]
    own = students_own(files, assignment)
    python = [file for file in own if is_python(file.name, assignment)]
    python = [file for file in python if not file.contents.startswith(SELF_CHECK)]

    def likelihood(file: File) -> tuple[object, ...]:
        return (
            is_worked_on(file.contents, assignment),
            not DRAFT.search(file.name),
            PurePosixPath(file.name).name == name,
            file.name.lower().endswith(".py"),
            -file.name.count("/"),
            [int(number) for number in re.findall(r"\d{1,9}", file.name.replace("%20", " "))],
        )

    named = [file for file in python if has_courses_name(file.name, assignment)]
    named.sort(key=likelihood, reverse=True)
    definition = re.compile(assignment["definition_pattern"].encode())
    solutions = [file for file in python if file not in named and definition.search(file.contents)]
    if named and is_worked_on(named[0].contents, assignment):
        return named + solutions
    if len(solutions) == 1:
        return solutions + named
    if named or len(python) == 1:
        return named or python
    found = ", ".join(file.name for file in (solutions or own)[:5]) or "nothing"
    raise Unreadable(f"There is no {name}. Found: {found}.\nName your file exactly {name}.")


def choice_of(files: list[File], assignment: dict[str, Any]) -> tuple[str, str]:
    """Which file was checked, if that needs saying, and advice for the student. It is the first of the files."""
    name = assignment["file"]
    own = files[0].name if len(files) > 1 else PurePosixPath(files[0].name).name
    taken = f"The code cells of {own} were taken" if is_notebook(own) else f"{own} was taken"
    if len(files) > 1:
        others = ", ".join(file.name for file in files[1:])
        first = f"{own} was checked" if own == name else f"{taken} for {name}"
        verb = "was" if len(files) == 2 else "were"
        return f"{first}, and {others} {verb} not checked.", "Keep only one."
    if is_notebook(own):
        return f"{taken} for {name}.", "Lines are counted through all of them."
    return ("", "") if own == name else (f"{taken} for {name}.", "It is best to rename it.")


def decode(file: File, name: str) -> str:
    if is_notebook(file.name):
        code = notebook.code_of(file.contents)
        if code is None:
            raise Unreadable(f"This notebook cannot be opened. Save its code as {name}.")
        file = File(name, code)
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
