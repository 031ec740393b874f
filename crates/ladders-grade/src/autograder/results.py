"""Gradescope's results.json: https://gradescope-autograders.readthedocs.io/en/latest/specs/"""

from typing import Any, NamedTuple

MOST_LINES = 20
MOST_CHARACTERS = 600
NAMES = {
    "loading": "The file can be imported",
    "make_track": "make_track",
    "move": "move",
    "play": "play",
    "bans": "No banned constructs",
    "imports": "Functions written, not imported",
    "docstring": "Name and date",
    "play_calls_move": "play calls move",
    "ruff": "ruff check",
}


class CannotGrade(Exception):
    """A fault of the machine or the settings, and not of the student. It has a cause and a cure."""


class Check(NamedTuple):
    # `None` if it was not run.
    passed: bool | None
    feedback: str = ""


def without(faults: list[tuple[int, str]]) -> Check:
    """A check that passes if there are no faults, each of which has its line."""
    lines = [f"Line {line}: {fault}" for line, fault in sorted(set(faults))]
    return Check(not faults, "\n".join(lines))


def results(checks: dict[str, Check], points: dict[str, float], fault: str = "") -> dict[str, Any]:
    rejected = "bans" in checks and not checks["bans"].passed
    tests = []
    for key, name in NAMES.items():
        if key not in checks:
            continue
        passed, feedback = checks[key]
        test: dict[str, Any] = {"name": name, "name_format": "text", "tags": [key]}
        test |= {"output": plain(feedback), "output_format": "text"}
        if passed is not None:
            test["status"] = "passed" if passed else "failed"
            if key in points:
                test["score"] = points[key] if passed and not rejected else 0
                test["max_score"] = points[key]
        tests.append(test)
    if rejected:
        fault = "Rejected: a file with a banned construct scores 0, whatever else is right."
    return {
        "score": round(sum(test.get("score", 0) for test in tests), 6),
        "output": plain(fault),
        "output_format": "text",
        "tests": tests,
    }


def plain(text: str) -> str:
    """Text that may hold a student's, kept short and with nothing that a terminal would obey."""
    lines = text.split("\n")
    if len(lines) > MOST_LINES + 1:
        lines[MOST_LINES:] = [f"... and {len(lines) - MOST_LINES} more lines"]
    return "\n".join(
        "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line[:MOST_CHARACTERS])
        + "..." * (len(line) > MOST_CHARACTERS)
        for line in lines
    )
