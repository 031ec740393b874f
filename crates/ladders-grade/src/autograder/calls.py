"""Has a student's functions called, and keeps what was seen of the file's loading."""

import ast
from collections.abc import Callable
from typing import Any

from . import feedback
from .feedback import Case, Reply
from .results import Check
from .syntax import imported_names, nested_in

# Runs a job with trial.py. The last reply tells why there are no more.
Run = Callable[[dict[str, Any]], list[Reply]]


class NotCallable(Exception):
    """Why a function cannot be judged."""

    def __init__(self, words: str, mistake: str = "") -> None:
        self.check = Check(False, words, [mistake] if mistake else [])


class Solution:
    def __init__(self, assignment: dict[str, Any], source: str, tree: ast.Module, run: Run) -> None:
        self.assignment = assignment
        self.names: dict[str, str] = assignment["names"]
        # What every job has.
        self.job: dict[str, Any] = {
            "source": source,
            "file": assignment["file"],
            "seconds": assignment["seconds"],
        }
        self.tree = tree
        self.run = run
        # The latest reply on the loading of the file as it was handed in.
        self.loaded: Reply | None = None

    def attempt(self, key: str, cases: list[Case], **settings: object) -> list[Reply]:
        """The reply on loading, and then one for each case that was reached."""
        return self.run(self.job | {"function": self.names[key], "cases": cases} | settings)

    def call(self, key: str, cases: list[Case], **settings: object) -> list[Reply]:
        """A reply for each case. One that tells why the calls ended stands for all that are left."""
        name = self.names[key]
        if name in imported_names(self.tree):
            raise NotCallable(f"`{name}` is imported, so it earns no points.")
        replies: list[Reply] = []
        if self.loaded is None or "loaded" in self.loaded:
            self.loaded, *replies = self.attempt(key, cases, **settings)
        if "loaded" not in self.loaded:
            raise NotCallable("Not checked, since the file cannot be imported.")
        if self.loaded["loaded"] == "missing":
            raise self.missing(key)
        endings = [index for index, reply in enumerate(replies) if "stopped" in reply]
        return (replies[: endings[0]] + [replies[endings[0]]] * len(cases))[: len(cases)]

    def missing(self, key: str) -> NotCallable:
        name = self.names[key]
        # A student's checker knows nothing of a hidden function but its name.
        parameters = ", ".join(self.assignment["functions"].get(key, {}).get("parameters", ["..."]))
        words = f"There is no function `{name}({parameters})`."
        if nested := nested_in(self.tree, name):
            line, outer = nested
            hint = (
                f"`{name}` is indented inside {outer}. Its `def` belongs at the start of the line."
            )
            return NotCallable(f"{words}\nHint: Line {line}: {hint}", hint)
        return NotCallable(
            words + feedback.similar_name(self.tree, name, self.names.values()), words
        )

    def loading(self) -> Check:
        if self.loaded is None:
            self.loaded = self.attempt(next(iter(self.names)), [])[0]
        return feedback.loading(self.loaded, self.assignment)
