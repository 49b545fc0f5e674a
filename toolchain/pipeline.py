"""The stages that the lanes share, in order: the front end, the rows of STAGES, then the texts that `--emit` prints.

Each stage is imported when first needed, so that a build starts quickly.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from toolchain.mcode.ir import Program
from toolchain.options import BuildOptions

AfterPass = Callable[[str], None]


class Stage(NamedTuple):
    """It changes the program in place, and reports each of its passes by name."""

    run: Callable[[Program, BuildOptions, AfterPass], None]
    is_wanted: Callable[[BuildOptions], bool]


def _split(program: Program, options: BuildOptions, after_pass: AfterPass) -> None:
    from toolchain.mcode.split import split_long_functions

    split_long_functions(program)
    after_pass("split_long_functions")


def _trace_nulls(program: Program, options: BuildOptions, after_pass: AfterPass) -> None:
    from toolchain.mcode.null_trace import trace_nulls

    trace_nulls(program)
    after_pass("trace_nulls")


def _streamline(program: Program, options: BuildOptions, after_pass: AfterPass) -> None:
    from toolchain.streamline import streamline

    streamline(program, options, after_pass)


STAGES = (
    Stage(_split, is_wanted=lambda options: options.target != "mach"),
    Stage(_trace_nulls, is_wanted=lambda options: options.trace_null),
    Stage(_streamline, is_wanted=lambda options: options.optimise),  # last: the others need the builder's operations
)


def compile_program(
    source: Path, options: BuildOptions, observe: Callable[[Program, str], None] | None = None
) -> Program:
    """Source to mcode. `observe` sees the program after each pass, with that pass's name."""
    from toolchain.frontend import load_program

    program = load_program(source, options.profile.numbers, options.log_channels, options.unit_tests, options.optimise)

    def after_pass(name: str) -> None:
        if observe:
            observe(program, name)
        if options.verify:
            from toolchain.mcode.verify import verify_program

            verify_program(program, name)

    after_pass("the builder")
    for stage in STAGES:
        if stage.is_wanted(options):
            stage.run(program, options, after_pass)
    return program


def emit_mcode(program: Program, options: BuildOptions) -> str:
    from toolchain.mcode.printer import format_program

    return format_program(program)


def emit_qbe(program: Program, options: BuildOptions) -> str:
    from toolchain.numbers import model_named
    from toolchain.qbe.lower import lower_program
    from toolchain.qbe.printer import print_module

    return print_module(lower_program(program, options), model_named(program.numbers).word_bytes)
