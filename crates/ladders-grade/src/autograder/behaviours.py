"""Which of a function's named behaviours are right. The engine names them, and tells which each call needs."""

from typing import Any

from .feedback import Case, Reply, literal

# For one call, whether each behaviour that it tries is right. `None` if it fails, and that may be another's fault.
Findings = dict[str, bool | None]


def judge(key: str, function: dict[str, Any], replies: list[Reply]) -> dict[str, bool]:
    """For a function that has failed: each behaviour in words, and whether it is right."""
    results = {}
    failed: set[str] = set()
    findings = [
        FINDERS[key](case, reply) for case, reply in zip(function["cases"], replies, strict=True)
    ]
    if is_a_stub(key, function["cases"], replies):
        return {behaviour["words"]: False for behaviour in function["behaviours"]}
    for behaviour in function["behaviours"]:
        own = [found for found in findings if behaviour["key"] in found]
        # A call that needs two behaviours counts against the second only if the first is right.
        telling = [it for it in own if it[behaviour["key"]] is not None or failed.isdisjoint(it)]
        is_right = bool(telling) and all(it[behaviour["key"]] for it in telling)
        results[behaviour["words"]] = is_right
        failed |= set() if is_right else {behaviour["key"]}
    # Its fault lies outside these calls, as in a die that is not fair.
    if not failed:
        results[function["behaviours"][0]["words"]] = False
    return results


def is_a_stub(key: str, cases: list[Case], replies: list[Reply]) -> bool:
    """`return 1`, `return position` and a track of zeros each get one behaviour right by chance."""
    results = [literal(reply.get("returned", "...")) for reply in replies]
    if key == "move":
        return all(
            result == case["arguments"][1] for result, case in zip(results, cases, strict=True)
        )
    if key == "make_track":
        return not any(isinstance(it, list) and len(set(map(repr, it))) > 1 for it in results)
    return len(set(map(repr, results))) == 1


def by_needs(case: Case, is_right: bool) -> Findings:
    *earlier, last = case["needs"]
    # The earlier behaviours have calls of their own, so this one says nothing against them.
    return dict.fromkeys(earlier, True) | {last: is_right or (None if earlier else False)}


def clean_result(reply: Reply) -> object:
    """A call that changes an argument, or uses a list again, has no result that counts."""
    return literal(reply.get("returned", "")) if len(reply) == 1 else None


def of_make_track(case: Case, reply: Reply) -> Findings:
    got, right = clean_result(reply), literal(case["right"])
    # A track that is one short can still be right in all its other squares.
    if not isinstance(got, list) or len(got) < len(right) - 1:
        return {"length": False, "plain": False, "jump": False}
    pairs = enumerate(zip(got, right, strict=False))
    wrong = {square for square, (yours, ours) in pairs if repr(yours) != repr(ours)}
    starts = set(case["board"][1])
    return {"length": len(got) == len(right), "plain": wrong <= starts, "jump": not wrong & starts}


def of_move(case: Case, reply: Reply) -> Findings:
    return by_needs(case, reply == {"returned": case["right"]})


def of_play(case: Case, reply: Reply) -> Findings:
    got, (squares, turn) = clean_result(reply), literal(case["right"])
    if not isinstance(got, tuple) or len(got) != 2:
        return {"squares": False, "turn": False}
    return {"squares": repr(got[0]) == repr(squares), "turn": repr(got[1]) == repr(turn)}


def of_play_game(case: Case, reply: Reply) -> Findings:
    returned, drawn = reply.get("returned"), reply.get("drawn", "0")
    is_right = returned == case["right"]
    counts = {} if returned == "more" else {"count": is_right or returned == drawn != "0"}
    return by_needs(case, is_right or drawn == case["right"]) | counts


FINDERS = {"make_track": of_make_track, "move": of_move, "play": of_play, "play_game": of_play_game}
