"""Seeded random calls of the library, with Python's answers. Each test is one program, run under stress and ASan."""

import json
from random import Random

from tests.lanes import options_for
from toolchain.lanes import build_and_run
from toolchain.running import RunSettings


def check(tmp_path, prelude, calls):
    """Each call is an expression and the value that it must have."""
    source = tmp_path / "calls.ce"
    source.write_text(prelude + "".join(f"\nprint([{expression}])" for expression, _ in calls), "utf-8")
    result = build_and_run(source, options_for("host-O0-stress-asan"), RunSettings())
    assert (result.status, result.stderr) == (0, b"")
    for (expression, expected), line in zip(calls, result.stdout.splitlines(), strict=True):
        assert json.dumps(json.loads(line)) == json.dumps([expected]), expression


def literal(value):
    return json.dumps(value, ensure_ascii=False)


def random_text(random, most, alphabet="aab ,é→"):
    return "".join(random.choices(alphabet, k=random.randint(0, most)))


def random_value(random, depth):
    members = range(random.randint(0, 3))
    match random.randrange(5 if depth else 3):
        case 0:
            return random.choice([None, True, False, random.randint(-999, 999), random.randint(-9, 9) + 0.5])
        case 1 | 2:
            return random_text(random, 6, 'ab"\\\n\x01/é→😀')
        case 3:
            return [random_value(random, depth - 1) for _ in members]
    return {random_text(random, 2): random_value(random, depth - 1) for _ in members}


def python_decode(text):
    try:
        return json.loads(text)
    except ValueError:
        return "refused"


def test_json(tmp_path):
    random = Random(1)
    calls = []
    for _ in range(60):
        value = [random_value(random, 3), {"k": random_value(random, 2)}]
        text = json.dumps(value, ensure_ascii=random.random() < 0.5, indent=random.choice([None, 1]))
        calls.append((f"decode({literal(text)})", value))
        calls.append(
            (f"json.encode({literal(value)}, 2, (k, v) => v)", json.dumps(value, ensure_ascii=False, indent=2))
        )
        # Damage stays clear of digits and escapes, where Python allows more numbers and half surrogates.
        whole = literal(value)
        place = random.choice([index for index, character in enumerate(whole) if character in '[]{},:"'])
        damaged = whole[:place] + random.choice(["", *'[]{},:"']) + whole[place + 1 :]
        calls.append((f"decode({literal(damaged)})", python_decode(damaged)))
    prelude = """def json = use('json')
def decode = function(source) { return json.decode(source) } disruption { return "refused" }"""
    check(tmp_path, prelude, calls)


def test_texts(tmp_path):
    random = Random(2)
    calls = []
    for _ in range(40):
        text = random_text(random, 60, random.choice(["ab", "aab ,é→"]))
        part = random_text(random, 2, "ab,→") or "a"
        start = random.randint(0, len(text))
        found = text.find(part, start)
        # A slice of a longer text, so that the longer ones are views.
        both = f"text({literal(f'<{text}>')}, 1, -1), {literal(part)}"
        calls += [
            (f"search({both}, {start})", found if found >= 0 else None),
            (f"replace({both}, 'é!')", text.replace(part, "é!")),
            (f"sort(array({both}))", sorted(text.split(part))),
            (f"text(array({both}), '→')", "→".join(text.split(part))),
            (f"upper(reverse(trim({both})))", text.strip(part)[::-1].upper()),
        ]
    check(tmp_path, "", calls)


def test_sorting_texts(tmp_path):
    """Many start alike, and some lists are long enough for the indexes to crowd out the third character."""
    random = Random(9)
    calls = []
    for count in (2, 5, 13, 40, 200, 600):
        for alphabet in ("ab\0é", "abc→"):
            words = [random_text(random, 5, alphabet) for _ in range(count)]
            calls += [
                (f"sort({literal(words)})", sorted(words)),
                (f"sort(array({count}, i => i), {literal(words)})", sorted(range(count), key=words.__getitem__)),
            ]
    check(tmp_path, "", calls)
