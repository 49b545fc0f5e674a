"""Claims about records, their keys and their prototypes."""

from tests.streamline.claims.checks import Claim, hot_calls, hot_ops, lacks, replacing, skipping, without_rule
from toolchain.mcode import kinds, ops
from toolchain.mcode.primitives.tables import FINDS
from toolchain.streamline import fold, stages
from toolchain.streamline.analysis import facts, merges, origins, rules
from toolchain.streamline.dictionaries import dense
from toolchain.streamline.objects import flattening, layouts, literal_copies
from toolchain.streamline.reuse import owners
from toolchain.streamline.specialise import fields_by_key, keyed, records, shapes, walks
from toolchain.streamline.texts import numerals, templates

VECTORS = """def Vec = {}
def vec = function(x, y) { def v = meme(Vec); v.x = x; v.y = y; return v }
Vec.plus = function(other) { return vec(this.x + other.x, this.y + other.y) }
def all = [{at: vec(0, 0)}, {at: vec(5, 5)}]
for (var i = 0; i < 999; i++) all[i & 1].at = all[i & 1].at.plus(vec(i, 1))
print(all[0].at.x)"""


def is_flat(program):
    shapes = [value.aux for each in program.functions for value in each.values() if value.op is ops.NEW_RECORD]
    return lacks("new_record")(program) and any("at.y" in shape.keys for shape in shapes)


def filled_lengths(program):
    return [value.args[0].aux for each in program.functions for value in each.values() if value.op is ops.FILLED_ARRAY]


CLAIMS = {
    "a method that a field names is called directly": Claim(
        """def Walker = {walk() { this.x++; this.job = "dig" }, dig() { this.y++; this.job = "walk" }}
        def crowd = array(9, i => record(meme(Walker), {x: i, y: 0, job: "walk"}))
        for (var i = 0; i < 99; i++) arrfor(crowd, each => each[each.job]())
        print(crowd[3].x, crowd[4].y)""",
        lacks("get_index", "call", "call_entry"),
        skipping("choose_by_name"),
    ),
    "a printed record notes the order of its late fields with no call": Claim(
        """def all = array(9, i => ({i}))
        for (var i = 0; i < 99; i++) if (i & 4) all[i % 9].hit = i; else all[i % 9].seen = i
        print(all)""",
        lacks("set_field", "add_late_key"),
        replacing(layouts, "_can_list_order", lambda *_: False),
    ),
    "a listed record that gains twenty named keys needs no table": Claim(
        """def names = array("a b c d e f g h i j k l m n o p q r s t", " ")
        var plan = null
        for (var i = 0; i < 99; i++) { plan = {}; plan[names[i % 20]] = plan[names[i % 7]] = i; print(plan) }""",
        lacks("set_index", "add_key", "add_late_key"),
        replacing(layouts, "MOST_NAMED_KEYS", 6),
    ),
    "constants of many shapes have each field in one place": Claim(
        """def ITEMS = [{a: 1}, {b: 2, a: 3}, {c: 4, b: 5}, {d: 6, a: 7}, {e: 8, d: 9, b: 1}]
        var n = 0
        for (var i = 0; i < 99; i++) n ^= (ITEMS[i % 5].a || 0) + (ITEMS[i % 5][i & 1 ? "b" : "d"] || 0)
        print(n)""",
        lambda program: lacks("has_shape", "get_field", "get_index")(program) and hot_ops(program)["same"] < 8,
        replacing(layouts, "_MANY_SHAPES", 99),
    ),
    "a constant's keys are listed by its shape": Claim(
        """def NEEDS = [{a: 1}, {b: 2, a: 3}, {c: 4, b: 5}, {d: 6, a: 7}]
        var n = 0
        for (var i = 0; i < 99; i++) arrfor(array(NEEDS[i & 3]), key => { n ^= codepoint(key) })
        print(n)""",
        lambda program: hot_ops(program)["key_list"] and not hot_calls(program),
        replacing(keyed, "_MOST_TESTED_LISTS", 99),
    ),
    "records that are mapped to new ones are written over": Claim(
        """var all = array(50, x => ({x, speed: x & 3}))
        for (var i = 0; i < 99; i++) all = filter(array(all, e => record(e, {x: e.x + e.speed})), e => e.x < 200)
        print(all)""",
        lambda program: hot_ops(program)["new_record"] == 1,  # in the loop that makes the first ones
        replacing(owners.Owners, "drains", lambda *_: False),
    ),
    "prototypes that meet at a read have the field at one offset, inherited or not": Claim(
        """def Base = {size: 1, name: "base"}
        def subclass = function(parent) { def kind = meme(parent); kind.make = () => meme(kind); return kind }
        def Big = subclass(Base), Named = subclass(Base), Both = subclass(Big)
        Named.name = "named"
        Both.size = 9
        def all = [Big.make(), Named.make(), Both.make()]
        for (var i = 0; i < 99; i++) print(all[i % 3].size)""",
        lacks("has_shape", "get_field", "same"),
        replacing(layouts, "_inherited_reads", lambda *_: []),
    ),
    "a vector is written over the one that it replaces, even in a record that is printed": Claim(
        """def all = [{at: null}, {at: {x: 5, y: 5}}]
        for (var i = 0; i < 999; i++) all[i & 1].at = {x: i, y: all[0].at.x}
        print(all)""",
        lambda program: hot_ops(program)["store_slot"] == 3,
        skipping("reuse"),
    ),
    "groups that are built by copying copy nothing": Claim(
        """var groups = {}
        def words = array(text(array("a b a c")), " ")
        arrfor(words, (word, i) => { groups = record(groups, {[word]: array(groups[word] || [], [i])}) })
        print(groups)""",
        lacks("copy_record", "merge_records", "concatenate"),
        skipping("reuse"),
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
        lacks("text_concat", "text_concat_all", "key_text", "set_index"),
        skipping("find_numerals"),
    ),
    "a key with a label is never spelled": Claim(
        """def seen = {}
        for (var i = 0; i < 99; i++) seen[`cell ${i}/${i >> 3}`] = true
        print(seen)""",
        lacks("text_concat", "text_concat_all", "key_text", "set_index"),
        replacing(numerals, "is_new_form", lambda *_: False),
    ),
    "nor is one whose label is one of a few words": Claim(
        """def seen = {}, rooms = ["cave", "mill", "keep"]
        for (var i = 0; i < 99; i++) seen[`${rooms[i & 3]}_door${i}`] = true
        print(seen)""",
        lacks("text_concat", "text_concat_all", "key_text", "set_index"),
        replacing(templates, "_MOST_WORDS", 0),
    ),
    "a listed record gains and loses its named keys with no search": Claim(
        """def bag = {}, names = ["ore", "wood", "fish"]
        for (var i = 0; i < 99; i++) if (i & 4) bag[names[i % 3]] = i; else delete bag[names[i % 3]]
        print(bag)""",
        lacks("set_index", "delete_key"),
        replacing(keyed, "are_all_noted", lambda *_: False),
    ),
    "the fields of literal JSON have fixed offsets": Claim(
        """def foes = use("json").decode('[{"hp": 3}, {"hp": 5}]')
        for (var i = 0; i < 99; i++) foes[i & 1].hp += 1
        print(foes)""",
        lacks("get_field", "set_field"),
        skipping("decode_json"),
    ),
    "a key that is read and then written is sought once": Claim(
        """def counts = {}, words = array(text(array("a b a")), " ")
        arrfor(words, word => { counts[word] = (counts[word] || 0) + 1 })
        print(counts)""",
        lambda program: sum(hot_ops(program)[op.name] for op in FINDS) == 1,
        skipping("share_entries"),
    ),
    "a printed record has a slot for a field that it gains": Claim(
        """def all = array(9, i => ({i}))
        for (var i = 0; i < 99; i++) all[i & 7].hits = (all[i & 7].hits || 0) + 1
        print(all)""",
        lacks("get_field", "find_text"),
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
        lacks("merge_records", "new_record", "store_slot"),
        replacing(merges, "_MOST_CASES", 0),
    ),
    "a literal is merged into any other by stores": Claim(
        """var seen = {}
        for (var i = 0; i < 99; i++) seen = record(seen, {last: i, [upper(text(i, 16))]: i & 1 ? [i] : i})
        print(seen)""",
        lacks("merge_records", "keys", "stored_keys", "entry_count", "dictionary_keys"),
        replacing(literal_copies, "_MOST_STORES", 0),
    ),
    "a record from a table is merged into slots": Claim(
        """def EFFECTS = [{axe: true}, {wood: 2, axe: false}, {fire: true}]
        var world = record(["wood", "fed"], 0)
        for (var i = 0; i < 99; i++) world = record(world, EFFECTS[i % 3])
        print(world)""",
        lacks("merge_records", "copy_record", "add_key"),
        skipping("expand_merges"),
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
    "a vector in a field is not allocated": Claim(VECTORS, is_flat, skipping("flatten")),
    "a vector that is also changed in place is not allocated": Claim(
        VECTORS.replace("for (", "all[length(all) - 1].at.y = 3\nfor ("),
        is_flat,
        replacing(flattening, "find_part_uses", lambda *_: None),
    ),
    "methods that are added to a prototype are constants": Claim(
        VECTORS,
        is_flat,
        skipping("gather_methods"),
    ),
    "the fields of a record that is made once need no pointer": Claim(
        """def game = {score: 0, lives: 3}
        def hit = function(n) { game.score ^= n + game.lives; game.lives ^= 1 }
        def play = function() { for (var i = 0; i < 99; i++) hit(i) }
        play(); play(); print(game.score)""",
        lacks("store_slot"),
        replacing(stages, "move_singletons", lambda *_: None),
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
    "a dictionary of the cells of a small map is an array": Claim(
        """def seen = {}
        var n = 0
        for (var i = 0; i < 999; i++) { if (`${i & 15},${i % 7}` in seen) n++; seen[`${i % 13},${i & 7}`] = n }
        print(n)""",
        lambda program: not hot_calls(program) and lacks("find_numeral", "add_key")(program),
        skipping("index_dictionaries"),
    ),
    "so is one of the points that a filter keeps": Claim(
        """def seen = {}, stack = [[0, 0]]
        def around = (x, y) => filter([[x + 1, y], [x, y + 1]], p => p[0] >= 0 && p[0] < 9 && p[1] >= 0 && p[1] < 9)
        var at = null
        for (var i = 0; i < 999; i++) {
          at = stack[] || [i & 7, 0]
          arrfor(around(at[0], at[1]), p => {
            if (!seen[`${p[0]},${p[1]}`]) stack[] = p
            seen[`${p[0]},${p[1]}`] = true
          })
        }
        print(at[0])""",
        lacks("find_numeral", "add_key"),
        skipping("sink_literals"),
    ),
    "the number of a listed key needs no text": Claim(
        """def counts = {}
        var n = 0
        for (var i = 0; i < 99; i++) counts[text(i * i)] = i
        arrfor(array(counts), key => { n += number(key) })
        print(n)""",
        lacks("key_text", "text_to_number"),
        replacing(numerals, "_parses_key", lambda _: False),
    ),
    "a dictionary whose keys are only counted is still an array": Claim(
        """def seen = {}
        for (var i = 0; i < 999; i++) seen[`${i % 13},${i & 7}`] = i
        print(length(array(seen)))""",
        lambda program: not hot_calls(program) and lacks("find_numeral", "add_key")(program),
        replacing(dense._Survey, "_is_only_counted", lambda *_: False),
    ),
    "dictionaries that may be many stay small": Claim(
        """def all = []
        for (var i = 0; i < 99; i++) { all[] = {}; for (var j = 0; j < 99; j++) all[i][text(j * 5 & 255)] = j }
        print(all[7][text(length(all) + 1)])""",
        lambda program: hot_ops(program)["add_key"],
        replacing(dense._Survey, "_most_alive", lambda *_: 1),
    ),
    "a loop over a record's keys reads its fields by position": Claim(
        """def COSTS = [{a: 1}, {b: 2}, {c: 3}, {d: 4}, {e: 5}, {f: 6}, {g: 7}, {h: 8}, {i: 9}, {j: 1, a: 2}]
        var n = 0
        for (var i = 0; i < 99; i++) arrfor(COSTS, cost => arrfor(array(cost), key => { n ^= cost[key] }))
        print(n)""",
        lacks("get_index", "table_byte"),
        replacing(keyed, "_element_of_keys", lambda *_: None),
    ),
    "a loop over a dictionary lists no keys and seeks none": Claim(
        """def counts = {}
        var n = 0
        arrfor(array(text(array("ash elm oak")), " "), word => { counts[word] = length(word) })
        for (var i = 0; i < 99; i++) arrfor(array(counts), key => { n ^= counts[key] })
        print(n)""",
        lambda program: hot_ops(program)["entry_at"] and lacks("dictionary_keys", "keys", "stored_keys")(program),
        replacing(walks, "_needs_no_list", lambda *_: False),
    ),
    "a record that gains named keys has slots for them, though it is copied": Claim(
        """def GOODS = ["wool", "salt", "dye", "soap", "twine", "nails", "honey", "tar"]
        def bags = [{}]
        for (var i = 0; i < 99; i++) { bags[] = record(bags[i]); bags[i + 1][GOODS[i * i & 7]] = i }
        print(bags)""",
        lambda program: hot_ops(program)["clone_record"] and lacks("copy_record", "add_key")(program),
        replacing(layouts, "_MOST_IN_COPIES", 6),
    ),
    "a named field of a dictionary is sought as a computed one is": Claim(
        """def counts = {}
        for (var i = 0; i < 99; i++) { counts[upper(text(i, 16))] = i; counts.all = (counts.all || 0) + i }
        print(counts)""",
        lacks("get_field", "set_field"),
        replacing(records, "_is_in_table", lambda *_: False),
    ),
    "an actor that may be one of many keeps its dictionary small": Claim(
        """def seen = {}
        for (var i = 0; i < 999; i++) seen[text(i)] = i
        if (!seen[text(0)]) $start(() => null, "main")""",
        lambda program: hot_ops(program)["add_key"],
        replacing(dense, "_MOST_WORDS_FOR_CHILDREN", dense._MOST_WORDS),
    ),
    "a dictionary of characters is an array, though its keys are listed": Claim(
        """def counts = {}, line = lower("SOME TEXT")
        for (var i = 0; i < 999; i++) counts[line[i & 7]] = (counts[line[i & 7]] || 0) + 1
        print(array(counts))""",
        lacks("find_text", "add_key"),
        replacing(dense, "is_ascii_character", lambda *_: False),
    ),
    "keys that are only counted are not listed": Claim(
        """def seen = {a: 1}
        for (var i = 0; i < 99; i++) { seen[upper(text(i, 16))] = length(array(seen)); delete seen[text(i & 7)] }
        print(seen)""",
        lambda program: hot_ops(program)["own_key_count"] and lacks("keys", "stored_keys")(program),
        replacing(walks, "_needs_no_list", lambda *_: False),
    ),
    "it is still an array when it is copied": Claim(
        """var counts = {}, next = null, line = "sometext"
        for (var i = 0; i < 999; i++) {
          next = record(counts)
          next[line[i & 7]] = i
          if (counts[line[i % 5]] != 9) counts = next
        }
        print(array(counts))""",
        lacks("copy_record", "find_text", "add_key"),
        replacing(dense, "_TABLE_COPY", -1000),
    ),
    "a dictionary of small letters has a word for each of the 26": Claim(
        """def counts = {}, line = "sometext"
        for (var i = 0; i < 999; i++) counts[line[i & 7]] = (counts[line[i & 7]] || 0) + 1
        print(counts.e)""",
        lambda program: 26 in filled_lengths(program),
        replacing(origins, "_ALPHABETS", ()),
    ),
}
