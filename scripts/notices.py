"""Writes LICENSE-THIRD-PARTY: the notices of the crates, and of the font, that a release holds.

Usage: notices.py [CRATE TARGET FILE], for another program than the command, and another file.
"""

import json
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]


def cargo(line: str) -> str:
    return subprocess.check_output(["cargo", *line.split(), "--locked"], cwd=ROOT, encoding="utf-8")


def main(
    program: str = "ladders-py", target: str = "all", output: str = "LICENSE-THIRD-PARTY"
) -> None:
    tree = cargo(f"tree -p {program} --target {target} --edges normal --prefix none")
    shipped = {tuple(line.split()[:2]) for line in tree.splitlines()}
    # Many crates have the very same text.
    holders: dict[str, list[str]] = {}
    for crate in json.loads(cargo("metadata --format-version 1"))["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in shipped:
            files = sorted(Path(crate["manifest_path"]).parent.rglob("*"))
            notices = [
                file.read_text(encoding="utf-8", errors="replace").strip()
                for file in files
                if file.is_file() and file.name.upper().startswith(("LICEN", "COPYING", "NOTICE"))
            ]
            for notice in notices or [f"Under the licence {crate['license']}."]:
                holders.setdefault(notice, []).append(f"{crate['name']} {crate['version']}")
    sections = (f"{'=' * 80}\n{', '.join(names)}\n\n{text}\n" for text, names in holders.items())
    (ROOT / output).write_text("\n".join(sections), encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
