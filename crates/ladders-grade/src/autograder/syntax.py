"""Questions about a file's syntax tree."""

import ast
from collections.abc import Iterable, Iterator


def is_main_block(node: ast.AST) -> bool:
    match node:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return True
    return False


def without_main_block(tree: ast.Module) -> Iterator[ast.AST]:
    """In the main block, a student may well compare their functions with ours."""
    for statement in tree.body:
        yield from [] if is_main_block(statement) else ast.walk(statement)


def imports(tree: ast.Module) -> Iterator[tuple[ast.alias, str]]:
    """Each thing that is imported outside the main block, and the module that it comes from."""
    for node in without_main_block(tree):
        if isinstance(node, ast.Import):
            yield from ((alias, alias.name) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ((alias, "." * node.level + (node.module or "")) for alias in node.names)


def imported_names(tree: ast.Module) -> dict[str, tuple[int, str]]:
    """Each name that an import binds, with its line and its package."""
    return {
        alias.asname or alias.name.partition(".")[0]: (alias.lineno, module.partition(".")[0])
        for alias, module in imports(tree)
    }


def top_level(scope: ast.AST) -> dict[str, ast.stmt]:
    """Each name that the module defines, with the statement that does."""
    definitions: dict[str, ast.stmt] = {}
    for node in ast.iter_child_nodes(scope):
        match node:
            case ast.FunctionDef(name) | ast.ClassDef(name):
                definitions[name] = node
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                # A function gets its name back from a variable, when the file is loaded.
                if not isinstance(definitions.get(name), ast.FunctionDef):
                    definitions[name] = node
            case ast.If() | ast.Try() if not is_main_block(node):
                definitions |= top_level(node)
    return definitions


def nested_in(tree: ast.Module, name: str) -> tuple[int, str] | None:
    """The line of a function that is defined within something else, and words for that."""
    for outer in tree.body:
        for node in ast.walk(outer):
            if node is not outer and isinstance(node, ast.FunctionDef) and node.name == name:
                is_named = isinstance(outer, ast.FunctionDef | ast.ClassDef)
                return (
                    node.lineno,
                    f"`{getattr(outer, 'name', '')}`"
                    if is_named
                    else f"the block of line {outer.lineno}",
                )
    return None


def names_set_in(statement: ast.stmt) -> set[str]:
    names = set()
    for node in ast.walk(statement):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
                names.add(name)
    return names


def uses(definition: ast.stmt) -> set[str]:
    """The module's names that a definition reads. Its own variables and functions hide those."""
    nodes = list(ast.walk(definition))
    idle = {node.value for node in nodes if isinstance(node, ast.Expr)}
    read = {node.id for node in nodes if isinstance(node, ast.Name) and node not in idle}
    # A default is read before its parameter hides it.
    defaults = definition.args.defaults if isinstance(definition, ast.FunctionDef) else []
    return (read - names_set_in(definition)) | {ast.unparse(default) for default in defaults}


def reachable(tree: ast.Module, start: str) -> set[str]:
    """The module's names that a function uses, itself or through others."""
    definitions = top_level(tree)
    reached: set[str] = set()
    waiting = [start]
    while waiting:
        if (name := waiting.pop()) not in reached:
            reached.add(name)
            waiting += uses(definitions[name]) if name in definitions else []
    return reached


def names_in(node: ast.AST) -> set[str]:
    return {inner.id for inner in ast.walk(node) if isinstance(inner, ast.Name)}


def called_by_functions(tree: ast.Module) -> set[str]:
    """The names that the file's functions call, but for their own variables."""
    called = set()
    for function in (node for node in tree.body if isinstance(node, ast.FunctionDef)):
        calls = [node.func for node in ast.walk(function) if isinstance(node, ast.Call)]
        called |= {call.id for call in calls if isinstance(call, ast.Name)} & uses(function)
    return called


def unneeded(tree: ast.Module, functions: Iterable[str]) -> list[int]:
    """The indexes of the top-level statements that define nothing that these functions use."""
    used = {name for function in functions for name in reachable(tree, function)}
    return [
        index
        for index, statement in enumerate(tree.body)
        if not isinstance(statement, ast.Import | ast.ImportFrom)
        and used.isdisjoint(top_level(ast.Module([statement], [])))
    ]
