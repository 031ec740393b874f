"""A class as each platform's download has it."""

import csv
import os

import pytest
from grading import PLAIN, changed, grade, notebook, table, write, zipped

SHORT = changed("size + 1", "size")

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
    :sid:
    :email: li@example.org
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
    "team_1_14_905_chutes-3f2b8c1e-9d4a-4c7b-8e21-0a5d6f7b9c13.py": PLAIN,
    "team_1_14_906_2nd_try.py": SHORT,
    "team_12_15_907_chutes.py": SHORT,
    "team_12_15_908_chutes-1.py": PLAIN,
}
BRIGHTSPACE = {
    "11-7 - Zoë Øst - Sep 30, 2026 926 PM/chutes.py": SHORT,
    "11-7 - Zoë Øst - Sep 30, 2026 1026 PM/chutes.py": PLAIN,
    "11-7 - Zoë Øst - Sep 30, 2026 1259 PM/chutes.py": SHORT,
    "12-7 - Li Na - 30 September 2026 23_00 - chutes.py": PLAIN,
    "12-7 - Li Na - 1 October 2026 08_00 - chutes.py": SHORT,
    "12-7 - Li Na - 2 October 2026 08_00 - sorry.pdf": "",
    "13-7 - Jo Bay - 9 mai 2026 8h15/chutes.py": PLAIN,
    "13-7 - Jo Bay - 1 juin 2026 8h15/chutes.py": SHORT,
    "index.html": "",
}
TEAMS = {
    "Submitted files/Li Na/Task 3/Version 9/chutes.py": PLAIN,
    "Submitted files/Li Na/Task 3/Version 10/chutes.py": SHORT,
    "Submitted files/Li Na/Task 4/Version 1/robot.py": "def move():\n    pass",
    "Working files/Li Na/Task 3/chutes.py": PLAIN,
}


def rows_of(files, folder, *words):
    write(folder / "class", files)
    return table(grade("class", "--csv", *words, cwd=folder).stdout)


def marks_of(files, folder, *words):
    return {row["student"]: row["score"] for row in rows_of(files, folder, *words)}


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize(
    ("files", "marks"),
    [
        (GRADESCOPE, [("Zoë Øst", "100"), ("O'Neil, Pat", "100"), ("Li Na", "80")]),
        (MOODLE, [("Li Na", "80"), ("Li Na", "0"), ("Zoë Øst", "100")]),
        (MOODLE_WITHOUT_FOLDERS, [("Zoë Øst", "100")]),
        (BLACKBOARD, [("lna", "80"), ("Zoë Øst", "100")]),
        (
            CANVAS,
            [
                ("anon_Ab3xY", "100"),
                ("nali", "80"),
                ("oneilpat", "0"),
                ("team_1", "100"),
                ("team_12", "100"),
                ("østzoë", "100"),
            ],
        ),
        (BRIGHTSPACE, [("Jo Bay", ""), ("Li Na", "80"), ("Zoë Øst", "100")]),
        (TEAMS, [("Li Na", "80")]),
        (
            {
                "a.zip": zipped(MOODLE),
                "b.zip": zipped({k.replace("_1", "_2"): SHORT for k in MOODLE if "Li" in k}),
            },
            [("Li Na", "80"), ("Li Na", "0"), ("Li Na", ""), ("Li Na", "0"), ("Zoë Øst", "100")],
        ),
        (
            {"in/chutes.py": PLAIN, "in/chutes(1).py": SHORT},
            [("chutes(1)", "80"), ("in", "100")],
        ),
        (
            {"hw_1_2041_ann.py": PLAIN, "hw_1_2042_bob.py": SHORT},
            [("hw_1_2041_ann", "100"), ("hw_1_2042_bob", "80")],
        ),
        (
            {
                "ann.py.txt": PLAIN,
                "bob_test.py": SHORT,
                "cy/run_autograder": "",
                "cy/hw3/a.py": PLAIN,
            },
            [("ann", "100"), ("bob_test", "80"), ("cy", "100")],
        ),
        (
            {"ann/try-9/chutes.py": SHORT, "ann/try-10/chutes.py": PLAIN, "bob/essay.pdf": ""},
            [("ann", "100"), ("bob", "0")],
        ),
        ({"p/src/chutes.py": PLAIN, "p/docs/conf.py": ""}, [("p", "100")]),
        (
            {"ann.zip": zipped({"chutes.py": PLAIN}), "bob.zip": "damaged"},
            [("ann", "100"), ("bob", "")],
        ),
        (
            {
                "ann_17_901_chutes_09_30_2026_final.py": PLAIN,
                "bob_18_902_work.zip": "damaged",
                "cy_19_903_chutes.py": SHORT,
                "cy_19_904_data.zip": "damaged",
            },
            [("ann", "100"), ("bob", ""), ("cy", "80")],
        ),
        (
            {"ann/v1/chutes.py": SHORT, "ann/v2/work.rar": "packed", "bob/chutes.py": PLAIN},
            [("ann", ""), ("bob", "100")],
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
        "brightspace",
        "teams",
        "two downloads",
        "copies",
        "like canvas",
        "other names",
        "attempts",
        "own project",
        "zips",
        "closed zips on canvas",
        "closed latest attempt",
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
    assert table.splitlines()[0].endswith(",loading,note,student,status,id,late")
    rows = list(csv.DictReader(table.splitlines()))
    assert [(row["student"], row["score"]) for row in rows] == marks

    feedback = {file.name: file.read_text() for file in (tmp_path / "feedback").iterdir()}
    assert len(feedback) == len(marks)
    for (student, score), row in zip(marks, rows, strict=True):
        has_namesake = [name for name, _ in marks].count(student) > 1
        name = f"{student} ({row['id']})" if has_namesake else student
        text = feedback[f"{name} feedback.txt"]
        assert text.startswith(f"{name}\n")
        has_no_date = any("9 mai" in path for path in files)
        reason = "Which attempt is the latest" if has_no_date else "Unpack it yourself"
        assert (f"Score: {score} of 100" if score else reason) in text


@pytest.mark.parametrize(
    ("files", "platform", "ids"),
    [
        (GRADESCOPE, "Gradescope", ["1", "2", "li@example.org"]),
        (MOODLE, "Moodle", ["12", "13", "11"]),
        (BLACKBOARD, "Blackboard", ["lna", "z_ost"]),
        (
            {k: v for k, v in BLACKBOARD.items() if k.endswith(".py")},
            "Blackboard",
            ["lna", "z_ost"],
        ),
        (CANVAS, "Canvas", ["", "12", "13", "14", "15", "11"]),
    ],
)
def test_a_platform_is_named_and_gives_ids(files, platform, ids, tmp_path):
    write(tmp_path / "class", files)
    ran = grade("class", "--csv", cwd=tmp_path)
    assert [row["id"] for row in table(ran.stdout)] == ids
    assert f"a download from {platform}, with {len(ids)} students" in ran.stderr


@pytest.mark.parametrize("is_zipped", [False, True])
def test_every_file_is_somebodys_or_is_listed(is_zipped, tmp_path):
    files = {"README.md": "", "all/.bob.py": PLAIN, "all/ann.py": PLAIN, "all/eve.txt": PLAIN}
    files |= {"all/cy/chutes.py": SHORT, "all/cy/notes.txt": ""}
    write(tmp_path, {"c.zip": zipped(files)}) if is_zipped else write(tmp_path / "c", files)
    shown = grade("c.zip" if is_zipped else "c", cwd=tmp_path).stdout
    listed = [line for line in shown.splitlines() if line.startswith("Left out")]
    assert [name in str(listed) for name in ("README.md", ".bob.py", "eve.txt")] == [True] * 3
    assert "Read as 2 students" in shown


def test_a_link_or_an_empty_folder_has_a_row_and_no_score(tmp_path):
    write(tmp_path, {"elsewhere/chutes.py": PLAIN, "class/ann/chutes.py": PLAIN})
    for folder in ("cy", "dan"):
        (tmp_path / "class" / folder).mkdir()
    (tmp_path / "class/ann/data").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "class/bob").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "class/cy/chutes.py").symlink_to(tmp_path / "elsewhere/chutes.py")
    rows = rows_of({}, tmp_path)
    assert [row["status"] for row in rows] == ["marked", "not marked", "not marked", "missing"]
    assert ["is a link" in row["note"] for row in rows] == [False, True, True, False]


@pytest.mark.parametrize(
    ("paths", "readings"),
    [
        (["a/ann/chutes.py", "a/bob/chutes.py", "b/cy/chutes.py"], {1: "a b", 2: "ann bob cy"}),
        (["a/ann.py", "a/bob.py", "b/cy.py", "b/dan.py"], {1: "a b", 2: "ann bob cy dan"}),
        (["a/ann.py", "a/bob.py", "a/cy.py", "b/dan.py"], {1: "a b", 2: "ann bob cy dan"}),
        (["a/017/chutes.py", "a/018/hw.py", "cy.py"], {1: "a cy", 2: "017 018 cy"}),
        (
            ["x/ann/draft/chutes.py", "x/ann/final/chutes.py", "x/b.py"],
            {2: "ann b", 3: "draft final b"},
        ),
        (["a/30-9/chutes.py", "a/1-10/chutes.py", "b.py"], {1: "a b", 2: "1-10 30-9 b"}),
    ],
)
def test_a_layout_in_doubt_marks_nothing_and_shows_both_readings(paths, readings, tmp_path):
    write(tmp_path / "class", dict.fromkeys(paths, PLAIN))
    ran = grade("class", "-o", "grades.csv", cwd=tmp_path)
    assert (ran.returncode, ran.stdout, os.listdir(tmp_path)) == (2, "", ["class"])
    for depth, students in readings.items():
        names = students.split()
        assert (
            f"--students-at {depth}  gives {len(names)} students: {', '.join(names)}" in ran.stderr
        )
        assert list(marks_of({}, tmp_path, "--students-at", str(depth))) == names
    assert "nothing 9 levels down" in grade("class", "--students-at", "9", cwd=tmp_path).stderr


def test_one_students_project_names_what_might_be_anothers(tmp_path):
    write(tmp_path, {"chutes.py": PLAIN, "bob/chutes.pdf": "", "cy.py": "print(1)"})
    remarks = grade(".", cwd=tmp_path).stderr
    assert (
        remarks == 'Read as one student\'s work.\nLeft out, as no solution: "./bob", "./cy.py".\n'
    )


def test_dates_in_names_are_not_canvass(tmp_path):
    files = {"ann_2026_09_30.py": PLAIN, "bob_2026_09_30.py": SHORT}
    assert marks_of(files, tmp_path) == {"ann_2026_09_30": "100", "bob_2026_09_30": "80"}


def test_a_draft_does_not_count(tmp_path):
    files = {"ann/draft/chutes.py": SHORT, "ann/final/chutes.py": PLAIN, "bob.py": SHORT}
    rows = rows_of(files, tmp_path, "--students-at", "1")
    assert (rows[0]["score"], "draft/chutes.py was not checked" in rows[0]["note"]) == ("100", True)


def test_the_only_solution_is_marked_whatever_its_name(tmp_path):
    grade("--starter", "--self-check", "check.py", cwd=tmp_path)
    start, _, rest = PLAIN.partition("def move")
    cells = ["%matplotlib inline\n" + start, "%%bash\nls -l", "%%writefile x.py\ndef move" + rest]
    files = {
        "ann/hw1.py": PLAIN,
        "ann/check.py": (tmp_path / "check.py").read_text(),
        "bob/chutes.py": (tmp_path / "chutes.py").read_text(),
        "bob/Untitled.ipynb": notebook(*cells, "!pip3 install ruff", "%load_ext autoreload\n! ls"),
        "cy/hw1.py": SHORT,
        "cy/test_hw1.py": "from hw1 import move",
        "dan/a.py": PLAIN,
        "dan/b.py": PLAIN,
        "eve/chutes.ipynb": "{",
    }
    assert [(row["score"], row["note"]) for row in rows_of(files, tmp_path)] == [
        ("100", "hw1.py was taken for chutes.py."),
        (
            "100",
            "The code cells of Untitled.ipynb were taken for chutes.py, and chutes.py was not checked.",
        ),
        ("80", "Failed: make_track. hw1.py was taken for chutes.py."),
        ("0", "There is no chutes.py. Found: a.py, b.py."),
        (
            "0",
            "This notebook cannot be opened. Save its code as chutes.py. The code cells of chutes.ipynb were taken for chutes.py.",
        ),
    ]


def test_late_work_and_identical_files_are_shown(tmp_path):
    grade("--starter", cwd=tmp_path)
    starter = (tmp_path / "chutes.py").read_text()
    files = {
        "ann_LATE_1_11_chutes.py": PLAIN,
        "bob_2_12_mine.py": PLAIN.replace("\n", "\r\n"),
        "cy_3_13_chutes.py": PLAIN + "# Mine\n",
        "dan_4_14_chutes.py": starter,
        "eve_5_15_chutes.py": starter,
    }
    rows = rows_of(files, tmp_path)
    assert [row["late"] for row in rows] == ["yes", "", "", "", ""]
    assert [row["note"].partition("Identical to the file of ")[2] for row in rows] == [
        "bob.",
        "ann.",
        "",
        "",
        "",
    ]
    assert "\nLate: ann.\nIdentical files: ann; bob.\n\n" in grade("class", cwd=tmp_path).stdout


def test_a_team_that_hands_in_one_file_has_no_copies(tmp_path):
    assert "Identical" not in str(rows_of(GRADESCOPE, tmp_path))


def test_notes_have_the_courses_names(tmp_path):
    write(tmp_path, {"course.toml": 'exercise.names.move = "step"'})
    rows = rows_of({"a/chutes.py": PLAIN, "b/chutes.py": ""}, tmp_path, "--config", "course.toml")
    assert rows[0]["note"] == "Failed: step, play_calls_step."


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
        assert summary.index(
            "2  make_track: The track that your code makes is one short"
        ) < summary.index("1  play: In your code, turns")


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
