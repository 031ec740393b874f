"""Has a student's functions called, and keeps what was seen of the file's loading."""

import ast
import errno
import re
import sys
from collections.abc import Callable
from itertools import takewhile
from typing import Any

from . import feedback
from .feedback import Case, Reply
from .results import CannotGrade, Check
from .syntax import called_by_functions, imported_names, nested_in, unneeded

# Runs a job with trial.py. The last reply tells why there are no more.
Run = Callable[[dict[str, Any]], list[Reply]]

# The most times that a file is loaded again, without a statement that did not come to an end.
MOST_RETRIES = 3


class NotCallable(Exception):
    """Why a function cannot be judged."""

    def __init__(self, words: str, mistake: str = "", hint: str = "") -> None:
        self.check = Check(False, words, [mistake] if mistake else [], hint)


class Solution:
    def __init__(self, assignment: dict[str, Any], source: str, tree: ast.Module, run: Run) -> None:
        self.assignment = assignment
        self.names: dict[str, str] = assignment["names"]
        # What every job has.
        self.job: dict[str, Any] = {
            "exercise": assignment["exercise"],
            "source": source,
            "file": assignment["file"],
            "seconds": assignment["seconds"],
            "names": sorted({*self.names.values(), *called_by_functions(tree)}),
            "left_out": [],
        }
        self.tree = tree
        self.run = run
        # The latest reply on the loading of the file as it was handed in.
        self.loaded: Reply = {}
        self.retries = 0

    def attempt(self, key: str, cases: list[Case], **settings: object) -> list[Reply]:
        """The reply on loading, and then one for each case that was reached."""
        job = self.job | {"function": self.names[key], "cases": cases} | settings
        began, *replies = self.run(job)
        if "began" not in began:
            raise CannotGrade("Python did not start", "see that the machine has free memory")
        statements = list(takewhile(lambda reply: "statement" in reply, replies))
        loaded, *replies = replies[len(statements) :]
        return [loaded | began | (statements[-1] if statements else {}), *replies]

    def alone(self, key: str, case: Case, **settings: object) -> Reply:
        """The reply on one call, with no others before it."""
        replies = self.attempt(key, [case], **settings)
        return replies[1] if len(replies) > 1 else {}

    def traced(self, key: str, case: Case, reply: Reply) -> Reply:
        """Runs one case alone and traces it, unless its earlier `reply` shows that it was stopped."""
        return {} if "stopped" in reply else self.alone(key, case | {"traced": True})

    def load_and_call(self, key: str, cases: list[Case]) -> list[Reply]:
        """Like `attempt`. If the file's top level stops the loading, it tries without that part."""
        while self.retries <= MOST_RETRIES:
            loaded, *replies = self.attempt(key, cases)
            if not self.retries:
                self.loaded = loaded
            if "loaded" in loaded:
                return [loaded, *replies]
            self.retries += 1
            self.job["left_out"].append(int(loaded.get("statement", 0)))
            if self.retries == MOST_RETRIES:
                later = unneeded(self.tree, self.names.values())
                self.job["left_out"] += [at for at in later if at > self.job["left_out"][-1]]
        raise NotCallable("Not checked, since the file cannot be imported.")

    def call(self, key: str, cases: list[Case]) -> list[Reply]:
        """A reply for each case. One that tells why the calls ended stands for all that are left."""
        name = self.names[key]
        if name in imported_names(self.tree):
            raise NotCallable(f"`{name}` is imported, so it earns no points.")
        loaded, *replies = self.load_and_call(key, cases)
        if loaded["loaded"] == "missing":
            raise self.missing(key)
        # A name may be unknown because the line that was to set it failed.
        lacks_name = any(reply.get("raised") == "NameError" for reply in replies)
        for reply in [loaded, *replies] if lacks_name else replies:
            if fault := machines_fault(reply):
                raise fault
        endings = [index for index, reply in enumerate(replies) if "stopped" in reply]
        return (replies[: endings[0]] + [replies[endings[0]]] * len(cases))[: len(cases)]

    def missing(self, key: str) -> NotCallable:
        name = self.names[key]
        # A student's checker knows nothing of a hidden function but its name.
        parameters = ", ".join(self.assignment["functions"].get(key, {}).get("parameters", ["..."]))
        words = f"There is no function `{name}({parameters})`."
        if nested := nested_in(self.tree, name):
            line, outer = nested
            hint = f"In your code, `{name}` is indented inside {outer}. Its `def` belongs at the start of the line."
            return NotCallable(words, hint, f"Line {line}: {hint}")
        return NotCallable(
            words + feedback.similar_name(self.tree, name, self.names.values()), words
        )

    def loading(self) -> Check:
        if not self.loaded:
            self.loaded = self.attempt(next(iter(self.names)), [])[0]
        if fault := machines_fault(self.loaded):
            return Check(True).noting(f"Line {self.loaded['line']} was left out: {fault.args[0]}.")
        statements = self.tree.body[int(self.loaded.get("statement", 0)) :]
        return feedback.loading(
            self.loaded, statements[0].lineno if statements else 1, self.assignment
        )


def machines_fault(reply: Reply) -> CannotGrade | None:
    """If code failed for the lack of something that another machine would have had."""
    message = reply.get("message", "")
    if message.startswith((f"[Errno {errno.ENOSPC}]", f"[Errno {errno.EDQUOT}]")):
        return CannotGrade("the temporary folder is full", "make room there, or set TMPDIR")
    module = re.search(r"module (?:named )?'(\w+)", message)
    is_missing = reply.get("raised") == "ModuleNotFoundError"
    if is_missing and module and module[1] in sys.stdlib_module_names:
        return CannotGrade(f"this Python lacks the module {module[1]}", "use one that has it")
    return None
