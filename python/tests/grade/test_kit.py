"""A variant of the assignment, and the files that students get."""

import base64
import io
import json
import os
import re
import subprocess
import sys
import venv
import zipfile

import pytest
from grading import PLAIN, SOLUTIONS, changed, failures, grade, notebook, results, write

BOUNCE = "square = finish - (square - finish)"
RULES = {"bounce": BOUNCE, "stay": "square = position", "win": "square = finish"}
NAMES = {"make_track": "build_board", "move": "step", "play": "run_game"}


def course(overshoot):
    names = "".join(f'{key} = "{name}"\n' for key, name in NAMES.items())
    return f'[exercise]\nfile = "game.py"\novershoot = "{overshoot}"\n[exercise.names]\n{names}'


def solution(overshoot):
    return re.sub("|".join(NAMES), lambda found: NAMES[found[0]], changed(BOUNCE, RULES[overshoot]))


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize("written", RULES)
def test_only_the_courses_own_rule_passes(rule, written, tmp_path):
    found = results(tmp_path, solution(written), course=course(rule), name="game.py")
    assert list(failures(found)) == ([] if rule == written else ["move"])
    hint = {"bounce": "no bounce", "stay": "stays where it is", "win": "lands on the finish"}[rule]
    assert rule == written or re.search(f"Call: +step.*{hint}", failures(found)["move"], re.DOTALL)
    assert "run_game calls step" in [test["name"] for test in found["tests"]]


@pytest.mark.parametrize("rule", RULES)
def test_the_handouts_and_the_starters_examples_are_true(rule, tmp_path):
    write(tmp_path, {"course.toml": course(rule)})
    grade("--config", "course.toml", "--handout", "task.md", "--starter", cwd=tmp_path)
    handout, starter = ((tmp_path / name).read_text() for name in ("task.md", "game.py"))
    assert not re.search(r"[{}]|make_track|chutes\.py|\b(move|play)\(", handout)
    assert ("bounce" in handout) == ("bounce" in starter) == (rule == "bounce")

    for text, track, example, count in [
        (handout, r"track = (.*)", r"\| `(\w+\(.*\))` \| `(.*)` \|", 13),
        (starter, r"With the track (\[.*?\])", r"(\w+\([^()]*\)) is (.*)\.", 3),
    ]:
        student = {"track": eval(re.search(track, text)[1])}
        exec(solution(rule), student)  # noqa: S102
        examples = re.findall(example, text)
        assert len(examples) == count
        assert [(call, repr(eval(call, student))) for call, _ in examples] == examples

    done = solution(rule).split("if __name__")[0] + starter[starter.index("if __name__") :]
    assert subprocess.check_output([sys.executable, "-c", done], text=True) in handout


def test_a_handout_in_html_has_the_board_and_the_marks(tmp_path):
    settings = 'hidden = ["ruff"]\nexercise.kind = "simulation"\nexercise.board = "own.json"\npoints.ruff = 5'
    write(
        tmp_path,
        {"course.toml": settings, "own.json": '{"size": 9, "name": "<b>", "jumps": [[4, 7]]}'},
    )
    grade("--config", "course.toml", "--handout", "task.html", "--starter", cwd=tmp_path)
    page = (tmp_path / "task.html").read_text()
    for part in (
        "<svg",
        "&lt;b&gt;",
        "Ladders: 4 to 7",
        "<strong>95</strong>",
        "once grades are published",
    ):
        assert part in page
    starter = (tmp_path / "snakes.py").read_text()
    assert results(tmp_path, starter, course=settings, name="snakes.py")["score"] == 0


@pytest.mark.parametrize("rule", RULES)
def test_the_handouts_worked_examples_and_answers_are_true(rule, tmp_path):
    write(tmp_path, {"course.toml": course(rule)})
    grade("--config", "course.toml", "--handout", "task.md", cwd=tmp_path)
    handout = (tmp_path / "task.md").read_text()
    student = {"track": eval(re.search("track = (.*)", handout)[1])}
    exec(solution(rule), student)  # noqa: S102
    questions = re.findall(r'What is `(.*)`\?\n\n<details data-answer="(.*)">', handout)
    worked = re.findall(r"how `(.*)` comes to be `(.*)`", handout) + re.findall(
        r">>> (.*)\n(.*)", handout
    )
    assert (len(questions), len(worked) > 2) == (3, True)
    assert [
        (call, repr(eval(call, student))) for call, _ in questions + worked
    ] == questions + worked
    sums = re.findall(r"(\d+ [+−] \d+) = (\d+)", handout)
    assert sums and all(eval(terms.replace("−", "-")) == int(total) for terms, total in sums)
    assert re.findall(r"(?m)^\| \d+ \| \**(\d+)[^|]*\|$", handout) == list(
        map(str, student["track"])
    )


def test_a_teachers_words_stay_text_and_choose_the_pictures(tmp_path):
    settings = """[handout]
    title = "<b>PA1</b> {file}"
    due = 2026-10-09
    introduction = "1. *One*\\nline\\n \\n<script>[a](b)"
    """
    pages = []
    for more in ("", 'words = "snakes"'):
        write(tmp_path, {"course.toml": settings + more})
        grade("--config", "course.toml", "--handout", "task.html", cwd=tmp_path)
        pages.append((tmp_path / "task.html").read_text())
    for part in (
        "<title>&lt;b&gt;PA1&lt;/b&gt; {file}</title>",
        "<strong>Due:</strong> 2026-10-09",
        "<p>1. *One* line</p>\n<p>&lt;script&gt;[a](b)</p>",
    ):
        assert part in pages[0]
    assert [('class="chute"' in page, "down a chute" in page) for page in pages] == [
        (True, True),
        (False, False),
    ]
    assert "minutes" not in pages[0]


def test_the_simulations_handout_does_not_give_the_mean_away(tmp_path):
    write(tmp_path, {"course.toml": 'exercise.kind = "simulation"'})
    grade("--config", "course.toml", "--handout", "task.html", cwd=tmp_path)
    text = re.sub(
        "<style>.*</style>|<[^>]*>", " ", (tmp_path / "task.html").read_text(), flags=re.DOTALL
    )
    assert "Step by step" in text
    assert not re.search(r"9\.\d|300/31|minute", text)


def test_a_penalty_is_taken_once_and_down_to_nothing(tmp_path):
    source = PLAIN + "while max(0, 0):\n    pass\n"
    assert results(tmp_path, source, course="bans.penalty = 20")["score"] == 80
    assert results(tmp_path, source, course="bans.penalty = 200")["score"] == 0


def test_a_test_without_points_does_not_fail_the_run(tmp_path):
    found = results(tmp_path, changed("2026-09-30", ""), course="points.docstring = 0")
    assert (found["score"], failures(found)) == (90, {})


def test_the_starters_main_block_is_not_held_against_the_student(tmp_path):
    course = 'bans.calls = ["print"]'
    write(tmp_path, {"course.toml": course})
    grade("--config", "course.toml", "--starter", cwd=tmp_path)
    assert "bans" not in failures(
        results(tmp_path, (tmp_path / "chutes.py").read_text(), course=course)
    )


def test_hidden_tests_count_and_are_marked_for_gradescope(tmp_path):
    found = results(tmp_path, changed("turn + 1", "turn"), course='hidden = ["play"]')
    hidden = [
        test["tags"] for test in found["tests"] if test.get("visibility") == "after_published"
    ]
    assert (found["score"], hidden) == (75, [["play"]])


def self_check(folder, python=sys.executable, **options):
    grade("--config", "course.toml", "--self-check", "check.py", cwd=folder)
    command = [python, folder / "check.py"]
    return subprocess.run(command, capture_output=True, text=True, check=False, **options)


@pytest.mark.parametrize(
    ("settings", "name", "source"),
    [
        ("", "chutes.py", PLAIN),
        ("", "Chutes (1).py", changed("turn + 1", "turn") + "import os\n"),
        ("", "hw1.py.txt", PLAIN),
        ("", "mine.ipynb", notebook(PLAIN)),
        (course("stay"), "game.py", solution("win")),
        (
            'exercise.kind = "simulation"',
            "snakes.py",
            (SOLUTIONS / "tutorial.py").read_text().replace("18", "17"),
        ),
    ],
    ids=["right", "wrong", "misnamed", "notebook", "variant", "simulation"],
)
def test_the_self_check_says_what_the_command_says(settings, name, source, tmp_path):
    write(tmp_path, {"course.toml": settings, name: source})
    ours = grade(name, "--config", "course.toml", cwd=tmp_path)
    theirs = self_check(tmp_path)
    assert (theirs.stdout, theirs.returncode) == (ours.stdout, ours.returncode)


@pytest.mark.parametrize("hidden", ["move", "play"])
def test_the_self_check_needs_only_python_and_holds_no_hidden_test(hidden, tmp_path):
    faulty = changed(BOUNCE, "square = finish") if hidden == "move" else changed("turn + 1", "turn")
    write(tmp_path, {"course.toml": f'hidden = ["{hidden}"]', "chutes.py": faulty})
    venv.create(tmp_path / "bare", symlinks=True)
    ran = self_check(tmp_path, tmp_path / "bare/bin/python", env={"PATH": os.defpath})
    assert ran.returncode == 0
    for words in ("not run ruff check", "ruff was not found", "Score: 65 of 65", "has more tests"):
        assert words in ran.stdout
    packed = base64.b64decode((tmp_path / "check.py").read_text().split('"""')[-2])
    assignment = json.loads(zipfile.ZipFile(io.BytesIO(packed)).read("autograder/assignment.json"))
    assert set(assignment["functions"]) == set(NAMES) - {hidden}


@pytest.mark.parametrize("hidden", ["make_track", "move", "play", "play_game"])
def test_a_hidden_function_may_be_unwritten(hidden, tmp_path):
    kind = "simulation" if hidden == "play_game" else "referee"
    settings = f'hidden = ["{hidden}"]\nexercise.kind = "{kind}"'
    write(tmp_path, {"course.toml": settings, "chutes.py": "", "snakes.py": ""})
    assert "Score: 0 of" in self_check(tmp_path).stdout


def test_the_self_check_is_not_misled_by_what_else_is_in_the_folder(tmp_path):
    write(tmp_path, {"course.toml": "", "chutes (1).py": PLAIN, "random.py": "raise SystemExit(9)"})
    grade("--starter", cwd=tmp_path)
    feedback = self_check(tmp_path).stdout
    assert "chutes.py was not checked" in feedback
    assert "Score: 100" in feedback


def test_a_self_check_cannot_take_the_place_of_a_students_file(tmp_path):
    write(tmp_path, {"chutes.py": PLAIN})
    assert grade("--self-check", "chutes.py", cwd=tmp_path).returncode == 2
    assert (tmp_path / "chutes.py").read_text() == PLAIN


def test_a_self_check_replaces_only_an_earlier_one(tmp_path):
    write(tmp_path, {"solution.py": PLAIN})
    assert grade("--self-check", "solution.py", cwd=tmp_path).returncode == 2
    assert (tmp_path / "solution.py").read_text() == PLAIN
    assert grade("--starter", "both.py", "--self-check", "both.py", cwd=tmp_path).returncode == 2
    for _ in range(2):
        assert grade("--self-check", "check.py", cwd=tmp_path).returncode == 0


def test_a_courses_board_gives_its_warnings(tmp_path):
    settings = '[exercise]\nkind = "simulation"\nboard = "ours.toml"'
    board = 'size = 9\njumps = [[4, 7]]\novershot = "stay"'
    write(tmp_path, {"course.toml": settings, "ours.toml": board})
    assert "overshot" in grade("--config", "course.toml", "--starter", cwd=tmp_path).stderr


def test_the_other_exercise_is_recognised(tmp_path):
    write(tmp_path, {"snakes.py": "def play_game():\n    return 1\n"})
    assert 'kind = "simulation"' in grade("snakes.py", cwd=tmp_path).stderr


def test_a_full_score_says_that_a_failure_was_free(tmp_path):
    write(
        tmp_path,
        {"chutes.py": PLAIN + "\n\ndef compare():\n    import ladders\n\n    return ladders\n"},
    )
    assert (
        "Score: 100 of 100\nWhat failed above costs no" in grade("chutes.py", cwd=tmp_path).stdout
    )
