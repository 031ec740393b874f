"""Finds what needs a later Python than the course's, so that every machine gives one verdict."""

import ast
import io
import re
import tokenize
from collections.abc import Iterator

from .lint import Finding
from .submission import Unreadable, parse, too_new

# What a first course might use of later releases' libraries, with the minor version that has it.
LATER_NAMES = {
    "copy.replace": 13,
    "datetime.UTC": 11,
    "enum.StrEnum": 11,
    "itertools.batched": 12,
    "math.cbrt": 11,
    "math.exp2": 11,
    "math.sumprod": 12,
    "random.binomialvariate": 12,
    "typing.Never": 11,
    "typing.Self": 11,
    "typing.override": 12,
}


def parse_as(minor: int, source: str, ruff: list[Finding] | str) -> ast.Module:
    """Ruff knows the syntax of every version, but may be missing."""
    found = [] if isinstance(ruff, str) else ruff
    faults = [(line, message) for line, _, message in found if "syntax was added in" in message]
    if not faults:
        tree = parse(source, minor)
        faults = [
            (line, f"`{name}` came with Python 3.{LATER_NAMES[name]}")
            for line, name in library_names(tree)
            if LATER_NAMES.get(name, 0) > minor
        ]
        if minor < 12:
            faults += [
                (line, f"{what} came with Python 3.12") for line, what in later_f_strings(source)
            ]
    if faults:
        raise Unreadable(too_new(*min(faults), minor))
    return tree


def library_names(tree: ast.Module) -> Iterator[tuple[int, str]]:
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(ast.Name(module), name):
                yield node.lineno, f"{module}.{name}"
            case ast.ImportFrom(module, aliases):
                yield from ((node.lineno, f"{module}.{alias.name}") for alias in aliases)


def later_f_strings(source: str) -> Iterator[tuple[int, str]]:
    """An older Python has no tokens within an f-string, and has refused these itself."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(source).readline):
        kind = tokenize.tok_name[token.type]
        line = token.start[0]
        if kind == "FSTRING_END":
            quotes.pop()
        elif kind in ("STRING", "FSTRING_START") and any(quote in token.string for quote in quotes):
            yield line, "using an f-string's own kind of quotes within its braces"
        elif kind == "STRING" and quotes and "\\" in token.string:
            yield line, "a backslash within an f-string's braces"
        elif quotes and (kind == "COMMENT" or (kind == "NL" and len(quotes[-1]) == 1)):
            yield line, "a comment or a new line within an f-string's braces"
        if kind == "FSTRING_START":
            quotes.append(re.sub(r"\w", "", token.string))
