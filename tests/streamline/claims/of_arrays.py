"""Claims about arrays and their barriers."""

from tests.streamline.claims.checks import (
    OPTIONS,
    Claim,
    grows_out_of_line,
    has_one_test_before_its_barrier,
    hot_calls,
    hot_ops,
    lacks,
    replacing,
    skipping,
    taking_all_for_pointers,
    without_rule,
)
from toolchain.mcode import ops
from toolchain.mcode.builder import calls
from toolchain.qbe.lower import lower_program
from toolchain.qbe.rules import objects as lowering
from toolchain.streamline.analysis import bounds, narrowing, rules
from toolchain.streamline.specialise import arrays, context

CLAIMS = {
    "a push is inline and growth is out of line": Claim(
        "var a = []; var i = 0; while (i != 100) { a[] = i; i++ } print(a)", grows_out_of_line, without_rule(ops.PUSH)
    ),
    "a row that a loop fills grows once": Claim(
        """def rows = []
        for (var y = 0; y < 30; y++) { rows[y] = []; for (var x = 0; x < 40; x++) rows[y][x] = x ^ y }
        print(rows)""",
        lambda program: any(value.op is ops.PUSH_FIRST_OF for each in program.functions for value in each.values()),
        replacing(context, "find_fills", lambda *_: {}),
    ),
    "a search's arrays take the memory of the last search's": Claim(
        """def search = function(from) {
          def seen = array(40, false), queue = [from]
          for (var i = 0; i < length(queue); i++) if (!seen[queue[i]]) { seen[queue[i]] = true; queue[] = i * 7 % 40 }
          return length(queue)
        }
        for (var n = 0; n < 99; n++) print(search(n % 40))""",
        lambda program: hot_ops(program)["spare_array"] == hot_ops(program)["refill_spare"] == 1,
        skipping("use_spares"),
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
    "a range that is only walked is not made": Claim(
        """def range = n => array(n, i => 2 + i)
        for (var n = 0; n < 99; n++) if (every(range(n), d => 97 % d != 0)) print(n)""",
        lacks("filled_array", "blank_array", "load_element"),
        skipping("drop_counts"),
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
    "a list of curried stages is one loop, and makes nothing": Claim(
        """def pipe = fns => x => reduce(fns, (value, f) => f(value), x)
        def map = f => list => array(list, f), keep = f => list => filter(list, f)
        def add = a => b => a + b, above = a => b => b > a
        def sum = list => reduce(list, (a, b) => a + b, 0)
        for (var t = 0; t < 99; t++) print(pipe([map(add(t)), keep(above(t)), sum])(array(t, i => i)))""",
        lacks("new_function", "has_room", "filled_array", "call_direct"),
        skipping("unroll_stages"),
    ),
    "an array that a counted loop fills never grows": Claim(
        "def a = []; for (var i = 0; i < 99; i++) a[] = i; print(a)",
        lacks("has_room"),
        skipping("reserve_capacity"),
    ),
    "a queue that nothing else holds is not copied to drop its head": Claim(
        "var q = [1]; while (length(q) > 0) { if (q[0] < 99) q[] = q[0] + 1; q = array(q, 1) }; print(q)",
        lambda program: hot_ops(program)["drop_front"] == 1 and not hot_calls(program),
        skipping("reuse"),
    ),
    "a queue in a global is not copied to drop its head": Claim(
        """var q = []
        def take = function() { def head = q[0]; q = array(q, 1); return head }
        def put = x => { q[] = x }
        for (var i = 0; i < 99; i++) { put(i); put(i); print(take()) }""",
        lambda program: any(value.op is ops.TAKE_RANGE for f in program.functions for value in f.values()),
        skipping("reuse"),
    ),
    "a queue of points allocates none": Claim(
        """var q = [{x: 0, y: 0}], at = null
        for (var i = 0; i < 99; i++) { at = q[0]; q = array(q, 1); q[] = {x: at.x + 1, y: at.y - 1} }
        print(at.y)""",
        lambda program: lacks("new_record")(program) and hot_ops(program)["has_room"] == 1,
        skipping("flatten_arrays"),
    ),
    "an element that equals a number is inside its array": Claim(
        """def rows = array(2, () => array(9, 0))
        for (var i = 0; i < 99; i++) if (rows[i & 1][i - 20] == i - 30) rows[i & 1][i - 20] = 7""",
        lacks("load_slot"),
        replacing(narrowing, "_not_null_if_equal", lambda _: ()),
    ),
    "an array that only a loop fills starts with ample room": Claim(
        "var a = [1]; while (a[length(a) - 1] < 99) a[] = length(a) * 7; print(length(a))",
        lambda program: any(v.op is ops.NEW_ARRAY and v.aux == 64 for f in program.functions for v in f.values()),
        skipping("widen_scratch_arrays"),
    ),
    "a row that was pushed until it was long enough needs no checks": Claim(
        """def rows = array(9, n => { def row = []; while (length(row) < 9) row[] = length(row) ^ n; return row })
        for (var i = 0; i < 99; i++) print(rows[i & 7][i >> 4] & 1)""",
        lambda program: all(value.op is not ops.TO_BITS for f in program.functions for value in f.values()),
        skipping("finish_arrays"),
    ),
    "a literal that is pushed onto has room": Claim(
        "var a = null; for (var i = 0; i < 99; i++) { a = [i]; if (i & 1) a[] = 1; print(a) }",
        lambda program: any(v.op is ops.NEW_ARRAY and v.aux for f in program.functions for v in f.values()),
        without_rule(ops.NEW_ARRAY),
    ),
    "the least is found without a sort, in one loop": Claim(
        "def all = array(50, i => ({cost: i * 7 % 11})); for (var i = 0; i < 99; i++) print(sort(all, 'cost')[0].cost)",
        lacks("sorted", "filled_array"),
        skipping("search_for_least"),
    ),
    "keys that are known to be numbers are not checked": Claim(
        "def a = array(50, 7); for (var i = 0; i < 99; i++) print(sort(a))",
        lambda program: hot_ops(program)["int_add"] == 1,
        skipping("drop_counts"),
    ),
    "the result of a filter is made in line": Claim(
        "def a = array(50, i => i); for (var i = 0; i < 99; i++) print(filter(array(a, i & 7), x => x > i))",
        lambda program: "pit_array_for_range" not in hot_calls(program),
        without_rule(ops.ARRAY_FOR_RANGE),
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
    "an element is removed in place": Claim(
        """var deck = array(99, i => i)
        for (var i = 0; i < 40; i++) deck = array(array(deck, 0, i), array(deck, i + 1))
        print(deck[9])""",
        lambda program: hot_calls(program) == ["pit_take_without"],
        replacing(calls, "match_removal", lambda _: None),
    ),
    "a literal that is joined to an array is never made": Claim(
        """def base = [1, 2]
        var n = 0
        for (var i = 0; i < 99; i++) n += array(base, [i])[n & 3] || 0
        print(n)""",
        lacks("new_array", "concatenate"),
        without_rule(ops.CONCATENATE),
    ),
    "a filter that is read only at its start makes no array, and stops there": Claim(
        """def all = array(99, i => i * i & 15)
        for (var i = 0; i < 90; i++) print(filter(all, each => each > i)[0])""",
        lacks("array_up_to", "new_array", "same"),
        skipping("keep_only_firsts"),
    ),
    "a slice that is only read is never made": Claim(
        """def all = array(99, i => i * i)
        for (var i = 0; i < 90; i++) print(reduce(array(all, i, i + 9), (sum, each) => sum + each, 0))""",
        lacks("copy_range"),
        skipping("skip_slices"),
    ),
    "two slices that are joined are copied once": Claim(
        """var all = array(99, i => i * i)
        for (var i = 0; i < 90; i++) all = array(array(all, i), array(all, 0, i))
        print(all)""",
        lambda program: hot_ops(program)["take_joined"] and lacks("concatenate")(program),
        skipping("skip_slices"),
    ),
}
