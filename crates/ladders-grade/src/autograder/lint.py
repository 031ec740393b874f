"""The test of what ruff found."""

import ast
import re
from collections.abc import Callable
from typing import NamedTuple

from .results import CannotGrade, Check
from .syntax import is_main_block

# A comment that turns rules off for a whole file, or for many lines.
SWITCH = re.compile(r"(?i)(#\s*)(ruff|flake8)(\s*:)")


class Finding(NamedTuple):
    line: int
    code: str
    message: str


# Gives what ruff finds in a source, with the course's rules.
Ruff = Callable[[str], list[Finding]]


def without_switches(source: str) -> str:
    """Lines keep their lengths."""
    return SWITCH.sub(lambda found: found[1] + "x" * len(found[2]) + found[3], source)


def idle_rules(warnings: str) -> list[str]:
    """Those that ruff warns of, since it has them only in its preview."""
    return re.findall(r"`(\w+)`\)? has no effect", warnings)


def refuse_idle_rules(idle: list[str]) -> None:
    """They would give everyone full points."""
    if idle:
        cause = f"ruff would check nothing for {', '.join(idle)}, which it has only in preview"
        raise CannotGrade(cause, "choose rules that are stable")


def not_run(reason: str) -> Check:
    """Its points are left out of every student's maximum alike."""
    return Check(None, f"Not run: {reason}")


def lint(source: str, tree: ast.Module, found: list[Finding] | str) -> Check:
    """`found` may tell why ruff was not run."""
    if isinstance(found, str):
        return not_run(found)
    if not any(is_work(statement) for statement in tree.body):
        return Check(
            False, "There is no code of yours to check yet.", ["No code has been written."]
        )
    lines = [f"Line {line}: {code} {message}" for line, code, message in sorted(set(found))]
    # Names in a message would keep one mistake from being counted as one.
    mistakes = sorted(
        {f"ruff: {code} {re.sub('`.*`', '...', message)}" for _, code, message in found}
    )
    check = Check(not found, "\n".join(lines), mistakes)
    if found and SWITCH.search(source):
        return check.noting("A comment cannot turn ruff off for more than its own line.")
    return check


def is_work(statement: ast.stmt) -> bool:
    """Whether it is more than the starter has."""
    match statement:
        case ast.FunctionDef():
            return any(is_work(inner) for inner in statement.body)
        case ast.Pass() | ast.Import() | ast.ImportFrom() | ast.Raise():
            return False
        case ast.Expr(ast.Constant()) | ast.Return(None | ast.Constant()):
            return False
    return not is_main_block(statement)
