"""No output of `grade` costs the teacher a file."""

import os

import pytest
from grading import PLAIN, changed, grade, table, write


def contents(folder):
    files = [path for path in folder.rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


@pytest.mark.parametrize(
    "words",
    [
        ["chutes.py", "-o", "grades.csv"],
        ["--handout", "handout.html"],
        ["--handout", "handout.md"],
        ["--bundle", "submissions.zip"],
    ],
)
def test_a_file_that_is_replaced_is_kept(words, tmp_path):
    name = words[-1]
    write(tmp_path, {"chutes.py": PLAIN, name: "first"})
    assert f'kept as "{name}.bak"' in grade(*words, cwd=tmp_path).stderr
    assert "kept" not in grade(*words, cwd=tmp_path).stderr
    write(tmp_path, {name: "second"})
    assert f'kept as "{name}.2.bak"' in grade(*words, cwd=tmp_path).stderr
    found = contents(tmp_path)
    assert (found[f"{name}.bak"], found[f"{name}.2.bak"], len(found)) == (b"first", b"second", 4)


@pytest.mark.parametrize("folder", ["feedback", "."])
def test_earlier_feedback_is_neither_lost_nor_left_stale(folder, tmp_path):
    def run():
        ran = grade(".", "--feedback", folder, "--csv", cwd=tmp_path)
        return [row["student"] for row in table(ran.stdout)], ran.stderr

    write(tmp_path, dict.fromkeys(["ann.py", "bob.py", "cy.py"], PLAIN))
    write(tmp_path / folder, {"notes.txt": "mine"})
    run()
    first = contents(tmp_path / folder)
    assert "earlier" not in run()[1]
    assert contents(tmp_path / folder) == first

    write(tmp_path / folder, {"ann feedback.txt": "Well done!"})
    assert "earlier-1" in run()[1]
    (tmp_path / "bob.py").unlink()
    students, remarks = run()
    assert (students, "earlier-2" in remarks) == (["ann", "cy"], True)
    found = contents(tmp_path / folder)
    assert found["earlier-1/ann feedback.txt"] == b"Well done!"
    assert found["earlier-2/bob feedback.txt"] == first["bob feedback.txt"]
    assert (found["notes.txt"], "bob feedback.txt" in found) == (b"mine", False)


@pytest.mark.parametrize("words", [["-o", "shut/grades.csv"], ["--feedback", "shut"]])
def test_an_output_that_cannot_be_written_is_refused_before_the_marking(words, ordinary, home):
    write(home, {"chutes.py": PLAIN})
    (home / "shut").mkdir(0o555)
    # The marking would begin with a complaint about this Python.
    ran = ordinary.grade("chutes.py", "--python", "nothing", *words, cwd=home)
    assert (ran.returncode, 'cannot write "shut/' in ran.stderr) == (2, True)


def test_a_kit_is_saved_only_if_all_of_it_can_be(tmp_path):
    ran = grade("--handout", "handout.md", "--starter", "nowhere/chutes.py", cwd=tmp_path)
    assert (ran.returncode, os.listdir(tmp_path)) == (2, [])


def test_no_name_turns_the_text_round(tmp_path):
    override = "\N{RIGHT-TO-LEFT OVERRIDE}"
    write(tmp_path / "class", {f"ann{override}exe/chutes.py": changed("+ 1)", ")"), "b.py": PLAIN})
    ran = grade("class", "-o", "grades.csv", "--feedback", f"out{override}", cwd=tmp_path)
    assert "ann\\u{202e}exe" in ran.stdout
    assert override not in ran.stdout + ran.stderr + (tmp_path / "grades.csv").read_text()
    assert "ann_exe feedback.txt" in os.listdir(tmp_path / f"out{override}")
