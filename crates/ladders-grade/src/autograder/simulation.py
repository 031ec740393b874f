"""Judges the simulation exercise, by scripted rolls and by the lengths of many games."""

import json
import math
from collections import Counter
from typing import Any

from . import feedback, hints, repairs
from .calls import NotCallable, Solution
from .feedback import Reply
from .results import Check
from .syntax import imported_names, reachable

KEY = "play_game"
# The chance that the lengths of a right function's games are taken for wrong.
FALSE_ALARMS = 5e-7
ROLLS = 250_000
BATCHES = 20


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
    lacks_numpy = (solution.loaded or {}).get("numpy") == "no"
    if lacks_numpy and numpy & reachable(solution.tree, solution.names[KEY]):
        return {KEY: Check(None, "Not run: it needs NumPy. To get it, run: pip install numpy")}
    return {KEY: verdict(solution, function, replies, sample)}


def verdict(
    solution: Solution, function: dict[str, Any], replies: list[Reply], sample: Reply
) -> Check:
    cases = function["cases"]
    wrong = [i for i, case in enumerate(cases) if replies[i].get("returned") != case["right"]]
    answered = [reply for reply in replies if "drawn" in reply]
    other_die = int(answered[-1]["other_die"]) if answered else 0
    is_fed = not other_die and any(reply["drawn"] != "0" for reply in answered)
    # A right function that reads the rolls in a way of its own gets few of the games right, or draws
    # more than it needs. Only the many games can judge that one.
    draws_ahead = any(
        reply.get("returned") == case["right"] and int(reply["drawn"]) > len(case["rolls"]) + 1
        for case, reply in zip(cases, replies, strict=True)
    )
    follows_the_script = is_fed and not draws_ahead and 2 * len(wrong) <= len(cases)

    lengths = json.loads(sample.get("lengths", "[]"))
    if lengths and fits(lengths, function["distribution"]) and not (wrong and follows_the_script):
        return Check(True)
    name = solution.names[KEY]
    if wrong and (is_fed or not lengths):
        case, reply = cases[wrong[0]], replies[wrong[0]]
        hint = (
            die_hint(other_die, solution.job["sides"])
            or repairs.explain(solution, KEY, {"rolls": case["rolls"]}, case["right"], reply)
            or hints.known_mistake(function, replies, wrong[0])
            or hints.general(solution, case, reply, replies)
        )
        return feedback.failure(
            name, feedback.failed_game(solution.assignment, case, reply, is_fed), hint
        )
    if not lengths:
        words = f"Call:     {name}(), many times\nGot:      {feedback.outcome(sample, solution.assignment)}"
        return feedback.failure(name, words, hints.general(solution, cases[0], sample, [sample]))
    hint = die_hint(other_die, solution.job["sides"]) or hint_from_lengths(function, lengths)
    return feedback.failure(name, compare(name, lengths, function["distribution"]), hint)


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
    _, length, theirs, ours = widest_gap(lengths, exact)
    return (
        f"Call:     {name}(), {total(lengths):,} times\n"
        f"Expected: a mean of {mean(exact):.2f}, and {ours:.1%} of the games over by roll {length}\n"
        f"Got:      a mean of {mean(lengths):.2f}, and {theirs:.1%}. That is too far off to be chance."
    )


def die_hint(faces: int, sides: int) -> str | None:
    if abs(faces - sides) != 1:
        return None
    return (
        f"The die has {faces} faces, as one from 1 to {faces} has. It should run from 1 to {sides}."
        " `randint` includes both of its ends, and `range` and `randrange` leave out the last."
    )


def hint_from_lengths(function: dict[str, Any], lengths: Weights) -> str | None:
    if len(lengths) == 1:
        return (
            "Every game has the same length. Are the rolls random, with no seed set for each game?"
        )
    known = [mistake for mistake in function["mistakes"] if mistake.get("distribution")]
    fitting = [mistake["hint"] for mistake in known if fits(lengths, mistake["distribution"])]
    return fitting[0] if len(fitting) == 1 else None
