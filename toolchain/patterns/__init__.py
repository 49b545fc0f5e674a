"""Compiles a pattern literal to the program that runtime/c/library/matcher.c runs."""

from toolchain.mcode.constants import StaticPattern
from toolchain.patterns.encode import encode_pattern
from toolchain.patterns.parse import parse_pattern


def compile_pattern(source: str, flags: str) -> StaticPattern:
    """Raises ValueError(message, offset). The offset counts from the start of `source`, through `/`, into `flags`."""
    tree = parse_pattern(source, flags)
    return StaticPattern(encode_pattern(tree), tree)
