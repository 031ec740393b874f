"""Judges each function by its results, apart from the others."""

from collections.abc import Collection
from typing import Any

from . import feedback
from .process import Reply, Runner
from .results import Check

# The share of a known mistake's wrong results that a student's must have, to be taken for it. It
# is less than all, since a second mistake changes some of them.
ALIKE = 2 / 3


def check(
    runner: Runner, source: bytes, functions: dict[str, Any], imported: Collection[str]
) -> dict[str, Check]:
    checks = {"loading": Check(True)}
    not_loaded = None
    for name, function in functions.items():
        if name in imported:
            checks[name] = Check(False, f"`{name}` is imported, so it earns no points.")
            continue
        # A fault in `move` must not cost the points for `play` too.
        stand_in = name == "play" and not checks["move"].passed
        sent = ("arguments", "moves") if stand_in else ("arguments",)
        cases = [{key: case[key] for key in sent} for case in function["cases"]]
        job = {"source": source.decode("latin-1"), "function": name, "cases": cases}
        loading, *replies = [not_loaded] if not_loaded else runner.run(job)
        if list(loading) != ["loaded"]:
            checks["loading"] = Check(False, feedback.not_loaded(loading, runner.seconds))
        if "loaded" not in loading:
            not_loaded = loading
            checks[name] = Check(False, "Not checked, since the file cannot be imported.")
        elif loading["loaded"] == "missing":
            signature = f"{name}({', '.join(function['parameters'])})"
            checks[name] = Check(False, f"There is no function `{signature}`. Check the spelling.")
        else:
            passed, words = judge(function, replies, runner, job)
            note = "\nThis was checked with a right `move` in place of yours." * stand_in
            checks[name] = Check(passed, words + note)
    return checks


def judge(
    function: dict[str, Any], replies: list[Reply], runner: Runner, job: dict[str, Any]
) -> Check:
    cases = function["cases"]
    # The last reply tells why the child ended, and so stands for any call that it did not finish.
    for index, (case, reply) in enumerate(zip(cases, replies, strict=False)):
        right = {"returned": case["right"]}
        if reply == right:
            continue
        results = [reply.get("returned") or reply.get("raised") for reply in replies]
        hint = known_mistake(function, results, index) or feedback.general_hint(
            case, reply, results
        )
        alone = job | {"cases": [job["cases"][index]]}
        if "stopped" not in reply and right in runner.run(alone):
            hint = feedback.LEFT_OVER
        name, parameters = job["function"], function["parameters"]
        words = feedback.failed_call(name, parameters, case, reply, runner.seconds)
        return Check(False, words + (f"\nHint: {hint}" if hint else ""))
    return Check(True, f"All {len(cases)} calls gave the right result.")


def known_mistake(function: dict[str, Any], results: list[str | None], shown: int) -> str | None:
    """The hint of the mistake that explains the call that is shown, and most others."""
    rights = [case["right"] for case in function["cases"]]
    likely = []
    for mistake in function["mistakes"]:
        wrong = dict(mistake["wrong"])
        same = [i for i in wrong if i < len(results) and results[i] == wrong[i]]
        if shown in same and len(same) >= ALIKE * len(wrong):
            explained = sum(
                wrong.get(i, rights[i]) == r for i, r in enumerate(results[: len(rights)])
            )
            likely.append((explained, mistake["hint"]))
    return max(likely, default=(0, None))[1]
