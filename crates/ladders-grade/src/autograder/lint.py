"""`ruff check`, with the teacher's rules and no one's configuration files."""

import json
import os
import subprocess
import sys
from importlib.util import find_spec
from shutil import which

from .results import CannotGrade, Check, without
from .submission import NAME

SECONDS = 60


def lint(source: bytes, rules: list[str]) -> Check:
    if not rules:
        return Check(None, "Not run: no rules are chosen.")
    program = which("ruff")
    commands = [[program]] if program else []
    commands += [[sys.executable, "-m", "ruff"]] if find_spec("ruff") else []
    flags = ["--isolated", "--no-cache", "--select", ",".join(rules), "--output-format", "json"]
    # Older releases of ruff do not know later targets.
    flags += ["--target-version", f"py3{min(sys.version_info.minor, 13)}"]
    for command in commands:
        try:
            ran = subprocess.run(
                [*command, "check", *flags, "--stdin-filename", NAME, "-"],
                input=source,
                capture_output=True,
                env={name: value for name, value in os.environ.items() if "RUFF_" not in name},
                timeout=SECONDS,
                check=False,
            )
        except (OSError, subprocess.TimeoutExpired):
            continue
        errors = " ".join(ran.stderr.decode(errors="replace").split())
        if ran.returncode == 2 and "select" in errors:
            raise CannotGrade(f"ruff refuses the rules: {errors}", "correct them in the --config")
        if ran.stdout.startswith(b"["):
            found = json.loads(ran.stdout)
            return without([(f["location"]["row"], f"{f['code']} {f['message']}") for f in found])
        if "UTF-8" in errors:
            return Check(False, "ruff cannot read the file. Save it in UTF-8.")
    return Check(None, "Not run: ruff was not found. To get it, run: pip install ruff")
