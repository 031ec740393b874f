"""A wall clock for the checker, which loads this at its start. It leaps once a student is stuck.

Students' code says so by making a file named `stuck`. So no test waits for the limit on wall time.
"""

import os
import time
from glob import glob

real_clock = time.monotonic
leaps = set()


def clock():
    leaps.update(glob(os.path.join(os.environ["TMPDIR"], "*", "stuck")))
    return real_clock() + 10**6 * len(leaps)


time.monotonic = clock
