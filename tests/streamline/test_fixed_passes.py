"""What the passes for `fixed` leave in a loop. Each claim is shown to fail without its pass."""

from collections import Counter

import pytest

from tests.lanes import options_for
from toolchain.graph import Dominators
from toolchain.pipeline import compile_program
from toolchain.qbe.lower import lower_program
from toolchain.streamline import stages

OPTIONS = options_for("gba", numbers="fixed")

ORBIT = """var x = 0, y = 0
def orbit = function(cr, ci) {
  var t = 0
  x = 0; y = 0
  for (var n = 0; n < 99; n++) { t = x * x - y * y + cr; y = 2 * x * y + ci; x = t; if (x * x + y * y > 4) break }
}
for (var c = -2; c < 1; c += 0.25) { orbit(c, c / 2); print(x) }"""

FALLING = """def all = array(9, i => ({y: i, speed: i / 4}))
for (var i = 0; i < 9; i++) all[i].y += all[i].speed
print(all[3].y)"""


def busiest_loop(tmp_path, source):
    """Counts the instructions of its usual path."""
    path = tmp_path / "main.ce"
    path.write_text(source)
    functions = lower_program(compile_program(path, OPTIONS), OPTIONS).functions
    loops = [loop for each in functions for loop in Dominators(each.blocks[0]).loops().values()]
    adding = [loop for loop in loops if not any(each.op == "call" for each in usual_path(loop))]
    return Counter(each.op for each in usual_path(max(adding, key=lambda loop: loop.header.weight)))


def usual_path(loop):
    return [each for block in loop.blocks if not block.cold for each in block.body]


@pytest.mark.parametrize("needed", ["merge_numbers", "copy_for_small_numbers"])
@pytest.mark.patches_compiler
def test_a_bounded_loop_has_no_long_products_or_overflow_tests(tmp_path, monkeypatch, needed):
    counts = busiest_loop(tmp_path, ORBIT)
    assert counts["mul"] == 5
    assert counts["mul_high"] == counts["add_overflows"] == 0
    monkeypatch.setattr(stages, needed, lambda function: None)
    assert busiest_loop(tmp_path, ORBIT)["mul_high"]


def test_a_private_field_is_not_packed(tmp_path):
    counts = busiest_loop(tmp_path, FALLING)
    assert counts["add_overflows"] == 1
    assert counts["xor"] == 0
    assert busiest_loop(tmp_path, FALLING + "; print(all)")["xor"]


@pytest.mark.patches_compiler
def test_no_number_is_tested_twice(tmp_path, monkeypatch):
    source = """def all = array(200, i => ({y: i, speed: i / 4}))
    for (var i = 0; i < 200; i++) { all[i].speed += 0.5; all[i].y += all[i].speed; if (all[i].y > 9) all[i].y = 0 }
    print(all[3].y)"""
    assert busiest_loop(tmp_path, source)["and"] == 2
    monkeypatch.setattr(stages, "add_side_exits", lambda function: None)
    assert busiest_loop(tmp_path, source)["and"] > 2
