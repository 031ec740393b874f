"""The users who run the command, and a folder that any of them can use."""

import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import pytest

import ladders

IS_ROOT = os.geteuid() == 0
# It need not have an account.
ORDINARY = 54321

# A shell ignores these in a background job, and the commands that the tests signal would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
for inherited in (signal.SIGQUIT, signal.SIGHUP):
    signal.signal(inherited, signal.SIG_DFL)


class User(NamedTuple):
    """`id` is `None` for whoever runs the tests."""

    id: int | None
    python: str
    packages: Path

    def run(self, *words, cwd, **variables):
        """Runs Python, which can import the package."""
        return subprocess.run(
            [self.python, *words],
            cwd=cwd,
            env={"PATH": os.defpath, "PYTHONPATH": self.packages, "HOME": cwd} | variables,
            user=self.id,
            group=self.id,
            extra_groups=None if self.id is None else [],
            capture_output=True,
            text=True,
            check=False,
        )

    def grade(self, *words, **options):
        return self.run("-m", "ladders", "grade", *words, **options)

    def take(self, folder):
        for path in [folder, *folder.rglob("*")] if self.id else []:
            os.chown(path, self.id, self.id)


@pytest.fixture(scope="session")
def public_packages():
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        shutil.copytree(Path(ladders.__file__).parent, Path(folder, "ladders"))
        yield Path(folder)


@pytest.fixture
def ordinary(public_packages):
    if IS_ROOT:
        # Our own Python may lie in root's home.
        return User(ORDINARY, shutil.which("python3", path=os.defpath), public_packages)
    return User(None, sys.executable, public_packages)


@pytest.fixture(params=["ordinary", "root"] if IS_ROOT else ["ordinary"])
def user(request, ordinary):
    return ordinary if request.param == "ordinary" else ordinary._replace(id=None)


@pytest.fixture
def home():
    """Unlike pytest's own folders, it is open to every user."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        yield Path(folder).resolve()
