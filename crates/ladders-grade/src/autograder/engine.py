"""The way in for `ladders grade`, which starts it by loader.py.

    autograder.engine [--trust] [PYTHON...]

Under root, the other Pythons are tried if the user nobody cannot run this one.

The first line that it prints is `{}`, or a refusal. Then it answers each line of JSON with another.
"""

import json
import os
import signal
import sys
import threading
from queue import SimpleQueue

from .__main__ import ASSIGNMENT
from .checker import Checker
from .results import CannotGrade
from .ruff import find_ruff
from .runner import runner, unprivileged_python


def listen(questions: "SimpleQueue[bytes]") -> None:
    """However the command ends, our input ends with it. That stops the work in hand, and tidies up."""
    for line in sys.stdin.buffer:
        questions.put(line)
    signal.raise_signal(signal.SIGTERM)


def main() -> None:
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    questions: SimpleQueue[bytes] = SimpleQueue()
    listener = threading.Thread(target=listen, args=[questions], daemon=True)
    listener.start()
    try:
        ruff = find_ruff(ASSIGNMENT)
        others = [word for word in sys.argv[1:] if os.path.isabs(word)]
        python = unprivileged_python(ASSIGNMENT["python"], others)
        checker = Checker(ASSIGNMENT, runner(python, "--trust" in sys.argv), ruff)
    except CannotGrade as fault:
        print(json.dumps({"refusal": fault.args}), flush=True)
        return listener.join()
    print("{}", flush=True)
    while True:
        print(json.dumps(checker.answer(json.loads(questions.get()))), flush=True)
