"""The child process: it sets limits, confines itself, and then runs trial.py.

The job comes on standard input, and each reply goes out as a line of JSON.
"""

import json
import math
import os
import signal
import sys
import time
from collections.abc import Callable

from . import confinement, trial

MOST_MEMORY = 256 << 20
MOST_FILE_BYTES = 8 << 20
# The exit status where no signal can end a process for its CPU time.
OUT_OF_TIME = 24


def set_limits(seconds: float, wall_seconds: float) -> None:
    if sys.platform == "win32":
        return
    import resource

    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    # The parent keeps the wall time. This is for when the parent is gone.
    signal.alarm(math.ceil(wall_seconds) + 2)
    for kind, most in [
        # For code that turns its clock off. The import and the calls have `seconds` each.
        (resource.RLIMIT_CPU, math.ceil(2 * seconds) + 2),
        (resource.RLIMIT_AS, MOST_MEMORY),
        (resource.RLIMIT_FSIZE, MOST_FILE_BYTES),
        (resource.RLIMIT_NPROC, 0),
        (resource.RLIMIT_CORE, 0),
    ]:
        try:
            resource.setrlimit(kind, (most, most))
        except (ValueError, OSError):
            # The limit is lower already, or this is macOS, which has none on memory.
            continue


class Clock:
    """Ends the process once it has used so many seconds of CPU time since the latest `start`."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.deadline = math.inf
        if sys.platform == "win32":
            import threading

            threading.Thread(target=self.watch, args=[time.sleep], daemon=True).start()

    def start(self) -> None:
        self.deadline = time.process_time() + self.seconds
        if sys.platform != "win32":
            signal.setitimer(signal.ITIMER_PROF, self.seconds)

    def watch(self, sleep: Callable[[float], None]) -> None:
        while time.process_time() < self.deadline:
            sleep(0.05)
        os._exit(OUT_OF_TIME)


def main() -> None:
    job = json.loads(sys.stdin.buffer.readline())
    replies = os.fdopen(os.dup(1), "w")
    nothing = os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)

    def reply(fields: dict[str, str]) -> None:
        print(json.dumps(fields), file=replies, flush=True)

    set_limits(job["seconds"], job["wall_seconds"])
    if job.get("is_probe"):
        reply(confinement.probe())
        os._exit(0)

    prepared = trial.prepare(job)
    if job["readable"] is not None:
        gaps = confinement.confine(job["readable"] + prepared.packages)
        if gaps and not job["is_trusted"]:
            os._exit(1)
    trial.run(prepared, reply, Clock(job["seconds"]).start, lambda: os._exit(1))
    os._exit(0)
