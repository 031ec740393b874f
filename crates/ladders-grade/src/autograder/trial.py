"""Loads a student's file and calls one of its functions. It never learns the right results.

One reply comes before any of the student's code runs, and one before each statement of the file.
Then there is one for the loading, and one for each case. Values go out as text, so that nothing of
the student's runs in the checker.
"""

from __future__ import annotations
import __future__

import ast
import builtins
import io
import site
import sys
import time
import types

# Importing these would slow the start of each child.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    Fields = dict[str, str]

PLACE = "<student>"
MOST_PRINTED_BYTES = 1 << 20
# A right solution may print a long track at every step.
MOST_PRINTED_BYTES_IF_LARGE = 64 << 20
MOST_ITEMS = 2000
# Code that asks for input so often will ask until it gets an answer.
MOST_PROMPTS = 100
# A right solution may call itself once for each square.
DEEPEST = 2500


def spell(value: object, depth: int = 0) -> str:
    """As Python writes it, if it is plain data."""
    if type(value) is int:
        return str(value) if value.bit_length() <= 200 else "<a huge number>"
    if isinstance(value, list | tuple) and depth < 3:
        items = [spell(item, depth + 1) for item in value[:MOST_ITEMS]]
        inside = ", ".join(items + ["..."] * (len(value) > MOST_ITEMS))[: 10 * MOST_ITEMS]
        if isinstance(value, list):
            return f"[{inside}]"
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if type(value) in (float, bool, str, range, type(None)):
        return repr(value)[:200]
    return f"<a {type(value).__name__}>"


def describe(fault: BaseException) -> Fields:
    line, frame = "", fault.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == PLACE:
            line = str(frame.tb_lineno)
        frame = frame.tb_next
    return {"raised": type(fault).__name__, "message": str(fault)[:300], "line": line}


class Sink(io.RawIOBase):
    """Takes what is printed, while there is room."""

    def __init__(self, overflow: Callable[[], None]) -> None:
        self.room = MOST_PRINTED_BYTES
        self.overflow = overflow

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.room -= len(data)
        if self.room < 0:
            self.overflow()
        return len(data)


class Keyboard(io.StringIO):
    """Nobody types at it."""

    def __init__(self, give_up: Callable[[], None]) -> None:
        super().__init__()
        self.prompts = 0
        self.give_up = give_up

    def readline(self, *_: object) -> str:  # type: ignore[override]
        self.prompts += 1
        if self.prompts > MOST_PROMPTS:
            self.give_up()
        return ""


class Trial:
    def __init__(self, job: dict[str, Any]) -> None:
        self.job = job
        # The folders of the installed packages that the file may import.
        self.packages: list[str] = []
        self.module = sys.modules["submission"] = types.ModuleType("submission")
        self.module.__file__ = job["file"]
        # While it is set, it answers for the function that the job calls replaceable.
        self.stand_in: Callable[..., object] | None = None
        self.wrapper: object = None
        self.own: Any = None
        self.lists_returned: list[object] = []
        # The rolls that the call in hand has drawn. Only a simulation draws any.
        self.drawn = 0

    def load(self, reply: Callable[[Fields], None]) -> Fields:
        """A line that tries out a faulty function must not keep the others from being judged."""
        fields: Fields = {}
        # Python 3.14 leaves annotations unevaluated, and so then must every version.
        futures = __future__.annotations.compiler_flag
        statements = ast.parse(self.job["source"], PLACE).body
        functions = self.functions()
        for index, statement in enumerate(statements):
            if index in self.job["left_out"]:
                continue
            reply({"statement": str(index)})
            code = compile(ast.Module([statement], []), PLACE, "exec", futures, dont_inherit=True)
            try:
                exec(code, vars(self.module))  # noqa: S102 - Running the student's code is the job.
            except MemoryError:
                raise
            except (Exception, SystemExit) as fault:  # noqa: BLE001
                is_last = not any(
                    isinstance(later, ast.FunctionDef) for later in statements[index:]
                )
                if is_last and isinstance(fault, EOFError | SystemExit):
                    fields = fields or {"ended_on": describe(fault)["line"]}
                else:
                    fields = fields or self.blame(fault, statement)
            self.wrap_replaceable()
            functions |= self.functions()
        # A variable may have taken a function's name, as in `play = "yes"`.
        own = vars(self.module)
        own |= {name: it for name, it in functions.items() if not callable(own.get(name))}
        is_there = self.job["function"] in functions
        return fields | {"loaded": "yes" if is_there else "missing"}

    def functions(self) -> dict[str, object]:
        """Those of the course's functions, and of the ones that they call, that there are now."""
        known = vars(builtins) | vars(self.module)
        values = {name: known.get(name) for name in self.job["names"]}
        return {name: value for name, value in values.items() if callable(value)}

    def blame(self, fault: BaseException, statement: ast.stmt) -> Fields:
        return describe(fault)

    def wrap_replaceable(self) -> None:
        """This follows the function's `def` at once, so that any other name for it gets the wrapper."""
        own = vars(self.module).get(self.job.get("replaceable", ""))
        if own is self.wrapper or not callable(own):
            return
        parameters = getattr(getattr(own, "__code__", None), "co_varnames", ())
        order = [*parameters, "track", "position", "roll"]

        def wrapper(*values: object, **named: object) -> object:
            if not self.stand_in:
                return own(*values, **named)
            return self.stand_in(*values, *(named[name] for name in sorted(named, key=order.index)))

        self.own = own
        self.wrapper = vars(self.module)[self.job["replaceable"]] = wrapper

    def call(self, case: dict[str, Any]) -> Fields:
        arguments = case["arguments"]
        fields: Fields = {}
        if "before" in case:
            getattr(self.module, case["before"])(*case["board"])
        if "moves" in case:
            self.stand_in = right_move(list(arguments[0]), case["moves"])
        if "stuck" in case:
            self.stand_in = stuck_move(fields)

        before = [spell(argument) for argument in arguments]
        result = getattr(self.module, self.job["function"])(*arguments)
        fields["returned"] = spell(result)
        for index, argument in enumerate(arguments):
            if spell(argument) != before[index]:
                fields |= {"changed": str(index), "into": spell(argument)}
        made = result[0] if isinstance(result, tuple) and result else result
        if isinstance(made, list):
            if any(made is given for given in arguments):
                fields["old_list"] = "given"
            elif any(made is seen for seen in self.lists_returned):
                fields["old_list"] = "returned"
            self.lists_returned.append(made)
        return fields


def right_move(track: list[int], moves: list[list[int]]) -> Callable[..., object]:
    """A `move` that looks up its results on this track, so that `play` is judged alone."""

    def move(*given: object) -> int:
        match given:
            case [its, int(square), int(roll), *_] if its == track and 0 <= square < len(moves):
                if 1 <= roll <= len(moves[square]):
                    return moves[square][roll - 1]
        raise ValueError(f"a move cannot be made with these: {spell(given)}")

    return move


def stuck_move(fields: Fields) -> Callable[..., object]:
    """A `move` that goes nowhere, which spoils any game that relies on it."""

    def move(*_: object) -> int:
        fields["moved"] = "yes"
        return 0

    return move


def prepare(job: dict[str, Any]) -> Trial:
    """The kind of trial that a job needs. None of the student's code runs yet."""
    if job["exercise"]["kind"] == "referee":
        return Trial(job)
    from . import dice

    return dice.Trial(job)


def run(
    trial: Trial,
    reply: Callable[[Fields], None],
    start_clock: Callable[[], None],
    end: Callable[[], None],
) -> None:
    """`end` stops everything, in a way that no `except` can hide."""
    job = trial.job

    def stop(cause: str) -> None:
        reply({"stopped": cause})
        end()

    def sleep(seconds: float) -> None:
        """A pause for the eye is harmless in one game, and would add up over hundreds."""
        if seconds >= job["seconds"]:
            stop("sleep")

    def attempt(action: Callable[..., Fields], argument: object, is_large: bool) -> None:
        sink.room = MOST_PRINTED_BYTES_IF_LARGE if is_large else MOST_PRINTED_BYTES
        keyboard.prompts = 0
        try:
            fields = action(argument)
        except BaseException as fault:  # noqa: BLE001 - `exit()` is among the things to report.
            fields = describe(fault)
        reply(fields)
        if fields.get("raised") == "MemoryError":
            end()

    def traced(case: dict[str, Any]) -> Fields:
        from . import tracer

        return tracer.call(trial, case)

    sink = Sink(lambda: stop("output"))
    sys.stdout = sys.stderr = io.TextIOWrapper(
        io.BufferedWriter(sink), encoding="utf-8", errors="replace"
    )
    sys.stdin = keyboard = Keyboard(lambda: stop("input"))
    sys.argv = [job["file"]]
    sys.setrecursionlimit(DEEPEST)
    site.setquit()
    site.sethelper()
    vars(time)["sleep"] = sleep

    reply({"began": "yes", "numpy": "yes" if trial.packages else "no"})
    start_clock()
    attempt(trial.load, reply, is_large=job["exercise"]["has_experiment"])
    # However long the file's own experiments took, the calls have all their time.
    start_clock()
    for case in job["cases"]:
        attempt(
            traced if "traced" in case else trial.call, case, is_large=case.get("is_large", False)
        )
