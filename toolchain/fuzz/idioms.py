"""The fuzzer's rules for the longer idioms that one pass looks for, and that chance would seldom put together.

Each has holes where a near miss can get in. rules.py explains the notation.
"""

from toolchain.fuzz.rules import Rule, rules

_TEXTS = [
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
_TEXTS += [
    Rule(
        "for (I = 0; I < #many; I++) {\nS += #letter\nif (#seldom) P = S\n}\nS += #word\n#body\nprint(P, S)",
        2,
        new="I:int P:any",
        use="@S:text",
        sees="I:int",
        repeats=65,
    )
]
_TEXTS += [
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
_TEXTS += [
    Rule(
        "V = #prose\nfor (I = 0; I < #many; I++) {\n"
        f"print(({maker})[#int & 7], length({maker}))\nif (#seldom) V = #text\n}}",
        0.5,
        new="V:text I:int",
        repeats=65,
    )
    for maker in ("array(V)", "text(V, I & 3, #int & 15)", "text(V, #num)")
]
_TEXTS += [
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
_TEXTS += [
    Rule(
        "R = {a: 1, of: 2, the: 3, word: 4, words: 5}\nV = #prose\nfor (I = 0; I < #many; I++) {\n"
        'K = text(lower("WORDS OF THE Ab") + V, I & 15, (I & 15) + (#int & 7))\n'
        "print(R[K], `${K}${#int}${#text}${I}`, K + (V[I] || #word) + #letter)\n}",
        2,
        new="R:any V:text K:any I:int",
        repeats=65,
    )
]
_TEXTS += [
    Rule(  # a text that grows by little or nothing may still be one character
        'A = ["", "", #letter, #word]\nfor (J = 0; J < #many; J++) {\nS = #letter\nP = S\n'
        "for (I = 0; I < (J & 3); I++) S += A[#int & 3]\nprint(S == P, S == #letter)\n}",
        3,
        new="A:any S:text P:text I:int J:int",
        repeats=65,
    )
]
_TEXTS += [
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
_TEXTS += [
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
_DICTIONARIES = [
    *rules("#dict[#entry] = #int", weight=12),
    *rules("delete #dict[#entry]", "print(#dict[#entry], #entry in #dict)", weight=6),
    *rules("#dict.#plain = #int", "delete #dict.#plain", "print(#dict.#plain)", "print(array(#dict))", weight=2),
    Rule("K = #entry\nif (K in D) D[K] += #small\nelse D[K] = #small\nprint(D[K])", 6, new="K:any", use="D:dict"),
    Rule("K = #entry\nP = D[K]\n#body\nD[K] = (D[K] || 0) + 1\nprint(P, K in D)", 6, new="K:any P:any", use="D:dict"),
    Rule(
        "K = #entry\nD[K] = #int\nP = E[K]\ndelete E[#bool ? K : #entry]\nprint(P, D[K], K in D)",
        4,
        new="K:any P:any",
        use="D:dict E:dict",
    ),
    Rule(
        "D = {}\nfor (I = 0; I < #size; I++) {\nD[text(I & 3)] = I\nK = text(#int & 3)\n"
        "if (K in D) delete D[K]\nprint(K in D, D[K])\n}",
        8,
        new="D:any K:any I:int",
        sees="I:int",
        repeats=8,
    ),
    Rule(
        "for (I = 0; I < #many; I++) {\nif (#bool) D[#entry] = I\nelse delete D[#entry]\n}",
        6,
        new="I:int",
        use="D:dict",
        sees="I:int",
        repeats=65,
    ),
    Rule(
        "A = array(D)\nfor (I = 0; I < length(A); I++) print(D[A[I]], A[I] == #entry, A[I] in #dict)",
        3,
        new="A:any I:int",
        use="D:dict",
    ),
    Rule(
        "A = [{n: 1}, {n: 2}, #any]\nfor (I = 0; I < #many; I++) {\nK = A[#int & 3]\n"
        "if (K in D) delete D[K]\nelse if (is_record(K)) D[K] = I\n}\nprint(D[A[0]], D[A[1]])",
        2,
        new="A:any K:any I:int",
        use="D:dict",
    ),
    *(
        Rule(
            f"D = {{}}\nfor (I = 0; I < #many; I++) {{\nK = {key}\nif (!D[K]) D[K] = [I]\nelse if (#bool) delete D[K]\n"
            f'if (#seldom) D[text(array({key}), "")] = [0]\nif (K in D) D[K][] = I\n}}\nprint(D, D[#entry])',
            0.7,
            new="D:any K:any I:int",
            sees="I:int",
            repeats=65,
        )
        for key in (
            "`k${#int}`",
            '`${["a", "b:", #word][I & 3]}${#int}`',
            'text([I & 3, #int], ";")',
            "`at ${I % 5 - 2}/${#int}`",
            '`${["a", "bc", #word][I & 3]}_${I & 1}`',
            '["a", "bc"][I & 1] + (#bool ? #word : "d")',
            'upper(["ab", "c", #word][I % 3])',
        )
    ),
    Rule(
        """D = use("json").decode('{"a": [1, 0.5, {}], "1": "b", "c": {"a": null}}')\n#body\n"""
        "if (#bool) D.a[] = #int\nprint(D[#entry], D.c[#word], array(D), D)",
        new="D:any",
    ),
    Rule(
        "A = [{a: #int, b: #any}, {b: #int, a: 1, c: #text}, {}, #bool ? {c: 2} : #rec]\nfor (I = 0; I < 9; I++) {\n"
        "R = A[I & 3]\narrfor(array(R), K => {\nprint(K, R[K])\n})\n#body\n}",
        2,
        new="A:any R:any I:int",
        let="K:name",
        sees="I:int",
        repeats=9,
    ),
    Rule(
        "A = [{a: #int, b: #any}, {b: #int, a: 1}]\n"
        "arrfor(A, R => arrfor(array(R), K => {\nprint(R[K])\nR.#plain = #int\n}))",
        new="A:any",
        let="K:name R:name",
    ),
    Rule("stone(#dict)", rare=True),
]
_DICTIONARIES += [
    Rule(  # the keys that are stored are few, and those that are sought need not be
        f"D = {{}}\nS = []\nfor (I = 0; I < #many; I++) {{\nif (#bool) D[{key.format('I & 7')}] = {stored}\n"
        f"if (#seldom) delete D[{key.format('#int')}]\nS[] = D[{key.format('#num')}]\n"
        f"{aside.format(key.format('I - 3'))}\n}}\nprint(S)",
        0.4,
        new="D:any S:any I:int",
        repeats=65,
    )
    for key in ("text({})", "`${{{}}},${{[1, -2, 0][I & 3]}}`", '`${{["a", "b:", "a-"][I % #step]}}${{{}}}`')
    for stored in ("I", "#any")
    for aside in ("S[] = {} in D", "if (#seldom) D = {{}}\nS[] = D[{}]", "if (I > 60) S[] = length(array(D))")
]
_DICTIONARIES += [
    Rule(  # its keys are characters, or nearly all are
        f'D = {{}}\nV = lower("Just a Few 0 Words") + #word\nS = []\nfor (I = 0; I < #many; I++) {{\n'
        f"D[V[{at}]] = {stored}\nS[] = D[#bool ? V[#int & 15] : #text]\n{aside}\n}}\nprint(S)",
        0.4,
        new="D:any V:text S:any I:int",
        let="K:name",
        repeats=65,
    )
    for at in ("I & 7", "#int & 15")
    for stored in ("I", "#any")
    for aside in ("if (#seldom) arrfor(array(D), K => { S[] = [K, D[K]] })", "delete D[#letter]\nS[] = #letter in D")
]
_DICTIONARIES += [
    Rule(  # many records list the named keys that they gain
        f'A = array("a b c of the 1 x0 y z é", " ")\nG = array(#many, J => ({made}))\nfor (I = 0; I < 99; I++) {{\n'
        f"R = G[#int & 3]\nif (#bool) R[A[I % 10]] = #any\nelse {other}\n"
        "if (#seldom) print(array(R), find(A, #text), find(A, A[I % 11]))\n}\nprint(G[0], G[1])",
        0.5,
        new="A:any G:any R:any I:int",
        let="J:name",
        repeats=99,
    )
    for made in ("{}", "{n: J}", "{b: J}")
    for other in ("delete R[A[I % 7]]", "R.z = I", "G[#slot] = record(R)")
]
_DICTIONARIES += [
    Rule("S = []\narrfor(array(D), K => { S[] = number(K) })\nprint(S)", 2, new="S:any", use="D:dict", let="K:name")
]
_DICTIONARIES += [
    Rule(  # its keys are gone through while it changes
        f"D = {{}}\nS = []\nfor (I = 0; I < 9; I++) {{\nD[{key}] = #any\n"
        f"arrfor(array(D), K => {{\nS[] = [K, D[K]]\nif (I == 4 || #seldom) {aside}\n}})\n}}\nprint(S)",
        0.5,
        new="D:any S:any I:int",
        let="K:name",
        repeats=9,
    )
    for key in ("#text", "text(I * #small)", '["a", "b", "of", "z"][#int & 3]', "{x: I}")
    for aside in ("D[K] = #any", "D[#word] = I", "delete D[K]", "D = record(D)")
]
_DICTIONARIES += [
    Rule(  # it gains and loses named keys between copies
        f"D = {start}\nS = [D]\nfor (I = 0; I < 9; I++) {{\nD = record(S[#int & I])\n"
        f'D[["a", "b", "of", "z"][#int & 3]] = #any\nif (#bool) {aside}\nS[] = D\n}}\nprint({shown})',
        0.15,
        new="D:any S:any I:int",
        repeats=9,
    )
    for start in ("{}", "{x: 1, b: 2}")
    for aside in ("delete D.of", 'delete D[["a", "b"][I & 1]]', "D.y = I", "print(record({z: 0}, D))", "stone(D)")
    for shown in ("S", "array(D)", 'D.a, "z" in S[4]')
]
_DICTIONARIES += [
    Rule(  # its keys keep to one alphabet, but not those that are sought
        f"D = {{}}\nA = {words}\nS = []\nfor (I = 0; I < 40; I++) {{\nD[{key}] = I\n"
        'S[] = D["`az{AZ/09"[#int & 7]]\n}\nprint(S, D[#letter])',
        0.4,
        new="D:any A:any S:any I:int",
        repeats=40,
    )
    for words in ('["az", "za"]', '["AZ", "ZA"]', '["09", "90"]', '["az", "A0"]')
    for key in ("A[#int & 1][I & 1]", "upper(A[I & 1][#int & 1])", "lower(A[I & 1][#int & 1])")
]
_QUEUES = [
    Rule(
        f"A = array(#many, J => J #operator #small)\nS = []\nfor (I = 0; I < 20; I++) {{\nS[] = A[#slot]\n{use}\n"
        "A = array(A, #step)\nif (#bool) A[] = #int\nif (length(A) < 4) break\n}\nprint(A, S"
        f"{kept})",
        0.6,
        new="A:any P:any S:any I:int",
        let="J:name",
        sees="I:int",
        repeats=20,
    )
    for use, kept in (("", ""), ("if (I == #slot) P = A", ", P"), ("if (I == #slot) S[] = A", ""), ("#body", ""))
]
_QUEUES += [
    Rule(
        f"G = []\nfor (J = 0; J < 3; J++) {{\nA = [#int]\nwhile (length(A) < #size) A[] = J\n{early}\n"
        f"G[J] = A\n{late}\n}}\nprint(G, G[#slot][#slot], G[0] == G[1])",
        0.5,
        new="G:any A:[int] J:int",
        sees="J:int A:[int]",
        repeats=24,
    )
    for early, late in (("", ""), ("#body", ""), ("", "#body"), ("if (#bool) G[0] = A", "G[0][] = A[]"))
]
_QUEUES += [
    Rule(
        f"A = [{made}]\nS = 0\nfor (I = 0; I < #many; I++) {{\nA[] = {made}\nif (#bool) A[] = {made}\n{take}\n"
        f"S = (S + (P{first} || 0)) & 0xFFFF\n}}\nprint(S, length(A), A[#int]{last}, A[length(A) - 1]{first})",
        0.25,
        new="A:any P:any S:int I:int",
        repeats=65,
    )
    for made, first, last in (("[#byte, #int]", "[0]", "[1]"), ("{a: #byte, b: #int, c: #small}", ".a", ".c"))
    for take in (
        "P = A[]",
        "P = A[0]\nA = array(A, 1)",
        "P = A[#int & 7]\nif (length(A) > 20) A = array(A, #step)",
        "P = A[#num]\nif (#seldom) A = array(array(A, 0, 1), array(A, -1))",
    )
]
_QUEUES += [
    Rule("print(sort(A, array(A, V => V #operator #int))[0], sort(A)[#slot])", use="A:[int]", let="V:name"),
    Rule(
        "A = array(#many, J => J)\nfor (I = 0; I < 20; I++) {\nA = array(A, I % 3, length(A) - (#int & 3))\n"
        "if (#bool) A = array(A, #[int])\nif (length(A) < 8) break\n}\nprint(A)",
        new="A:any I:int",
        let="J:name",
        repeats=20,
    ),
]
_QUEUES += [
    Rule(
        f"A = array(#size, J => ({made}))\nP = null\nfor (I = 0; I < #many; I++) {{\nA[] = {made}\nK = {at}\n{aside}\n"
        "A = array(array(A, 0, K), array(A, K + #step)) || []\n}\nprint(A[0]"
        f"{part}, A[#slot]{part}, length(A), P)",
        0.25,
        new="A:any P:any K:any I:int",
        let="J:name",
        repeats=65,
    )
    for made, part in (("#int", ""), ("{a: #byte, b: #int}", ".b"))
    for at in ("I & 3", "#int % 5")
    for aside in ("", "if (#seldom) P = A", "A = array(A, [A[0]])")
]
_QUEUES += [
    Rule(  # the holder is looked at before it lets go
        "G = array(2, () => ({q: array(70, J => J)}))\nS = 0\nfor (I = 0; I < #many; I++) {\nR = G[I & 1]\n"
        f"P = array(R.q, 1)\n{look}\nR.q = P\n}}\nprint(S, G[0].q[0])",
        0.6,
        new="G:any R:any P:any S:any I:int",
        let="J:name",
        repeats=65,
    )
    for look in ("S += G[#int & 1].q[0]", "if (#seldom) print(R)")
]
_QUEUES += [
    Rule(  # the queue starts as an array that the program did not write out
        f"R = {{a: #int, b: #int, c: 0}}\nG = [[[1, 2]], [[3, 4], [5, 6]]]\nF = V => {first}\nS = 0\n"
        f"for (I = 0; I < #many; I++) {{\nA = F(0)\n{push}\nwhile (length(A) > 0) {{\n"
        f"S = (S + {read}) & 0xFFFF\nA = array(A, 1)\n}}\nR.c = I\n}}\nprint(S)",
        0.2,
        new="R:any G:any F:any A:any S:int I:int",
        let="V:name",
        repeats=65,
    )
    for first, push, read in (
        ("array(R)", "", "R[A[0]]"),
        ('array("a,b,c", ",")', "", "R[A[0]]"),
        ('array(trim("a,b,c"), ",")', "", "R[A[0]]"),
        ("array(G[V + 1])", "A[] = [I, #byte]", "A[0][1]"),
    )
]
_QUEUES += [
    Rule(  # the source of a slice may change while that is read
        f"A = array(#size + 4, J => {made})\nS = 0\nfor (I = 0; I < #many; I++) {{\n"
        f"arrfor(array(A, I & 3, #int & 7), (V, J) => {{\nS = (S * 3 + V{part}) & 0xFFFF\n{aside}\n}})\n}}\n"
        "print(S, A)",
        0.5,
        new="A:any S:int I:int",
        let="V:name J:name",
        repeats=65,
    )
    for made, part in (("J", ""), ("({a: J, b: #text})", ".a"))
    for aside in ("", "A[J + 2] = A[#slot]", "if (#seldom) A = reverse(A)", "A[] = A[]")
]
_QUEUES += [
    Rule(
        f"A = array(#size, J => {made})\nP = null\nfor (I = 0; I < 20; I++) {{\nK = #int % (length(A) + 1)\n"
        f"Q = {first}\n{aside}\nA = array(Q, {second}) || A\nA[0] = I\n}}\nprint(A, P)",
        0.1,
        new="A:any P:any Q:any K:any I:int",
        let="J:name",
        repeats=20,
    )
    for made in ("J", "[J]")
    for first in ("array(A, K)", "reverse(array(A, 0, K))", "array(array(A, 0, K), [#any])")
    for second in ("array(A, -(I & 3))", "[I, #text]")
    for aside in ("", "if (#seldom) P = Q", "if (#bool) A[0] = K")
]
_QUEUES += [
    Rule(  # the first part of a join may have been kept somewhere
        f"A = array(#size + 2, J => J)\nP = []\nfor (I = 0; I < 20; I++) {{\nQ = {first}\n{aside}\n"
        "A = array(array(Q, [I]), -6) || array(A, [I])\n}\nprint(A, P)",
        0.3,
        new="A:any P:any Q:any I:int",
        let="J:name",
        repeats=20,
    )
    for first in ("array(A, 1)", "[I, #any]")
    for aside in ("P[] = Q", "P[0] = Q", "if (#bool) P = [Q]")
]
_GRIDS = [
    Rule(
        "G = [#[int], [#int], array(#size, 1)]\nS = 0\nfor (J = -1; J < 4; J++) {\nfor (I = #small; I < 6; I++) {\n"
        f"{trip}\n}}\n}}\nprint(S, G[1])",
        new="G:any S:int I:int J:int",
        sees="I:int J:int",
        repeats=40,
    )
    for trip in (
        "if (G[J][I #sum #slot] #equals #any) S += I",
        "if (I > 1) S += G[J][I] || G[J - 1][I] || 0",
        "if (G[J][I]) S += G[J][I]\nif (#seldom) G[#slot] = #[int]",
        "if (J >= 0 && J < 3 && I >= 0 && I < length(G[J])) G[J][I] = (G[J][I] + S++) & 255",
    )
]
_GRIDS += [
    Rule(
        "for (J = 0; J < #size; J++) {\nfor (I = 0; I < #size; I++) {\n"
        f"{place} = ({place} #sum #addend) & #mask\n}}\n#body\n}}\nprint({place})",
        2,
        new="I:int J:int",
        use=use,
        sees="I:int J:int",
        repeats=64,
    )
    for place, use in (("V", "@V:int"), ("R.x", "R:rec"))
]
_GRIDS += [
    Rule(
        "S = 0\nfor (I = 0; I < #many; I++) {\nS += A[K]\nA[I & 3] = #byte\n}\nprint(S)",
        2,
        new="S:int I:int",
        use="A:[int]",
        let="K:slot",
        sees="I:int",
        repeats=65,
    ),
    Rule(
        "for (J = 0; J < #size; J++) {\nfor (I = 0; I < 11; I++) V = (V * 5 + 3) & 255\n"
        "(function() {\nprint(J)\n} disruption {\nreturn\n})()\n}\nprint((() => V)())",
        4,
        new="I:int J:int",
        use="@V:int",
    ),
]
_GRIDS += [
    Rule(
        "A = []\nfor (J = 0; J < 4; J++) {\nA[J] = J == #slot ? #[int] : []\n"
        f"for (I = #seldom ? 1 : 0; I < 24; I++) A[J][{index}] = #int\n}}\nprint(A)",
        1.5,
        new="A:any I:int J:int",
        repeats=96,
        grows=True,
    )
    for index in ("I", "")
]
_INDEXES = [
    Rule(f"I = #int & 15\nif ({test}) {{\n#body\nprint(A[{index}] == null)\n}}", 0.5, new="I:int", use="A:[T]")
    for test, index in (
        ("length(A)", "I % (length(A) + #slot - 1)"),
        ("I #up length(A)", "floor(I / #step) + #slot"),
        ("A[I] != null", "I #sum #slot"),
        ("A[I] == #[int][#slot]", "I"),
        ("I #up length(A) && (#bool || A[] != null)", "I"),
    )
]
# One way out of a join passes null on, to something that may or may not refuse it.
_NULLS = [
    Rule(
        f"P = #[int][#int]\nif (#bool || !P) V = null\nelse V = {needy}\n{use}",
        0.4,
        new="P:any V:any",
        calls="#fn" in use,
    )
    for needy in ("P & 7", "P < 3 ? 1 : P")
    for use in ("print(#fn(V) == null)", "print(V in #rec)", "print(V < 2)", "@int = #int\nprint(abs(V + 1) < 8)")
]
_NULLS += [
    Rule(
        f"for (I = 0; I < 3; I++) {{\nP = [#int, #int][I]\nif ([0, #slot, 1][I]) V = null\nelse V = P & 7\n{use}\n}}",
        new="P:any V:any I:int",
    )
    for use in ("print(V in #rec)", "print({a: 1}[V])", "delete #dict[V]")
]
_PIPELINES = [
    Rule(
        f"{fill}\n{between}\n{drain}",
        0.25,
        new="A:[int] I:int J:int S:int",
        let="V:name",
        repeats=8,
    )
    for fill in (
        "A = []\nfor (I = 0; I < #size; I++) {\nif (#bool) A[] = I #operator #int\n}",
        "A = []\nfor (I = 0; I < #size; I++) {\nA[] = I\n#body\n}",
        "A = array(filter(#[int], V => V #compare #int), V => V #operator #int)",
    )
    for between in ("S = 0", "S = #int\n#body")
    for drain in (
        "for (J = 0; J < length(A); J++) {\nS += A[J]\n#body\n}\nprint(S, J)",
        "print(length(filter(A, V => V #compare #int)), reduce(A, (V, J) => V + J, S))",
    )
]
_PIPELINES += [
    Rule(
        "A = []\nfor (I = 0; I < #size; I++) {\nif (#bool) continue\n"
        f"A[] = I + {shared}\n}}\nfor (J = 0; J < length(A); J++) {shared} += A[J] & 7\nprint({shared})",
        new="A:[int] I:int J:int",
        use=use,
        sees="I:int",
        repeats=8,
    )
    for shared, use in (("V", "@V:int"), ("R.x", "R:rec"), ("B[0]", "B:[int]"))
]
_PIPELINES += [
    Rule(f"print({last.format(middle.format(first))})", 0.1, let="V:name J:name", sees="V:int J:int", repeats=8)
    for first in ("filter(#[int], (V, J) => #bool)", "array(#[int], (V, J) => #int)", "array(#size, (V, J) => V)")
    for middle in ("{}", "filter({}, (V, J) => #bool)", "array({}, (V, J) => #int)")
    for last in ("reduce({}, (V, J) => #int, #small)", "find({}, (V, J) => #bool)", "array({}, (V, J) => #int)")
]
_PIPELINES += [
    Rule(
        "F = V => J => J #operator V\nA = [F(#int), #fn, F(#small), V => V #operator #int]\nS = 0\n"
        f"for (I = 0; I < #many; I++) {{\nS = reduce(A, (V, J) => J(V), I) #sum S\n{aside}\n}}\nprint(S)",
        0.5,
        new="F:any A:any S:any I:int",
        let="V:name J:name",
        sees="I:int",
        repeats=65,
        calls=True,
    )
    for aside in ("", "if (#seldom) A[#int & 3] = F(I)", "#body")
]
_HANDLERS = [
    Rule(
        "G = function(N) {\nif (N % #small == 1) disrupt\nreturn N > 4 ? G(N >> 1) #sum 1 : #int\n}\n"
        f"F = function(J) {{\nvar V = #int, W = #any\n{work}\nreturn V\n}} disruption {{\n{handler}\n}}\n"
        "for (I = 0; I < #many; I++) print(F(I))",
        0.25,
        new="F:any G:any I:int",
        let="J:name N:name V:name W:name K:name",
        repeats=65,
    )
    for work in (
        "V += G(J)\nW = [V]\nV = G(V & 7) #sum #anything",
        "for (var K = 0; K < 3; K++) {\nV = V #sum (K == J ? #any : #num)\nif (V #order #num) W = K\n}",
        "W = #[any]\nV = W[J & 3] & 31\nW[J % 5] = V\nV = W[1].x",
        "arrfor(#[int], K => { V += G(K & J & 15) })\nW = #text + #anything\nif (#seldom) disrupt",
    )
    for handler in ("print(V, W)\nreturn J", "return #int")
]
_HANDLERS += [
    Rule(  # a body that captures nothing, among closures that do
        "G = function() {\ndisrupt\n} disruption {\nreturn\n}\n"
        "F = function(J) {\nvar V = 0\ndef W = (K, N) => {\nV++\nif (N > 0) K(K, N - 1)\nreturn V\n}\nG()\n"
        "return W(W, J & 3)\n}\nfor (I = 0; I < #many; I++) print(F(I))",
        0.15,
        new="F:any G:any I:int",
        let="J:name N:name V:name W:name K:name",
        repeats=65,
    )
]
_GLOBAL_TUPLES = [
    Rule(
        "P = {a: #int, b: #[int]}\nF = V => { P = {a: P.a #sum V, b: V & 1 ? P.b : #[int]} }\n"
        f"for (I = 0; I < #many; I++) {{\nF(I)\nif (#seldom) {aside}\n}}\nprint(P.a, P.b[#slot])",
        0.3,
        new="P:any F:any I:int",
        let="V:name",
        repeats=65,
    )
    for aside in ("print(P)", "F(P.a)", "stone(P)")
]
_FRACTIONS = [
    Rule(  # sums that are often whole, kept raw from one trip to the next
        "X = #fraction\nY = #fraction\nP = #int\nfor (I = 0; I < 9; I++) {\nV = (X #sum #scale) * #factor #sum Y * P\n"
        "Y = V #order X ? -X / #divisor : abs(Y + Y)\nX = X #sum #scale * 2\nif (#seldom) print(V)\n"
        "print(floor(X - Y), whole((X + X) / #divisor), floor(Y * #scale / #divisor))\n}\nprint(X, Y)",
        2,
        new="X:num Y:num P:int V:num I:int",
    ),
    Rule(
        "X = #num\nY = #fraction\nP = #num\nfor (I = 0; I < 9 && X * X + Y * Y #up #bound; I++) {\n"
        "V = X * X - Y * Y + P\nY = #small * X * Y #sum #fraction\nX = V\n}\nprint(I, X, Y)",
        2,
        new="X:num Y:num P:num V:num I:int",
    ),
    Rule(
        "R = {x: #num, v: #fraction}\nA = [R, {x: #fraction, v: #num}]\nfor (I = 0; I < 6; I++) {\nQ = A[I & 1]\n"
        "Q.v = Q.v * #fraction #sum #num\nif (Q.x #order #fraction) Q.v = -Q.v\nQ.x += Q.v\n#body\n}\nprint(R.x, R.v)",
        2,
        new="R:any A:any Q:any I:int",
        sees="I:int @Q.x:num @R.v:num",
        trips=6,
    ),
]

IDIOMS = [_TEXTS, _DICTIONARIES, _QUEUES, _GRIDS, _INDEXES, _NULLS, _PIPELINES, _HANDLERS, _GLOBAL_TUPLES, _FRACTIONS]
