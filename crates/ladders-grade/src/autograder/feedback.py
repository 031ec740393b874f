"""Words for what went wrong. They show the call and its result, and never a solution."""

import ast
import difflib
import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from typing import Any

from .results import Check
from .syntax import top_level

# What trial.py saw of one call.
Reply = dict[str, str]
Case = dict[str, Any]

# A value that is spelt longer than this has its middle left out.
LONGEST = 160


def decode(lines: list[bytes] | list[str]) -> Iterator[Reply]:
    """The student's code can write here too, so only flat objects of text are believed."""
    for line in lines:
        try:
            reply = json.loads(line)
        except (ValueError, RecursionError):
            return
        if not isinstance(reply, dict) or not all(isinstance(v, str) for v in reply.values()):
            return
        yield reply


def failure(function: str, words: str, hint: str | None) -> Check:
    if not hint:
        return Check(False, words, [f"{function}: A wrong result, of no known kind."])
    return Check(False, words, [f"{function}: {re.sub(r'^Line [0-9]+: ', '', hint)}"], hint)


def literal(spelt: str) -> Any:
    """The value that was spelt, if it is plain data, or else `...`."""
    try:
        return ast.literal_eval(spelt)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return ...


def call_to_show(wrong: list[int], cases: list[Case], replies: list[Reply]) -> int:
    """The smallest of the wrong calls that shows the symptom which most of them have."""

    def symptom(index: int) -> object:
        reply = replies[index]
        got = reply.get("returned", "")
        has_wrong_list = got.partition("]")[0] != cases[index]["right"].partition("]")[0]
        return reply.get("raised"), reply.get("stopped"), got == "None", has_wrong_list

    def rank(index: int) -> tuple[bool, ...]:
        # A wrong result is easier to see than a right one in the wrong list.
        is_right = replies[index].get("returned") == cases[index]["right"]
        # With no rolls there is nothing to follow.
        is_empty = cases[index].get("arguments", [])[1:] == [[]]
        return is_right, symptom(index) != commonest, is_empty

    # One reply on a stop stands for all the calls that were not made.
    made = [index for index in wrong if "stopped" not in replies[index]]
    commonest = Counter(map(symptom, made or wrong)).most_common(1)[0][0]
    return min(wrong, key=rank)


def abridged(value: str) -> str:
    if len(value) <= LONGEST:
        return value
    return f"{value[:40].rpartition(',')[0]}, ..., {value[-40:].partition(', ')[2]}"


def outcome(reply: Reply, assignment: dict[str, Any]) -> str:
    if "returned" in reply:
        return abridged(reply["returned"])
    if "raised" in reply:
        place = f" on line {reply['line']}" if reply.get("line") else ""
        return f"{reply['raised']}{place}: {reply.get('message', '')}".removesuffix(": ")
    return {
        "time": f"no result: it was stopped at the limit of {assignment['seconds']:g} s",
        "sleep": f"no result: it sleeps past the limit of {assignment['seconds']:g} s",
        "input": "no result: it keeps asking for input",
        "output": "no result: it was stopped after printing more than 1 MiB",
    }.get(reply.get("stopped", ""), "no result: it made Python end or crash")


def loading(reply: Reply, last_line: int, assignment: dict[str, Any]) -> Check:
    """The last statement that was begun is on `last_line`."""
    hint = (
        'The part of your code that tries out functions belongs under `if __name__ == "__main__":`.'
    )
    if "ended_on" in reply or reply.get("stopped") == "input":
        line = reply.get("ended_on", last_line)
        return Check(True).noting(
            f"Line {line} waits for input or exits, so it was left out. {hint}"
        )
    # How long an experiment takes depends on the machine.
    if assignment["exercise"]["has_experiment"] and reply.get("stopped") == "time":
        return Check(True).noting(f"Line {last_line} takes long, so it was left out. {hint}")
    if "loaded" in reply and "raised" not in reply:
        return Check(True)
    if "Module" in reply.get("raised", ""):
        hint = "That module cannot be imported here. Write all your code in this file."
    if reply.get("raised") == "NameError":
        hint = "Your code uses a name that has no value on that line. Is it misspelt, set only later, or set in the main block? A line that needs the main block must be indented under it."
    if "stopped" in reply:
        hint = f"It was at line {last_line}. {hint}"
    words = (
        "The file must run to its end when it is imported.\n"
        f"Call:     import {assignment['file'].removesuffix('.py')}\n"
        f"Got:      {outcome(reply, assignment)}"
    )
    return Check(False, words, ["The file does not run to its end when it is imported."], hint)


def similar_name(tree: ast.Module, name: str, taken: Collection[str]) -> str:
    others = {other.lower(): other for other in top_level(tree) if other not in taken}
    close = difflib.get_close_matches(name.lower(), others, n=1, cutoff=0.75)
    return f" Check the spelling: yours is `{others[close[0]]}`." if close else ""


def spell_list(items: list[int]) -> str:
    """So that it can be pasted into Python, however long it is."""
    if len(repr(items)) <= LONGEST:
        return repr(items)
    step = items[1] - items[0]
    if step == 0 and len(set(items)) == 1:
        return f"[{items[0]}] * {len(items)}"
    if step and items == [*range(items[0], items[-1] + 1, step)]:
        return f"[*range({items[0]}, {items[-1] + 1}, {step})]"
    return repr(items)


def spell_call(names: dict[str, str], key: str, case: Case) -> str:
    spelt = [
        spell_list(value) if isinstance(value, list) else repr(value) for value in case["arguments"]
    ]
    if key != "make_track" and len(repr(case["arguments"][0])) > LONGEST:
        spelt[0] = spell_call(names, "make_track", {"arguments": case["board"]})
    return f"{names[key]}({', '.join(spelt)})"


def failed_call(assignment: dict[str, Any], key: str, case: Case, reply: Reply) -> str:
    lines = [f"Call:     {spell_call(assignment['names'], key, case)}"]
    if reply.get("returned") == case["right"]:
        lines.append("The result is right, but the way to it is not.")
    else:
        lines.append(f"Expected: {abridged(case['right'])}")
        lines.append(f"Got:      {outcome(reply, assignment)}")
        # The difference may be in what is left out.
        if max(len(case["right"]), len(reply.get("returned", ""))) > LONGEST:
            lines += filter(None, [first_difference(case["right"], reply.get("returned", ""))])
    for index, parameter in enumerate(assignment["functions"][key]["parameters"]):
        if reply.get("changed") == str(index):
            lines.append(f"It changed `{parameter}` into {abridged(reply.get('into', ''))}.")
    return "\n".join(lines)


def first_difference(right: str, got: str) -> str:
    """Where the lists in two results differ, if both have one and they do."""
    lists = [
        re.findall(r"[^\s,]+", value.partition("[")[2].partition("]")[0]) for value in (right, got)
    ]
    if not all(lists):
        return ""
    if len(lists[0]) != len(lists[1]):
        return f"The list should have {len(lists[0])} items, and has {len(lists[1])}."
    for index, (ours, theirs) in enumerate(zip(*lists, strict=True)):
        if ours != theirs:
            return f"At index {index}, the list should have {ours}, and has {theirs}."
    return ""


def failed_game(assignment: dict[str, Any], case: Case, reply: Reply, is_fed: bool) -> str:
    """`is_fed` tells whether the function took the case's rolls."""
    lines = [f"Call:     {assignment['names']['play_game']}()"]
    if is_fed:
        lines.append(f"Rolls:    {abridged(repr(case['rolls']))[1:-1]}")
        lines.append(
            f"Expected: {case['right']}, by the squares {abridged(repr(case['squares']))[1:-1]}"
        )
    got = (
        "no result: it went on rolling"
        if reply.get("returned") == "more"
        else outcome(reply, assignment)
    )
    return "\n".join([*lines, f"Got:      {got}"])
