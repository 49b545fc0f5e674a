"""Compiles the compiler's busiest modules with mypyc: `python -m toolchain.native.self_compile`.

setuptools would compile the library's million lines of C on one core, and read its header once for each module.
"""

import fcntl
import io
import os
import shutil
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, redirect_stdout
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path
from typing import Any

from toolchain.errors import PitError
from toolchain.extensions import COMPILED, GROUP, PACKAGE, build_folder
from toolchain.files import scratch_folder
from toolchain.native.tools import CC, find_tool, run_tool

_BATCHES = 12
# -O2 takes twice as long, and gains little. The code that mypyc writes relies on the two -f options that follow.
_C_FLAGS = ("-O1", "-fwrapv", "-fno-strict-aliasing", "-fPIC", "-fvisibility=hidden", "-DNDEBUG", "-w")
# An installer's environment has none of pit's libraries, which the compiled modules never use.
_MYPY_FLAGS = ("--config-file=", "--explicit-package-bases", "--follow-imports=silent", "--ignore-missing-imports")


def compile_extensions() -> Path:
    """Gives the build of the present sources, which replaces any other for this Python."""
    build = build_folder()
    if build.is_dir():
        return build
    headers = Path(sysconfig.get_path("include"))
    if not (headers / "Python.h").is_file():
        raise PitError(f"{headers} has no Python.h. To install it on Debian: sudo apt install python3-dev")
    compiler = (find_tool(CC), *_C_FLAGS, f"-I{headers}")
    build.parent.mkdir(parents=True, exist_ok=True)
    with build.parent.with_suffix(".lock").open("w") as lock, scratch_folder() as scratch:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if build.is_dir():
            return build
        print("compiling pit itself, which takes a minute or two", file=sys.stderr)
        for older in build.parent.iterdir():
            shutil.rmtree(older)
        unfinished = build.with_name("unfinished")
        _compile_c(compiler, _translate(scratch), scratch, unfinished)
        if build_folder() != build:
            raise PitError("pit's sources changed while they were being compiled: try again")
        return unfinished.rename(build)


def _translate(scratch: Path) -> list[Any]:
    """To C, as setuptools' extensions: first the library, then a stub for each module."""
    from mypyc.build import mypycify

    places = [PACKAGE.joinpath(*name.split(".")) for name in COMPILED]
    sources = [path for place in places for path in sorted(place.rglob("*.py")) or [place.with_suffix(".py")]]
    names = [str(path.relative_to(PACKAGE.parent)) for path in sources]
    arguments = [*_MYPY_FLAGS, f"--cache-dir={os.devnull}", *names]
    try:
        with chdir(PACKAGE.parent), redirect_stdout(io.StringIO()) as messages:
            return mypycify(arguments, multi_file=True, group_name=GROUP, target_dir=str(scratch))
    except SystemExit:
        faults = [line for line in messages.getvalue().splitlines() if ": warning: " not in line]
        raise PitError("\n".join([*faults, "mypyc failed"])) from None


def _compile_c(compiler: tuple[str | Path, ...], extensions: list[Any], scratch: Path, build: Path) -> None:
    library, *stubs = extensions

    def link(name: str, inputs: list[str]) -> None:
        output = build.joinpath(*name.split(".")).with_suffix(EXTENSION_SUFFIXES[0])
        output.parent.mkdir(parents=True, exist_ok=True)
        run_tool([*compiler, "-shared", "-s", *inputs, "-o", output])

    def compile_together(number: int, sources: list[str]) -> str:
        output = str(scratch / f"{number}.o")
        includes = [f"-I{folder}" for folder in library.include_dirs]
        text = "".join(f'#include "{Path(source).relative_to(scratch)}"\n' for source in sources)
        run_tool([*compiler, *includes, "-c", "-xc", "-", "-o", output], text=text)
        return output

    modules = [source for source in library.sources if Path(source).name.startswith("__native_toolchain")]
    batches = [modules[first::_BATCHES] for first in range(_BATCHES)]
    batches += [[source] for source in library.sources if source not in modules]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = pool.map(compile_together, range(len(batches)), batches)
        linked_stubs = pool.map(lambda stub: link(stub.name, stub.sources), stubs)
        link(library.name, list(objects))
        list(linked_stubs)


if __name__ == "__main__":
    try:
        compile_extensions()
    except PitError as error:
        sys.exit(str(error))
