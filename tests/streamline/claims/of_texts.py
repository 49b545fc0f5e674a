"""Claims about texts and their characters."""

from tests.streamline.claims.checks import Claim, hot_calls, hot_ops, lacks, replacing, skipping
from toolchain.mcode import ops
from toolchain.streamline import fold, stages
from toolchain.streamline.loops import invariants
from toolchain.streamline.specialise import context, fields_by_key, texts
from toolchain.streamline.texts import chains, foreseen, lists, shared_appends

CLAIMS = {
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
    "a simple pattern is matched with no call": Claim(
        """var n = 0
        for (var i = 0; i < 99; i++) if (search(["ab-12", "x9", ""][i % 3], /[a-z]+(-|_)?\\d{2}$/) == 0) n++
        print(n)""",
        lambda program: not hot_calls(program),
        skipping("compile_patterns"),
    ),
    "named groups are a literal": Claim(
        """var n = 0
        for (var i = 0; i < 99; i++) n ^= length(extract(["a=bc", "d="][i & 1], /(?<key>\\w)=(?<value>.*?)$/).value)
        print(n)""",
        lacks("name_groups", "get_field"),
        skipping("compile_patterns"),
    ),
    "a number that may be null or a fraction is spelled straight into a template if it is whole": Claim(
        """def HALVES = [1, 0.5, null, 700]
        for (var i = 0; i < 999; i++) print(`${HALVES[i & 3] * i} coins`)""",
        lambda program: hot_ops(program)["text_concat_all"] and lacks("whole_to_text")(program),
        replacing(chains._Chains, "_leave_unspelled", lambda *_: []),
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
        """def letters = array(array(`Été ${9}`))
        var n = 0
        for (var i = 0; i < 99; i++) if (is_letter(letters[i % 5]) && lower(letters[i % 5]) == "t") n++
        print(n)""",
        lambda program: not hot_calls(program),
        replacing(fold, "expose_characters", lambda *_: None),
    ),
    "a join of a few literals is made at build time": Claim(
        """def FRAMES = {walk_0: 3, walk_1: 4, idle_0: 5, idle_1: 6}
        var n = 0
        for (var i = 0; i < 99; i++) n ^= FRAMES[`${i & 2 ? "walk" : "idle"}_${i & 1}`]
        print(n)""",
        lambda program: not hot_calls(program),
        skipping("foresee_texts"),
    ),
    "the lines of a constant list are cut up at build time": Claim(
        """def LINES = array(" go 3 4\\nwait 12 \\nsay hello", "\\n")
        var n = 0
        for (var i = 0; i < 99; i++) n ^= number(array(trim(LINES[i % 3]), " ")[1]) || 0
        for (var i = 0; i < 99; i++) n ^= length(upper(extract(LINES[i % 3], /(?<verb>\\w+) /).verb))
        print(n)""",
        lambda program: not hot_calls(program),
        skipping("foresee_texts"),
    ),
    "a literal format is a template": Claim(
        """var n = 0
        for (var i = 0; i < 99; i++) n ^= length(format(i & 1 ? "{0} of {1}" : "just {1}", [i * 999, n]))
        print(n)""",
        lambda program: hot_calls(program) == ["pit_text_concat_all"],
        skipping("foresee_texts"),
    ),
    "a loop over a text's characters asks just once whether it is a view": Claim(
        """def sum = function(line) {
          var n = 0
          for (var i = 0; i < length(line); i++) n ^= codepoint(line[i])
          return n
        }
        var line = ""
        while (length(line) < 99) line += text(sum(line))
        print(sum(line), sum(text(line, 9)))""",
        lambda program: hot_ops(program)["load_character"] == hot_ops(program)["int_xor"] > 0,
        replacing(context, "_SHORT_LOOP", 0),
    ),
    "a text that a loop keeps asking for is made ahead of it": Claim(
        """def sought = text(array("ASH")), words = array(text(array("ash elm oak")), " ")
        var n = 0
        for (var i = 0; i < 199; i++) if (words[i % 3] == lower(sought)) n++
        print(n)""",
        lacks("lower_text"),
        replacing(invariants, "_ON_TEXTS", ()),
    ),
    "a join of wide texts has a routine of its own": Claim(
        """def name = text(array("なまえ"))
        for (var i = 0; i < 99; i++) print(`${name} ${i}`, text([name, name], "、"))""",
        lambda program: hot_ops(program)["join_wide"] == 2,
        replacing(stages, "may_well_be_wide", lambda *_: False),
    ),
    "a join that is only looked up is never made, nor are its parts compared": Claim(
        """def KINDS = array("air earth fire ice iron mud salt water wood", " "), MIXES = {"air+ice": 1, "ice+salt": 2}
        def mix = (a, b) => MIXES[a < b ? `${a}+${b}` : `${b}+${a}`]
        var n = 0
        for (var i = 0; i < 99; i++) n += mix(KINDS[i % 9], KINDS[i & 7]) || 0
        print(n)""",
        lambda program: not hot_calls(program),
        replacing(foreseen, "_MOST_RESULTS", 64),
    ),
    "a part of a text is replaced with no slices": Claim(
        """var row = trim("........")
        for (var i = 0; i < 99; i++) row = text(row, 0, i & 7) + "#" + text(row, (i & 7) + 1)
        for (var i = 0; i < 99; i++) row = `${text(row, 0, i & 7)}${i & 1 ? "o" : "<>"}${text(row, i & 7)}`
        for (var i = 0; i < 99; i++) row = text(row, 0, 1) + "o" + text(row, 2, 4) + "#" + text(row, 5, length(row))
        print(row)""",
        lambda program: set(hot_calls(program)) == {"pit_splice_text"},
        skipping("splice_texts"),
    ),
    "the characters of a text are visited with no array": Claim(
        """var n = 0
        for (var i = 0; i < 99; i++) arrfor(array(["one", "three"][i & 1]), letter => { if (letter == "e") n++ })
        print(n)""",
        lambda program: not hot_calls(program),
        skipping("read_characters_in_place"),
    ),
    "a slice that is only indexed is not made": Claim(
        """var n = 0
        def whole = text(array("the whole text"))
        for (var i = 0; i < 99; i++) if (text(whole, i & 3, 9)[i & 7] == "e") n++
        print(n)""",
        lambda program: not hot_calls(program),
        skipping("skip_pieces"),
    ),
    "a character is replaced with no array": Claim(
        """var row = "........"
        function marked(line, at) { def cells = array(line); cells[at] = "#"; return text(cells) }
        for (var i = 0; i < 99; i++) row = marked(row, i & 7)
        print(row)""",
        lambda program: hot_calls(program) == ["pit_copy_text"],
        skipping("skip_pieces"),
    ),
    "the number of a digit needs no call": Claim(
        """var n = 0
        def row = text(array("10#2"))
        for (var i = 0; i < 99; i++) n += number(row[i & 3]) || 0
        print(n)""",
        lambda program: not hot_calls(program),
        skipping("use_code_points", "foresee_texts"),
    ),
    "a text that a loop appends to grows in place": Claim(
        'var line = ""; for (var i = 0; i < 99; i++) line += "#."[i & 1]; print(line)',
        lambda program: hot_ops(program)["has_spare_byte"] and lacks("text_concat", "text_seal")(program),
        skipping("append_in_place"),
    ),
    "a text that functions share grows in place": Claim(
        """var out = ""
        def emit = function(depth) { out += "<>"; if (depth > 0) emit(depth - 1) }
        for (var i = 0; i < 99; i++) emit(i & 3)
        print(out)""",
        lambda program: any(value.op is ops.TEXT_EXTEND for f in program.functions for value in f.values()),
        replacing(shared_appends, "_append_to", lambda *_: None),
    ),
    "a text in a field grows in place": Claim(
        """def boxes = array(9, () => ({shown: ""}))
        for (var i = 0; i < 999; i++) if (length(boxes[i & 7].shown) < 99) boxes[i & 7].shown += "#."[i & 1]
        print(boxes[3].shown)""",
        lambda program: hot_ops(program)["has_spare_byte"] and lacks("text_concat", "text_seal")(program),
        replacing(shared_appends, "_is_read_only_by_name", lambda *_: False),
    ),
    "a list of literals is searched by a hash": Claim(
        """def NAMES = array("north south east west", " "), words = array(text(array("east up")), " ")
        var n = 0
        for (var i = 0; i < 99; i++) n += find(NAMES, words[i & 1]) || 0
        print(n)""",
        lambda program: hot_ops(program)["bit_multiply"] == 1,
        replacing(lists, "_FEWEST_HASHED", 5),
    ),
    "a made text is compared with a short literal with no call": Claim(
        """def words = array(text(array("set add set")), " ")
        var n = 0
        for (var i = 0; i < 99; i++) if (words[i % 3] == "add") n++
        print(n)""",
        lacks("text_equal", "same_characters"),
        replacing(texts, "LOADED_CHARACTERS", 2),
    ),
    "a template is made in one step": Claim(
        """var line = ""
        for (var i = 0; i < 99; i++) line = `${["Ada", "Bo"][i & 1]} hits for ${i} of ${i * 3}!`
        print(line)""",
        lambda program: hot_calls(program) == ["pit_text_concat_all"],
        skipping("join_chains"),
    ),
    "a short made text finds its field with no call": Claim(
        """def COSTS = {set: 1, add: 2, jump: 5}, words = array(text(array("set add nop")), " ")
        var n = 0
        for (var i = 0; i < 99; i++) n += COSTS[words[i % 3]] || 0
        print(n)""",
        lambda program: not hot_calls(program),
        replacing(fields_by_key, "tell_apart", lambda _: None),
    ),
    "any text is compared with a character by its address": Claim(
        """def words = use("json").decode(trim('["a", "bc"]'))
        var n = 0
        for (var i = 0; i < 99; i++) if (words[i & 1] == "a") n++
        print(n)""",
        lacks("text_equal", "same_characters", "shift_left"),
        replacing(fold, "is_unique", lambda *_: False),
    ),
}
