"""Imports this package from memory, so that no copy of it is left on a disk.

As a program, it reads the package's files as one line of JSON, and calls `main` in the module that
its first argument names.
"""

import importlib
import json
import sys
from importlib.machinery import ModuleSpec
from types import ModuleType


class Loader:
    """Python's import system asks this for each module."""

    def __init__(self, files: dict[str, str]) -> None:
        self.files = files

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        is_package = name == "autograder"
        path = name.replace(".", "/") + ("/__init__.py" if is_package else ".py")
        if path not in self.files:
            return None
        spec = ModuleSpec(name, self, origin=path, is_package=is_package)  # type: ignore[arg-type]
        spec.has_location = True
        return spec

    def create_module(self, spec: ModuleSpec) -> None:
        """An ordinary module will do."""

    def exec_module(self, module: ModuleType) -> None:
        path = str(module.__file__)
        exec(compile(self.files[path], path, "exec"), vars(module))  # noqa: S102 - It is our own.

    def get_data(self, path: str) -> bytes:
        return self.files[path.replace("\\", "/")].encode()


if __name__ == "__main__":
    sys.meta_path.insert(0, Loader(json.loads(sys.stdin.buffer.readline())))
    sys.exit(importlib.import_module(sys.argv.pop(1)).main())
