"""Words for what went wrong. They point at the mistake, and never show a solution."""

import ast
from typing import Any

from .process import Reply

EXCEPTIONS = {
    "EOFError": "Nobody is there to answer `input()`. A function gets its values as arguments.",
    "SystemExit": "`exit()` ends the whole program. A function hands back its result by `return`.",
    "MemoryError": "It ran out of memory. Does a list grow without end?",
    "RecursionError": "A function calls itself without end.",
    "IndexError": "An index is past the end of a list. The last index is one less than the length.",
    "NameError": "Check the spelling. Variables of the main block do not exist in these tests.",
    "ModuleNotFoundError": "Only Python's own modules can be imported.",
}
LEFT_OVER = (
    "This call is right by itself, but not after others. Something is left over from an earlier"
    " call, in a variable outside the function or in a default argument."
)
STOPS = {
    "time": "Is there a loop that never ends?",
    "output": "Is there a `print` in a loop that never ends?",
}


def outcome(reply: Reply, seconds: float) -> str:
    if "returned" in reply:
        return str(reply["returned"])
    if "raised" in reply:
        place = f" on line {reply['line']}" if reply.get("line") else ""
        return f"{reply['raised']}{place}: {reply.get('message', '')}".removesuffix(": ")
    return {
        "time": f"no result: it was stopped at the limit of {seconds:g} s",
        "output": "no result: it was stopped after printing more than 1 MiB",
    }.get(reply.get("stopped", ""), "no result: it made Python end or crash")


def not_loaded(reply: Reply, seconds: float) -> str:
    main_block = 'Code that tries out your functions belongs under `if __name__ == "__main__":`.'
    hint = EXCEPTIONS["ModuleNotFoundError"] if "Module" in reply.get("raised", "") else main_block
    return (
        "The file must run to its end when it is imported.\n"
        "Call:     import chutes\n"
        f"Got:      {outcome(reply, seconds)}\n"
        f"Hint: {hint}"
    )


def failed_call(
    name: str, parameters: list[str], case: dict[str, Any], reply: Reply, seconds: float
) -> str:
    lines = [
        f"Call:     {name}({', '.join(map(repr, case['arguments']))})",
        f"Expected: {case['right']}",
        f"Got:      {outcome(reply, seconds)}",
    ]
    lines += [
        f"It changed `{parameter}` into {reply.get('into')}."
        for index, parameter in enumerate(parameters)
        if reply.get("changed") == str(index)
    ]
    return "\n".join(lines)


def general_hint(case: dict[str, Any], reply: Reply, results: list[str | None]) -> str | None:
    """For mistakes that any function can make."""
    if "returned" not in reply:
        return EXCEPTIONS.get(reply.get("raised", "")) or STOPS.get(reply.get("stopped", ""))
    if set(results) <= {"None", None}:
        return "The function still returns None. Hand back its result by `return`, not `print`."
    if reply["returned"] == "None":
        return "The function returns None here. Does every way through it reach a `return`?"
    if "changed" in reply:
        return "A function must leave the lists that it is given as they were."
    if "old_list" in reply:
        return "The list must be a new one, made in this call. This one existed before it."
    try:
        return wrong_type(ast.literal_eval(reply["returned"]), ast.literal_eval(case["right"]))
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return wrong_type(object(), ast.literal_eval(case["right"]))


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
