"""The C functions that the library calls as `$$name(...)`, one module for each area."""

from functools import cache
from importlib import import_module
from typing import Final

from toolchain.mcode.effects import PRIMITIVES, Op

_AREAS: Final = ("actors", "encodings", "numbers", "sound", "tables", "testing", "texts", "video")


@cache
def all_primitives() -> dict[str, Op]:
    import_module("toolchain.mcode.ops")
    for area in _AREAS:
        import_module(f"{__name__}.{area}")
    return PRIMITIVES
