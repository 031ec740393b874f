"""The `ladders` command."""

import os
import sys

from ._native import run_command


def main() -> int:
    """Run the command line, and return its exit status."""
    if sys.executable:
        os.environ.setdefault("LADDERS_PYTHON", sys.executable)
    return run_command(["ladders", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
