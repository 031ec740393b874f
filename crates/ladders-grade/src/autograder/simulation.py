"""Judges the simulation exercise, by scripted rolls and by the lengths of many games."""

import ast
import json
import math
import sys
from collections import Counter
from typing import Any

from . import behaviours, feedback, hints, repairs, trace
from .calls import NotCallable, Solution
from .feedback import Case, Reply
from .results import CannotGrade, Check
from .syntax import imported_names, names_in, reachable, top_level

KEY = "play_game"
# The chance that the lengths of a right function's games are taken for wrong.
FALSE_ALARMS = 5e-7
ROLLS = 250_000
BATCHES = 20
GET_NUMPY = (
    "use the self-check or `ladders grade`, on a computer that has it"
    if sys.platform == "emscripten"
    else "to get it, run `pip install numpy`"
)


def judge(solution: Solution) -> dict[str, Check]:
    numpy = {
        name for name, (_, module) in imported_names(solution.tree).items() if module == "numpy"
    }
    solution.job |= solution.assignment["probe"]
    solution.job |= {"replaceable": solution.names[KEY], "imports_numpy": bool(numpy)}
    function = solution.assignment["functions"].get(KEY)
    if not function:
        return {}
    scripts = [{"rolls": case["rolls"]} for case in function["cases"]]
    games = math.ceil(ROLLS / mean(function["distribution"]) / BATCHES)
    many = {"batches": BATCHES, "games": games, "seed": function["seed"], "is_large": True}
    try:
        *replies, sample = solution.call(KEY, [*scripts, many])
    except NotCallable as fault:
        return {KEY: fault.check}
    if (
        numpy
        and solution.loaded["numpy"] == "no"
        and uses_numpy(solution, numpy, [*replies, sample])
    ):
        raise CannotGrade(f"`{solution.names[KEY]}` needs NumPy, which is missing here", GET_NUMPY)
    check = verdict(solution, function, replies, sample)
    shares = None if check.passed else behaviours.judge(KEY, function, replies)
    return {KEY: check._replace(behaviours=shares)}


def uses_numpy(solution: Solution, imported: set[str], replies: list[Reply]) -> bool:
    """Whether the function names NumPy, uses what NumPy helped to make, or tripped over its lack."""
    used = reachable(solution.tree, solution.names[KEY])
    definitions = top_level(solution.tree).items()
    variables = used & {name for name, it in definitions if not isinstance(it, ast.FunctionDef)}
    loops = [names_in(it) for it in solution.tree.body if isinstance(it, ast.For | ast.While)]
    is_filled_by_numpy = any(names & imported and names & variables for names in loops)
    traces = ["Absent", "NameError"] if "*" in imported else ["Absent"]
    has_tripped = any(trace in str(replies) for trace in traces)
    return bool(imported & used) or is_filled_by_numpy or has_tripped


def verdict(
    solution: Solution, function: dict[str, Any], replies: list[Reply], sample: Reply
) -> Check:
    cases = function["cases"]
    wrong = [i for i, case in enumerate(cases) if replies[i].get("returned") != case["right"]]
    answered = [reply for reply in replies if "drawn" in reply]
    other_die = int(answered[-1]["other_die"]) if answered else 0
    is_fed = any(reply["drawn"] != "0" for reply in answered)
    known = known_mistake(function, replies) if is_fed else None

    lengths = json.loads(sample.get("lengths", "[]"))
    looks_right = lengths and fits(lengths, function["distribution"])
    if looks_right and not (
        wrong and is_fed and (known or follows_scripts(solution, cases, replies))
    ):
        return Check(True)
    name = solution.names[KEY]
    # Without the scripted rolls, any number may be the right one.
    is_no_number = bool(wrong) and not replies[wrong[0]].get("returned", "").isdigit()
    if wrong and (is_fed or (is_no_number and not lengths)):
        case, reply = cases[wrong[0]], replies[wrong[0]]
        alone = solution.traced(KEY, {"rolls": case["rolls"]}, reply)
        hint = (
            (None if is_fed else die_hint(other_die, solution.job["sides"]))
            or repairs.explain(solution, KEY, {"rolls": case["rolls"]}, case["right"], reply, alone)
            or known
            or hints.general(solution, case, reply, replies)
        )
        check = feedback.failure(
            name, feedback.failed_game(solution.assignment, case, reply, is_fed), hint
        )
        return check._replace(
            trace=trace.of_call(solution, KEY, case, reply, alone) if is_fed else None
        )
    if not lengths:
        words = f"Call:     {name}(), many times\nGot:      {feedback.outcome(sample, solution.assignment)}"
        return feedback.failure(name, words, hints.general(solution, cases[0], sample, [sample]))
    hint = (not is_fed and die_hint(other_die, solution.job["sides"])) or hint_from_lengths(
        function, lengths
    )
    return feedback.failure(name, compare(name, lengths, function["distribution"]), hint)


def known_mistake(function: dict[str, Any], replies: list[Reply]) -> str | None:
    """A count says little, so every one of them must be the mistake's."""
    results = [reply.get("returned") for reply in replies]
    if set(results) == {"more"}:
        return "No game ends in your code when the token reaches the finish. Does it get there, and the loop stop?"
    rights = [case["right"] for case in function["cases"]]
    wrong = [[index, result] for index, result in enumerate(results) if result != rights[index]]
    alike = {
        mistake["hint"] for mistake in function["mistakes"] if wrong and mistake["wrong"] == wrong
    }
    return alike.pop() if len(alike) == 1 else None


def follows_scripts(solution: Solution, cases: list[Case], replies: list[Reply]) -> bool:
    """A right function may read its draws in a way of its own. Only its many games can judge that one."""
    pairs = list(zip(cases, replies, strict=True))
    right = [(case, reply) for case, reply in pairs if reply.get("returned") == case["right"]]
    if any(int(reply["drawn"]) > len(case["rolls"]) + 1 for case, reply in right):
        return False
    if 2 * len(right) >= len(cases):
        return True
    counted = [reply for reply in replies if reply.get("returned", "").isdigit()]
    for reply in counted:
        is_plain = reply["other_die"] == reply["fractions"] == "0"
        if not is_plain or abs(int(reply["drawn"]) - int(reply["returned"])) > 1:
            return False
    # One plain die for each roll may yet be read upside down, as in `6 - randrange(6)`.
    top = solution.job["sides"] + 1
    mirrored = solution.call(
        KEY, [{"rolls": [top - roll for roll in case["rolls"]]} for case in cases]
    )
    return bool(counted) and [reply.get("returned") for reply in mirrored] != [
        case["right"] for case in cases
    ]


Weights = list[tuple[int, float]]


def mean(weights: Weights) -> float:
    return sum(length * weight for length, weight in weights) / total(weights)


def total(weights: Weights) -> float:
    return sum(weight for _, weight in weights)


def widest_gap(lengths: Weights, exact: Weights) -> tuple[float, int, float, float]:
    """Where the shares of games that are over differ most: by how much, the length, and both shares."""
    games = total(lengths)
    seen = Counter({length: count / games for length, count in lengths})
    chances = Counter(dict(exact))
    theirs = ours = 0.0
    gaps = []
    for length in sorted(seen.keys() | chances.keys()):
        theirs += seen[length]
        ours += chances[length]
        gaps.append((abs(theirs - ours), length, theirs, ours))
    return max(gaps)


def fits(lengths: Weights, exact: Weights) -> bool:
    """By the Dvoretzky-Kiefer-Wolfowitz inequality, for each batch at which the games could end."""
    margin = math.sqrt(math.log(2 * BATCHES / FALSE_ALARMS) / (2 * total(lengths)))
    return widest_gap(lengths, exact)[0] <= margin


def compare(name: str, lengths: Weights, exact: Weights) -> str:
    """The exact mean is what the exercise asks for, so this does not tell it."""
    _, length, theirs, ours = widest_gap(lengths, exact)
    return (
        f"Call:     {name}(), {total(lengths):,} times\n"
        f"Expected: {ours:.1%} of the games over by roll {length}\n"
        f"Got:      {theirs:.1%}. That is too far off to be chance."
    )


def die_hint(faces: int, sides: int) -> str | None:
    if abs(faces - sides) != 1:
        return None
    return (
        f"The die in your code has {faces} faces, as one from 1 to {faces} or from 0 to {faces - 1} has. It should run from 1 to {sides}."
        " `randint` includes both of its ends, and `range` and `randrange` leave out the last."
    )


def hint_from_lengths(function: dict[str, Any], lengths: Weights) -> str | None:
    if len(lengths) == 1:
        return "In your code, every game has the same length. Are the rolls random, with no seed set for each game?"
    known = [mistake for mistake in function["mistakes"] if mistake.get("distribution")]
    fitting = [mistake["hint"] for mistake in known if fits(lengths, mistake["distribution"])]
    return fitting[0] if len(fitting) == 1 else None
