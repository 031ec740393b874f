"""Judges the referee exercise: each function by its results, apart from the others."""

from . import behaviours, feedback, hints, repairs, trace
from .calls import NotCallable, Solution
from .feedback import Case, Reply
from .results import Check, without
from .syntax import names_set_in, reachable, top_level

# A call with a track or a game that is longer than this may print more.
LARGE = 100


def judge(solution: Solution) -> dict[str, Check]:
    checks = {}
    for key in ("make_track", "move"):
        if key in solution.assignment["functions"]:
            try:
                cases = cases_of(solution, key)
                checks[key] = verdict(solution, key, cases, solution.call(key, cases))
            except NotCallable as fault:
                checks[key] = fault.check
    move_is_right = "move" in checks and bool(checks["move"].passed)
    return checks | judge_play(solution, move_is_right)


def cases_of(solution: Solution, key: str, *more: str) -> list[Case]:
    """What the student's process is told of each case."""
    function = solution.assignment["functions"].get(key, {"cases": []})
    return [
        {name: case[name] for name in ("arguments", "board", *more)}
        | {"is_large": case["board"][0] > LARGE}
        for case in function["cases"]
    ]


def judge_play(solution: Solution, move_is_right: bool) -> dict[str, Check]:
    solution.job["replaceable"] = solution.names["move"]
    probe = solution.assignment["probe"]
    probes = [{"arguments": probe["arguments"], "stuck": True}]
    try:
        # A fault in `move` must not cost the points for `play` too.
        cases = cases_of(solution, "play") if move_is_right else cases_of(solution, "play", "moves")
        *replies, stuck = solution.call("play", cases + probes)
        check = verdict(solution, "play", cases, replies) if cases else Check(None)
    except NotCallable as fault:
        return {"play": fault.check, "play_calls_move": calls_move(solution, {}, {})}

    if check.passed is False and not move_is_right:
        check = check._replace(feedback=f"{check.feedback}\n{stand_in_note(solution)}".strip())
        # The two may agree with each other on something, such as the order of the parameters.
        if "stopped" not in replies[-1] and is_all_right(
            solution, solution.call("play", cases_of(solution, "play"))
        ):
            check = Check(True)
    return {"play": check, "play_calls_move": calls_move(solution, stuck, probe)}


def stand_in_note(solution: Solution) -> str:
    is_secret = any(
        test["key"] == "move" and test["hidden"] for test in solution.assignment["tests"]
    )
    if is_secret or "move" not in solution.assignment["functions"]:
        return ""
    return f"This was checked with a right `{solution.names['move']}` in place of yours."


def is_all_right(solution: Solution, replies: list[Reply]) -> bool:
    return replies == [
        {"returned": case["right"]} for case in solution.assignment["functions"]["play"]["cases"]
    ]


def calls_move(solution: Solution, stuck: Reply, probe: Case) -> Check:
    """`stuck` is what came of the game `probe`, with a `move` that goes nowhere."""
    play, move = solution.names["play"], solution.names["move"]
    definition = top_level(solution.tree).get(play)
    if not definition:
        return Check(False, f"There is no function `{play}`.")
    if move in names_set_in(definition) and move not in reachable(solution.tree, play):
        return without(
            [(definition.lineno, f"`{play}` has a variable `{move}`, which hides your function.")]
        )
    # A function that fails before it gets to `move` is judged by its text.
    if move not in reachable(solution.tree, play) or ("returned" in stuck and "moved" not in stuck):
        fault = f"`{play}` does not call your `{move}`. It should do so for each roll."
    elif "returned" in stuck and stuck["returned"] == probe["right"]:
        fault = f"`{play}` calls `{move}`, but works out its squares without it."
    else:
        return Check(True)
    return without([(definition.lineno, fault)])


def verdict(solution: Solution, key: str, sent: list[Case], replies: list[Reply]) -> Check:
    function = solution.assignment["functions"][key]
    cases = function["cases"]
    wrong = [i for i, case in enumerate(cases) if replies[i] != {"returned": case["right"]}]
    if not wrong:
        return Check(True)
    shown = feedback.call_to_show(wrong, cases, replies)
    case, reply = cases[shown], replies[shown]
    alone = solution.traced(key, sent[shown], reply)
    hint = (
        repairs.explain(solution, key, sent[shown], case["right"], reply, alone)
        or hints.known_mistake(function, replies, shown)
        or hints.general(solution, case, reply, replies)
    )
    words = feedback.failed_call(solution.assignment, key, case, reply)
    return feedback.failure(solution.names[key], words, hint)._replace(
        trace=trace.of_call(solution, key, case, reply, alone),
        behaviours=behaviours.judge(key, function, replies),
    )
