"""The rules on how a solution is written: bans and imports."""

import ast
import sys
from typing import Any

from . import syntax
from .calls import Solution
from .results import Check, without


def bans(tree: ast.Module, assignment: dict[str, Any]) -> Check:
    # What the course itself wrote is not held against the student.
    given = ast.dump(ast.parse(assignment["starter"]).body[-1])
    own_everywhere = {
        name for name, node in syntax.top_level(tree).items() if defines_function(node)
    }
    faults = []
    allowed = set()
    for statement in tree.body:
        if syntax.is_main_block(statement) and ast.dump(statement) == given:
            continue
        nodes = list(ast.walk(statement))
        own = own_everywhere | {
            node.name
            for node in nodes
            if isinstance(node, ast.FunctionDef) and not isinstance(statement, ast.ClassDef)
        }
        for node in nodes:
            if not isinstance(node, ast.expr | ast.stmt):
                continue
            # An operator has no line of its own.
            for part in node.ops if isinstance(node, ast.Compare) else [node]:
                if words := assignment["banned_constructs"].get(type(part).__name__):
                    faults.append((node.lineno, f"{words} is banned."))
            match node:
                case ast.Call(ast.Name(name)) if name in own:
                    allowed.add(name)
                case ast.Call(ast.Name(name) | ast.Attribute(attr=name) as called):
                    if name in assignment["banned_calls"]:
                        faults.append(
                            (called.end_lineno or node.lineno, f"a call of `{name}` is banned.")
                        )
    check = without(faults)
    for name in sorted(allowed.intersection(assignment["banned_calls"])):
        check = check.noting(
            f"`{name}` is your own function, so it is allowed. Another name would keep it apart from the one that is banned."
        )
    return check


def defines_function(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.FunctionDef) or isinstance(
        getattr(statement, "value", None), ast.Lambda
    )


def imports(solution: Solution) -> Check:
    faults = [
        (line, f"`{name}` is imported. Write it yourself, in this file.")
        for name, (line, _) in syntax.imported_names(solution.tree).items()
        if name in solution.names.values()
    ]
    lines = {line for line, _ in faults}
    allowed = {*sys.stdlib_module_names, *solution.assignment["exercise"]["libraries"]}
    faults += [
        (alias.lineno, f"`{module}` is not part of Python. Write all the code in this file.")
        for alias, module in syntax.imports(solution.tree)
        if module.partition(".")[0] not in allowed and alias.lineno not in lines
    ]
    return without(faults)
