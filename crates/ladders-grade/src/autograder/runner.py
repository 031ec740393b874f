"""Settles how students' code runs on this machine: with which Python, as whom, and how confined."""

import json
import os
import sys
from contextlib import suppress
from importlib.util import find_spec

from . import process
from .calls import Run
from .process import Python
from .results import CannotGrade

NOBODY = 65534
PROBE = {"is_probe": True, "seconds": 5}


def runner(python: Python, is_trusted: bool) -> Run:
    """Trusted code is confined as far as the machine allows. Other code is confined, or not run."""
    probed = process.run(python, PROBE)[0]
    gaps = probed.get("gaps", "Python does not work under confinement")
    if gaps and not is_trusted:
        raise CannotGrade(
            f"students' code cannot be confined on this machine: {gaps}",
            "mark it in a browser, on the course's page (course.html of the site);"
            " or, if you trust the code with your files and network, add --trust",
        )
    settings = {
        "is_trusted": is_trusted,
        "readable": json.loads(probed["readable"]) if "readable" in probed else None,
        "numpy": numpy_folder(),
    }
    return lambda job: process.run(python, job | settings)


def unprivileged_python(minor: int, others: list[str]) -> Python:
    """Our own Python. Under root it is one that the user nobody can run, and is run by that user."""
    if sys.platform == "win32" or os.geteuid() != 0:
        return Python(sys.executable)
    test = f"import json, sys; sys.exit(sys.version_info < (3, {minor}))"
    for program in [sys.executable, *others]:
        python = Python(program, NOBODY)
        with suppress(OSError), python.start("/", test) as child:
            if child.wait() == 0:
                return python
    tried = f"cannot run {sys.executable}" + (" or any other that was found" if others else "")
    raise CannotGrade(
        f"students' code does not run as root, and the user nobody {tried}",
        f"name a Python 3.{minor} or later outside root's home (--python), or grade as another user",
    )


def numpy_folder() -> str | None:
    numpy = find_spec("numpy")
    return os.path.dirname(numpy.origin) if numpy and numpy.origin else None
