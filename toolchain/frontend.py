"""Source files to mcode."""

import sys
from collections.abc import Sequence
from pathlib import Path

from toolchain.mcode.builder.program import build_program
from toolchain.mcode.ir import Program
from toolchain.numbers import model_named
from toolchain.resolve.modules import MAX_USE_DEPTH, load_units
from toolchain.syntax.cursor import MAX_NESTING
from toolchain.syntax.diagnostics import Diagnostics

# These stages recurse only into nesting and through `use`, and both have limits.
_MOST_FRAMES = 20 * MAX_NESTING * MAX_USE_DEPTH


def load_program(
    path: Path, numbers: str, log_channels: Sequence[str] = (), unit_tests: bool = False, optimise: bool = False
) -> Program:
    """Compile the program at `path`, or raise a PitError that shows every error in it."""
    model = model_named(numbers)
    diagnostics = Diagnostics()
    usual_limit = sys.getrecursionlimit()
    sys.setrecursionlimit(usual_limit + _MOST_FRAMES)
    try:
        programs = load_units(path, model, diagnostics, unit_tests)
        diagnostics.raise_if_any()
        return build_program(programs, model, diagnostics, log_channels, optimise)
    finally:
        sys.setrecursionlimit(usual_limit)
