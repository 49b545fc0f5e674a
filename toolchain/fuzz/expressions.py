"""The fuzzer's rules for expressions, by type. rules.py explains the notation."""

from toolchain.fuzz.rules import Rule, rules

_INT = [
    *rules("(#int #sum #int)", "(#int #sum #small)", weight=6),
    *rules("(#int * #small)", "(#int % #modulus)", "(#int & #mask)", "#byte", weight=3),
    *rules(
        "(#int * #int)",
        "(#int * #factor)",
        "(#small - #int)",
        "(-#int)",
        "(#int % #divisor)",
        "#rounder(#int / #divisor)",
        "#rounder(#edge / ((#int & 7) + 1))",
        "((#edge #sum #int) % #divisor)",
        "#rounder((#edge #sum #int) / #divisor)",
        "(#int % ((#int & #mask) + 1))",
        "modulo(#int, #divisor)",
        "(#bits & #mask)",
        "(#int #bitwise #int)",
        "(#int >> #shift)",
        "((#int & #narrow) << #slot)",
        "(~#int)",
        "abs(#int)",
        "min(#int, #int)",
        "max(#int, #small)",
        "sign(#num)",
        "floor(#num)",
        "#rounder(#num / #divisor)",
        "round(#num)",
        "length(#[U])",
        "length(#text)",
        "number(#bool)",
    ),
    *rules("#rounding((#int % 1000) / #divisor)", "#rounding((#int & #mask) * #scale)", "(#byte / #step | 0)"),
    *rules("(search(#text, #letter) || 0)", "(codepoint(#text) || 0)", "(number(#text) == null ? 1 : 0)", weight=0.4),
    Rule("(#dict[#entry] || 0)", 3),
    Rule("((#int % K + K) % K)", 0.5, let="K:power"),
    *rules("#fn(#int)", "#rec.act(#int)", weight=4, calls=True),
    Rule('#rec[#bool ? "x" : trim(" x")]'),
    *rules("twice(#fn, #int)", calls=True),
    Rule('(R.tag == "a" ? R.load #operator #int : #int)', 2, let="R:receiver"),
    *rules("apply(#fn, [#int])", "call(#fn, null, [#int])", weight=0.3, calls=True),
    Rule("reduce(#[int], (P, Q) => (P #sum Q), #int)", 0.5, let="P:name Q:name"),
    Rule("(find(#[int], #fn) || 0)", 0.4, calls=True, repeats=6),
    Rule("(find(#[T], #T) || 0)", 0.3),
    *rules("(#int #operator #edge)", "(#end #sum #int)", "#edge", "#bits", weight=3, rare=True),
    *rules("#rounder(#int / #int)", "(#int % #int)", "#rounder(#num / #num)", "(#int ** #slot)", rare=True),
    *rules("length(#any)", "(#num | 0)", "codepoint(#text)", "#rounder(#end / #small)", rare=True),
]
_BITS = [
    *rules("(#bits #bitwise #bits)", "(#bits #shifter #shift)", "(#int #bitwise #int)", weight=3),
    *rules("(#bits #bitwise #wide)", "(#bits #bitwise #mask)", "(#bits #shifter #int)", "(~#bits)"),
    *rules("(#small #shifter #int)", "((#int #operator #int) #bitwise #edge)", "(#num #bitwise #int)"),
]
_BYTE = [
    *rules("(#int & #narrow)", weight=4),
    *rules("(#bits & #narrow)", "(abs(#int) % #modulus)", "(#byte >> 1)", "((#int & 63) + 64)", "min(#byte, 127)"),
    *rules("(#byte + 1)", "(#byte - 1)", "((#int & 1) + #narrow)", "#bool", weight=2, rare=True),
]
_NUM = [
    *rules("(#num #operator #num)", "(#num #operator #fraction)", "(#int / #divisor)", "#int", weight=4),
    *rules("(#num #operator #int)", "(#int * #fraction)", "(#num / #fraction)", "(#num / #divisor)", "(-#num)"),
    *rules("(#num % #divisor)", "(#num % #fraction)", "abs(#num)", "min(#num, #num)", "fraction(#num)"),
    *rules("(#num * #num * #fraction)", "(#fraction * #num)", "(#num / #factor)", "(#num * #small #sum #num)"),
    *rules("(#edge / #divisor)", "(#num * #factor)", "ceiling(#num)", "whole(#num)", weight=0.5),
    *rules("(#num / #num)", "(#num % #num)", "(#num #operator #edge)", "(#num ** #small)", "(#edge / #int)", rare=True),
]
_BOOL = [
    *rules("(#int #compare #int)", "(#int #compare #small)", weight=6),
    *rules("(#bool && #bool)", "(#bool || #bool)", "(!#bool)", "(#num #compare #num)", "#seldom", weight=2),
    *rules(
        "(#int #compare #edge)",
        "(#int #compare #fraction)",
        "(#num #compare #fraction)",
        "(#fraction #order #num)",
        "(#num #order #edge)",
        "(#num #compare #small)",
        "((#int #operator #int) #order #int)",
        "(#bits #equals #bits)",
        "(#bits #equals #small)",
        "(#bits ? true : false)",
        "(#U #equals #U)",
        "(#any #equals #U)",
        "(#U #equals null)",
        "(#text #compare #text)",
        "(!#U)",
        "(!#any)",
        "#sensor(#any)",
        "#sensor(#U)",
        "(#rec.#field #equals #any)",
        "(#rec.tag #equals #word)",
    ),
    *rules("((#[int][#int] #operator #int) #order #int)", "((#rec.x #sum #rec.late) #order #small)", weight=0.7),
    *rules("(#text #equals #word)", "(#text[#index] #equals #word)", "(#any #equals #word)", weight=0.7),
    *rules("#class(#text[#int])", "starts_with(#text, #letter)", "(#text #equals #letter)", weight=0.4),
    Rule("(#entry in #dict)", 3),
    *rules("(#key in #rec)", "isa(#rec, #prototype)", "(proto(#rec) == #prototype)", weight=0.3),
    Rule("some(#[int], #fn)", 0.3, calls=True, repeats=6),
    *rules("((#int #operator #edge) #order #int)", "(#any #order #any)", rare=True),
]
_SELDOM = rules("(#int == #small)", "((#int & 7) == #slot)", "(#int > 12)", "((#int % 5) == 3)")
# At most one operand of a join can be long, or a loop could double a text's length each time round.
_TEXT = [
    *rules("(#text + #word)", "(#word + #text)", "`${#int}`", "`${#num}:${#bool}`", "text(#int)", "#key"),
    *rules("(#text[#index] || #word)", "upper(#text)", "character(97 + (#int & 1))", weight=0.5),
    *rules("#prose", "#numeral", "#letter", "#case(#text)", "trim(#text)", "reverse(#text)", weight=0.7),
    *rules("(text(#text, #small) || #word)", "(text(#text, #int & 3, #int) || #word)", "text(#prose, #slot)"),
    *rules("(array(#text, #letter)[#slot] || #word)", "(array(#text)[#int] || #word)", weight=0.5),
    *rules("text([#text, #word], #word)", "text(array(#text, #step))", "replace(#text, #letter, #letter)", weight=0.3),
    *rules("#text[#index]", "text(#text, #slot, #trips)", rare=True),
]
_ANY = [
    *rules("#U", weight=6),
    *rules("(#bool ? #U : null)", "(#bool && #U)", "(#any || #U)", "#rec.#field", "#rec[#key]", "#[U][#int]", weight=2),
    *rules("(#int #operator #edge)", "#rec.next.#field", "#[U][#num]", "#[U][]", "length(#any)", "(#int / #int)"),
    *rules(
        "(#any + #small)",
        "(#any #operator #num)",
        "#anything[#index]",
        "#anything.#field",
        "#anything[#any]",
        rare=True,
    ),
]
_INDEX = [
    *rules("(#int & 3)", "#slot", weight=5),
    *rules("#int", "(#int % #size)", "(#int & 7)", "(#slot + #int)", "#num", rare=True),
]
_ARRAY = [
    *rules("[#E, #E, #E, #E]", "array(#size, #filler)", "#table", weight=3),
    *rules("array(#T)", "reverse(#T)", "array(#table, [#E])", "[#E, #E, #E, #E, #E]", weight=0.6),
    Rule("array(#size, I => #E)", let="I:name", sees="I:int", repeats=8),
    Rule("array(#[U], (V, I) => #E)", let="V:name I:name", sees="V:U I:int", repeats=8),
    Rule("filter(#T, V => #bool)", rare=True, let="V:name", sees="V:E", repeats=8),
    *rules(
        "[]", "[#E]", "array(#size)", "array(#T, #slot, #trips)", "stone(#T)", "array((#int & 7), #filler)", rare=True
    ),
]
_REC = [
    *rules("#record", weight=8),
    *rules("(#rec.next || #rec)", weight=2),
    *rules("object(#rec)", "object(stone(#record))"),
    *rules("meme(#rec)", "object(#rec, {#field: #small})", weight=0.4),
    *rules("#rec.next", "stone(#rec)", "proto(#rec)", "splat(#rec)", rare=True),
]
_DICT = [
    *rules("({})", weight=4),
    *rules("({x: #int, a: #int})", '({"1": #int, "1,1": #int, late: #int})', "object(#dict)"),
    *rules("meme(#dict)", "object(#dict, #dict)", 'object(["a", "0"], #small)', weight=0.4),
]
_FN = [
    *rules("#closure", weight=6),
    *rules("counter(#int)", "abs", "neg"),
    Rule("((P, Q) => Q == null ? P #operator #small : Q)", let="P:name Q:name"),
    Rule("((P, Q = #small) => P #operator Q)", let="P:name Q:name"),
    Rule("(() => #small)", rare=True),
]

EXPRESSIONS = {
    "int": _INT,
    "bits": _BITS,
    "byte": _BYTE,
    "num": _NUM,
    "bool": _BOOL,
    "seldom": _SELDOM,
    "text": _TEXT,
    "any": _ANY,
    "index": _INDEX,
    "array": _ARRAY,  # E is the type of its elements
    "rec": _REC,
    "dict": _DICT,
    "fn": _FN,
}

# These give a value of any type.
OF_EVERY_TYPE = [
    *rules("#call", "#member", weight=6),
    *rules("#[T][#index]", weight=4),
    *rules("(#bool ? #T : #T)", weight=2),
    *rules("(#T || #T)", "(#[T][#int] || #T)", "[#T, #T][#int & 1]", "({x: #T, y: #U}).x", weight=0.6),
    *rules("either(#bool, #T, #T)", "element(#[T], #index)"),
    *rules("either(#bool, () => #T, () => #T)()", "same(() => #T)()", "same(#T)", weight=0.7),
    Rule("(V => #T)(K)", 0.5, let="V:name K:U", sees="V:U"),
    *rules("(#seldom ? #any : #T)", "(#seldom ? null : #T)", "(#seldom ? #fraction : #T)", weight=2, rare=True),
    *rules("(#seldom ? #word : #T)", "#[T][]", rare=True),
]

# What an expression ends in, where it does not name a variable.
LEAVES = {
    "int": ["#small"] * 12 + ["#tiny", "#edge"],
    "bits": ["(#int | 0)"],
    "byte": ["#tiny"],
    "num": ["#fraction", "#fraction", "#small"],
    "bool": ["(#int #compare #small)"] * 4 + ["#truth"],
    "seldom": ["(#int == #small)"],
    "text": ["#word"] * 4 + ["#prose", "#numeral"],
    "any": ["null", "#int", "#int", "#num", "#text", "#truth"],
    "index": ["#slot", "(#int & 3)"],
    "array": ["#table", "[#E, #E, #E, #E]", "array(#size, #filler)"],
    "rec": ["#record"],
    "dict": ["({})", "({})", "({x: #small, z: #small})"],
    "fn": ["#closure"],
}
