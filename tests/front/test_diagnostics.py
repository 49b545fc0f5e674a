"""Each mistake gives one error, at the right place, with its fix."""

import re

import pytest

from toolchain.cli import main
from toolchain.syntax import lexer

# The source, with ‸ before the place of the error, and a part of the message or the hint.
MISTAKES = [
    ("‸let x = 1\nprint(x)", "write `var`"),
    ("‸const x = 1\nprint(x)", "write `def`"),
    ("‸switch (1) {\n  case 1: break\n}", "else if"),
    ("‸try {\n  print(1)\n} catch (e) {\n  print(e)\n}", "disruption {"),
    ("‸try {\n  print(1)\n}\ncatch (e) {\n  print(e)\n}", "disruption {"),
    ("‸throw 'no'", "write `disrupt`"),
    ("‸class A {\n  f() {}\n}\nprint(A)", "meme(prototype)"),
    ("var a = ‸new Thing()", "meme(prototype)"),
    ("for (var k ‸in {}) print(k)", "array(record)"),
    ("var k = 0\nfor (k ‸of []) print(k)", "arrfor"),
    ("for (const k ‸of []) print(k)", "arrfor"),
    ("print(1 ‸=== 1)", "write `==`"),
    ("var a = 1\nprint(a‸!==1)", "write `!=`"),
    ("print(‸typeof 1)", "is_number"),
    ("print(‸undefined)", "write `null`"),
    ("var a = {}\nprint(a‸?.b)", "a field of null is null"),
    ("var a? = {}\nprint(a‸?.b)", "Pit has no `?.`"),
    ("print([{}][0]‸?.b)", "Pit has no `?.`"),
    ("print(null ‸?? 1)", "a == null ? b : a"),
    ("var a = 1\nprint(‸a??1)", "a == null ? b : a"),
    ("print([‸...[1]])", "array(a, b)"),
    ("def f = (‸...rest) => 1", "Pit has no `...`"),
    ("var ‸{x, y} = {}\nprint(x)", "no destructuring"),
    ("print({} ‸instanceof 1)", "isa(value, prototype)"),
    ("‸import {a} from 'b'\na()", "use('path/name')"),
    ("‸export function f() {}", "use('path/name')"),
    ("‸-- move the ball\nprint(1)", "a comment starts with `//`"),
    ("-- ‸enemies\nprint(1)", "a comment starts with `//`"),
    ("if (1 ‸~= 2) print(1)", "write `!=`"),
    ("print('a' ‸.. 'b')", "with a template"),
    ("print(‸#[1])", "length(x)"),
    ("var a = 1, b = 2\n‸a, b = b, a", "no multiple assignment"),
    ("def p = {}\n‸p:jump()", "`p.jump()`"),
    ("def f‸(x) { return x }", "`def f = function(a, b)"),
    ("print(‸sin(1))", "math.sine(angle)"),
    ("print(‸btn(0))", "gba.held"),
    ("def gba = use('gba')\n‸gba.eachFrame(null)", "did you mean `each_frame`?"),
    ("def math = use('math/radians')\n‸math.floor(1)", "needs no prefix"),
    ("def random = use('random')\n‸random.int(3)", "it has random, random_whole, seed"),
    ("use('gba').rect(1, 2, 3, 4, ‸0xFF)", "it is `rect(x, y, width, height)`"),
    ("def RED = 0xFF0000\nuse('gba').text('a', 1, 2, ‸RED)", "with any of color, shadow"),
    ("def update = function() { return }\nuse('gba').each_frame(‸update())", "leave out the parentheses"),
    ("use('gba').each_frame(‸dt => print(dt))", "passes no arguments"),
    ("def ball = {x: 0, y: 0, w: 4, h: 4}\nuse('gba').move_x(null, ‸ball, 1)", "a box needs `width`"),
    ("‸console.log(1)", "print(...)"),
    ("print(‸Math.floor(1))", "math/radians"),
    ("print(‸json.encode(1))", "def json = use('json')"),
    ("var a = 1\nprint(‸a?1:2)", "put spaces"),
    ("var a = 1\nprint(‸a? 1 : 2)", "put spaces"),
    ("var a = 1\n‸a?print(1):print(2)", "put spaces"),
    ("var score = 1\nprint(‸scroe)", "did you mean `score`?"),
    ("‸prnt(1)", "did you mean `print`?"),
    ("‸total = 1", "var total = null"),
    ("def f = function() { retrun ‸1 }", "did you mean `return`?"),
    ("var ‸x\nprint(x)", "var x = null"),
    ("var ‸go = 1", "reserved word"),
    ("if (true) { ‸var x = 1 }\nprint(x)", "put `var x = null` at the top"),
    ("while (true) ‸def x = 1", "cannot be declared inside"),
    ("{ ‸function f() {} }", "cannot be declared inside"),
    ("print(‸x)\nvar x = 1", "before its declaration on line 2"),
    ("‸f()\nfunction f() {}", "move the declaration above"),
    ("var length = ‸length([])", "hides the outer `length`"),
    ("var x = 1\nvar ‸x = 2", "already declared on line 1"),
    ("def i = 1\nfor (var ‸i = 0; false;) ;", "already declared on line 1"),
    ("def f = function(a) { var ‸a = 1 }", "already a parameter"),
    ("def f = (a, ‸a) => 1", "two parameters"),
    ("def f = (a, b, c, d, ‸e) => 1", "at most 4 parameters"),
    ("def x = 1\n‸x++", "declare it with `var` on line 1"),
    ("def f = function(a) { ‸a = 1 }", "is a parameter"),
    ("def f = function() { function g() { ‸g = 1 } }", "is a `def`"),
    ("‸print = 1", "is an intrinsic"),
    ("‸1 = 2", "write `==`"),
    ("var a = []\n‸a[] += 1", "plain `=`"),
    ("var a = 1\ndelete ‸a", "delete r.key"),
    ("def f = function() {\n  ‸return\n  1 + 2\n}", "same line as `return`"),
    ("def f = function(a) {\n  if (a) ‸return\n    a + 2\n}", "same line as `return`"),
    ("‸return 1", "a program returns nothing"),
    ("‸break", "not inside a loop"),
    ("while (true) print(() => { ‸continue })", "not inside a loop"),
    ("outer: while (true) break ‸outre", "did you mean `outer`?"),
    ("def f = x => {‸a: x}", "x => ({a: x})"),
    ("def f = function() { ‸go f() } disruption {}", "write `return`"),
    ("def f = function() { go ‸1 }", "needs a call"),
    ("disrupt ‸'why'", "carries no value"),
    ("print(1)\n‸disruption {}", "closing brace of a function"),
    ("print([1].‸length)", "write `length([1])`"),
    ("def list = []\nlist.‸push(1)", "write `list[] = value`"),
    ("def f = () => word.‸slice(1)\ndef word = 'w'", "text(word, from, to)"),
    ("def n = 1\nn.‸x = 2", "is a number"),
    ("def f = () => 1\nprint(f.‸name)", "is a function"),
    ("array.‸map([], 1)", "array.sort"),
    ("print({‸1: 2})", 'write "1"'),
    ("print(-2 ‸** 2)", "(-a) ** b"),
    ("print(‸1073741824)", "too large"),
    ("print(‸0x100000000 & 1)", "too large"),
    ("print(‸1e-20)", "become zero"),
    ("print(‸1e999999999)", "too many digits"),
    ("print(‸010)", "0o17"),
    ("print(‸3px)", "not a number"),
    ("print(‸'open)", "does not end"),
    ("print(‸`open)", "never ends"),
    ("print(1) ‸/* open", "never ends"),
    ("print('‸\\ud800')", "names no character"),
    ("print(‸\u201chi\u201d)", "straight quotes"),
    ("‸# note to self", "starts with `//`"),
    ("print(/a‸(/)", "("),
    ("print(1, 2\n‸print(3)", "the `(` on line 1 is still open"),
    ("if (true) ‸{\n  print(1)\n", "never closed"),
    ("def f = function() {\n  if (true) ‸{\n    print(1)\n", "never closed"),
    ("def f = function() {\n  if (true) ‸{\n    print(1)\n}\nprint(2)", "never closed"),
    ("print({a: 1 ‸b: 2})", "put a comma"),
    ("arrfor([], log.‸error)", "value => log.error(value)"),
    ("print(1)\n‸}", "closes nothing"),
    ("if ‸true { print(1) }", "in parentheses"),
    ("var name = 'a'\nuse(‸name)", "literal text"),
    ("var load = ‸use", "use('path/name')"),
    ("‸$contact(null, {})", "networking is not supported"),
    ("‸$portal(null, 80)", "networking is not supported"),
    ("‸$$length([])", "not declared"),
]


def places(message):
    return re.findall(r"^(\S+:\d+:\d+): ", message, re.MULTILINE)


@pytest.mark.parametrize(("marked", "part"), MISTAKES)
def test_mistake(errors, marked, part):
    lines_before = marked.partition("‸")[0].split("\n")
    message = errors(marked.replace("‸", ""))
    assert places(message) == [f"main.ce:{len(lines_before)}:{len(lines_before[-1]) + 1}"], message
    assert part in re.sub(r"(?m)^ *\d* \|.*", "", message)


def test_the_caret_is_under_the_place_whatever_comes_before(errors):
    assert errors("\tprint('日本', scor)\nvar score = 1").split("\n") == [
        "main.ce:1:14: `scor` is not declared",
        " 1 |     print('日本', scor)",
        "   |                   ^^^^",
        "   = did you mean `score`?",
    ]


def test_one_run_reports_errors_of_every_kind_and_file(errors):
    source = "var a = (1 +\nvar b = 2 2\nprint(a, b, c)\nuse('lib')\ndef f = function() {\n  let d = ]\n  e\n}"
    message = errors(source, {"lib.cm": "return nothing"})
    assert places(message) == [
        *("main.ce:2:1", "main.ce:2:11", "main.ce:3:13", "main.ce:6:3", "main.ce:6:11", "main.ce:7:3"),
        "lib.cm:1:8",
    ]
    assert message.endswith("7 errors")


def test_a_flood_of_errors_is_cut_short(errors):
    message = errors("unknown\n" * 1000)
    assert len(places(message)) == 20
    assert message.endswith("stopped after 20 errors")


def test_only_the_near_part_of_a_long_line_is_shown(errors):
    message = errors(f"print([{'1, ' * 9000}oops, {'1, ' * 9000}])")
    _, line, carets, _ = message.split("\n")
    assert len(line) < 120
    assert line[carets.index("^") :].startswith("oops")


def test_a_literal_is_judged_by_the_number_model(build, errors):
    assert build("print(4e9, 0.00001)", numbers="nan64").numbers == "nan64"
    assert "become zero in the fixed model" in errors("print(0.00001)", numbers="fixed")


@pytest.mark.parametrize(("encoding", "place"), [("latin-1", "2:11"), ("utf-16", "1:1")])
def test_another_encoding_is_named(errors, encoding, place):
    assert errors("\nprint('café')".encode(encoding)).startswith(f"main.ce:{place}: this file is not UTF-8")


def test_check_reports_and_writes_nothing(tmp_path, capsys):
    (tmp_path / "good.cm").write_text("return {a: 1}")
    (tmp_path / "bad.ce").write_text("print(use('good').a, b)")
    assert main(["check", str(tmp_path / "good.cm")]) == 0
    assert main(["check", str(tmp_path / "bad.ce")]) == 1
    assert "bad.ce:1:22: `b` is not declared" in capsys.readouterr().err
    assert main(["check", str(tmp_path / "absent.ce")]) == 1
    assert "absent.ce: cannot read this file" in capsys.readouterr().err
    assert sorted(path.name for path in tmp_path.iterdir()) == ["bad.ce", "good.cm"]


def test_the_lexer_has_no_possessive_group():
    """The Python of Debian 12, which is 3.11.2, matches them wrongly."""
    patterns = [each.pattern for each in vars(lexer).values() if isinstance(each, re.Pattern)]
    assert patterns and not any(re.search(r"\)[*+?]\+", each) for each in patterns)
