"""`pit profile`: its figures against programs whose split is known, and its page in a browser's parser."""

import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests.lanes import options_for
from tests.sound.making import write_sine
from toolchain.lanes import UNLABELLED, run_program
from toolchain.pipeline import compile_program
from toolchain.profiler.run import sample_program
from toolchain.profiler.summary import summarise
from toolchain.running import RunSettings

# Each stage ends by printing, and mGBA gives the exact cycle of that.
STAGES = """\
def mix = (sum, n) => (sum * 31 + n) % 1009
def whole_numbers = function(count) {
  var sum = 1
  for (var i = 0; i < count; i++) sum = mix(sum, i)
  return sum
}
def fractions = function(count) {
  var sum = 0.5
  for (var i = 0; i < count; i++) sum = sum / 1.001 + 0.25
  return sum
}
def in_library = count => sort(array(count, i => (i * 7919) % 1000 + 0.5))[count - 1]
def fib = n => n < 2 ? n : fib(n - 1) + fib(n - 2)
def guarded = function() { return fib(20) } disruption { return 0 }
print(0)
print(whole_numbers(30000))
print(floor(fractions(4000)))
print(in_library(700))
print(guarded())
"""

GAME = """\
def gba = use('gba')
gba.music(use('hum.wav'))
var kept = null
def churn = function(count) {
  for (var i = 0; i < count; i++) kept = {i, next: i % 50 ? kept : null}
}
gba.each_frame(function() {
  churn(gba.frame() == 20 ? 20000 : 100)
  gba.text(kept.i, 4, 4)
})
"""


@pytest.mark.parametrize("configuration", ["gba", "gba-O0"])
def test_cycles_go_to_the_line_that_spent_them(configuration, tmp_path):
    (tmp_path / "stages.ce").write_text(STAGES)
    options = options_for(configuration)
    program = compile_program(tmp_path / "stages.ce", options)
    summary = summarise(sample_program("stages.ce", program, options, UNLABELLED, RunSettings()))
    printed = run_program(program, options).lines
    assert summary.samples.run.lines == printed  # to the cycle, so it is the same ROM and sampling does not disturb it
    lines = {row.line: row for row in summary.lines}
    for line, before, after in zip(range(16, 20), printed, printed[1:], strict=False):
        assert lines[line].total == pytest.approx(after.cycle - before.cycle, rel=0.02)
    functions = {row.function.name: row for row in summary.functions}
    assert {row.function.file for row in summary.functions} == {"stages.ce"}
    assert functions["mix"].own > 0.5 * functions["whole_numbers"].total  # inlined or not
    assert functions["fractions"].own == pytest.approx(lines[17].total, rel=0.02)  # with the routines in assembly
    assert functions["fib"].total == pytest.approx(lines[19].total, rel=0.02)  # once, however deep
    assert (lines[12].helper, lines[12].own > 0.9 * lines[18].total) == ("sort", True)


def test_a_games_frames_add_up(pit):
    Path("game.ce").write_text(GAME)
    write_sine("hum.wav", 440, 1)
    status, output, _ = pit("profile", "game.ce", "--frames", "60", "--json")
    report = json.loads(output)
    assert (status, report["late_frames"], len(report["frames"])) == (0, [20], 61)
    assert all(report["activities"].values())
    for number, frame in enumerate(report["frames"][2:], 2):
        work = sum(frame.values()) - frame["idle"] - frame["spare_collector"]
        assert (work > report["frame_budget"]) == (number == 20)
    assert sum(report["activities"].values()) == sum(sum(frame.values()) for frame in report["frames"])
    assert report["frames"][20]["collector"] > 0.5 * report["activities"]["collector"]
    assert report["lines"][0]["line"] == 5


def test_the_page_holds_the_source_as_text(pit):
    busy_line = "while (n < 9000) n += 1 + n % 7 // </table><img src=x>"
    Path("<b>.ce").write_text(f"var n = 1\n{busy_line}\nprint(n)\n$clock(() => 1)")
    status, output, _ = pit("profile", "--html", "<b>.ce")
    tags, texts = set(), []
    parser = HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.update([tag, *dict(attributes)])
    parser.handle_data = texts.append
    assert (status, "<b>.ce:2" in output) == (0, True)
    parser.feed(Path("<b>-profile.html").read_text())
    assert {"svg", "button", "table"} <= tags
    assert not tags & {"img", "src", "href", "link"}
    assert "Profile of <b>.ce" in texts
    assert any("</table>" in text for text in texts)


def test_vm_stats_takes_a_few_thousand_cycles(pit):
    Path("game.ce").write_text(
        "var frame = 0, stats = null\ndef tick = function() {\n  stats = $runtime.vm_stats()\n"
        "  if (frame++ == 999) print(stats)\n  $clock(tick)\n}\ntick()"
    )
    lines = json.loads(pit("profile", "game.ce", "--frames", "200", "--json")[1])["lines"]
    assert 500 < next(row["total"] for row in lines if row["line"] == 3) / 200 < 4000


def test_a_long_copy_in_assembly_goes_to_its_own_line(tmp_path):
    (tmp_path / "copies.ce").write_text("""\
def source = array(9000, i => i)
var sum = 0, copy = null
for (var round = 0; round < 20; round++) {
  copy = array(source)
  for (var i = 0; i < 30; i++) sum += copy[i]++
}
print(sum)
""")
    options = options_for("gba")
    program = compile_program(tmp_path / "copies.ce", options)
    cycles = sample_program("copies.ce", program, options, UNLABELLED, RunSettings()).cycles
    copying, adding = (
        sum(n for work, n in cycles.items() if work.calls and work.calls[-1].line == line) for line in (4, 5)
    )
    assert copying > 20 * adding > 0
