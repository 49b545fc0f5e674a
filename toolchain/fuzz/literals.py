"""The constants that the fuzzer writes: small ones, so that values meet, and the edges of each number model."""

import random

from toolchain.mcode.kinds import INT_MAX, INT_MIN


def _numbers(*values: float) -> list[str]:
    return [f"({value})" if value < 0 else str(value) for value in values]


_POWERS = (7, 8, 12, 15, 16, 17, 24, 29)
_EDGES = [sign * ((1 << power) + step) for power in _POWERS for step in (-1, 0, 1) for sign in (1, 1, -1)]
_ENDS = [end for step in (0, 0, 1, 2, 3, 5, 9, 20, 100) for end in (INT_MAX - step, INT_MIN + step)]
_SENSED = ("null", "number", "integer", "text", "array", "record", "function", "logical", "stone", "fit")

LITERALS = {
    "small": _numbers(0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 7, 8, 10, 13, -1, -1, -2, -3, -7),
    "trips": _numbers(0, 1, 2, 3, 3, 4, 4, 5, 5, 6),
    "many": _numbers(17, 33, 43, 64, 65),
    "slot": _numbers(0, 1, 2, 3),
    "size": _numbers(4, 4, 5, 6, 8),
    "step": _numbers(1, 1, 2, 3),
    "edge": _numbers(*_EDGES, *_ENDS, *_ENDS),
    "end": _numbers(*_ENDS),
    "base": _numbers(-4, 123, 125, 252, 32764, 65532, (1 << 24) - 3, INT_MAX - 6, INT_MAX - 5, INT_MIN, INT_MIN + 1),
    "factor": _numbers(2, 3, 5, 7, 10, 31, 100, 255, 256, 1000, 4097, 65536, -1, -2, -9, 1 << 26, 1 << 27, 1 << 28),
    "divisor": _numbers(1, 2, 2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 60, 100, 127, 256, 641, 1000, 65537, 1 << 29, INT_MAX),
    "modulus": _numbers(3, 7, 10, 16, 101, 128, 129, 256, 1000, 32768, 32769, 65521),
    "mask": _numbers(1, 3, 7, 15, 63, 127, 128, 255, 0xF0, 0x3FF, 0x7FFF, 0x8000, 0xFFFF, 0xFF00FF, INT_MAX),
    "narrow": _numbers(7, 63, 127, 127, 255, 32767, 32767, 65535),
    "tiny": _numbers(0, 0, 1, 2, 5, 64, 100, 126, 127),
    "wide": ["0xFFFFFFFF", "0x80000000", "0x7FFFFFFF", "0x40000000", "0xC0000000", "0xEDB88320", "0xFFFF0000"],
    "shift": _numbers(0, 1, 1, 2, 3, 4, 7, 8, 13, 15, 16, 24, 28, 29, 30, 31, 32, 33),
    "fraction": _numbers(
        0.5, 0.5, 0.25, 1.5, 2.5, -0.5, -1.75, 0.1, 3.14159, 0.001, 0.125, -0.0003, 99.99, 65535.5, 131071.75, -4096.125
    ),
    "word": ['""', '"a"', '"b"', '"ab"', '"x"', '"0"', '"né"', '"a longer text"'],
    "character": ['"a"', '"Z"', '"0"', '" "', '"é"', '"語"'],
    "numeral": ['"0"', '"1"', '"2"', '"-1"', '"01"', '"1,1"', '"0,-1"', '"1:0"', '"1--1"', '"0,0,0"', '"1.5"', '"k1"'],
    "prose": [
        '"Az az@[`{ 09\\t~"',
        '" a text that is long enough to be viewed "',
        '"one that is so long that what is joined to it shares its characters"',
        '"Éa ÿ, a byte for each of these characters"',
        '"\u212a, \u0131 and 語 make this one a wide text, 12"',
    ],
    "class": ["is_letter", "is_digit", "is_upper", "is_lower", "is_whitespace", "is_character"],
    "case": ["upper", "lower"],
    "scale": _numbers(0.5, 0.75, 1.5, -0.25, 0.1, 2.125),
    "bound": _numbers(4, 4, 16, 1000, 131071),
    "power": _numbers(2, 8, 32, 10),
    "sum": ["+", "+", "-"],
    "operator": ["+", "+", "-", "-", "*"],
    "arithmetic": ["+", "-", "*", "/", "/", "%", "%"],
    "order": ["<", "<=", ">", ">="],
    "compare": ["<", "<=", ">", ">=", "==", "!="],
    "equals": ["==", "!="],
    "bitwise": ["&", "|", "^"],
    "shifter": ["<<", ">>", ">>>"],
    "rounder": ["floor", "floor", "whole"],
    "rounding": ["floor", "ceiling", "round", "trunc"],
    "truth": ["true", "false"],
    "sensor": [f"is_{kind}" for kind in _SENSED],
}


def literal(name: str, rng: random.Random) -> str:
    """Mostly one from the list. The back end chooses instructions by a constant's bits, so some are any number."""
    if name in ("factor", "divisor", "mask", "edge") and rng.random() < 0.3:
        sign = rng.choice((1, -1)) if name in ("factor", "edge") else 1
        return _numbers(sign * (rng.getrandbits(rng.randint(3, 10 if name == "factor" else 30)) or 1))[0]
    if name == "fraction" and rng.random() < 0.2:
        return _numbers(rng.randint(-4000, 4000) / rng.choice((10, 64, 1000)))[0]
    return rng.choice(LITERALS[name])
