"""Usage: python -m autograder [--this-python] FILE_OR_FOLDER

Prints Gradescope's results.json. If nothing can be graded here, it prints the cause and the cure
on a line each to standard error, and exits with status 2.
"""

import json
import sys
from pathlib import Path

from . import behaviour, rules
from .lint import lint
from .process import Runner
from .results import CannotGrade, Check, results
from .submission import Unreadable, parse, read


def grade(path: Path, this_python: bool) -> dict[str, object]:
    assignment = json.loads(Path(__file__).with_name("assignment.json").read_bytes())
    points, functions = assignment["points"], assignment["functions"]
    try:
        source = read(path)
        tree = parse(source)
    except Unreadable as fault:
        # The cause is told once, at the top.
        checks = {key: Check(False, "Not checked: see above.") for key in points}
        return results(checks, points, str(fault))

    runner = Runner.find(this_python, assignment["seconds"])
    checks = behaviour.check(runner, source, functions, rules.imported_functions(tree, functions))
    checks |= {
        "bans": rules.bans(tree, assignment["banned_constructs"], assignment["banned_calls"]),
        "imports": rules.imports(tree, functions),
        "docstring": rules.docstring(tree),
        "play_calls_move": rules.play_calls_move(tree),
        "ruff": lint(source, assignment["ruff"]),
    }
    return results(checks, points)


def main() -> int:
    try:
        print(json.dumps(grade(Path(sys.argv[-1]), "--this-python" in sys.argv[1:-1])))
    except CannotGrade as fault:
        print(*fault.args, sep="\n", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
