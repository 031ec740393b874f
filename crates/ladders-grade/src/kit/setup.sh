#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail

apt-get update
DEBIAN_FRONTEND=noninteractive apt-get install --yes python3 python3-venv
if python3 -c 'import sys; sys.exit(sys.version_info < (3, {minor}))'; then
    python3 -m venv /opt/grader
else
    # The course allows a later Python than the image has.
    python3 -m venv /opt/uv
    /opt/uv/bin/pip install uv
    UV_PYTHON_INSTALL_DIR=/opt/python /opt/uv/bin/uv venv --seed --python '3.{minor}' /opt/grader
fi
/opt/grader/bin/pip install ruff==0.16.9 {numpy}

# A rule that ruff does not know should fail now, and not on every submission.
cd "$(dirname "$0")"
PATH=/opt/grader/bin:$PATH python3 -B -m autograder /nonexistent >/dev/null
