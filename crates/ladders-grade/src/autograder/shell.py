"""Runs a student's file as a program, and then lines as Python's Shell does. Only the page has this."""

import io
import linecache
import sys
import traceback
import types
from collections.abc import Callable
from typing import Any

from .plot import Pyplot

MOST_LETTERS = 100_000
TOO_MUCH = "\n... It printed more than this page shows.\n"
NO_INPUT = (
    "input() cannot be answered on this page. Give the values in your code, or in a call below."
)

# The file's variables stay from one job to the next.
program = types.ModuleType("__main__")
pyplot = Pyplot()


class Screen(io.TextIOBase):
    """Code that prints each turn of many games is not at fault. So it runs on, when no more is shown."""

    def __init__(self, reply: Callable[[dict[str, Any]], None]) -> None:
        self.reply = reply
        self.room = MOST_LETTERS

    def write(self, text: str) -> int:
        if self.room > 0 and text:
            self.reply({"printed": text[: self.room] + TOO_MUCH * (len(text) >= self.room)})
            self.room -= len(text)
        return len(text)


class Keyboard(io.TextIOBase):
    def readline(self, *_: object) -> str:  # type: ignore[override]
        raise EOFError(NO_INPUT)


def run(job: dict[str, Any], reply: Callable[[dict[str, Any]], None]) -> None:
    """The job has either the `source` of the `file`, or a `line` to follow it."""
    sys.stdout = sys.stderr = Screen(reply)
    sys.stdin = Keyboard()
    if "source" in job:
        text, place = job["source"], job["file"]
        sys.argv = [place]
        sys.modules["__main__"] = program
        for name in ("matplotlib", "matplotlib.pyplot", "pylab"):
            sys.modules[name] = pyplot  # type: ignore[assignment]
    else:
        text, place = job["line"].strip(), "<shell>"
    linecache.cache[place] = (len(text), None, text.splitlines(keepends=True), place)
    try:
        code = compile(
            text + "\n", place, "exec" if "source" in job else "single", dont_inherit=True
        )
        exec(code, vars(program))  # noqa: S102 - Running the student's code is the job.
    except SystemExit:
        pass
    except BaseException as fault:  # noqa: BLE001
        reply(told(fault, job["file"]))
    reply({"charts": pyplot.charts})


def told(fault: BaseException, file: str) -> dict[str, Any]:
    """As Python tells it, but for the calls that are ours. `line` is the last that ran in the file."""
    report = traceback.TracebackException.from_exception(fault)
    report.stack[:] = [call for call in report.stack if call.filename in (file, "<shell>")]
    lines = [call.lineno for call in report.stack if call.filename == file]
    if isinstance(fault, SyntaxError) and fault.filename == file:
        lines.append(fault.lineno)
    words = "".join(report.format(chain=False)).rstrip()
    if isinstance(fault, ModuleNotFoundError):
        words = words.partition("\nThe module")[0] + "\nThis page has only Python's own modules."
    return {"error": words, "line": lines[-1] if lines else None}
