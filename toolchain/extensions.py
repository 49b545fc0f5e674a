"""Imports the compiler's busiest modules as mypyc compiled them, where there is such a build of these very sources.

They do the same as plain Python, about twice as quickly. `native/self_compile.py` makes the build.
"""

import hashlib
import os
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path

PACKAGE = Path(__file__).parent
COMPILED = ("graph", "layout", "liveness", "mcode", "qbe", "streamline", "targets.gba.backend")  # and all below them
GROUP = "pit_compiler"  # mypyc puts the code of them all in one library
PLAIN_PYTHON = "PIT_PLAIN_PYTHON"  # set it to debug, profile or patch those modules

_BUILDS = "_extensions"


def build_folder() -> Path:
    """Named for all the sources, since mypyc also builds in what it knows of the modules that it leaves alone."""
    digest = hashlib.sha256()
    for folder, inner, names in os.walk(PACKAGE):
        inner[:] = sorted(set(inner) - {"__pycache__", "data", _BUILDS})
        for name in sorted(names):
            if name.endswith(".py"):
                with open(os.path.join(folder, name), "rb", buffering=0) as source:
                    digest.update(source.read())
    return PACKAGE / _BUILDS / str(sys.implementation.cache_tag) / digest.hexdigest()[:16]


class _Finder:
    def __init__(self, build: Path) -> None:
        self._build = build

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        if name == f"{GROUP}__mypyc" or (name.startswith("toolchain.") and name.partition(".")[2] in COMPILED):
            return PathFinder.find_spec(name, [str(self._build.joinpath(*name.split(".")[:-1]))])
        return None


def use_extensions() -> None:
    if not os.environ.get(PLAIN_PYTHON) and (build := build_folder()).is_dir():
        sys.meta_path.insert(0, _Finder(build))


def are_in_use() -> bool:
    return any(isinstance(finder, _Finder) for finder in sys.meta_path)
