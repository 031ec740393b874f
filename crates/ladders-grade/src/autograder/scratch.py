"""The folder in which a student's code runs. No signal that can be caught leaves it behind."""

import os
import signal
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress

# The signals that end a process, of those that this system has.
NAMES = "ABRT ALRM BREAK HUP INT IO PROF PWR QUIT TERM USR1 USR2 VTALRM XCPU"
ENDING = [one for one in signal.Signals if one.name.removeprefix("SIG") in NAMES.split()]


@contextmanager
def signals_held() -> Iterator[list[int]]:
    """Gives a list that grows as signals come. The first of them acts at the end of the block."""
    caught: list[int] = []
    handlers = {one: signal.getsignal(one) for one in ENDING}
    heeded = [one for one in ENDING if handlers[one] not in (signal.SIG_IGN, None)]
    for one in heeded:
        signal.signal(one, lambda number, _frame: caught.append(number))
    try:
        yield caught
    finally:
        for one in heeded:
            signal.signal(one, handlers[one])
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def scratch_folder() -> Iterator[str]:
    folder = tempfile.mkdtemp(prefix="student-")
    try:
        yield folder
    finally:
        with suppress(OSError):
            remove(folder)


def remove(top: str) -> None:
    """Folders may be locked, or nested too deep for `shutil.rmtree`. So each is moved to the top."""
    folders = [top]
    for folder in folders:
        for entry in list(os.scandir(folder)):
            if entry.is_dir(follow_symlinks=False):
                moved = os.path.join(top, os.urandom(16).hex())
                os.chmod(entry, 0o700)
                os.rename(entry, moved)
                folders.append(moved)
            else:
                os.unlink(entry)
    for folder in reversed(folders):
        os.rmdir(folder)
