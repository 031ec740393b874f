"""Runs a student's code in a child process. This guards against accidents; it is no sandbox."""

import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from importlib.util import find_spec
from typing import Any, NamedTuple

from .feedback import Reply, decode
from .results import CannotGrade

NOBODY = 65534
MOST_REPLY_BYTES = 8 << 20
# Python itself may need these in order to start.
KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
# Without site-packages, what a student can import is the same on every machine.
FLAGS = ("-I", "-S", "-B", "-c")


class Runner(NamedTuple):
    python: str
    # Arguments of `subprocess.Popen` that give up root's privileges, if we have them.
    user: dict[str, Any]

    @classmethod
    def find(cls, this_python: bool, minor: int) -> "Runner":
        if sys.platform == "win32" or os.geteuid() != 0:
            return cls(sys.executable, {})
        user = {"user": NOBODY, "group": NOBODY, "extra_groups": []}
        for python in [sys.executable, *([] if this_python else pythons_on_the_path(minor))]:
            runner = cls(python, user)
            with suppress(OSError, subprocess.TimeoutExpired):
                if runner.works(minor):
                    return runner
        tried = f"cannot run {sys.executable}" + ("" if this_python else " or any on the PATH")
        raise CannotGrade(
            f"students' code does not run as root, and the user nobody {tried}",
            f"name a Python 3.{minor} or later outside root's home (--python), or grade as another user",
        )

    def works(self, minor: int) -> bool:
        test = f"import json, sys; sys.exit(sys.version_info < (3, {minor}))"
        with self.start(test, "/", subprocess.DEVNULL, subprocess.DEVNULL) as child:
            return child.wait() == 0

    def start(self, code: str, folder: str, stdin: Any, stdout: Any) -> "subprocess.Popen[bytes]":
        kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        return subprocess.Popen(
            [self.python, *FLAGS, code],
            stdin=stdin,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            # NumPy would otherwise start threads, which the child may not.
            env=kept | {"OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
            **self.user,
        )

    def run(self, job: dict[str, Any]) -> list[Reply]:
        """The child's replies, and then one that says why there are no more."""
        # The child may not read our folder, and so is handed its code.
        names = ["trial", "dice"] if "sides" in job else ["trial"]
        job = job | {"modules": {name: source_of(name) for name in names}, "numpy": numpy_folder()}
        late = threading.Event()
        with (
            tempfile.TemporaryDirectory(prefix="student-", ignore_cleanup_errors=True) as scratch,
            tempfile.TemporaryFile() as request,
            tempfile.TemporaryFile() as replies,
        ):
            if sys.platform != "win32" and self.user:
                os.chown(scratch, NOBODY, NOBODY)
            request.write(json.dumps(job).encode())
            request.seek(0)
            child = self.start(source_of("child"), scratch, request, replies)

            def stop() -> None:
                late.set()
                kill(child)

            timer = threading.Timer(job["seconds"], stop)
            try:
                timer.start()
                child.wait()
            finally:
                timer.cancel()
                kill(child)
                child.wait()
            replies.seek(0)
            lines = replies.read(MOST_REPLY_BYTES).splitlines()
        return [*decode(lines), {"stopped": "time" if late.is_set() else "crash"}]


@cache
def source_of(module: str) -> str:
    return (pkgutil.get_data("autograder", f"{module}.py") or b"").decode()


@cache
def numpy_folder() -> str | None:
    numpy = find_spec("numpy")
    return os.path.dirname(os.path.dirname(numpy.origin)) if numpy and numpy.origin else None


def pythons_on_the_path(minor: int) -> Iterator[str]:
    for name in ("python3", "python", "py", f"python3.{minor}"):
        yield from (os.path.abspath(os.path.join(folder, name)) for folder in os.get_exec_path())


def kill(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
