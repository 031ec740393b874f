"""Runs the program ruff, with the teacher's rules and no one's configuration files."""

import json
import os
import subprocess
import sys
from functools import partial
from importlib.util import find_spec
from shutil import which
from typing import Any

from .lint import Finding, Ruff, idle_rules, refuse_idle_rules
from .results import CannotGrade
from .submission import parse

SECONDS = 60


def find_ruff(assignment: dict[str, Any]) -> Ruff | str:
    """Or else why there is none."""
    if not assignment["ruff"]:
        return "no rules are chosen."
    program = which("ruff")
    programs = [[program]] if program else []
    programs += [[sys.executable, "-m", "ruff"]] if find_spec("ruff") else []
    flags = ["check", "--isolated", "--no-cache", "--output-format", "json"]
    flags += [
        "--select",
        ",".join(assignment["ruff"]),
        "--target-version",
        f"py3{assignment['python']}",
    ]
    flags += [f"--ignore={rule}" for rule in assignment["exercise"]["ignored_rules"]]
    flags += ["--stdin-filename", assignment["file"], "-"]
    for command in ([*program, *flags] for program in programs):
        try:
            tried = run(command, "")
        except OSError:
            continue
        errors = " ".join(tried.stderr.decode(errors="replace").split())
        refuse_idle_rules(idle_rules(errors))
        if tried.returncode == 2 and "--target-version" in errors:
            return "this ruff is too old. For a new one, run: pip install --upgrade ruff"
        if tried.returncode == 2 and "select" in errors:
            raise CannotGrade(
                f"ruff refuses the rules: {errors}", "choose among those of `ruff linter`"
            )
        if tried.stdout.startswith(b"["):
            return partial(findings, command)
    return "ruff was not found. To get it, run: pip install ruff"


def run(command: list[str], source: str) -> "subprocess.CompletedProcess[bytes]":
    variables = {name: value for name, value in os.environ.items() if "RUFF_" not in name}
    try:
        return subprocess.run(
            command,
            input=source.encode(),
            capture_output=True,
            env=variables,
            timeout=SECONDS,
            check=False,
        )
    except subprocess.TimeoutExpired:
        cause = f"there was no answer from ruff in {SECONDS} s"
        raise CannotGrade(cause, "try again when the machine is less busy") from None


def findings(command: list[str], source: str) -> list[Finding]:
    try:
        found = json.loads(run(command, source).stdout)
    except (ValueError, OSError):
        # A file that Python cannot read either is the student's fault.
        parse(source, sys.version_info.minor)
        raise CannotGrade(
            "there was no result from ruff", "try again, or mark it by hand"
        ) from None
    return [Finding(one["location"]["row"], one["code"] or "", one["message"]) for one in found]
