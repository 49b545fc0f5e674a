"""Idioms that build and read texts."""

from toolchain.fuzz.rules import Rule

TEXTS = [
    *(
        Rule(
            f"S = #text\nP = S\nfor (I = 0; I < {trips}; I++) {{\nS += {tail}\nif ({test}) {{\n{use}\n}}\n}}\n"
            "print(S, P)",
            0.4,
            new="S:text P:text I:int",
            sees="I:int S:text",
            repeats=repeats,
        )
        for trips, repeats in (("#trips", 7), ("#many", 65))
        for tail in ("#letter", "#word")
        for test, use in (("#seldom", "P = S"), ("#bool", "#body"))
    ),
    Rule(
        "V = #text\nfor (I = 0; I < min(length(V) + #slot, 30); I++) {\nC = V[I]\nif (#class(C)) print(I, #case(C))\n"
        "if (C #equals #letter) {\n#body\n}\n}",
        2,
        new="V:text C:any I:int",
        sees="I:int",
        trips=30,
    ),
    Rule(
        'V = #prose\nS = ""\nfor (I = #slot; I #up length(V) - #slot; I++) {\n'
        "if (V[I] #order #letter) S += #case(V[I])\nelse S += search(#prose, V[I]) == null ? #letter : V[I]\n}\n"
        "print(S)",
        2,
        new="V:text S:text I:int",
    ),
]
TEXTS += [
    Rule(
        f"V = #prose + #text\nS = []\nfor (I = 0; I < 12; I++) S[] = {use.format(pattern)}\nprint(S)",
        0.1,
        new="V:text S:any I:int",
        repeats=12,
    )
    for pattern in (r"/(\w+) ?(a|e)/", r"/^[^ ]*\s?$/", r"/[a-m]{1,3}(?<tail>.)?/", r"/\s+|o/", r"/\b\w+?(?=e)/")
    for use in ("extract(V, {}, I - 2)", "array(text(V, I), {})", 'replace(V, {}, "-", I)', "search(#any, {}, #any)")
]
TEXTS += [
    Rule(
        "for (I = 0; I < #many; I++) {\nS += #letter\nif (#seldom) P = S\n}\nS += #word\n#body\nprint(P, S)",
        2,
        new="I:int P:any",
        use="@S:text",
        sees="I:int",
        repeats=65,
    )
]
TEXTS += [
    Rule(
        "A = array(3, () => ({s: #text}))\nP = []\nfor (I = 0; I < #many; I++) {\nR = A[I % 3]\nR.s += #letter\n"
        f"if (length(R.s) % 16 == #slot) {{\n{use}\n}}\n}}\nprint(A[0].s, A[1].s, P)",
        0.4,
        new="A:any P:any R:any I:int",
        sees="I:int",
        repeats=65,
    )
    for use in (
        "P[] = R.s",
        "A[1].s = R.s",
        "P[] = object(R)",
        'P[] = R[#bool ? "s" : #word]',
        "P[] = meme(R).s",
        "#body",
    )
]
TEXTS += [
    Rule(
        "V = #prose\nfor (I = 0; I < #many; I++) {\n"
        f"print(({maker})[#int & 7], length({maker}))\nif (#seldom) V = #text\n}}",
        0.5,
        new="V:text I:int",
        repeats=65,
    )
    for maker in ("array(V)", "text(V, I & 3, #int & 15)", "text(V, #num)")
]
TEXTS += [
    Rule(
        f"F = function(V, J) {{\ndef W = array(V)\nW[J] = {stored}\n{more}\nreturn text(W)\n}}\nS = #text + #prose\n"
        "for (I = 0; I < #many; I++) S = F(S, I % (length(S) + (#seldom ? 1 : 0)))\nprint(S)",
        0.4,
        new="F:any S:text I:int",
        let="V:name J:name W:name",
        repeats=65,
    )
    for stored in ("#letter", "V[#slot]", "J & 3 ? #character : #word")
    for more in ("", "W[#slot] = V[J]")
]
TEXTS += [
    Rule(
        "R = {a: 1, of: 2, the: 3, word: 4, words: 5}\nV = #prose\nfor (I = 0; I < #many; I++) {\n"
        'K = text(lower("WORDS OF THE Ab") + V, I & 15, (I & 15) + (#int & 7))\n'
        "print(R[K], `${K}${#int}${#text}${I}`, K + (V[I] || #word) + #letter)\n}",
        2,
        new="R:any V:text K:any I:int",
        repeats=65,
    )
]
TEXTS += [
    Rule(  # a text that grows by little or nothing may still be one character
        'A = ["", "", #letter, #word]\nfor (J = 0; J < #many; J++) {\nS = #letter\nP = S\n'
        "for (I = 0; I < (J & 3); I++) S += A[#int & 3]\nprint(S == P, S == #letter)\n}",
        3,
        new="A:any S:text P:text I:int J:int",
        repeats=65,
    )
]
TEXTS += [
    Rule(
        f"S = #prose + #text\nfor (I = 0; I < #many; I++) {{\nJ = I % (length(S) + 1)\nP = {splice}\n"
        "print(P)\nif (#bool && length(P) < 90) S = P\n}",
        0.2,
        new="S:text P:any J:any I:int",
        repeats=65,
    )
    for middle in ("#letter", "#text")
    for end in ("min(J + 1, length(S))", "J", "#int & 3")
    for splice in (
        f"text(S, 0, J) + {middle} + text(S, {end})",
        f"`${{text(S, 0, J & 3)}}${{text(S, I & 3, J)}}${{{middle}}}${{text(S, {end}, length(S))}}`",
    )
]
TEXTS += [
    Rule(  # too many joins to make them all
        'A = ["a", "of", "the", "b", "x0", "", "é", "word", #word]\nR = {"a of": 1, "b b": 2, "the word": 3}\n'
        f"{change}\nfor (I = 0; I < 81; I++) {{\nV = A[I % 9]\nW = A[floor(I / 9)]\n"
        f"K = V #order W ? `${{V}} ${{W}}` : `${{W}} ${{V}}`\nprint({use})\n}}",
        0.2,
        new="A:any R:any V:any W:any K:any I:int",
        repeats=81,
    )
    for change in ("", 'R["of the"] = #any', 'R[trim("a b ")] = 4', "R = meme(R)")
    for use in ("R[K], K in R", "R[K] || K")
]
TEXTS += [
    Rule(  # what is done to a few literals is worked out at build time
        'A = ["go 3 4", " wait 12 ", "", "x", "Say-it 7", #word, #prose]\nP = []\n'
        f"for (I = 0; I < #many; I++) {{\nV = A[I & 7]\nW = {part}\n{use}\n}}\nprint(P)",
        0.06,
        new="A:any P:any V:any W:any I:int",
        repeats=65,
    )
    for part in ('array(trim(V), " ")', r"extract(V, /(\w+) (\d)?/)", "sort([V, A[#int & 3]])", "text(V, I % 3)")
    for use in (
        "print(number(W[1]), upper(W[0]), starts_with(W[0], #letter))",
        "P[] = W\nprint(W == P[0], is_stone(W))",
        "if (is_array(W)) W[] = I\nprint(W)",
        "print(W[0] + #word + W[#slot])",
        'print(format(I & 1 ? "{1}{0}" : #text, W), text(W, #word))',
    )
]
