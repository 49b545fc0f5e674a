"""`pit doctor`: shows the tools that pit finds, and how to install the rest."""

import argparse
import sys
from collections.abc import Callable

from toolchain import extensions
from toolchain.assets.trackers import openmpt_version
from toolchain.errors import PitError
from toolchain.native import tools
from toolchain.native.tools import Tool
from toolchain.paths import cache_directory
from toolchain.targets.gba.emulator import mgba_place
from toolchain.targets.gba.window import find_desktop_mgba


def _compiler(path: object) -> str:
    return f"{path}, version {tools.run_tool([str(path), '-dumpversion']).strip()}"


# Each says what it found, or raises PitError.
_PROBES: dict[Tool, Callable[[], object]] = {
    tools.ARM_GCC: lambda: _compiler(tools.find_arm_tool("gcc")),
    tools.MGBA_LIBRARY: mgba_place,
    tools.MGBA_DESKTOP: find_desktop_mgba,
    tools.CC: lambda: _compiler(tools.find_tool(tools.CC)),
    tools.AR: lambda: tools.find_tool(tools.AR),
    tools.QBE: lambda: tools.find_tool(tools.QBE),
    tools.OPENMPT_LIBRARY: lambda: f"version {openmpt_version()}",
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The status is 1 if a ROM cannot be built. Every other tool is needed only for what its line says."


def run(arguments: argparse.Namespace) -> int:
    print(f"{'ok':7}  Python: {sys.executable}, version {sys.version.split()[0]}")
    form = "compiled by mypyc" if extensions.are_in_use() else "plain Python, which builds at under half the speed"
    print(f"{'ok':7}  pit itself: {form}")
    missing = []
    for tool, probe in _PROBES.items():
        try:
            print(f"{'ok':7}  {tool.name}: {probe()}")
        except (PitError, OSError) as error:
            missing.append(tool)
            _explain(tool, error)
    print(f"\nThe cache is {cache_directory()}")
    if missing:
        print("We have tried the Debian lines, on Debian 12 and 13 (that for mgba-qt only on 12).")
        print("We have not tried those for Ubuntu, macOS or Windows.")
    return 1 if tools.ARM_GCC in missing else 0


def _explain(tool: Tool, error: Exception) -> None:
    print(f"MISSING  {tool.name}, which {tool.purpose}")
    says_only_missing = str(error) == str(tool.missing())
    cause = error.__cause__ if says_only_missing else error
    if cause:
        print(f"           ({cause})")
    for system, line in tool.install_lines().items():
        print(f"           {system + ':':9}{line}")
