"""Watches one call of a student's function, line by line. It runs beside their code, as trial.py does."""

from __future__ import annotations

import io
import json
import sys

from .trial import PLACE, describe, spell

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType
    from typing import Any

    from .trial import Trial

# Enough for the longest of the calls, at five lines a roll.
MOST_STEPS = 6000
MOST_VARIABLES = 12
MOST_ITEMS = 12
MOST_LETTERS = 60
MOST_PRINTED = 4000


def brief(value: object) -> str:
    """A long list keeps its two ends."""
    if type(value) is list and len(value) > MOST_ITEMS:
        return f"{spell(value[:3])[:-1]}, ..., {spell(value[-3:])[1:]}"[:MOST_LETTERS]
    return spell(value)[:MOST_LETTERS]


class Tracer:
    def __init__(self, trial: Trial) -> None:
        self.trial = trial
        self.printed = io.StringIO()
        # After each line: its number, the variables that it changed, and the letters printed and rolls drawn so far.
        self.steps: list[tuple[int, dict[str, str], int, int]] = []
        self.variables: dict[str, str] = {}
        self.line = 0

    def on_call(self, frame: FrameType, _event: str, _value: object) -> Callable[..., Any] | None:
        """Only the outermost call of the function is followed."""
        code = frame.f_code
        if self.steps or (code.co_filename, code.co_name) != (PLACE, self.trial.job["function"]):
            return None
        self.line = code.co_firstlineno
        self.record(frame)
        self.line = 0
        return self.on_line

    def on_line(self, frame: FrameType, event: str, _value: object) -> Callable[..., Any]:
        """Python tells of a line before it runs. So the variables are then what the last line left."""
        if event != "exception" and len(self.steps) < MOST_STEPS:
            if self.line:
                self.record(frame)
            self.line = frame.f_lineno
        return self.on_line

    def record(self, frame: FrameType) -> None:
        values = list(frame.f_locals.items())[:MOST_VARIABLES]
        now = {name: brief(value) for name, value in values}
        changed = {name: it for name, it in now.items() if self.variables.get(name) != it}
        self.steps.append((self.line, changed, self.printed.tell(), self.trial.drawn))
        self.variables = now


def call(trial: Trial, case: dict[str, Any]) -> dict[str, str]:
    """The trial's usual reply, with the steps and what was printed."""
    tracer = Tracer(trial)
    sink, sys.stdout = sys.stdout, tracer.printed
    sys.settrace(tracer.on_call)
    try:
        fields = trial.call(case)
    except BaseException as fault:  # noqa: BLE001 - The steps up to a fault are the ones to see.
        fields = describe(fault)
    finally:
        sys.settrace(None)
        sys.stdout = sink
    printed = tracer.printed.getvalue()[:MOST_PRINTED]
    return fields | {"steps": json.dumps(tracer.steps), "printed": printed}
