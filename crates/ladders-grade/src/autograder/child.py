"""The child process: it sets limits, and then runs trial.py.

The job comes on standard input, and each reply goes out as a line of JSON.
"""

import json
import os
import sys
import types

MOST_MEMORY = 256 << 20
MOST_FILE_BYTES = 8 << 20

job = json.load(sys.stdin)
replies = os.fdopen(os.dup(1), "w")


def reply(fields: dict[str, str]) -> None:
    print(json.dumps(fields), file=replies, flush=True)


def set_limits() -> None:
    if sys.platform == "win32":
        return
    import resource
    import signal

    # The parent keeps the time. This is for when the parent is gone.
    signal.alarm(int(job["seconds"]) + 2)
    for kind, most in [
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


nothing = os.open(os.devnull, os.O_RDWR)
os.dup2(nothing, 0)
os.dup2(nothing, 1)
set_limits()
package = sys.modules["autograder"] = types.ModuleType("autograder")
for name, source in job["modules"].items():
    module = sys.modules[f"autograder.{name}"] = types.ModuleType(f"autograder.{name}")
    setattr(package, name, module)
    exec(source, vars(module))  # noqa: S102 - It is our own.
# The last of them has the kind of trial.
sys.modules["autograder.trial"].run(module.Trial(job), reply, lambda: os._exit(1))
os._exit(0)
