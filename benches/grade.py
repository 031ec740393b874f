"""Times `ladders grade` on one right submission, and on a class of them.

Usage: grade.py LADDERS
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SOLUTION = Path(__file__).parents[1] / "python/tests/grade/solutions/plain.py"
STUDENTS = 200


def seconds(program: str, submission: Path, expected: str) -> float:
    began = time.perf_counter()
    printed = subprocess.check_output([program, "grade", submission], text=True)
    assert expected in printed, printed
    return time.perf_counter() - began


def main(program: str) -> None:
    one = statistics.median(seconds(program, SOLUTION, "100 of 100") for _ in range(11))
    print(f"one submission: {one:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        for student in range(STUDENTS):
            Path(folder, str(student)).mkdir()
            shutil.copy(SOLUTION, Path(folder, str(student), "chutes.py"))
        print(f"{STUDENTS} of them: {seconds(program, Path(folder), 'score is 100.0'):.1f} s")


if __name__ == "__main__":
    main(sys.argv[1])
