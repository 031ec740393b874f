"""Names a mistake by experiment: it mends a copy of the code or the call, and sees if that helps."""

import ast
import copy
from collections.abc import Callable

from .calls import Solution
from .feedback import Case, Reply
from .syntax import reachable, top_level

# Methods that change a list, and return None.
IN_PLACE = ("append", "extend", "insert", "sort", "reverse")


def explain(
    solution: Solution, key: str, case: Case, right: str, reply: Reply, by_itself: Reply
) -> str | None:
    """`reply` came of `case` among the other calls, and `by_itself` with none before it."""
    if "stopped" in reply:
        return None

    def result(case: Case, **settings: object) -> str:
        return spelt(solution.alone(key, case, **settings))

    definition = top_level(solution.tree).get(solution.names[key])
    if hint := swapped_parameters(solution, key, definition):
        return hint
    if reply.get("returned") == right and reply.get("old_list") != "returned":
        return None
    alone = spelt(by_itself)
    if alone == right:
        return left_over(definition)
    if (
        key != "make_track"
        and "board" in case
        and result(case | {"before": solution.names["make_track"]}) == right
    ):
        return (
            f"Your code works only after a call of `{solution.names['make_track']}`, which leaves something"
            " in a global variable. All that a function needs is in its arguments."
        )

    for mend, hint, must_cure in MENDS:
        tree = copy.deepcopy(solution.tree)
        used = reachable(tree, solution.names[key])
        parts = [statement for name, statement in top_level(tree).items() if name in used]
        lines = [line for part in parts for node in ast.walk(part) if (line := mend(node))]
        if lines:
            mended = result(case, source=ast.unparse(tree))
            # A second mistake may remain, behind one that raised an exception.
            if mended == right or (not must_cure and mended != alone):
                return f"Line {min(lines)}: {hint}" if len(lines) == 1 else hint
    return None


def spelt(reply: Reply) -> str:
    return reply.get("returned") or f"{reply.get('raised')}: {reply.get('message')}"


def swapped_parameters(solution: Solution, key: str, definition: ast.stmt | None) -> str | None:
    if not isinstance(definition, ast.FunctionDef):
        return None
    function = solution.assignment["functions"][key]
    wanted = function["parameters"]
    own = [parameter.arg for parameter in definition.args.args]
    hint = f"Your code has the parameters in the wrong order. It is `{definition.name}({', '.join(wanted)})`."
    if any(name in wanted and wanted.index(name) != place for place, name in enumerate(own)):
        return f"Line {definition.lineno}: {hint}" if sorted(own) == sorted(wanted) else None
    # With names of the student's own, only trying tells. A swap of two lists of jumps has its own hint.
    if key == "move" and own[1:] != wanted[1:]:
        cases = function["cases"]
        swapped = [
            {"arguments": [track, roll, square]}
            for track, square, roll in (case["arguments"] for case in cases)
        ]
        results = [reply.get("returned") for reply in solution.attempt(key, swapped)[1:-1]]
        if results == [case["right"] for case in cases]:
            return f"Line {definition.lineno}: {hint}"
    return None


def left_over(definition: ast.stmt | None) -> str:
    first = "Your code gets this call right by itself, but not after others."
    if isinstance(definition, ast.FunctionDef):
        defaults = definition.args.defaults
        if any(isinstance(default, ast.List | ast.Dict) for default in defaults):
            return (
                f"Line {definition.lineno}: {first} A list as a default argument is made only once,"
                " so what one call adds is left over in the next. Make it inside the function."
            )
    return (
        f"{first} Something is left over from an earlier call, in a variable outside the function."
    )


def mend_is(node: ast.AST) -> int | None:
    """Each of these changes the node if it has the mistake, and then gives its line."""
    match node:
        case ast.Compare(_, _, [ast.Constant(None | True | False)]):
            return None
        case ast.Compare(_, [ast.Is() | ast.IsNot() as operator]):
            node.ops = [ast.Eq() if isinstance(operator, ast.Is) else ast.NotEq()]
            return node.lineno
    return None


def mend_append(node: ast.AST) -> int | None:
    match node:
        case ast.Assign([ast.Name(name)], ast.Call(ast.Attribute(ast.Name(same), method))):
            if name == same and method in IN_PLACE:
                node.targets = [ast.Name("_", ast.Store())]
                return node.lineno
    return None


def mend_loop(node: ast.AST) -> int | None:
    match node:
        case ast.For(ast.Name(item), ast.Name(items)):
            parts = (
                ast.unparse(part) for part in ast.walk(node) if isinstance(part, ast.Subscript)
            )
            if f"{items}[{item}]" in parts:
                node.iter = ast.parse(f"range(len({items}))", mode="eval").body
                return node.lineno
    return None


# Each has its hint, and whether the call must come right for that to be given.
MENDS: list[tuple[Callable[[ast.AST], int | None], str, bool]] = [
    (
        mend_append,
        "`x.append(...)` changes the list and returns None, so your code loses the list with `x = x.append(...)`.",
        False,
    ),
    (
        mend_loop,
        "In `for i in x`, `i` is each item of the list and not its index, so `x[i]` in your code is not that item.",
        False,
    ),
    (
        mend_is,
        "Compare numbers with `==` and `!=`. The `is` in your code happens to work only up to 256.",
        True,
    ),
]
