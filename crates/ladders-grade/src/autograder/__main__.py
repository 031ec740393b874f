"""The ways in that need no engine. Both confine the code as far as they can, and never refuse it.

python -m autograder FOLDER   prints Gradescope's results.json
check_own_file(folder)        is what a self-check calls
"""

import json
import pkgutil
import sys
from pathlib import Path

from .checker import Checker
from .process import Python
from .results import CannotGrade
from .ruff import find_ruff
from .runner import runner, unprivileged_python
from .submission import (
    MOST_BYTES,
    MOST_NOTEBOOK_BYTES,
    File,
    has_courses_name,
    is_notebook,
    is_python,
)

ASSIGNMENT = json.loads(pkgutil.get_data("autograder", "assignment.json") or b"")


def read(path: Path, name: str) -> File:
    if not is_python(name, ASSIGNMENT):
        return File(name, b"")
    try:
        with path.open("rb") as file:
            return File(
                name, file.read(MOST_NOTEBOOK_BYTES if is_notebook(name) else MOST_BYTES + 1)
            )
    except OSError as fault:
        if not has_courses_name(name, ASSIGNMENT):
            return File(f"{name} (which cannot be read)", b"")
        raise CannotGrade(f"cannot read {name}: {fault.strerror}", "allow that") from None


def files_in(folder: Path, pattern: str) -> list[File]:
    # A link could lead to a file that the student may not read.
    paths = [path for path in folder.glob(pattern) if path.is_file() and not path.is_symlink()]
    return [read(path, path.relative_to(folder).as_posix()) for path in paths]


def check_own_file(folder: str) -> int:
    try:
        run = runner(Python(sys.executable), is_trusted=True)
        report = Checker(ASSIGNMENT, run, find_ruff(ASSIGNMENT)).grade(files_in(Path(folder), "*"))
    except CannotGrade as fault:
        show(f"Not marked: {fault.reason()}\nIf that does not help, please tell your teacher.\n")
        return 2
    show(report.feedback())
    return int(not report.passed())


def show(text: str) -> None:
    """An old console cannot show every letter of a student's text."""
    encoding = sys.stdout.encoding
    print(text.encode(encoding, "replace").decode(encoding), end="")


def main() -> int:
    path = Path(sys.argv[1])
    try:
        python = unprivileged_python(ASSIGNMENT["python"], ["/usr/bin/python3"])
        run = runner(python, is_trusted=True)
        checker = Checker(ASSIGNMENT, run, find_ruff(ASSIGNMENT))
        report = checker.grade(files_in(path, "**/*"))
    except CannotGrade as fault:
        # Gradescope takes no results that lack a score.
        output = (
            f"Not marked: {fault.reason()}\nThis 0 is no mark. Submit again, or tell your teacher."
        )
        print(json.dumps({"score": 0, "output": output, "output_format": "text"}))
        print(output, file=sys.stderr)
        return 2
    print(json.dumps(report.results()))
    return 0


if __name__ == "__main__":
    sys.exit(main())
