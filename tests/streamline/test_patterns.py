"""Patterns that become code of their own, against Python's `re`."""

import json
import random
import re

import pytest

from tests.lanes import options_for
from toolchain.lanes import run_program
from toolchain.mcode.primitives.texts import MATCH_PATTERN
from toolchain.pipeline import compile_program
from toolchain.running import RunSettings

ATOMS = ["a", "a", "b", ".", "→", r"\d", r"\w", "[ab]", "[^a]", "[a-c1]", " ", "(?:ab|1|b )"]
REPEATS = ["", "", "", "*", "+", "?", "??", "*?", "+?", "{1,3}?", "{2}", "{2,}", "{0,2}"]
PLACES = [r"\b", r"\b", r"(?:\B(?=.))", "(?=a)", "(?![ab])", "(?<=[a1])", "(?<! )"]
PATTERNS_IN_EACH = 30


def sequence(chance, depth):
    def part():
        if depth and chance.random() < 0.3:
            branches = [sequence(chance, depth - 1) for _ in range(chance.randint(1, 2))]
            return chance.choice(["(", "(", "(?:"]) + "|".join(branches) + chance.choice([")", ")", ")?"])
        if chance.random() < 0.12:
            return chance.choice(PLACES)
        return chance.choice(ATOMS) + chance.choice(REPEATS)

    parts = [part() for _ in range(chance.randint(1, 3))]
    return "^" * (chance.random() < 0.2) + "".join(parts) + "$" * (chance.random() < 0.2)


def expected(source, text, start):
    found = re.compile("(?a)" + source.replace("$", r"\Z")).search(text, start % (len(text) + 1))
    return found and [found[0], *found.groups()]


@pytest.mark.parametrize(("seed", "lane"), [(0, "gba"), *((seed, "host") for seed in range(1, 6))])
def test_matches_as_python_does(tmp_path, seed, lane):
    chance = random.Random(seed)
    sources = [sequence(chance, 1) for _ in range(PATTERNS_IN_EACH)]
    texts = ["".join(chance.choices("aaabb1 \n→", k=chance.randint(0, 7))) for _ in range(40)]
    texts += ["a" * 40 + tail for tail in ("", "b", " ab")] + ["b " + "ab" * 20 + "1 a"]
    path = tmp_path / "main.ce"
    lines = ['def json = use("json")', f"def TEXTS = {json.dumps(texts, ensure_ascii=False)}"]
    start = "(i & 4 ? i : 0) % (length(line) + 1)"
    lines += [
        f"print(json.encode(array(TEXTS, (line, i) => extract(line, /{each}/, {start})), false))" for each in sources
    ]
    path.write_text("\n".join(lines), "utf-8")
    options = options_for(lane)
    program = compile_program(path, options)

    blocks = [block for function in program.functions for block in function.blocks if not block.cold]
    assert sum(value.op is MATCH_PATTERN for block in blocks for value in block.body) < PATTERNS_IN_EACH / 3
    answers = run_program(program, options, RunSettings()).stdout.decode().splitlines()
    for source, answer in zip(sources, answers, strict=True):
        wanted = [expected(source, text, index if index & 4 else 0) for index, text in enumerate(texts)]
        assert json.loads(answer) == wanted, source
