"""The pattern compiler and the matcher together, against Python's `re`."""

import re
import struct
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from toolchain.patterns import compile_pattern
from toolchain.patterns.parse import MAX_GROUPS

ANSWER = struct.Struct(f"<{1 + 2 * (1 + MAX_GROUPS)}i")
SEEDED = settings(max_examples=300, derandomize=True, deadline=None, database=None)


@pytest.fixture(scope="module")
def search(probe):
    with subprocess.Popen([probe], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:

        def ask(source, flags, text, start=0):
            program = compile_pattern(source, flags).program
            question = struct.pack(f"<{len(text) + 2}I", len(text), *map(ord, text), start)
            process.stdin.write(struct.pack("<I", len(program) // 4) + program + question)
            process.stdin.flush()
            matched, *bounds = ANSWER.unpack(process.stdout.read(ANSWER.size))
            groups = struct.unpack_from("<I", program)[0]
            return tuple(zip(bounds[::2], bounds[1::2], strict=True))[:groups] if matched else None

        yield ask
    assert process.returncode == 0


def joined(*parts):
    return st.tuples(*parts).map("".join)


ONE_CHARACTER = st.sampled_from(
    ["a", "b", "A", ".", "→", r"\d", r"\w", r"\s", r"\W", r"\n", r"\x61", "[ab]", "[^a]", r"[a-c\d]", r"[^\sb]", "[a-]"]
)
REPEAT = joined(st.sampled_from(["*", "+", "?", "{2}", "{1,}", "{0,2}", "{1,3}"]), st.sampled_from(["", "", "?"]))


def consuming(openers):
    """Patterns that never match nothing: what a repeat of an empty match means differs between languages."""

    def extend(inner):
        choice = st.lists(inner, min_size=1, max_size=3).map("|".join)
        group = joined(st.sampled_from(openers), choice, st.just(")"))
        repeated = joined(ONE_CHARACTER | group, REPEAT)
        anchor = st.sampled_from(["^", "$", r"\b", r"\B", "(?=a|b+1)", "(?!a(?=b))", "(?<=ab)", "(?<![ab])"])
        extra = repeated | anchor | inner
        return group | joined(inner, extra) | joined(extra, inner)

    return st.recursive(ONE_CHARACTER, extend, max_leaves=6)


@SEEDED
@given(
    joined(st.sampled_from(["", "", "a*|", "(b?)"]), consuming(["(", "(?:"])),
    st.sampled_from(["", "i", "m", "s", "ims"]),
    st.randoms(use_true_random=True),
)
def test_matches_as_python_does(search, source, flags, random):
    # Python's `$` also matches before a final line end.
    expected = re.compile(f"(?a{flags})" + (source if "m" in flags else source.replace("$", r"\Z")))
    for _ in range(25):
        text = "".join(random.choices("aaabbbAB1 \n→", k=random.randint(1, 10)))
        start = random.choice([0, 0, random.randint(0, len(text))])
        found = expected.search(text, start)
        assert search(source, flags, text, start) == (found and found.regs), text


@SEEDED
@given(st.text("ab()[]{}|*+?^$\\.-,:=!<>012udxk", max_size=10))
def test_any_source_runs_or_is_refused_at_a_place(search, source):
    try:
        found = search(source, "i", "ab1-ba")
    except ValueError as error:
        message, offset = error.args
        assert message
        assert 0 <= offset <= len(source)
    else:
        assert found is None or 0 <= found[0][0] <= found[0][1] <= 6


@pytest.mark.parametrize(
    ("source", "flags", "text", "span"),
    [
        ("", "", "", (0, 0)),
        ("(?:a*)*b", "", "aab", (0, 3)),
        ("(?:|a)*", "", "aa", (0, 2)),
        ("(?<=a+b|c)d", "", "bd aabd", (6, 7)),
        ("[^]", "", "\n", (0, 1)),
        ("[]", "", "a", None),
        ("a{,2}", "", "aa{,2}", (1, 6)),
        (r"\u{1F600}+", "u", "a😀😀", (1, 3)),
        ("[^é]", "i", "Éa", (1, 2)),
        ("(?:a+)+b", "", "a" * 20_000, None),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_corners_follow_javascript(search, source, flags, text, span):
    found = search(source, flags, text)
    assert (found and found[0]) == span


@pytest.mark.parametrize(
    ("source", "flags", "named", "offset"),
    [
        (r"(a)\1", "", "backreferences", 3),
        (r"a\p{L}", "", "property classes", 1),
        ("(?>a)", "", "atomic groups", 0),
        ("a++", "", "possessive", 2),
        ("(?i)a", "", "inline flags", 0),
        ("[[:alpha:]]", "", "POSIX", 1),
        ("(?=(a))", "", "capturing group inside a lookaround", 3),
        ("a", "iy", "sticky", 3),
        ("a(b", "", "never closed", 1),
        ("a)", "", "closes no group", 1),
        ("*a", "", "nothing comes before", 0),
        ("[z-a]", "", "out of order", 1),
        ("(?<n>a)(?<n>b)", "", "two groups", 7),
        ("(?:" * 1000, "", "at most 50 deep", 150),
        ("(a)" * 33, "", "at most 32", 96),
        ("(?:(?:(?:){999}){999}){999}", "", "steps", 0),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_refusals_name_the_construct(source, flags, named, offset):
    with pytest.raises(ValueError, match=named) as caught:
        compile_pattern(source, flags)
    assert caught.value.args[1] == offset
