"""Grades one submission. How its code is run, and ruff, are up to the caller."""

import json
from base64 import b64decode
from hashlib import sha256
from typing import Any, NamedTuple

from . import docstring, referee, rules, simulation, versions
from .calls import Run, Solution
from .lint import Ruff, lint, not_run, without_switches
from .results import CannotGrade, Check, Report
from .submission import File, Unreadable, candidates, choice_of, decode, is_worked_on

JUDGES = {"referee": referee.judge, "simulation": simulation.judge}


class Checker(NamedTuple):
    assignment: dict[str, Any]
    run: Run
    # Or else why it cannot be run.
    ruff: Ruff | str

    def answer(self, question: dict[str, Any]) -> dict[str, object]:
        """For the engine, which sends files in base 64."""

        def file(name: str, base64: str) -> File:
            return File(name, b64decode(base64))

        try:
            if "obstacle" in question:
                raise CannotGrade(*question["obstacle"])
            if "file" in question:
                report = self.grade(file(*question["file"]))
            else:
                report = self.grade([file(*each) for each in question["folder"]])
        except CannotGrade as fault:
            return {"not_marked": fault.reason()}
        except Exception as fault:  # noqa: BLE001 - One file must not stop a class.
            cause = f"the checker failed on this file, with {fault!r}"
            return {"not_marked": CannotGrade(cause, "mark it by hand").reason()}
        code = report.source.encode()
        return {
            "json": json.dumps(report.results()),
            "feedback": report.feedback(),
            "mistakes": report.mistakes(),
            "note": report.note(),
            "digest": sha256(code).hexdigest() if is_worked_on(code, self.assignment) else None,
        } | (
            {"page": report.for_the_page(), "source": report.source}
            if "for_page" in question
            else {}
        )

    def grade(self, handed_in: File | list[File]) -> Report:
        """One file is graded whatever its name. Among several, the course's is looked for."""
        name = self.assignment["file"]
        choice = source = ""
        try:
            files = (
                [handed_in]
                if isinstance(handed_in, File)
                else candidates(handed_in, self.assignment)
            )
            choice, advice = choice_of(files, self.assignment)
            source = decode(files[0], name)
            found = self.ruff if isinstance(self.ruff, str) else self.ruff(without_switches(source))
            tree = versions.parse_as(self.assignment["python"], source, found)
        except Unreadable as fault:
            # The cause is told once, at the top.
            tests = [test["key"] for test in self.assignment["tests"] if test["points"] is not None]
            checks = {key: Check(False, "Not checked: see above.") for key in tests}
            if isinstance(self.ruff, str):
                checks["ruff"] = not_run(self.ruff)
            return Report(self.assignment, checks, choice, source, str(fault))

        solution = Solution(self.assignment, source, tree, self.run)
        exercise = self.assignment["exercise"]
        checks = JUDGES[exercise["kind"]](solution)
        checks["loading"] = solution.loading().noting(f"{choice} {advice}".strip())
        checks["imports"] = rules.imports(solution)
        checks["docstring"] = docstring.check(tree, self.assignment["starter"])
        checks["ruff"] = lint(source, tree, found)
        if (
            self.assignment["banned_constructs"]
            or self.assignment["banned_calls"]
            or exercise["has_bans"]
        ):
            checks["bans"] = rules.bans(tree, self.assignment)
        return Report(self.assignment, checks, choice, source)
