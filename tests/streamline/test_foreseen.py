"""Text operations that are worked out at build time, against the runtime."""

import json
import random

import pytest

from tests.lanes import options_for
from tests.streamline.test_patterns import sequence
from toolchain.lanes import run_program
from toolchain.mcode.primitives.numbers import TEXT_TO_NUMBER
from toolchain.mcode.primitives.texts import (
    JOIN_PLAIN,
    MATCH_PATTERN,
    PIECE_OF,
    REPLACE_TEXT,
    SPLIT_AT_TEXT,
    TRIM_TEXT,
    UPPER_TEXT,
)
from toolchain.pipeline import compile_program
from toolchain.running import RunSettings

ON_WORDS = [
    "trim(a)", "trim(a, b)", "upper(a)", "lower(a)", "reverse(a)", "text(a, n)", "text(a, 1, n)", "text(a, n, -1)",
    "array(a, ' ')", "array(a, 'ab')", "array(a, b)", "array(a, ' ')[n]", "length(array(a, 'a'))", "search(a, b)",
    "starts_with(a, b)", "ends_with(a, b)", "replace(a, b, '<>')", "text(sort([a, b]), '+')", "text([a, n], ', ')",
    "`${a}:${n}`", "`${a[n]}${b[0]}!`", "`${upper(a[0])}${text(a, 1)}`", "`${number(a[0]) + n}${a[1]}`",
    "`${text(a, 0, n)}_${text(a, n + 1)}`", "`${lower(a[n])}${codepoint(a)}?`", "upper(text(trim(a), n - 1))",
]  # fmt: skip
ON_FORMS = ["format(a, [n, b])", "format(a, [null, [n]])", "format(a, {x: b, '0': n, '': 1})"]
NUMERALS = ["", "7", "007", "-12", "-0", "-", ".", "e", "3d6", "06:00", "x1", "1x", "0x1F", "12%", "{x}", "→1", "nan"]
ODD_NUMERALS = ["1e2", "1.5", "+3", " 4", "4 ", "1,000", "1_0", "99999", "1-2", "1e"]
FORMS = ["", "{0}", "a{1}b{0}{7}", "{{0}}", "}{1}{", "{01}→{1}"]
ODD_FORMS = ["{x}", "{}", "{0:h}", "{x}{0} {y}"]


def program_for(expressions, firsts, seconds):
    """Each list is read past its end too."""
    lists = [f"def {name} = {json.dumps(each, ensure_ascii=False)}" for name, each in (("A", firsts), ("B", seconds))]
    loops = (
        f"for (var i = 0; i <= {len(firsts)}; i++) for (var j = 0; j <= {len(seconds)}; j++) "
        "for (var n = -2; n < 4; n++)"
    )
    checks = [
        f"def check{number} = (a, b, n) => print([{each}])\n{loops} check{number}(A[i], B[j], n)"
        for number, each in enumerate(expressions)
    ]
    return "\n".join([*lists, *checks])


def optimised(tmp_path, source):
    """The operations that are left, if it prints what it does at -O0."""
    path = tmp_path / "main.ce"
    path.write_text(source, "utf-8")
    plain, options = options_for("mach")._replace(optimise=False), options_for("host")
    wanted = run_program(compile_program(path, plain), plain, RunSettings())
    program = compile_program(path, options)
    left = {value.op for function in program.functions for value in function.values()}
    assert wanted.status == 0
    assert run_program(program, options, RunSettings()).stdout.splitlines() == wanted.stdout.splitlines()
    return left


@pytest.mark.parametrize(("seed", "letters"), [(0, "aab1 Z\t"), (1, "ab7  \n"), (2, "ab Éß→\xa0")])
def test_words(tmp_path, seed, letters):
    chance = random.Random(seed)
    firsts = ["".join(chance.choices(letters, k=chance.randint(0, 6))) for _ in range(12)]
    left = optimised(tmp_path, program_for(ON_WORDS, firsts, ["a", "ab", " "] + [""] * seed))
    assert seed or not left & {TRIM_TEXT, UPPER_TEXT, PIECE_OF, SPLIT_AT_TEXT, REPLACE_TEXT, JOIN_PLAIN}


def test_numbers(tmp_path):
    assert TEXT_TO_NUMBER not in optimised(tmp_path, program_for(["number(a)"], NUMERALS, []))
    optimised(tmp_path, program_for([f'number("{each}")' for each in ODD_NUMERALS], [], []))


def test_formats(tmp_path):
    assert PIECE_OF not in optimised(tmp_path, program_for(ON_FORMS, FORMS, ["b"]))
    for form in ODD_FORMS:
        optimised(tmp_path, program_for(ON_FORMS, [form], ["b"]))


@pytest.mark.parametrize("seed", range(3))
def test_patterns(tmp_path, seed):
    chance = random.Random(seed)
    patterns = [sequence(chance, 1) for _ in range(25)] + [r"(?<word>[ab]+)(?<digit>\d)?"]
    firsts = ["".join(chance.choices("aaabb1 \n→", k=chance.randint(0, 7))) for _ in range(14)]
    optimised(tmp_path, program_for([f"extract(a, /{each}/)" for each in patterns], firsts, []))
    assert MATCH_PATTERN not in optimised(tmp_path, program_for([r"extract(a, /(\w+) +b?/)"], firsts, []))


def test_what_would_take_long_is_left_to_the_runtime(tmp_path):
    assert MATCH_PATTERN in optimised(tmp_path, program_for(["extract(a, /" + "a*" * 20 + "b/)"], ["a" * 60, "ab"], []))
    assert REPLACE_TEXT in optimised(tmp_path, program_for(["length(replace(a, 'a', a))"], ["a" * 100], []))
