"""A class as each platform's download has it."""

import csv
import io
import os
import zipfile

import pytest
from grading import PLAIN, changed, grade, write

SHORT = changed("size + 1", "size")


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


METADATA = """---
submission_11:
  :submitters:
  - :name: Zoë Øst
    :sid: '1'
  - :sid: &id '2'
    :name: "O'Neil, Pat"
  :results:
    tests:
    - name: move
  :history:
  - :submitters:
    - :name: Somebody Else
submission_12:
  :created_at: 2026-09-30 10:00:00.000000000 Z
  :submitters:
  - :name: Li Na
"""
GRADESCOPE = {
    "assignment_7_export/submission_metadata.yml": METADATA,
    "assignment_7_export/submission_11/chutes.py": PLAIN,
    "assignment_7_export/submission_12/work/chutes.py": SHORT,
}
MOODLE = {
    "Zoë Øst_11_assignsubmission_file_/chutes.py": PLAIN,
    "Zoë Øst_11_assignsubmission_onlinetext_/onlinetext.html": "Here it is",
    "Li Na_12_assignsubmission_file/work.zip": zipped({"work/chutes.py": SHORT}),
    "Li Na_13_assignsubmission_onlinetext/onlinetext.html": "I am late",
}
MOODLE_WITHOUT_FOLDERS = {
    "Zoë Øst_11_assignsubmission_file_chutes.py": PLAIN,
    "Zoë Øst_11_assignsubmission_onlinetext_onlinetext.html": "Here it is",
}
BLACKBOARD = {
    "Task 3_z_ost_attempt_2026-09-29-23-00-00.txt": "Name: Zoë Øst (z_ost)\r\nAssignment: Task 3",
    "Task 3_z_ost_attempt_2026-09-29-23-00-00_chutes.py": SHORT,
    "Task 3_z_ost_attempt_2026-09-30-08-00-00.txt": "Name: Zoë Øst (z_ost)\r\nAssignment: Task 3",
    "Task 3_z_ost_attempt_2026-09-30-08-00-00_chutes%20(1).py": PLAIN,
    "Task 3_lna_attempt_2026-09-30-09-00-00_chutes.py": SHORT,
    "Task 3_lna_attempt_2026-09-30-09-00-00_chutes notes.txt": "See the file",
}
CANVAS = {
    "østzoë_11_901_chutes-2.py": PLAIN,
    "østzoë_11_902_test_chutes.py": "assert False",
    "nali_LATE_12_903_my_work.zip": zipped({"chutes.py": SHORT, "__MACOSX/._chutes.py": "junk"}),
    "oneilpat_13_text.html": "I am late",
    "anon_Ab3xY_904_chutes.py": PLAIN,
}


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("files", "marks"),
    [
        (GRADESCOPE, [("Zoë Øst", "100"), ("O'Neil, Pat", "100"), ("Li Na", "80")]),
        (MOODLE, [("Li Na", "80"), ("Li Na", "0"), ("Zoë Øst", "100")]),
        (MOODLE_WITHOUT_FOLDERS, [("Zoë Øst", "100")]),
        (BLACKBOARD, [("lna", "80"), ("Zoë Øst", "100")]),
        (CANVAS, [("anon_Ab3xY", "100"), ("nali", "80"), ("oneilpat", "0"), ("østzoë", "100")]),
        (
            {"ann.zip": zipped({"chutes.py": PLAIN}), "bob.zip": "damaged"},
            [("bob", "0"), ("ann", "100")],
        ),
        ({"chutes.py": PLAIN, "tests/test_chutes.py": "assert 0"}, [("class", "100")]),
        ({"all/ann.py": PLAIN, "all/bob.py": SHORT}, [("ann", "100"), ("bob", "80")]),
        (
            {
                "ann/p/src/chutes.py": PLAIN,
                "ann/p/tests/test_chutes.py": "",
                "bob/chutes.py": SHORT,
            },
            [("ann", "100"), ("bob", "80")],
        ),
        (
            {
                "ann/chutes.py": PLAIN,
                "bob/chutes.py": SHORT,
                "bob/pyvenv.cfg": "",
                "bob/lib/site/chutes.py": PLAIN,
                "venv/pyvenv.cfg": "",
                "venv/bin/activate_this.py": "",
            },
            [("ann", "100"), ("bob", "80")],
        ),
    ],
    ids=[
        "gradescope",
        "moodle",
        "flat moodle",
        "blackboard",
        "canvas",
        "zips",
        "own",
        "loose",
        "projects",
        "environments",
    ],
)
def test_each_student_gets_one_row_and_one_file(files, marks, is_zipped, tmp_path):
    name = "class.zip" if is_zipped else "class"
    write(tmp_path, {name: zipped(files)}) if is_zipped else write(tmp_path / name, files)
    grade(name, "-o", "grades.csv", "--feedback", "feedback", cwd=tmp_path)
    table = (tmp_path / "grades.csv").read_bytes().decode()
    assert table.startswith("\ufeffsubmission,score,max_score,make_track,")
    assert table.splitlines()[0].endswith(",loading,note,student,status")
    rows = list(csv.DictReader(table.splitlines()))
    assert [(row["student"], row["score"]) for row in rows] == marks

    feedback = {file.name: file.read_text() for file in (tmp_path / "feedback").iterdir()}
    assert len(feedback) == len(marks)
    assert f"Score: {marks[0][1]} of 100" in feedback[f"{marks[0][0]} feedback.txt"]


def test_no_name_leads_out_of_a_folder_or_becomes_a_formula(tmp_path):
    metadata = METADATA.replace("Li Na", "../../Li").replace("Zoë Øst", "=1+1")
    files = {name.partition("/")[2]: text for name, text in GRADESCOPE.items()}
    files |= {"submission_metadata.yml": metadata, "../../escaped.txt": "x"}
    write(tmp_path, {"in/here/class.zip": zipped(files)})
    grade("class.zip", "-o", "grades.csv", "--feedback", ".", cwd=tmp_path / "in/here")
    assert {file.parent for file in tmp_path.rglob("*.*")} == {tmp_path / "in/here"}
    assert ",'=1+1" in (tmp_path / "in/here/grades.csv").read_text()


def test_the_summary_counts_mistakes_and_our_own_files_are_no_students(tmp_path):
    counted_from_0 = changed("turn + 1", "turn")
    write(tmp_path, {"a/chutes.py": SHORT, "b/chutes.py": counted_from_0, "c/chutes.py": SHORT})
    grade("--bundle", "autograder.zip", "--starter", "--self-check", "check.py", cwd=tmp_path)
    for _ in range(2):
        summary = grade(".", "--feedback", "feedback", cwd=tmp_path).stdout
        assert "0 of 3 submissions" in summary
        assert summary.index("2  make_track: The track is one short") < summary.index(
            "1  play: Turns"
        )


def test_a_student_who_hands_in_our_own_file_has_a_row(tmp_path):
    grade("--starter", "--self-check", "check.py", cwd=tmp_path)
    handed_in = {
        "ann_1_11_chutes.py": PLAIN,
        "bob_2_12_chutes.py": (tmp_path / "chutes.py").read_text(),
        "cy_3_13_check.py": (tmp_path / "check.py").read_text(),
    }
    write(tmp_path / "class", handed_in)
    rows = csv.DictReader(grade("class", "--csv", cwd=tmp_path).stdout.splitlines())
    assert [row["student"] for row in rows] == ["ann", "bob", "cy"]


def test_the_grades_may_go_in_a_new_folder_of_feedback(tmp_path):
    write(tmp_path, {"chutes.py": PLAIN})
    grade("chutes.py", "--feedback", "out", "-o", "out/grades.csv", cwd=tmp_path)
    assert (tmp_path / "out/grades.csv").exists()


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (lambda: b"PK, but no zip", "is damaged"),
        (lambda: zipped({str(number): "" for number in range(100_001)}), "100,000 files"),
        (lambda: zipped({f"{number}.zip": bytes(60 << 20) for number in range(9)}), "512 MiB"),
    ],
)
def test_a_zip_that_cannot_be_taken_is_refused_by_cause(contents, cause, tmp_path):
    write(tmp_path, {"class.zip": contents()})
    ran = grade("class.zip", "-o", "grades.csv", cwd=tmp_path)
    assert (ran.returncode, os.listdir(tmp_path)) == (2, ["class.zip"])
    assert cause in ran.stderr
