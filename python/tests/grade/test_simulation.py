"""The simulation exercise."""

import json
import os
import re
import shutil
import tempfile
import venv
from pathlib import Path

import numpy
import pytest
from grading import SOLUTIONS, failures, grade, results, write

import ladders

TUTORIAL = (SOLUTIONS / "tutorial.py").read_text()
COURSE = '[exercise]\nkind = "simulation"\n'
ROLL = "random.randint(1, 6)"
BOUNCE = "square = 18 - square"
WITH_NUMPY = TUTORIAL.replace("import random\n", "import random\nimport numpy as np\n")


def graded(folder, source, course=COURSE, **options):
    return results(folder, source, course=course, name="snakes.py", **options)


def changed(old, new):
    assert TUTORIAL.count(old) == 1, old
    return TUTORIAL.replace(old, new)


FED_ROLLS = [
    ROLL,
    "random.randrange(6) + 1",
    "random.choice([1, 2, 3, 4, 5, 6])",
    "random.choices(range(1, 7))[0]",
    "random.sample(range(1, 7), 1)[0]",
    "int(random.random() * 6) + 1",
    "int(random.uniform(1, 7))",
    "random.SystemRandom().randint(1, 6)",
]
OTHER_ROLLS = [
    "7 - random.randint(1, 6)",
    "random.randrange(600) % 6 + 1",
    "random.choices(range(1, 7), k=3)[2]",
]


@pytest.mark.parametrize("roll", FED_ROLLS + OTHER_ROLLS)
def test_any_fair_die_passes(roll, tmp_path):
    found = graded(tmp_path, changed(ROLL, roll))
    assert (found["score"], failures(found)) == (100, {})


@pytest.mark.parametrize("roll", FED_ROLLS)
def test_a_rare_fault_shows_in_the_shortest_game_that_has_it(roll, tmp_path):
    source = changed(ROLL, roll).replace(BOUNCE, "square = 18 - square + (square == 13)")
    feedback = failures(graded(tmp_path, source))["play_game"]
    rolls = [int(roll) for roll in re.findall(r"\d", re.search("Rolls: (.*)", feedback)[1])]
    assert rolls[:2] == [4, 6]
    assert ladders.play(ladders.make_track(9, [4, 8], [7, 2]), rolls)[1] == len(rolls) == 3


@pytest.mark.parametrize(
    "line",
    [
        "while play_game() != 2:\n    pass",
        "print(1 / lengths.count(2))",
        "[play_game() for _ in range(10**6)]",
    ],
)
def test_the_files_own_experiments_do_no_harm(line, tmp_path):
    assert (
        failures(graded(tmp_path, changed("import matplotlib", f"{line}\nimport matplotlib"))) == {}
    )


def test_a_long_experiment_through_a_helper_is_left_out(tmp_path):
    source = TUTORIAL.replace("play_game", "one_game").replace("10000", "10**9")
    source += "\n\ndef play_game():\n    return one_game()\n"
    found = graded(tmp_path, source, f"seconds = 2\n{COURSE}")
    assert (found["score"], failures(found)) == (100, {})
    assert "Line 22 takes long" in found["tests"][0]["output"]


def test_a_function_that_is_too_slow_is_told_so(tmp_path):
    slow = "__import__('os').urandom(1)[0] % 6 + 1 + 0 * sum(range(10**5))"
    found = graded(tmp_path, changed(ROLL, slow), f"seconds = 1\n{COURSE}")
    assert "limit of 1 s" in failures(found)["play_game"]


def test_rolls_may_be_drawn_ahead(tmp_path):
    source = changed(
        ROLL, "(batch or batch.extend(random.choices(range(1, 7), k=8)) or batch).pop(0)"
    )
    assert graded(tmp_path, source.replace("rolls = 0", "rolls, batch = 0, []"))["score"] == 100


MISTAKES = [
    (ROLL, "random.randint(0, 5)", "from 0 to 5"),
    (ROLL, "random.randint(1, 5)", "from 1 to 5"),
    (ROLL, "random.randrange(1, 6)", "from 1 to 5"),
    (BOUNCE, "square = 9", "no bounce"),
    (BOUNCE, "pass", "no bounce"),
    (BOUNCE, BOUNCE + "\n            continue", "no jump after a bounce"),
    ("rolls = 0", "rolls = 1", "one too high"),
    ("return rolls", "return rolls - 1", "one too low"),
    ("square = 0", "square = 1", "begins on square 1"),
    ("{4: 7, 8: 2}", "{4: 7}", "Snakes are not taken"),
    ("{4: 7, 8: 2}", "{7: 4, 8: 2}", "Rolls: "),
    (
        "JUMPS.get(square, square)",
        "2 if square == 8 else square\n        random.choice('ab')",
        "Ladders are not",
    ),
    ("square != 9", "square != 10", "No game ends"),
    ("return rolls", "print(rolls)", "returns None"),
    ("rolls = 0", "rolls = 0\n    random.seed(3)", "same length"),
    (ROLL, "round(random.uniform(1, 6))", "too far off to be chance"),
    ("square != 9", "square != 9 and rolls < 1000", "Got:      1000"),
]


@pytest.mark.parametrize(("old", "new", "hint"), MISTAKES, ids=[each[1] for each in MISTAKES])
def test_a_mistake_is_named(old, new, hint, tmp_path):
    found = failures(graded(tmp_path, changed(old, new)))
    assert list(found) == ["play_game"]
    assert hint in found["play_game"]
    assert all("your code" in it.lower() for it in re.findall("Hint: .*", found["play_game"]))


@pytest.mark.parametrize("overshoot", ["bounce", "stay", "win"])
def test_a_ladder_to_the_finish_that_wins_a_roll_late_is_named(overshoot, tmp_path):
    write(tmp_path, {"own.toml": "size = 9\njumps = [[4, 9], [1, 3]]"})
    rule = {"bounce": BOUNCE, "stay": "square -= roll", "win": "square = 9"}[overshoot]
    jump = "        square = JUMPS.get(square, square)\n"
    source = changed(jump, "").replace("4: 7, 8: 2", "4: 9, 1: 3").replace(BOUNCE, rule)
    source = source.replace(
        f"        square += {ROLL}", f"{jump}        square += (roll := {ROLL})"
    )
    found = graded(tmp_path, source, f'{COURSE}board = "own.toml"\novershoot = "{overshoot}"')
    assert "rolls again after a ladder" in failures(found)["play_game"]


@pytest.mark.parametrize(
    ("line", "fault"),
    [("plt.show(lenghts)", "NameError"), ('print("Mean: " + len(lengths))', "TypeError")],
)
def test_a_top_level_that_crashes_after_a_plot_is_reported(line, fault, tmp_path):
    assert f"{fault} on line 30" in failures(graded(tmp_path, TUTORIAL + line))["loading"]


@pytest.mark.parametrize(
    ("roll", "hint"),
    [
        ("np.random.randint(1, 7)", None),
        # These parts of NumPy are loaded only once the code is confined.
        ("np.random.randint(1, 7) + 0 * len([np.fft, np.ma, np.polynomial])", None),
        ("np.random.randint(1, 6)", "from 1 to 5"),
        ("np.random.randint(6)", "from 0 to 5"),
    ],
)
def test_numpys_die_is_judged_by_many_games(roll, hint, tmp_path, python_for_all):
    source = WITH_NUMPY.replace(ROLL, roll)
    found = graded(tmp_path, source, env=os.environ | python_for_all(with_numpy=True))
    assert found["score"] == (20 if hint else 100)
    assert hint is None or hint in failures(found)["play_game"]


def test_without_numpy_only_a_function_that_needs_it_is_not_marked(tmp_path, python_for_all):
    bare = os.environ | python_for_all(with_numpy=False)
    assert graded(tmp_path, WITH_NUMPY + "print(np.mean(lengths) / 2)\n", env=bare)["score"] == 100
    assert graded(tmp_path, WITH_NUMPY.replace("18", "17") + "np.sum(1)\n", env=bare)["score"] == 20
    for lines, roll in [
        ("import numpy as np", "np.random.randint(1, 7)"),
        ("import numpy as np", "np.random.randint(1, 6)"),
        ("from numpy.random import *", "randint(1, 7)"),
        (
            "import numpy as np\nD = []\nfor i in np.arange(6):\n    D.append(i + 1)",
            "random.choice(D)",
        ),
        ("import numpy as np\ndice, _ = np.random.default_rng(), 0", "dice.integers(1, 7)"),
    ]:
        source = changed(ROLL, roll).replace("import random\n", f"import random\n{lines}\n")
        write(tmp_path, {"snakes.py": source})
        ran = grade("snakes.py", "--config", "course.toml", "--json", cwd=tmp_path, env=bare)
        assert (ran.returncode, "score" in json.loads(ran.stdout)) == (2, False)
        assert "needs NumPy" in ran.stdout


@pytest.fixture
def python_for_all():
    """A Python in a place that the user nobody can read, wherever the tests are."""
    with tempfile.TemporaryDirectory() as folder:

        def make(with_numpy):
            os.chmod(folder, 0o755)
            venv.create(folder, symlinks=True)
            [packages] = Path(folder).glob("lib/*/site-packages")
            for part in Path(numpy.__file__).parents[1].glob("numpy*") if with_numpy else []:
                shutil.copytree(part, packages / part.name)
            return {"LADDERS_PYTHON": f"{folder}/bin/python"}

        yield make


def test_a_course_has_its_own_board_rule_and_name(tmp_path):
    write(tmp_path, {"own.toml": 'size = 20\njumps = [[3, 11], [17, 6]]\n[rules]\ndie = "d4"'})
    course = COURSE + 'board = "own.toml"\novershoot = "win"\nnames.play_game = "one_game"'
    source = changed(BOUNCE, "square = 20").replace(" 9:", " 20:").replace("(1, 6)", "(1, 4)")
    source = source.replace("4: 7, 8: 2", "3: 11, 17: 6").replace("play_game", "one_game")
    assert graded(tmp_path, source, course)["score"] == 100
    bouncing = source.replace("square = 20", "square = 40 - square")
    assert "should finish" in failures(graded(tmp_path, bouncing, course))["play_game"]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ('size = 9\n[rules]\nagain = "highest"', "has no rule `again`"),
        ('size = 9\n[rules]\ndie = "2d6"', "one plain die"),
        ("size = 9\nmiss_turn = [3]", "miss a turn"),
        ('size = 9\njumps = [[4, 1], [5, 1]]\n[rules]\ndie = "d2"', "always ends"),
    ],
)
def test_a_board_that_cannot_be_checked_is_refused(board, cause, tmp_path):
    write(tmp_path, {"own.toml": board, "course.toml": COURSE + 'board = "own.toml"'})
    ran = grade("--starter", "--config", tmp_path / "course.toml", cwd=tmp_path)
    assert ran.returncode == 2
    assert "line 3" in ran.stderr
    assert cause in ran.stderr
