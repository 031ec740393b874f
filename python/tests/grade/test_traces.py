"""What a student is shown of their own code, and partial credit."""

import re

import pytest
from grading import PLAIN, SOLUTIONS, changed, failures, in_move, results

BOUNCE = "square = finish - (square - finish)"
RESULT = "return squares, arrival"
FORGETS = changed("turn + 1\n", "turn + 1\n        else:\n            arrival = -1\n")
TUTORIAL = (SOLUTIONS / "tutorial.py").read_text()
SIMULATION = 'exercise.kind = "simulation"\n'


def trace_of(source, folder, test="play", **options):
    return failures(results(folder, source, **options))[test].partition("What your code did")[2]


def test_each_pass_has_the_students_variables_beside_the_right_square(tmp_path):
    source = FORGETS.replace(
        "        squares.append", "        print('at', position)\n        squares.append"
    )
    assert trace_of(source, tmp_path).splitlines()[1:] == [
        "   Pass  squares  position  arrival  turn  Right square",
        "   1     [3]      3         1        0     3",
        ">  2     [3, 3]   3         -1       1     3",
        "> Line 38: `arrival` becomes -1, and your code returns that. It should be 1.",
        "It printed:",
        "  at 3",
        "  at 3",
    ]


@pytest.mark.parametrize(
    ("test", "source", "blame"),
    [
        (
            "move",
            changed(BOUNCE, "square = finish"),
            "Line 24: Your code returns 2. The right square is 1.",
        ),
        ("move", changed(BOUNCE, "pass"), "Line 24: Your code stops with IndexError."),
        (
            "make_track",
            changed("= ends[i]", "= 0"),
            "At index 1, the list should have 2, and has 0.",
        ),
        (
            "play",
            changed("position = 0", "position = 1"),
            "After pass 1, your code gives the square",
        ),
        ("play", changed("arrival = turn + 1", "pass"), "Your code never changes `arrival`"),
        (
            "play",
            changed(RESULT, "    " + RESULT),
            "Line 36: Your code returns after 1 of the 2 rolls.",
        ),
        # The list is not built as the game goes, so no pass is known to be at fault.
        ("play", changed(RESULT, "return squares + [0], arrival"), None),
        ("play", changed("squares = []", "squares = [0]"), None),
        ("play", changed(RESULT, RESULT + " + 1"), None),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_step_is_blamed_only_where_that_is_certain(test, source, blame, tmp_path):
    trace = trace_of(source, tmp_path, test)
    assert trace
    assert [line[2:].startswith(blame) for line in re.findall(r"(?m)^> \S.*", trace)] == [
        True
    ] * bool(blame)


def test_a_variable_that_is_never_set_is_named(tmp_path):
    source = changed("    arrival = -1\n", "").replace(
        "len(track) - 1 and arrival == -1", "len(track)"
    )
    assert "Your code reads `arrival`" in failures(results(tmp_path, source))["play"]


def test_a_return_inside_the_loop_is_shown_with_rolls(tmp_path):
    feedback = failures(results(tmp_path, changed(RESULT, "    " + RESULT)))["play"]
    assert re.match(r"Call: +play\(\[.*\], \[\d, \d\]\)", feedback)


def test_a_simulation_is_traced_to_its_first_wrong_square(tmp_path):
    options = {"course": SIMULATION, "name": "snakes.py"}
    trace = trace_of(TUTORIAL.replace("18 -", "17 -"), tmp_path, "play_game", **options)
    assert "> After pass 2, your code gives the square 6. The token should be on 7." in trace
    assert ">" not in trace_of(
        TUTORIAL.replace("rolls = 0", "rolls = 1"), tmp_path, "play_game", **options
    )


def test_a_trace_is_short_and_plain_whatever_the_code_does(tmp_path):
    noise = "a = b = c = d = e = f = g = '\\x1b' * 9999; print(a, *range(999), sep='\\n')"
    source = changed("        squares.append", f"        {noise}\n        squares.append")
    trace = trace_of(source.replace("== -1", "== -1 and turn < 100"), tmp_path)
    assert ("..." in trace, len(trace.splitlines()) < 25, len(trace) < 8000) == (True, True, True)


def test_steps_that_the_code_makes_up_do_no_harm(tmp_path):
    forged = "__import__('sys').gettrace() and __import__('sys').gettrace().__self__.steps.append((9**99, {1: 2}, 0, 0))"
    source = changed(*in_move(forged)).replace(BOUNCE, "square = finish")
    assert results(tmp_path, source)["score"] == 75


def test_a_hidden_test_has_no_trace_and_hints_can_be_turned_off(tmp_path):
    hidden = failures(results(tmp_path, FORGETS, course='hidden = ["play"]'))["play"]
    assert ("Hint" in hidden, "What your code did" in hidden) == (True, False)
    bare = failures(results(tmp_path, FORGETS + "1 / 0", course="hints = false"))
    assert [line.split(":")[0] for line in bare["play"].splitlines()] == ["Call", "Expected", "Got"]
    assert "Hint" not in bare["loading"]


@pytest.mark.parametrize(
    ("test", "old", "new", "points"),
    [
        ("make_track", "size + 1", "size", 20),
        ("make_track", "append(square)", "append(0)", 20),
        ("make_track", "    return track\n", "    return []\n", 0),
        ("make_track", "    return track\n", "    ends.clear()\n    return track\n", 0),
        ("move", BOUNCE, BOUNCE + " + 1", 20),
        ("move", BOUNCE, "return 2 * finish - square", 20),
        ("move", *in_move("return position"), 0),
        ("move", *in_move("return"), 0),
        ("play", "turn + 1", "turn", 15),
        ("play", "squares = []", "squares = [0]", 15),
        ("play", RESULT, "return [], -1", 0),
        ("play_game", "rolls = 0", "rolls = 1", 20),
        ("play_game", "18 -", "17 -", 20),
        ("play_game", "4: 7, 8: 2", "4: 7", 20),
        ("play_game", "    square = 0\n", "    return random.randint(1, 6) * 0 + 1\n", 0),
        ("make_track", "    return track\n", "    return [0] * (size + 1)\n", 0),
        ("move", "    square = position + roll\n", "    return position + roll\n", 10),
    ],
)
def test_partial_credit_is_shared_among_behaviours(test, old, new, points, tmp_path):
    is_simulation = test == "play_game"
    source = (TUTORIAL if is_simulation else PLAIN).replace(old, new)
    course = f"partial = true\npoints.{test} = 30\n{SIMULATION * is_simulation}"
    (own,) = [
        it for it in results(tmp_path, source, course=course)["tests"] if it["tags"] == [test]
    ]
    assert (own["status"], own["score"], "Not yet:" in own["output"]) == ("failed", points, True)
