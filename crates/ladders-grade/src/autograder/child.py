"""Loads a student's file and calls one of its functions. It never learns the right results.

The job comes on standard input. A line of JSON goes out for the loading, and one for each call.
Values go out as text, so that nothing of the student's runs in the parent.
"""

import __future__

import ast
import io
import json
import os
import site
import sys
import types
from collections.abc import Callable
from typing import Any

NAME = "chutes.py"
MOST_MEMORY = 256 << 20
MOST_FILE_BYTES = 8 << 20
MOST_PRINTED_BYTES = 1 << 20
MOST_ITEMS = 300

job = json.load(sys.stdin)
replies = os.fdopen(os.dup(1), "w")


def reply(**fields: str) -> None:
    print(json.dumps(fields), file=replies, flush=True)


class Sink(io.RawIOBase):
    """Takes what is printed. It ends the process on a flood, which no `except` can then hide."""

    taken = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self.taken += len(data)
        if self.taken > MOST_PRINTED_BYTES:
            reply(stopped="output")
            os._exit(1)
        return len(data)


def set_limits() -> None:
    if sys.platform == "win32":
        return
    import resource
    import signal

    # The parent keeps the time. This is for when the parent is gone.
    signal.alarm(int(job["seconds"]) + 2)
    for kind, most in [
        (resource.RLIMIT_AS, MOST_MEMORY),
        (resource.RLIMIT_FSIZE, MOST_FILE_BYTES),
        (resource.RLIMIT_NPROC, 0),
        (resource.RLIMIT_CORE, 0),
    ]:
        try:
            resource.setrlimit(kind, (most, most))
        except (ValueError, OSError):
            # The limit is lower already, or this is macOS, which has none on memory.
            continue


def spell(value: object, depth: int = 0) -> str:
    """As Python writes it, if it is plain data."""
    if isinstance(value, list | tuple) and depth < 3:
        items = [spell(item, depth + 1) for item in value[:MOST_ITEMS]]
        inside = ", ".join(items + ["..."] * (len(value) > MOST_ITEMS))[:4000]
        if isinstance(value, list):
            return f"[{inside}]"
        return f"({inside},)" if len(value) == 1 else f"({inside})"
    if type(value) is int and value.bit_length() > 200:
        return "<a huge number>"
    if type(value) in (int, float, bool, str, range, type(None)):
        return repr(value)[:200]
    return f"<a {type(value).__name__}>"


def describe(fault: BaseException) -> dict[str, str]:
    line, frame = "", fault.__traceback__
    while frame:
        if frame.tb_frame.f_code.co_filename == NAME:
            line = str(frame.tb_lineno)
        frame = frame.tb_next
    return {"raised": type(fault).__name__, "message": str(fault)[:300], "line": line}


def attempt(action: Callable[[], dict[str, str]]) -> None:
    sink.taken = 0
    try:
        fields = action()
    except BaseException as fault:  # noqa: BLE001 - `exit()` is among the things to report.
        fields = describe(fault)
    reply(**fields)
    if fields.get("raised") == "MemoryError":
        os._exit(1)


def load() -> dict[str, str]:
    """A line that tries out a faulty function must not keep the others from being judged."""
    first_fault: dict[str, str] = {}
    futures = 0
    for statement in ast.parse(job["source"].encode("latin-1"), NAME).body:
        code = compile(ast.Module([statement], []), NAME, "exec", futures, dont_inherit=True)
        futures |= code.co_flags & __future__.annotations.compiler_flag
        try:
            exec(code, vars(module))  # noqa: S102 - Running the student's code is the job.
        except (EOFError, MemoryError):
            raise
        except Exception as fault:  # noqa: BLE001
            first_fault = first_fault or describe(fault)
    is_there = callable(getattr(module, job["function"], None))
    return first_fault | {"loaded": "yes" if is_there else "missing"}


def stand_in(track: list[int], moves: list[list[int | None]]) -> Callable[..., object]:
    """A `move` that looks up its results on this track, so that `play` is judged alone."""

    def move(*values: Any, **named: Any) -> object:
        names = getattr(getattr(own_move, "__code__", None), "co_varnames", ())
        order = [*names, "track", "position", "roll"]
        given = [*values, *(named[name] for name in sorted(named, key=order.index))]
        match given:
            case [its, int(square), int(roll), *_] if its == track and 0 <= square < len(moves):
                if 1 <= roll <= len(moves[square]) and moves[square][roll - 1] is not None:
                    return moves[square][roll - 1]
        raise ValueError(f"move cannot take these: {spell(tuple(given))}")

    return move


def call(arguments: list[Any]) -> dict[str, str]:
    before = [spell(argument) for argument in arguments]
    lists_seen.extend(argument for argument in arguments if isinstance(argument, list))
    result = getattr(module, job["function"])(*arguments)
    fields = {"returned": spell(result)}
    for index, argument in enumerate(arguments):
        if spell(argument) != before[index]:
            fields |= {"changed": str(index), "into": spell(argument)}
    made = result[0] if isinstance(result, tuple) and result else result
    if isinstance(made, list):
        if any(made is seen for seen in lists_seen):
            fields["old_list"] = "yes"
        lists_seen.append(made)
    return fields


nothing = os.open(os.devnull, os.O_RDWR)
os.dup2(nothing, 0)
os.dup2(nothing, 1)
sink = Sink()
sys.stdout = sys.stderr = io.TextIOWrapper(
    io.BufferedWriter(sink), encoding="utf-8", errors="replace"
)
sys.argv = [NAME]
site.setquit()
site.sethelper()
set_limits()

module = sys.modules["chutes"] = types.ModuleType("chutes")
module.__file__ = NAME
lists_seen: list[object] = []
attempt(load)
own_move = getattr(module, "move", None)
aliases = [
    "move",
    *(name for name, value in vars(module).items() if own_move and value is own_move),
]
for case in job["cases"]:
    if "moves" in case:
        move = stand_in(list(case["arguments"][0]), case["moves"])
        vars(module).update(dict.fromkeys(aliases, move))
    attempt(lambda: call(case["arguments"]))  # noqa: B023 - It is called at once.
os._exit(0)
