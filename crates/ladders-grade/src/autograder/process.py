"""Runs one job in a child process, and tells the student's faults from the machine's."""

import json
import os
import pkgutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import cache
from typing import Any, NamedTuple

from .child import OUT_OF_TIME
from .feedback import Reply, decode
from .results import CannotGrade
from .scratch import scratch_folder, signals_held

# The limit on wall time, as a multiple of that on CPU time.
PATIENCE = 40
MOST_REPLY_BYTES = 8 << 20
# Python itself may need these in order to start.
KEPT_VARIABLES = ("SYSTEMROOT", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH")
# Without site-packages, what a student can import is the same on every machine.
FLAGS = ("-I", "-S", "-B", "-c")
# The child is handed these, and nothing that knows a right result.
MODULES = (
    "__init__",
    "child",
    "confinement",
    "dice",
    "linux",
    "macos",
    "system_calls",
    "tracer",
    "trial",
)


class Python(NamedTuple):
    program: str
    # Who runs it, if that is not who we are.
    user: int | None = None

    def start(self, folder: str, code: str, *arguments: str) -> "subprocess.Popen[bytes]":
        kept = {name: os.environ[name] for name in KEPT_VARIABLES if name in os.environ}
        return subprocess.Popen(
            [self.program, *FLAGS, code, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=folder,
            # NumPy would otherwise start threads, which the child may not.
            env=kept | {"OPENBLAS_NUM_THREADS": "1"},
            start_new_session=True,
            user=self.user,
            group=self.user,
            extra_groups=None if self.user is None else [],
        )


def run(python: Python, job: dict[str, Any]) -> list[Reply]:
    """The child's replies, and then one that says why there are no more."""
    job = job | {"wall_seconds": PATIENCE * job["seconds"]}
    try:
        with signals_held() as signals, scratch_folder() as scratch:
            if sys.platform != "win32" and python.user is not None:
                os.chown(scratch, python.user, python.user)
            return run_in(scratch, python, job, signals)
    except OSError as fault:
        cure = "see that it has free memory, and room in its temporary folder"
        raise CannotGrade(f"this machine could not run the code ({fault})", cure) from None


def run_in(scratch: str, python: Python, job: dict[str, Any], signals: list[int]) -> list[Reply]:
    deadline = time.monotonic() + job["wall_seconds"]
    used_before = childrens_cpu_time()
    child = python.start(scratch, source_of("loader"), "autograder.child")
    with ThreadPoolExecutor(1) as thread:
        try:
            talk = thread.submit(exchange, child, job)
            while not (talk.done() or signals or time.monotonic() > deadline):
                wait([talk], timeout=0.02)
        finally:
            is_cut_short = child.poll() is None
            kill(child)
    output = talk.result()
    has_used_its_time = childrens_cpu_time() - used_before >= job["seconds"]

    if is_cut_short or ended_by(child, "SIGALRM"):
        cause = f"the code had no result after {job['wall_seconds']:g} s, with CPU time to spare"
        raise CannotGrade(cause, "either the machine is too busy, or the code waits for something")
    # The kernel's own limit on CPU time sends the same signal as a lack of memory, or a person.
    was_killed = ended_by(child, "SIGKILL", "SIGXCPU", "SIGTERM", "SIGHUP")
    if was_killed and not has_used_its_time and len(output) < MOST_REPLY_BYTES:
        raise CannotGrade("something else on this machine ended the code", "try again")
    ran_out = child.returncode == OUT_OF_TIME or ended_by(child, "SIGPROF")
    stopped = "time" if ran_out or (was_killed and has_used_its_time) else "crash"
    return [*decode(output.splitlines()), {"stopped": stopped}]


def exchange(child: "subprocess.Popen[bytes]", job: dict[str, Any]) -> bytes:
    """Sends the job, and gives all that the child wrote, once it has ended."""
    assert child.stdin and child.stdout
    files = {f"autograder/{module}.py": source_of(module) for module in MODULES}
    # A child that has ended already is known by its lack of replies.
    with suppress(OSError), child.stdin:
        child.stdin.write(f"{json.dumps(files)}\n{json.dumps(job)}\n".encode())
    with child.stdout:
        output = child.stdout.read(MOST_REPLY_BYTES)
    if len(output) == MOST_REPLY_BYTES:
        kill(child)
    child.wait()
    return output


@cache
def source_of(module: str) -> str:
    return (pkgutil.get_data("autograder", f"{module}.py") or b"").decode()


def childrens_cpu_time() -> float:
    times = os.times()
    return times.children_user + times.children_system


def ended_by(child: "subprocess.Popen[bytes]", *signals: str) -> bool:
    """The signals go by name, since Windows lacks most."""
    return any(-one == child.returncode for one in signal.Signals if one.name in signals)


def kill(child: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            child.kill()
        else:
            os.killpg(child.pid, signal.SIGKILL)
