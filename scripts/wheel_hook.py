"""Adds the compiled form of the compiler to a wheel or an editable install, on a system that can make it."""

import sys
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CompileExtensions(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if sys.platform != "linux":
            return
        sys.path.insert(0, self.root)
        from toolchain.errors import PitError
        from toolchain.native.self_compile import compile_extensions

        try:
            build = compile_extensions()
        except PitError as error:
            self.app.display_warning(f"pit will run as plain Python, and so build more slowly: {error}")
            return
        if version != "editable":
            build_data.update(pure_python=False, infer_tag=True)
            build_data["artifacts"].append(f"/{build.relative_to(self.root)}/")
