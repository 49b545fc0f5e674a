"""Claims about numbers, nulls, loops and calls."""

from tests.streamline.claims.checks import (
    Claim,
    blocks_in_loops,
    hot_calls,
    hot_ops,
    lacks,
    replacing,
    skipping,
    without_rule,
)
from toolchain.mcode import kinds, ops
from toolchain.streamline import fold, stages
from toolchain.streamline.analysis import ceilings, control
from toolchain.streamline.calls import inline
from toolchain.streamline.handlers import plan
from toolchain.streamline.sharing import walk
from toolchain.streamline.specialise import sums

_GUARDED_SUM = """def guarded = function(n) {
  var i = 0
  for (i = 0; i < 50; i++) if (i * 3 == n) disrupt
} disruption { return i }
for (var n = 0; n < 99; n++) print(guarded(n))"""

CLAIMS = {
    "a busy handler is reached by a return": Claim(
        """def check = function(n) { if (n & 1) disrupt; return n }
        def guarded = function(n) { return check(n) + 1 } disruption { return n }
        for (var i = 0; i < 99; i++) print(guarded(i))""",
        lacks("attempt", "new_function"),
        skipping("call_bodies"),
    ),
    "a handler's variables need no cells": Claim(
        _GUARDED_SUM,
        lacks("new_cell", "call_direct", "store_slot"),
        replacing(stages, "join_handlers", lambda *_: None),
    ),
    "a counter that a handler sees keeps its range": Claim(
        _GUARDED_SUM, lacks("num_add", "add_overflows"), skipping("unshare_variables")
    ),
    "a function with a handler is copied whole for unlike callers": Claim(
        """def total = function(list) {
          var sum = 0
          for (var i = 0; i < length(list); i++) sum += list[i] == 2 ? 0 : 1
          return sum
        } disruption { return -1 }
        for (var n = 0; n < 99; n++) print(total(array(n, 2)), total(text(n)))""",
        lacks("is_kind", "get_index", "length"),
        skipping("clone_bodies"),
    ),
    "a handler round a long loop adds no tests to it": Claim(
        """def check = function(n) { if (n > 70) disrupt; return n < 2 ? 1 : check(n - 1) ^ check(n >> 9) }
        def game = function() { for (var i = 0; i < 99; i++) print(check(i)) } disruption { print("over") }
        game()""",
        lambda program: sum(function.catches for function in program.functions) == 1 and lacks("same")(program),
        replacing(plan, "_CATCH", 1e20),
    ),
    "a rounded ratio of small whole numbers makes no fraction": Claim(
        "for (var i = 0; i < 99; i++) print(ceiling(i / 8), round(i / 3), floor(i * 0.75), i / 5 | 0, i ** 2)",
        lacks("num_divide", "num_multiply", "power"),
        replacing(fold, "divide_as_integers", lambda *_: None),
    ),
    "a total of few small terms cannot overflow": Claim(
        "var s = 0; for (var y = 0; y < 99; y++) { for (var x = 0; x < 99; x++) s += x } print(s)",
        lacks("num_add"),
        replacing(control, "total_range", lambda *_: None),
    ),
    "a callback is inlined and what it captures is not allocated": Claim(
        """def total = function(a) { var s = 0; arrfor(a, n => { s += n }); return s }
        for (var i = 0; i < 99; i++) print(total([i, 2]) > 0)""",
        lacks("new_function", "new_cell", "call_back", "call_direct"),
        replacing(inline.Inliner, "run", lambda _: None),
    ),
    "a small hot function that loops is inlined": Claim(
        """def digits = function(n, base) { var count = 1; for (var m = n; m >= base; m = floor(m / base)) count++
          return count }
        var s = 0
        for (var i = 0; i < 999; i++) s ^= digits(i, 10) + digits(i, 2)
        print(s)""",
        lacks("call_direct"),
        replacing(inline, "_ROOM", 0),
    ),
    "what a wrapper wraps elsewhere does not slow it here": Claim(
        """def compose = (f, g) => x => f(g(x))
        def inner = compose(x => x & 7, x => x + 1), outer = compose(x => x ^ 3, inner)
        var s = 0
        for (var i = 0; i < 999; i++) s ^= outer(i)
        print(s)""",
        lacks("call_direct", "has_code"),
        skipping("choose_closures"),
    ),
    "each key of a table of states leads straight to its own code": Claim(
        """def STATES = {up: {step: n => n > 9 ? "down" : "up"}, down: {by: 2, step: n => n & 1 ? "up" : "down"}}
        var state = "up"
        for (var i = 0; i < 999; i++) state = STATES[state].step(i)
        print(state)""",
        lambda program: hot_ops(program)["same"] <= 2 and lacks("load_slot", "load_element")(program),
        replacing(fold, "_MOST_OBJECT_CASES", 0),
    ),
    "a helper that is given fractions elsewhere does not slow whole numbers": Claim(
        """def rotate = function(a) {
          def first = a[0]
          for (var i = 1; i < length(a); i++) a[i - 1] = a[i]
          a[length(a) - 1] = first
        }
        def whole = [1, 2, 3], parts = [0.5, 1.5]
        rotate(whole); rotate(parts)
        var s = 0
        for (var i = 0; i < 99; i++) s = s ^ whole[i % 3]
        print(s, parts)""",
        lacks("num_whole_divide"),
        skipping("clone"),
    ),
    "a test for null leaves the loop": Claim(
        """var level = null
        def load = function() { level = level ? null : {tiles: array(500, 1), count: 0} }
        def count = function() { for (var i = 0; i < 500; i++) level.count = level.count ^ level.tiles[i] }
        load(); count(); count(); print(level.count)""",
        lambda program: (
            not any(
                value.op is ops.IS_KIND and value.aux.wanted & kinds.OBJECT
                for block in blocks_in_loops(program.functions)
                for value in block.body
            )
        ),
        skipping("hoist"),
    ),
    "a variable that is declared null, and set before it is read, is never null": Claim(
        """var board = null
        def deal = function(n) { board = array(8, n) }
        def at = i => i < 0 ? 0 : at(i - 1) ^ board[i & 7]
        deal(1); print(at(20)); deal(2); print(at(30))""",
        lambda program: not any(block.cold for function in program.functions for block in function.blocks),
        skipping("drop_unseen_nulls"),
    ),
    "a range stops where the test that ends a recursion does": Claim(
        """def seen = array(9, 0)
        def visit = function(at) { if (at == 9) return; seen[at] = at; visit(at + 1); visit(at + 1) }
        visit(0); print(seen)""",
        lambda program: not any(block.cold for function in program.functions for block in function.blocks),
        replacing(ceilings.Ceilings, "raise_to", lambda *_: None),
    ),
    "a null that a later block would refuse is refused at once": Claim(
        """def all = array(9, i => i)
        var near = 0
        for (var i = 0; i < 999; i++) if (abs(all[i % 10] - i) < 8) near ^= 1
        print(near)""",
        lacks("num_subtract"),
        lambda patch: (skipping("require_early")(patch), skipping("thread_jumps")(patch)),
    ),
    "an index of several steps has one way out for null": Claim(
        """def all = array(9, i => i)
        var found = 0
        for (var i = 0; i < 999; i++) if (all[(all[i % 10] + 1) * 2 - 3] == 1) found ^= 1
        print(found)""",
        lacks("num_add", "num_multiply", "num_subtract"),
        replacing(sums.Trees, "_is_whole", lambda *_: False),
    ),
    "a loop over a short constant table is written out": Claim(
        """def STEPS = [[1, 0], [-1, 0], [0, 1], [0, -1]]
        var s = 0
        for (var i = 0; i < 99; i++) for (var d = 0; d < 4; d++) s ^= i * STEPS[d][0] + STEPS[d][1]
        print(s)""",
        lacks("load_element"),
        skipping("unroll"),
    ),
    "a load that a loop repeats leaves it": Claim(
        """def world = {gravity: 2}, speeds = array(9, 0)
        def fall = function() { for (var i = 0; i < 9; i++) speeds[i] = world.gravity }
        world.gravity = 3; fall(); fall(); print(speeds)""",
        lacks("load_slot", "load_global"),
        replacing(walk.Walk, "loops_to_leave", lambda *_: []),
    ),
    "division by a constant calls nothing": Claim(
        "var s = 0; for (var i = 0; i < 99; i++) s += i % 7 + floor(i / 10); print(s)",
        lambda program: hot_ops(program)["int_remainder"] == 1 and not hot_calls(program),
        without_rule(ops.REMAINDER),
    ),
    "go to the same function is a loop": Claim(
        "def down = function(n) { if (n == 0) return 0; go down(n - 1) }; print(down(9), down(10))",
        lambda program: not any(value.op is ops.GO for function in program.functions for value in function.values()),
        replacing(stages, "plan_tail_calls", lambda *_: set()),
    ),
}
