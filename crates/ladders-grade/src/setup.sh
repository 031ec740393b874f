#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes python3 python3-venv
python3 -m venv /opt/ruff
/opt/ruff/bin/pip install ruff==0.17.8
ln --symbolic --force /opt/ruff/bin/ruff /usr/local/bin/ruff

# Too old a Python, or a rule that ruff does not know, should fail now and not on every submission.
cd "$(dirname "$0")"
python3 -B -m autograder /dev/null >/dev/null
