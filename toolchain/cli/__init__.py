"""The `pit` command.

Each subcommand is the module of its name in this folder, imported only when it is chosen. It has two functions:
`configure(parser)` adds its arguments, and `run(arguments)` gives the exit status.
"""

import argparse
import atexit
import gc
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from toolchain.errors import InternalError, PitError
from toolchain.native.upkeep import trim_cache_hourly

COMMANDS = {
    "new": "make a project with a small game in it",
    "build": "write a ROM or an executable",
    "run": "build a program and run it",
    "test": "run a project's unit tests and golden tests",
    "profile": "say where a program's cycles go, by function, line and frame",
    "budget": "measure a program's memory and pauses under each compact profile",
    "check": "report a program's errors without building it",
    "parity": "check that a program does the same on this PC as on the console",
    "fuzz": "look for faults in pit itself, by running random programs in every lane",
    "audit": "check a ROM for what mGBA forgives and a console does not",
    "doctor": "show which tools are installed, and how to install the rest",
}
_BUILD_ONCE = ("build", "run")

# As a shell reports a process that SIGINT or SIGPIPE has ended.
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_COMPILER_FAULT = 70


def main(words: Sequence[str] | None = None) -> int:
    # The compiler makes many small objects and frees few, so Python's usual collections would only cost time.
    gc.set_threshold(200_000, 20, 100)
    if sys.stdout is None:  # it was closed, as by `>&-`
        return _PIPE_CLOSED
    try:
        status = _dispatch(list(sys.argv[1:] if words is None else words), owns_process=words is None)
        sys.stdout.flush()
        trim_cache_hourly()
        return status
    except PitError as error:
        print(error, file=sys.stderr)
        return 1
    except InternalError as error:
        if os.environ.get("PIT_TRACEBACK"):
            raise
        print(f"this is a fault in pit itself; please report it, with the program:\n{error}", file=sys.stderr)
        return _COMPILER_FAULT
    except KeyboardInterrupt:
        return _INTERRUPTED
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it once more as it exits
        if isinstance(error, BrokenPipeError):
            return _PIPE_CLOSED
        print(f"{error.filename or 'pit'}: {error.strerror or error}", file=sys.stderr)
        return 1


def _spare_collections(arguments: argparse.Namespace) -> None:
    """For a process that ends with its command. Freeing a large build's objects would take a third of its time."""
    atexit.register(gc.freeze)
    goes_on = getattr(arguments, "watch", False) or getattr(arguments, "window", False)
    if arguments.command in _BUILD_ONCE and not goes_on:
        gc.disable()


def _dispatch(words: list[str], owns_process: bool) -> int:
    parser = argparse.ArgumentParser("pit", description="Compiles Pit programs for the Game Boy Advance.")
    parser.add_argument("--version", action="store_true", help="show pit's version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        if words[:1] == [name]:
            import_module(f"{__name__}.{name}").configure(subparser)
    arguments = parser.parse_args(words)
    if owns_process:
        _spare_collections(arguments)
    if arguments.version:
        print(f"pit {_version()}")
    elif arguments.command is None:
        parser.print_help()
    else:
        return int(import_module(f"{__name__}.{arguments.command}").run(arguments))
    return 0


def _version() -> str:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version("pit")
    except PackageNotFoundError:
        return "(not installed)"
