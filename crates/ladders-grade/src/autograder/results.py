"""A submission's results: as Gradescope's results.json, and in words.

https://gradescope-autograders.readthedocs.io/en/latest/specs/
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

MOST_LINES = 20
MOST_CHARACTERS = 600
TITLES = {
    "loading": "The file can be imported",
    "bans": "No banned constructs",
    "imports": "Functions written, not imported",
    "docstring": "Name and date",
    "play_calls_move": "{play} calls {move}",
    "ruff": "ruff check",
}
VERDICTS = {"passed": "passed", "failed": "FAILED", None: "not run"}


class CannotGrade(Exception):
    """A fault of the machine or the settings, and not of the student. It has a cause and a cure."""

    def reason(self) -> str:
        """The cause and the cure, as two sentences."""
        return plain(" ".join(f"{part[0].upper()}{part[1:]}." for part in self.args))


class Check(NamedTuple):
    # `None` if it was not run.
    passed: bool | None
    feedback: str = ""
    # In words that are the same for all who made them, for the summary of a class.
    mistakes: Sequence[str] = ()
    hint: str = ""
    # What the student's code did in the call that is shown: in `words`, and as a `call` for the page.
    trace: dict[str, Any] | None = None
    # Of a function that has failed, each behaviour in words, and whether it is right.
    behaviours: dict[str, bool] | None = None

    def noting(self, note: str) -> "Check":
        """With advice that costs no points."""
        return self._replace(feedback=f"{self.feedback}\nNote: {note}".strip()) if note else self


def without(faults: list[tuple[int, str]]) -> Check:
    """A check that passes if there are no faults, each of which has its line."""
    lines = [f"Line {line}: {fault}" for line, fault in sorted(set(faults))]
    mistakes = [fault[0].upper() + fault[1:] for _, fault in faults]
    return Check(not faults, "\n".join(lines), mistakes)


class Report:
    def __init__(
        self,
        assignment: dict[str, Any],
        checks: dict[str, Check],
        choice: str,
        source: str,
        fault: str = "",
    ) -> None:
        """`choice` tells which file was checked, `source` is its code, and `fault` why nothing could be."""
        self.assignment = assignment
        self.choice = choice
        self.source = source
        self.fault = fault
        self.tests = [test for test in assignment["tests"] if test["key"] in checks]
        self.checks = {test["key"]: checks[test["key"]] for test in self.tests}
        for test in self.tests:
            if test["points"] == 0:
                self.checks[test["key"]] = Check(None, "Not run: the course gives it no points.")

    def passed(self) -> bool:
        return not self.fault and all(check.passed is not False for check in self.checks.values())

    def mistakes(self) -> list[str]:
        found = [mistake for check in self.checks.values() for mistake in check.mistakes]
        if self.fault:
            found.append(self.fault.partition("\n")[0].partition(" Found: ")[0])
        return sorted({plain(mistake) for mistake in found})

    def note(self) -> str:
        """For the teacher, on one line."""
        names = self.assignment["names"]
        failed = [key for key, check in self.checks.items() if check.passed is False]
        spelt = ["_calls_".join(names.get(it, it) for it in key.split("_calls_")) for key in failed]
        words = self.results()["output"].partition("\n")[0]
        words = words or (f"Failed: {', '.join(spelt)}." if failed else "")
        return plain(f"{words} {self.choice}".strip())

    def parts(self, test: dict[str, Any]) -> dict[str, Any]:
        """What is said of one test. The page shows these apart, and gives the hints one at a time."""
        check = self.checks[test["key"]]
        shares = check.behaviours or {}
        words = plain(check.feedback)
        if self.assignment["is_partial"]:
            lines = [
                f"{'Earned:' if is_right else 'Not yet:':<9} {it}"
                for it, is_right in shares.items()
            ]
            words = "\n".join([*lines, words])
        if not self.assignment["has_hints"]:
            return {"words": words}
        wrong = [behaviour for behaviour, is_right in shares.items() if not is_right]
        where = f"Your code goes wrong with {' and with '.join(wrong)}."
        return {
            "words": words,
            "first_hint": where if 0 < len(wrong) < len(shares) else "",
            "hint": plain(check.hint),
            "trace": None if test["hidden"] else check.trace,
        }

    def results(self) -> dict[str, Any]:
        penalty = self.assignment["penalty"]
        broke_a_ban = "bans" in self.checks and not self.checks["bans"].passed
        tests = [
            self.result(test, is_rejected=broke_a_ban and penalty is None) for test in self.tests
        ]
        score = sum(test.get("score", 0) for test in tests)
        output = self.fault
        if broke_a_ban and penalty is None:
            output = "Rejected: a file with a banned construct scores 0, whatever else is right."
        elif broke_a_ban:
            score = max(score - penalty, 0)
            output = f"Banned constructs cost {number(penalty)} points, once."
        if broke_a_ban and any(test["key"] == "bans" and test["hidden"] for test in self.tests):
            output = ""
        return {
            "score": round(score, 6),
            "output": plain(output),
            "output_format": "text",
            "tests": tests,
        }

    def result(self, test: dict[str, Any], is_rejected: bool) -> dict[str, Any]:
        key, points = test["key"], test["points"]
        check = self.checks[key]
        name = TITLES.get(key, f"{{{key}}}").format_map(self.assignment["names"])
        result: dict[str, Any] = {"name": name, "name_format": "text", "tags": [key]}
        parts = self.parts(test)
        hint = parts.get("hint") and f"Hint: {parts['hint']}"
        output = [parts["words"], hint, (parts.get("trace") or {}).get("words")]
        result |= {"output": "\n".join(filter(None, output)), "output_format": "text"}
        if test["hidden"]:
            result["visibility"] = "after_published"
        if check.passed is not None:
            result["status"] = "passed" if check.passed else "failed"
        if points == 0 or (points and check.passed is not None):
            result["score"] = 0 if is_rejected else self.earned(check, points)
            result["max_score"] = points
        return result

    def earned(self, check: Check, points: float) -> float:
        if check.passed:
            return points
        if not (self.assignment["is_partial"] and check.behaviours):
            return 0
        return round(points * sum(check.behaviours.values()) / len(check.behaviours), 2)

    def for_the_page(self) -> dict[str, Any]:
        results = self.results()
        pairs = zip(self.tests, results["tests"], strict=True)
        tests = [
            self.parts(test) | {"heading": heading(it)}
            for test, it in pairs
            if it.get("max_score") != 0
        ]
        return {"fault": results["output"], "tests": tests, "closing": self.closing(results)}

    def feedback(self) -> str:
        results = self.results()
        lines = [results["output"], ""] if results["output"] else []
        for test in results["tests"]:
            if test.get("max_score") == 0:
                continue
            lines.append(heading(test))
            lines += [f"          {line}" for line in test["output"].splitlines()]
        return "\n".join([*lines, "", *self.closing(results)]) + "\n"

    def closing(self, results: dict[str, Any]) -> list[str]:
        most = sum(test.get("max_score", 0) for test in results["tests"])
        lines = [f"Score: {number(results['score'])} of {number(most)}"]
        has_failure = any(test.get("status") == "failed" for test in results["tests"])
        if has_failure and results["score"] == most:
            lines.append("What failed above costs no points, but should be mended.")
        if self.assignment["has_more_tests"]:
            lines.append("The course has more tests, whose results come with the grades.")
        return lines


def heading(test: dict[str, Any]) -> str:
    points = f" ({number(test['score'])}/{number(test['max_score'])})" if "score" in test else ""
    return f"{VERDICTS[test.get('status')]:<7} {test['name']}{points}"


def number(points: float) -> str:
    return f"{points:.6f}".rstrip("0").rstrip(".")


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
