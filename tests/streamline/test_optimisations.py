"""Output cannot show that an optimisation happened. Each claim here is made of the emitted code, and is shown to fail
when the part of the compiler that it rests on is broken on purpose."""

from collections import Counter
from typing import NamedTuple

import pytest

from tests.lanes import options_for
from toolchain import streamline
from toolchain.graph import Dominators, find_loops
from toolchain.mcode import kinds, ops
from toolchain.mcode.effects import Op
from toolchain.mcode.primitives.tables import FINDS
from toolchain.pipeline import compile_program
from toolchain.qbe.il import Call, Jump
from toolchain.qbe.lower import lower_program
from toolchain.qbe.rules import objects as lowering
from toolchain.reports.explain import explain
from toolchain.streamline import fold, specialise, stages
from toolchain.streamline.analysis import bounds, ceilings, control, facts, merges, origins, rules
from toolchain.streamline.analysis.solver import Solver
from toolchain.streamline.calls import inline
from toolchain.streamline.objects import constructors, flattening, layouts
from toolchain.streamline.sharing import walk
from toolchain.streamline.specialise import arrays, fields_by_key, records, shapes, sums, texts
from toolchain.streamline.texts import shared_appends

OPTIONS = options_for("gba")


def compiled(tmp_path, source):
    path = tmp_path / "main.ce"
    path.write_text(source)
    return compile_program(path, OPTIONS)


def blocks_in_loops(functions):
    return [block for function in functions for block in find_loops(Dominators(function.blocks[0])) if not block.cold]


def hot_ops(program):
    return Counter(value.op.name for block in blocks_in_loops(program.functions) for value in block.body)


def hot_calls(program):
    blocks = blocks_in_loops(lower_program(program, OPTIONS).functions)
    return [each.args[0].name for block in blocks for each in block.body if isinstance(each, Call)]


def lacks(*names):
    return lambda program: bool(hot_ops(program)) and not any(hot_ops(program)[name] for name in names)


def has_one_test_before_its_barrier(program):
    blocks = blocks_in_loops(lower_program(program, OPTIONS).functions)
    barriers = [b for b in blocks if any(isinstance(i, Call) and i.args[0].name == "pit_barrier" for i in b.body)]
    if len(barriers) != 1 or len(barriers[0].preds) != 1:
        return False
    (storing,) = barriers[0].preds
    return storing.jump is Jump.JNZ and any(each.op == "storew" for each in storing.body)


def grows_out_of_line(program):
    cold = [value.op for f in program.functions for block in f.blocks if block.cold for value in block.body]
    return (
        hot_ops(program)["store_element"] == 1
        and not hot_calls(program)
        and bool({ops.PUSH, ops.SET_INDEX} & set(cold))
    )


def skipping(name):
    rounds = [[step for step in passes if step.__name__ != name] for passes in streamline.ROUNDS]
    return lambda patch: patch.setattr(streamline, "ROUNDS", rounds)


def replacing(owner, name, replacement):
    return lambda patch: patch.setattr(owner, name, replacement)


def without_rule(op: Op):
    return lambda patch: patch.setitem(specialise._RULES, op, lambda context, value: context.generic(value, -1))


def taking_all_for_pointers(patch):
    patch.setattr(origins.Origins, "kinds_of", lambda self, fact: fact.kinds | kinds.RECORD | kinds.HEAP)


class Claim(NamedTuple):
    source: str
    holds: object
    sabotage: object


VECTORS = """def Vec = {}
def vec = function(x, y) { def v = meme(Vec); v.x = x; v.y = y; return v }
Vec.plus = function(other) { return vec(this.x + other.x, this.y + other.y) }
def all = [{at: vec(0, 0)}, {at: vec(5, 5)}]
for (var i = 0; i < 999; i++) all[i & 1].at = all[i & 1].at.plus(vec(i, 1))
print(all[0].at.x)"""

CLAIMS = {
    "a rounded ratio of small whole numbers makes no fraction": Claim(
        "for (var i = 0; i < 99; i++) print(ceiling(i / 8), round(i / 3), floor(i * 0.75), i / 5 | 0, i ** 2)",
        lacks("num_divide", "num_multiply", "power"),
        replacing(fold, "divide_as_integers", lambda *_: None),
    ),
    "a push is inline and growth is out of line": Claim(
        "var a = []; var i = 0; while (i != 100) { a[] = i; i++ } print(a)", grows_out_of_line, without_rule(ops.PUSH)
    ),
    "a guarded store is inline": Claim(
        "def a = array(9, 0); var j = 0; for (var i = 0; i < 99; i++) { j = (j * 5 + 1) & 15; a[j] = i } print(a)",
        grows_out_of_line,
        without_rule(ops.SET_INDEX),
    ),
    "an immediate has no barrier": Claim(
        "def a = array(9, 0); for (var i = 0; i < 9; i++) a[i] = a[8 - i]; a[0] = 0.5; print(a)",
        lambda program: hot_ops(program)["store_element"] == 1 and "pit_barrier" not in hot_calls(program),
        taking_all_for_pointers,
    ),
    "an unproved value has one test over its barrier": Claim(
        "def a = array(2, 0), b = [7, [a]]; b[0] = 8; for (var i = 0; i < 99; i++) a[0] = b[i & 1]; print(a[0] == 1)",
        has_one_test_before_its_barrier,
        replacing(lowering, "test_value", lambda context, *_: lowering.Comparison("eq", 0, 0)),
    ),
    "a comparison with the length is the bounds check": Claim(
        "def a = [1]; a[] = 2; var s = 0; for (var i = 0; i < length(a); i++) s = s ^ a[i]; print(s)",
        lambda program: not any(block.cold for function in program.functions for block in function.blocks),
        lambda patch: (patch.setattr(bounds._Search, "is_below_length", lambda *_: False), skipping("share")(patch)),
    ),
    "a total of few small terms cannot overflow": Claim(
        "var s = 0; for (var y = 0; y < 99; y++) { for (var x = 0; x < 99; x++) s += x } print(s)",
        lacks("num_add"),
        replacing(control, "total_range", lambda *_: None),
    ),
    "a method of a constructed record is inlined, and its fields have fixed offsets": Claim(
        """def Point = {step() { this.x += this.speed }}
        def make = function(speed) { def p = meme(Point); p.x = 0; p.speed = speed; return p }
        def all = array(9, make)
        for (var i = 0; i < 9; i++) all[i].step()
        print(all[3].x)""",
        lacks("get_field", "get_method", "set_field", "call", "call_direct", "has_shape"),
        replacing(records, "_where", lambda *_: None),
    ),
    "a copy of a template keeps its fixed offsets": Claim(
        """def template = stone({hp: 3, x: 0}), all = array(9, () => record(template))
        for (var i = 0; i < 9; i++) all[i].x += all[i].hp
        print(all[3].x)""",
        lacks("get_field", "set_field", "has_shape"),
        lambda patch: (
            patch.setitem(rules.RULES, ops.COPY_RECORD, lambda *_: facts.unknown(kinds.RECORD)),
            replacing(merges, "_MOST_CASES", 0)(patch),
        ),
    ),
    "a key that is one of some literals is not looked up": Claim(
        """def stock = {wood: 1, ore: 2, fish: 3}, wanted = ["ore", "wood", "fish"]
        for (var i = 0; i < 99; i++) stock[wanted[i % 3]] += 1
        print(stock)""",
        lacks("get_index", "set_index"),
        replacing(fields_by_key, "_perfect_hash", lambda _: None),
    ),
    "a key made of numbers is never spelled": Claim(
        """def seen = {}
        for (var i = 0; i < 99; i++) seen[`${i & 7},${i >> 3}`] = true
        print(seen)""",
        lacks("to_text", "key_text", "set_index"),
        skipping("find_numerals"),
    ),
    "a key that is read and then written is sought once": Claim(
        """def counts = {}, words = array("a b a", " ")
        arrfor(words, word => { counts[word] = (counts[word] || 0) + 1 })
        print(counts)""",
        lambda program: sum(hot_ops(program)[op.name] for op in FINDS) == 1,
        skipping("share_entries"),
    ),
    "a printed record has a slot for a field that it gains": Claim(
        """def all = array(9, i => ({i}))
        for (var i = 0; i < 99; i++) all[i & 7].hits = (all[i & 7].hits || 0) + 1
        print(all)""",
        lacks("get_field"),
        lambda patch: (patch.setattr(layouts, "_MOST_IN_ORDER", 0), patch.setattr(layouts, "_FEW_RECORDS", 0)),
    ),
    "records that meet at a computed key have one shape": Claim(
        """def all = [{a: 1}, {b: 2, a: 3}, {c: 4}], names = ["a", "b", "c"]
        var n = 0
        for (var i = 0; i < 99; i++) if (names[i % 3] in all[i >> 6 | i & 1]) n++; else delete all[i & 1].a
        print(n)""",
        lacks("has_key", "delete_key", "has_shape", "was_made_as"),
        replacing(layouts, "_MOST_SHARED", 0),
    ),
    "a merge of known records is a literal": Claim(
        """var e = {x: 0, name: "bat"}
        for (var i = 0; i < 99; i++) e = object(e, {x: (e.x + i) & 255})
        print(e)""",
        lacks("merge_records", "new_record"),
        replacing(merges, "_MOST_CASES", 0),
    ),
    "a character that is only compared is never made": Claim(
        """def count = function(row) {
          var n = 0
          for (var i = 0; i < length(row); i++) if (row[i] == "#") n++
          return n
        }
        print(count("#.#"), count(text(12)))""",
        lambda program: hot_ops(program)["load_character"] and lacks("ascii_text")(program) and not hot_calls(program),
        skipping("use_code_points"),
    ),
    "a row of a literal map is read with no test": Claim(
        """def ROWS = ["#..#", ".##.", "....", "#...", "####", "..#.", ".#..", "...#", "##.."]
        var n = 0
        for (var i = 0; i < 32; i++) if (ROWS[i >> 2][i & 3] == "#") n++
        print(n)""",
        lambda program: hot_ops(program)["load_character"] == 1 and lacks("load_slot", "int_below")(program),
        replacing(texts, "is_ascii", lambda *_: False),
    ),
    "the class and case of a character need no call": Claim(
        """def letters = array(`Été ${9}`)
        var n = 0
        for (var i = 0; i < 99; i++) if (is_letter(letters[i % 5]) && lower(letters[i % 5]) == "t") n++
        print(n)""",
        lambda program: not hot_calls(program),
        replacing(fold, "expose_characters", lambda *_: None),
    ),
    "a text that a loop appends to grows in place": Claim(
        'var line = ""; for (var i = 0; i < 99; i++) line += "#."[i & 1]; print(line)',
        lambda program: hot_ops(program)["push_character"] and lacks("text_concat", "text_seal")(program),
        skipping("append_in_place"),
    ),
    "so does one that functions share": Claim(
        """var out = ""
        def emit = function(depth) { out += "<>"; if (depth > 0) emit(depth - 1) }
        for (var i = 0; i < 99; i++) emit(i & 3)
        print(out)""",
        lambda program: any(value.op is ops.TEXT_EXTEND for f in program.functions for value in f.values()),
        replacing(shared_appends, "_append_to", lambda *_: None),
    ),
    "any text is compared with a character by its address": Claim(
        """def words = use("json").decode('["a", "bc"]')
        var n = 0
        for (var i = 0; i < 99; i++) if (words[i & 1] == "a") n++
        print(n)""",
        lacks("text_equal"),
        replacing(fold, "is_unique", lambda *_: False),
    ),
    "a callback is inlined and what it captures is not allocated": Claim(
        """def total = function(a) { var s = 0; arrfor(a, n => { s += n }); return s }
        for (var i = 0; i < 99; i++) print(total([i, 2]) > 0)""",
        lacks("new_function", "new_cell", "call_back", "call_direct"),
        replacing(inline.Inliner, "run", lambda _: None),
    ),
    "a record that does not escape is not allocated": Claim(
        """def add = (a, b) => ({x: a.x + b.x, y: a.y + b.y})
        var s = 0, p = null
        for (var i = 0; i < 99; i++) { p = add({x: i, y: 1}, {x: 2, y: i}); if (i & 1) p.y++; s += p.y }
        print(s)""",
        lacks("new_record"),
        lambda patch: (skipping("replace_scalars")(patch), patch.setattr(stages, "unpack_tuples", lambda *_: None)),
    ),
    "a record that a loop replaces is not allocated": Claim(
        """var at = {x: 0, y: 0}
        for (var i = 0; i < 99; i++) at = i & 1 ? {x: at.y, y: i} : {x: at.x ^ i, y: at.y}
        print(at)""",
        lacks("new_record"),
        skipping("unpack"),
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
    "a range that is only walked is not made": Claim(
        """def range = n => array(n, i => 2 + i)
        for (var n = 0; n < 99; n++) if (every(range(n), d => 97 % d != 0)) print(n)""",
        lacks("filled_array", "blank_array", "load_element"),
        skipping("drop_counts"),
    ),
    "a vector in a field is not allocated": Claim(VECTORS, lacks("new_record"), skipping("flatten")),
    "nor is one that is also changed in place": Claim(
        VECTORS.replace("for (", "all[length(all) - 1].at.y = 3\nfor ("),
        lacks("new_record"),
        replacing(flattening, "find_part_uses", lambda *_: None),
    ),
    "methods that are added to a prototype are constants": Claim(
        VECTORS,
        lacks("new_record"),
        lambda patch: (patch.setattr(constructors, "_publish_late", lambda _: None), skipping("gather_methods")(patch)),
    ),
    "the fields of a record that is made once need no pointer": Claim(
        """def game = {score: 0, lives: 3}
        def hit = function(n) { game.score ^= n + game.lives; game.lives ^= 1 }
        def play = function() { for (var i = 0; i < 99; i++) hit(i) }
        play(); play(); print(game.score)""",
        lacks("store_slot"),
        replacing(stages, "move_singletons", lambda *_: None),
    ),
    "each key of a table of states leads straight to its own code": Claim(
        """def STATES = {up: {step: n => n > 9 ? "down" : "up"}, down: {by: 2, step: n => n & 1 ? "up" : "down"}}
        var state = "up"
        for (var i = 0; i < 999; i++) state = STATES[state].step(i)
        print(state)""",
        lambda program: hot_ops(program)["same"] <= 2 and lacks("load_slot", "load_element")(program),
        replacing(fold, "_MOST_OBJECT_CASES", 0),
    ),
    "a tag in a long constant table tells what the other fields hold": Claim(
        f"""def CODE = [{'{op: "add", arg: 1}, {op: "add", arg: 2}, {op: "say", arg: "a"}, ' * 4}]
        var s = 0
        arrfor(CODE, each => {{ if (each.op == "add") s ^= each.arg }})
        print(s)""",
        lacks("is_kind"),
        replacing(origins, "_MOST_SORTS", 0),
    ),
    "records of several shapes share an offset for a shared field": Claim(
        """def heir = meme({kind: "b"})
        heir.x = 4
        def all = [{kind: "a", x: 1}, heir]
        for (var i = 0; i < 99; i++) all[i & 1].x += 1
        print(all)""",
        lambda program: hot_ops(program)["has_shape"] and lacks("get_field", "set_field")(program),
        replacing(shapes, "MOST_TESTS", 0),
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
    "a pipeline is one loop, and makes no array": Claim(
        """def units = array(50, i => ({hp: i & 3, power: i}))
        var s = 0, alive = null
        for (var t = 0; t < 99; t++) {
          alive = filter(units, u => u.hp > 0 && u.power != t)
          s ^= reduce(array(alive, u => ({hit: u.power * 2})), (sum, blow) => sum + blow.hit, 0) + length(alive)
        }
        print(s)""",
        lambda program: hot_ops(program)["new_record"] == 1 and lacks("has_room", "array_for_range")(program),
        skipping("fuse"),
    ),
    "what nothing writes to need not be made stone": Claim(
        """def point = (x, y) => stone({x, y}), all = array(9, i => point(i, 0))
        for (var i = 0; i < 99; i++) all[i % 9] = point(all[0].y, i)
        print(all[3].x)""",
        lacks("stone"),
        replacing(fold.Folder, "_may_notice_stone", lambda *_: True),
    ),
    "isa follows prototypes inline": Claim(
        """def Base = {hp: 1}, Child = meme(Base), all = array(9, i => meme(i & 1 ? Base : Child))
        var s = 0
        for (var i = 0; i < 99; i++) if (isa(all[i % 9], Child)) s ^= i
        print(s)""",
        lacks("proto"),
        without_rule(ops.PROTO),
    ),
    "a pair that is indexed only by constants is a record": Claim(
        """def queue = [["start", 0]]
        for (var i = 0; i < 99; i++) queue[] = ["step", queue[i][1] ^ i]
        print(queue[99][0])""",
        lacks("new_array"),
        skipping("find_pairs"),
    ),
    "a method that is added after a call is always there": Claim(
        """def Vec = {}
        def vec = function(x) { def v = meme(Vec); v.x = x; return v }
        Vec.ZERO = vec(0)
        Vec.plus = function(o) { return vec(this.x ^ o.x) }
        var s = 0
        for (var i = 0; i < 99; i++) s ^= vec(i).plus(vec(s)).x
        print(s, Vec.ZERO.x)""",
        lacks("new_record"),
        skipping("gather_methods"),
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
    "an array that a counted loop fills never grows": Claim(
        "def a = []; for (var i = 0; i < 99; i++) a[] = i; print(a)",
        lacks("has_room"),
        skipping("reserve_capacity"),
    ),
    "a queue that nothing else holds is not copied to drop its head": Claim(
        "var q = [1]; while (length(q) > 0) { if (q[0] < 99) q[] = q[0] + 1; q = array(q, 1) }; print(q)",
        lambda program: "pit_take_range" in hot_calls(program) and "pit_copy_range" not in hot_calls(program),
        skipping("shift_in_place"),
    ),
    "nor is one in a global": Claim(
        """var q = []
        def take = function() { def head = q[0]; q = array(q, 1); return head }
        def put = x => { q[] = x }
        for (var i = 0; i < 99; i++) { put(i); put(i); print(take()) }""",
        lambda program: any(value.op is ops.TAKE_RANGE for f in program.functions for value in f.values()),
        skipping("shift_in_place"),
    ),
    "an array that only a loop fills starts with ample room": Claim(
        "var a = [1]; while (a[length(a) - 1] < 99) a[] = length(a) * 7; print(length(a))",
        lambda program: any(v.op is ops.NEW_ARRAY and v.aux == 64 for f in program.functions for v in f.values()),
        skipping("widen_scratch_arrays"),
    ),
    "what a slice holds is known": Claim(
        "def a = array(9, i => i); for (var i = 0; i < 5; i++) print(array(a, i, 7)[1] + 3)",
        lambda program: all(value.op is not ops.ADD for f in program.functions for value in f.values()),
        lambda monkeypatch: monkeypatch.delitem(rules.RULES, ops.COPY_RANGE),
    ),
    "a short array of a known length is made inline": Claim(
        "for (var i = 0; i < 99; i++) print(array(4, i))",
        lambda program: "pit_filled_array" not in hot_calls(program),
        without_rule(ops.FILLED_ARRAY),
    ),
    "flags are stored as bytes": Claim(
        "def a = array(99, true); for (var i = 0; i < 99; i += 2) a[i] = false; print(a)",
        lambda program: any(
            i.op == "storeb" for f in lower_program(program, OPTIONS).functions for i in f.instructions()
        ),
        replacing(arrays, "_used_bytes", lambda _: 0),
    ),
    "go to the same function is a loop": Claim(
        "def down = function(n) { if (n == 0) return 0; go down(n - 1) }; print(down(9), down(10))",
        lambda program: not any(value.op is ops.GO for function in program.functions for value in function.values()),
        replacing(stages, "plan_tail_calls", lambda *_: set()),
    ),
}


@pytest.mark.parametrize("name", CLAIMS)
def test_claim_holds_and_can_fail(name, tmp_path, monkeypatch):
    claim = CLAIMS[name]
    assert claim.holds(compiled(tmp_path, claim.source))
    claim.sabotage(monkeypatch)
    assert not claim.holds(compiled(tmp_path, claim.source))


def test_the_body_of_a_program_is_not_run_at_build_time(tmp_path):
    program = compiled(tmp_path, "var s = 0; for (var i = 0; i < 5; i++) s += i; print(s)")
    assert hot_ops(program)["int_add"] == 2


def test_explain_names_the_line_and_the_cause(tmp_path):
    source = """def seen = {}
seen[lower("TOTAL")] = 1
var s = 0
for (var i = 0; i < 99; i++) {
  s = seen.total
  print(s, i / 3)
}"""
    assert explain(compiled(tmp_path, source)).splitlines() == [
        "main.ce:5: 'total' is looked up at run time: the record made at main.ce:1 gains that key later",
        "main.ce:6: arithmetic may be on fractions, which cost more than whole numbers",
    ]


def test_a_long_chain_of_tiny_functions_compiles(tmp_path):
    chain = "".join(f"def f{index + 1} = x => f{index}(x)\n" for index in range(700))
    program = compiled(tmp_path, f"def f0 = x => x + 1\n{chain}for (var i = 0; i < 9; i++) print(f700(i))")
    assert len(program.functions) < 700 // 10


def test_inference_of_a_table_of_methods_grows_with_its_length(tmp_path, monkeypatch):
    look_up, keys = Solver.look_up, []
    monkeypatch.setattr(Solver, "look_up", lambda *args: keys.append(args[2]) or look_up(*args))

    def look_ups(count):
        keys.clear()
        rows = "".join(f"n{index}: {{hp: {index}, act: e => e.hp + {index}}},\n" for index in range(count))
        compiled(tmp_path, f"def table = {{{rows}}}\narrfor(array(table), key => print(table[key].act(table[key])))")
        return len(keys)

    assert look_ups(200) < 5 * look_ups(50)
