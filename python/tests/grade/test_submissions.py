"""Right solutions pass, and each fault fails its own test with its own hint."""

import json
import os
import re
import shutil
import subprocess
import textwrap
import venv

import pytest
from grading import PLAIN, SOLUTIONS, changed, failures, results

import ladders

BOUNCE = "square = finish - (square - finish)"
STAY = "    if position == finish:\n        return position\n"
MOVE = "    finish = len(track) - 1\n"
STEP = "position = move(track, position, rolls[turn])"
RESULT = "return squares, arrival"
KEEPS_STATE = "position = 0\ndef play(track, rolls):\n    global position\n    squares = []\n"
FUNCTIONS = ["loading", "make_track", "move", "play"]


@pytest.mark.parametrize("name", ["plain.py", "chatty.py", "clever.py"])
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("    ", "\t"),
    ],
)
def test_right_solutions_pass(name, save, tmp_path):
    assert results(tmp_path, save((SOLUTIONS / name).read_text()))["score"] == 100


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (PLAIN[: PLAIN.index("def ")], '"""Marcus Mayfield, 5th of May"""\n'),
        ("def make_track(size,", "from __future__ import annotations\ndef make_track(size: 1 / 0,"),
        (
            "print(squares, arrival)",
            "from ladders import move as ours\n    print(ours)\nhelp(move)",
        ),
        ('if __name__ == "__main__":', "if input():"),
        ("print(squares, arrival)\n", "print(squares, arrival)\nexit()\n"),
        ("print(squares, arrival)\n", "print(squares, arrival)\nn = int(input())\nprint(n)\n"),
        (STEP, STEP + "\n        __import__('time').sleep(0.3)"),
        (RESULT, RESULT + "\n\n\nunused = lambda: 0  # noqa: E731"),
        ("def play(track, rolls):", "def play(track, rolls, move=move):"),
        ("Name: Student One\nDate:", "YOUR NAME: Student One\nTHE DATE:"),
        ("Name: Student One", "YOUR NAME - Student One"),
        ("Name: Student One", "Ann Lee\nStudent: 12345678"),
        ("Name: Student One", "Name:\n\nAnn Lee"),
        ("Name: Student One\nDate: 2026-09-30", "Ann LEE 2026"),
        ("def play(track, rolls):", "def play(track, rolls) -> tuple(list[int], int):"),
        ("Name: Student One", "Name:\nStudent One"),
        *(("2026-09-30", date) for date in ["30.9.26", "9/30", "OCT 2026", "20260930", "3 okt"]),
    ],
)
def test_harmless_oddities_pass(old, new, tmp_path):
    assert failures(results(tmp_path, changed(old, new))) == {}


def test_a_line_that_tries_out_a_faulty_function_costs_only_that_functions_points(tmp_path):
    tried = "assert move([0, 1, 2], 2, 1) == 2\n\n\ndef play"
    found = results(tmp_path, changed(STAY, "").replace("def play", tried))
    assert (list(failures(found)), found["score"]) == (["loading", "move"], 75)


def in_move(line):
    return MOVE, f"    {line}\n{MOVE}"


FAULTS = [
    ("make_track", "size + 1", "size", "one short"),
    ("make_track", "size + 1", "size + 2", "one too long"),
    ("make_track", "range(size + 1)", "range(1, size + 1)", "begins with 1"),
    ("make_track", "append(square)", "append(0)", "its own number"),
    ("make_track", "[starts[i]] = ends[i]", "[ends[i]] = starts[i]", "swapped"),
    ("make_track", "track[starts[i]] = ends[i]", "track[starts[i]] == ends[i]", "never get into"),
    ("make_track", "= ends[i]\n", "= ends[i]\n        return track\n", "Only the first jump"),
    ("make_track", "len(starts)", "len(starts) - 1", "last jump is left out"),
    ("make_track", "len(starts)", "1, len(starts)", "first jump is left out"),
    ("make_track", "    return track\n", "    print(track)\n", "still returns None"),
    ("make_track", "    return track\n", "    return tuple(track)\n", "must be a list"),
    ("make_track", "    return track\n", "    ends.clear()\n    return track\n", "`ends` into []"),
    ("make_track", "def make_track(", "make_track = 1\n\n\ndef maketrack(", "no function"),
    ("move", f"    if square > finish:\n        {BOUNCE}\n", "", "no bounce"),
    ("move", BOUNCE, "square = finish", "no bounce"),
    ("move", BOUNCE, "return position", "no bounce"),
    ("move", BOUNCE, "return square", "no bounce"),
    ("move", BOUNCE, "return 2 * finish - square", "no jump after a bounce"),
    ("move", BOUNCE, "square = position - (square - finish)", "back from the finish"),
    ("move", BOUNCE, BOUNCE + " + 1", "one square short"),
    ("move", BOUNCE, BOUNCE + " - 1", "one square too long"),
    ("move", STAY, "", "leaves the finish"),
    ("move", MOVE, "    finish = len(track)\n", "last index"),
    ("move", "return track[square]", "return square", "No jump is ever taken"),
    ("move", "track[square]\n", "track[square] if track[square] > square else square\n", "Snakes"),
    ("move", "track[square]\n", "track[square] or square\n", "Expected: 0"),
    ("move", "track[square]\n", "track[square] / 1\n", "whole number"),
    ("move", "return position\n", "return\n", "returns None here"),
    ("move", "return track[square]", "return track.pop(square)", "changed `track`"),
    ("move", *in_move("return"), "still returns None"),
    ("move", *in_move("exit()"), "`exit()` ends"),
    ("move", *in_move("input()"), "`input()`"),
    ("move", *in_move("move(track, position, roll)"), "calls itself"),
    ("move", *in_move("[0] * 10**9"), "out of memory"),
    ("move", *in_move("__import__('os')._exit(0)"), "end or crash"),
    ("move", *in_move("raise OSError('\\x1b[2J<b>')"), "OSError on line 18: \\x1b[2J<b>"),
    ("play", " and arrival == -1", "", "last turn on the finish"),
    ("play", "turn + 1", "turn", "counted from 0"),
    ("play", "turn + 1", "turn + 2", "one too high"),
    ("play", "turn + 1\n", "turn + 1\n            break\n", "stops early"),
    ("play", "len(track) - 1 and", "len(track) and", "never noticed"),
    ("play", RESULT, RESULT + " if arrival > 0 else 0", "the turn is -1"),
    ("play", "squares = []", "squares = [0]", "not the start as well"),
    ("play", "position = 0", "position = 1", "start is square 0"),
    ("play", "len(rolls)", "len(rolls) - 1", "last roll is left out"),
    ("play", STEP, "position = move(track, 0, rolls[turn])", "moves from the start"),
    (
        "play",
        "def play(track, rolls):\n    squares = []\n    position = 0\n",
        KEEPS_STATE,
        "left over",
    ),
    ("play", STEP, "move(track, position, rolls[turn])", "never leaves the start"),
    ("make_track", "range(size + 1)", "range(size + 1 if size < 999 else 999)", "make_track(1100,"),
    ("make_track", "track.append(square)", "track = track.append(square)", "loses the list"),
    ("make_track", "range(len(starts))", "starts", "Line 12: In `for i in x`"),
    ("move", "position == finish", "position is finish", "Line 19: Compare numbers with `==`"),
    ("play", "position == len", "position is len", "Compare numbers with `==`"),
    ("play", "arrival == -1", "arrival == -1 and turn < 100", "[1] * 122"),
    ("play", "squares.append(position)", "squares = squares.append(position)", "loses the list"),
    ("play", "range(len(rolls))", "rolls", "not its index"),
    (
        "play",
        "rolls):\n    squares = []",
        "rolls, squares=[]):",
        "default argument is made only once",
    ),
    ("loading", "def play", "exit()\ndef play", "SystemExit on line 27"),
    ("docstring", "Name: Student One\n", "Author:\nVersion: two\n", "no name"),
    ("docstring", "2026-09-30", "THE DATE\nPart 1/3, 2000 games", "put the date"),
    ("docstring", "Student One\nDate:", "YOUR NAME, Date: Wednesday", "put your name"),
    ("docstring", "Student One", "YOUR NAME HERE", "put your name"),
    *(
        ("docstring", "2026-09-30", text, "no date")
        for text in ["1.0.0", "v1.2.26", "20123456", "CS 2030"]
    ),
    *(
        ("ruff", RESULT, f"{RESULT}\n\n\n# {comment}\nimport os", "F401")
        for comment in [
            "ruff: noqa",
            "flake8: noqa",
            "ruff: noqa: F401, E402",
            "ruff: disable[F401]",
        ]
    ),
    ("loading", 'if __name__ == "__main__":', "if 1 / 0:", "ZeroDivisionError on line 39"),
    ("docstring", "Student One", "your name", "no name"),
    ("docstring", "2026-09-30", "COMP2012, Maria 2", "no date"),
    ("play", RESULT, "return arrival, squares", "come first"),
    ("play", RESULT, "return [squares, arrival]", "must be a tuple"),
    ("play", RESULT, "return squares, arrival == 1 or arrival", "second part must be a whole"),
    ("play", RESULT, "return squares or rolls, arrival", "must be a new one"),
    ("play", "rolls):\n    squares = []", "rolls, squares=[]):", "left over"),
    ("play", RESULT, "rolls.reverse()\n    " + RESULT, "changed `rolls`"),
    ("play", RESULT, "print(squares, arrival)", "still returns None"),
    ("bans", *in_move("while False:\n        pass"), "Line 18: a `while` loop"),
    ("bans", *in_move("print(roll in track)"), "Line 18: `in` or `not in`"),
    ("bans", *in_move("print(0 < roll not in track)"), "Line 18: `in` or `not in`"),
    ("bans", *in_move("track = track[:]"), "Line 18: a slice"),
    ("bans", *in_move("track = [t for t in track]"), "Line 18: a list comprehension"),
    ("bans", *in_move("track = (track\n             .copy())"), "Line 19: a call of `copy`"),
    ("bans", *in_move("print(f'{max(track)}')"), "Line 18: a call of `max`"),
    ("bans", "print(squares, arrival)", "print(sum(squares))", "Line 41: a call of `sum`"),
    ("docstring", PLAIN[: PLAIN.index("def ")], "# Student One, 2026\n", "begin with a docstring"),
    ("docstring", "Student One", "YOUR NAME", "Line 3: put your name"),
    ("docstring", "2026-09-30", "THE DATE", "Line 4: put the date"),
    ("docstring", "Student One", "", "no name"),
    ("docstring", "2026-09-30", "", "no date"),
    (
        "imports",
        *in_move("if roll < 0:\n        import numpy as np\n        np.sign(1)"),
        "`numpy`",
    ),
    ("ruff", *in_move("unused = 1"), "Line 18: F841"),
    ("ruff", *in_move("print(roll == None)"), "Line 18: E711"),
]


@pytest.mark.parametrize(("test", "old", "new", "hint"), FAULTS, ids=[f[3] for f in FAULTS])
def test_one_fault_fails_one_test(test, old, new, hint, tmp_path):
    found = results(tmp_path, changed(old, new))
    assert list(failures(found)) == [test]
    assert hint in failures(found)[test]
    assert (found["score"] == 0) == ("Rejected" in found["output"]) == (test == "bans")


def test_the_call_that_is_shown_is_small_and_can_be_pasted(tmp_path):
    source = changed(BOUNCE, "return 2 * finish - square")
    feedback = failures(results(tmp_path, source))["move"]
    call, expected, got = re.findall(r"^(?:Call|Expected|Got): +(.*)", feedback, re.MULTILINE)
    student = {}
    exec(source, student)  # noqa: S102
    assert repr(eval(call, student)) == got != expected == repr(eval(call, vars(ladders)))
    assert len(call) <= len("move([0, 1, 2, 3, 4], 3, 2)")


def test_two_faults_in_one_function_still_get_a_hint(tmp_path):
    source = changed(BOUNCE, "return 2 * finish - square").replace(STAY, "")
    assert "leaves the finish" in failures(results(tmp_path, source))["move"]


def test_play_is_judged_apart_from_a_move_that_it_calls_by_keyword(tmp_path):
    source = (SOLUTIONS / "chatty.py").read_text().replace("at if at == last", "0 if at == last")
    assert list(failures(results(tmp_path, source))) == ["move"]


@pytest.mark.parametrize("names", [("position", "roll"), ("here", "die")])
def test_swapped_parameters_are_named_and_cost_points_once(names, tmp_path):
    source = changed("move(track, position, roll)", "move(track, roll, position)")
    source = source.replace(STEP, "position = move(track, rolls[turn], position)")
    source = re.sub(r"\broll\b", names[1], source.replace("position", names[0]))
    found = failures(results(tmp_path, source))
    assert list(found) == ["move"]
    assert "wrong order" in found["move"]


def test_a_global_that_make_track_sets_is_named(tmp_path):
    source = changed(MOVE, "").replace(
        "    track = []", "    global finish\n    finish = size\n    track = []"
    )
    assert "only after a call of `make_track`" in failures(results(tmp_path, source))["move"]


def test_a_function_inside_another_is_named(tmp_path):
    own = PLAIN[PLAIN.index("def move") : PLAIN.index("def play")]
    found = failures(results(tmp_path, changed(own, textwrap.indent(own, "    "))))
    assert "`move` is indented inside `make_track`" in found["move"]
    assert "spel" not in found["move"] + found["play"]


def test_a_list_that_is_used_again_is_not_shown_as_a_wrong_result(tmp_path):
    source = changed("rolls):\n    squares = []", "rolls, squares=[]):\n    squares.clear()")
    feedback = failures(results(tmp_path, source))["play"]
    assert "Expected" not in feedback
    assert "default argument" in feedback


def test_a_function_of_ones_own_may_have_a_banned_name(tmp_path):
    source = changed("turn + 1", "count(turn)") + "\n\ndef count(n):\n    return n + 1\n"
    found = results(tmp_path, source)
    assert found["score"] == 100
    assert "Another name" in json.dumps(found)
    assert results(tmp_path, source + "\n\n[].count(1)\n")["score"] == 0


@pytest.mark.parametrize(
    "source", ["", "# later\n", "def move(track, position, roll):\n    pass\n"]
)
def test_no_work_earns_nothing(source, tmp_path):
    assert results(tmp_path, source)["score"] == 0


def test_a_course_may_allow_a_later_python(tmp_path):
    source = PLAIN + "try:\n    pass\nexcept* OSError:\n    pass\n"
    assert results(tmp_path, source, course='exercise.python = "3.11"')["score"] == 100


def test_a_name_that_gradescope_would_not_find_is_told_at_home(tmp_path):
    found = results(tmp_path, PLAIN, name="homework.py")
    assert "would not be found" in found["tests"][0]["output"]


def test_play_must_call_the_modules_own_move(tmp_path):
    own = "finish if position == finish else track[finish - abs(finish - position - rolls[turn])]"
    inline = changed(STEP, f"finish = len(track) - 1  # not move()\n        position = {own}")
    hidden = changed(
        STEP, f"finish = len(track) - 1\n        move = {own}\n        position = move"
    )
    never_run = inline.replace(RESULT, f"{RESULT}\n    move(track, 0, 1)")
    not_heeded = inline.replace("squares.append(", "move(track, 0, 1)\n        squares.append(")
    for source in (inline, hidden, never_run, not_heeded):
        assert list(failures(results(tmp_path, source))) == ["play_calls_move"]


@pytest.mark.parametrize("line", ["from ladders import move", "from operator import add as move"])
def test_an_imported_function_earns_nothing(line, tmp_path):
    own = PLAIN[PLAIN.index("def move") : PLAIN.index("def play")]
    found = failures(results(tmp_path, changed(own, line + "\n")))
    assert "Line 17: `move` is imported" in found["imports"]
    assert "no points" in found["move"]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (changed("def play(track, rolls):", "def play(track, rolls)"), "Line 27: SyntaxError"),
        (PLAIN + "return\n", "Line 42: SyntaxError"),
        (PLAIN.encode("utf-16"), "save it as UTF-8"),
        (PLAIN.encode() + b"x = '\xe9'", "save it as UTF-8"),
        (b"# coding: latin-1\n# \xe9\n" + PLAIN.encode(), "save it as UTF-8"),
        (PLAIN + 'print(f"{"a"}")', "3.12"),
        (PLAIN + "try:\n    pass\nexcept* OSError:\n    pass", "the course's, which is 3.10"),
        (PLAIN + "from typing import Self", "`typing.Self` came with Python 3.11"),
        ("x = " + "-" * 200_000 + "1", "Python cannot read"),
        ("#" * 300_000, "256 KiB"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_that_python_cannot_read_scores_nothing(source, cause, tmp_path):
    found = results(tmp_path, source)
    assert found["score"] == 0
    assert cause in found["output"]


GUARD = 'if __name__ == "__main__":'
STUCK = "open('stuck', 'w').close()"
SPIN = "for _ in iter(int, 1):\n    pass"
SLEEP = "__import__('time').sleep(1000)"


def forever(first, repeated):
    """A change to `move` that no exception can end."""
    loop = f"""{first}
    for _ in iter(int, 1):
        try:
            {repeated}
        except BaseException:
            pass"""
    return in_move(loop)


@pytest.fixture(scope="module")
def python_with_stuck_clock(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    shutil.copy(SOLUTIONS.with_name("stuck_clock.py"), packages)
    (packages / "stuck_clock.pth").write_text("import stuck_clock")
    return folder / "bin/python"


def still_running(started):
    """The processes with these ids, and those in their groups."""
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,pgid=,stat="], text=True)
    rows = [line.split() for line in table.splitlines()]
    return [pid for pid, group, state in rows if {pid, group} & started and state[0] != "Z"]


@pytest.mark.parametrize(
    ("old", "new", "tests", "cause"),
    [
        (*forever(STUCK, "pass"), ["move"], "limit of 100 s"),
        (*forever("pass", "print(track)"), ["move"], "more than 1 MiB"),
        (
            *forever("pass", f"__import__('os').write(1, b'x') and {STUCK}"),
            ["move"],
            "limit of 100 s",
        ),
        (*in_move(f"{STUCK} or {SLEEP}"), ["move"], "limit of 100 s"),
        (*in_move(f"__import__('os').fork() or {STUCK} or {SLEEP}"), ["move"], "Call:"),
        (GUARD, f"{STUCK}\n{SPIN}\n{GUARD}", FUNCTIONS, "import chutes"),
    ],
)
def test_runaway_code_fails_its_tests_and_leaves_nothing_behind(
    old, new, tests, cause, tmp_path, python_with_stuck_clock
):
    config = tmp_path / "course.toml"
    config.write_text("seconds = 100")
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    started = tmp_path / "started"
    variables = {"TMPDIR": scratch, "STARTED": started, "LADDERS_PYTHON": python_with_stuck_clock}
    environment = os.environ | {name: str(path) for name, path in variables.items()}

    found = failures(results(tmp_path, changed(old, new), "--config", config, env=environment))
    assert list(found) == tests
    assert cause in found[tests[0]]
    assert still_running(set(started.read_text().split())) == []
    assert list(scratch.iterdir()) == []


def test_the_real_clock_stops_a_file_that_never_loads(tmp_path):
    # The result is the same however soon the limit comes.
    config = tmp_path / "course.toml"
    config.write_text("seconds = 0.5")
    source = changed(GUARD, f"{SPIN}\n{GUARD}")
    found = failures(results(tmp_path, source, "--config", config))
    assert list(found) == FUNCTIONS
    assert "limit of 0.5 s" in found["loading"]


def test_students_code_is_not_root_and_as_root_we_hide_the_answers(tmp_path):
    peek = "raise OSError(__import__('os').geteuid(), __import__('glob').glob('/tmp/ladders-*/*'))"
    environment = os.environ | {"TMPDIR": "/tmp"}
    feedback = failures(results(tmp_path, changed(*in_move(peek)), env=environment))["move"]
    assert f"[Errno {os.geteuid() or 65534}]" in feedback
    assert ("autograder" in feedback) == (os.geteuid() != 0)


SAMPLES = SOLUTIONS.with_name("samples")


@pytest.mark.parametrize(
    "sample", json.loads((SAMPLES / "expected.json").read_text()), ids=lambda sample: sample["file"]
)
def test_a_sample_gets_its_verdict(sample, tmp_path):
    found = results(tmp_path, (SAMPLES / sample["file"]).read_text())
    assert found["score"] == sample.get("score", found["score"])
    assert set(sample.get("fails", [])) <= set(failures(found))
    assert not set(sample.get("passes", [])) & set(failures(found))
    assert "never" not in sample or sample["never"] not in json.dumps(found)
