"""The checker's other way to run code: in a browser's workers, with Pyodide and ruff's WebAssembly."""

import importlib
import json
import random
import sys
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

from . import shell, trial
from .checker import Checker
from .feedback import Reply, decode
from .lint import Finding, Ruff, idle_rules, refuse_idle_rules
from .results import CannotGrade

# Every worker starts from a snapshot that is made after this import. These would be slow in each.
for name in ("copy", "dataclasses", "datetime", "math", "statistics", "string", "typing"):
    importlib.import_module(name)

# Ruff warns of each such rule only once.
idle: set[str] = set()


class RunWanted(BaseException):
    """Asks the page to run the job that it holds. It is no failure, so it is no `Exception`."""


def try_job() -> bool:
    """Runs a student's code, and tells whether the next job goes on from this one.

    The line "clock" starts the clock, and "end" has the worker ended.
    """
    job = json.loads(Path("/tmp/job.json").read_bytes()) | {"numpy": None}
    if "line" not in job:
        random.seed()
    # As in a child process, only Python's own modules can be imported.
    sys.path[:] = [folder for folder in sys.path if folder.startswith("/lib")]
    with open("/dev/replies", "w", encoding="ascii") as replies:

        def send(line: str) -> None:
            print(line, file=replies, flush=True)

        def end() -> None:
            send("end")
            while True:
                pass

        def reply(fields: dict[str, Any]) -> None:
            send(json.dumps(fields))

        if "cases" in job:
            trial.run(trial.prepare(job), reply, lambda: send("clock"), end)
        else:
            send("clock")
            shell.run(job, reply)
    return "cases" not in job


def answer(text: str, run_ruff: Callable[[str, str], str]) -> str:
    """The answer on a submission, or else the next job that it needs run."""
    question = json.loads(text)
    runs = iter(question["runs"])

    def run(job: dict[str, Any]) -> list[Reply]:
        ran = next(runs, None)
        if ran is None:
            raise RunWanted(job)
        return [*decode(ran["lines"]), {"stopped": ran["stopped"]}]

    assignment = parsed(question["assignment"])
    try:
        checker = Checker(assignment, run, find_ruff(assignment, run_ruff))
        return json.dumps(checker.answer(question["handed_in"]) if "handed_in" in question else {})
    except RunWanted as wanted:
        return json.dumps({"job": json.dumps(wanted.args[0]), "seconds": assignment["seconds"]})
    except CannotGrade as fault:
        return json.dumps({"refusal": fault.args})


@lru_cache(maxsize=1)
def parsed(assignment: str) -> Any:
    return json.loads(assignment)


def find_ruff(assignment: dict[str, Any], run_ruff: Callable[[str, str], str]) -> Ruff | str:
    if not assignment["ruff"]:
        return "no rules are chosen."
    rules = {"select": assignment["ruff"], "ignore": assignment["exercise"]["ignored_rules"]}
    settings = json.dumps({"target-version": f"py3{assignment['python']}", "lint": rules})
    tried = json.loads(run_ruff(settings, ""))
    if "refusal" in tried:
        raise CannotGrade(f"ruff refuses the rules: {tried['refusal']}", "choose among ruff's own")
    idle.update(idle_rules(" ".join(tried["warnings"])))
    refuse_idle_rules([rule for rule in assignment["ruff"] if rule in idle])

    def findings(source: str) -> list[Finding]:
        found = json.loads(run_ruff(settings, source))["found"]
        return [
            Finding(one["start_location"]["row"], one.get("code") or "", one["message"])
            for one in found
        ]

    return findings
