"""A clock for the autograder, which loads this at its start: time is up once a student is stuck.

Students' code says so by making a file named `stuck`. So no test waits for the limit, and no slow
machine reaches it by accident. The id of each process that is started goes to the file $STARTED.
"""

import os
import subprocess
import tempfile
import threading
from pathlib import Path


class Timer(threading.Timer):
    def run(self):
        while not self.finished.wait(0.01):
            if any(map(os.path.exists, stuck_files())):
                self.function()
                return


class Popen(subprocess.Popen):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        with open(os.environ["STARTED"], "a") as started:
            print(self.pid, file=started)


def stuck_files():
    return [folder / "stuck" for folder in Path(tempfile.gettempdir()).iterdir()]


threading.Timer = Timer
subprocess.Popen = Popen
