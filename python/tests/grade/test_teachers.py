"""Settings, classes, the starter and the bundle."""

import csv
import importlib.metadata
import json
import os
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from grading import PLAIN, changed, failures, grade, in_move, notebook, results, table, valid, write

SHORT = changed("size + 1", "size")


def test_the_starter_fails_only_for_what_is_left_to_do(tmp_path):
    assert grade("--starter", cwd=tmp_path).returncode == 0
    starter = (tmp_path / "chutes.py").read_text()
    graded = results(tmp_path, starter)
    found = failures(graded)
    assert list(found) == ["make_track", "move", "play", "docstring", "play_calls_move", "ruff"]
    assert graded["score"] == 0
    assert all("still returns None" in found[name] for name in ("make_track", "move", "play"))

    main = starter[starter.index("if __name__") :]
    (tmp_path / "chutes.py").write_text(done := PLAIN[: PLAIN.index("if __name__")] + main)
    ours = ["-m", "ladders", "play", "track30", "--rolls", "3,5,6,4,2,6,5,3,6,6,1,4"]
    assert subprocess.check_output([sys.executable, tmp_path / "chutes.py"]) == (
        subprocess.check_output([sys.executable, *ours])
    )
    again = grade("--starter", cwd=tmp_path)
    assert (again.returncode, (tmp_path / "chutes.py").read_text()) == (2, done)
    assert os.listdir(tmp_path) == ["chutes.py"]


def test_a_teacher_sets_points_bans_and_ruffs_rules(tmp_path):
    config = tmp_path / "course.toml"
    config.write_text('[points]\nmove = 2.5\n[bans]\ncalls = []\n[ruff]\nselect = ["T201"]')
    found = results(
        tmp_path, changed("len(track) - 1\n", "max(len(track) - 1, 0)\n"), "--config", config
    )
    assert (found["score"], list(failures(found))) == (67.5, ["ruff"])
    config.write_text('[bans]\nconstructs = ["break"]\ncalls = ["append"]')
    source = changed("    track = []\n", "    track = [][:]\n    while True:\n        break\n")
    assert failures(results(tmp_path, source, "--config", config))["bans"].splitlines() == [
        "Line 11: `break` is banned.",
        "Line 13: a call of `append` is banned.",
        "Line 35: a call of `append` is banned.",
    ]


def test_the_help_shows_the_default_settings(tmp_path):
    write(tmp_path, {"same.toml": grade("--help").stdout.split("any of these:")[1]})
    grade("--bundle", "a.zip", cwd=tmp_path)
    grade("--bundle", "b.zip", "--config", "same.toml", cwd=tmp_path)
    assert (tmp_path / "a.zip").read_bytes() == (tmp_path / "b.zip").read_bytes()


@pytest.mark.parametrize(
    ("config", "cause"),
    [
        ("[points]\nmoove = 1", "line 2: unknown field `moove`"),
        ("[points]\n\nmove = -1", "line 3: points must be from 0"),
        ('[bans]\nconstructs = ["goto"]', "line 2: unknown variant `goto`"),
        ('[ruff]\nselect = ["E4,F"]', "not one plain name"),
        ('[ruff]\nselect = ["Q99999"]', "ruff refuses"),
        ("seconds = 0", "from 0.5 to 100"),
        ("points", "line 1"),
        ('[ruff]\n\nselect = ["F", "E225"]', "line 3: ruff would check nothing for E225"),
        ('hidden = ["play_game"]', "line 1: unknown field `play_game`"),
        ('[exercise]\novershoot = "wrap"', "line 2: unknown variant `wrap`"),
        ('[exercise]\nfile = "../x.py"', 'line 2: "../x.py" is no name'),
        ("[exercise]\npython = 3.10", "in quotes"),
        ('[exercise]\npython = "3.9"', "line 2: python must be from"),
        ('[exercise]\nboard = "mini"', "line 2: the referee exercise has no one board"),
        ('[exercise.names]\nmove = "play"', "line 2: `play` is no name for a function"),
        ('[exercise.names]\nmove = "pass"', "line 2: `pass` is no name for a function"),
        ('[exercise.names]\nmove = "count"', "calls of it are banned"),
        ('[exercise.names]\nmove = "2go"', 'line 2: "2go" is not one plain name'),
        ("[bans]\npenalty = -5", "line 2: the penalty must be from 0"),
        ('[exercise]\nkind = "simulation"\nboard = "x.toml"', "line 3: there is no file"),
        ('exercise.kind = "simulation"\npoints.move = 1', "line 2: unknown field `move`"),
    ],
)
def test_faulty_settings_are_the_teachers_fault(config, cause, tmp_path):
    write(tmp_path, {"chutes.py": PLAIN, "course.toml": config})
    for words in (["chutes.py"], ["--self-check", "check.py"]):
        ran = grade(*words, "--config", "course.toml", cwd=tmp_path)
        assert (ran.returncode, ran.stdout) == (2, "")
        assert cause in ran.stderr


def test_the_students_folder_configures_nothing(tmp_path):
    write(tmp_path, {"ruff.toml": "lint.ignore = ['F401']", "json.py": "raise SystemExit(9)"})
    source = changed("def make_track", "import os\n\n\ndef make_track")
    assert list(failures(results(tmp_path, source, cwd=tmp_path / ".."))) == ["ruff"]


def test_ruff_is_found_as_a_module_or_else_not_run(tmp_path):
    without_ruff = os.environ | {"PATH": os.defpath}
    assert results(tmp_path, PLAIN, env=without_ruff)["score"] == 100

    venv.create(tmp_path / "bare", symlinks=True)
    without_ruff["LADDERS_PYTHON"] = str(tmp_path / "bare/bin/python")
    found = results(tmp_path, PLAIN + "import os\n", env=without_ruff)
    assert (found["score"], failures(found)) == (90, {})
    assert found["tests"][-1]["output"].startswith("Not run")

    write(tmp_path / "class", {"a/chutes.py": PLAIN, "b/chutes.py": "def", "c/other.txt": ""})
    rows = table(grade(tmp_path / "class", "--csv", env=without_ruff).stdout)
    assert [(row["max_score"], row["ruff"]) for row in rows] == [("90", "")] * 3


def test_the_bundle_has_the_ruff_that_the_page_has_and_that_is_tested(tmp_path):
    grade("--bundle", "autograder.zip", cwd=tmp_path)
    with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        setup = bundle.read("setup.sh").decode()
    tools = json.loads(Path(__file__).parents[3].joinpath("package.json").read_text())
    version = tools["devDependencies"]["@astral-sh/ruff-wasm-web"]
    assert f"ruff=={version} " in setup
    assert importlib.metadata.version("ruff") == version


def test_a_python_that_does_not_run_is_passed_over_or_named(tmp_path):
    write(tmp_path, {"chutes.py": PLAIN, "python3": "#!/bin/sh\nexit 127"})
    (tmp_path / "python3").chmod(0o755)
    broken = os.environ | {"LADDERS_PYTHON": "nothing", "PATH": str(tmp_path)}
    for ran, cause in [
        (grade("chutes.py", cwd=tmp_path, env=broken), "no python3, python or py"),
        (grade("chutes.py", "--python", "./python3", cwd=tmp_path), "cannot be run"),
    ]:
        assert ran.returncode == 2
        assert cause in ran.stderr
    broken["PATH"] += os.pathsep + os.environ["PATH"]
    assert grade("chutes.py", cwd=tmp_path, env=broken).returncode == 0


def test_a_class_has_a_row_for_each_student(tmp_path):
    files = {
        "=1+1/chutes.py": PLAIN,
        "deep/work/chutes.py": SHORT,
        "deep/__MACOSX/chutes.py": "junk",
        "misnamed, sadly/shoots.txt": PLAIN,
        "two/chutes.py": PLAIN,
        "two/old/chutes.py": SHORT,
        "loose_chutes.py": PLAIN,
        "notebook.ipynb": "{}",
    }
    write(tmp_path, files)
    ran = grade(".", "--csv", cwd=tmp_path)
    rows = list(csv.DictReader(ran.stdout.splitlines()))
    assert ran.returncode == 1
    assert [(row["submission"], row["score"], row["make_track"]) for row in rows] == [
        ("./=1+1", "100", "20"),
        ("./deep", "80", "0"),
        ("./loose_chutes.py", "100", "20"),
        ("./misnamed, sadly", "0", "0"),
        ("./notebook.ipynb", "0", "0"),
        ("./two", "100", "20"),
    ]
    assert "Found: shoots.txt" in rows[3]["note"]
    assert "notebook" in rows[4]["note"]

    assert "3 of 6 submissions passed" in grade(tmp_path).stdout
    ran = grade("=1+1", "two/chutes.py", "--csv", cwd=tmp_path)
    assert (ran.returncode, ran.stdout.splitlines()[1][:10]) == (0, "'=1+1,100,")
    assert grade(tmp_path, "--json").returncode == grade(tmp_path / "absent").returncode == 2


@pytest.mark.parametrize(
    ("files", "score", "words"),
    [
        ({"chutes.py": PLAIN}, 101, "passed"),
        ({"homework/chutes.py": SHORT}, 81, "one short"),
        ({"Chutes.py": PLAIN}, 101, "Chutes.py was taken for chutes.py"),
        ({"chutes (1).py": SHORT, "chutes (2).py": PLAIN}, 101, "chutes (2).py was taken"),
        ({"Chutes (1)-1.py.py": PLAIN}, 101, "was taken"),
        ({"hw1.py": PLAIN, "notes.txt": ""}, 101, "hw1.py was taken for chutes.py"),
        ({"Untitled.ipynb": notebook(PLAIN)}, 101, "code cells of Untitled.ipynb"),
        ({"chutes.txt": PLAIN}, 0, "Found: chutes.txt"),
        ({}, 0, "Found: nothing"),
        ({"chutes.py": changed(*in_move("import winreg"))}, 0, "This 0 is no mark"),
        ({"../source/autograder/rules.py": "damaged"}, 0, "tell your teacher"),
    ],
)
def test_the_bundle_writes_results_in_gradescopes_layout(files, score, words, tmp_path):
    write(tmp_path, {"course.toml": "points.play = 26"})
    assert (
        grade("--bundle", "autograder.zip", "--config", "course.toml", cwd=tmp_path).returncode == 0
    )
    root = tmp_path / "autograder"
    with zipfile.ZipFile(tmp_path / "autograder.zip") as bundle:
        bundle.extractall(root / "source")
        for script in ("setup.sh", "run_autograder"):
            assert bundle.getinfo(script).external_attr >> 16 & 0o111
            subprocess.run(["bash", "-n", root / "source" / script], check=True)
    shutil.copy(root / "source/run_autograder", root)
    write(root / "submission", files)

    (tmp_path / "ruff").symlink_to(shutil.which("ruff"))
    path = f"{tmp_path}{os.pathsep}{os.defpath}"
    assert not shutil.which("ladders", path=path)
    subprocess.run(["bash", "run_autograder"], cwd=root, env={"PATH": path}, check=False)
    text = (root / "results/results.json").read_text()
    assert valid(json.loads(text))["score"] == score
    assert words in text
    assert (root / "source").stat().st_mode & 0o077 == 0
