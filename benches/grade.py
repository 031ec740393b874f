"""Times `ladders grade` on one right submission, and on a class of them, and measures the command's own memory.

Usage: grade.py LADDERS [STUDENTS...]
"""

import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

SOLUTION = Path(__file__).parents[1] / "python/tests/grade/solutions/plain.py"


def measure(program: str, submission: Path, expected: str) -> tuple[float, float]:
    """The seconds, and the megabytes that the command and its checkers held at most, where Linux tells."""
    began = time.perf_counter()
    peaks: dict[Path, int] = {}
    with tempfile.TemporaryFile("w+") as printed:
        command = subprocess.Popen([program, "grade", submission], stdout=printed)
        while command.poll() is None:
            with suppress(OSError, IndexError):
                for path in statuses(command.pid):
                    peaks[path] = int(path.read_text().split("VmHWM:")[1].split()[0])
            with suppress(subprocess.TimeoutExpired):
                command.wait(0.2)
        seconds = time.perf_counter() - began
        printed.seek(0)
        assert expected in printed.read()
    return seconds, sum(peaks.values()) / 1000


def statuses(pid: int) -> list[Path]:
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [child for path in lists for child in path.read_text().split()]
    return [Path(f"/proc/{one}/status") for one in [pid, *children]]


def main(program: str, sizes: list[int]) -> None:
    one = statistics.median(measure(program, SOLUTION, "100 of 100")[0] for _ in range(11))
    print(f"one submission: {one:.2f} s")
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            for student in range(size):
                Path(folder, str(student)).mkdir()
                Path(folder, str(student), "chutes.py").write_text(
                    f"{SOLUTION.read_text()}# {student}\n"
                )
            seconds, megabytes = measure(program, Path(folder), "score is 100.0")
        print(f"{size} of them: {seconds:.1f} s, {megabytes:.0f} MB")


if __name__ == "__main__":
    main(sys.argv[1], [int(size) for size in sys.argv[2:]] or [200, 2000])
