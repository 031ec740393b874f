"""Runs `ladders grade`, and makes submissions for it."""

import csv
import io
import json
import os
import re
import subprocess
import sys
import time
import zipfile
from pathlib import Path

SOLUTIONS = Path(__file__).with_name("solutions")
PLAIN = (SOLUTIONS / "plain.py").read_text()
COMMAND = [sys.executable, "-m", "ladders", "grade"]
GUARD = 'if __name__ == "__main__":'


def grade(*words, **options):
    return subprocess.run(
        [*COMMAND, *words], capture_output=True, text=True, check=False, **options
    )


def changed(old, new):
    assert PLAIN.count(old) == 1, old
    return PLAIN.replace(old, new)


def in_move(line):
    """The change that puts a line at the start of `move`."""
    first = "    finish = len(track) - 1\n"
    return first, f"    {line}\n{first}"


def table(text):
    return list(csv.DictReader(text.splitlines()))


def until(condition):
    """What the condition gives, once that is something."""
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return result


def processes_in(folder):
    """The ids of the processes whose working folder is in this one, or was."""
    found = []
    for link in Path("/proc").glob("[0-9]*"):
        try:
            found += [int(link.name)] * os.readlink(link / "cwd").startswith(f"{folder}/")
        except OSError:
            continue
    return found


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True), "outputs": []} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Task 3"}, *code]})


def results(folder, source, *words, course=None, name="chutes.py", **options):
    """The results of a submission, whose exit status must agree with them."""
    if course:
        write(folder, {"course.toml": course})
        words = (*words, "--config", folder / "course.toml")
    file = folder / name
    file.write_bytes(source.encode() if isinstance(source, str) else source)
    ran = grade(file, "--json", *words, **options)
    assert ran.stderr == ""
    found = valid(json.loads(ran.stdout))
    assert ran.returncode == bool(failures(found))
    return found


def failures(results):
    return {t["tags"][0]: t["output"] for t in results["tests"] if t.get("status") == "failed"}


def valid(results):
    """By https://gradescope-autograders.readthedocs.io/en/latest/specs/, with all text plain."""
    assert set(results) <= {"score", "output", "output_format", "tests"}
    assert results["output_format"] == "text"
    tests = results.get("tests", [])
    for test in tests:
        assert set(test) - {"score", "max_score", "status", "visibility"} == {
            "name",
            "name_format",
            "output",
            "output_format",
            "tags",
        }
        assert test["name_format"] == test["output_format"] == "text"
        assert test.get("status") in ("passed", "failed") or test["output"].startswith("Not run")
        assert 0 <= test.get("score", 0) <= test.get("max_score", 0)
        assert test["output"].replace("\n", "").isprintable()
    penalty = re.match(r"Banned constructs cost (\d+)", results["output"])
    earned = sum(test.get("score", 0) for test in tests)
    assert results["score"] == max(earned - (int(penalty[1]) if penalty else 0), 0)
    return results
