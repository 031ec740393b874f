"""Names a mistake by its results. A hint is right or absent."""

import ast
import re
from typing import Any

from .calls import Solution
from .feedback import Case, Reply, literal
from .syntax import is_main_block, names_set_in

# The share of a known mistake's wrong results that a student's must have, to be taken for it. It
# is less than all, since a second mistake changes some of them.
ALIKE = 2 / 3
# The share of the student's wrong results that it must explain.
EXPLAINED = 1 / 3

EXCEPTIONS = {
    "EOFError": "Your code calls `input()`, and nobody is there to answer. A function gets its values as arguments.",
    "SystemExit": "In your code, `exit()` ends the whole program. A function hands back its result by `return`.",
    "MemoryError": "Your code ran out of memory. Does a list grow without end?",
    "RecursionError": "In your code, a function calls itself without end.",
    "IndexError": "Your code uses an index past the end of a list. The last index is one less than the length.",
    "PermissionError": "While it is checked, your code may use no file, and no network.",
    "ModuleNotFoundError": "Your code can import only Python's own modules.",
}
STOPS = {
    "time": "Does your code have a loop that never ends?",
    "sleep": "Your code should not wait. Take out the `sleep`.",
    "input": EXCEPTIONS["EOFError"],
    "output": "Does your code have a `print` in a loop that never ends?",
}


def known_mistake(function: dict[str, Any], replies: list[Reply], shown: int) -> str | None:
    """The hint of the mistake that explains the call that is shown, and most others."""
    results = [reply.get("returned") or reply.get("raised") for reply in replies]
    rights = [case["right"] for case in function["cases"]]
    failures = sum(result != right for result, right in zip(results, rights, strict=True))
    likely = []
    for mistake in function["mistakes"]:
        wrong = dict(mistake["wrong"])
        same = [index for index in wrong if results[index] == wrong[index]]
        if shown in same and len(same) >= max(ALIKE * len(wrong), EXPLAINED * failures):
            explained = sum(wrong.get(i, rights[i]) == result for i, result in enumerate(results))
            likely.append((explained, mistake["hint"]))
    return max(likely, default=(0, None))[1]


def general(solution: Solution, case: Case, reply: Reply, replies: list[Reply]) -> str | None:
    """For mistakes that any function can make."""
    if reply.get("raised") == "NameError":
        return unknown_name(solution.tree, reply.get("message", ""))
    unset = re.search(r"variable '(\w+)'", reply.get("message", ""))
    if reply.get("raised") == "UnboundLocalError" and unset:
        return f"Your code reads `{unset[1]}`, and in this call nothing has set it. Give it a first value, before any loop or `if`."
    # This is how too long a list fails in a browser, where an index has 32 bits.
    if "index-sized integer" in reply.get("message", "") and reply.get("raised") == "OverflowError":
        return EXCEPTIONS["MemoryError"]
    if "returned" not in reply:
        return EXCEPTIONS.get(reply.get("raised", "")) or STOPS.get(reply.get("stopped", ""))
    if all(other.get("returned", "None") == "None" for other in replies):
        return "Your code still returns None. Hand back its result by `return`, not `print`."
    if reply["returned"] == "None":
        return "Your code returns None here. Does every way through the function reach a `return`?"
    if "changed" in reply:
        return "Your code must leave the lists that it is given as they were."
    if "old_list" in reply:
        old = (
            "that it was given" if reply["old_list"] == "given" else "that an earlier call returned"
        )
        return f"The list must be a new one, made in this call. Your code returns one {old}."
    if reply["returned"] == "more" or "..." in reply["returned"]:
        return None
    return wrong_type(literal(reply["returned"]), literal(case["right"]))


def unknown_name(tree: ast.Module, message: str) -> str | None:
    found = re.search(r"name '(\w+)'", message)
    if not found:
        return None
    name = found[1]
    for statement in tree.body:
        if name not in names_set_in(statement):
            continue
        if is_main_block(statement):
            return f"`{name}` is a variable of your code's main block, which does not run in these tests."
        if isinstance(statement, ast.FunctionDef):
            return (
                f"Your code sets `{name}` in `{statement.name}`. Each function must work by itself."
            )
        return None
    return f"Nothing in your code gives `{name}` a value. Is it misspelt, or not imported?"


def wrong_type(got: object, right: object, place: str = "the result") -> str | None:
    if type(got) is not type(right):
        wanted = {int: "a whole number (int)", list: "a list", tuple: "a tuple"}[type(right)]
        return (
            f"Your code gives another type: {place} must be {wanted}."
            + " `/` makes a float." * isinstance(got, float)
        )
    if isinstance(got, list | tuple) and isinstance(right, list | tuple):
        if isinstance(got, tuple) and len(got) != len(right):
            return "Your code must return a tuple of two things: the squares, and the turn."
        places = ["the first part", "the second part"] if isinstance(got, tuple) else None
        for index, (item, its_right) in enumerate(zip(got, right, strict=False)):
            if hint := wrong_type(item, its_right, places[index] if places else "each square"):
                return hint
    return None
