"""The rules on how a solution is written, judged from its syntax tree."""

import ast
import re
import sys
from collections.abc import Collection, Iterator

from .results import Check, without

PLACEHOLDERS = {"YOUR NAME": "your name", "THE DATE": "the date"}
MONTHS = "january february march april may june july august september october november december"
MONTH = rf"\b({'|'.join(f'{name[:3]}({name[3:]})?' for name in MONTHS.split())}|sept)\b"
DATE = re.compile(
    rf"{MONTH}\W*\d\w*|\d\w*\W*(of )?{MONTH}|date\W*\d"
    r"|(?<![a-z\d])(19|20)\d\d|\d+[-/.]\d+[-/.]\d+|\d/\d",
    re.IGNORECASE,
)


def bans(tree: ast.Module, constructs: dict[str, str], calls: list[str]) -> Check:
    """`constructs` has words for each kind of node that is banned."""
    faults = []
    for node in ast.walk(tree):
        if not isinstance(node, ast.expr | ast.stmt):
            continue
        # An operator has no line of its own.
        for part in node.ops if isinstance(node, ast.Compare) else [node]:
            if words := constructs.get(type(part).__name__):
                faults.append((node.lineno, f"{words} is banned."))
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name) as called) if name in calls:
                faults.append((called.end_lineno or node.lineno, f"a call of `{name}` is banned."))
    return without(faults)


def imports(tree: ast.Module, functions: Collection[str]) -> Check:
    faults = [
        (line, f"`{name}` is imported. Write it yourself, in this file.")
        for name, line in imported_functions(tree, functions).items()
    ]
    lines = {line for line, _ in faults}
    for node in without_main_block(tree):
        if isinstance(node, ast.Import):
            modules = [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules = ["." * node.level + (node.module or "")]
        else:
            continue
        faults += [
            (node.lineno, f"`{module}` is not part of Python. Write all the code in this file.")
            for module in modules
            if module.partition(".")[0] not in sys.stdlib_module_names and node.lineno not in lines
        ]
    return without(faults)


def imported_functions(tree: ast.Module, functions: Collection[str]) -> dict[str, int]:
    """Those of the functions whose names an import binds, with its line."""
    aliases = (node for node in without_main_block(tree) if isinstance(node, ast.alias))
    bound = {alias.asname or alias.name: alias.lineno for alias in aliases}
    return {name: line for name, line in bound.items() if name in functions}


def without_main_block(tree: ast.Module) -> Iterator[ast.AST]:
    """In the main block, a student may well compare their functions with ours."""
    for statement in tree.body:
        yield from [] if is_main_block(statement) else ast.walk(statement)


def is_main_block(node: ast.AST) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return True
    return False


def docstring(tree: ast.Module) -> Check:
    text = ast.get_docstring(tree, clean=False)
    if not text or text.isspace():
        return without(
            [(1, "the file must begin with a docstring that has your name and the date.")]
        )
    first = tree.body[0].lineno
    faults = [
        (first + text.count("\n", 0, found.start()), f"put {what} in place of {placeholder}.")
        for placeholder, what in PLACEHOLDERS.items()
        for found in re.finditer(placeholder, text)
    ]
    if "THE DATE" not in text and not DATE.search(text):
        faults.append((first, "the docstring has no date. Write one like 2026-09-30."))
    # No program can tell a name, but it can tell where there is none.
    words = re.sub(r"(?i)\b(name|author|date)\b", "", DATE.sub("", text))
    unfilled = re.search(r"(?im)^\W*(name|author) *:\s*(\Z|date\b|your name\b)", text)
    if "YOUR NAME" not in text and (unfilled or not any(letter.isalpha() for letter in words)):
        faults.append((first, "the docstring has no name. Write yours in it."))
    return without(faults)


def play_calls_move(tree: ast.Module) -> Check:
    """It may do so through other functions, or hand `move` to one that calls it."""
    definitions = dict(top_level(tree))
    if "play" not in definitions:
        return Check(False, "There is no function `play`.")
    reached, waiting = set(), ["play"]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += uses(definitions[name]) if name in definitions else []
    fault = "`play` does not call your `move`. It should do so for each roll."
    return without([] if "move" in reached else [(definitions["play"].lineno, fault)])


def top_level(scope: ast.AST) -> Iterator[tuple[str, ast.stmt]]:
    """Each name that the module defines, with the statement that does."""
    for node in ast.iter_child_nodes(scope):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                yield name, node
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                yield name, node
            case ast.If() | ast.Try() if not is_main_block(node):
                yield from top_level(node)


def uses(definition: ast.stmt) -> set[str]:
    """The module's names that a definition reads. Its own variables and functions hide those."""
    read, own, idle = set(), set(), set()
    for node in ast.walk(definition):
        match node:
            case ast.Expr(ast.Name() as mention):
                idle.add(mention)
            case ast.Name(name, ast.Load()) if node not in idle:
                read.add(name)
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                own.add(name)
    return read - own
