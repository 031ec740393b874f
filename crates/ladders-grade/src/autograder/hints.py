"""Names a mistake by its results. A hint is right or absent."""

import ast
import re
from typing import Any

from .calls import Solution
from .feedback import Case, Reply
from .syntax import is_main_block, names_set_in

# The share of a known mistake's wrong results that a student's must have, to be taken for it. It
# is less than all, since a second mistake changes some of them.
ALIKE = 2 / 3
# The share of the student's wrong results that it must explain.
EXPLAINED = 1 / 3

EXCEPTIONS = {
    "EOFError": "Nobody is there to answer `input()`. A function gets its values as arguments.",
    "SystemExit": "`exit()` ends the whole program. A function hands back its result by `return`.",
    "MemoryError": "It ran out of memory. Does a list grow without end?",
    "RecursionError": "A function calls itself without end.",
    "IndexError": "An index is past the end of a list. The last index is one less than the length.",
    "PermissionError": "The code that is checked may use no file of yours, and no network.",
    "ModuleNotFoundError": "Only Python's own modules can be imported.",
}
STOPS = {
    "time": "Is there a loop that never ends?",
    "sleep": "A function should not wait. Take out the `sleep`.",
    "input": EXCEPTIONS["EOFError"],
    "output": "Is there a `print` in a loop that never ends?",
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
    # This is how too long a list fails in a browser, where an index has 32 bits.
    if "index-sized integer" in reply.get("message", "") and reply.get("raised") == "OverflowError":
        return EXCEPTIONS["MemoryError"]
    if "returned" not in reply:
        return EXCEPTIONS.get(reply.get("raised", "")) or STOPS.get(reply.get("stopped", ""))
    if all(other.get("returned", "None") == "None" for other in replies):
        return "The function still returns None. Hand back its result by `return`, not `print`."
    if reply["returned"] == "None":
        return "The function returns None here. Does every way through it reach a `return`?"
    if "changed" in reply:
        return "A function must leave the lists that it is given as they were."
    if "old_list" in reply:
        old = (
            "that it was given" if reply["old_list"] == "given" else "that an earlier call returned"
        )
        return f"The list must be a new one, made in this call. This is one {old}."
    if reply["returned"] == "more" or "..." in reply["returned"]:
        return None
    try:
        return wrong_type(ast.literal_eval(reply["returned"]), ast.literal_eval(case["right"]))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return wrong_type(object(), ast.literal_eval(case["right"]))


def unknown_name(tree: ast.Module, message: str) -> str | None:
    found = re.search(r"name '(\w+)'", message)
    if not found:
        return None
    name = found[1]
    for statement in tree.body:
        if name not in names_set_in(statement):
            continue
        if is_main_block(statement):
            return f"`{name}` is a variable of the main block, which does not run in these tests."
        if isinstance(statement, ast.FunctionDef):
            return f"`{name}` is set in `{statement.name}`. Each function must work by itself."
        return None
    return f"Nothing in the file gives `{name}` a value. Is it misspelt, or not imported?"


def wrong_type(got: object, right: object, place: str = "The result") -> str | None:
    if type(got) is not type(right):
        wanted = {int: "a whole number (int)", list: "a list", tuple: "a tuple"}[type(right)]
        return f"{place} must be {wanted}." + " `/` makes a float." * isinstance(got, float)
    if isinstance(got, list | tuple) and isinstance(right, list | tuple):
        if isinstance(got, tuple) and len(got) != len(right):
            return "The result must be a tuple of two things: the squares, and the turn."
        places = ["The first part", "The second part"] if isinstance(got, tuple) else None
        for index, (item, its_right) in enumerate(zip(got, right, strict=False)):
            if hint := wrong_type(item, its_right, places[index] if places else "Each square"):
                return hint
    return None
