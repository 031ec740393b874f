"""These tests run against the installed package, which scripts/test builds."""

import json
import subprocess
import sys

import pytest


@pytest.fixture
def command_json():
    """What a command line prints with --json."""

    def run(line):
        words = [sys.executable, "-m", "ladders", *line.split(), "--json"]
        return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)

    return run
