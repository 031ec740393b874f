"""The three ways in.

    python -m autograder FILE_OR_FOLDER           prints Gradescope's results.json
    python -m autograder --many [--this-python]   answers each line of JSON from `ladders grade`
    check_own_file(folder)                        is what a self-check calls

If nothing can be graded here, the first two print the cause and the cure on a line each to
standard error, and exit with status 2.
"""

import json
import pkgutil
import sys
from pathlib import Path

from .checker import Checker
from .process import Runner
from .results import CannotGrade
from .ruff import find_ruff
from .submission import MOST_BYTES, File

ASSIGNMENT = json.loads(pkgutil.get_data("autograder", "assignment.json") or b"")


def read(path: Path, name: str) -> File:
    if path.suffix.lower() != ".py":
        return File(name, b"")
    with path.open("rb") as file:
        return File(name, file.read(MOST_BYTES + 1))


def files_in(folder: Path, pattern: str) -> list[File]:
    # A link could lead to a file that the student may not read.
    paths = [path for path in folder.glob(pattern) if path.is_file() and not path.is_symlink()]
    return [read(path, path.relative_to(folder).as_posix()) for path in paths]


def check_own_file(folder: str) -> int:
    try:
        checker = Checker(ASSIGNMENT, Runner(sys.executable, {}).run, find_ruff(ASSIGNMENT))
    except CannotGrade as fault:
        print(f"The check cannot run: {fault.args[0]}. Please tell your teacher.")
        return 2
    report = checker.grade(files_in(Path(folder), "*"))
    # An old console cannot show every letter of a student's text.
    encoding = sys.stdout.encoding
    print(report.feedback().encode(encoding, "replace").decode(encoding), end="")
    return int(not report.passed())


def main() -> int:
    try:
        runner = Runner.find("--this-python" in sys.argv, ASSIGNMENT["python"])
        checker = Checker(ASSIGNMENT, runner.run, find_ruff(ASSIGNMENT))
        if sys.argv[1] == "--many":
            for line in sys.stdin:
                print(json.dumps(checker.answer(json.loads(line))), flush=True)
        else:
            path = Path(sys.argv[1])
            report = checker.grade(
                files_in(path, "**/*") if path.is_dir() else read(path, path.name)
            )
            print(json.dumps(report.results()))
    except CannotGrade as fault:
        print(*fault.args, sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
