"""Shows students what their own code did in a failing call. A step is blamed only where that is certain."""

import ast
import json
from dataclasses import asdict, dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from . import tracer
from .calls import Solution
from .feedback import Case, Reply, first_difference, literal
from .lint import is_work
from .results import plain
from .syntax import names_in, names_set_in, top_level

MOST_ROWS = 10
MOST_COLUMNS = 6
MOST_PRINTED_LINES = 6
MOST_CODE_LETTERS = 44
# For the page to step through.
MOST_STEPS = 400


@dataclass
class Step:
    """One line that ran, and how things stood after it."""

    line: int
    variables: dict[str, str]
    letters_printed: int
    rolls_drawn: int
    # How many of the call's turns have begun.
    turn: int = 0
    # Where the student's code has the token, if that is known.
    yours: int | None = None
    # It names a line only if the fault is certain to lie there.
    fault: str = ""


class Pass(NamedTuple):
    loop: ast.For | ast.While
    number: int
    steps: list[Step]


@dataclass
class Trace:
    solution: Solution
    key: str
    case: Case
    reply: Reply
    definition: ast.FunctionDef
    steps: list[Step]
    passes: list[Pass] = field(default_factory=list)
    # Those passes that are each a turn of the game.
    turns: list[Pass] = field(default_factory=list)


def of_call(solution: Solution, key: str, case: Case, reply: Reply, alone: Reply) -> dict[str, Any]:
    """The words and the steps of a trace, or nothing. `alone` is the reply on the same call, traced by itself."""
    definition = top_level(solution.tree).get(solution.names[key])
    is_same = all(alone.get(part) == reply.get(part) for part in ("returned", "raised"))
    if not (isinstance(definition, ast.FunctionDef) and is_work(definition) and is_same):
        return {}
    steps = read_steps(alone, definition)
    if len(steps) < 2:
        return {}
    is_whole = len(steps) < tracer.MOST_STEPS
    # A game that goes on past its rolls is followed for one more.
    steps = [step for step in steps if step.rolls_drawn <= len(case.get("rolls", [])) + 1]
    trace = Trace(solution, key, case, alone, definition, steps)
    trace.passes = passes_of(steps, definition)
    trace.turns = turns_of(trace)
    follow_turns(trace)
    if is_whole or reply.get("returned") == "more":
        blame(trace)
    return {"words": in_words(trace), "call": for_the_page(trace)}


def read_steps(reply: Reply, definition: ast.FunctionDef) -> list[Step]:
    """The student's code could have written anything here."""
    steps, variables = [], dict[str, str]()
    try:
        for line, changed, printed, drawn in json.loads(reply["steps"])[: tracer.MOST_STEPS]:
            variables = variables | {plain(name): plain(it) for name, it in changed.items()}
            steps.append(Step(int(line), variables, int(printed), int(drawn)))
    except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        return []
    return steps if all(is_within(step, definition) for step in steps[1:]) else []


def is_within(step: Step, node: ast.stmt) -> bool:
    return node.lineno <= step.line <= (node.end_lineno or node.lineno)


def outermost_loops(node: ast.AST) -> list[ast.For | ast.While]:
    if isinstance(node, ast.For | ast.While):
        return [node]
    return [loop for child in ast.iter_child_nodes(node) for loop in outermost_loops(child)]


def passes_of(steps: list[Step], definition: ast.FunctionDef) -> list[Pass]:
    """A pass begins where the loop's own line leads into its body."""
    passes = []
    for loop in outermost_loops(definition):
        body = range(loop.body[0].lineno, (loop.body[-1].end_lineno or 0) + 1)
        own: list[Pass] = []
        for before, step in pairwise(steps) if loop.lineno not in body else []:
            if step.line in body and before.line not in body:
                own.append(Pass(loop, len(own) + 1, [before]))
            if step.line in body:
                own[-1].steps.append(step)
        passes += own
    return passes


def right_squares(trace: Trace) -> list[int]:
    """Where the token should be after each turn."""
    if trace.key == "make_track":
        return []
    right = trace.case.get("squares") or literal(trace.case["right"])
    return [right] if trace.key == "move" else list(right[0] if trace.key == "play" else right)


def turns_of(trace: Trace) -> list[Pass]:
    """The passes of the loop that moves the token, if there is one for each roll."""
    if trace.key == "play":
        move = trace.solution.names["move"]
        moving = [one.loop for one in trace.passes if move in names_in(one.loop)]
        turns = [one for one in trace.passes if moving and one.loop is moving[0]]
    else:
        turns = [one for one in trace.passes if one.steps[-1].rolls_drawn == one.number]
    return turns[: len(right_squares(trace))] if trace.key != "move" else []


def follow_turns(trace: Trace) -> None:
    for one in trace.turns:
        one.steps[0].turn = one.number
    for before, step in pairwise(trace.steps):
        step.turn = max(step.turn, before.turn)


def blame(trace: Trace) -> None:
    last, reply = trace.steps[-1], trace.reply
    got = literal(reply.get("returned", ""))
    if "raised" in reply:
        last.fault = f"Line {last.line}: Your code stops with {plain(reply['raised'])}."
    elif reply["returned"] == trace.case["right"]:
        return
    elif trace.key == "move":
        last.turn, last.yours = 1, got if type(got) is int else None
        last.fault = f"Line {last.line}: Your code returns {plain(reply['returned'])}. The right square is {trace.case['right']}."
    elif trace.key == "make_track":
        last.fault = plain(first_difference(trace.case["right"], reply["returned"]))
    elif trace.key == "play":
        blame_play(trace, got)
    else:
        blame_game(trace)


def blame_square(trace: Trace, squares: list[object]) -> bool:
    """Puts the student's token on the squares, one for each turn, and blames the first that is wrong."""
    is_blamed = False
    for one, yours, right in zip(trace.turns, squares, right_squares(trace), strict=False):
        step = one.steps[-1]
        step.yours = yours if type(yours) is int else None
        if yours != right and not is_blamed:
            step.fault = f"After pass {one.number}, your code gives the square {plain(repr(yours))}. The token should be on {right}."
            is_blamed = True
    return is_blamed


def blame_play(trace: Trace, got: object) -> None:
    if not (isinstance(got, tuple) and len(got) == 2 and isinstance(got[0], list)):
        return
    squares, turn = got
    right, right_turn = literal(trace.case["right"])
    # If some variable has gained one item of the result in each pass, then each pass made that item.
    ends = [(one.steps[-1].variables.values(), squares[: one.number]) for one in trace.turns]
    if all(tracer.brief(so_far) in values for values, so_far in ends) and blame_square(
        trace, squares
    ):
        return
    last = trace.steps[-1]
    if squares != right:
        if len(trace.turns) < len(right) and any(is_within(last, it.loop) for it in trace.turns):
            last.fault = f"Line {last.line}: Your code returns after {len(trace.turns)} of the {len(right)} rolls."
        return
    name = returned_name(trace)
    values = [(step, step.variables.get(name)) for step in trace.steps]
    changes = [step for (_, before), (step, after) in pairwise(values) if before != after]
    if changes and changes[-1].turn:
        changes[
            -1
        ].fault = f"Line {changes[-1].line}: `{name}` becomes {plain(repr(turn))}, and your code returns that. It should be {right_turn}."
    elif changes:
        last.fault = f"Your code never changes `{name}`, and returns {plain(repr(turn))}. It should be {right_turn}."


def returned_name(trace: Trace) -> str:
    """The variable that is second in the `return` that ran."""
    for node in ast.walk(trace.definition):
        match node:
            case ast.Return(ast.Tuple([_, ast.Name(name)])) if is_within(trace.steps[-1], node):
                return name
    return ""


def blame_game(trace: Trace) -> None:
    """The token's square is the one variable that the loop both tests and changes."""
    if not trace.turns or not isinstance(loop := trace.turns[0].loop, ast.While):
        return
    names = names_in(loop.test) & names_set_in(loop)
    start = str(trace.solution.job["start"])
    if [trace.turns[0].steps[0].variables.get(name) for name in names] != [start]:
        return
    (name,) = names
    # Code that ends on the right roll may only have its own way to keep the square.
    if trace.steps[-1].rolls_drawn != len(trace.case["rolls"]):
        blame_square(trace, [literal(one.steps[-1].variables.get(name, "")) for one in trace.turns])


def in_words(trace: Trace) -> str:
    faults = [f"> {step.fault}" for step in trace.steps if step.fault]
    what = "pass of its loop" if trace.passes and trace.key != "move" else "line"
    lines = [
        f"What your code did. Each row has its variables after one {what}:",
        *table(trace),
        *faults,
    ]
    if printed := trace.reply.get("printed", "").splitlines():
        lines += [
            "It printed:",
            *(f"  {plain(line[:200])}" for line in printed[:MOST_PRINTED_LINES]),
        ]
        lines += ["  ..."] * (len(printed) > MOST_PRINTED_LINES)
    return "\n".join(lines)


def table(trace: Trace) -> list[str]:
    """The parameters are in the call, so they have a column only if they change."""
    given, *steps = trace.steps
    changed = {
        name: 0
        for step in steps
        for name, it in step.variables.items()
        if it != given.variables.get(name)
    }
    names = list(changed)[:MOST_COLUMNS]
    right = right_squares(trace)
    source = trace.solution.job["source"].split("\n")

    rows: list[tuple[list[str], list[Step], str]] = []
    if trace.passes and trace.key != "move":
        has_loops = len({one.loop for one in trace.passes}) > 1
        head = ["Loop"] * has_loops + ["Pass"]
        squares = {id(one): str(square) for one, square in zip(trace.turns, right, strict=False)}
        for one in trace.passes:
            label = [f"line {one.loop.lineno}"] * has_loops + [str(one.number)]
            rows.append((label, one.steps, squares.get(id(one), "")))
    else:
        head = ["Line", "Code"]
        for step in steps:
            code = plain(source[step.line - 1].strip()[:MOST_CODE_LETTERS])
            square = str(right[0]) if trace.key == "move" and step is steps[-1] else ""
            rows.append(([str(step.line), code], [step], square))

    has_right = any(square for _, _, square in rows)
    cells = [["", *head, *names, *["Right square"] * has_right]]
    for label, own, square in rows:
        mark = ">" if any(step.fault for step in own) else ""
        values = [own[-1].variables.get(name, "") for name in names]
        cells.append([mark, *label, *values, *[square] * has_right])
    return aligned(abridged(cells))


def abridged(cells: list[list[str]]) -> list[list[str]]:
    """The heading, the first rows, and those up to the one that is marked, or else the last with a right square."""
    heading, *rows = cells
    with_squares = [at for at, row in enumerate(rows) if heading[-1] != "Right square" or row[-1]]
    marked = next((at for at, row in enumerate(rows) if row[0]), with_squares[-1])
    end = max(marked + 2, MOST_ROWS)
    gap = [["", "..."] + [""] * (len(heading) - 2)]
    shown = rows[:end] if end == MOST_ROWS else [*rows[:2], *gap, *rows[end - MOST_ROWS + 3 : end]]
    return [heading, *shown, *gap * (len(rows) > end)]


def aligned(cells: list[list[str]]) -> list[str]:
    widths = [max(1, *(len(cell) for cell in column)) for column in zip(*cells, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in cells]


def for_the_page(trace: Trace) -> dict[str, Any]:
    case, right = trace.case, right_squares(trace)
    if trace.key == "move":
        turns = [case["arguments"][1:]]
    else:
        rolls = case["arguments"][1] if trace.key == "play" else case.get("rolls", [])
        turns = list(zip([trace.solution.job.get("start", 0), *right], rolls, strict=False))
    blamed = next((at for at, step in enumerate(trace.steps) if step.fault), 0)
    first = max(0, blamed - MOST_STEPS // 2)
    steps = trace.steps[first : first + MOST_STEPS]
    return {
        "steps": [asdict(step) for step in steps],
        "turns": turns[: steps[-1].turn + 1],
        "printed": trace.reply.get("printed", ""),
    } | ({"board": case["board"]} if "board" in case else {})
