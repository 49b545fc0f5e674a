"""The host lane: QBE IL through upstream's qbe and the system's C compiler, to an executable."""

from pathlib import Path

from toolchain.errors import InternalError
from toolchain.lanes import Cartridge
from toolchain.mcode.ir import Program
from toolchain.native.tools import QBE, ToolError, find_tool, run_tool
from toolchain.options import BuildOptions
from toolchain.pipeline import emit_qbe
from toolchain.running import RunResult, RunSettings
from toolchain.targets.host.mending import mend
from toolchain.targets.pc import link_executable, run_executable

SUFFIX = ""


def assembly(program: Program, options: BuildOptions) -> str:
    return run_qbe(emit_qbe(program, options))


def run_qbe(text: str) -> str:
    try:
        return mend(run_tool([find_tool(QBE)], text=text))
    except ToolError as error:
        raise InternalError(f"qbe refused the generated code:\n{error.output[:4000]}") from error


def build(program: Program, options: BuildOptions, output: Path, cartridge: Cartridge) -> str:
    link_executable(assembly(program, options), [module.path for module in program.native_modules], options, output)
    return ""


def run(built: Path, options: BuildOptions, settings: RunSettings) -> RunResult:
    return run_executable([built.absolute()], settings)
