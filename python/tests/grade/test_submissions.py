"""Right solutions pass, and each fault fails its own test with its own hint."""

import json
import re
import textwrap

import pytest
from grading import GUARD, PLAIN, SOLUTIONS, changed, failures, in_move, results

import ladders

BOUNCE = "square = finish - (square - finish)"
STAY = "    if position == finish:\n        return position\n"
MOVE = "    finish = len(track) - 1\n"
STEP = "position = move(track, position, rolls[turn])"
RESULT = "return squares, arrival"
KEEPS_STATE = "position = 0\ndef play(track, rolls):\n    global position\n    squares = []\n"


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
        *(
            (PLAIN[: PLAIN.index("def ")], f'"""{text}"""\n')
            for text in [
                "Snakes and ladders, ann lee, 2026",
                "Ann Lee homework 2026",
                "Referee by Pat 2026",
                "Snakes and ladders ann 2026-10-05",
                "张三 2026",
                "Snakes and ladders 王伟 2026",
                "My Tran, 2026",
                "Pa Vang 2026",
                "Name: Spring Fall, 2026",
            ]
        ),
        *(("2026-09-30", date) for date in ["30.9.26", "9/30", "OCT 2026", "20260930", "3 okt"]),
    ],
)
def test_harmless_oddities_pass(old, new, tmp_path):
    assert failures(results(tmp_path, changed(old, new))) == {}


def test_a_line_that_tries_out_a_faulty_function_costs_only_that_functions_points(tmp_path):
    tried = "assert move([0, 1, 2], 2, 1) == 2\n\n\ndef play"
    found = results(tmp_path, changed(STAY, "").replace("def play", tried))
    assert (list(failures(found)), found["score"]) == (["loading", "move"], 75)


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
    ("move", "track[square]\n", "track[square] if track[square] > square else square\n", "Chutes"),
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
    ("play", "turn + 1\n", "turn + 1\n        else:\n            arrival = -1\n", "forgets it"),
    ("play", "turn + 1", "rolls[turn]", "gives a roll"),
    ("play", "turn + 1", "position", "the square of the finish"),
    ("play", "arrival = -1", "arrival = 0", "never sets the turn"),
    ("play", RESULT, "    " + RESULT, "`return` inside the loop"),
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
        ("docstring", PLAIN[: PLAIN.index("def ")], f'"""{title}"""\n', "no name")
        for title in [
            "Snakes and ladders exercise 2026",
            "Chutes And Ladders, Homework 3, Fall 2026",
            "My little board game (2026)",
            "Snakes and ladders, part 1, Winter 2026",
            "Computer Science 2026",
            "PA1: chutes.py, 2026-10-05",
        ]
    ),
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
    assert all("your code" in it.lower() for it in re.findall("Hint: .*", failures(found)[test]))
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


def test_another_name_is_told_at_home(tmp_path):
    found = results(tmp_path, PLAIN, name="homework.py")
    assert "homework.py was taken for chutes.py" in found["tests"][0]["output"]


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
        (b"# coding: ascii\n\n# \xe9\n" + PLAIN.encode(), "Line 3 has the first letter"),
        (PLAIN.encode().replace(b"Snakes", b"\xe9") + b"# first", "save it as UTF-8"),
        (f"# coding: klingon\n{PLAIN}# unknown", "unknown encoding: klingon"),
        (f"# coding: hex\n{PLAIN}# no text", "not a text encoding"),
        (f"# coding: unicode_escape\n{PLAIN}# \\ud800", "surrogates"),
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


SPIN = "for _ in iter(int, 1):\n    pass"
ASK = "for _ in iter(int, 1):\n    try:\n        int(input())\n    except BaseException:\n        pass"


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (SPIN, "limit of 1 s"),
        (f"{SPIN}\n" * 5, "limit of 1 s"),
        ("10 ** 10 ** 10", "Call:     import chutes"),
        ("for _ in iter(int, 1):\n    print('again')", "more than 1 MiB"),
        ("__import__('time').sleep(60)", "sleeps past the limit"),
        ("__import__('os')._exit(0)", "end or crash"),
        ("[0] * 10**9", "MemoryError"),
        ("raise KeyboardInterrupt", "KeyboardInterrupt"),
        (ASK, None),
        ("play = 'yes'  # noqa: F811\nmove = move([0, 1], 0, 1)", None),
        ("del make_track", None),
        ("range = 10", None),
        ("name = input()", None),
        ("import winreg", None),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_functions_are_judged_whatever_the_top_level_does(lines, cause, tmp_path):
    source = changed(GUARD, f"{lines}\nFIRST = 0\n{GUARD}")
    source = source.replace("position = 0", "position = FIRST")
    found = results(tmp_path, source, course="seconds = 1\npoints.ruff = 0")
    assert found["score"] == 90
    assert list(failures(found)) == (["loading"] if cause else [])
    assert cause is None or cause in failures(found)["loading"]


def test_a_helper_is_called_though_a_variable_has_taken_its_name(tmp_path):
    source = changed("finish = len(track) - 1", "finish = last(track)")
    source += "\n\ndef last(track):\n    return len(track) - 1\n\n\nlast = last([0, 1])\n"
    assert failures(results(tmp_path, source, course="points.ruff = 0")) == {}


def test_the_calls_have_their_own_time_after_a_slow_import(tmp_path):
    def busy(seconds):
        clock = "__import__('time').process_time()"
        return f"end = {clock} + {seconds}; all({clock} < end for _ in iter(int, 1))"

    source = changed(GUARD, f"{busy(1.5)}\n{GUARD}")
    source = source.replace("    return track\n", f"    {busy(0.002)}\n    return track\n")
    assert failures(results(tmp_path, source, course="seconds = 2\npoints.ruff = 0")) == {}


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252", "mac-roman", "utf-8"])
def test_a_coding_line_is_obeyed(encoding, tmp_path):
    source = f"# -*- coding: {encoding} -*-\n" + changed(*in_move("assert ord('é') == 233"))
    assert results(tmp_path, source.encode(encoding))["score"] == 100


SAMPLES = SOLUTIONS.with_name("samples")


@pytest.mark.parametrize(
    "sample", json.loads((SAMPLES / "expected.json").read_text()), ids=lambda sample: sample["file"]
)
def test_a_sample_gets_its_verdict(sample, tmp_path):
    found = results(tmp_path, (SAMPLES / sample["file"]).read_bytes())
    assert found["score"] == sample.get("score", found["score"])
    assert set(sample.get("fails", [])) <= set(failures(found))
    assert not set(sample.get("passes", [])) & set(failures(found))
    assert "never" not in sample or sample["never"] not in json.dumps(found)
