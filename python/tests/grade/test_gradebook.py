"""Marks go back into each platform's gradebook.

Each `imported_by_…` reads an upload by the rules in that importer's source or manual, which it names.
No real import has been tried.
"""

import codecs
import csv
import io
import os
import re
import venv

import pytest
from grading import PLAIN, changed, grade, table, write

SHORT = changed("size + 1", "size")


def cells(text, separator=","):
    return list(csv.reader(io.StringIO(text, newline=""), delimiter=separator))


def imported_by_canvas(text):
    """instructure/canvas-lms, lib/gradebook_importer.rb"""
    heading, *rows = max(cells(text), cells(text, ";"), key=lambda rows: len(rows[0]))
    assert (heading[:2], heading[4]) == (["Student", "ID"], "Section")
    (column,) = [at for at, title in enumerate(heading) if title.endswith("(881)")]
    students = [row for row in rows if "Points Possible" not in row[0] and row[1]]
    return {row[1]: float(row[column].replace(",", ".")) for row in students if row[column]}


def imported_by_moodle(
    text, words=("Identifier", "Grade", "Last modified (grade)", "Participant ")
):
    """moodle/moodle, mod/assign/feedback/offline/importgradeslib.php. A grade past the maximum is skipped."""
    heading, *rows = cells(text)
    identifier, column, _ = map(heading.index, words[:3])
    marks = {row[identifier][len(words[3]) :]: row[column : column + 2] for row in rows}
    numbers = {
        key: [float(it.replace(",", ".")) for it in pair] for key, pair in marks.items() if pair[0]
    }
    return {key: mark for key, (mark, most) in numbers.items() if 0 <= mark <= most}


def imported_by_blackboard(text):
    """Its help page "Uploading External Grade Center Items": with commas, every cell is in quotes."""
    has_tabs = "\t" in text
    assert has_tabs or all(re.fullmatch('"[^"]*"(,"[^"]*")*', line) for line in text.splitlines())
    heading, *rows = cells(text, "\t" if has_tabs else ",")
    (column,) = [at for at, title in enumerate(heading) if title.endswith("|881")]
    return {row[heading.index("Username")]: float(row[column]) for row in rows if row[column]}


def imported_by_brightspace(text):
    """Its help article "Importing grades"."""
    heading, *rows = cells(text)
    assert heading[-1] == "End-of-Line Indicator"
    assert {row[-1] for row in rows} == {"#"}
    (column,) = [at for at, title in enumerate(heading) if title.startswith("PA1 Points Grade")]
    return {row[heading.index("OrgDefinedId")]: float(row[column]) for row in rows if row[column]}


FROM_CANVAS = {"østzoë_11_901_chutes.py": PLAIN, "nali_12_902_chutes.py": SHORT}
FROM_MOODLE = {
    "Li Na_11_assignsubmission_file/chutes.py": PLAIN,
    "Li Na_12_assignsubmission_file/chutes.py": SHORT,
}
FROM_BLACKBOARD = {
    "PA_1_z_ost_attempt_2026-09-30-08-00-00_chutes.py": PLAIN,
    "PA_1_lna_attempt_2026-09-30-09-00-00_chutes.py": SHORT,
}
FROM_BRIGHTSPACE = {
    "2-7 - Zoë Øst - Sep 30, 2026 926 PM/chutes.py": PLAIN,
    "1-7 - Li Na - Sep 30, 2026 926 PM/chutes.py": SHORT,
}
# Each has gaps for the marks of the right file and of the short track.
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,PA10 (880),PA1 (881),Current Score\r\n"
    ",,,,,Manual Posting,,\r\n"
    "    Points Possible,,,,,10.00,12.00,(read only)\r\n"
    '"Na, Li",12,0012,lna,A,9.00,{1},90.00\r\n'
    '"=Øst, Zoë",11,0011,zost,A,EX,{0},\r\n'
    '"Bay, Jo",13,0013,jbay,A,9.00,,90.00\r\n'
)
CANVAS_IN_GERMAN = CANVAS.replace(",", ";").replace(".", ",")
MOODLE = (
    'Identifier,"Full name","ID number",Status,Grade,"Maximum Grade","Grade can be changed",'
    '"Last modified (grade)","Feedback comments"\n'
    '"Participant 11","Li Na",1,"Submitted for grading",{0},12.00,Yes,-,"Good,\n""very"""\n'
    '"Participant 12","Li Na",2,"Submitted for grading - 2 hours late - Graded",{1},12.00,Yes,-,\n'
    '"Participant 13","Jo Bay",3,"No submission",,12.00,Yes,-,'
)
MOODLE_WITH_TEXT = (
    "Identifier,Full name,Status,Grade,Maximum Grade,Grade can be changed,Marker,"
    "Last modified (submission),Online text,Last modified (grade),Feedback comments\n"
    "Participant 11,Li Na,Submitted,{0},12.00,Yes,,-,,-,\n"
    "Participant 12,Li Na,Submitted,{1},12.00,Yes,,-,,-,\n"
    "Participant 13,Jo Bay,No submission,,12.00,Yes,,-,,-,\n"
)
GERMAN = ("ID", "Bewertung", "Zuletzt geändert (Bewertung)", "Teilnehmer/in")
MOODLE_IN_GERMAN = (
    'ID,Name,Status,Bewertung,Bestwertung,Änderbar,"Zuletzt geändert (Bewertung)"\n'
    'Teilnehmer/in11,"Li Na",Abgegeben,{0},"12,00",Ja,-\n'
    'Teilnehmer/in12,"Li Na",Abgegeben,{1},"12,00",Ja,-\n'
    'Teilnehmer/in13,"Jo Bay",Nichts,,"12,00",Ja,-\n'
)
BLACKBOARD = (
    '"Last Name","First Name","Username","Total [Total Pts: up to 12 Score] |880","PA1 [Total Pts: 12 Score] |881"\n'
    '"Øst","Zoë","z_ost","","{0}"\n"Na","Li","lna","","{1}"\n"Bay","Jo","ost","",""\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Last Name,First Name,PA1 Points Grade <Numeric MaxPoints:12 Weight:5>,End-of-Line Indicator\r\n"
    "#1,Øst,Zoë,{0},#\r\n#2,Na,Li,{1},#\r\n#3,Bay,Jo,,#\r\n"
)


def fill(folder, download, export, *words, **options):
    write(folder / "class", download)
    write(folder, {"export.csv": export})
    words = ("--gradebook", "export.csv", "--upload", "upload.csv", *words)
    return grade("class", *words, cwd=folder, **options)


def upload_in(folder):
    return (folder / "upload.csv").read_bytes().decode()


@pytest.mark.parametrize(
    ("download", "export", "encoding", "short", "importer", "keys"),
    [
        (FROM_CANVAS, CANVAS, "utf-8", "9.6", imported_by_canvas, ["11", "12"]),
        (FROM_CANVAS, CANVAS_IN_GERMAN, "utf-8-sig", "9,6", imported_by_canvas, ["11", "12"]),
        (FROM_MOODLE, MOODLE, "utf-8-sig", "9.6", imported_by_moodle, ["11", "12"]),
        (FROM_MOODLE, MOODLE_WITH_TEXT, "utf-8", "9.6", imported_by_moodle, ["11", "12"]),
        (
            FROM_MOODLE,
            MOODLE_IN_GERMAN,
            "utf-8",
            '"9,6"',
            lambda text: imported_by_moodle(text, GERMAN),
            ["11", "12"],
        ),
        (FROM_BLACKBOARD, BLACKBOARD, "utf-8", "9.6", imported_by_blackboard, ["z_ost", "lna"]),
        (
            FROM_BLACKBOARD,
            BLACKBOARD.replace('","', '"\t"'),
            "utf-16",
            "9.6",
            imported_by_blackboard,
            ["z_ost", "lna"],
        ),
        (FROM_BRIGHTSPACE, BRIGHTSPACE, "utf-8-sig", "9.6", imported_by_brightspace, ["#1", "#2"]),
        (
            {"zost.py": PLAIN, "li_na/hw.py": SHORT},
            CANVAS,
            "utf-8",
            "9.6",
            imported_by_canvas,
            ["11", "12"],
        ),
    ],
    ids=[
        "canvas",
        "semicolons",
        "moodle",
        "dashes",
        "german",
        "blackboard",
        "tabs",
        "brightspace",
        "folders",
    ],
)
def test_the_upload_differs_only_in_the_marks(
    download, export, encoding, short, importer, keys, tmp_path
):
    words = ["--column", "pa1"] if importer is imported_by_canvas else []
    ran = fill(tmp_path, download, export.format("", "").encode(encoding), "--csv", *words)
    upload = (tmp_path / "upload.csv").read_bytes()
    assert upload == export.format("12", short).encode(encoding)
    assert importer(upload.decode(encoding)) == dict(zip(keys, [12, 9.6], strict=True))
    assert "has 2 marks, scaled from 100 to its 12 points" in ran.stderr
    last = table(ran.stdout)[2:]
    assert [(row["status"], row["score"], "Bay" in row["student"]) for row in last] == [
        ("missing", "", True)
    ]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: f"Autumn 2026,,,,,,,\r\n\r\n{text}\r\n,,,,,,,\r\n",
        lambda text: "sep=,\n" + text.replace("\r\n", "\n").replace("Student,ID", "STUDENT,id"),
        lambda text: text.replace("\r\n", "\r").replace(",A,", ", A ,"),
    ],
)
def test_an_export_that_was_saved_again_is_filled_in_alike(saved, tmp_path):
    fill(tmp_path, FROM_CANVAS, saved(CANVAS.format("", "")), "--column", "PA1")
    assert upload_in(tmp_path) == saved(CANVAS.format("12", "9.6"))


def test_each_change_is_listed_and_the_same_mark_is_left_as_it_is(tmp_path):
    ran = fill(tmp_path, FROM_MOODLE, MOODLE.format("12.00", "7.50"))
    assert upload_in(tmp_path) == MOODLE.format("12.00", "9.6")
    assert re.findall("Changed.*", ran.stdout) == ["Changed Li Na (12): 7.50 to 9.6."]
    assert "Missing: Jo Bay.\nLate: Li Na (12)." in ran.stdout


def test_no_cell_is_filled_on_a_guess(tmp_path):
    export = BRIGHTSPACE.format("", "1") + "#4,Na,Li,2,#\r\n#5,Vo,An,3,#\r\n#6,Ek,Bo,4,#\r\n"
    when = "Sep 30, 2026 926 PM/chutes.py"
    download = FROM_BRIGHTSPACE | {
        f"5-7 - An Vo - {when}": PLAIN,
        f"6-7 - An Vo - {when}": PLAIN,
        f"7-7 - Bo Ek - {when}": PLAIN.replace(
            "    finish = len", "    import winreg\n    finish = len"
        ),
        f"8-7 - Cy Du - {when}": PLAIN,
    }
    ran = fill(tmp_path, download, export)
    assert upload_in(tmp_path) == export.replace("Zoë,,", "Zoë,12,")
    for line in [
        "Missing: Jo Bay.",
        "Not in the gradebook: Cy Du.",
        "from another student: An Vo (5); An Vo (6); Li Na.",
        "since they were not marked: Bo Ek.",
    ]:
        assert line in ran.stdout


def test_a_column_with_no_points_gets_the_scores(tmp_path):
    export = BRIGHTSPACE.replace(" <Numeric MaxPoints:12 Weight:5>", "")
    ran = fill(tmp_path, FROM_BRIGHTSPACE, export.format("", ""))
    assert (upload_in(tmp_path), "states no points" in ran.stdout) == (export.format(100, 80), True)


def test_gradescopes_students_are_found_by_number_or_mail(tmp_path):
    metadata = "s1:\n :submitters:\n - {:name: Z, :sid: '0011'}\ns2:\n :submitters:\n - {:name: L, :email: L@x.org}"
    download = {"submission_metadata.yml": metadata, "s1/chutes.py": PLAIN, "s2/chutes.py": SHORT}
    export = CANVAS.replace("lna", "l@x.org")
    fill(tmp_path, download, export.format("", ""), "--column", "PA1")
    assert upload_in(tmp_path) == export.format(12, 9.6)


def test_nothing_is_written_if_a_test_was_not_run(tmp_path):
    venv.create(tmp_path / "bare", symlinks=True)
    bare = os.environ | {"PATH": os.defpath, "LADDERS_PYTHON": str(tmp_path / "bare/bin/python")}
    ran = fill(tmp_path, FROM_MOODLE, MOODLE.format("", ""), env=bare)
    assert (ran.returncode, (tmp_path / "upload.csv").exists()) == (2, False)
    assert '"ruff check" was not run' in ran.stderr


EMPTY = CANVAS.format("", "")


@pytest.mark.parametrize(
    ("export", "words", "cause"),
    [
        (EMPTY, [], "has 2 columns for marks"),
        (EMPTY, ["--column", "PA"], '2 columns of "export.csv" fit "PA"'),
        (EMPTY, ["--column", "Current Score"], "no column for marks that begins with"),
        (EMPTY, ["--column", "PA1", "-o", "upload.csv"], "both the table and the upload"),
        (EMPTY, ["--column", "PA1", "-o", "export.csv"], "would be lost"),
        (EMPTY.replace('",1', '",2'), ["--column", "PA1"], "has 0 of the 2 students"),
        (EMPTY.replace('Zoë"', "Zoë"), [], "line 5: this row does not have one cell for each"),
        (EMPTY.encode("cp1252"), [], "not text in UTF-8"),
        (re.sub(r" \(88.\)", "", EMPTY), [], "no column that takes marks"),
        (
            "First name,Surname,Email address,PA1 (Real)\nLi,Na,a@b,-",
            [],
            "offline grading worksheet",
        ),
        (BRIGHTSPACE.replace(" Name", "").format("", ""), [], "with first and last names"),
        (codecs.BOM_UTF8, [], "is no gradebook"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 60 else "",
)
def test_bad_input_is_refused_before_any_marking(export, words, cause, tmp_path):
    # The marking would begin with a complaint about this Python.
    ran = fill(tmp_path, FROM_CANVAS, export, "--python", "nothing", *words)
    assert (ran.returncode, sorted(os.listdir(tmp_path))) == (2, ["class", "export.csv"])
    assert cause in ran.stderr
